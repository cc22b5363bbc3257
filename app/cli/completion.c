#include "cli/completion.h"

#include "cli/arguments.h"
#include "inspection/wording.h"
#include "project/team.h"

#include <string.h>

typedef struct {
    char **words;
    guint last;
    const Command *command;
    Request request; /* what the earlier words say */
    GString *out;
} Line;

/* A record or a repository could give a word that the shell would run, so only plain ones go out.
 */
static void offer(const Line *line, const char *word)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./@+";

    if (g_str_has_prefix(word, line->words[line->last]) && !word[strspn(word, plain)])
        g_string_append_printf(line->out, "%s\n", word);
}

static void offer_id(const Line *line, const char *id)
{
    g_autofree char *start = g_strndup(id, SHORT_ID);

    offer(line, start);
}

static void offer_commands(const Line *line)
{
    for (const CommandGroup *const *group = command_groups; *group; group++) {
        for (const Command *each = (*group)->commands; each->name; each++) {
            g_autofree char *word = g_strndup(each->name, strcspn(each->name, " "));
            offer(line, word);
        }
    }
}

static void offer_from_inspection(const Line *line, Project *project, gsize slot)
{
    g_autoptr(Record) record =
        line->request.inspection ? project_show(project, &line->request, NULL) : NULL;

    if (!record)
        return;
    const Inspection *inspection = record->inspection;
    for (guint i = 0; slot == AT(label) && i < inspection->defects->len; i++)
        offer(line, ((const Defect *)inspection->defects->pdata[i])->label);
    for (guint i = 0; slot != AT(label) && i < inspection->notes->len; i++)
        offer_id(line, ((const Note *)inspection->notes->pdata[i])->id);
}

static void offer_from_project(const Line *line, gsize slot)
{
    g_autoptr(Project) project = project_open(line->request.directory, NULL);
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) items = NULL;

    if (!project)
        return;
    if (slot == AT(inspection)) {
        items = project_list(project, NULL);
        for (guint i = 0; items && i < items->len; i++)
            offer_id(line, ((const Summary *)items->pdata[i])->id);
    } else if (slot == AT(revision) || slot == AT(since)) {
        items = project_refs(project);
        offer(line, "HEAD");
        for (guint i = 0; i < items->len; i++)
            offer(line, ((const Ref *)items->pdata[i])->name);
    } else if (slot == AT(checklists)) {
        items = project_checklists(project, problems);
        for (guint i = 0; i < items->len; i++)
            offer(line, ((const Checklist *)items->pdata[i])->name);
    } else if (slot == AT(label) || slot == AT(note) || slot == AT(notes)) {
        offer_from_inspection(line, project, slot);
    }
}

static void offer_settings(const Line *line)
{
    for (Setting i = 0; i < N_SETTINGS; i++)
        offer(line, setting_specs[i].name);
    for (int i = 0; i < N_LISTS; i++)
        offer(line, list_specs[i].name);
}

static void offer_values(const Line *line, const Part *part)
{
    const gsize slot = part->field->offset;
    const Terms *terms = slot == AT(actor) ? &role_terms : part->field->terms;
    g_auto(GStrv) choices = strchr(part->value, '|') ? g_strsplit(part->value, "|", 0) : NULL;

    for (GStrv choice = choices; choice && *choice; choice++)
        offer(line, *choice);
    for (int i = 0; terms && i < terms->count; i++)
        offer(line, term_name(terms, i));
    if (g_str_equal(part->name, "SETTING"))
        offer_settings(line);
    if (!choices && !terms)
        offer_from_project(line, slot == AT(name) && line->command &&
                                         g_str_has_prefix(line->command->name, "checklist")
                                     ? AT(checklists)
                                     : slot);
}

/* The option of that name that takes a value, or NULL. */
static const Part *valued_option(const GArray *parts, const char *word)
{
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        if (*part->value && g_str_equal(part->name, g_str_equal(word, "-o") ? "--output" : word))
            return part;
    }
    return NULL;
}

/* The part that takes the argument after `count` others, or NULL. */
static const Part *argument_after(const GArray *parts, int count)
{
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        if (!part_is_option(part) && (count-- == 0 || part_is_list(part)))
            return part;
    }
    return NULL;
}

/* Goes through the earlier words, and gives the part that the last one is for, or NULL. */
static const Part *follow(Line *line, const GArray *parts)
{
    int arguments = !line->command ? 0 : strchr(line->command->name, ' ') ? -2 : -1;

    for (guint i = 0; i < line->last; i++) {
        const char *word = line->words[i];
        const Part *part = valued_option(parts, word);

        if (part || g_str_equal(word, "-C")) {
            if (++i == line->last)
                return part;
            if (!part)
                line->request.directory = line->words[i];
        } else if (*word != '-' && arguments++ >= 0) {
            part = argument_after(parts, arguments - 1);
        }
        if (part && (part->field->offset == AT(inspection) || part->field->offset == AT(actor)))
            G_STRUCT_MEMBER(const char *, &line->request, part->field->offset) = line->words[i];
    }
    return argument_after(parts, arguments);
}

static void offer_options(const Line *line, const GArray *parts)
{
    offer(line, "--help");
    if (!line->command)
        offer(line, "--version");
    for (guint i = 0; i < parts->len; i++)
        offer(line, g_array_index(parts, Part, i).name);
}

void completion_write(char **words, GString *out)
{
    if (!*words)
        return;
    Line line = {words, g_strv_length(words) - 1, .request.directory = ".", .out = out};
    guint first = arguments_next_word(words, 0);
    if (first < line.last && g_str_equal(words[first], "help"))
        first = arguments_next_word(words, first + 1);
    const guint second = first < line.last ? arguments_next_word(words, first + 1) : first;
    g_autoptr(GPtrArray) verbs = command_verbs(first < line.last ? words[first] : "");

    if (first < line.last)
        line.command = command_find(words[first], second < line.last ? words[second] : NULL);
    g_autoptr(GArray) parts = command_parts(line.command);
    const Part *part = follow(&line, parts);

    for (guint i = 0; second == line.last && i < verbs->len; i++)
        offer(&line, verbs->pdata[i]);
    if (words[line.last][0] == '-')
        offer_options(&line, parts);
    else if (first == line.last)
        offer_commands(&line);
    else if (part)
        offer_values(&line, part);
}
