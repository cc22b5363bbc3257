#include "project/survey.h"

#include "project/disk.h"
#include "project/internal.h"

#include <string.h>

enum { MAX_THREADS = 16, FILES_PER_THREAD = 16 };

static const Term orders[] = {{"complexity", "Complexity"},
                              {"lines", "Lines"},
                              {"name", "Function"},
                              {"path", "File"},
                              {"status", "Status"}};

const Terms order_terms = {"order", orders, G_N_ELEMENTS(orders)};

/* The files that threads take, one at a time. */
typedef struct {
    GArray *files;
    const Repo *repo; /* NULL on disk */
    GCancellable *cancellable;
    int next;
} Work;

static void clear_file(gpointer data)
{
    SurveyFile *file = data;

    g_free(file->file.path);
    g_clear_pointer(&file->functions, g_array_unref);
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

Survey *survey_ref(Survey *survey)
{
    return g_atomic_rc_box_acquire(survey);
}

static void survey_clear(gpointer data)
{
    Survey *survey = data;

    g_clear_pointer(&survey->commit, commit_free);
    g_array_unref(survey->files);
    g_array_unref(survey->rows);
}

void survey_unref(Survey *survey)
{
    g_atomic_rc_box_release_full(survey, survey_clear);
}

static void measure(SurveyFile *file, GBytes *bytes, gboolean fingerprints)
{
    const Language language = language_of_path(file->file.path);

    if (language == LANGUAGE_OTHER) {
        file->problem = g_strdup("its name is not that of a C or C++ file");
        return;
    }
    g_autoptr(Scan) scan = scan_parts(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                      language, fingerprints ? SCAN_ALL : SCAN_FIGURES);
    file->functions = g_array_ref(scan->functions);
    file->problem = g_steal_pointer(&scan->problem);
}

static gpointer work_on(gpointer data)
{
    Work *work = data;
    g_autoptr(GError) unopened = NULL;
    g_autoptr(Repo) repo = work->repo ? repo_reopen(work->repo, &unopened) : NULL;

    for (guint i; (i = g_atomic_int_add(&work->next, 1)) < work->files->len &&
                  !g_cancellable_is_cancelled(work->cancellable);) {
        SurveyFile *file = &g_array_index(work->files, SurveyFile, i);
        g_autoptr(GError) error = unopened ? g_error_copy(unopened) : NULL;
        g_autoptr(GBytes) bytes = NULL;

        if (!error)
            bytes =
                repo ? repo_read(repo, &file->file, &error) : disk_read(file->file.path, &error);
        if (bytes)
            measure(file, bytes, repo != NULL); /* a file on disk has no status to look up */
        else
            file->problem = g_strdup(error->message);
    }
    return NULL;
}

static void measure_all(Survey *survey, const Repo *repo, GCancellable *cancellable)
{
    Work work = {survey->files, repo, cancellable, 0};
    GThread *threads[MAX_THREADS];
    const guint most = MIN(g_get_num_processors() - 1, MAX_THREADS);
    const guint others = MIN(most, survey->files->len / FILES_PER_THREAD);

    for (guint i = 0; i < others; i++)
        threads[i] = g_thread_new("survey", work_on, &work);
    work_on(&work);
    for (guint i = 0; i < others; i++)
        g_thread_join(threads[i]);

    for (guint i = 0; i < survey->files->len; i++) {
        const SurveyFile *file = &g_array_index(survey->files, SurveyFile, i);
        for (guint k = 0; file->functions && k < file->functions->len; k++) {
            const SurveyRow row = {file, &g_array_index(file->functions, Function, k),
                                   STATUS_NEVER};
            g_array_append_val(survey->rows, row);
        }
    }
}

static gboolean choose_files(Survey *survey, Project *project, const Request *request,
                             GError **error)
{
    g_autoptr(GArray) tree = repo_list_files(project->repo, survey->commit->id, error);
    g_autoptr(GPtrArray) tops = g_ptr_array_new_with_free_func(g_free);

    if (!tree)
        return FALSE;
    for (const char *const *typed = request->scope; typed && *typed; typed++) {
        g_ptr_array_add(tops, project_path(project, request, *typed, tree_has_path, tree));
        if (!tree_has_path(tree, tops->pdata[tops->len - 1]))
            return refuse(
                error, FAGAN_ERROR_NOT_FOUND,
                "There is no “%s” at commit %.8s. Check the path, and that it is committed.",
                *typed, survey->commit->id);
    }
    for (guint i = 0; i < tree->len; i++) {
        TreeFile *found = &g_array_index(tree, TreeFile, i);
        gboolean chosen = tops->len == 0;

        for (guint k = 0; k < tops->len && !chosen; k++)
            chosen = path_within(found->path, tops->pdata[k]);
        if (chosen && language_of_path(found->path) != LANGUAGE_OTHER) {
            const SurveyFile file = {.file = {g_steal_pointer(&found->path), found->blob}};
            g_array_append_val(survey->files, file);
        }
    }
    return survey->files->len > 0 ||
           refuse(error, FAGAN_ERROR_NOT_FOUND,
                  "There are no C or C++ files %sat commit %.8s. Fagan reads committed code, so "
                  "commit new files first.",
                  tops->len ? "in those paths " : "", survey->commit->id);
}

Survey *project_survey(Project *project, const Request *request, GCancellable *cancellable,
                       GError **error)
{
    g_autoptr(Survey) survey = survey_new();
    g_autoptr(Coverage) coverage = NULL;

    if (!(survey->commit = repo_resolve(project->repo, request->revision, error)) ||
        !choose_files(survey, project, request, error) ||
        !(coverage = coverage_load(project, error)))
        return NULL;
    measure_all(survey, project->repo, cancellable);
    for (guint i = 0; i < survey->rows->len; i++) {
        SurveyRow *row = &g_array_index(survey->rows, SurveyRow, i);
        row->status = coverage_status(coverage, row->in->file.path, row->function);
    }
    return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL
                                                                    : g_steal_pointer(&survey);
}

Survey *survey_disk(const char *const *paths, GError **error)
{
    g_autoptr(GPtrArray) found = disk_list_sources(paths, error);

    if (!found)
        return NULL;
    Survey *survey = survey_new();
    for (guint i = 0; i < found->len; i++) {
        const SurveyFile file = {.file.path = g_steal_pointer(&found->pdata[i])};
        g_array_append_val(survey->files, file);
    }
    measure_all(survey, NULL, NULL);
    return survey;
}

typedef struct {
    Order order;
    int sign;
} Sorting;

static int compare_rows(gconstpointer a, gconstpointer b, gpointer data)
{
    const SurveyRow *one = *(SurveyRow *const *)a;
    const SurveyRow *other = *(SurveyRow *const *)b;
    const Sorting *sorting = data;

    switch (sorting->order) {
    case ORDER_COMPLEXITY:
        return sorting->sign * (one->function->complexity - other->function->complexity);
    case ORDER_LINES:
        return sorting->sign * (one->function->code_lines - other->function->code_lines);
    case ORDER_NAME:
        return sorting->sign * g_ascii_strcasecmp(one->function->name, other->function->name);
    case ORDER_STATUS:
        return sorting->sign * ((int)one->status - (int)other->status);
    case ORDER_PATH:
        break;
    }
    return sorting->sign * ((one->in > other->in) - (one->in < other->in));
}

GPtrArray *survey_order(const Survey *survey, Order order, gboolean descending, const char *search)
{
    GPtrArray *rows = g_ptr_array_sized_new(survey->rows->len);
    g_auto(GStrv) words = g_strsplit_set(search ? search : "", " :", 0);
    Sorting sorting = {order, descending ? -1 : 1};

    for (guint i = 0; i < survey->rows->len; i++) {
        SurveyRow *row = &g_array_index(survey->rows, SurveyRow, i);
        GStrv word = words;

        while (*word &&
               (strcasestr(row->function->name, *word) || strcasestr(row->in->file.path, *word)))
            word++;
        if (!*word)
            g_ptr_array_add(rows, row);
    }
    g_ptr_array_sort_with_data(rows, compare_rows, &sorting); /* stable: ties stay in file order */
    return rows;
}

char *survey_row_scope(const SurveyRow *row)
{
    return g_strdup_printf("%s:%d-%d", row->in->file.path, row->function->first_line,
                           row->function->last_line);
}

Source *project_source(Project *project, const SurveyFile *file, GError **error)
{
    g_autoptr(GBytes) bytes = repo_read(project->repo, &file->file, error);

    return bytes ? source_new(file->file.path, bytes) : NULL;
}
