#include "shell/preferences.h"

#include "inspection/error.h"
#include "report/installation.h"

#include <glib/gi18n.h>

static GSettings *settings;

gboolean preferences_load(GError **error)
{
    g_autofree char *folder = installed_path(INSTALLED_SCHEMAS, NULL);
    g_autoptr(GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory(folder, NULL, FALSE, NULL);
    g_autoptr(GSettingsSchema) schema =
        source ? g_settings_schema_source_lookup(source, APPLICATION_ID, FALSE) : NULL;

    if (!schema)
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      _("The settings schema is not compiled. Run “glib-compile-schemas %s”, or "
                        "install Fagan again."),
                      folder);
    settings = g_settings_new_full(schema, NULL, NULL);
    return TRUE;
}

GSettings *preferences(void)
{
    return settings;
}

static void apply_style(void)
{
    static const AdwColorScheme schemes[] = {ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                             ADW_COLOR_SCHEME_FORCE_DARK};

    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       schemes[g_settings_get_enum(settings, "style")]);
}

static void apply_code_size(GtkCssProvider *provider)
{
    enum { USUAL_PERCENT = 92 }; /* of the desktop's font */
    g_autofree char *css =
        g_strdup_printf(".code { font-size: %d%%; }",
                        USUAL_PERCENT * g_settings_get_int(settings, "code-size") / 100);

    gtk_css_provider_load_from_data(provider, css, -1);
}

static void save_position(GtkPaned *paned)
{
    g_autoptr(GVariant) before = g_settings_get_value(settings, "panes");
    g_autoptr(GVariantDict) panes = g_variant_dict_new(before);

    g_variant_dict_insert(panes, gtk_widget_get_name(GTK_WIDGET(paned)), "i",
                          gtk_paned_get_position(paned));
    g_settings_set_value(settings, "panes", g_variant_dict_end(panes));
}

/* A divider also moves when the window is resized or a page makes room, and that is no choice. */
static gboolean save_if_dragged(GtkEventController *controller, GdkEvent *event, int *pressed_at)
{
    GtkPaned *paned = GTK_PANED(gtk_event_controller_get_widget(controller));
    const GdkEventType type = gdk_event_get_event_type(event);

    if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
        *pressed_at = gtk_paned_get_position(paned);
    else if ((type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END) &&
             *pressed_at != gtk_paned_get_position(paned))
        save_position(paned);
    return FALSE;
}

/* F8 gives a divider the focus, and then the arrows move it. */
static void save_if_focused(GtkPaned *paned)
{
    if (gtk_widget_is_focus(GTK_WIDGET(paned)))
        save_position(paned);
}

static gboolean keep_position(GSignalInvocationHint *hint, guint count, const GValue *values,
                              gpointer data)
{
    GtkWidget *widget = g_value_get_object(values);

    if (!GTK_IS_PANED(widget) ||
        g_str_equal(gtk_widget_get_name(widget), G_OBJECT_TYPE_NAME(widget)))
        return TRUE;
    g_autoptr(GVariant) panes = g_settings_get_value(settings, "panes");
    GtkEventController *events = gtk_event_controller_legacy_new();
    int position = 0;

    if (g_variant_lookup(panes, gtk_widget_get_name(widget), "i", &position))
        gtk_paned_set_position(GTK_PANED(widget), position);
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    int *pressed_at = g_new0(int, 1);
    g_object_set_data_full(G_OBJECT(events), "pressed-at", pressed_at, g_free);
    g_signal_connect(events, "event", G_CALLBACK(save_if_dragged), pressed_at);
    gtk_widget_add_controller(widget, events);
    g_signal_connect(widget, "notify::position", G_CALLBACK(save_if_focused), NULL);
    return TRUE;
}

void preferences_apply(void)
{
    GtkCssProvider *provider = gtk_css_provider_new();

    /* Below the stylesheet, where the projector has sizes of its own. */
    gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                               GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION - 1);
    g_signal_connect_swapped(settings, "changed::code-size", G_CALLBACK(apply_code_size), provider);
    g_signal_connect(settings, "changed::style", G_CALLBACK(apply_style), NULL);
    apply_code_size(provider);
    apply_style();
    g_signal_add_emission_hook(g_signal_lookup("realize", GTK_TYPE_WIDGET), 0, keep_position, NULL,
                               NULL);
}

void preferences_restore_size(GtkWindow *window)
{
    int width = 0;
    int height = 0;

    g_settings_get(settings, "window-size", "(ii)", &width, &height);
    g_object_set(window, "default-width", CLAMP(width, 1, G_MAXINT16), "default-height",
                 CLAMP(height, 1, G_MAXINT16), "maximized",
                 g_settings_get_boolean(settings, "window-maximized"), NULL);
}

void preferences_save_size(GtkWindow *window)
{
    int width = 0;
    int height = 0;

    gtk_window_get_default_size(window, &width, &height);
    g_settings_set(settings, "window-size", "(ii)", width, height);
    g_settings_set_boolean(settings, "window-maximized", gtk_window_is_maximized(window));
}
