#include "meeting/log-view.h"

#include "meeting/forms.h"
#include "rework/forms.h"
#include "widgets/findings.h"
#include "widgets/parts.h"
#include "widgets/source-view.h"

struct _FaganLogView {
    AdwBin parent;
    GtkLabel *left_to_do;
    FaganCardList *notes;
    GtkLabel *cannot_log;
    GtkWidget *note_buttons;
    GtkWidget *accept;
    GtkWidget *merge;
    GtkButton *reject;
    FaganSourceView *source;
    FaganCardList *defects;
    GtkWidget *defect_buttons;
    GtkWidget *amend;
    GtkWidget *withdraw;

    FaganSession *session;
    gboolean move_on; /* to the next open note, when the record is next shown */
};

G_DEFINE_FINAL_TYPE(FaganLogView, fagan_log_view, ADW_TYPE_BIN)

static const Inspection *inspection_of(FaganLogView *self)
{
    return fagan_session_record(self->session)->inspection;
}

/* The selected note, if the scribe may still do something with it. */
static const Note *note_in_hand(FaganLogView *self)
{
    const Note *note = findings_selected_note(self->notes, inspection_of(self));

    return note && (note->state == NOTE_OPEN || note->state == NOTE_REJECTED) ? note : NULL;
}

static const Defect *defect_in_hand(FaganLogView *self)
{
    return findings_selected_defect(self->defects, inspection_of(self));
}

static void enable_buttons(FaganLogView *self)
{
    const Note *note = note_in_hand(self);

    gtk_widget_set_sensitive(self->accept, note != NULL);
    gtk_widget_set_sensitive(self->merge, note && inspection_of(self)->defects->len > 0);
    gtk_widget_set_sensitive(GTK_WIDGET(self->reject), note != NULL);
    gtk_button_set_label(self->reject,
                         note && note->kind == NOTE_QUESTION ? "Answe_r…" : "_Reject…");
    gtk_widget_set_sensitive(self->amend, defect_in_hand(self) != NULL);
    gtk_widget_set_sensitive(self->withdraw, defect_in_hand(self) != NULL);
}

static void on_selected(FaganLogView *self, FaganCardList *list)
{
    const Note *note = findings_selected_note(self->notes, inspection_of(self));
    const Defect *defect = defect_in_hand(self);
    const Finding *finding = NULL;

    if (list == self->notes && note)
        finding = &note->finding;
    else if (list == self->defects && defect)
        finding = &defect->finding;
    if (finding)
        fagan_source_view_show_frozen(self->source, fagan_session_record(self->session),
                                      finding->place);
    enable_buttons(self);
}

static void on_disposed(FaganLogView *self)
{
    self->move_on = TRUE;
}

static FaganForm *then_move_on(FaganLogView *self, FaganForm *form)
{
    g_signal_connect_object(form, "done", G_CALLBACK(on_disposed), self, G_CONNECT_SWAPPED);
    return form;
}

/* A suspected defect is accepted as it stands. Anything else first needs a severity. */
static void accept_note(FaganLogView *self)
{
    const Note *note = note_in_hand(self);

    if (!note || fagan_session_is_busy(self->session))
        return;
    FaganForm *form = then_move_on(self, log_form_new(self, self->session, note, (Place){0}));
    if (note->kind == NOTE_DEFECT)
        fagan_form_attempt(form);
    else
        fagan_form_present(form);
}

static void merge_note(FaganLogView *self)
{
    if (note_in_hand(self))
        fagan_form_present(
            then_move_on(self, merge_form_new(self, self->session, note_in_hand(self))));
}

static void reject_note(FaganLogView *self)
{
    if (note_in_hand(self))
        fagan_form_present(
            then_move_on(self, reject_form_new(self, self->session, note_in_hand(self))));
}

static void log_defect(FaganLogView *self)
{
    fagan_form_present(
        log_form_new(self, self->session, NULL, fagan_source_view_selection(self->source)));
}

static void amend_defect(FaganLogView *self)
{
    if (defect_in_hand(self) && gtk_widget_get_visible(self->defect_buttons))
        fagan_form_present(amend_form_new(self, self->session, defect_in_hand(self)));
}

