/* The commands for the team's own files. */
#include "cli/listing.h"

#include "project/team.h"
#include "report/text.h"

static gboolean print_checklists(Project *project, const Request *request, GString *out,
                                 GError **error)
{
    static const Column columns[] = {{"name", COLUMN_TEXT},
                                     {"questions", COLUMN_NUMBER},
                                     {"title", COLUMN_TEXT},
                                     {"origin", COLUMN_TEXT},
                                     {0}};
    g_autoptr(GPtrArray) files = project_checklist_files(project);
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Table) table = table_new(columns);

    for (guint i = 0; i < files->len; i++) {
        g_autoptr(GError) problem = NULL;
        g_autoptr(Checklist) checklist = team_file_checklist(files->pdata[i], &problem);

        if (checklist) {
            table_text(table, checklist->name);
            table_number(table, (int)checklist->questions->len);
            table_text(table, checklist->title);
            table_text(table, team_file_origin(files->pdata[i]));
        } else if (g_hash_table_add(told, g_strdup(problem->message))) {
            tell("%s", problem->message);
        }
    }
    return write_table(table, request, out);
}

static void write_questions(const Checklist *checklist, GString *out)
{
    g_autoptr(GString) text = g_string_new(checklist->title);

    g_string_append_printf(text, "\n%s%s", checklist->about ? checklist->about : "",
                           checklist->about ? "\n" : "");
    for (guint i = 0; i < checklist->questions->len; i++) {
        const char *heading = checklist_heading_before(checklist, i);
        const char *source = checklist->sources->pdata[i];

        if (heading)
            g_string_append_printf(text, "\n%s\n", heading);
        g_string_append_printf(text, "%s%3u. %s\n", i == 0 && !heading ? "\n" : "", i + 1,
                               (const char *)checklist->questions->pdata[i]);
        if (*source)
            g_string_append_printf(text, "     %s\n", source);
    }
    text_append_safely(out, text->str);
}

static gboolean print_checklist(Project *project, const Request *request, GString *out,
                                GError **error)
{
    static const Column columns[] = {{"number", COLUMN_NUMBER}, {"section", COLUMN_TEXT},
                                     {"text", COLUMN_TEXT},     {"source", COLUMN_TEXT},
                                     {"line", COLUMN_NUMBER},   {0}};
    g_autoptr(Checklist) checklist = project_checklist(project, request->name, error);
    g_autoptr(Table) table = table_new(columns);

    if (!checklist)
        return FALSE;
    if (is_format(request, "table")) {
        write_questions(checklist, out);
        return TRUE;
    }
    for (guint i = 0; i < checklist->questions->len; i++) {
        const char *source = checklist->sources->pdata[i];

        table_number(table, (int)i + 1);
        table_text(table, checklist->sections->pdata[i]);
        table_text(table, checklist->questions->pdata[i]);
        table_text(table, *source ? source : NULL);
        table_number(table, g_array_index(checklist->lines, int, i));
    }
    return write_table(table, request, out);
}

/* A row for each value, or one without a value. People need the meaning only once. */
static void add_list(Table *table, const Settings *settings, int list, gboolean for_people)
{
    g_autoptr(GPtrArray) values = settings_list(settings, list);

    for (guint i = 0; i < MAX(values->len, 1); i++) {
        table_text(table, list_specs[list].name);
        table_text(table, values->pdata[i]);
        table_text(table, NULL);
        table_text(table, i == 0 || !for_people ? list_specs[list].meaning : NULL);
    }
}

static gboolean print_policy(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {{"name", COLUMN_TEXT},
                                     {"value", COLUMN_TEXT},
                                     {"default", COLUMN_TEXT},
                                     {"meaning", COLUMN_TEXT},
                                     {0}};
    g_autoptr(Settings) settings = project_settings(project, error);
    g_autoptr(Table) table = table_new(columns);

    if (!settings)
        return FALSE;
    for (Setting setting = 0; setting < N_SETTINGS; setting++) {
        table_text(table, setting_specs[setting].name);
        table_take(table, g_strdup_printf("%d", settings->policy.value[setting]));
        table_take(table, g_strdup_printf("%d", setting_specs[setting].fallback));
        table_text(table, setting_specs[setting].meaning);
    }
    for (int list = 0; list < N_LISTS; list++)
        add_list(table, settings, list, is_format(request, "table"));
    return write_table(table, request, out);
}

// clang-format off
static const Command commands[] = {
    {"checklists", LISTING,
     "List the checklists that a plan can use",
     "--format csv", .printer = print_checklists},
    {"checklist show", "NAME" LISTING,
     "Show a checklist's questions as Fagan reads them",
     "security", .printer = print_checklist},
    {"checklist new", "NAME TEXT [--title TITLE]",
     "Start a checklist of the team's, with its first question",
     "drivers \"Is each register volatile?\"", .use_case = project_new_checklist},
    {"checklist copy", "NAME NEW [--title TITLE]",
     "Copy a checklist into .fagan/checklists",
     "c our-c", .use_case = project_copy_checklist},
    {"checklist add", "NAME TEXT [--inspection ID] [--defect LABEL]",
     "Add a question, perhaps from a defect",
     "our-c \"Is each length checked?\"", .use_case = project_add_question},
    {"policy", LISTING,
     "List the team's settings, with their defaults and meanings",
     "--format json", .printer = print_policy},
    {"policy set", "SETTING VALUE",
     "Change a number in .fagan/config, or replace a list",
     "max_complexity 12", .use_case = project_set_setting},
    {"policy add", "SETTING VALUE",
     "Add an entry criterion, or a path, to its list",
     "must_inspect src/crypto", .use_case = project_add_to_setting},
    {"policy remove", "SETTING VALUE",
     "Take one off its list",
     "must_inspect src/crypto", .use_case = project_remove_from_setting},
    {"policy reset", "SETTING",
     "Put a setting back to its default",
     "max_complexity", .use_case = project_reset_setting},
    {0},
};

static const Field fields[] = {
    {"NAME", AT(name), "a checklist: its file's name, without .md", NULL},
    {"NEW", AT(value), "the copy's name; NAME itself makes the team's version of a shipped one", NULL},
    {"--title", AT(title), NULL, NULL},
    {"--inspection", AT(inspection), "the inspection that found the defect, or missed it", NULL},
    {"--defect", AT(label), "a defect such as D1, or an escaped one such as E1", NULL},
    {"SETTING", AT(name), "a name that “fagan policy” lists", NULL},
    {"VALUE", AT(value), "a whole number, an entry criterion, or paths", NULL},
    {0},
};
// clang-format on

const CommandGroup team_commands = {"The team's checklists and policy", commands, fields};
