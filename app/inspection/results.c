#include "inspection/results.h"

#include "inspection/row.h"

#include <glib/gi18n.h>

static const Term result_kinds[N_RESULT_KINDS] = {{"coverage", N_("Coverage")},
                                                  {"mutants", N_("Mutants")}};

const Terms result_kind_terms = {"kind", result_kinds, N_RESULT_KINDS};

/* Takes the row. */
static Result *result_of(json_t *row)
{
    const Result result = {row, g_array_new(FALSE, FALSE, sizeof(LineCount)), FALSE};

    return g_memdup2(&result, sizeof result);
}

Result *result_new(ResultKind kind, const char *tool, const Source *source, gint64 made)
{
    g_autofree char *hash = source_hash(source);
    g_autofree char *path = g_utf8_make_valid(source->path, -1);

    return result_of(json_pack("{ss ss ss ss sI}", "kind", term_name(&result_kind_terms, kind),
                               "tool", tool, "path", path, "text_hash", hash, "made",
                               (json_int_t)made));
}

void result_free(Result *result)
{
    json_decref(result->row);
    g_array_unref(result->lines);
    g_free(result);
}

gint64 result_made(const Result *result)
{
    return json_integer_value(json_object_get(result->row, "made"));
}

GPtrArray *result_array_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
}

/* The function's first LineCount, and how many it has. */
static const LineCount *lines_in(const GArray *lines, const Function *function, guint *count)
{
    const LineCount *all = (const LineCount *)lines->data;
    guint first = 0;

    for (guint past = lines->len; first < past;) {
        const guint middle = first + (past - first) / 2;

        if (all[middle].line < function->first_line)
            first = middle + 1;
        else
            past = middle;
    }
    for (*count = 0;
         first + *count < lines->len && all[first + *count].line <= function->last_line;)
        ++*count;
    return *count ? all + first : NULL;
}

/* Its `line` is how many there are, and its `count` how many of those ran. */
static LineCount sum_lines(const GArray *lines, const Function *function)
{
    guint count = 0;
    const LineCount *own = lines_in(lines, function, &count);
    LineCount sum = {.line = count};

    for (guint i = 0; i < count; i++) {
        sum.count += own[i].count > 0;
        sum.branches += MIN(own[i].branches, G_MAXINT32 - sum.branches);
        sum.taken += MIN(own[i].taken, sum.branches - sum.taken);
        sum.effects += MIN(own[i].effects, G_MAXINT32 - sum.effects);
        sum.shown += MIN(own[i].shown, sum.effects - sum.shown);
    }
    return sum;
}

int lines_percent_run(const GArray *lines, const Function *function)
{
    const LineCount sum = sum_lines(lines, function);

    const gint64 rounded = sum.line ? (200 * sum.count + sum.line) / (2 * sum.line) : 0;

    return sum.line ? (int)CLAMP(rounded, sum.count > 0, 99 + (sum.count == sum.line)) : UNSET;
}

json_t *result_lines(const Result *result, const Function *function)
{
    json_t *list = json_array();
    guint count = 0;
    const LineCount *own = lines_in(result->lines, function, &count);

    for (guint i = 0; i < count; i++) {
        json_t *row = json_pack("{sI sI}", "line", (json_int_t)own[i].line, "count",
                                (json_int_t)own[i].count);

        if (own[i].branches)
            json_object_update_new(
                row, json_pack("{si si}", "branches", own[i].branches, "taken", own[i].taken));
        if (own[i].effects)
            json_object_update_new(
                row, json_pack("{si si}", "effects", own[i].effects, "shown", own[i].shown));
        json_array_append_new(list, row);
    }
    return list;
}

static gboolean lies_in(const json_t *row, const Function *function)
{
    return function->first_line <= row_number(row, "line") &&
           row_number(row, "line") <= function->last_line;
}

const json_t *result_tried(const Result *result, const Function *function)
{
    for (size_t i = 0; i < row_count(result->row, "functions"); i++) {
        if (row_number(row_item(result->row, "functions", i), "line") == function->line)
            return row_item(result->row, "functions", i);
    }
    return NULL;
}

json_t *result_to_json(const Result *result, const GPtrArray *functions)
{
    json_t *row = json_copy(result->row);

    json_object_update_new(row, json_pack("{s[] s[] s[]}", "lines", "functions", "mutants"));
    for (guint i = 0; i < functions->len; i++) {
        g_autoptr(json_t) lines = result_lines(result, functions->pdata[i]);

        json_array_extend(json_object_get(row, "lines"), lines);
        json_array_append(json_object_get(row, "functions"),
                          (json_t *)result_tried(result, functions->pdata[i]));
        for (size_t k = 0; k < row_count(result->row, "mutants"); k++) {
            if (lies_in(row_item(result->row, "mutants", k), functions->pdata[i]))
                json_array_append(json_object_get(row, "mutants"),
                                  row_item(result->row, "mutants", k));
        }
    }
    return row;
}

