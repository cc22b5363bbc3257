#include "cli/arguments.h"

#include "inspection/error.h"
#include "project/survey.h"

#include <string.h>

/* Where a word of a usage text goes in a Request. */
typedef struct {
    const char *word; /* "--option", "--option VALUE" where that matters, or "ARGUMENT" */
    gsize offset;
    const char *help;
    const Terms *terms; /* the values that it may have */
} Field;

#define AT(member) offsetof(Request, member)
#define PLACE_HELP "PATH:LINE, PATH:FIRST-LAST, PATH, or - for something that is missing"

// clang-format off
static const Field fields[] = {
    {"ID", AT(inspection), "an inspection's id, or its first characters", NULL},
    {"PATH...", AT(scope), "files or folders", NULL},
    {"SCOPE...", AT(scope), "PATH, PATH:FUNCTION or PATH:FIRST-LAST", NULL},
    {"PLACE", AT(place), PLACE_HELP, NULL},
    {"TEXT", AT(text), "put -- before it if it starts with a dash", NULL},
    {"NOTE", AT(note), "a note's id, or its first characters", NULL},
    {"NOTE...", AT(notes), "notes' ids, or their first characters", NULL},
    {"LABEL", AT(label), "a defect, such as D1", NULL},
    {"QUESTION", AT(question), "its number, as “fagan show” lists it", NULL},
    {"ANSWER", AT(answer), NULL, &answer_terms},
    {"VERDICT", AT(verdict), NULL, &verdict_terms},
    {"--as", AT(actor), NULL, NULL},
    {"--override", AT(override), NULL, NULL},
    {"--rev", AT(revision), "a commit, branch or tag", NULL},
    {"--commit", AT(revision), "the commit that holds the fix", NULL},
    {"--by", AT(order), NULL, &order_terms},
    {"--format", AT(format), NULL, NULL},
    {"--output", AT(output), "or -o; standard output if it is left out", NULL},
    {"--title", AT(title), NULL, NULL},
    {"--kind KIND", AT(kind), NULL, &kind_terms},
    {"--kind NOTE-KIND", AT(kind), NULL, &note_kind_terms},
    {"--author", AT(author), "a PERSON is “Name <email>” or an email address", NULL},
    {"--moderator", AT(moderator), "a formal inspection needs author, moderator, reader and scribe", NULL},
    {"--reader", AT(reader), NULL, NULL},
    {"--scribe", AT(scribe), NULL, NULL},
    {"--inspector", AT(inspectors), NULL, NULL},
    {"--optional", AT(optional), "an inspector whom the meeting need not wait for", NULL},
    {"--checklist", AT(checklists), "as “fagan checklists” lists them", NULL},
    {"--at", AT(at), "such as 2027-03-01T10:00; local time unless it has an offset", NULL},
    {"--minutes", AT(minutes), NULL, NULL},
    {"--place VENUE", AT(venue), "a room or a link", NULL},
    {"--place PLACE", AT(place), PLACE_HELP, NULL},
    {"--overview", AT(overview), "book an overview, to be held before preparation", NULL},
    {"--move", AT(booking), "the number of the booking that this one replaces", NULL},
    {"--severity", AT(severity), NULL, &severity_terms},
    {"--text", AT(text), NULL, NULL},
    {"--question", AT(question), "the checklist question that led to it", NULL},
    {"--class", AT(defect_class), NULL, &axis_terms[AXIS_CLASS]},
    {"--type", AT(defect_type), NULL, &axis_terms[AXIS_TYPE]},
    {"--origin", AT(defect_origin), NULL, &axis_terms[AXIS_ORIGIN]},
    {"--absent", AT(absent), "a participant who is not there", NULL},
    {"--verifier", AT(verifier), "a participant who verifies the fixes, besides the moderator", NULL},
    {"--reason", AT(reason), NULL, NULL},
    {"--ticket", AT(ticket), NULL, NULL},
};
// clang-format on

/* One option or argument of a command. */
typedef struct {
    const Field *field;
    char *text;  /* as the usage has it */
    char *name;  /* "--option" or "ARGUMENT" */
    char *value; /* an option's placeholder, or "" */
    gboolean optional;
    GStrv given;
    gboolean flag;
} Part;

static void part_clear(gpointer data)
{
    Part *part = data;

    g_free(part->text);
    g_free(part->name);
    g_free(part->value);
    g_strfreev(part->given);
}

