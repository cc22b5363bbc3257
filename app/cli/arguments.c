#include "cli/arguments.h"

#include "cli/nearest.h"
#include "inspection/error.h"

#include <string.h>

static gboolean check_value(const Part *part, const char *value, gboolean may_clear, GError **error)
{
    g_auto(GStrv) choices = strchr(part->value, '|') ? g_strsplit(part->value, "|", 0) : NULL;
    const gboolean is_count = strcmp(part->value, "N") == 0;

    if (choices && !g_strv_contains((const char *const *)choices, value))
        return refuse(error, FAGAN_ERROR_INVALID, "%s takes %s, not “%s”.", part->name, part->value,
                      value);
    if (may_clear && strcmp(value, "-") == 0)
        return TRUE;
    if (strcmp(part->value, "BUDGET") == 0) {
        const Policy any = policy_default();
        return policy_read_budget(&any, value, &(int){0}, error);
    }
    if (is_count && !g_ascii_string_to_unsigned(value, 10, 0, G_MAXINT, NULL, NULL))
        return refuse(error, FAGAN_ERROR_INVALID, "%s takes a whole number, not “%s”.", part->name,
                      value);
    return !part->field->terms || term_parse(part->field->terms, value, error) != UNSET;
}

static gboolean fill(const Invocation *invocation, Part *part, GError **error)
{
    Request *request = invocation->request;
    const gsize offset = part->field->offset;

    if (part->flag)
        G_STRUCT_MEMBER(gboolean, request, offset) = TRUE;
    if (!part->given)
        return part->optional || refuse(error, FAGAN_ERROR_INVALID, "%s is missing.", part->text);
    if (part_is_list(part)) {
        G_STRUCT_MEMBER(GStrv, request, offset) = g_steal_pointer(&part->given);
        return TRUE;
    }
    if (part->given[1])
        return refuse(error, FAGAN_ERROR_INVALID, "%s is given more than once.", part->name);
    G_STRUCT_MEMBER(char *, request, offset) = g_strdup(part->given[0]);
    return check_value(part, part->given[0], part->optional && invocation->command->use_case,
                       error);
}

/* Hands what is left after the options to the arguments, in order. */
static gboolean deal_arguments(GArray *parts, GStrv rest, GError **error)
{
    for (guint i = 0; i < parts->len && *rest; i++) {
        Part *part = &g_array_index(parts, Part, i);
        if (part_is_option(part))
            continue;
        part->given = g_strdupv(part_is_list(part) ? rest : (char *[]){*rest, NULL});
        rest += g_strv_length(part->given);
    }
    return !*rest ||
           refuse(error, FAGAN_ERROR_INVALID,
                  "“%s” is one argument too many. Put quotes around a text with spaces.", *rest);
}

/* For the first argument that looks like an option, and is none of the command's. */
static char *suggest_option(const GArray *parts, char **arguments)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    g_ptr_array_add(names, (gpointer) "--help");
    g_ptr_array_add(names, (gpointer) "--version");
    g_ptr_array_add(names, (gpointer) "--directory");
    for (guint i = 0; i < parts->len; i++) {
        if (part_is_option(&g_array_index(parts, Part, i)))
            g_ptr_array_add(names, g_array_index(parts, Part, i).name);
    }
    for (; *arguments; arguments++) {
        g_autofree char *name = g_strndup(*arguments, strcspn(*arguments, "="));
        if (*name == '-' && strlen(name) > 2 &&
            !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            return suggest_nearest(name, names);
    }
    return g_strdup("");
}

/* Values are read as file names, which is to say as the bytes they are, whatever the locale. */
static gboolean read_options(Invocation *invocation, GArray *parts, GStrv *arguments, GStrv *rest,
                             GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_autoptr(GError) failure = NULL;
    const GOptionEntry common[] = {
        {"directory", 'C', 0, G_OPTION_ARG_FILENAME, &invocation->directory, NULL, NULL},
        {"help", 'h', 0, G_OPTION_ARG_NONE, &invocation->help, NULL, NULL},
        {"version", 0, 0, G_OPTION_ARG_NONE, &invocation->version, NULL, NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, rest, NULL, NULL},
        {0},
    };

    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, common, NULL);
    for (guint i = 0; i < parts->len; i++) {
        Part *part = &g_array_index(parts, Part, i);
        const GOptionEntry option[] = {
            {.long_name = part->name + 2,
             .short_name = part->field->offset == offsetof(Request, output) ? 'o' : 0,
             .arg = *part->value ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
             .arg_data = *part->value ? (gpointer)&part->given : (gpointer)&part->flag},
            {0},
        };
        if (part_is_option(part))
            g_option_context_add_main_entries(context, option, NULL);
    }
    if (g_option_context_parse_strv(context, arguments, &failure))
        return TRUE;
    if (failure->code != G_OPTION_ERROR_UNKNOWN_OPTION)
        return refuse(error, FAGAN_ERROR_INVALID, "%s.", failure->message);
    g_autofree char *suggestion = suggest_option(parts, *arguments);
    return refuse(error, FAGAN_ERROR_INVALID, "%s.%s", failure->message,
                  *suggestion ? suggestion : " If it is a text or a path, put -- before it.");
}

