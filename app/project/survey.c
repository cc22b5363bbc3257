#include "project/survey.h"

#include "inspection/wording.h"
#include "project/disk.h"
#include "project/internal.h"
#include "project/parallel.h"

static void clear_file(gpointer data)
{
    SurveyFile *file = data;

    g_free(file->file.path);
    g_clear_pointer(&file->functions, g_array_unref);
    g_clear_pointer(&file->calls, g_array_unref);
    g_free(file->problem);
}

static Survey *survey_new(void)
{
    Survey *survey = g_atomic_rc_box_new0(Survey);

    survey->files = g_array_new(FALSE, FALSE, sizeof(SurveyFile));
    survey->rows = g_array_new(FALSE, FALSE, sizeof(SurveyRow));
    g_array_set_clear_func(survey->files, clear_file);
    return survey;
}

Survey *survey_copy(const Survey *survey)
{
    Survey *copy = g_atomic_rc_box_new0(Survey);

    copy->original = survey_ref(survey->original ? survey->original : (Survey *)survey);
    copy->commit = survey->commit;
    copy->files = survey->files;
    copy->rows = g_array_copy(survey->rows);
    copy->settings = survey->settings;
    copy->idle = survey->idle;
    copy->everything = survey->everything;
    copy->tested = survey->tested;
    copy->waivers = survey->waivers;
    copy->wholes = survey->wholes;
    return copy;
}

Survey *survey_ref(Survey *survey)
{
    return g_atomic_rc_box_acquire(survey);
}

static void survey_clear(gpointer data)
{
    Survey *survey = data;

    g_array_unref(survey->rows);
    g_clear_pointer(&survey->traces, g_array_unref);
    g_free(survey->history_problem);
    if (survey->original) {
        survey_unref(survey->original);
        return;
    }
    g_array_unref(survey->files);
    g_free(survey->idle);
    g_clear_pointer(&survey->commit, commit_free);
    g_clear_pointer(&survey->settings, settings_free);
    g_clear_pointer(&survey->waivers, g_ptr_array_unref);
    g_clear_pointer(&survey->wholes, g_hash_table_unref);
}

void survey_unref(Survey *survey)
{
    g_atomic_rc_box_release_full(survey, survey_clear);
}

typedef struct {
    Survey *survey;
    GHashTable *named; /* the files that are ranked whatever they say of themselves */
} Measuring;

static void measure(gpointer data, guint index, Repo *repo)
{
    const Measuring *measuring = data;
    const Survey *survey = measuring->survey;
    SurveyFile *file = &g_array_index(survey->files, SurveyFile, index);
    const char *path = file->file.path;
    g_autoptr(GError) error = NULL;

    if (file->left)
        return;
    g_autoptr(GBytes) bytes = repo ? repo_read(repo, &file->file, &error) : disk_read(path, &error);
    file->unread = !bytes;
    if (!bytes || language_of_path(path) == LANGUAGE_OTHER) {
        file->problem =
            g_strdup(error ? error->message : "its name is not that of a C or C++ file");
        return;
    }
    if (repo && !g_hash_table_contains(measuring->named, path))
        file->left = settings_leave_out(survey->settings, path, bytes);
    if (file->left)
        return;
    g_autoptr(Scan) scan = scan_parts(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                      language_of_path(path), repo ? SCAN_ALL : SCAN_FIGURES);
    file->functions = g_array_ref(scan->functions);
    file->calls = g_array_ref(scan->calls);
    file->problem = g_steal_pointer(&scan->problem);
}

