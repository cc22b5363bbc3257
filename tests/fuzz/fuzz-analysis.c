/* Every format that is imported: what it says is read, settled on a text, and put in words. */
#include "target.h"

#include "evidence/analysis.h"
#include "inspection/row.h"
#include "report/weakness.h"

static const char text[] = {
#embed "../fixtures/whitebox/tens.c"
};

static void check_result(const Source *source, Result *result)
{
    const Function *function = scan_function(source->scan, 0);
    g_autoptr(GPtrArray) results = result_array_new();
    g_autoptr(GPtrArray) functions = g_ptr_array_new();

    g_ptr_array_add(results, result);
    g_ptr_array_add(functions, (gpointer)function);
    for (guint i = 0; i < result->lines->len; i++) {
        const LineCount line = g_array_index(result->lines, LineCount, i);
        g_assert_true(line.line >= 1 && line.line <= source->n_lines && line.count >= 0);
        g_assert_true(line.taken <= line.branches && line.shown <= line.effects);
    }
    g_autoptr(json_t) about = results_about(results, source, function, NULL);
    g_autoptr(json_t) row = result_to_json(result, functions);
    result_free(results->pdata[0]);
    results->pdata[0] = result_from_json(row);
    g_autoptr(json_t) again = results_about(results, source, function, NULL);
    g_assert_true(json_equal(about, again));
    g_autoptr(json_t) all = json_pack("{s[O]}", "functions", about);
    document_free(results_compose(all));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(GBytes) code = g_bytes_new_static(text, sizeof text);
    g_autoptr(Source) source = source_new("f.c", code);
    g_autoptr(Analysis) analysis = analysis_new();
    g_autoptr(GError) error = NULL;
    const gboolean read = analysis_read(analysis, bytes, &error);

    g_assert_true(read != (error != NULL));
    for (size_t i = 0; i < json_array_size(analysis->findings); i++) {
        g_assert_cmpuint(json_object_size(json_array_get(analysis->findings, i)), ==, 6);
        g_assert_cmpint(row_number(json_array_get(analysis->findings, i), "line"), >=, 0);
    }
    for (guint i = 0; i < analysis->accounts->len; i++) {
        g_autoptr(GError) stale = NULL;
        Result *result = account_settle(analysis->accounts->pdata[i], source, 1, &stale);

        g_assert_true((result != NULL) != (stale != NULL));
        if (result)
            check_result(source, result);
    }
    return 0;
}
