#include "priorities/function-list.h"

struct _FaganFunctionList {
    GObject parent;
    Survey *survey;
    GPtrArray *rows;
    GPtrArray *ticked;
    GHashTable *slots; /* position -> GObject, for those that were asked for */
    Order order;
    gboolean descending;
    char *search;
    const SurveyRow *chosen; /* by the user, or NULL */
    gboolean reordering;
};

static GType get_item_type(GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
    return FAGAN_FUNCTION_LIST(model)->rows->len;
}

static gpointer get_item(GListModel *model, guint position)
{
    FaganFunctionList *self = FAGAN_FUNCTION_LIST(model);
    gpointer key = GUINT_TO_POINTER(position);

    if (position >= self->rows->len)
        return NULL;
    if (!g_hash_table_contains(self->slots, key))
        g_hash_table_insert(self->slots, key, g_object_new(G_TYPE_OBJECT, NULL));
    return g_object_ref(g_hash_table_lookup(self->slots, key));
}

static void list_model_init(GListModelInterface *model)
{
    model->get_item_type = get_item_type;
    model->get_n_items = get_n_items;
    model->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(FaganFunctionList, fagan_function_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static void reorder(FaganFunctionList *self)
{
    const guint before = self->rows->len;

    g_ptr_array_unref(self->rows);
    self->rows = self->survey
                     ? survey_order(self->survey, self->order, self->descending, self->search)
                     : g_ptr_array_new();
    const guint kept = MIN(before, self->rows->len);
    self->reordering = TRUE;
    if (before != self->rows->len)
        g_list_model_items_changed(G_LIST_MODEL(self), kept, before - kept, self->rows->len - kept);
    self->reordering = FALSE;
    g_signal_emit_by_name(self, "reordered");
    g_signal_emit_by_name(self, "chosen");
}

/* The function of that name in that file; the nearest, if #if gives several. */
static const SurveyRow *find_again(const Survey *survey, const SurveyRow *former)
{
    const int line = former->function->line;
    const SurveyRow *found = NULL;

    for (guint i = 0; survey && i < survey->rows->len; i++) {
        const SurveyRow *row = &g_array_index(survey->rows, SurveyRow, i);
        if (g_str_equal(row->function->name, former->function->name) &&
            g_str_equal(row->in->file.path, former->in->file.path) &&
            (!found || ABS(row->function->line - line) < ABS(found->function->line - line)))
            found = row;
    }
    return found;
}

void fagan_function_list_set_survey(FaganFunctionList *self, Survey *survey)
{
    g_autoptr(Survey) former = self->survey;
    g_autoptr(GPtrArray) ticked = self->ticked;

    self->survey = survey ? survey_ref(survey) : NULL;
    self->ticked = g_ptr_array_new();
    for (guint i = 0; former && i < ticked->len; i++) {
        const SurveyRow *row = find_again(survey, ticked->pdata[i]);
        if (row && !fagan_function_list_is_ticked(self, row))
            g_ptr_array_add(self->ticked, (gpointer)row);
    }
    self->chosen = self->chosen ? find_again(survey, self->chosen) : NULL;
    reorder(self);
    g_signal_emit_by_name(self, "ticked");
    g_signal_emit_by_name(self, "surveyed");
}

Survey *fagan_function_list_survey(FaganFunctionList *self)
{
    return self->survey;
}

void fagan_function_list_sort(FaganFunctionList *self, Order order, gboolean descending)
{
    self->order = order;
    self->descending = descending;
    self->chosen = NULL;
    reorder(self);
}

void fagan_function_list_search(FaganFunctionList *self, const char *words)
{
    g_free(self->search);
    self->search = g_strdup(words);
    self->chosen = NULL;
    reorder(self);
}

gboolean fagan_function_list_is_reordering(FaganFunctionList *self)
{
    return self->reordering;
}

void fagan_function_list_choose(FaganFunctionList *self, const SurveyRow *row)
{
    self->chosen = row;
    g_signal_emit_by_name(self, "chosen");
}

const SurveyRow *fagan_function_list_chosen(FaganFunctionList *self)
{
    return self->chosen ? self->chosen : fagan_function_list_row(self, 0);
}

guint fagan_function_list_position(FaganFunctionList *self)
{
    guint position = 0;

    return g_ptr_array_find(self->rows, fagan_function_list_chosen(self), &position) ? position
                                                                                     : G_MAXUINT;
}

const SurveyRow *fagan_function_list_row(FaganFunctionList *self, guint position)
{
    return position < self->rows->len ? self->rows->pdata[position] : NULL;
}

void fagan_function_list_tick(FaganFunctionList *self, const SurveyRow *row, gboolean ticked)
{
    if (ticked == fagan_function_list_is_ticked(self, row))
        return;
    if (ticked)
        g_ptr_array_add(self->ticked, (gpointer)row);
    else
        g_ptr_array_remove(self->ticked, (gpointer)row);
    g_signal_emit_by_name(self, "ticked");
}

void fagan_function_list_toggle(FaganFunctionList *self, const SurveyRow *row)
{
    if (row)
        fagan_function_list_tick(self, row, !fagan_function_list_is_ticked(self, row));
}

void fagan_function_list_clear_ticks(FaganFunctionList *self)
{
    g_ptr_array_set_size(self->ticked, 0);
    g_signal_emit_by_name(self, "ticked");
}

gboolean fagan_function_list_is_ticked(FaganFunctionList *self, const SurveyRow *row)
{
    return g_ptr_array_find(self->ticked, row, NULL);
}

const GPtrArray *fagan_function_list_ticked(FaganFunctionList *self)
{
    return self->ticked;
}

static void fagan_function_list_finalize(GObject *object)
{
    FaganFunctionList *self = FAGAN_FUNCTION_LIST(object);

    g_clear_pointer(&self->survey, survey_unref);
    g_ptr_array_unref(self->rows);
    g_ptr_array_unref(self->ticked);
    g_hash_table_unref(self->slots);
    g_free(self->search);
    G_OBJECT_CLASS(fagan_function_list_parent_class)->finalize(object);
}

static void fagan_function_list_class_init(FaganFunctionListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = fagan_function_list_finalize;
    for (const char *const *name =
             (const char *const[]){"reordered", "chosen", "ticked", "surveyed", NULL};
         *name; name++)
        g_signal_new(*name, FAGAN_TYPE_FUNCTION_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 0);
}

static void fagan_function_list_init(FaganFunctionList *self)
{
    self->rows = g_ptr_array_new();
    self->ticked = g_ptr_array_new();
    self->slots = g_hash_table_new_full(NULL, NULL, NULL, g_object_unref);
    self->descending = TRUE;
}