static gboolean measure_all(Measuring *measuring, Repo *repo, const Progress *progress,
                            GError **error)
{
    Survey *survey = measuring->survey;

    if (!parallel_run(
            &(Parallel){measure, measuring, survey->files->len, 1, repo, progress, 0, .to = 1},
            error))
        return FALSE;
    for (guint i = 0; i < survey->files->len; i++) {
        const SurveyFile *file = &g_array_index(survey->files, SurveyFile, i);
        for (guint k = 0; file->functions && k < file->functions->len; k++) {
            const SurveyRow row = {.in = file,
                                   .function = &g_array_index(file->functions, Function, k),
                                   .tested = UNSET,
                                   .activity.changes = UNSET};
            g_array_append_val(survey->rows, row);
        }
    }
    survey_count_callers(survey);
    return TRUE;
}

static GPtrArray *read_tops(Project *project, const Request *request, const Survey *survey,
                            const GArray *tree, GError **error)
{
    g_autoptr(GPtrArray) tops = g_ptr_array_new_with_free_func(g_free);

    for (const char *const *typed = request->scope; typed && *typed; typed++) {
        g_ptr_array_add(tops, project_path(project, request, *typed, tree_has_path, tree));
        if (!tree_has_path(tree, tops->pdata[tops->len - 1])) {
            g_set_error(
                error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                "There is no “%s” at commit %.8s. Check the path, and that it is committed.",
                *typed, survey->commit->id);
            return NULL;
        }
    }
    return g_steal_pointer(&tops);
}

/* Whether someone who typed `top` meant this file, even if the settings leave it out. */
static gboolean names_outright(const Settings *settings, const char *top, const char *path)
{
    g_autofree char *inside = g_strconcat(top, "/x.c", NULL);

    return g_str_equal(top, path) ||
           (*top && settings_leave_out(settings, inside, NULL) != LEFT_IN);
}

static void add_file(Measuring *measuring, TreeFile *found, const GPtrArray *tops, gboolean all)
{
    Survey *survey = measuring->survey;
    SurveyFile file = {.file = {g_steal_pointer(&found->path), found->blob},
                       .asked = tops->len == 0};
    const char *path = file.file.path;
    gboolean named = all;

    for (guint i = 0; i < tops->len; i++) {
        if (!path_within(path, tops->pdata[i]))
            continue;
        file.asked = TRUE;
        named |= names_outright(survey->settings, tops->pdata[i], path);
    }
    file.left = settings_leave_out(survey->settings, path, NULL);
    file.must_inspect = settings_name(survey->settings, PATHS_MUST_INSPECT, path);
    if (named) {
        survey->everything |= file.left != LEFT_IN;
        file.left = LEFT_IN;
        g_hash_table_add(measuring->named, (char *)path);
    }
    g_array_append_val(survey->files, file);
}

/* Most often two that lack a comma between them. The release check refuses those of must_inspect.
 */
static char *describe_idle_patterns(const Settings *settings, const GArray *tree)
{
    g_autoptr(GPtrArray) idle = g_ptr_array_new_with_free_func(g_free);

    for (PathList list = PATHS_EXCLUDE; list <= PATHS_INCLUDE; list++) {
        for (guint i = 0; i < settings->paths[list]->len; i++) {
            const Pattern *pattern = settings->paths[list]->pdata[i];
            guint k = 0;

            while (k < tree->len &&
                   !pattern_closeness(pattern, g_array_index(tree, TreeFile, k).path))
                k++;
            if (k == tree->len)
                g_ptr_array_add(idle, g_strdup_printf("“%s”", pattern->text));
        }
    }
    g_autofree char *list = words_for_list(idle);
    return idle->len ? g_strdup_printf("In " SETTINGS_PATH ", %s name%s no file. Commas go between "
                                       "patterns.",
                                       list, idle->len == 1 ? "s" : "")
                     : NULL;
}

