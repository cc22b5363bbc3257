/* The release gate. */
#include "project/ranking.h"

#include "project/internal.h"

/* The texts of the functions, and the files, that an earlier revision had. */
typedef struct {
    Survey *survey;
    GHashTable *texts;
    GHashTable *blobs;
} Earlier;

static void earlier_clear(Earlier *earlier)
{
    g_clear_pointer(&earlier->texts, g_hash_table_unref);
    g_clear_pointer(&earlier->blobs, g_hash_table_unref);
    g_clear_pointer(&earlier->survey, survey_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Earlier, earlier_clear)

static gboolean read_earlier(Earlier *earlier, Project *project, const Request *request,
                             GError **error)
{
    g_autoptr(Commit) commit =
        request->since ? repo_resolve(project->repo, request->since, error) : NULL;
    g_autoptr(GError) failure = NULL;

    earlier->texts = g_hash_table_new(g_int64_hash, g_int64_equal);
    earlier->blobs = g_hash_table_new(object_id_hash, object_id_equal);
    if (!commit)
        return !request->since;
    earlier->survey = project_survey(project, &(Request){.revision = commit->id}, NULL, &failure);
    if (g_error_matches(failure, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND))
        return TRUE; /* there was no C then, so all of it is new */
    if (!earlier->survey) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    for (guint i = 0; i < earlier->survey->rows->len; i++)
        g_hash_table_add(earlier->texts,
                         (gpointer)&survey_row(earlier->survey, i)->function->fingerprint);
    for (guint i = 0; i < earlier->survey->files->len; i++)
        g_hash_table_add(earlier->blobs,
                         &g_array_index(earlier->survey->files, SurveyFile, i).file.blob);
    return TRUE;
}

Check *project_check(Project *project, const Request *request, GError **error)
{
    g_autoptr(Survey) survey = project_survey(project, request, NULL, error);
    g_auto(Earlier) earlier = {0};

    if (!survey || !read_earlier(&earlier, project, request, error))
        return NULL;
    const Check check = {survey_ref(survey), g_ptr_array_new(), g_ptr_array_new()};
    g_autoptr(GPtrArray) rows = survey_order(survey, ORDER_COMPLEXITY, TRUE, NULL);
    for (guint i = 0; i < rows->len; i++) {
        const SurveyRow *row = rows->pdata[i];
        g_autofree char *required = survey_requirement(survey, row);

        if (required && !g_hash_table_contains(earlier.texts, &row->function->fingerprint))
            g_ptr_array_add(check.wanting, rows->pdata[i]);
    }
    for (guint i = 0; i < survey->files->len; i++) {
        SurveyFile *file = &g_array_index(survey->files, SurveyFile, i);
        if (file->problem && (file->must_inspect || file->unread) &&
            !g_hash_table_contains(earlier.blobs, &file->file.blob))
            g_ptr_array_add(check.unmeasured, file);
    }
    return g_memdup2(&check, sizeof check);
}

void check_free(Check *check)
{
    g_ptr_array_unref(check->wanting);
    g_ptr_array_unref(check->unmeasured);
    survey_unref(check->survey);
    g_free(check);
}
