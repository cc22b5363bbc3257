/* The release gate. Whatever it cannot see stands in the way too. */
#include "project/ranking.h"

#include "inspection/wording.h"
#include "project/internal.h"
#include "project/novelty.h"

#include <string.h>

typedef struct {
    Survey *survey; /* NULL if it has no C or C++ */
    GArray *tree;   /* TreeFile; NULL if there is no such revision to compare with */
} Snapshot;

static void snapshot_clear(Snapshot *snapshot)
{
    g_clear_pointer(&snapshot->survey, survey_unref);
    g_clear_pointer(&snapshot->tree, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Snapshot, snapshot_clear)

static gboolean read_earlier(Snapshot *earlier, Project *project, const char *since,
                             const Commit *checked, GError **error)
{
    g_autoptr(Commit) commit = repo_resolve(project->repo, since, error);
    g_autoptr(GError) failure = NULL;

    if (!commit || !(earlier->tree = repo_list_files(project->repo, commit->id, error)))
        return FALSE;
    if (!g_str_equal(commit->id, checked->id) &&
        repo_contains(project->repo, commit->id, checked->id))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "“%s” is later than commit %.8s, which is being checked. Give --since the "
                      "earlier revision, and --rev the later.",
                      since, checked->id);
    earlier->survey = project_survey(project, &(Request){.revision = commit->id}, NULL, &failure);
    if (earlier->survey || g_error_matches(failure, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

static GArray *function_specimens(const Survey *survey)
{
    GArray *specimens = g_array_new(FALSE, FALSE, sizeof(Specimen));

    for (guint i = 0; survey && i < survey->rows->len; i++) {
        const SurveyRow *row = survey_row(survey, i);
        const Specimen specimen = {row->function->fingerprint, row->in->file.path};
        g_array_append_val(specimens, specimen);
    }
    return specimens;
}

static GArray *file_specimens(const GArray *tree)
{
    GArray *specimens = g_array_new(FALSE, FALSE, sizeof(Specimen));

    for (guint i = 0; tree && i < tree->len; i++) {
        const TreeFile *file = &g_array_index(tree, TreeFile, i);
        Specimen specimen = {.path = file->path};

        memcpy(&specimen.print, file->blob.bytes, sizeof specimen.print);
        g_array_append_val(specimens, specimen);
    }
    return specimens;
}

static void find_wanting(Check *check, const Survey *earlier)
{
    const Survey *survey = check->survey;
    g_autoptr(GArray) now = function_specimens(survey);
    g_autoptr(GArray) then = function_specimens(earlier);
    g_autofree gboolean *old = specimens_find_old(now, then);
    g_autoptr(GPtrArray) rows = survey_order(survey, ORDER_COMPLEXITY, TRUE, NULL);

    for (guint i = 0; i < rows->len; i++) {
        g_autofree char *required = survey_requirement(survey, rows->pdata[i]);

        if (required && !old[survey_index(survey, rows->pdata[i])])
            g_ptr_array_add(check->wanting, rows->pdata[i]);
    }
}

static void add_unless_covered(Check *check, Repo *repo, const TreeFile *file, const char *problem)
{
    g_autoptr(GBytes) bytes = repo_read(repo, file, NULL);
    g_autofree char *hash = bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : NULL;

    if (bytes &&
        (g_bytes_get_size(bytes) == 0 || g_hash_table_contains(check->survey->wholes, hash)))
        return;
    const SurveyFile wanted = {.file = {g_strdup(file->path), file->blob},
                               .problem = g_strdup(problem)};
    g_ptr_array_add(check->unmeasured, g_memdup2(&wanted, sizeof wanted));
}

static void find_unmeasured(Check *check, Repo *repo, const GArray *tree, const GArray *earlier)
{
    const Survey *survey = check->survey;
    g_autoptr(GArray) now = file_specimens(tree);
    g_autoptr(GArray) then = file_specimens(earlier);
    g_autofree gboolean *old = specimens_find_old(now, then);
    guint measured = 0; /* the survey has the tree's C and C++ files, in the same order */

    for (guint i = 0; i < tree->len; i++) {
        const TreeFile *file = &g_array_index(tree, TreeFile, i);
        const char *problem = NULL;

        if (language_of_path(file->path) != LANGUAGE_OTHER)
            problem = g_array_index(survey->files, SurveyFile, measured++).problem;
        else if (settings_name(survey->settings, PATHS_MUST_INSPECT, file->path))
            problem = "it is not C or C++, and policy names its path";
        if (problem && !old[i])
            add_unless_covered(check, repo, file, problem);
    }
}

static gboolean names_a_file(const Settings *settings, const Pattern *pattern, const GArray *tree)
{
    for (guint i = 0; i < tree->len; i++) {
        const char *path = g_array_index(tree, TreeFile, i).path;
        if (pattern_closeness(pattern, path) > 0 &&
            settings_name(settings, PATHS_MUST_INSPECT, path))
            return TRUE;
    }
    return FALSE;
}

static void find_unmatched(Check *check, const GArray *tree)
{
    const Settings *settings = check->survey->settings;

    for (guint i = 0; i < settings->paths[PATHS_MUST_INSPECT]->len; i++) {
        const Pattern *pattern = settings->paths[PATHS_MUST_INSPECT]->pdata[i];
        if (!names_a_file(settings, pattern, tree))
            g_ptr_array_add(check->unmatched, pattern->text);
    }
}

static void remark_on_unread(Check *check, const Survey *earlier)
{
    int unread = 0;

    for (guint i = 0; earlier && i < earlier->files->len; i++)
        unread += g_array_index(earlier->files, SurveyFile, i).unread;
    if (unread > 0)
        g_ptr_array_add(check->remarks,
                        g_strdup_printf("The repository lacks %d file%s of commit %.8s, whose "
                                        "functions all count as new. In a partial clone, check "
                                        "that revision out once.",
                                        unread, plural(unread), earlier->commit->id));
}

static void unmeasured_free(gpointer data)
{
    SurveyFile *file = data;

    g_free(file->file.path);
    g_free(file->problem);
    g_free(file);
}

Check *project_check(Project *project, const Request *request, GError **error)
{
    g_auto(Snapshot) now = {
        .survey = project_survey(project, &(Request){.revision = request->revision}, NULL, error)};
    g_auto(Snapshot) earlier = {0};

    if (!now.survey || !survey_require_files(now.survey, error) ||
        !(now.tree = repo_list_files(project->repo, now.survey->commit->id, error)) ||
        (request->since &&
         !read_earlier(&earlier, project, request->since, now.survey->commit, error)))
        return NULL;
    Check check = {survey_ref(now.survey), g_ptr_array_new(),
                   g_ptr_array_new_with_free_func(unmeasured_free), g_ptr_array_new(),
                   g_ptr_array_new_with_free_func(g_free)};
    find_wanting(&check, earlier.survey);
    find_unmeasured(&check, project->repo, now.tree, earlier.tree);
    find_unmatched(&check, now.tree);
    remark_on_unread(&check, earlier.survey);
    if (!project->store && check.wanting->len > 0)
        g_ptr_array_add(check.remarks,
                        g_strdup("There are no records of this repository on this machine, so "
                                 "nothing counts as inspected or waived."));
    if (!tree_has_settings(project, now.tree, now.survey->settings))
        g_ptr_array_add(check.remarks,
                        g_strdup_printf("This uses " SETTINGS_PATH " as it is now, which is not as "
                                        "commit %.8s has it.",
                                        now.survey->commit->id));
    return g_memdup2(&check, sizeof check);
}

void check_free(Check *check)
{
    g_ptr_array_unref(check->wanting);
    g_ptr_array_unref(check->unmeasured);
    g_ptr_array_unref(check->unmatched);
    g_ptr_array_unref(check->remarks);
    survey_unref(check->survey);
    g_free(check);
}

gboolean check_passes(const Check *check, GError **error)
{
    g_autoptr(GString) causes = g_string_new(NULL);
    const guint wanting = check->wanting->len;
    const guint unmeasured = check->unmeasured->len;

    if (wanting > 0)
        g_string_append_printf(causes,
                               "\nPolicy requires %u more function%s to be inspected or waived.",
                               wanting, plural(wanting));
    if (unmeasured > 0)
        g_string_append_printf(
            causes,
            "\n%u file%s cannot be measured. Exclude such a file in " SETTINGS_PATH
            " or, if it is text within 16 MB, inspect or waive it whole.",
            unmeasured, plural(unmeasured));
    for (guint i = 0; i < check->unmatched->len; i++)
        g_string_append_printf(causes,
                               "\nIn " SETTINGS_PATH ", must_inspect has “%s”, which names no file "
                               "that is checked. Correct it, or remove it.",
                               (const char *)check->unmatched->pdata[i]);
    return causes->len == 0 || refuse(error, FAGAN_ERROR_RULE, "Commit %.8s fails the check.%s",
                                      check->survey->commit->id, causes->str);
}
