/* Each function's status. Its text alone says whether it is inspected. To call it changed, Fagan
 * must know it again as one that was. */
#include "project/internal.h"

#include "project/inspected.h"

#define ANYWHERE ""

/* The survey's rows, by what a function may be known again. */
typedef struct {
    GHashTable *files; /* a path -> SurveyFile */
    GHashTable *texts; /* a fingerprint -> SurveyRow */
    GHashTable *rows;  /* name_key() or body_key() -> GPtrArray of SurveyRow */
} Index;

static char *name_key(const char *path, const Function *function)
{
    return g_strconcat("name ", function->name, "\n", path, NULL);
}

static char *body_key(const char *path, const Function *function)
{
    return g_strdup_printf("body %" G_GUINT64_FORMAT "\n%s", function->body_print, path);
}

/* These two take the key. */

static void index_add(const Index *index, char *key, SurveyRow *row)
{
    GPtrArray *rows = g_hash_table_lookup(index->rows, key);

    if (rows)
        g_free(key);
    else
        g_hash_table_insert(index->rows, key, rows = g_ptr_array_new());
    g_ptr_array_add(rows, row);
}

static const GPtrArray *index_find(const Index *index, char *key)
{
    const GPtrArray *rows = g_hash_table_lookup(index->rows, key);

    g_free(key);
    return rows;
}

static void index_fill(const Index *index, const Survey *survey)
{
    for (guint i = 0; i < survey->files->len; i++) {
        SurveyFile *file = &g_array_index(survey->files, SurveyFile, i);
        g_hash_table_insert(index->files, file->file.path, file);
    }
    for (guint i = 0; i < survey->rows->len; i++) {
        SurveyRow *row = survey_row(survey, i);

        g_hash_table_insert(index->texts, (gpointer)&row->function->fingerprint, row);
        index_add(index, name_key(row->in->file.path, row->function), row);
        index_add(index, body_key(row->in->file.path, row->function), row);
        index_add(index, name_key(ANYWHERE, row->function), row);
        index_add(index, body_key(ANYWHERE, row->function), row);
    }
}

static const Function *function_at(const EarlierFile *file, guint index)
{
    return &g_array_index(file->functions, Function, index);
}

/* The file's path or, if that is gone, the one that most of its functions went to. */
static const char *path_now(const Index *index, const EarlierFile *earlier)
{
    g_autoptr(GHashTable) votes = g_hash_table_new(NULL, NULL);
    const char *path = earlier->path;
    guint most = 0;

    if (g_hash_table_contains(index->files, path))
        return path;
    for (guint i = 0; i < earlier->functions->len; i++) {
        const SurveyRow *row =
            g_hash_table_lookup(index->texts, &function_at(earlier, i)->fingerprint);
        if (!row)
            continue;
        const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(votes, row->in)) + 1;
        g_hash_table_insert(votes, (gpointer)row->in, GUINT_TO_POINTER(count));
        if (count > most) {
            most = count;
            path = row->in->file.path;
        }
    }
    return path;
}

/* The rows that a function of the file now at `path` may have become, or NULL. */
static const GPtrArray *find_heirs(const Index *index, const char *path, const Function *function)
{
    const GPtrArray *rows = index_find(index, name_key(path, function));

    if (rows || g_hash_table_contains(index->texts, &function->fingerprint))
        return rows;
    rows = index_find(index, body_key(path, function));
    if (!rows && function->code_lines > TOO_SHORT_TO_TELL)
        rows = index_find(index, body_key(ANYWHERE, function));
    if (rows)
        return rows;
    rows = index_find(index, name_key(ANYWHERE, function));
    return rows && rows->len == 1 ? rows : NULL;
}

static void mark_changed(gpointer item, gpointer data)
{
    const EarlierFile *earlier = item;
    const Index *index = data;
    const char *path = path_now(index, earlier);
    const SurveyFile *file = g_hash_table_lookup(index->files, path);

    if (file && !file->functions)
        return; /* it is left out, and its functions have gone nowhere */
    /* An overload or a twin that stood outside the scope is no heir. */
    g_autoptr(GHashTable) bystanders = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < earlier->functions->len; i++) {
        const Function *function = function_at(earlier, i);
        if (!earlier->covered[i])
            g_hash_table_add(bystanders, (gpointer)&function->fingerprint);
    }
    for (guint i = 0; i < earlier->functions->len; i++) {
        const Function *function = function_at(earlier, i);
        const GPtrArray *heirs = earlier->covered[i] ? find_heirs(index, path, function) : NULL;

        for (guint k = 0; heirs && k < heirs->len; k++) {
            SurveyRow *row = heirs->pdata[k];
            if (!g_hash_table_contains(bystanders, &row->function->fingerprint))
                row->status = MAX(row->status, STATUS_CHANGED);
        }
    }
}

static void mark_all_changed(const Inspected *inspected, const Survey *survey)
{
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) texts = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) rows =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    Index index = {files, texts, rows};

    index_fill(&index, survey);
    g_ptr_array_foreach(inspected->earlier, mark_changed, &index);
}

gboolean survey_set_status(Survey *survey, Project *project, GError **error)
{
    if (!(survey->waivers = project_waivers(project, error)))
        return FALSE;
    g_autoptr(Inspected) inspected =
        inspected_load(project, survey->commit, survey->waivers, NULL, error);
    if (inspected)
        survey_apply_inspected(survey, inspected);
    return inspected != NULL;
}

void survey_apply_inspected(Survey *survey, const Inspected *inspected)
{
    for (guint i = 0; i < survey->rows->len; i++) {
        SurveyRow *row = survey_row(survey, i);
        const guint64 *text = &row->function->fingerprint;

        row->status = GPOINTER_TO_INT(g_hash_table_lookup(inspected->texts, text));
        row->waiver = g_hash_table_lookup(inspected->waived, text);
    }
    survey->wholes = g_hash_table_ref(inspected->wholes);
    if (inspected->earlier->len > 0)
        mark_all_changed(inspected, survey);
}
