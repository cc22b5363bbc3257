/* Making checklists, and adding to them. */
#include "project/team-file.h"

#include "inspection/lines.h"
#include "inspection/wording.h"

#include <string.h>

static gboolean check_name(const char *name, const char *typed, GError **error)
{
    return (g_regex_match_simple("^[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_+.-]{0,49}$", name, 0, 0) &&
            !g_str_equal(name, "readme") && !g_str_has_suffix(name, ".md")) ||
           refuse(error, FAGAN_ERROR_INVALID,
                  "“%s” cannot name a checklist's file. Use up to 50 letters, digits and dashes, "
                  "such as “drivers”.",
                  typed);
}

/* The file for a checklist that the team does not have yet. `source` may lend it its own name. */
static TeamFile *reserve(Project *project, const char *typed, const TeamFile *source,
                         GError **error)
{
    g_autofree char *joined = lines_join(typed ? typed : "");
    g_autofree char *name = g_strdelimit(checklist_name(joined), " ", '-');
    g_autoptr(GPtrArray) files = project_checklist_files(project);
    const TeamFile *other = team_files_find(files, name);

    if (other && (other->own || !source || !g_str_equal(source->name, name))) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "There is a checklist “%s” already. Choose another name.", name);
        return NULL;
    }
    return check_name(name, joined, error) ? checklist_file_new(project, files, name) : NULL;
}

static gboolean create(Project *project, const TeamFile *file, GBytes *text, Outcome *outcome,
                       GError **error)
{
    g_autoptr(Checklist) checked = checklist_parse(file->name, text, error);

    if (!checked || !team_file_replace(project, file, text, error))
        return FALSE;
    outcome->created = g_strdup(file->name);
    team_file_remark(file, outcome);
    return TRUE;
}

gboolean project_new_checklist(Project *project, const Request *request, Outcome *outcome,
                               GError **error)
{
    g_autoptr(TeamFile) file = reserve(project, request->name, NULL, error);
    g_autoptr(GBytes) text = file ? checklist_begin(request->title ? request->title : request->name,
                                                    request->text, error)
                                  : NULL;

    return text && create(project, file, text, outcome, error);
}

/* Two checklists with one title could not be told apart in a plan. */
gboolean project_copy_checklist(Project *project, const Request *request, Outcome *outcome,
                                GError **error)
{
    g_autoptr(TeamFile) source = checklist_file(project, request->name, error);
    g_autoptr(Checklist) checklist = source ? team_file_checklist(source, error) : NULL;
    g_autoptr(TeamFile) file = checklist ? reserve(project, request->value, source, error) : NULL;

    if (!file)
        return FALSE;
    g_autofree char *title = request->title
                                 ? g_strdup(request->title)
                                 : g_strdup_printf("%s (%s)", checklist->title, file->name);
    g_autoptr(GBytes) text = request->title || !g_str_equal(file->name, source->name)
                                 ? checklist_retitle(checklist, title)
                                 : g_bytes_ref(source->text);
    return create(project, file, text, outcome, error);
}

static char *describe_finding(const Inspection *inspection, const char *label, GError **error)
{
    guint64 number = 0;

    if (g_ascii_toupper(*label) != 'E') {
        const Defect *defect = inspection_find_defect(inspection, label, error);
        return defect ? g_strconcat("defect ", defect->label, NULL) : NULL;
    }
    if (g_ascii_string_to_unsigned(label + 1, 10, 0, inspection->escapes->len, &number, NULL) &&
        number > 0)
        return g_strdup_printf("escaped defect E%d", (int)number);
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                "This inspection has no escaped defect “%s”.", label);
    return NULL;
}

/* Only the label and the id: the code's repository may be public, and the records are not. */
static char *cite(Project *project, const Request *request, GError **error)
{
    if (!request->inspection || !request->label) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "To cite a defect, give both its inspection and its label.");
        return NULL;
    }
    g_autoptr(Inspection) inspection = project_load(project, request->inspection, error);
    g_autofree char *finding =
        inspection ? describe_finding(inspection, request->label, error) : NULL;
    return finding ? g_strdup_printf("From %s of inspection %.*s", finding, SHORT_ID,
                                     inspection->plan->id)
                   : NULL;
}

gboolean project_add_question(Project *project, const Request *request, Outcome *outcome,
                              GError **error)
{
    g_autofree char *source = NULL;

    if ((request->inspection || request->label) && !(source = cite(project, request, error)))
        return FALSE;
    g_autoptr(TeamFile) file = checklist_file(project, request->name, error);
    g_autoptr(Checklist) checklist = file ? team_file_checklist(file, error) : NULL;
    g_autoptr(GBytes) text =
        checklist ? checklist_add(checklist, request->text, source, error) : NULL;
    if (!text || !team_file_replace(project, file, text, error))
        return FALSE;
    outcome_remark(outcome, "Added question %u to %s“%s”.", checklist->questions->len + 1,
                   file->own ? "" : "the team's new copy of ", checklist->title);
    team_file_remark(file, outcome);
    return TRUE;
}
