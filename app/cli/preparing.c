/* The commands of preparation. */
#include "cli/listing.h"

#include "project/preparation.h"
#include "report/text.h"

static gboolean print_source(Project *project, const Request *request, GString *out, GError **error)
{
    g_autoptr(Document) document = project_listing(project, request, error);

    if (document)
        text_write(document, out);
    return document != NULL;
}

// clang-format off
static const Command commands[] = {
    {"source", "ID [PLACE]",
     "Print the frozen text, with line numbers", .printer = print_source},
    {"note add", "ID PLACE TEXT [--severity SEVERITY] [--kind NOTE-KIND] " FINDING,
     "Write a private draft note; a suspected defect needs a severity", .use_case = project_add_note},
    {"note edit", "ID NOTE " REWORDING " [--kind NOTE-KIND] " FINDING,
     "Change one of your drafts", .use_case = project_edit_note},
    {"note drop", "ID NOTE",
     "Delete one of your drafts", .use_case = project_drop_note},
    {"answer", "ID QUESTION ANSWER",
     "Answer a checklist question, by its number", .use_case = project_answer},
    {"submit", "ID [--minutes N]",
     "Hand in your drafts, and the time you spent", .use_case = project_submit},
    {0},
};

static const Field fields[] = {
    {"QUESTION", AT(question), "its number, as “fagan show” lists it", NULL},
    {"--kind NOTE-KIND", AT(kind), NULL, &note_kind_terms},
    {0},
};
// clang-format on

const CommandGroup preparing_commands = {"Preparation", commands, fields};
