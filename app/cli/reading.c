/* The commands that read the records. */
#include "cli/listing.h"

#include "inspection/guide.h"
#include "inspection/wording.h"

#include <string.h>

static gboolean print_list(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {{"id", COLUMN_TEXT},        {"title", COLUMN_TEXT},
                                     {"kind", COLUMN_TEXT},      {"practice", COLUMN_FLAG},
                                     {"phase", COLUMN_TEXT},     {"lines", COLUMN_NUMBER},
                                     {"defects", COLUMN_NUMBER}, {"unsettled", COLUMN_NUMBER},
                                     {"waiting", COLUMN_TEXT},   {0}};
    g_autoptr(GPtrArray) list = project_list(project, error);
    g_autoptr(Table) table = table_new(columns);
    const gboolean for_people = is_format(request, "table");

    if (!list)
        return FALSE;
    if (list->len == 0 && for_people) {
        tell("There are no inspections yet. “fagan practice” plans one to learn on.");
        return TRUE;
    }
    for (guint i = 0; i < list->len; i++) {
        const Summary *summary = list->pdata[i];
        table_take(table, g_strndup(summary->id, for_people ? SHORT_ID : strlen(summary->id)));
        table_text(table, summary->title);
        table_text(table, term_name(&kind_terms, summary->kind));
        table_flag(table, summary->practice);
        table_text(table, term_name(&phase_terms, summary->phase));
        table_number(table, summary->code_lines);
        table_number(table, summary->defects);
        table_number(table, summary->unsettled);
        table_text(table, summary->waiting);
    }
    return write_table(table, request, out);
}

static gboolean print_search(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {
        {"inspection", COLUMN_TEXT}, {"kind", COLUMN_TEXT},  {"id", COLUMN_TEXT},
        {"grade", COLUMN_TEXT},      {"state", COLUMN_TEXT}, {"path", COLUMN_TEXT},
        {"line", COLUMN_NUMBER},     {"text", COLUMN_TEXT},  {0}};
    const guint shown = rows_shown(request, G_MAXUINT - 1);
    g_autoptr(GPtrArray) hits = project_search(project, request, shown + 1, error);
    g_autoptr(Table) table = table_new(columns);
    const int id_length = is_format(request, "table") ? SHORT_ID : G_MAXINT;

    if (!hits)
        return FALSE;
    if (hits->len == 0 && is_format(request, "table")) {
        tell("No note or defect that you may see has all those words.");
        return TRUE;
    }
    for (guint i = 0; i < MIN(hits->len, shown); i++) {
        const Hit *hit = hits->pdata[i];
        table_take(table, g_strdup_printf("%.*s", id_length, hit->inspection));
        table_text(table, hit->kind);
        table_take(table, g_strdup_printf("%.*s", id_length, hit->name));
        table_text(table, hit->grade);
        table_text(table, hit->state);
        table_text(table, hit->path);
        table_number(table, hit->line ? hit->line : UNSET);
        table_text(table, hit->text);
    }
    write_table(table, request, out);
    if (hits->len > shown)
        g_string_append(out, "… and more, which --format csv lists.\n");
    return TRUE;
}

static gboolean print_show(Project *project, const Request *request, GString *out, GError **error)
{
    g_autoptr(Record) record = project_show(project, request, error);

    if (record) {
        const int format =
            term_parse(&format_terms, is_format(request, "table") ? "text" : request->format, NULL);
        g_autoptr(Document) document = format == FORMAT_TEXT
                                           ? report_compose(record, DETAIL_FINDINGS)
                                           : report_for(record, format);
        format_write(format, document, &(Output){.screen = request->screen, .out = out}, NULL);
    }
    if (record && is_format(request, "table") && record->inspection->phase < PHASE_CLOSED) {
        g_autofree char *part = guide_part(record->inspection, record->viewer);
        g_string_append_printf(out, "\n%s\n%s%s", guide_phase(record->inspection), part ? part : "",
                               part ? "\n" : "");
    }
    return record != NULL;
}

// clang-format off
static const Command commands[] = {
    {"list", LISTING,
     "List the inspections",
     "--format json", .printer = print_list},
    {"show", "ID" LISTING,
     "Show an inspection as you may see it; as CSV, its defects",
     "3f2a", .printer = print_show},
    {"search", "WORD..." LISTING,
     "Find notes and defects in all inspections, the newest first",
     "overrun buffer", .printer = print_search},
    {0},
};

static const Field fields[] = {
    {"WORD...", AT(words), "each must be in the text or the path; double quotes keep words together", NULL},
    {0},
};
// clang-format on

const CommandGroup reading_commands = {"Reading the records", commands, fields};
