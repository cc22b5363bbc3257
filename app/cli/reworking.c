/* The commands of rework, follow-up and what comes after. */
#include "cli/listing.h"

#include "inspection/error.h"
#include "inspection/wording.h"
#include "project/rework.h"

#include <string.h>

// clang-format off
#define LINE_COLUMNS(prefix) \
    {prefix "path", COLUMN_TEXT}, {prefix "line", COLUMN_NUMBER}, {prefix "end_line", COLUMN_NUMBER}
// clang-format on

/* A gap has no last line. */
static void table_lines(Table *table, Place place)
{
    table_text(table, place.path);
    table_number(table, place.first ? place.first : UNSET);
    table_number(table, place.first && place.last >= place.first ? place.last : UNSET);
}

static void table_id(Table *table, const Request *request, const char *id)
{
    table_take(table, is_format(request, "table") ? g_strndup(id, SHORT_ID) : g_strdup(id));
}

/* People get a sentence in place of an empty table. */
static gboolean write_rows(const Table *table, const Request *request, GString *out,
                           const char *when_empty)
{
    if (table_rows(table) > 0 || !is_format(request, "table"))
        return write_table(table, request, out);
    tell("%s", when_empty);
    return TRUE;
}

static gboolean print_defects(Project *project, const Request *request, GString *out,
                              GError **error)
{
    static const Column brief[] = {{"label", COLUMN_TEXT},    {"state", COLUMN_TEXT},
                                   {"severity", COLUMN_TEXT}, {"now", COLUMN_TEXT},
                                   {"text", COLUMN_TEXT},     {0}};
    static const Column full[] = {{"label", COLUMN_TEXT},    {"state", COLUMN_TEXT},
                                  {"severity", COLUMN_TEXT}, LINE_COLUMNS(""),
                                  {"fate", COLUMN_TEXT},     LINE_COLUMNS("frozen_"),
                                  {"text", COLUMN_TEXT},     {0}};
    const gboolean for_people = is_format(request, "table");
    g_autoptr(Record) record = project_follow(project, request, error);
    g_autoptr(Table) table = table_new(for_people ? brief : full);

    for (guint i = 0; record && i < record->inspection->defects->len; i++) {
        const Defect *defect = record->inspection->defects->pdata[i];
        const Place place = defect->finding.place;
        const Whereabouts now = record_file_locate(record_file(record, place.path), place);

        table_text(table, defect->label);
        table_text(table, term_name(&defect_state_terms, defect->state));
        table_text(table, term_name(&severity_terms, defect->finding.severity));
        if (for_people) {
            table_take(table, whereabouts_describe(now, place));
        } else {
            table_lines(table, now.place);
            table_text(table, place.path ? term_name(&fate_terms, now.fate) : NULL);
            table_lines(table, place);
        }
        table_text(table, defect->finding.text);
    }
    return record && write_rows(table, request, out, "This inspection has no defects.");
}

static gboolean print_commits(Project *project, const Request *request, GString *out,
                              GError **error)
{
    static const Column columns[] = {{"commit", COLUMN_TEXT},
                                     {"date", COLUMN_TEXT},
                                     {"summary", COLUMN_TEXT},
                                     {"reason", COLUMN_TEXT},
                                     {0}};
    g_autoptr(GPtrArray) candidates = project_commits(project, request, error);
    g_autoptr(Table) table = table_new(columns);

    for (guint i = 0; candidates && i < candidates->len; i++) {
        const Candidate *candidate = candidates->pdata[i];

        if (candidate->weight == 0)
            continue;
        table_id(table, request, candidate->commit->id);
        table_take(table, words_for_day(candidate->commit->time));
        table_text(table, candidate->commit->summary);
        table_text(table, candidate->reason);
    }
    return candidates &&
           write_rows(
               table, request, out,
               "No commit since the inspected one mentions a defect or changes its function.");
}

static gboolean print_edits(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column brief[] = {{"place", COLUMN_TEXT}, {"edit", COLUMN_TEXT}, {0}};
    static const Column full[] = {LINE_COLUMNS(""),           LINE_COLUMNS("frozen_"),
                                  {"removed", COLUMN_NUMBER}, {"added", COLUMN_NUMBER},
                                  {"function", COLUMN_TEXT},  {"in_scope", COLUMN_FLAG},
                                  {"came_with", COLUMN_TEXT}, {0}};
    const gboolean for_people = is_format(request, "table");
    g_autoptr(Record) record =
        (request->revision ? project_follow : project_show)(project, request, error);
    g_autoptr(Table) table = table_new(for_people ? brief : full);

    if (!record)
        return FALSE;
    if (!request->revision && !record->inspection->reworked_commit)
        return refuse(error, FAGAN_ERROR_PHASE,
                      "No reworked text is frozen yet. Name a revision, such as --rev HEAD.");
    g_autoptr(GArray) strays = record_strays(record);
    for (guint i = 0; i < strays->len; i++) {
        const Stray *stray = &g_array_index(strays, Stray, i);
        if (for_people) {
            table_take(table, place_format(stray_place(stray)));
            table_take(table, stray_describe(stray));
            continue;
        }
        table_lines(table, stray->after.place);
        table_lines(table, stray->before);
        table_number(table, stray->removed);
        table_number(table, stray->added);
        table_text(table, stray->function);
        table_flag(table, stray->in_scope);
        table_text(table, stray->came_with ? stray->came_with->label : NULL);
    }
    return write_rows(table, request, out, "Every edit belongs to a defect.");
}

