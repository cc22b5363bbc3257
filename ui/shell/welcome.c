#include "shell/welcome.h"

#include "shell/preferences.h"
#include "shell/recents.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

struct _FaganWelcome {
    AdwBin parent;
    GtkLabel *problem;
    GtkWidget *recent;
    GtkBox *projects;
};

G_DEFINE_FINAL_TYPE(FaganWelcome, fagan_welcome, ADW_TYPE_BIN)

static char *shorten_home(GFile *folder)
{
    g_autoptr(GFile) home = g_file_new_for_path(g_get_home_dir());
    g_autofree char *within = g_file_get_relative_path(home, folder);
    g_autofree char *path =
        within ? g_strconcat("~/", within, NULL) : g_file_get_parse_name(folder);

    return g_filename_display_name(path);
}

static GtkWidget *project_row_new(const char *uri)
{
    g_autoptr(GFile) folder = g_file_new_for_uri(uri);
    g_autofree char *path = shorten_home(folder);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *forgetting = g_strdup_printf(_("Remove %s from the list"), name);
    GtkBox *row = g_object_new(GTK_TYPE_BOX, NULL);
    GtkBox *words = g_object_new(GTK_TYPE_BOX, "spacing", 12, NULL);
    GtkWidget *title = label_new(name, "heading");
    GtkWidget *place = label_new(path, "aside");
    GtkWidget *open =
        g_object_new(GTK_TYPE_BUTTON, "child", words, "hexpand", TRUE, "has-frame", FALSE, NULL);
    GtkWidget *forget = g_object_new(GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic",
                                     "has-frame", FALSE, "tooltip-text", forgetting, NULL);

    g_object_set(title, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    g_object_set(place, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_START, "hexpand", TRUE,
                 "xalign", 1.0F, NULL);
    gtk_box_append(words, title);
    gtk_box_append(words, place);
    widget_name(open, name);
    widget_name(forget, forgetting);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(open), "s", uri);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(open), "win.open-recent");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(forget), "s", uri);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(forget), "win.forget-recent");
    gtk_box_append(row, open);
    gtk_box_append(row, forget);
    return GTK_WIDGET(row);
}

static void show_projects(FaganWelcome *self)
{
    g_auto(GStrv) uris = recents_list();

    box_empty(self->projects);
    for (GStrv uri = uris; *uri; uri++)
        gtk_box_append(self->projects, project_row_new(*uri));
    gtk_widget_set_visible(self->recent, *uris != NULL);
}

GtkWidget *fagan_welcome_new(const char *problem)
{
    FaganWelcome *self = g_object_new(FAGAN_TYPE_WELCOME, NULL);
    g_autofree char *valid = problem ? g_utf8_make_valid(problem, -1) : NULL;

    label_show(self->problem, valid);
    return GTK_WIDGET(self);
}

static void fagan_welcome_class_init(FaganWelcomeClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "shell/welcome.ui");
    gtk_widget_class_bind_template_child(widget, FaganWelcome, problem);
    gtk_widget_class_bind_template_child(widget, FaganWelcome, recent);
    gtk_widget_class_bind_template_child(widget, FaganWelcome, projects);
}

static void fagan_welcome_init(FaganWelcome *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_object(preferences(), "changed::recent-projects", G_CALLBACK(show_projects),
                            self, G_CONNECT_SWAPPED);
    show_projects(self);
}
