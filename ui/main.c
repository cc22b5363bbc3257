#include "window.h"

#include "widgets/card-list.h"
#include "widgets/choice.h"
#include "widgets/source-view.h"

#include <gtksourceview/gtksource.h>
#include <locale.h>

/* GTK 4.8 gives screen readers every page of a stack, and one that is out of sight may still hold
 * the drafts of whoever acted before. */
static gboolean hide_other_pages(GSignalInvocationHint *hint, guint count, const GValue *values,
                                 gpointer data)
{
    GtkWidget *shown = g_value_get_object(values);
    GtkWidget *stack = gtk_widget_get_parent(shown);

    if (!GTK_IS_STACK(stack) && !ADW_IS_VIEW_STACK(stack))
        return TRUE;
    for (GtkWidget *page = gtk_widget_get_first_child(stack); page;
         page = gtk_widget_get_next_sibling(page))
        gtk_accessible_update_state(GTK_ACCESSIBLE(page), GTK_ACCESSIBLE_STATE_HIDDEN,
                                    page != shown, -1);
    return TRUE;
}

/* GtkSourceView highlights lines while it draws them, which can resize a scrollbar in mid-frame.
 * GTK then warns, and draws it in the next frame. */
static GLogWriterOutput write_log(GLogLevelFlags level, const GLogField *fields, gsize count,
                                  gpointer data)
{
    for (gsize i = 0; i < count; i++) {
        if (g_str_equal(fields[i].key, "MESSAGE") && fields[i].length < 0 &&
            g_str_has_prefix(fields[i].value, "Trying to snapshot GtkGizmo"))
            return G_LOG_WRITER_HANDLED;
    }
    return g_log_writer_default(level, fields, count, data);
}

/* From a notification. */
static void show_inspection(GSimpleAction *action, GVariant *target, gpointer application)
{
    const char *inspection = NULL;
    guint id = 0;

    g_variant_get(target, "(u&s)", &id, &inspection);
    GtkWindow *window = gtk_application_get_window_by_id(application, id);
    if (FAGAN_IS_WINDOW(window))
        fagan_window_show_inspection(FAGAN_WINDOW(window), inspection);
}

static void on_startup(GtkApplication *application)
{
    static const struct {
        const char *action;
        const char *keys;
    } shortcuts[] = {
        {"win.open", "<Control>o"},
        {"win.search", "<Control>f"},
        {"win.page::priorities", "<Control>1"},
        {"win.page::inspections", "<Control>2"},
        {"win.page::work", "<Control>3"},
        {"win.page::calendar", "<Control>4"},
        {"win.page::search", "<Control>5"},
        {"win.page::trends", "<Control>6"},
        {"win.page::checklists", "<Control>7"},
        {"win.page::policy", "<Control>8"},
        {"win.page::team", "<Control>9"},
        {"window.close", "<Control>w"},
    };
    static const GActionEntry show = {
        .name = "show", .activate = show_inspection, .parameter_type = "(us)"};

    g_action_map_add_action_entries(G_ACTION_MAP(application), &show, 1, application);
    gtk_source_init();
    g_type_class_unref(g_type_class_ref(GTK_TYPE_WIDGET)); /* which makes its signals */
    g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, hide_other_pages, NULL,
                               NULL);
    g_type_ensure(FAGAN_TYPE_CARD_LIST);
    g_type_ensure(FAGAN_TYPE_CHOICE);
    g_type_ensure(FAGAN_TYPE_SOURCE_VIEW);
    for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        gtk_application_set_accels_for_action(application, shortcuts[i].action,
                                              (const char *[]){shortcuts[i].keys, NULL});
}

static void on_activate(GtkApplication *application)
{
    fagan_window_open(application, ".");
}

static void on_open(GtkApplication *application, GFile **folders, int count)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_file_get_parse_name(folders[i]);
        const char *path = g_file_peek_path(folders[i]);
        fagan_window_open(application, path ? path : name);
    }
}

int main(int argc, char **argv)
{
    g_autoptr(AdwApplication) application = adw_application_new(
        "org.fagan.Fagan", G_APPLICATION_NON_UNIQUE | G_APPLICATION_HANDLES_OPEN);

    /* Figures are written alike on every desktop, and by the command. */
    gtk_disable_setlocale();
    (void)setlocale(LC_ALL, "");
    (void)setlocale(LC_NUMERIC, "C");
    g_log_set_writer_func(write_log, NULL, NULL);
    g_set_application_name("Fagan");
    g_application_set_option_context_parameter_string(G_APPLICATION(application), "[DIR]");
    g_application_set_option_context_summary(
        G_APPLICATION(application),
        "Formal code inspections of the git repository that holds DIR, by default this folder.");
    g_signal_connect(application, "startup", G_CALLBACK(on_startup), NULL);
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), NULL);
    g_signal_connect(application, "open", G_CALLBACK(on_open), NULL);
    return g_application_run(G_APPLICATION(application), argc, argv);
}
