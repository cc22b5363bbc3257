#include "inspection/testing.h"

#include "inspection/act.h"
#include "inspection/judge.h"
#include "inspection/phases.h"
#include "inspection/results.h"
#include "inspection/row.h"
#include "inspection/settings.h"
#include "inspection/wording.h"

const char *inspection_tested_commit(const Inspection *inspection)
{
    for (guint i = inspection->applied->len; inspection->phase == PHASE_REWORK && i-- > 0;) {
        const Entry *entry = inspection->applied->pdata[i];
        const Defect *defect = inspection_defect_of(inspection, entry);

        if ((defect && defect->fix == entry && defect_has_fix(defect)) ||
            (act_of_entry(entry) == ACT_RESULTS &&
             !g_str_equal(entry_text(entry, "commit"), inspection->commit)))
            return entry_text(entry, "commit");
    }
    return inspection->reworked_commit ? inspection->reworked_commit : inspection->commit;
}

GPtrArray *inspection_standing_results(const Inspection *inspection)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *standing = g_ptr_array_new();

    for (guint i = inspection->results->len; i-- > 0;) {
        const Entry *entry = inspection->results->pdata[i];
        const char *commit = entry_text(entry, "commit");

        if ((g_str_equal(commit, inspection->commit) ||
             g_str_equal(commit, inspection_tested_commit(inspection))) &&
            g_hash_table_add(seen, g_strjoin(" ", commit, entry_text(entry, "kind"),
                                             entry_text(entry, "tool"), NULL)))
            g_ptr_array_insert(standing, 0, (gpointer)entry);
    }
    return standing;
}

void measure_settle(json_t *measure, const Inspection *inspection)
{
    json_t *figure = json_object_get(json_object_get(measure, "figures"), MEASURE_MUTANTS);

    for (size_t i = 0; i < row_count(measure, "survivors"); i++) {
        json_t *survivor = row_item(measure, "survivors", i);
        const Entry *mark =
            inspection ? g_hash_table_lookup(inspection->equivalents, row_text(survivor, "id"))
                       : NULL;
        g_autofree char *by = mark ? inspection_name_of(inspection, mark->says.actor) : NULL;

        json_object_set_new(
            survivor, "equivalent",
            mark ? json_pack("{ss ss}", "reason", entry_text(mark, "reason"), "by", by)
                 : json_null());
        if (mark && row_number(figure, "total") > row_number(figure, "covered"))
            json_object_update_new(figure,
                                   json_pack("{si si}", "total", row_number(figure, "total") - 1,
                                             "equivalent", row_number(figure, "equivalent") + 1));
    }
}

json_t *results_functions(const Inspection *inspection, const Entry *results)
{
    json_t *functions = json_deep_copy(json_object_get(results->says.data, "functions"));

    for (size_t i = 0; i < json_array_size(functions); i++)
        measure_settle(json_array_get(functions, i), inspection);
    return functions;
}

Figure functions_figure(const json_t *functions, const char *measure)
{
    Figure sum = {};

    for (size_t i = 0; i < json_array_size(functions); i++) {
        const json_t *figure =
            json_object_get(json_object_get(json_array_get(functions, i), "figures"), measure);

        sum.covered += row_number(figure, "covered");
        sum.total += row_number(figure, "total");
        sum.equivalent += row_number(figure, "equivalent");
        if (!figure && sum.unmeasured++ == 0)
            g_strlcpy(sum.first_unmeasured, row_text(json_array_get(functions, i), "function"),
                      sizeof sum.first_unmeasured);
    }
    return sum;
}

char *figure_describe(Figure figure)
{
    g_autofree char *percent =
        figure.total > 0 ? words_for_percent((double)figure.covered, (double)figure.total) : NULL;
    GString *words = g_string_new(figure.unmeasured ? "not measured" : "0/0");

    if (percent)
        g_string_printf(words, "%" G_GINT64_FORMAT "/%" G_GINT64_FORMAT " (%s)", figure.covered,
                        figure.total, percent);
    if (figure.equivalent > 0)
        g_string_append_printf(words, ", with %d more marked equivalent", figure.equivalent);
    if (figure.unmeasured > 0 && percent)
        g_string_append(words, ", but it is not measured");
    if (figure.unmeasured > 0)
        g_string_append_printf(words, " in %s", figure.first_unmeasured);
    if (figure.unmeasured > 1)
        g_string_append_printf(words, " and %d more", figure.unmeasured - 1);
    g_autofree char *text = g_string_free(words, FALSE);
    return g_utf8_make_valid(text, -1);
}

Figure target_figure(const Inspection *inspection, TestTarget target, const char *commit)
{
    for (guint i = inspection->results->len; i-- > 0;) {
        const Entry *entry = inspection->results->pdata[i];
        g_autoptr(json_t) functions = g_str_equal(entry_text(entry, "commit"), commit)
                                          ? results_functions(inspection, entry)
                                          : NULL;
        const Figure figure = functions_figure(functions, target.measure);

        if ((size_t)figure.unmeasured < json_array_size(functions))
            return figure;
    }
    return (Figure){.unmeasured = UNSET};
}

