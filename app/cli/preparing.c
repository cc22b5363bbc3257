/* The commands of preparation. */
#include "cli/listing.h"

#include "project/browsing.h"
#include "project/preparation.h"
#include "report/text.h"

static gboolean print_source(Project *project, const Request *request, GString *out, GError **error)
{
    g_autoptr(Document) document = project_browse(project, request, error);

    if (document)
        text_write(document, request->screen, out);
    return document != NULL;
}

static gboolean print_definition(Project *project, const Request *request, GString *out,
                                 GError **error)
{
    static const Column columns[] = {{"path", COLUMN_TEXT}, {"line", COLUMN_NUMBER},
                                     {"kind", COLUMN_TEXT}, {"frozen", COLUMN_FLAG},
                                     {"text", COLUMN_TEXT}, {0}};
    g_autoptr(Lookup) lookup = project_look_up(project, request, error);
    g_autoptr(Table) table = table_new(columns);

    if (!lookup)
        return FALSE;
    if (lookup->caveat)
        tell("%s", lookup->caveat);
    for (guint i = 0; i < lookup->targets->len; i++) {
        const Target *target = &g_array_index(lookup->targets, Target, i);
        table_text(table, target->source->path);
        table_number(table, target->definition.line);
        table_text(table, definition_kind_name(target->definition.kind));
        table_flag(table, target->frozen);
        table_take(table, g_strstrip(source_line(target->source, target->definition.line)));
    }
    return write_table(table, request, out);
}

static void add_progress(Table *table, const Desk *desk, const Record *record,
                         const ScopeItem *item)
{
    const Place unread = desk_first_unread(desk, record, item);

    table_text(table, item->place.path);
    table_text(table, item->function);
    table_number(table, item->place.first);
    table_number(table, item->place.last);
    table_number(table, item->code_lines);
    table_number(table, desk_left(desk, record, item));
    table_number(table, unread.path ? unread.first : UNSET);
}

static gboolean print_read(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {{"path", COLUMN_TEXT},         {"function", COLUMN_TEXT},
                                     {"line", COLUMN_NUMBER},       {"end_line", COLUMN_NUMBER},
                                     {"code_lines", COLUMN_NUMBER}, {"left", COLUMN_NUMBER},
                                     {"next", COLUMN_NUMBER},       {0}};
    g_autoptr(Table) table = table_new(columns);

    if ((request->place || request->all || request->undo) &&
        !perform(project, project_mark_read, request, out, error))
        return FALSE;
    g_autoptr(Record) record = project_show(project, request, error);
    g_autoptr(Desk) desk = record ? project_desk(project, request, error) : NULL;
    if (!desk)
        return FALSE;
    for (guint i = 0; i < record->inspection->scope->len; i++)
        add_progress(table, desk, record, record->inspection->scope->pdata[i]);
    if (is_format(request, "table")) {
        g_autofree char *words = desk_describe(desk, record);
        tell("%s.", words);
    }
    return write_table(table, request, out);
}

static gboolean print_timer(Project *project, const Request *request, GString *out, GError **error)
{
    if (request->minutes && !perform(project, project_set_timer, request, out, error))
        return FALSE;
    g_autoptr(Desk) desk = project_desk(project, request, error);
    if (desk)
        g_string_append_printf(out, "%d\n", desk_minutes(desk));
    return desk != NULL;
}

// clang-format off
static const Command commands[] = {
    {"source", "ID [PLACE]",
     "Print the scope, or any file of the frozen revision, with line numbers",
     "3f2a src/frame.c:20-60", .printer = print_source},
    {"definition", "ID NAME [--from USE]" LISTING,
     "Find where a name is defined in the frozen revision",
     "3f2a MAX_PAYLOAD", .printer = print_definition},
    {"read", "ID [PLACE] [--all] [--undo]" LISTING,
     "Mark lines as read, and list what you have left",
     "3f2a src/frame.c:20-60", .printer = print_read},
    {"timer", "ID [--minutes N]",
     "Print the minutes on your timer, or correct them",
     "3f2a --minutes 25", .printer = print_timer},
    {"note add", "ID PLACE TEXT [--severity SEVERITY] [--kind NOTE-KIND] " FINDING,
     "Write a private draft note; a suspected defect needs a severity",
     "3f2a src/frame.c:42 \"The length is not checked\" --severity major",
     .use_case = project_add_note},
    {"note edit", "ID NOTE " REWORDING " [--kind NOTE-KIND] " FINDING,
     "Change one of your drafts",
     "3f2a 7b0d --severity minor", .use_case = project_edit_note},
    {"note drop", "ID NOTE",
     "Delete one of your drafts",
     "3f2a 7b0d", .use_case = project_drop_note},
    {"answer", "ID QUESTION ANSWER",
     "Answer a checklist question, by its number",
     "3f2a 4 yes", .use_case = project_answer},
    {"submit", "ID [--minutes N]",
     "Hand in your drafts, and the time you spent; by default your timer's",
     "3f2a --minutes 45", .use_case = project_submit},
    {0},
};

static const Field fields[] = {
    {"NAME", AT(name), "a function, macro, type, constant or variable; .NAME is a member", NULL},
    {"--from", AT(place), "PATH:LINE where it is used, to find what only that place can see", NULL},
    {"--all", AT(all), "the whole scope", NULL},
    {"--undo", AT(undo), "mark them as not read", NULL},
    {"QUESTION", AT(question), "its number, as “fagan show” lists it", NULL},
    {"--kind NOTE-KIND", AT(kind), NULL, &note_kind_terms},
    {0},
};
// clang-format on

const CommandGroup preparing_commands = {"Preparation", commands, fields};
