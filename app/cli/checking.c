/* The commands of the release gate. */
#include "cli/rows.h"

#include "inspection/waivers.h"
#include "inspection/wording.h"

static void add_obstacles(Table *table, const Check *check, guint most)
{
    for (guint i = 0; i < check->wanting->len && table_rows(table) < most; i++) {
        const SurveyRow *row = check->wanting->pdata[i];

        table_add_place(table, row);
        table_number(table, row->function->complexity);
        table_text(table, term_name(&status_terms, row->status));
        table_take(table, survey_requirement(check->survey, row));
    }
    for (guint i = 0; i < check->unmeasured->len && table_rows(table) < most; i++) {
        const SurveyFile *file = check->unmeasured->pdata[i];

        table_text(table, file->file.path);
        table_text(table, NULL);
        table_number(table, UNSET);
        table_number(table, NOT_MEASURED);
        table_text(table, NULL);
        table_take(table, g_strconcat("not measured: ", file->problem, NULL));
    }
}

static gboolean print_check(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {PLACE_COLUMNS,
                                     {"complexity", COLUMN_NUMBER},
                                     {"status", COLUMN_TEXT},
                                     {"why", COLUMN_TEXT},
                                     {0}};
    g_autoptr(Check) check = project_check(project, request, error);
    g_autoptr(Table) table = table_new(columns);

    if (!check)
        return FALSE;
    tell_left_out(check->survey);
    for (guint i = 0; i < check->remarks->len; i++)
        tell("%s", (const char *)check->remarks->pdata[i]);
    const guint obstacles = check->wanting->len + check->unmeasured->len;
    add_obstacles(table, check, rows_shown(request, obstacles));
    if (obstacles > 0 || !is_format(request, "table"))
        write_top(table, obstacles, request, out);
    if (obstacles > 0 && !request->since)
        tell("With --since REV, only what has changed is checked.");
    if (!check_passes(check, error))
        return FALSE;
    tell("Commit %.8s passes: all that policy requires%s is inspected or waived.",
         check->survey->commit->id, request->since ? " of the changes" : "");
    return TRUE;
}

static gboolean print_waivers(Project *project, const Request *request, GString *out,
                              GError **error)
{
    static const Column columns[] = {{"id", COLUMN_TEXT},
                                     PLACE_COLUMNS,
                                     {"end_line", COLUMN_NUMBER},
                                     {"by", COLUMN_TEXT},
                                     {"time", COLUMN_TEXT},
                                     {"reason", COLUMN_TEXT},
                                     {0}};
    g_autoptr(GPtrArray) waivers = project_waivers(project, error);
    g_autoptr(Table) table = table_new(columns);

    for (guint i = 0; waivers && i < waivers->len; i++) {
        const Entry *waiver = waivers->pdata[i];
        WaiverPart part;

        for (guint k = 0; waiver_part(waiver, k, &part); k++) {
            table_take(table, is_format(request, "table") ? g_strndup(waiver->id, SHORT_ID)
                                                          : g_strdup(waiver->id));
            table_text(table, part.place.path);
            table_text(table, part.function);
            table_number(table, part.place.first);
            table_number(table, part.place.last);
            table_text(table, waiver->says.actor);
            table_text(table, waiver->says.time);
            table_text(table, entry_text(waiver, "reason"));
        }
    }
    return waivers && write_table(table, request, out);
}

// clang-format off
static const Command commands[] = {
    {"check", "[--rev REV] [--since REV]" LISTING,
     "Fail while code that policy requires is neither inspected nor waived",
     "--since v2.0", .printer = print_check},
    {"waive", "SCOPE... --reason REASON [--rev REV]",
     "Let functions pass the check uninspected, until they change",
     "src/frame.c:frame_decode --reason \"One flat switch\"", .use_case = project_waive_functions},
    {"waivers", LISTING,
     "List the waivers that are not revoked",
     "--format csv", .printer = print_waivers},
    {"revoke", "WAIVER --reason REASON",
     "Take a waiver back",
     "9c1e --reason \"It has grown\"", .use_case = project_revoke_waiver},
    {0},
};

static const Field fields[] = {
    {"--since", AT(since), "check only functions that differ from that revision's", NULL},
    {"WAIVER", AT(waiver), "a waiver's id, or its first characters", NULL},
    {0},
};
// clang-format on

const CommandGroup checking_commands = {"The release gate", commands, fields};
