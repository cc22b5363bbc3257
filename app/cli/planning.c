/* The commands that plan an inspection, and change its plan. */
#include "cli/listing.h"

#include "project/planning.h"

static gboolean print_people(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {
        {"commits", COLUMN_NUMBER}, {"in_scope", COLUMN_NUMBER}, {"person", COLUMN_TEXT}, {0}};
    g_autoptr(GPtrArray) people = project_people(project, request, error);
    g_autoptr(Table) table = table_new(columns);

    for (guint i = 0; people && i < rows_shown(request, people->len); i++) {
        const Contributor *contributor = people->pdata[i];
        table_number(table, contributor->commits);
        table_number(table, request->scope ? contributor->touches : UNSET);
        table_text(table, contributor->person);
    }
    return people && write_top(table, people->len, request, out);
}

// clang-format off
static const Command commands[] = {
    {"people", "[SCOPE...] [--rev REV]" LISTING,
     "List recent contributors, those who changed SCOPE first", .printer = print_people},
    {"practice", "[SCOPE...] [--rev REV]",
     "Plan an inspection to learn on, with the roles filled in", .use_case = project_practise},
    {"plan", "SCOPE... --title TITLE [--kind KIND] [--rev REV] [--author PERSON] "
             "[--moderator PERSON] [--reader PERSON] [--scribe PERSON] [--inspector PERSON]... "
             "[--optional PERSON]... [--checklist NAME]... [--at TIME] [--minutes N] [--place VENUE]",
     "Plan an inspection and freeze its text (moderator or author)", .use_case = project_plan},
    {"advance", "ID [--rev REV]",
     "Go to the next phase (moderator)", .use_case = project_advance},
    {"cancel", "ID --reason REASON",
     "End an inspection unfinished (moderator)", .use_case = project_cancel},
    {0},
};

static const Field fields[] = {
    {"--title", AT(title), NULL, NULL},
    {"--kind KIND", AT(kind), NULL, &kind_terms},
    {"--author", AT(author), "a PERSON is “Name <email>” or an email address", NULL},
    {"--moderator", AT(moderator), "a formal inspection needs author, moderator, reader and scribe", NULL},
    {"--reader", AT(reader), NULL, NULL},
    {"--scribe", AT(scribe), NULL, NULL},
    {"--inspector", AT(inspectors), NULL, NULL},
    {"--optional", AT(optional), "an inspector whom the meeting need not wait for", NULL},
    {"--checklist", AT(checklists), "as “fagan checklists” lists them", NULL},
    {0},
};
// clang-format on

const CommandGroup planning_commands = {"Planning", commands, fields};
