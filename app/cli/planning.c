/* The commands that plan an inspection, and change its plan. */
#include "cli/listing.h"

#include "inspection/error.h"
#include "inspection/guide.h"
#include "project/planning.h"
#include "report/text.h"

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

static gboolean print_forecast(Project *project, const Request *request, GString *out,
                               GError **error)
{
    g_autoptr(Settings) settings = project_settings(project, error);
    g_autoptr(Forecast) forecast = settings ? project_forecast(project, request, error) : NULL;

    if (!forecast)
        return FALSE;
    if (forecast->lines == 0)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "There is no code in the scope. Give a SCOPE, or --since.");
    const int kind = request->kind ? term_parse(&kind_terms, request->kind, NULL) : KIND_FORMAL;
    g_autofree char *words = guide_forecast(&settings->policy, kind, forecast->lines);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "%s.\n", words);
    if (forecast->carried > 0)
        g_string_append_printf(text, "Deferred defects that come back with it: %d.\n",
                               forecast->carried);
    if (forecast->parts->len > 1)
        g_string_append(
            text, "That is more than policy allows. “fagan plan --split” makes these of it:\n");
    for (guint i = 0; i < forecast->parts->len; i++)
        g_string_append_printf(text, "  %s\n", (const char *)forecast->parts->pdata[i]);
    text_append_safely(out, text->str);
    return TRUE;
}

static gboolean print_document(Project *project, const Request *request, GString *out,
                               GError **error)
{
    if (request->output && !g_str_equal(request->output, "-"))
        return perform(project, project_save_document, request, out, error);
    g_autoptr(GBytes) bytes = project_document(project, request, error);
    if (bytes && g_bytes_get_size(bytes) > 0)
        g_string_append_len(out, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    return bytes != NULL;
}

#define TEAM                                                                                       \
    "[--author PERSON] [--moderator PERSON] [--reader PERSON] [--scribe PERSON] "                  \
    "[--inspector PERSON]... [--optional PERSON]..."

// clang-format off
static const Command commands[] = {
    {"people", "[SCOPE...] [--rev REV]" LISTING,
     "List recent contributors, those who changed SCOPE first",
     "src/frame.c", .printer = print_people},
    {"practice", "[SCOPE...] [--rev REV]",
     "Plan an inspection to learn on, with the roles filled in",
     "src/frame.c", .use_case = project_practise},
    {"forecast", "[SCOPE...] [--kind KIND] [--rev REV] [--since REV]",
     "Say how long a scope takes to inspect, and how it would be split",
     "src --since v2.0", .printer = print_forecast},
    {"plan", "[SCOPE...] --title TITLE [--kind KIND] [--rev REV] [--since REV] " TEAM
             " [--checklist NAME]... [--attach FILE]... [--split] [--findings] [--at TIME] [--minutes N] [--place VENUE]",
     "Plan an inspection and freeze its text (moderator or author)",
     "src/frame.c --title Framing --author author@example.org --moderator moderator@example.org --reader reader@example.org --scribe scribe@example.org",
     .use_case = project_plan},
    {"baseline", "ID [SCOPE...] [--rev REV] [--since REV]",
     "Freeze a newer text or another scope, before preparation",
     "3f2a --rev HEAD", .use_case = project_baseline},
    {"attach", "ID FILE...",
     "Circulate documents with the code (moderator or author)",
     "3f2a docs/protocol.md", .use_case = project_attach},
    {"detach", "ID NAME [--back]",
     "Withdraw a document (moderator or author)",
     "3f2a protocol.md", .use_case = project_detach},
    {"document", "ID NAME [--output FILE]",
     "Write out an attached document",
     "3f2a protocol.md -o protocol.md", .printer = print_document},
    {"tick", "ID CRITERION [ANSWER]",
     "Say that an entry criterion is met, or is not (moderator or author)",
     "3f2a all", .use_case = project_tick},
    {"roles", "ID " TEAM " [--verifier PERSON] [--remove PERSON]...",
     "Change who takes part, and as what (moderator)",
     "3f2a --inspector inspector@example.org", .use_case = project_assign},
    {"absent", "ID PERSON [--reason REASON] [--back]",
     "Stop waiting for someone who is away (moderator)",
     "3f2a reader --reason \"On leave\"", .use_case = project_excuse},
    {"reinspect", "ID [SCOPE...] [--rev REV] [--title TITLE] [--all]",
     "Close an inspection, and plan a second round of what its rework changed",
     "3f2a --rev HEAD", .use_case = project_reinspect, .may_close = TRUE},
    {"advance", "ID [--rev REV]",
     "Go to the next phase (moderator)",
     "3f2a", .use_case = project_advance, .may_close = TRUE},
    {"cancel", "ID --reason REASON",
     "End an inspection unfinished (moderator)",
     "3f2a --reason \"The code was removed\"", .use_case = project_cancel},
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
    {"--verifier", AT(verifier), NULL, NULL},
    {"--remove", AT(leaving), "a participant who leaves; their notes stay", NULL},
    {"--since", AT(since), "only the functions that differ from that revision's, within SCOPE if given", NULL},
    {"--attach", AT(files), "a document to circulate: requirements, a design, a standard", NULL},
    {"--split", AT(split), "plan several inspections if the scope is too large for one", NULL},
    {"--all", AT(all), "the whole scope again", NULL},
    {"--findings", AT(findings), "make entry criteria of what the compiler and analysers find in the scope", NULL},
    {"--back", AT(undo), "undo that", NULL},
    {"FILE...", AT(files), "one replaces a document of the same name", NULL},
    {"NAME", AT(name), "a document's, as “fagan show” lists it", NULL},
    {"CRITERION", AT(criterion), "its number, as “fagan show” lists it; or all that have no answer", NULL},
    {"PERSON", AT(person), "a participant's address or role", NULL},
    {"--checklist", AT(checklists), "as “fagan checklists” lists them", NULL},
    {0},
};
// clang-format on

const CommandGroup planning_commands = {"Planning", commands, fields};
