#include "preparation/checklist-view.h"

#include "forms/form.h"
#include "project/preparation.h"
#include "widgets/parts.h"

struct _FaganChecklistView {
    AdwBin parent;
    GtkBox *box;

    FaganSession *session;
    char *built_for;    /* an inspection's id */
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
    fagan_form_attempt(fagan_form_new(self, self->session,
                                      (Purpose){"Answer the Checklist", "Answer", project_answer},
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
        gtk_box_append(self->box, label_new(text, NULL));
        gtk_box_append(self->box, GTK_WIDGET(choice));
        g_ptr_array_add(self->choices, choice);
    }
}

static void refresh(gpointer widget, const Record *record)
{
    FaganChecklistView *self = widget;
    const Inspection *inspection = record->inspection;

    if (g_strcmp0(self->built_for, inspection->plan->id) != 0) {
        g_free(self->built_for);
        self->built_for = g_strdup(inspection->plan->id);
        build(self, inspection);
    }
    const gboolean can_answer = fagan_session_permits(self->session, ACT_ANSWER, self->cannot);
    if (inspection->questions->len == 0)
        label_show(self->cannot, "This inspection has no checklist.");
    for (guint i = 0; i < self->choices->len; i++) {
        const int answer = record->viewer ? g_array_index(record->viewer->answers, int, i) : UNSET;
        fagan_choice_set(self->choices->pdata[i], term_name(&answer_terms, answer));
        gtk_widget_set_sensitive(self->choices->pdata[i], can_answer);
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
