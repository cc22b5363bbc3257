#include "rework/fixes-view.h"

#include "inspection/phases.h"
#include "project/rework.h"
#include "rework/forms.h"
#include "widgets/document-view.h"
#include "widgets/findings.h"
#include "widgets/parts.h"
#include "widgets/source-view.h"

static const struct {
    const char *label;
    ActKind act;
    DefectState becomes;
} moves[] = {
    {"Mark Fixed…", ACT_FIX, DEFECT_FIXED}, {"Verify", ACT_VERIFY, DEFECT_VERIFIED},
    {"Reopen…", ACT_REOPEN, DEFECT_OPEN},   {"Defer…", ACT_DEFER, DEFECT_DEFERRED},
    {"Waive…", ACT_WAIVE, DEFECT_WAIVED},
};

struct _FaganFixesView {
    AdwBin parent;
    GtkStack *stack;
    FaganCardList *defects;
    GtkLabel *text;
    AdwBin *facts;
    GtkLabel *doubt;
    GtkLabel *cannot;
    GtkBox *button_box;
    FaganSourceView *before;
    FaganSourceView *after;

    FaganSession *session;
    GtkWidget *buttons[G_N_ELEMENTS(moves)];
    char *turn; /* the inspection, phase and actor that a defect was last chosen for */
};

G_DEFINE_FINAL_TYPE(FaganFixesView, fagan_fixes_view, ADW_TYPE_BIN)

static const Defect *defect_in_hand(FaganFixesView *self)
{
    return findings_selected_defect(self->defects, fagan_session_record(self->session)->inspection);
}

static void show_code(FaganFixesView *self, const Record *record, Place place)
{
    const RecordFile *file = record_file(record, place.path);

    gtk_widget_set_visible(GTK_WIDGET(self->after), file && record->inspection->reworked_commit);
    if (!file) {
        fagan_source_view_show_nothing(self->before, "This has no place: something is missing.");
        return;
    }
    fagan_source_view_show_frozen(self->before, record, place);
    fagan_source_view_show_changes(self->before, file->hunks, FALSE);
    if (!file->reworked) {
        fagan_source_view_show_nothing(self->after,
                                       "The reworked revision does not have this file.");
        return;
    }
    fagan_source_view_show(self->after, file->reworked, record_follow(record, place));
    fagan_source_view_show_changes(self->after, file->hunks, TRUE);
}

static void show_buttons(FaganFixesView *self, const Defect *defect)
{
    gboolean any = FALSE;

    for (gsize i = 0; i < G_N_ELEMENTS(moves); i++) {
        const gboolean possible = defect && defect_may_become(defect, moves[i].becomes) &&
                                  fagan_session_permits(self->session, moves[i].act, NULL);
        gtk_widget_set_visible(self->buttons[i], possible);
        any |= possible;
    }
    label_show(self->cannot, NULL);
    if (defect && !any && BIT(defect->state) & DEFECTS_UNSETTLED)
        fagan_session_permits(self->session, defect->state == DEFECT_OPEN ? ACT_FIX : ACT_VERIFY,
                              self->cannot);
}

static void show_selected(FaganFixesView *self)
{
    const Record *record = fagan_session_record(self->session);
    const Defect *defect = defect_in_hand(self);
    const Note *typo = defect ? NULL : findings_selected_note(self->defects, record->inspection);

    if (!defect && !typo)
        return;
    const Finding *finding = defect ? &defect->finding : &typo->finding;
    g_autoptr(Document) document = document_new("", NULL);
    Table *facts = document_add_facts(document);
    g_autofree char *text =
        g_strdup_printf("%s: %s", defect ? defect->label : note_kind_label(typo), finding->text);
    if (defect)
        report_defect_facts(record->inspection, defect, facts);
    else
        facts_add(facts, "For the author", "A typo is not a defect, and nobody verifies its fix.");
    gtk_label_set_text(self->text, text);
    adw_bin_set_child(self->facts, facts_view_new(facts));
    label_show(self->doubt, defect ? record_doubt_fix(record, defect) : NULL);
    show_buttons(self, defect);
    show_code(self, record, finding->place);
}

