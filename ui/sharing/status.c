#include "sharing/status.h"

#include "inspection/error.h"
#include "project/calendar.h"
#include "shell/preferences.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

static FaganSyncer *syncer_of_button(GtkWidget *button)
{
    return g_object_get_data(G_OBJECT(button), "syncer");
}

static const char *icon_for(const SyncState *state)
{
    if (!state->error || state->asked)
        return "emblem-synchronizing-symbolic";
    return g_error_matches(state->error, FAGAN_ERROR, FAGAN_ERROR_OFFLINE)
               ? "network-offline-symbolic"
               : "dialog-warning-symbolic";
}

static void refresh(GtkWidget *button)
{
    FaganSyncer *syncer = syncer_of_button(button);
    g_autofree char *headline = fagan_syncer_headline(syncer);
    g_autofree char *details = fagan_syncer_details(syncer);
    g_autofree char *tooltip = g_strjoin("\n", details, _("Press to sync now."), NULL);

    gtk_widget_set_visible(button, headline != NULL);
    if (!headline)
        return;
    g_object_set(gtk_button_get_child(GTK_BUTTON(button)), "label", headline, "icon-name",
                 icon_for(fagan_syncer_state(syncer)), NULL);
    gtk_widget_set_tooltip_text(button, tooltip);
    widget_name(button, headline);
}

static void on_clicked(GtkWidget *button)
{
    fagan_syncer_sync(syncer_of_button(button), NULL);
}

GtkWidget *sync_button_new(FaganSession *session)
{
    FaganSyncer *syncer = fagan_syncer_of(session);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", adw_button_content_new(), "css-classes",
                     (const char *[]){"flat", "sync-status", NULL}, NULL);

    g_object_set_data(G_OBJECT(button), "syncer", syncer);
    g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), NULL);
    g_signal_connect_object(syncer, "changed", G_CALLBACK(refresh), button, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "listed", G_CALLBACK(refresh), button, G_CONNECT_SWAPPED);
    refresh(button);
    return button;
}

/* A body may be read as markup, so what people typed goes in the title. */
static void on_needed(GtkApplicationWindow *window, const Duty *duty)
{
    g_autoptr(GNotification) notification = g_notification_new(duty->title);
    g_autofree char *due = duty_due_here(duty);
    g_autofree char *body = due ? g_strdup_printf(_("You are to %s: %s"), duty->task, due)
                                : g_strdup_printf(_("You are to %s."), duty->task);
    g_autofree char *id = g_strdup_printf("%s-%d", duty->inspection, duty->booking);

    if (!g_settings_get_boolean(preferences(), "notify"))
        return;
    g_notification_set_body(notification, body);
    g_notification_set_default_action_and_target(
        notification, "app.show", "(us)", gtk_application_window_get_id(window), duty->inspection);
    g_application_send_notification(G_APPLICATION(gtk_window_get_application(GTK_WINDOW(window))),
                                    id, notification);
}

void notify_of_needs(GtkApplicationWindow *window, FaganSession *session)
{
    g_signal_connect_object(fagan_syncer_of(session), "needed", G_CALLBACK(on_needed), window,
                            G_CONNECT_SWAPPED);
}