static gboolean choose_files(Measuring *measuring, Project *project, const Request *request,
                             GError **error)
{
    Survey *survey = measuring->survey;
    g_autoptr(GArray) tree = repo_list_files(project->repo, survey->commit->id, error);
    g_autoptr(GPtrArray) tops = tree ? read_tops(project, request, survey, tree, error) : NULL;

    if (!tops)
        return FALSE;
    survey->idle = describe_idle_patterns(survey->settings, tree);
    for (guint i = 0; i < tree->len; i++) {
        TreeFile *found = &g_array_index(tree, TreeFile, i);
        if (language_of_path(found->path) != LANGUAGE_OTHER)
            add_file(measuring, found, tops, request->all);
    }
    for (guint i = 0; i < survey->files->len; i++) {
        if (g_array_index(survey->files, SurveyFile, i).asked)
            return TRUE;
    }
    if (tops->len > 0)
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "There are no C or C++ files in those paths at commit %.8s. Other languages "
                      "are not measured, but a plan can name such a file, whole or by lines.",
                      survey->commit->id);
    return refuse(error, FAGAN_ERROR_NOT_FOUND,
                  "There are no C or C++ files at commit %.8s. Fagan reads committed code, so "
                  "commit new files first.",
                  survey->commit->id);
}

Survey *project_measure(Project *project, const Request *request, const Progress *progress,
                        GError **error)
{
    g_autoptr(Survey) survey = survey_new();
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    Measuring measuring = {survey, named};

    if (!(survey->commit = repo_resolve(project->repo, request->revision, error)) ||
        !(survey->settings = project_settings(project, error)) ||
        !choose_files(&measuring, project, request, error) ||
        !measure_all(&measuring, project->repo, progress, error))
        return NULL;
    return g_steal_pointer(&survey);
}

Survey *project_survey(Project *project, const Request *request, const Progress *progress,
                       GError **error)
{
    g_autoptr(Survey) survey = project_measure(project, request, progress, error);

    if (!survey || !survey_set_status(survey, project, error))
        return NULL;
    survey_set_tested(survey, project);
    survey_rank(survey);
    return g_steal_pointer(&survey);
}

Survey *survey_disk(const char *const *paths, GError **error)
{
    g_autoptr(GPtrArray) found = disk_list_sources(paths, error);

    if (!found)
        return NULL;
    Survey *survey = survey_new();
    for (guint i = 0; i < found->len; i++) {
        const SurveyFile file = {.file.path = g_steal_pointer(&found->pdata[i]), .asked = TRUE};
        g_array_append_val(survey->files, file);
    }
    measure_all(&(Measuring){survey, NULL}, NULL, NULL, NULL);
    return survey;
}

char *survey_row_scope(const SurveyRow *row)
{
    return g_strdup_printf("%s:%d-%d", row->in->file.path, row->function->first_line,
                           row->function->last_line);
}

char *survey_describe_left_out(const Survey *survey)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    int counts[N_LEFT] = {0};
    int total = 0;

    for (guint i = 0; i < survey->files->len; i++) {
        const SurveyFile *file = &g_array_index(survey->files, SurveyFile, i);
        counts[file->left] += file->asked;
    }
    for (Left left = LEFT_TESTS; left < N_LEFT; left++) {
        total += counts[left];
        if (counts[left] > 0)
            g_ptr_array_add(parts,
                            g_strdup_printf("%d %s", counts[left], term_label(&left_terms, left)));
    }
    g_autofree char *list = words_for_list(parts);
    return total ? g_strdup_printf("%d file%s left out: %s.", total, total == 1 ? " is" : "s are",
                                   list)
                 : NULL;
}

gboolean survey_require_files(const Survey *survey, GError **error)
{
    for (guint i = 0; i < survey->files->len; i++) {
        const SurveyFile *file = &g_array_index(survey->files, SurveyFile, i);
        if (file->asked && !file->left)
            return TRUE;
    }
    g_autofree char *left_out = survey_describe_left_out(survey);
    return refuse(error, FAGAN_ERROR_NOT_FOUND,
                  "%s No other C or C++ is there. Put “include = PATH” in " SETTINGS_PATH
                  " for the code that counts, or see it all with “fagan rank --all”.",
                  left_out);
}
