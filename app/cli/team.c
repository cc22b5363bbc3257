/* The commands for the team's own files. */
#include "cli/listing.h"

#include "project/team.h"

static gboolean print_checklists(Project *project, const Request *request, GString *out,
                                 GError **error)
{
    static const Column columns[] = {
        {"name", COLUMN_TEXT}, {"questions", COLUMN_NUMBER}, {"title", COLUMN_TEXT}, {0}};
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) checklists = project_checklists(project, problems);
    g_autoptr(Table) table = table_new(columns);

    for (guint i = 0; i < problems->len; i++)
        tell("%s", (const char *)problems->pdata[i]);
    for (guint i = 0; i < checklists->len; i++) {
        const Checklist *checklist = checklists->pdata[i];
        table_text(table, checklist->name);
        table_number(table, (int)checklist->questions->len);
        table_text(table, checklist->title);
    }
    return write_table(table, request, out);
}

// clang-format off
static const Command commands[] = {
    {"checklists", LISTING,
     "List the checklists that a plan can use", .printer = print_checklists},
    {0},
};

static const Field fields[] = {
    {0},
};
// clang-format on

const CommandGroup team_commands = {"The team's checklists and policy", commands, fields};
