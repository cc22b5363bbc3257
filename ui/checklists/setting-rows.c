#include "checklists/setting-rows.h"

#include "checklists/upkeep.h"
#include "project/team.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

typedef struct {
    FaganSession *session;
    const SettingSpec *spec;
    GtkEditable *entry;
    GtkWidget *reset;
    GtkLabel *refusal;
    int value;  /* in the file */
    char *sent; /* the entry's text when it last showed the file, or was sent to it */
} Number;

typedef struct {
    FaganSession *session;
    int list;
    GtkListBox *rows;
    GtkEditable *entry;
    GtkLabel *refusal;
    GStrv values;
} List;

static gpointer state_of(gpointer widget)
{
    return g_object_get_data(widget, "setting");
}

/* `rest` goes at the end of the row, and `refusal` under it. */
static GtkWidget *row_new(GtkWidget *first, GtkWidget *rest, GtkLabel **refusal)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);

    gtk_widget_set_hexpand(first, TRUE);
    gtk_widget_set_valign(rest, GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(line), first);
    gtk_box_append(GTK_BOX(line), rest);
    gtk_box_append(GTK_BOX(box), line);
    if (refusal) {
        *refusal = GTK_LABEL(label_new(NULL, "error"));
        label_show(*refusal, NULL);
        gtk_box_append(GTK_BOX(box), GTK_WIDGET(*refusal));
    }
    return g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE, "focusable",
                        FALSE, NULL);
}

/* Takes the name. */
static GtkWidget *icon_button_new(const char *icon, char *name)
{
    g_autofree char *taken = name;
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE,
                                     "tooltip-text", taken, NULL);

    widget_name(button, taken);
    return button;
}

/* Shows the reply's refusal, or else tells of the change. */
static gboolean report(FaganSession *session, const Job *job, GtkLabel *refusal, UseCase *undo,
                       const char *undo_value)
{
    const Outcome *outcome = job->result;

    label_show(refusal, outcome ? NULL : job->error->message);
    if (outcome)
        fagan_session_offer_undo(session, outcome->remarks->pdata[0], undo,
                                 &(Request){.name = job->request->name, .value = undo_value});
    return outcome != NULL;
}

static void on_number_set(gpointer row, const Job *job)
{
    const Number *number = state_of(row);
    g_autofree char *former = g_strdup_printf("%d", number->value);

    report(number->session, job, number->refusal, project_set_setting, former);
}

static void send_number(gpointer row)
{
    Number *number = state_of(row);
    const char *text = gtk_editable_get_text(number->entry);

    if (!number->sent || g_str_equal(text, number->sent))
        return;
    g_free(number->sent);
    number->sent = g_strdup(text);
    fagan_session_perform(number->session, project_set_setting,
                          &(Request){.name = number->spec->name, .value = text}, row,
                          on_number_set);
}

static void reset_number(gpointer row)
{
    const Number *number = state_of(row);

    gtk_widget_grab_focus(GTK_WIDGET(number->entry));
    fagan_session_perform(number->session, project_reset_setting,
                          &(Request){.name = number->spec->name}, row, on_number_set);
}

static void number_free(gpointer number)
{
    g_free(((Number *)number)->sent);
    g_free(number);
}

GtkWidget *number_row_new(FaganSession *session, Setting setting)
{
    const SettingSpec *spec = &setting_specs[setting];
    Number *number = g_memdup2(&(Number){.session = session, .spec = spec}, sizeof(Number));
    g_autofree char *fallback = g_strdup_printf(_("Default %d"), spec->fallback);
    GtkWidget *words = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    GtkWidget *controls = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *row = row_new(words, controls, &number->refusal);
    GtkEventController *focus = gtk_event_controller_focus_new();

    number->entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 7, "max-width-chars", 7, "xalign",
                                 1.0F, "input-purpose", GTK_INPUT_PURPOSE_DIGITS, NULL);
    number->reset =
        icon_button_new("edit-undo-symbolic", g_strdup_printf(_("Reset %s"), _(spec->label)));
    widget_name(GTK_WIDGET(number->entry), _(spec->label));
    gtk_accessible_update_property(GTK_ACCESSIBLE(number->entry),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, _(spec->meaning), -1);
    gtk_box_append(GTK_BOX(words), label_new(_(spec->label), NULL));
    gtk_box_append(GTK_BOX(words), label_new(_(spec->meaning), "aside"));
    gtk_box_append(GTK_BOX(controls), g_object_new(GTK_TYPE_LABEL, "label", fallback, "css-classes",
                                                   (const char *[]){"aside", NULL}, NULL));
    gtk_box_append(GTK_BOX(controls), GTK_WIDGET(number->entry));
    gtk_box_append(GTK_BOX(controls), number->reset);
    gtk_widget_add_controller(GTK_WIDGET(number->entry), focus);
    g_object_set_data_full(G_OBJECT(row), "setting", number, number_free);
    g_signal_connect_object(focus, "leave", G_CALLBACK(send_number), row, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(number->entry, "activate", G_CALLBACK(send_number), row);
    g_signal_connect_swapped(number->reset, "clicked", G_CALLBACK(reset_number), row);
    keep_on_leaving(row, send_number);
    return row;
}

