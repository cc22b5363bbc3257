#include "shell/about.h"

#include "shell/access.h"

#include <glib/gi18n.h>

void about_show(GtkWindow *parent)
{
    GtkWidget *window = g_object_new(
        ADW_TYPE_ABOUT_WINDOW, "transient-for", parent, "destroy-with-parent", TRUE,
        "application-name", "Fagan", "application-icon", APPLICATION_ID, "version", FAGAN_VERSION,
        "developer-name", _("The Fagan contributors"), "comments",
        _("Formal code inspections, after the method that Michael Fagan published in 1976."),
        "translator-credits", _("translator-credits"), "license-type", GTK_LICENSE_MIT_X11, NULL);

    access_name_within(window);
    gtk_window_present(GTK_WINDOW(window));
}