static gboolean is_option(const Part *part)
{
    return part->name[0] == '-';
}

static gboolean is_list(const Part *part)
{
    return part->field->offset >= AT(scope) && part->field->offset <= AT(notes);
}

static const Field *find_field(const Part *part)
{
    g_autofree char *both = g_strjoin(" ", part->name, part->value, NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
        if (strcmp(fields[i].word, part->name) == 0 || strcmp(fields[i].word, both) == 0)
            return &fields[i];
    }
    g_error("A usage text has “%s”, which is no field.", both);
}

/* Returns an array of Part. */
static GArray *read_usage(const char *usage)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
    g_auto(GStrv) words = g_strsplit(usage, " ", 0);

    g_array_set_clear_func(parts, part_clear);
    for (GStrv word = words; *word; word++) {
        if (!**word)
            continue;
        const char *name = *word + (**word == '[');
        const char *value = name[0] == '-' && !strchr(name, ']') ? word[1] : NULL;
        Part part = {
            .text = g_strjoin(" ", *word, value, NULL),
            .name = g_strndup(name, strcspn(name, "]")),
            .value = value ? g_strndup(value, strcspn(value, "]")) : g_strdup(""),
            .optional = **word == '[',
        };
        part.field = find_field(&part);
        g_array_append_val(parts, part);
        word += value != NULL;
    }
    return parts;
}

static gboolean check_value(const Part *part, const char *value, GError **error)
{
    g_auto(GStrv) choices = strchr(part->value, '|') ? g_strsplit(part->value, "|", 0) : NULL;
    const gboolean is_count = strcmp(part->value, "N") == 0;

    if (choices && !g_strv_contains((const char *const *)choices, value))
        return refuse(error, FAGAN_ERROR_INVALID, "%s takes %s, not “%s”.", part->name, part->value,
                      value);
    if (strcmp(value, "-") == 0) /* clears a field */
        return TRUE;
    if (is_count && !g_ascii_string_to_unsigned(value, 10, 0, G_MAXINT, NULL, NULL))
        return refuse(error, FAGAN_ERROR_INVALID, "%s takes a whole number, not “%s”.", part->name,
                      value);
    return !part->field->terms || term_parse(part->field->terms, value, error) != UNSET;
}

static gboolean fill(Request *request, Part *part, GError **error)
{
    const gsize offset = part->field->offset;

    if (part->flag)
        G_STRUCT_MEMBER(gboolean, request, offset) = TRUE;
    if (!part->given)
        return part->optional || refuse(error, FAGAN_ERROR_INVALID, "%s is missing.", part->text);
    if (is_list(part)) {
        G_STRUCT_MEMBER(GStrv, request, offset) = g_steal_pointer(&part->given);
        return TRUE;
    }
    if (part->given[1])
        return refuse(error, FAGAN_ERROR_INVALID, "%s is given more than once.", part->name);
    G_STRUCT_MEMBER(char *, request, offset) = g_strdup(part->given[0]);
    return check_value(part, part->given[0], error);
}

/* Hands what is left after the options to the arguments, in order. */
static gboolean deal_arguments(GArray *parts, GStrv rest, GError **error)
{
    for (guint i = 0; i < parts->len && *rest; i++) {
        Part *part = &g_array_index(parts, Part, i);
        if (is_option(part))
            continue;
        part->given = g_strdupv(is_list(part) ? rest : (char *[]){*rest, NULL});
        rest += g_strv_length(part->given);
    }
    return !*rest ||
           refuse(error, FAGAN_ERROR_INVALID,
                  "“%s” is one argument too many. Put quotes around a text with spaces.", *rest);
}

/* Values are read as file names, which is to say as the bytes they are, whatever the locale. */
static gboolean read_options(Invocation *invocation, GArray *parts, GStrv *arguments, GStrv *rest,
                             GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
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
             .short_name = part->field->offset == AT(output) ? 'o' : 0,
             .arg = *part->value ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
             .arg_data = *part->value ? (gpointer)&part->given : (gpointer)&part->flag},
            {0},
        };
        if (is_option(part))
            g_option_context_add_main_entries(context, option, NULL);
    }
    return g_option_context_parse_strv(context, arguments, error);
}

