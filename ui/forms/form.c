#include "forms/form.h"

#include "forms/inputs.h"
#include "inspection/error.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

struct _FaganForm {
    AdwWindow parent;
    GtkButton *cancel;
    GtkButton *confirm;
    GtkBox *rows;
    GtkWidget *scroller;
    GtkLabel *refusal;
    GtkWidget *gate;
    GtkEditable *override;

    FaganSession *session;
    UseCase *use_case;
    Request *request;
    GArray *inputs;
    GtkBox *column; /* that new rows go into */
    gboolean sending;
};

G_DEFINE_FINAL_TYPE(FaganForm, fagan_form, ADW_TYPE_WINDOW)

Purpose purpose_translated(Purpose purpose)
{
    return (Purpose){_(purpose.title), _(purpose.confirm), purpose.use_case};
}

FaganForm *fagan_form_new(gpointer parent, FaganSession *session, Purpose purpose,
                          const Request *request)
{
    FaganForm *self = g_object_new(FAGAN_TYPE_FORM, "title", purpose.title, "transient-for",
                                   gtk_widget_get_root(parent), NULL);

    self->session = g_object_ref(session);
    self->use_case = purpose.use_case;
    self->request = request_copy(request);
    gtk_button_set_label(self->confirm, purpose.confirm);
    return self;
}

static void append(FaganForm *self, GtkWidget *row)
{
    gtk_box_append(self->column, row);
    gtk_widget_set_visible(self->scroller, TRUE);
}

void fagan_form_add_widget(FaganForm *self, GtkWidget *widget)
{
    append(self, widget);
}

GtkBox *fagan_form_add_group(FaganForm *self)
{
    GtkWidget *group = gtk_box_new(GTK_ORIENTATION_VERTICAL, gtk_box_get_spacing(self->column));

    g_object_set_data(G_OBJECT(group), "labels",
                      g_object_get_data(G_OBJECT(self->column), "labels"));
    append(self, group);
    return GTK_BOX(group);
}

GtkBox *fagan_form_continue_in(FaganForm *self, GtkBox *column)
{
    GtkBox *former = self->column;

    self->column = column ? column : self->rows;
    if (!g_object_get_data(G_OBJECT(self->column), "labels"))
        g_object_set_data_full(G_OBJECT(self->column), "labels",
                               gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL), g_object_unref);
    return former;
}

void fagan_form_add_footer(FaganForm *self, GtkWidget *footer)
{
    gtk_box_append(GTK_BOX(adw_window_get_content(ADW_WINDOW(self))), footer);
}

GtkLabel *fagan_form_add_text(FaganForm *self, const char *text, const char *style)
{
    enum { NARROWER_THAN_THE_FORM = 56 }; /* so the form is tall enough for its lines */
    GtkLabel *label = GTK_LABEL(label_new(text, style));

    gtk_label_set_max_width_chars(label, NARROWER_THAN_THE_FORM);
    append(self, GTK_WIDGET(label));
    return label;
}

GtkWidget *fagan_form_add_row(FaganForm *self, const char *name, GtkWidget *shown)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 1.0F, NULL);

    gtk_widget_add_css_class(label, "dim-label");
    gtk_size_group_add_widget(g_object_get_data(G_OBJECT(self->column), "labels"), label);
    gtk_widget_set_hexpand(shown, TRUE);
    gtk_box_append(GTK_BOX(row), label);
    gtk_box_append(GTK_BOX(row), shown);
    append(self, row);
    return row;
}

void fagan_form_changed(FaganForm *self)
{
    g_signal_emit_by_name(self, "changed");
}

void fagan_form_bind(FaganForm *self, const Field *field, gpointer control)
{
    const char *signal = GTK_IS_EDITABLE(control)       ? "changed"
                         : GTK_IS_CHECK_BUTTON(control) ? "toggled"
                         : FAGAN_IS_CHOICE(control)     ? "chosen"
                                                        : NULL;

    inputs_add(self->inputs, field, control);
    if (signal)
        g_signal_connect_object(control, signal, G_CALLBACK(fagan_form_changed), self,
                                G_CONNECT_SWAPPED);
}

