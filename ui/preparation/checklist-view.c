#include "preparation/checklist-view.h"

#include "preparation/forms.h"
#include "project/preparation.h"
#include "widgets/findings.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

struct _FaganChecklistView {
    AdwBin parent;
    GtkBox *box;

    FaganSession *session;
    char *built_for;    /* a baseline_key() */
    GtkLabel *cannot;   /* why the actor cannot answer */
    GPtrArray *choices; /* FaganChoice, one for each question */
};

G_DEFINE_FINAL_TYPE(FaganChecklistView, fagan_checklist_view, ADW_TYPE_BIN)

static void on_answered(FaganChecklistView *self, FaganChoice *choice)
{
    Request request = fagan_session_request(self->session);
    guint index = 0;

    g_ptr_array_find(self->choices, choice, &index);
    g_autofree char *number = g_strdup_printf("%u", index + 1);
    request.question = number;
    request.answer = fagan_choice_get(choice);
    fagan_form_attempt(fagan_form_new(
        self, self->session, (Purpose){_("Answer the Checklist"), _("Answer"), project_answer},
        &request));
}

static void build(FaganChecklistView *self, const Inspection *inspection)
{
    const char *section = NULL;

    box_empty(self->box);
    g_ptr_array_set_size(self->choices, 0);
    self->cannot = GTK_LABEL(label_new(NULL, "aside"));
    gtk_box_append(self->box, GTK_WIDGET(self->cannot));
    for (guint i = 0; i < inspection->questions->len; i++) {
        const Question *question = inspection->questions->pdata[i];
        g_autofree char *text = g_strdup_printf("%u. %s", i + 1, question->text);
        FaganChoice *choice = fagan_choice_new();

        if (question->section && g_strcmp0(question->section, section) != 0)
            gtk_box_append(self->box, label_new(question->section, "heading"));
        section = question->section;
        fagan_choice_add_terms(choice, &answer_terms);
        fagan_choice_offer(choice, text);
        g_signal_connect_swapped(choice, "chosen", G_CALLBACK(on_answered), self);
        GtkWidget *notes = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
        gtk_widget_add_css_class(notes, "linked-notes");
        gtk_box_append(self->box, label_new(text, NULL));
        gtk_box_append(self->box, GTK_WIDGET(choice));
        gtk_box_append(self->box, notes);
        g_ptr_array_add(self->choices, choice);
    }
}

static void add_link(GtkWidget *box, const char *text, const char *action, GVariant *target)
{
    GtkWidget *button = line_button_new(text);

    gtk_actionable_set_action_target_value(GTK_ACTIONABLE(button), target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    gtk_box_append(GTK_BOX(box), button);
}

/* The buttons stay if they would be the same, so that none loses the keyboard. */
static void show_notes(GtkWidget *box, const GPtrArray *notes, int question, gboolean offer)
{
    g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func(g_free); /* id, words, id... */

    for (guint i = 0; i < notes->len; i++) {
        const Note *note = notes->pdata[i];
        if (note->finding.question != question)
            continue;
        g_autofree char *place = place_format_briefly(note->finding.place);
        g_ptr_array_add(links, g_strdup(note->id));
        g_ptr_array_add(links, g_strdup_printf("%s · %s", place, note->finding.text));
    }
    g_ptr_array_add(links, g_strdup(offer ? "offer" : ""));
    g_ptr_array_add(links, NULL);
    const char *const *shown = g_object_get_data(G_OBJECT(box), "links");
    if (shown && g_strv_equal(shown, (const char *const *)links->pdata))
        return;
    g_object_set_data_full(G_OBJECT(box), "links", g_strdupv((GStrv)links->pdata),
                           (GDestroyNotify)g_strfreev);
    box_empty(GTK_BOX(box));
    for (guint i = 0; i + 2 < links->len; i += 2)
        add_link(box, links->pdata[i + 1], "code.show-note", g_variant_new_string(links->pdata[i]));
    if (offer) {
        add_link(box, _("Write a Note on What Is Wrong…"), "code.note-question",
                 g_variant_new_int32(question));
        gtk_widget_add_css_class(gtk_widget_get_last_child(box), "accent");
    }
}

static void refresh(gpointer widget, const Record *record)
{
    FaganChecklistView *self = widget;
    const Inspection *inspection = record->inspection;
    const gboolean can_note = fagan_session_permits(self->session, ACT_NOTE, NULL);
    g_autoptr(GPtrArray) notes = inspection_notes_in_order(inspection);
    g_autofree char *baseline = baseline_key(inspection);

    if (text_renew(&self->built_for, baseline))
        build(self, inspection);
    const gboolean can_answer = fagan_session_permits(self->session, ACT_ANSWER, self->cannot);
    if (inspection->questions->len == 0)
        label_show(self->cannot, _("This inspection has no checklist."));
    for (guint i = 0; i < self->choices->len; i++) {
        const int answer = record->viewer ? g_array_index(record->viewer->answers, int, i) : UNSET;
        fagan_choice_set(self->choices->pdata[i], term_name(&answer_terms, answer));
        gtk_widget_set_sensitive(self->choices->pdata[i], can_answer);
        show_notes(gtk_widget_get_next_sibling(self->choices->pdata[i]), notes, (int)i + 1,
                   can_note && answer == ANSWER_NO);
    }
}

GtkWidget *fagan_checklist_view_new(FaganSession *session)
{
    FaganChecklistView *self = g_object_new(FAGAN_TYPE_CHECKLIST_VIEW, NULL);

    self->session = session;
    fagan_session_watch(session, self, refresh);
    return GTK_WIDGET(self);
}

static void fagan_checklist_view_finalize(GObject *object)
{
    FaganChecklistView *self = FAGAN_CHECKLIST_VIEW(object);

    g_free(self->built_for);
    g_ptr_array_unref(self->choices);
    G_OBJECT_CLASS(fagan_checklist_view_parent_class)->finalize(object);
}

static void fagan_checklist_view_class_init(FaganChecklistViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = fagan_checklist_view_finalize;
}

static void fagan_checklist_view_init(FaganChecklistView *self)
{
    self->choices = g_ptr_array_new();
    self->box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    gtk_widget_add_css_class(GTK_WIDGET(self->box), "checklist");
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->box,
                                                  "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}
