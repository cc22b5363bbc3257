#include "cli/usage.h"

#include "project/ranking.h"

#include <string.h>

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
    {"--budget", AT(budget), "propose inspections of that many code lines, or hours such as 10h", NULL},
    {"--all", AT(all), "rank tests, and vendored and generated code, too", NULL},
    {"--since", AT(since), "check only functions that differ from that revision's", NULL},
    {"FUNCTION", AT(place), "PATH:FUNCTION or PATH:LINE", NULL},
    {"WAIVER", AT(waiver), "a waiver's id, or its first characters", NULL},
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

static const Field *find_field(const Part *part)
{
    g_autofree char *both = g_strjoin(" ", part->name, part->value, NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
        if (strcmp(fields[i].word, part->name) == 0 || strcmp(fields[i].word, both) == 0)
            return &fields[i];
    }
    g_error("A usage text has “%s”, which is no field.", both);
}

GArray *usage_read(const char *usage)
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