static gboolean print_inspected(Project *project, const Request *request, GString *out,
                                GError **error)
{
    static const Column columns[] = {{"id", COLUMN_TEXT},
                                     {"kind", COLUMN_TEXT},
                                     {"closed", COLUMN_TEXT},
                                     LINE_COLUMNS("frozen_"),
                                     {"fate", COLUMN_TEXT},
                                     {"title", COLUMN_TEXT},
                                     {0}};
    g_autoptr(GPtrArray) precedents = project_inspected(project, request, error);
    g_autoptr(Table) table = table_new(columns);

    for (guint i = 0; precedents && i < precedents->len; i++) {
        const Precedent *precedent = precedents->pdata[i];
        const Inspection *inspection = precedent->inspection;

        table_id(table, request, inspection->plan->id);
        table_text(table, term_name(&kind_terms, inspection->kind));
        table_take(table,
                   g_strndup(inspection->entered[PHASE_CLOSED]->says.time, strlen("YYYY-MM-DD")));
        table_lines(table, precedent->frozen);
        table_text(table, term_name(&fate_terms, precedent->fate));
        table_text(table, inspection->title);
    }
    return precedents &&
           write_rows(table, request, out, "No closed inspection had this code in its scope.");
}

// clang-format off
static const Command commands[] = {
    {"defects", "ID [--rev REV]" LISTING,
     "List the defects at the lines that they have now",
     "3f2a --rev HEAD", .printer = print_defects},
    {"commits", "ID [LABEL] [--rev REV]" LISTING,
     "List the commits that mention a defect or change its function",
     "3f2a D1", .printer = print_commits},
    {"defect fix", "ID LABEL [LABEL...] --commit REV [--minutes N]",
     "Mark defects fixed (author)",
     "3f2a D1 --commit HEAD --minutes 20", .use_case = project_fix},
    {"defect match", "ID [--rev REV]",
     "Mark fixed each open defect that a commit mentions (author)",
     "3f2a", .use_case = project_fix_mentioned},
    {"edits", "ID [--rev REV]" LISTING,
     "List the edits of the rework that belong to no defect",
     "3f2a", .printer = print_edits},
    {"defect verify", "ID LABEL [--undo]",
     "Confirm a fix (moderator or verifier)",
     "3f2a D1", .use_case = project_verify},
    {"defect reopen", "ID LABEL --reason REASON",
     "Send a defect back to the author (moderator or verifier)",
     "3f2a D1 --reason \"An empty frame still fails\"", .use_case = project_reopen},
    {"defect defer", "ID LABEL --reason REASON [--ticket TICKET]",
     "Leave a defect for later (moderator or verifier)",
     "3f2a D2 --reason \"Needs the new API\" --ticket PROJ-7", .use_case = project_defer},
    {"defect waive", "ID LABEL --reason REASON",
     "Agree not to fix a defect (moderator or verifier)",
     "3f2a D3 --reason \"Only in debug builds\"", .use_case = project_waive},
    {"addendum", "ID TEXT",
     "Add a remark to a closed record",
     "3f2a \"Released as 2.1\"", .use_case = project_addendum},
    {"inspected", "PLACE [--rev REV]" LISTING,
     "List the closed inspections that read this code",
     "src/frame.c:42", .printer = print_inspected},
    {"escape", "ID PLACE TEXT --severity SEVERITY [--ticket TICKET] [--rev REV]",
     "Link a defect that was found later to the inspection that missed it",
     "3f2a src/frame.c:42 \"A length of 0 hangs\" --severity major",
     .use_case = project_escape},
    {0},
};

static const Field fields[] = {
    {"--commit", AT(revision), "the commit that holds the fix", NULL},
    {"--ticket", AT(ticket), "where it is tracked", NULL},
    {"--undo", AT(undo), "take the verification back", NULL},
    {"LABEL...", AT(words), "other defects that the same commit fixes", NULL},
    {"PLACE", AT(place), "PATH:LINE, PATH:FIRST-LAST, PATH:FUNCTION or PATH, in HEAD or REV", NULL},
    {0},
};
// clang-format on

const CommandGroup reworking_commands = {"Rework and follow-up", commands, fields};