void fagan_form_redirect(FaganForm *self, gpointer control, gsize slot)
{
    inputs_redirect(self->inputs, control, slot);
}

/* `shown` is the control, or what holds it. */
static void add_row(FaganForm *self, const Field *field, GtkWidget *control, GtkWidget *shown)
{
    fagan_form_add_row(self, field->label, shown);
    fagan_form_bind(self, field, control);
}

GtkEditable *fagan_form_add_entry(FaganForm *self, const Field *field)
{
    GtkWidget *linked = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", field->initial ? field->initial : "",
                                    "placeholder-text", field->hint, "activates-default", TRUE,
                                    "hexpand", TRUE, NULL);

    widget_name(entry, field->label);
    gtk_widget_add_css_class(linked, "linked");
    gtk_box_append(GTK_BOX(linked), entry);
    add_row(self, field, entry, linked);
    return GTK_EDITABLE(entry);
}

void fagan_form_add_beside(GtkEditable *entry, GtkWidget *button)
{
    gtk_box_append(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(entry))), button);
}

GtkWidget *fagan_form_row_of(GtkEditable *entry)
{
    return gtk_widget_get_parent(gtk_widget_get_parent(GTK_WIDGET(entry)));
}

void fagan_form_add_paragraph(FaganForm *self, const Field *field)
{
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR,
                                   "accepts-tab", FALSE, NULL);
    GtkWidget *frame = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "min-content-height",
                                    96, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);

    widget_name(view, field->label);
    gtk_widget_add_css_class(frame, "writing");
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)),
                             field->initial ? field->initial : "", -1);
    add_row(self, field, view, frame);
}

void fagan_form_add_choice(FaganForm *self, const Field *field, FaganChoice *choice)
{
    fagan_choice_offer(choice, field->label);
    fagan_choice_set(choice, field->initial);
    add_row(self, field, GTK_WIDGET(choice), GTK_WIDGET(choice));
}

GtkCheckButton *fagan_form_add_check(FaganForm *self, const Field *field, gboolean ticked)
{
    GtkWidget *check =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", field->hint, "active", ticked, NULL);

    add_row(self, field, check, check);
    return GTK_CHECK_BUTTON(check);
}

GtkCheckButton *fagan_form_add_flag(FaganForm *self, const Field *field, gboolean ticked)
{
    Field flag = *field;

    flag.initial = "yes";
    return fagan_form_add_check(self, &flag, ticked);
}

void fagan_form_send_only_changes(FaganForm *self)
{
    inputs_settle(self->inputs);
}

Request *fagan_form_request(FaganForm *self)
{
    return inputs_read(self->inputs, self->request);
}

static void show_refusal(FaganForm *self, const GError *error)
{
    const gboolean gate = g_error_matches(error, FAGAN_ERROR, FAGAN_ERROR_GATE);
    const gboolean can_retry = gate || self->inputs->len > 0 || gtk_widget_get_visible(self->gate);
    g_autofree char *message = g_utf8_make_valid(error->message, -1);

    label_show(self->refusal, message);
    gtk_widget_set_css_classes(GTK_WIDGET(self->refusal),
                               (const char *[]){"notice", gate ? NULL : "refusal", NULL});
    gtk_widget_set_visible(GTK_WIDGET(self->confirm), can_retry);
    gtk_button_set_label(self->cancel, can_retry ? _("Cancel") : _("Close"));
    if (gate)
        gtk_widget_set_visible(self->gate, TRUE);
    fagan_form_present(self);
    if (gate)
        gtk_widget_grab_focus(GTK_WIDGET(self->override));
}