void number_row_show(GtkWidget *row, int value)
{
    Number *number = state_of(row);
    const char *text = gtk_editable_get_text(number->entry);
    const gboolean being_typed = number->sent && !g_str_equal(text, number->sent);
    const gboolean refused = gtk_widget_get_visible(GTK_WIDGET(number->refusal));
    const gboolean changed = number->value != value;

    number->value = value;
    gtk_widget_set_sensitive(number->reset, value != number->spec->fallback);
    if (being_typed || (refused && !changed))
        return;
    g_free(number->sent);
    number->sent = g_strdup_printf("%d", value);
    if (!g_str_equal(text, number->sent))
        gtk_editable_set_text(number->entry, number->sent);
    label_show(number->refusal, NULL);
}

static void on_added(gpointer group, const Job *job)
{
    const List *list = state_of(group);

    if (report(list->session, job, list->refusal, project_remove_from_setting,
               job->request->value) &&
        g_str_equal(gtk_editable_get_text(list->entry), job->request->value))
        gtk_editable_set_text(list->entry, "");
}

static void add_value(gpointer group)
{
    const List *list = state_of(group);

    fagan_session_perform(list->session, project_add_to_setting,
                          &(Request){.name = list_specs[list->list].name,
                                     .value = gtk_editable_get_text(list->entry)},
                          group, on_added);
}

static void on_removed(gpointer group, const Job *job)
{
    const List *list = state_of(group);

    report(list->session, job, list->refusal, project_add_to_setting, job->request->value);
}

static void remove_value(gpointer group, GtkWidget *button)
{
    const List *list = state_of(group);
    const int index = gtk_list_box_row_get_index(
        GTK_LIST_BOX_ROW(gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW)));

    gtk_widget_grab_focus(GTK_WIDGET(list->entry));
    fagan_session_perform(
        list->session, project_remove_from_setting,
        &(Request){.name = list_specs[list->list].name, .value = list->values[index]}, group,
        on_removed);
}

static void list_free(gpointer list)
{
    g_strfreev(((List *)list)->values);
    g_free(list);
}

GtkWidget *list_group_new(FaganSession *session, int list)
{
    const ListSpec *spec = &list_specs[list];
    const char *hint = list == LIST_CRITERIA
                           ? _("Add one, such as “It builds without warnings”")
                           : _("Add a target, such as line 80%, mcdc 100% or mutants 70%");
    List *state = g_memdup2(&(List){session, list, .values = g_new0(char *, 1)}, sizeof(List));
    GtkWidget *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _(spec->label),
                                    "description", _(spec->meaning), NULL);
    GtkWidget *add =
        icon_button_new("list-add-symbolic", g_strdup_printf(_("Add to %s"), _(spec->label)));

    state->rows = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    state->entry = g_object_new(
        GTK_TYPE_ENTRY, "placeholder-text",
        list >= LIST_CRITERIA ? hint : _("Add a folder, a file, or a pattern such as src/*.c"),
        NULL);
    widget_name(GTK_WIDGET(state->entry), _(spec->label));
    gtk_widget_add_css_class(GTK_WIDGET(state->rows), "boxed-list");
    gtk_list_box_append(state->rows, row_new(GTK_WIDGET(state->entry), add, &state->refusal));
    adw_preferences_group_add(ADW_PREFERENCES_GROUP(group), GTK_WIDGET(state->rows));
    g_object_set_data_full(G_OBJECT(group), "setting", state, list_free);
    g_signal_connect_swapped(state->entry, "activate", G_CALLBACK(add_value), group);
    g_signal_connect_swapped(add, "clicked", G_CALLBACK(add_value), group);
    return group;
}

void list_group_show(GtkWidget *group, const Settings *settings)
{
    enum { MOST_ROWS = 100 };
    List *list = state_of(group);
    g_autoptr(GPtrArray) values = settings_list(settings, list->list);
    g_autofree char *more =
        values->len > MOST_ROWS
            ? g_strdup_printf(_("%s. These are the first %d of %u; Edit as Text shows all."),
                              _(list_specs[list->list].meaning), MOST_ROWS, values->len)
            : NULL;

    if (g_strv_equal((const char *const *)list->values, (const char *const *)values->pdata))
        return;
    while (gtk_list_box_get_row_at_index(list->rows, 1))
        gtk_list_box_remove(list->rows, GTK_WIDGET(gtk_list_box_get_row_at_index(list->rows, 0)));
    g_strfreev(list->values);
    list->values = g_strdupv((GStrv)values->pdata);
    for (int i = 0; list->values[i] && i < MOST_ROWS; i++) {
        GtkWidget *label =
            label_new(list->values[i], list->list == LIST_CRITERIA ? NULL : "monospace");
        GtkWidget *remove = icon_button_new("list-remove-symbolic",
                                            g_strdup_printf(_("Remove %s"), list->values[i]));

        g_signal_connect_swapped(remove, "clicked", G_CALLBACK(remove_value), group);
        gtk_list_box_insert(list->rows, row_new(label, remove, NULL), i);
    }
    g_object_set(group, "description", more ? more : _(list_specs[list->list].meaning), NULL);
}