/* The index of the next word from `at` that is neither a common option nor its value. */
static guint next_word(char **arguments, guint at)
{
    static const char *const valued[] = {"-C", "--directory", "--as", "--override", NULL};

    while (arguments[at] && arguments[at][0] == '-')
        at += g_strv_contains(valued, arguments[at]) && arguments[at + 1] ? 2 : 1;
    return at;
}

/* Finds the command, and gives the other arguments after a program's name. */
static GStrv take_command(Invocation *invocation, char **arguments, GError **error)
{
    guint first = next_word(arguments, 0);
    if (g_strcmp0(arguments[first], "help") == 0) {
        invocation->help = TRUE;
        first = next_word(arguments, first + 1);
    }
    const guint second = arguments[first] ? next_word(arguments, first + 1) : first;
    g_autofree char *group = g_strconcat(arguments[first] ? arguments[first] : "", " ", NULL);
    g_autofree char *two_words = g_strconcat(group, arguments[second], NULL);
    g_autoptr(GString) verbs = g_string_new(NULL);
    g_autoptr(GStrvBuilder) others = g_strv_builder_new();

    for (const Command *command = commands; arguments[first] && command->name; command++) {
        if (strcmp(command->name, arguments[first]) == 0 || strcmp(command->name, two_words) == 0)
            invocation->command = command;
        if (g_str_has_prefix(command->name, group))
            g_string_append_printf(verbs, "%s%s", verbs->len ? ", " : "",
                                   command->name + strlen(group));
    }
    if (arguments[first] && !invocation->command) {
        if (verbs->len > 0)
            g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "Follow “%s” with one of: %s.",
                        arguments[first], verbs->str);
        else
            g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "There is no command “%s”.",
                        arguments[first]);
        return NULL;
    }
    g_strv_builder_add(others, "fagan");
    for (guint i = 0; arguments[i] && !invocation->help; i++) {
        if (i != first && (i != second || verbs->len == 0))
            g_strv_builder_add(others, arguments[i]);
    }
    return g_strv_builder_end(others);
}

gboolean invocation_read(Invocation *invocation, char **arguments, GError **error)
{
    g_auto(GStrv) others = take_command(invocation, arguments, error);
    g_auto(GStrv) rest = NULL;
    const Command *command = invocation->command;
    g_autofree char *usage =
        g_strconcat(command ? command->usage : "", " [--as PERSON]",
                    command && command->use_case ? " [--override REASON]" : NULL, NULL);
    g_autoptr(GArray) parts = read_usage(usage);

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
        if (!fill(invocation->request, &g_array_index(parts, Part, i), error))
            return FALSE;
    }
    return TRUE;
}

void invocation_clear(Invocation *invocation)
{
    g_free(invocation->directory);
    g_clear_pointer(&invocation->request, request_free);
}

static void write_command_help(const Command *command, GString *out)
{
    enum { WIDTH = 80 };
    g_autoptr(GArray) parts = read_usage(command->usage);
    gsize line_start = out->len;

    g_string_append_printf(out, "Usage: fagan %s", command->name);
    for (guint i = 0; i < parts->len; i++) {
        const char *text = g_array_index(parts, Part, i).text;
        if (out->len - line_start + strlen(text) >= WIDTH) {
            line_start = out->len + 1;
            g_string_append(out, "\n        ");
        }
        g_string_append_printf(out, " %s", text);
    }
    g_string_append_printf(out, "\n\n%s.\n\n", command->summary);
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        g_autofree char *help = part->field->terms
                                    ? terms_join(part->field->terms, G_MAXUINT, " or ")
                                    : g_strdup(part->field->help);
        if (help)
            g_string_append_printf(out, "  %-12s %s\n", part->name, help);
    }
}

void help_write(const Command *command, GString *out)
{
    if (command) {
        write_command_help(command, out);
    } else {
        g_string_append(out,
                        "Usage: fagan [-C DIR] [--as PERSON] COMMAND ...\n\n"
                        "Formal code inspections. “fagan COMMAND --help” explains a command.\n\n");
        for (const Command *each = commands; each->name; each++)
            g_string_append_printf(out, "  %-16s %s\n", each->name, each->summary);
    }
    g_string_append(out,
                    "\n  -C DIR             Run as if started in DIR\n"
                    "  --as PERSON        Act as an email address or a role, not as git's user\n");
    if (!command || command->use_case)
        g_string_append(out, "  --override REASON  Pass a policy gate, and record the departure\n");
}
