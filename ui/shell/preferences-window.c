#include "shell/preferences-window.h"

#include "shell/preferences.h"

void preferences_window_show(GtkWindow *parent)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(UI_RESOURCES "shell/preferences-window.ui");
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_autoptr(GAction) style = g_settings_create_action(preferences(), "style");

    g_action_map_add_action(G_ACTION_MAP(actions), style);
    gtk_widget_insert_action_group(GTK_WIDGET(window), "preferences", G_ACTION_GROUP(actions));
    g_settings_bind(preferences(), "code-size", gtk_builder_get_object(builder, "code_size"),
                    "value", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(preferences(), "tab-width", gtk_builder_get_object(builder, "tab_width"),
                    "value", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(preferences(), "notify", gtk_builder_get_object(builder, "notify"), "active",
                    G_SETTINGS_BIND_DEFAULT);
    gtk_window_set_transient_for(window, parent);
    gtk_window_present(window);
}
