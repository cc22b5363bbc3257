/* Describes the mutants that a trial has tried. */
#include "project/trial.h"

#include "inspection/row.h"

static json_t *position_of(const Source *source, int offset)
{
    const int line = source_line_at(source, offset);
    const gsize start = source_line_start(source, line);

    return json_pack("{si si}", "line", line, "column",
                     (int)g_utf8_strlen(source->text + start, (gssize)(offset - start)) + 1);
}

static json_t *describe_mutant(const Target *target, const json_t *mutant)
{
    const Source *source = target->subject->source;
    const gboolean ignored = g_str_equal(row_text(mutant, "status"), "Ignored");

    json_t *element =
        json_pack("{ss ss ss s{so so} ss ss* so}", "id", "", "mutatorName",
                  row_text(mutant, "operator"), "replacement", row_text(mutant, "replacement"),
                  "location", "start", position_of(source, row_number(mutant, "start")), "end",
                  position_of(source, row_number(mutant, "end")), "status",
                  row_text(mutant, "status"), "statusReason",
                  ignored ? "The build itself runs this code."
                          : json_string_value(json_object_get(mutant, "reason")),
                  "description", json_sprintf("In %s", target_function(target)->name));
    g_autoptr(json_t) row = mutant_read(source, element);

    json_object_set(element, "id", json_object_get(row, "id"));
    return element;
}

/* As mutation-testing-elements has it, where `config` is free for a tool's own use. */
static json_t *describe(const Trial *trial, int milliseconds, int megabytes)
{
    json_t *files = json_object();
    json_t *functions = json_array();

    for (guint i = 0; i < trial->targets->len; i++) {
        const Target *target = &g_array_index(trial->targets, Target, i);
        const Source *source = target->subject->source;

        json_array_append_new(
            functions,
            json_pack("{ss ss si ss*}", "path", source->path, "function",
                      target_function(target)->name, "line", target_function(target)->line,
                      "reason", json_string_value(json_object_get(target->answer, "refusal"))));
        if (!json_object_get(files, source->path))
            json_object_set_new(
                files, source->path,
                json_pack("{ss ss s[]}", "language", "c", "source", source->text, "mutants"));
        for (size_t k = 0; k < row_count(target->answer, "mutants"); k++)
            json_array_append_new(json_object_get(json_object_get(files, source->path), "mutants"),
                                  describe_mutant(target, row_item(target->answer, "mutants", k)));
    }
    return json_pack("{ss s{si si} s{ss ss} s{ss ss ss si si so} so}", "schemaVersion", "2",
                     "thresholds", "high", 80, "low", 60, "framework", "name", "Fagan", "version",
                     FAGAN_VERSION, "config", "commit", trial->selection->commit->id, "build",
                     trial->request->build, "test", trial->request->test, "milliseconds",
                     milliseconds, "megabytes", megabytes, "functions", functions, "files", files);
}

static void set_equivalents_aside(const Trial *trial, const json_t *report)
{
    const char *id = trial->request->inspection;
    g_autoptr(Inspection) inspection =
        id ? project_load(trial->selection->project, id, NULL) : NULL;

    for (guint i = 0; inspection && i < trial->subjects->len; i++) {
        const json_t *file =
            json_object_get(json_object_get(report, "files"),
                            ((const Subject *)trial->subjects->pdata[i])->source->path);

        for (size_t k = 0; k < row_count(file, "mutants"); k++) {
            json_t *mutant = row_item(file, "mutants", k);
            const Entry *mark =
                g_hash_table_lookup(inspection->equivalents, row_text(mutant, "id"));

            if (mark && mutant_fate(mutant) == MUTANT_SURVIVED)
                json_object_update_new(
                    mutant, json_pack("{ss so}", "status", "Ignored", "statusReason",
                                      json_sprintf("Equivalent: %s", entry_text(mark, "reason"))));
        }
    }
}

json_t *trial_report_mutants(const Trial *trial, int milliseconds, int megabytes, Outcome *outcome)
{
    json_t *report = describe(trial, milliseconds, megabytes);
    g_autoptr(GPtrArray) accounts = trial_accounts_new(trial);

    for (guint i = 0; i < accounts->len; i++) {
        Account *account = accounts->pdata[i];
        account_add_mutants(account,
                            json_object_get(json_object_get(report, "files"), account->path),
                            json_object_get(report, "config"));
    }
    trial_keep(trial, accounts, outcome);
    set_equivalents_aside(trial, report);
    return report;
}
