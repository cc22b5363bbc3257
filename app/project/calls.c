/* Who calls whom, by name. A call goes to the functions of that name in the caller's own file or,
 * if it has none, to all of them. */
#include "project/internal.h"

#include "project/dossier.h"

static const Call *calls_of(const SurveyRow *row)
{
    return &g_array_index(row->in->calls, Call, row->function->first_call);
}

/* The functions of one name. */
typedef struct {
    guint64 key;
    const SurveyFile *here; /* the file being gone through, if that defines one */
    int from_here;
    int from_elsewhere;
} Name;

static Name *find_name(GHashTable *names, guint64 key)
{
    return g_hash_table_lookup(names, &key);
}

/* `name_of` is indexed like the rows, which are those of one file. */
static void count_in_file(GHashTable *names, SurveyRow *rows, Name **name_of, guint count)
{
    for (guint i = 0; i < count; i++) {
        name_of[i]->here = rows->in;
        name_of[i]->from_here = 0;
    }
    for (guint i = 0; i < count; i++) {
        for (guint k = 0; k < rows[i].function->n_calls; k++) {
            Name *name = find_name(names, calls_of(&rows[i])[k].key);
            if (name)
                ++*(name->here == rows->in ? &name->from_here : &name->from_elsewhere);
        }
    }
    for (guint i = 0; i < count; i++)
        rows[i].callers = name_of[i]->from_here;
}

void survey_count_callers(Survey *survey)
{
    const guint count = survey->rows->len;
    g_autofree Name *storage = g_new0(Name, count);
    g_autoptr(GPtrArray) of_row = g_ptr_array_sized_new(count);
    g_autoptr(GHashTable) names = g_hash_table_new(g_int64_hash, g_int64_equal);

    for (guint i = 0; i < count; i++) {
        storage[i].key = survey_row(survey, i)->function->call_key;
        Name *name = find_name(names, storage[i].key);
        if (!name)
            g_hash_table_add(names, name = &storage[i]);
        g_ptr_array_add(of_row, name);
    }
    Name **name_of = (Name **)of_row->pdata;
    for (guint i = 0; i < count; i += survey_row(survey, i)->in->functions->len)
        count_in_file(names, survey_row(survey, i), name_of + i,
                      survey_row(survey, i)->in->functions->len);
    for (guint i = 0; i < count; i++)
        survey_row(survey, i)->callers += name_of[i]->from_elsewhere;
}

static gboolean defines(const SurveyFile *file, guint64 key)
{
    for (guint i = 0; i < file->functions->len; i++) {
        if (g_array_index(file->functions, Function, i).call_key == key)
            return TRUE;
    }
    return FALSE;
}

GPtrArray *survey_callers(const Survey *survey, const SurveyRow *row)
{
    const guint64 key = row->function->call_key;
    GPtrArray *callers = g_ptr_array_new();
    const SurveyFile *file = NULL;
    gboolean reaches = FALSE;

    for (guint i = 0; i < survey->rows->len; i++) {
        SurveyRow *caller = survey_row(survey, i);

        if (caller->in != file) {
            file = caller->in;
            reaches = file == row->in || !defines(file, key);
        }
        for (guint k = 0; reaches && k < caller->function->n_calls; k++) {
            if (calls_of(caller)[k].key == key)
                g_ptr_array_add(callers, caller);
        }
    }
    return callers;
}

GArray *survey_callees(const Survey *survey, const SurveyRow *row, GBytes *text)
{
    GArray *callees = g_array_new(FALSE, TRUE, sizeof(Callee));
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_int64_hash, g_int64_equal);

    g_array_set_size(callees, row->function->n_calls);
    for (guint i = 0; i < callees->len; i++) {
        const Call *call = &calls_of(row)[i];
        Callee *callee = &g_array_index(callees, Callee, i);

        callee->name = g_utf8_make_valid((const char *)g_bytes_get_data(text, NULL) + call->offset,
                                         call->length);
        g_hash_table_insert(by_key, (gpointer)&call->key, callee);
    }
    for (guint i = 0; i < survey->rows->len; i++) {
        const SurveyRow *other = survey_row(survey, i);
        Callee *callee = g_hash_table_lookup(by_key, &other->function->call_key);

        if (callee && (!callee->row || (other->in == row->in && callee->row->in != row->in)))
            callee->row = other;
    }
    return callees;
}