static void on_moved(FaganFixesView *self, const Job *job)
{
    g_autofree char *verified = g_strdup_printf("Verified %s.", job->request->label);

    g_clear_pointer(&self->turn, g_free);
    if (job->use_case == project_verify)
        fagan_session_tell(self->session, verified);
}

static void on_button(FaganFixesView *self, GtkWidget *button)
{
    const Defect *defect = defect_in_hand(self);
    gsize i = 0;

    while (self->buttons[i] != button)
        i++;
    if (!defect || fagan_session_is_busy(self->session))
        return;
    FaganForm *form = defect_form_new(self, self->session, defect, moves[i].act);
    g_signal_connect_object(form, "done", G_CALLBACK(on_moved), self, G_CONNECT_SWAPPED);
    if (moves[i].act == ACT_VERIFY)
        fagan_form_attempt(form);
    else
        fagan_form_present(form);
}

/* Goes on from `chosen`, or starts at the first defect. */
static void select_next_waiting(FaganFixesView *self, const Inspection *inspection,
                                const Defect *chosen)
{
    const GPtrArray *defects = inspection->defects;
    const DefectState waiting =
        fagan_session_permits(self->session, ACT_VERIFY, NULL) ? DEFECT_FIXED : DEFECT_OPEN;
    guint start = 0;

    if (!chosen || !g_ptr_array_find(inspection->defects, chosen, &start))
        chosen = defects->pdata[0];
    for (guint i = 0; i < defects->len && chosen->state != waiting; i++) {
        const Defect *defect = defects->pdata[(start + i) % defects->len];
        if (defect->state == waiting)
            chosen = defect;
    }
    fagan_card_list_select(self->defects, chosen->label);
}

static void refresh(gpointer widget, const Record *record)
{
    FaganFixesView *self = widget;
    const Inspection *inspection = record->inspection;
    g_autofree char *turn = g_strdup_printf("%s %d %s", inspection->plan->id, inspection->phase,
                                            record->viewer ? record->viewer->email : "");

    findings_show_defects(self->defects, inspection, TRUE);
    gtk_stack_set_visible_child_name(self->stack,
                                     fagan_card_list_first(self->defects) ? "defects" : "empty");
    if (!fagan_card_list_selected(self->defects))
        fagan_card_list_select(self->defects, fagan_card_list_first(self->defects));
    if (inspection->defects->len > 0 && g_strcmp0(turn, self->turn) != 0)
        select_next_waiting(self, inspection, self->turn ? NULL : defect_in_hand(self));
    g_free(self->turn);
    self->turn = g_steal_pointer(&turn);
    show_selected(self);
}

GtkWidget *fagan_fixes_view_new(FaganSession *session)
{
    FaganFixesView *self = g_object_new(FAGAN_TYPE_FIXES_VIEW, NULL);

    self->session = session;
    fagan_session_watch(session, self, refresh);
    return GTK_WIDGET(self);
}

static void fagan_fixes_view_finalize(GObject *object)
{
    g_free(FAGAN_FIXES_VIEW(object)->turn);
    G_OBJECT_CLASS(fagan_fixes_view_parent_class)->finalize(object);
}

static void fagan_fixes_view_class_init(FaganFixesViewClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_fixes_view_finalize;
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "rework/fixes-view.ui");
    gtk_widget_class_bind_template_child(widget, FaganFixesView, stack);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, defects);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, text);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, facts);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, doubt);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, cannot);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, button_box);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, before);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, after);
    gtk_widget_class_bind_template_callback(widget, show_selected);
}

static void fagan_fixes_view_init(FaganFixesView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ignore_double_clicks(GTK_WIDGET(self->button_box));
    fagan_card_list_describe(self->defects, "Defects", "");
    fagan_source_view_set_caption(self->before, "As inspected");
    fagan_source_view_set_caption(self->after, "After rework");
    for (gsize i = 0; i < G_N_ELEMENTS(moves); i++) {
        self->buttons[i] = gtk_button_new_with_label(moves[i].label);
        if (moves[i].act == ACT_FIX || moves[i].act == ACT_VERIFY)
            gtk_widget_add_css_class(self->buttons[i], "suggested-action");
        g_signal_connect_swapped(self->buttons[i], "clicked", G_CALLBACK(on_button), self);
        gtk_box_append(self->button_box, self->buttons[i]);
    }
}
