#include "window.h"

#include "report/installation.h"
#include "shell/access.h"
#include "shell/preferences.h"
#include "shell/shortcuts.h"
#include "widgets/card-list.h"
#include "widgets/choice.h"
#include "widgets/source-view.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>
#include <locale.h>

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
    static const GActionEntry show = {
        .name = "show", .activate = show_inspection, .parameter_type = "(us)"};

    g_action_map_add_action_entries(G_ACTION_MAP(application), &show, 1, application);
    gtk_source_init();
    access_install();
    g_type_ensure(FAGAN_TYPE_CARD_LIST);
    g_type_ensure(FAGAN_TYPE_CHOICE);
    g_type_ensure(FAGAN_TYPE_SOURCE_VIEW);
    gtk_window_set_default_icon_name(APPLICATION_ID);
    shortcuts_install(application);
    preferences_apply();
}

/* A desktop starts programs in the home folder, which is no project even if git tracks it. */
static void on_activate(GtkApplication *application)
{
    g_autofree char *here = g_get_current_dir();

    fagan_window_open(application, g_str_equal(here, g_get_home_dir()) ? NULL : ".");
}

static void on_open(GtkApplication *application, GFile **folders, int count)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_file_get_parse_name(folders[i]);
        const char *path = g_file_peek_path(folders[i]);
        fagan_window_open(application, path ? path : name);
    }
}

static int on_options(GApplication *application, GVariantDict *options)
{
    g_autoptr(GError) error = NULL;

    if (g_variant_dict_contains(options, "version")) {
        g_print("fagan-gtk " FAGAN_VERSION "\n");
        return EXIT_SUCCESS;
    }
    if (preferences_load(&error))
        return -1;
    g_printerr("fagan-gtk: %s\n", error->message);
    return EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    g_autoptr(AdwApplication) application =
        adw_application_new(APPLICATION_ID, G_APPLICATION_NON_UNIQUE | G_APPLICATION_HANDLES_OPEN);
    g_autofree char *translations = installed_path(INSTALLED_TRANSLATIONS, NULL);

    /* Figures are written alike on every desktop, and by the command. */
    gtk_disable_setlocale();
    (void)setlocale(LC_ALL, "");
    (void)setlocale(LC_NUMERIC, "C");
    bindtextdomain(GETTEXT_PACKAGE, translations);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    g_log_set_writer_func(write_log, NULL, NULL);
    g_set_application_name("Fagan");
    g_application_set_option_context_parameter_string(G_APPLICATION(application), "[DIR]");
    g_application_set_option_context_summary(
        G_APPLICATION(application),
        _("Formal code inspections of the git repository that holds DIR, by default this folder."));
    g_application_add_main_option(G_APPLICATION(application), "version", 0, 0, G_OPTION_ARG_NONE,
                                  _("Print the version"), NULL);
    g_signal_connect(application, "handle-local-options", G_CALLBACK(on_options), NULL);
    g_signal_connect(application, "startup", G_CALLBACK(on_startup), NULL);
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), NULL);
    g_signal_connect(application, "open", G_CALLBACK(on_open), NULL);
    const int status = g_application_run(G_APPLICATION(application), argc, argv);
    g_settings_sync();
    return status;
}
