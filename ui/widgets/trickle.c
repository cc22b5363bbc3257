#include "widgets/trickle.h"

static constexpr guint AT_A_TIME = 16;
static constexpr guint WITH_WIDGETS = 208; /* rows past these cost nothing */

struct _FaganTrickle {
    GObject parent;
    GListModel *all;
    guint shown; /* the first so many */
    guint growing;
};

static GType get_item_type(GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
    return FAGAN_TRICKLE(model)->shown;
}

static gpointer get_item(GListModel *model, guint position)
{
    const FaganTrickle *self = FAGAN_TRICKLE(model);

    return position < self->shown ? g_list_model_get_item(self->all, position) : NULL;
}

static void list_model_init(GListModelInterface *model)
{
    model->get_item_type = get_item_type;
    model->get_n_items = get_n_items;
    model->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(FaganTrickle, fagan_trickle, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static void show_up_to(FaganTrickle *self, guint count)
{
    const guint before = self->shown;

    self->shown = CLAMP(count, before, g_list_model_get_n_items(self->all));
    if (self->shown > before)
        g_list_model_items_changed(G_LIST_MODEL(self), before, 0, self->shown - before);
}

static gboolean grow(gpointer data)
{
    FaganTrickle *self = data;

    show_up_to(self, self->shown < WITH_WIDGETS ? self->shown + AT_A_TIME : G_MAXUINT);
    if (self->shown < g_list_model_get_n_items(self->all))
        return G_SOURCE_CONTINUE;
    self->growing = 0;
    return G_SOURCE_REMOVE;
}

/* Rows that are on show after the change stay so, and then all that were added before them show
 * too. */
static void on_changed(FaganTrickle *self, guint position, guint removed, guint added)
{
    if (position <= self->shown) {
        const guint gone = MIN(removed, self->shown - position);
        const guint come = position + gone < self->shown ? added : MIN(added, AT_A_TIME);

        self->shown += come - gone;
        g_list_model_items_changed(G_LIST_MODEL(self), position, gone, come);
    }
    if (!self->growing && self->shown < g_list_model_get_n_items(self->all))
        self->growing = g_idle_add(grow, self);
}

void fagan_trickle_reach(FaganTrickle *self, guint position)
{
    show_up_to(self, position + 1);
}

FaganTrickle *fagan_trickle_new(GListModel *all)
{
    FaganTrickle *self = g_object_new(FAGAN_TYPE_TRICKLE, NULL);

    self->all = g_object_ref(all);
    g_signal_connect_object(all, "items-changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    on_changed(self, 0, 0, g_list_model_get_n_items(all));
    return self;
}

static void fagan_trickle_finalize(GObject *object)
{
    g_clear_handle_id(&FAGAN_TRICKLE(object)->growing, g_source_remove);
    g_object_unref(FAGAN_TRICKLE(object)->all);
    G_OBJECT_CLASS(fagan_trickle_parent_class)->finalize(object);
}

static void fagan_trickle_class_init(FaganTrickleClass *class)
{
    G_OBJECT_CLASS(class)->finalize = fagan_trickle_finalize;
}

static void fagan_trickle_init(FaganTrickle *self)
{
}