gboolean target_is_met(TestTarget target, Figure figure)
{
    return figure.unmeasured == 0 && 100 * figure.covered >= target.percent * figure.total;
}

void gate_tests(const Inspection *inspection, TestGate gate, const char *commit,
                GPtrArray *obstacles)
{
    for (guint i = 0; i < inspection->targets[gate]->len; i++) {
        const TestTarget target = g_array_index(inspection->targets[gate], TestTarget, i);
        const Figure figure = target_figure(inspection, target, commit);
        g_autofree char *reached = figure_describe(figure);

        if (!target_is_met(target, figure))
            obstacles_add(
                obstacles, RULE_TESTS, "The tests must reach %s %d%% at commit %.*s. %s%s.",
                target.measure, target.percent, SHORT_ID, commit,
                figure.unmeasured == UNSET
                    ? "No attached result measures that: run the tests, or import their results"
                    : "They reach ",
                figure.unmeasured == UNSET ? "" : reached);
    }
}

void read_targets(Act *act)
{
    for (TestGate gate = 0; gate < N_TEST_GATES; gate++) {
        const char *name = list_specs[LIST_TARGETS + gate].name;

        for (size_t i = 0; i < row_count(act->data, name) && !act->error; i++) {
            const char *text = json_string_value(row_item(act->data, name, i));
            TestTarget target;

            if (target_parse(text ? text : "", &target, &act->error))
                g_array_append_val(act->inspection->targets[gate], target);
        }
    }
}

static void check_function(Act *act, const json_t *function)
{
    const char *name = NULL;
    json_t *figure = NULL;

    json_object_foreach(json_object_get(function, "figures"), name, figure)
    {
        act_number(act, figure, "covered", 0,
                   act_number(act, figure, "total", 0, G_MAXINT, REQUIRED), REQUIRED);
    }
}

void perform_results(Act *act)
{
    Inspection *inspection = act->inspection;
    const char *commit = act_text(act, act->data, "commit", REQUIRED);

    act_term(act, act->data, "kind", &result_kind_terms, REQUIRED);
    act_text(act, act->data, "tool", REQUIRED);
    act_text(act, act->data, "hash", REQUIRED);
    act_text(act, act->data, "text", REQUIRED);
    act_each(act, act->data, "functions", check_function);
    if (row_count(act->data, "functions") == 0)
        act_refuse(act, FAGAN_ERROR_INVALID, "The results are about no function.");
    if (inspection->phase < PHASE_REWORK && !g_str_equal(commit, inspection->commit))
        act_refuse(act, FAGAN_ERROR_INVALID,
                   "Until rework, results must be of the inspected commit, %.*s.", SHORT_ID,
                   inspection->commit);
    if (!act_proceeds(act))
        return;
    g_ptr_array_add(inspection->results, (gpointer)act->entry);
    inspection->tested = act->entry;
}

const char *inspection_find_survivor(const Inspection *inspection, const char *start,
                                     GError **error)
{
    const char *found = NULL;

    for (guint i = 0; *start && i < inspection->results->len; i++) {
        const json_t *data = ((const Entry *)inspection->results->pdata[i])->says.data;

        for (size_t k = 0; k < row_count(data, "functions"); k++) {
            const json_t *function = row_item(data, "functions", k);

            for (size_t n = 0; n < row_count(function, "survivors"); n++) {
                const char *id = row_text(row_item(function, "survivors", n), "id");

                if (g_ascii_strncasecmp(id, start, strlen(start)) != 0)
                    continue;
                if (found && !g_str_equal(found, id)) {
                    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                                "Several survivors' ids start with “%s”. Give more of it.", start);
                    return NULL;
                }
                found = id;
            }
        }
    }
    if (!found)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "No attached result has a survivor “%s”. Attach the results that have it.",
                    start);
    return found;
}

void perform_equivalent(Act *act)
{
    GHashTable *equivalents = act->inspection->equivalents;
    const char *typed = act_text(act, act->data, "mutant", REQUIRED);
    const gboolean undo = act_flag(act->data, "undo");
    const char *id =
        act->error ? NULL : inspection_find_survivor(act->inspection, typed, &act->error);

    act_text(act, act->data, "reason", undo ? OPTIONAL : REQUIRED);
    if (id && undo && !g_hash_table_contains(equivalents, id))
        act_refuse(act, FAGAN_ERROR_INVALID, "Mutant %s is not marked equivalent.", id);
    if (!act_proceeds(act))
        return;
    act->inspection->tested = act->entry;
    if (undo)
        g_hash_table_remove(equivalents, id);
    else
        g_hash_table_insert(equivalents, (char *)id, (gpointer)act->entry);
}