guint arguments_next_word(char **arguments, guint at)
{
    static const char *const valued[] = {"-C",         "--directory", "--as",
                                         "--override", "--format",    NULL};

    while (arguments[at] && arguments[at][0] == '-')
        at += g_strv_contains(valued, arguments[at]) && arguments[at + 1] ? 2 : 1;
    return at;
}

static void refuse_command(const char *first, const char *second, GError **error)
{
    g_autoptr(GPtrArray) verbs = command_verbs(first);
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (const CommandGroup *const *group = command_groups; *group; group++) {
        for (const Command *command = (*group)->commands; command->name; command++)
            g_ptr_array_add(names, (gpointer)command->name);
    }
    g_autofree char *both = g_strjoin(" ", first, second, NULL);
    g_autofree char *for_both = second ? suggest_nearest(both, names) : g_strdup("");
    g_autofree char *for_one =
        verbs->len ? suggest_nearest(second ? second : "", verbs) : suggest_nearest(first, names);
    const char *suggestion = *for_both ? for_both : for_one;
    g_autofree char *choices = verbs->len ? g_strjoinv(", ", (char **)verbs->pdata) : NULL;

    if (choices)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "Follow “%s” with one of: %s.%s",
                    first, choices, suggestion);
    else
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "There is no command “%s”.%s", first,
                    suggestion);
}

static GStrv without_words(char **arguments, guint first, guint second)
{
    g_autoptr(GStrvBuilder) others = g_strv_builder_new();

    g_strv_builder_add(others, "fagan");
    for (guint i = 0; arguments[i]; i++) {
        if (i != first && i != second)
            g_strv_builder_add(others, arguments[i]);
    }
    return g_strv_builder_end(others);
}

/* Finds the command, and gives the other arguments after a program's name. */
static GStrv take_command(Invocation *invocation, char **arguments, GError **error)
{
    guint first = arguments_next_word(arguments, 0);
    if (g_strcmp0(arguments[first], "help") == 0) {
        invocation->help = TRUE;
        first = arguments_next_word(arguments, first + 1);
    }
    const char *word = arguments[first];
    const guint second = word ? arguments_next_word(arguments, first + 1) : first;
    g_autoptr(GPtrArray) verbs = command_verbs(word ? word : "");
    const gboolean asks =
        invocation->help || g_strv_contains((const char *const *)arguments, "--help");

    invocation->command = word ? command_find(word, arguments[second]) : NULL;
    if (word && !invocation->command && !(asks && verbs->len > 0)) {
        refuse_command(word, arguments[second], error);
        return NULL;
    }
    invocation->topic = invocation->command ? NULL : word;
    const gboolean two_words = invocation->command && strchr(invocation->command->name, ' ');
    return without_words(invocation->help ? (char *[]){NULL} : arguments, first,
                         two_words ? second : first);
}

gboolean invocation_read(Invocation *invocation, char **arguments, GError **error)
{
    g_auto(GStrv) others = take_command(invocation, arguments, error);
    g_auto(GStrv) rest = NULL;
    const Command *command = invocation->command;
    g_autoptr(GArray) parts = command_parts(command);

    invocation->request = g_new0(Request, 1);
    if (!others || !read_options(invocation, parts, &others, &rest, error))
        return FALSE;
    if (invocation->help || invocation->version)
        return TRUE;
    if (!command)
        return refuse(error, FAGAN_ERROR_INVALID, "Give a command.");
    if (rest && !deal_arguments(parts, rest, error))
        return FALSE;
    for (guint i = 0; i < parts->len; i++) {
        if (!fill(invocation, &g_array_index(parts, Part, i), error))
            return FALSE;
    }
    return TRUE;
}

void invocation_clear(Invocation *invocation)
{
    g_free(invocation->directory);
    g_clear_pointer(&invocation->request, request_free);
}
