/* Any bytes, read as C, as C++ and as a header. */
#include "target.h"

#include "metrics/source.h"

#include <string.h>

static void check_functions(const Scan *scan)
{
    guint decision = 0;
    int previous_end = 1;

    for (guint i = 0; i < scan->functions->len; i++) {
        const Function *function = scan_function(scan, i);

        assert_utf8(function->name);
        g_assert_cmpstr(function->name, !=, "");
        g_assert_cmpint(previous_end, <=, function->first_line);
        g_assert_cmpint(function->first_line, <=, function->line);
        g_assert_cmpint(function->line, <=, function->last_line);
        g_assert_cmpint(function->last_line, <=, (int)scan->lines->len);
        g_assert_cmpint(function->code_lines, >=, 1);
        g_assert_cmpint(function->code_lines, <=, function->last_line - function->first_line + 1);
        g_assert_cmpuint(decision + function->complexity - 1, <=, scan->decisions->len);
        for (int k = 1; k < function->complexity; k++) {
            const int line = g_array_index(scan->decisions, Decision, decision++).line;
            g_assert_true(function->first_line <= line && line <= function->last_line);
        }
        previous_end = function->last_line;
    }
    g_assert_cmpuint(decision, ==, scan->decisions->len);
}

static void check_figures(const Scan *scan, gsize length)
{
    guint call = 0;

    for (guint i = 0; i < scan->functions->len; i++) {
        const Function *function = scan_function(scan, i);

        g_assert_true(function->cognitive >= 0 || scan->problem);
        g_assert_true(function->nesting >= 0 || scan->problem);
        g_assert_cmpint(function->parameters, >=, 0);
        g_assert_cmpint(function->comment_lines, <=,
                        function->last_line - function->first_line + 1);
        g_assert_cmpuint(function->first_call, ==, call);
        call += function->n_calls;
    }
    g_assert_cmpuint(call, ==, scan->calls->len);
    for (guint i = 0; i < call; i++) {
        const Call *one = &g_array_index(scan->calls, Call, i);
        g_assert_true(one->length > 0 && one->offset + one->length <= length);
    }
}

/* A scan without the figures has the same functions, and none of the figures. */
static void check_prints_alone(const Scan *scan, const char *text, gsize length, Language language)
{
    g_autoptr(Scan) other = scan_parts(text, length, language, SCAN_PRINTS);

    g_assert_cmpuint(other->functions->len, ==, scan->functions->len);
    g_assert_cmpuint(other->calls->len, ==, 0);
    for (guint i = 0; i < scan->functions->len; i++) {
        const Function *function = scan_function(other, i);

        g_assert_cmpint(function->complexity, ==, scan_function(scan, i)->complexity);
        g_assert_cmphex(function->fingerprint, ==, scan_function(scan, i)->fingerprint);
        g_assert_true(function->cognitive == 0 && function->parameters == 0);
    }
}

static void check_lines(const Source *source)
{
    g_autoptr(GString) joined = g_string_new(NULL);

    assert_utf8(source->text);
    for (int i = 1; i <= source->n_lines; i++) {
        g_autofree char *line = source_line(source, i);
        g_assert_null(strpbrk(line, "\r\n"));
        g_string_append_c(g_string_append(joined, line), '\n');
    }
    g_assert_cmpstr(joined->str, ==, source->text);
}

/* A checkout with other line endings has the same functions. */
static void check_other_endings(const Scan *scan, const char *text, gsize length, Language language)
{
    g_autoptr(GString) converted = g_string_new(NULL);

    for (gsize i = 0; i < length; i++) {
        const gboolean ends = text[i] == '\r' || text[i] == '\n';
        g_string_append_len(converted, ends ? "\r\n" : text + i, ends ? 2 : 1);
        i += text[i] == '\r' && i + 1 < length && text[i + 1] == '\n';
    }
    g_autoptr(Scan) other = scan_new(converted->str, converted->len, language);
    g_assert_cmpmem(other->lines->data, other->lines->len, scan->lines->data, scan->lines->len);
    g_assert_cmpuint(other->functions->len, ==, scan->functions->len);
    for (guint i = 0; i < scan->functions->len; i++) {
        g_assert_cmpint(scan_function(other, i)->line, ==, scan_function(scan, i)->line);
        g_assert_cmpint(scan_function(other, i)->complexity, ==,
                        scan_function(scan, i)->complexity);
        g_assert_cmpint(scan_function(other, i)->cognitive, ==, scan_function(scan, i)->cognitive);
        g_assert_cmphex(scan_function(other, i)->fingerprint, ==,
                        scan_function(scan, i)->fingerprint);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const paths[] = {"a.c", "a.cpp", "a.h"};
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    const char *text = (const char *)data;

    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(Source) source = source_new(paths[i], bytes);

        if (scan_refusal(text, size))
            g_assert_true(source->scan->problem && source->scan->functions->len == 0);
        else
            g_assert_cmpint(source->scan->lines->len, ==, source->n_lines);
        check_functions(source->scan);
        check_figures(source->scan, size);
        if (i == size % G_N_ELEMENTS(paths)) { /* once is enough for the slower checks */
            check_lines(source);
            check_prints_alone(source->scan, text, size, language_of_path(paths[i]));
            check_other_endings(source->scan, text, size, language_of_path(paths[i]));
        }
    }
    return 0;
}
