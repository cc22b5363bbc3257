#include "forms/form.h"

#include "inspection/error.h"
#include "widgets/parts.h"

typedef struct {
    gsize slot;
    GtkWidget *control;
    char *if_ticked;
    char *if_empty;
    char *unchanged;
} Input;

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
    GtkSizeGroup *labels;
    gboolean sending;
};

G_DEFINE_FINAL_TYPE(FaganForm, fagan_form, ADW_TYPE_WINDOW)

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
    gtk_box_append(self->rows, row);
    gtk_widget_set_visible(self->scroller, TRUE);
}

GtkLabel *fagan_form_add_text(FaganForm *self, const char *text, const char *style)
{
    enum { NARROWER_THAN_THE_FORM = 56 }; /* so the form is tall enough for its lines */
    GtkLabel *label = GTK_LABEL(label_new(text, style));

    gtk_label_set_max_width_chars(label, NARROWER_THAN_THE_FORM);
    append(self, GTK_WIDGET(label));
    return label;
}

/* `shown` is the control, or what holds it. */
static void add_row(FaganForm *self, const Field *field, GtkWidget *control, GtkWidget *shown)
{
    const Input input = {field->slot, control, g_strdup(field->initial), g_strdup(field->if_empty),
                         NULL};
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", field->label, "xalign", 1.0F, NULL);

    gtk_widget_add_css_class(label, "dim-label");
    gtk_size_group_add_widget(self->labels, label);
    gtk_widget_set_hexpand(shown, TRUE);
    gtk_box_append(GTK_BOX(row), label);
    gtk_box_append(GTK_BOX(row), shown);
    append(self, row);
    g_array_append_val(self->inputs, input);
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

void fagan_form_move_below(FaganForm *self, GtkEditable *other)
{
    gtk_box_reorder_child_after(self->rows, gtk_widget_get_last_child(GTK_WIDGET(self->rows)),
                                gtk_widget_get_parent(gtk_widget_get_parent(GTK_WIDGET(other))));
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

void fagan_form_add_check(FaganForm *self, const Field *field, gboolean ticked)
{
    GtkWidget *check =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", field->hint, "active", ticked, NULL);

    add_row(self, field, check, check);
}

/* NULL if it is empty, and stands for nothing. */
static char *read_input(const Input *input)
{
    g_autofree char *text = NULL;

    if (GTK_IS_EDITABLE(input->control))
        text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(input->control))));
    else if (GTK_IS_TEXT_VIEW(input->control))
        text = text_view_text(GTK_TEXT_VIEW(input->control));
    else if (FAGAN_IS_CHOICE(input->control))
        text = g_strdup(fagan_choice_get(FAGAN_CHOICE(input->control)));
    else if (gtk_check_button_get_active(GTK_CHECK_BUTTON(input->control)))
        return g_strdup(input->if_ticked);
    return text && *text ? g_steal_pointer(&text) : g_strdup(input->if_empty);
}

void fagan_form_send_only_changes(FaganForm *self)
{
    for (guint i = 0; i < self->inputs->len; i++) {
        Input *input = &g_array_index(self->inputs, Input, i);
        input->unchanged = read_input(input);
    }
}

static GPtrArray *list_from(GStrv texts)
{
    GPtrArray *list = g_ptr_array_new_null_terminated(1, NULL, TRUE);

    for (; texts && *texts; texts++)
        g_ptr_array_add(list, *texts);
    return list;
}

/* What the request borrows is put in `texts` and `lists`. */
static void fill(FaganForm *self, Request *request, GPtrArray *texts, GHashTable *lists)
{
    for (guint i = 0; i < self->inputs->len; i++) {
        const Input *input = &g_array_index(self->inputs, Input, i);
        char *text = read_input(input);

        g_ptr_array_add(texts, text);
        if (!text || g_strcmp0(text, input->unchanged) == 0)
            continue;
        if (input->slot < SLOT(scope)) {
            G_STRUCT_MEMBER(const char *, request, input->slot) = text;
            continue;
        }
        gpointer slot = GSIZE_TO_POINTER(input->slot);
        if (!g_hash_table_contains(lists, slot))
            g_hash_table_insert(lists, slot,
                                list_from(G_STRUCT_MEMBER(GStrv, request, input->slot)));
        GPtrArray *list = g_hash_table_lookup(lists, slot);
        g_ptr_array_add(list, text);
        G_STRUCT_MEMBER(gpointer *, request, input->slot) = list->pdata;
    }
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
    gtk_button_set_label(self->cancel, can_retry ? "Cancel" : "Close");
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
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) lists =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autofree char *override = g_strstrip(g_strdup(gtk_editable_get_text(self->override)));
    Request request = *self->request;

    if (self->sending)
        return;
    self->sending = TRUE;
    fill(self, &request, texts, lists);
    request.override = *override ? override : NULL;
    g_signal_emit_by_name(self, "checking", &request);
    fagan_session_perform(self->session, self->use_case, &request, self, on_reply);
}

/* Typing goes to the first field. With none, Enter confirms. */
void fagan_form_present(FaganForm *self)
{
    const gboolean first_time = !gtk_widget_get_visible(GTK_WIDGET(self));

    gtk_window_present(GTK_WINDOW(self));
    if (!first_time)
        return;
    GtkWidget *first = self->inputs->len ? g_array_index(self->inputs, Input, 0).control
                                         : GTK_WIDGET(self->confirm);
    if (!gtk_widget_grab_focus(first))
        gtk_widget_child_focus(first, GTK_DIR_TAB_FORWARD);
}

static void confirm(GtkWidget *widget, const char *action, GVariant *parameter)
{
    fagan_form_attempt(FAGAN_FORM(widget));
}

static void clear_input(gpointer data)
{
    g_free(((Input *)data)->if_ticked);
    g_free(((Input *)data)->if_empty);
    g_free(((Input *)data)->unchanged);
}

static void fagan_form_finalize(GObject *object)
{
    FaganForm *self = FAGAN_FORM(object);

    g_object_unref(self->session);
    g_object_unref(self->labels);
    g_array_unref(self->inputs);
    request_free(self->request);
    G_OBJECT_CLASS(fagan_form_parent_class)->finalize(object);
}

static void fagan_form_class_init(FaganFormClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_form_finalize;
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
    self->inputs = g_array_new(FALSE, FALSE, sizeof(Input));
    self->labels = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    g_array_set_clear_func(self->inputs, clear_input);
    gtk_widget_init_template(GTK_WIDGET(self));
}
