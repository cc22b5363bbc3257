#include "cli/usage.h"

#include "cli/command.h"

#include <string.h>

#define PLACE_HELP "PATH:LINE, PATH:FIRST-LAST, PATH, or - for something that is missing"

// clang-format off
static const Field common_fields[] = {
    {"ID", AT(inspection), "an inspection's id, or its first characters", NULL},
    {"SCOPE...", AT(scope), "PATH, PATH:FUNCTION or PATH:FIRST-LAST", NULL},
    {"PLACE", AT(place), PLACE_HELP, NULL},
    {"TEXT", AT(text), "put -- before it if it starts with a dash", NULL},
    {"NOTE", AT(note), "a note's id, or its first characters", NULL},
    {"LABEL", AT(label), "a defect, such as D1", NULL},
    {"ANSWER", AT(answer), NULL, &answer_terms},
    {"--as", AT(actor), NULL, NULL},
    {"--override", AT(override), NULL, NULL},
    {"--rev", AT(revision), "a commit, branch or tag", NULL},
    {"--format", AT(format), "a table may show only its top; CSV and JSON hold every row", NULL},
    {"--output", AT(output), "or -o; standard output if it is left out", NULL},
    {"--at", AT(at), "such as 2027-03-01T10:00; local time unless it has an offset", NULL},
    {"--minutes", AT(minutes), NULL, NULL},
    {"--place VENUE", AT(venue), "a room or a link", NULL},
    {"--place PLACE", AT(place), PLACE_HELP, NULL},
    {"--severity", AT(severity), NULL, &severity_terms},
    {"--text", AT(text), NULL, NULL},
    {"--question", AT(question), "the checklist question that led to it", NULL},
    {"--reason", AT(reason), NULL, NULL},
    {0},
};
// clang-format on

static void part_clear(gpointer data)
{
    Part *part = data;

    g_free(part->text);
    g_free(part->name);
    g_free(part->value);
    g_strfreev(part->given);
}

gboolean part_is_option(const Part *part)
{
    return part->name[0] == '-';
}

gboolean part_is_list(const Part *part)
{
    return part->field->offset >= AT(scope) && part->field->offset <= AT(notes);
}

static const Field *find_field(const Part *part, const Field *fields)
{
    g_autofree char *both = g_strjoin(" ", part->name, part->value, NULL);

    for (const Field *field = fields; field && field->word; field++) {
        if (strcmp(field->word, part->name) == 0 || strcmp(field->word, both) == 0)
            return field;
    }
    if (fields == common_fields)
        g_error("A usage text has “%s”, which is no field.", both);
    return find_field(part, common_fields);
}

GArray *usage_read(const char *usage, const Field *fields)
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
        part.field = find_field(&part, fields);
        g_array_append_val(parts, part);
        word += value != NULL;
    }
    return parts;
}
