#include "rework/comparison.h"

#include "rework/unified.h"
#include "testing/results.h"

#include <glib/gi18n.h>

typedef enum { WAY_CHANGES, WAY_BEFORE, WAY_AFTER, N_WAYS } Way;

struct _FaganComparison {
    AdwBin parent;
    GtkStack *stack;
    GtkWidget *switcher;
    GtkToggleButton *toggles[N_WAYS];
    FaganSourceView *views[N_WAYS];

    Compared compared;
    Way way;
};

G_DEFINE_FINAL_TYPE(FaganComparison, fagan_comparison, ADW_TYPE_BIN)

static void show_one_side(FaganComparison *self, Way way, const RecordFile *file)
{
    const Compared *compared = &self->compared;
    FaganSourceView *view = self->views[way];
    const gboolean after = way == WAY_AFTER;
    g_autoptr(GArray) hunks =
        file ? record_file_changes(file, after ? compared->now.source : NULL) : NULL;
    Place place = compared->frozen;

    place.first = MIN(place.first, record_file(compared->record, place.path)->frozen->n_lines);
    if (after)
        fagan_source_view_show(view, compared->now.source, compared->now.place);
    else
        fagan_source_view_show_frozen(view, compared->record, place);
    fagan_source_view_show_changes(view, hunks, after);
}

static void show(FaganComparison *self)
{
    const Compared *compared = &self->compared;
    const gboolean at_head = compared->later != compared->record;
    const Way way = compared->now.source ? self->way : WAY_BEFORE;
    const RecordFile *file =
        compared->later ? record_file(compared->later, compared->frozen.path) : NULL;

    fagan_source_view_set_caption(self->views[WAY_CHANGES],
                                  at_head ? _("Changes up to HEAD") : _("Changes in the rework"));
    fagan_source_view_set_caption(self->views[WAY_AFTER],
                                  at_head ? _("At HEAD") : _("After rework"));
    gtk_widget_set_visible(self->switcher, compared->now.source != NULL);
    gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->views[way]));
    if (!compared->frozen.path)
        fagan_source_view_show_nothing(
            self->views[way], _("This has no place in the inspected code. Once it is fixed, "
                                "the commit and its files are named above."));
    else if (way == WAY_CHANGES)
        unified_show(self->views[way], file, compared->frozen, compared->now);
    else
        show_one_side(self, way, file);
}

static void release(const Compared *compared)
{
    if (compared->record)
        record_unref((Record *)compared->record);
    if (compared->later)
        record_unref((Record *)compared->later);
}

void fagan_comparison_show(FaganComparison *self, const Compared *compared)
{
    const Compared former = self->compared;

    self->compared = *compared;
    record_ref((Record *)compared->record);
    if (compared->later)
        record_ref((Record *)compared->later);
    show(self);
    release(&former);
}

void fagan_comparison_turn(FaganComparison *self)
{
    gtk_toggle_button_set_active(self->toggles[(self->way + 1) % N_WAYS], TRUE);
}

void fagan_comparison_follow_results(FaganComparison *self, FaganSession *session)
{
    fagan_results_follow(session, self->views[WAY_BEFORE]);
    fagan_results_follow(session, self->views[WAY_AFTER]);
}

static void on_toggled(FaganComparison *self, GtkToggleButton *toggle)
{
    if (!gtk_toggle_button_get_active(toggle))
        return;
    for (self->way = 0; self->toggles[self->way] != toggle;)
        self->way++;
    if (self->compared.record)
        show(self);
}

static void fagan_comparison_finalize(GObject *object)
{
    release(&FAGAN_COMPARISON(object)->compared);
    G_OBJECT_CLASS(fagan_comparison_parent_class)->finalize(object);
}

static void fagan_comparison_class_init(FaganComparisonClass *class)
{
    G_OBJECT_CLASS(class)->finalize = fagan_comparison_finalize;
}

static void fagan_comparison_init(FaganComparison *self)
{
    static const char *const labels[N_WAYS] = {N_("Changes"), N_("Before"), N_("After")};
    GtkOverlay *overlay = GTK_OVERLAY(gtk_overlay_new());

    self->stack = GTK_STACK(gtk_stack_new());
    self->switcher = g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START,
                                  "tooltip-text", _("C turns to the next"), NULL);
    gtk_widget_set_css_classes(self->switcher, (const char *[]){"linked", "ways", NULL});
    for (Way way = 0; way < N_WAYS; way++) {
        self->views[way] = g_object_new(FAGAN_TYPE_SOURCE_VIEW, NULL);
        self->toggles[way] = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _(labels[way]), "active",
                                          way == 0, "group", way ? self->toggles[0] : NULL, NULL);
        gtk_stack_add_child(self->stack, GTK_WIDGET(self->views[way]));
        gtk_box_append(GTK_BOX(self->switcher), GTK_WIDGET(self->toggles[way]));
        g_signal_connect_swapped(self->toggles[way], "toggled", G_CALLBACK(on_toggled), self);
    }
    fagan_source_view_set_caption(self->views[WAY_BEFORE], _("As inspected"));
    unified_set_up(self->views[WAY_CHANGES]);
    gtk_overlay_set_child(overlay, GTK_WIDGET(self->stack));
    gtk_overlay_add_overlay(overlay, self->switcher);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(overlay));
}
