#include "widgets/choice.h"

#include "widgets/parts.h"

struct _FaganChoice {
    AdwBin parent;
    GPtrArray *values;
    GtkStringList *labels;
    glong letters;
    guint chosen; /* or GTK_INVALID_LIST_POSITION */
};

G_DEFINE_FINAL_TYPE(FaganChoice, fagan_choice, ADW_TYPE_BIN)

FaganChoice *fagan_choice_new(void)
{
    return g_object_new(FAGAN_TYPE_CHOICE, NULL);
}

void fagan_choice_add(FaganChoice *self, const char *value, const char *label)
{
    enum { MOST_LETTERS = 56 };
    g_autofree char *shown =
        g_utf8_strlen(label, -1) > MOST_LETTERS
            ? g_strdup_printf("%.*s…", (int)(g_utf8_offset_to_pointer(label, MOST_LETTERS) - label),
                              label)
            : g_strdup(label);

    g_ptr_array_add(self->values, g_strdup(value));
    gtk_string_list_append(self->labels, g_strdelimit(shown, "\n", ' '));
    self->letters += g_utf8_strlen(shown, -1);
}

void fagan_choice_add_terms(FaganChoice *self, const Terms *terms)
{
    for (int i = 0; i < terms->count; i++)
        fagan_choice_add(self, term_name(terms, i), term_words(terms, i));
}

static void show_chosen(FaganChoice *self)
{
    GtkWidget *control = adw_bin_get_child(ADW_BIN(self));
    guint index = 0;

    if (GTK_IS_DROP_DOWN(control)) {
        self->chosen = self->chosen < self->values->len ? self->chosen : 0;
        gtk_drop_down_set_selected(GTK_DROP_DOWN(control), self->chosen);
        return;
    }
    for (GtkWidget *button = gtk_widget_get_first_child(control); button;
         button = gtk_widget_get_next_sibling(button))
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), index++ == self->chosen);
}

static void choose(FaganChoice *self, guint index)
{
    const gboolean changed = index != self->chosen;

    self->chosen = index;
    show_chosen(self);
    if (changed)
        g_signal_emit_by_name(self, "chosen");
}

static void on_clicked(FaganChoice *self, GtkWidget *button)
{
    guint index = 0;

    while ((button = gtk_widget_get_prev_sibling(button)))
        index++;
    choose(self, index);
}

static void on_selected(FaganChoice *self, GParamSpec *property, GtkDropDown *drop_down)
{
    choose(self, gtk_drop_down_get_selected(drop_down));
}

static GtkWidget *buttons_new(FaganChoice *self)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_START, NULL);

    gtk_widget_add_css_class(box, "linked");
    for (guint i = 0; i < self->values->len; i++) {
        GtkWidget *button =
            gtk_toggle_button_new_with_label(gtk_string_list_get_string(self->labels, i));
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_clicked), self);
        gtk_box_append(GTK_BOX(box), button);
    }
    return box;
}

void fagan_choice_offer(FaganChoice *self, const char *name)
{
    enum { FEW = 4, SHORT = 36 };
    GtkWidget *control = NULL;

    if (self->values->len <= FEW && self->letters <= SHORT) {
        control = buttons_new(self);
    } else {
        control = gtk_drop_down_new(G_LIST_MODEL(g_object_ref(self->labels)), NULL);
        g_signal_connect_swapped(control, "notify::selected", G_CALLBACK(on_selected), self);
        widget_name(gtk_widget_get_first_child(control), name); /* its button has the focus */
    }
    widget_name(control, name);
    adw_bin_set_child(ADW_BIN(self), control);
    show_chosen(self);
}

void fagan_choice_set(FaganChoice *self, const char *value)
{
    self->chosen = GTK_INVALID_LIST_POSITION;
    for (guint i = 0; i < self->values->len; i++) {
        if (g_strcmp0(self->values->pdata[i], value) == 0)
            self->chosen = i;
    }
    show_chosen(self);
}

const char *fagan_choice_get(FaganChoice *self)
{
    return self->chosen < self->values->len ? self->values->pdata[self->chosen] : NULL;
}

static void fagan_choice_finalize(GObject *object)
{
    FaganChoice *self = FAGAN_CHOICE(object);

    g_ptr_array_unref(self->values);
    g_object_unref(self->labels);
    G_OBJECT_CLASS(fagan_choice_parent_class)->finalize(object);
}

static void fagan_choice_class_init(FaganChoiceClass *class)
{
    G_OBJECT_CLASS(class)->finalize = fagan_choice_finalize;
    g_signal_new("chosen", FAGAN_TYPE_CHOICE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void fagan_choice_init(FaganChoice *self)
{
    self->values = g_ptr_array_new_with_free_func(g_free);
    self->labels = gtk_string_list_new(NULL);
    self->chosen = GTK_INVALID_LIST_POSITION;
}