/* One that came from notes can be accepted again. One that the meeting found has no way back. */
static void withdraw_defect(FaganLogView *self)
{
    const Defect *defect = defect_in_hand(self);

    if (!defect || fagan_session_is_busy(self->session))
        return;
    FaganForm *form = defect_form_new(self, self->session, defect, ACT_WITHDRAW_DEFECT);
    if (defect->notes->len > 0)
        fagan_form_attempt(form);
    else
        fagan_form_present(form);
}

/* Goes on in reading order from the selected note, and round to the first. */
static void select_next_open_note(FaganLogView *self, const Inspection *inspection)
{
    g_autoptr(GPtrArray) notes = inspection_notes_in_order(inspection);
    guint start = 0;

    g_ptr_array_find(notes, findings_selected_note(self->notes, inspection), &start);
    for (guint i = 0; i < notes->len; i++) {
        const Note *note = notes->pdata[(start + i) % notes->len];
        if (note->state == NOTE_OPEN && note->kind != NOTE_TYPO) {
            fagan_card_list_select(self->notes, note->id);
            return;
        }
    }
}

static void refresh(gpointer widget, const Record *record)
{
    FaganLogView *self = widget;
    const Inspection *inspection = record->inspection;
    const gboolean can_log = fagan_session_permits(self->session, ACT_LOG_DEFECT, self->cannot_log);
    const int open = inspection_open_notes(inspection);
    g_autofree char *left = open ? g_strdup_printf("%d to go", open) : NULL;

    label_show(self->left_to_do, left);
    findings_show_notes(self->notes, inspection);
    findings_show_defects(self->defects, inspection, FALSE);
    fagan_source_view_show_frozen(self->source, record, (Place){0});
    if (self->move_on || !fagan_card_list_selected(self->notes))
        select_next_open_note(self, inspection);
    self->move_on = FALSE;
    gtk_widget_set_visible(self->note_buttons, can_log);
    gtk_widget_set_visible(self->defect_buttons, can_log);
    enable_buttons(self);
}

GtkWidget *fagan_log_view_new(FaganSession *session)
{
    FaganLogView *self = g_object_new(FAGAN_TYPE_LOG_VIEW, NULL);

    self->session = session;
    fagan_session_watch(session, self, refresh);
    return GTK_WIDGET(self);
}

static void fagan_log_view_class_init(FaganLogViewClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "meeting/log-view.ui");
    gtk_widget_class_bind_template_child(widget, FaganLogView, left_to_do);
    gtk_widget_class_bind_template_child(widget, FaganLogView, notes);
    gtk_widget_class_bind_template_child(widget, FaganLogView, cannot_log);
    gtk_widget_class_bind_template_child(widget, FaganLogView, note_buttons);
    gtk_widget_class_bind_template_child(widget, FaganLogView, accept);
    gtk_widget_class_bind_template_child(widget, FaganLogView, merge);
    gtk_widget_class_bind_template_child(widget, FaganLogView, reject);
    gtk_widget_class_bind_template_child(widget, FaganLogView, source);
    gtk_widget_class_bind_template_child(widget, FaganLogView, defects);
    gtk_widget_class_bind_template_child(widget, FaganLogView, defect_buttons);
    gtk_widget_class_bind_template_child(widget, FaganLogView, amend);
    gtk_widget_class_bind_template_child(widget, FaganLogView, withdraw);
    gtk_widget_class_bind_template_callback(widget, accept_note);
    gtk_widget_class_bind_template_callback(widget, amend_defect);
    gtk_widget_class_bind_template_callback(widget, log_defect);
    gtk_widget_class_bind_template_callback(widget, merge_note);
    gtk_widget_class_bind_template_callback(widget, on_selected);
    gtk_widget_class_bind_template_callback(widget, reject_note);
    gtk_widget_class_bind_template_callback(widget, withdraw_defect);
}

static void fagan_log_view_init(FaganLogView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ignore_double_clicks(self->note_buttons);
    fagan_card_list_describe(self->notes, "Notes", "Notes appear here once they are submitted.");
    fagan_card_list_describe(
        self->defects, "Defect log",
        "In the meeting, the scribe accepts notes as defects, and logs new ones.");
    fagan_source_view_set_caption(self->source, "As inspected");
}
