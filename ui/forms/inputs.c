#include "forms/inputs.h"

#include "widgets/parts.h"

typedef struct {
    gsize slot;
    GtkWidget *control;
    char *if_ticked;
    char *if_empty;
    char *unchanged;
} Input;

static void clear_input(gpointer data)
{
    Input *input = data;

    g_object_unref(input->control);
    g_free(input->if_ticked);
    g_free(input->if_empty);
    g_free(input->unchanged);
}

GArray *inputs_new(void)
{
    GArray *inputs = g_array_new(FALSE, FALSE, sizeof(Input));

    g_array_set_clear_func(inputs, clear_input);
    return inputs;
}

void inputs_add(GArray *inputs, const Field *field, GtkWidget *control)
{
    const Input input = {field->slot, g_object_ref(control), g_strdup(field->initial),
                         g_strdup(field->if_empty), NULL};

    g_array_append_val(inputs, input);
}

void inputs_redirect(GArray *inputs, GtkWidget *control, gsize slot)
{
    for (guint i = 0; i < inputs->len; i++) {
        Input *input = &g_array_index(inputs, Input, i);
        if (input->control == control)
            input->slot = slot;
    }
}

/* A closed popover hides its controls, but they still count. */
static gboolean is_in_use(GtkWidget *widget)
{
    while (widget && !FAGAN_IS_FORM(widget) &&
           (gtk_widget_get_visible(widget) || GTK_IS_POPOVER(widget)))
        widget = gtk_widget_get_parent(widget);
    return FAGAN_IS_FORM(widget);
}

/* NULL if it is empty, and stands for nothing. */
static char *read_input(const Input *input)
{
    g_autofree char *text = NULL;

    if (!is_in_use(input->control))
        return NULL;
    if (GTK_IS_EDITABLE(input->control))
        text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(input->control))));
    else if (GTK_IS_TEXT_VIEW(input->control))
        text = text_view_text(GTK_TEXT_VIEW(input->control));
    else if (FAGAN_IS_CHOICE(input->control))
        text = g_strdup(fagan_choice_get(FAGAN_CHOICE(input->control)));
    else if (!GTK_IS_CHECK_BUTTON(input->control) ||
             gtk_check_button_get_active(GTK_CHECK_BUTTON(input->control)))
        return g_strdup(input->if_ticked);
    return text && *text ? g_steal_pointer(&text) : g_strdup(input->if_empty);
}

void inputs_settle(GArray *inputs)
{
    for (guint i = 0; i < inputs->len; i++) {
        Input *input = &g_array_index(inputs, Input, i);
        g_free(input->unchanged);
        input->unchanged = read_input(input);
    }
}

gboolean inputs_focus(GArray *inputs)
{
    for (guint i = 0; i < inputs->len; i++) {
        GtkWidget *control = g_array_index(inputs, Input, i).control;
        if (is_in_use(control) && (gtk_widget_grab_focus(control) ||
                                   gtk_widget_child_focus(control, GTK_DIR_TAB_FORWARD)))
            return TRUE;
    }
    return FALSE;
}

static void add_to_list(Request *request, gsize slot, char *text, GHashTable *lists)
{
    GPtrArray *list = g_hash_table_lookup(lists, GSIZE_TO_POINTER(slot));

    if (!list) {
        list = g_ptr_array_new_null_terminated(1, NULL, TRUE);
        g_hash_table_insert(lists, GSIZE_TO_POINTER(slot), list);
        for (GStrv given = G_STRUCT_MEMBER(GStrv, request, slot); given && *given; given++)
            g_ptr_array_add(list, *given);
    }
    g_ptr_array_add(list, text);
    G_STRUCT_MEMBER(gpointer *, request, slot) = list->pdata;
}

Request *inputs_read(const GArray *inputs, const Request *base)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) lists =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    Request request = *base;

    for (guint i = 0; i < inputs->len; i++) {
        const Input *input = &g_array_index(inputs, Input, i);
        char *text = read_input(input);

        g_ptr_array_add(texts, text);
        if (!text || g_strcmp0(text, input->unchanged) == 0)
            continue;
        if (input->slot < SLOT(scope))
            G_STRUCT_MEMBER(const char *, &request, input->slot) = text;
        else if (input->slot <= SLOT(notes))
            add_to_list(&request, input->slot, text, lists);
        else
            G_STRUCT_MEMBER(gboolean, &request, input->slot) = TRUE;
    }
    return request_copy(&request);
}