Result *result_from_json(json_t *row)
{
    Result *result = result_of(json_is_object(row) ? json_copy(row) : json_object());
    gint64 latest = 0;

    for (size_t i = 0; i < row_count(row, "lines"); i++) {
        const json_t *item = row_item(row, "lines", i);
        const LineCount line = {MAX(json_integer_value(json_object_get(item, "count")), 0),
                                row_number(item, "line"),
                                MAX(row_number(item, "branches"), 0),
                                MAX(row_number(item, "taken"), 0),
                                MAX(row_number(item, "effects"), 0),
                                MAX(row_number(item, "shown"), 0)};

        if (line.line > latest) {
            g_array_append_val(result->lines, line);
            latest = line.line;
        }
    }
    json_object_del(result->row, "lines");
    return result;
}

gboolean results_go_together(const Result *one, const Result *other)
{
    static const char *const keys[] = {"kind", "tool", "build", "test", "commit"};

    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (!g_str_equal(row_text(one->row, keys[i]), row_text(other->row, keys[i])))
            return FALSE;
    }
    return TRUE;
}

static int compare_lines(gconstpointer one, gconstpointer other)
{
    return (int)(((const LineCount *)one)->line - ((const LineCount *)other)->line);
}

void result_inherit(Result *result, const Result *older, const Source *source)
{
    g_autoptr(GPtrArray) untried = g_ptr_array_new();

    for (guint i = 0; i < source->scan->functions->len; i++) {
        if (!result_tried(result, scan_function(source->scan, i)))
            g_ptr_array_add(untried, (gpointer)scan_function(source->scan, i));
    }
    g_autoptr(json_t) row = result_to_json(older, untried);
    g_autoptr(Result) part = result_from_json(row);
    json_array_extend(json_object_get(result->row, "functions"), json_object_get(row, "functions"));
    json_array_extend(json_object_get(result->row, "mutants"), json_object_get(row, "mutants"));
    g_array_append_vals(result->lines, part->lines->data, part->lines->len);
    g_array_sort(result->lines, compare_lines);
}

static void set_figure(json_t *figures, const char *name, gint64 covered, gint64 total)
{
    json_object_set_new(
        figures, name,
        json_pack("{sI sI}", "covered", (json_int_t)covered, "total", (json_int_t)total));
}

static json_t *measure_mutants(const Result *result, const Function *function)
{
    json_t *measure = json_pack("{s{} s[]}", "figures", "survivors");
    int killed = 0;
    int tried = 0;

    for (size_t i = 0; i < row_count(result->row, "mutants"); i++) {
        json_t *mutant = row_item(result->row, "mutants", i);
        const MutantFate fate = lies_in(mutant, function) ? mutant_fate(mutant) : MUTANT_UNTRIED;

        tried += fate != MUTANT_UNTRIED;
        killed += fate == MUTANT_KILLED;
        if (fate == MUTANT_SURVIVED)
            json_array_append_new(json_object_get(measure, "survivors"), json_copy(mutant));
    }
    set_figure(json_object_get(measure, "figures"), MEASURE_MUTANTS, killed, tried);
    return measure;
}

/* Each tool means something else by MC/DC, so an imported figure bears its tool's name. */
static json_t *measure_coverage(const Result *result, const Function *function, const json_t *tried)
{
    const LineCount sum = sum_lines(result->lines, function);
    g_autofree char *mcdc = g_strconcat(row_text(result->row, "tool"), "-mcdc", NULL);
    const char *name = NULL;
    json_t *figure = NULL;

    if (!sum.line)
        return NULL;
    json_t *figures = json_object();
    set_figure(figures, MEASURE_LINE, sum.count, sum.line);
    if (tried || json_is_true(json_object_get(result->row, "has_branches")))
        set_figure(figures, MEASURE_BRANCH, sum.taken, sum.branches);
    if (sum.effects)
        set_figure(figures, mcdc, sum.shown, sum.effects);
    json_object_foreach(json_object_get(tried, "criteria"), name, figure)
    {
        if (json_is_integer(json_object_get(figure, "total")))
            set_figure(figures, name, row_number(figure, "covered"), row_number(figure, "total"));
    }
    return json_pack("{so}", "figures", figures);
}

json_t *result_measure(const Result *result, const Function *function)
{
    const json_t *tried = result_tried(result, function);

    if (*row_text(tried, "reason"))
        return json_pack("{ss}", "why", row_text(tried, "reason"));
    if (!g_str_equal(row_text(result->row, "kind"), result_kinds[RESULT_MUTANTS].name))
        return measure_coverage(result, function, tried);
    return tried ? measure_mutants(result, function) : NULL;
}
