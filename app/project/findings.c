/* What the compiler and analysers find in a scope. */
#include "inspection/row.h"
#include "inspection/wording.h"
#include "project/subjects.h"

static constexpr guint MOST_COMPILED = 200; /* files */

static void add_within(json_t *rows, const json_t *found, const GArray *extents,
                       const Source *source)
{
    for (size_t i = 0; i < json_array_size(found); i++) {
        json_t *row = json_array_get(found, i);
        const int line = row_number(row, "line");

        json_object_set_new(row, "path", json_string(source->path));
        if (extents_touch(extents, (Place){source->path, line, line}))
            json_array_append(rows, row);
    }
}

/* One reading serves all the functions that no #if hides from it. */
static gboolean add_compiled(Selection *selection, const GArray *extents, const Source *source,
                             json_t *rows, int *unread, GError **error)
{
    g_autoptr(Subject) subject = subject_new(selection, source, 0, error);
    g_autoptr(json_t) known = json_object();

    if (subject)
        json_array_clear(subject->imported);
    for (guint i = 0; subject && i < source->scan->functions->len; i++) {
        const Function *function = scan_function(source->scan, i);
        g_autofree char *key = g_strdup_printf("%d", function->line);

        if (!extents_touch(extents,
                           (Place){source->path, function->first_line, function->last_line}))
            continue;
        g_autoptr(json_t) answers =
            json_object_get(known, key) || source->scan->cpp
                ? NULL
                : subject_ask(subject, function->line, ASK_EVERY_GRAPH, NULL, NULL);
        for (size_t k = 0; k < json_array_size(answers); k++) {
            g_autofree char *own =
                g_strdup_printf("%d", row_number(json_array_get(answers, k), "line"));
            json_object_set(known, own, json_array_get(answers, k));
        }
        *unread += !json_is_true(json_object_get(json_object_get(known, key), "complete"));
        add_within(rows, json_object_get(json_object_get(known, key), "findings"), extents, source);
    }
    return subject != NULL;
}

/* With no `unread`, the compiler is not asked. */
static json_t *gather(Selection *selection, const GArray *extents, int *unread, GError **error)
{
    g_autoptr(json_t) rows = json_array();
    g_autoptr(GPtrArray) sources = g_ptr_array_new();

    for (guint i = 0; i < extents->len; i++)
        sources_add(sources, g_array_index(extents, Extent, i).source);
    if (unread && sources->len > MOST_COMPILED) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "That is %u files, and Fagan compiles at most %u at once. Choose a part.",
                    sources->len, MOST_COMPILED);
        return NULL;
    }
    for (guint i = 0; i < sources->len; i++) {
        const Source *source = sources->pdata[i];
        g_autoptr(json_t) imported =
            project_imported(selection->project, source, 1, source->n_lines, error);

        if (!imported || (unread && source->scan &&
                          !add_compiled(selection, extents, source, rows, unread, error)))
            return NULL;
        add_within(rows, imported, extents, source);
    }
    return g_steal_pointer(&rows);
}

json_t *project_findings(Project *project, const Request *request, int *unread, GError **error)
{
    g_autoptr(Selection) selection = selection_of_request(project, request, error);

    return selection ? gather(selection, selection->extents, unread, error) : NULL;
}

gboolean selection_offer_criteria(Selection *selection, const GArray *extents,
                                  const Request *request, json_t *criteria, Outcome *outcome,
                                  GError **error)
{
    int unread = 0;
    g_autoptr(json_t) rows =
        gather(selection, extents, request->findings && !request->dry_run ? &unread : NULL, error);
    g_autoptr(json_t) counts = json_object();
    const char *tool = NULL;
    json_t *count = NULL;

    if (!rows)
        return FALSE;
    if (!request->findings && json_array_size(rows) > 0)
        outcome_remark(
            outcome,
            "Analysers have %zu finding%s in this code. A plan can make entry criteria of them.",
            json_array_size(rows), plural((gint64)json_array_size(rows)));
    for (size_t i = 0; request->findings && i < json_array_size(rows); i++) {
        tool = row_text(json_array_get(rows, i), "tool");
        json_object_set_new(counts, tool, json_integer(row_number(counts, tool) + 1));
    }
    json_object_foreach(counts, tool, count)
    {
        const int number = (int)json_integer_value(count);
        json_array_append_new(
            criteria,
            json_pack(
                "{so}", "text",
                json_sprintf("What %s%s finds in the scope is fixed or explained (%d finding%s)",
                             g_str_equal(tool, "compiler") ? "the " : "", tool, number,
                             plural(number))));
    }
    if (request->findings && json_array_size(rows) == 0)
        outcome_remark(outcome, "There are no findings to make entry criteria of.");
    if (unread > 0)
        outcome_remark(
            outcome,
            "The compiler's warnings are not measured in %d function%s that it cannot follow.",
            unread, plural(unread));
    return TRUE;
}