static void on_reply(gpointer owner, const Job *job)
{
    FaganForm *self = owner;
    const Outcome *outcome = job->result;
    g_autoptr(GString) remarks = g_string_new(NULL);

    self->sending = FALSE;
    if (!outcome) {
        show_refusal(self, job->error);
        return;
    }
    for (guint i = 0; i < outcome->remarks->len; i++)
        g_string_append_printf(remarks, "%s%s", i ? " " : "",
                               (const char *)outcome->remarks->pdata[i]);
    if (remarks->len > 0)
        fagan_session_tell(self->session, remarks->str);
    g_signal_emit_by_name(self, "done", job);
    gtk_window_destroy(GTK_WINDOW(self));
}

void fagan_form_attempt(FaganForm *self)
{
    g_autoptr(Request) filled = fagan_form_request(self);
    g_autofree char *override = g_strstrip(g_strdup(gtk_editable_get_text(self->override)));
    Request request = *filled;

    if (self->sending)
        return;
    self->sending = TRUE;
    request.override = *override ? override : NULL;
    g_signal_emit_by_name(self, "checking", &request);
    fagan_session_perform(self->session, self->use_case, &request, self, on_reply);
}

void fagan_form_fit(FaganForm *self)
{
    enum { LEAST = 160, MARGIN = 12, SMALL_SCREEN = 600 };
    GtkWindow *parent = gtk_window_get_transient_for(GTK_WINDOW(self));
    int room = MAX(parent ? gtk_widget_get_height(GTK_WIDGET(parent)) : 0, SMALL_SCREEN) - MARGIN;
    int width = 0;

    g_object_get(self, "default-width", &width, NULL);
    for (GtkWidget *part = gtk_widget_get_first_child(gtk_widget_get_parent(self->scroller)); part;
         part = gtk_widget_get_next_sibling(part)) {
        int least_width = 0;
        int height = 0;

        if (part == self->scroller)
            continue;
        gtk_widget_measure(part, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
        gtk_widget_measure(part, GTK_ORIENTATION_VERTICAL, MAX(width, least_width), NULL, &height,
                           NULL, NULL);
        room -= height;
    }
    gtk_scrolled_window_set_max_content_height(GTK_SCROLLED_WINDOW(self->scroller),
                                               MAX(room, LEAST));
}

/* Typing goes to the first field, unless the caller chose another. With none, Enter confirms. */
void fagan_form_present(FaganForm *self)
{
    const gboolean first_time = !gtk_widget_get_visible(GTK_WIDGET(self));
    const gboolean chosen = gtk_window_get_focus(GTK_WINDOW(self)) != NULL;

    fagan_form_fit(self);
    gtk_window_present(GTK_WINDOW(self));
    if (first_time && !chosen && !inputs_focus(self->inputs))
        gtk_widget_grab_focus(GTK_WIDGET(self->confirm));
}

static void confirm(GtkWidget *widget, const char *action, GVariant *parameter)
{
    fagan_form_attempt(FAGAN_FORM(widget));
}

static void fagan_form_finalize(GObject *object)
{
    FaganForm *self = FAGAN_FORM(object);

    g_object_unref(self->session);
    g_array_unref(self->inputs);
    request_free(self->request);
    G_OBJECT_CLASS(fagan_form_parent_class)->finalize(object);
}

static void fagan_form_class_init(FaganFormClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_form_finalize;
    g_signal_new("changed", FAGAN_TYPE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("checking", FAGAN_TYPE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 1, G_TYPE_POINTER);
    g_signal_new("done", FAGAN_TYPE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
    gtk_widget_class_install_action(widget, "form.confirm", NULL, confirm);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "forms/form.ui");
    gtk_widget_class_bind_template_child(widget, FaganForm, cancel);
    gtk_widget_class_bind_template_child(widget, FaganForm, confirm);
    gtk_widget_class_bind_template_child(widget, FaganForm, rows);
    gtk_widget_class_bind_template_child(widget, FaganForm, scroller);
    gtk_widget_class_bind_template_child(widget, FaganForm, refusal);
    gtk_widget_class_bind_template_child(widget, FaganForm, gate);
    gtk_widget_class_bind_template_child(widget, FaganForm, override);
}

static void fagan_form_init(FaganForm *self)
{
    self->inputs = inputs_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    fagan_form_continue_in(self, NULL);
}
