#include "sharing/team-page.h"

#include "forms/chooser.h"
#include "reports/exports.h"
#include "session/syncer.h"
#include "sharing/signers.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(FaganTeamPage, fagan_team_page, FAGAN, TEAM_PAGE, AdwBin)

enum { MOST_REJECTS = 20 };

struct _FaganTeamPage {
    AdwBin parent;
    GtkLabel *headline;
    GtkLabel *details;
    GtkEditable *url;
    GtkButton *share;
    GtkLabel *refusal;
    GtkWidget *when_shared;
    GtkWidget *rejects_section;
    GtkBox *rejects;
    GtkBox *signers;
    GtkWidget *verify;
    GtkLabel *verdict;

    FaganSession *session;
    char *shown_url;
    char *shown_signers; /* what the list was last filled for */
};

G_DEFINE_FINAL_TYPE(FaganTeamPage, fagan_team_page, ADW_TYPE_BIN)

static void on_url_changed(FaganTeamPage *self)
{
    const char *typed = gtk_editable_get_text(self->url);

    gtk_widget_set_visible(GTK_WIDGET(self->share), g_strcmp0(typed, self->shown_url) != 0);
    gtk_widget_set_sensitive(GTK_WIDGET(self->share), *typed != '\0');
    label_show(self->refusal, NULL);
}

static void show_sharing(FaganTeamPage *self)
{
    FaganSyncer *syncer = fagan_syncer_of(self->session);
    const Sharing *sharing = fagan_session_overview(self->session)->sharing;
    const char *url = sharing ? sharing->url : NULL;
    g_autofree char *headline = fagan_syncer_headline(syncer);
    g_autofree char *details = fagan_syncer_details(syncer);

    if (text_renew(&self->shown_url, url))
        gtk_editable_set_text(self->url, url ? url : "");
    gtk_widget_set_visible(GTK_WIDGET(self->share),
                           g_strcmp0(gtk_editable_get_text(self->url), url) != 0);
    gtk_label_set_text(self->headline, headline ? headline : _("On this desktop only"));
    gtk_label_set_text(self->details,
                       *details || url
                           ? details
                           : _("A team shares its records through a private git repository: on any "
                               "host, in a shared folder, or on a stick. Give the URL of an empty "
                               "one, or of the one that your team has."));
    gtk_widget_set_visible(self->when_shared, url != NULL);
}

static void show_rejects(FaganTeamPage *self, const Sharing *sharing)
{
    const guint count = sharing ? sharing->rejects->len : 0;

    box_empty(self->rejects);
    for (guint i = 0; i < MIN(count, MOST_REJECTS); i++) {
        const Reject *reject = sharing->rejects->pdata[i];
        GtkWidget *path = label_new(reject->path, "aside");

        gtk_label_set_selectable(GTK_LABEL(path), TRUE);
        gtk_box_append(self->rejects, label_new(reject->reason, NULL));
        gtk_box_append(self->rejects, path);
    }
    if (count > MOST_REJECTS)
        gtk_box_append(self->rejects, label_new(_("“fagan remote” lists the rest."), "dim-label"));
    gtk_widget_set_visible(self->rejects_section, count > 0);
}

static gpointer read_signers(Project *project, const Job *job, GError **error)
{
    return project_signers(project, error);
}

static void on_signers(gpointer owner, const Job *job)
{
    FaganTeamPage *self = owner;
    const Trust *trust = job->result;
    g_autofree char *stamp =
        trust ? g_strdup_printf("%u %s", trust->entries->len, trust->start ? trust->start->id : "")
              : NULL;

    if (trust && text_renew(&self->shown_signers, stamp))
        signers_show(self->signers, owner, self->session, trust);
}

static void refresh(FaganTeamPage *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    show_sharing(self);
    show_rejects(self, fagan_session_overview(self->session)->sharing);
    fagan_session_read(self->session, &(Job){.work = read_signers,
                                             .free_result = (GDestroyNotify)trust_free,
                                             .reply = on_signers,
                                             .owner = self});
}

static gpointer read_notice(Project *project, const Job *job, GError **error)
{
    return project_sync_notice(project, job->request, error);
}

static void on_agreed(FaganTeamPage *self, const char *response, GObject *dialog)
{
    fagan_syncer_sync(fagan_syncer_of(self->session), g_object_get_data(dialog, "url"));
}

static void on_notice(gpointer owner, const Job *job)
{
    FaganTeamPage *self = owner;

    label_show(self->refusal, job->error ? job->error->message : NULL);
    if (job->error || !*(char *)job->result)
        return;
    g_autoptr(GString) notice = g_string_new(job->result);
    g_string_replace(notice, "\n", "\n\n", 0);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        GTK_WINDOW(gtk_widget_get_root(owner)), _("Share the Records?"), notice->str));

    adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "share", _("_Share"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "share", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_close_response(dialog, "cancel");
    g_object_set_data_full(G_OBJECT(dialog), "url", g_strdup(job->request->url), g_free);
    g_signal_connect_object(dialog, "response::share", G_CALLBACK(on_agreed), self,
                            G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void share(FaganTeamPage *self)
{
    if (gtk_widget_is_sensitive(GTK_WIDGET(self->share)) &&
        gtk_widget_get_visible(GTK_WIDGET(self->share)))
        fagan_session_read_at_length(
            self->session, &(Job){.work = read_notice,
                                  .free_result = g_free,
                                  .request = &(Request){.url = gtk_editable_get_text(self->url)},
                                  .reply = on_notice,
                                  .owner = self});
}

static void sync_now(FaganTeamPage *self)
{
    fagan_syncer_sync(fagan_syncer_of(self->session), NULL);
}

static void stop_sharing(FaganTeamPage *self)
{
    FaganForm *form = fagan_form_new(self, self->session,
                                     (Purpose){_("Stop Sharing"), _("Stop"), project_forget_remote},
                                     &(Request){0});

    fagan_form_add_text(form,
                        _("This desktop will no longer sync. It keeps all its records, and the "
                          "remote keeps what was sent."),
                        NULL);
    g_signal_connect_object(form, "checking", G_CALLBACK(fagan_syncer_interrupt),
                            fagan_syncer_of(self->session), G_CONNECT_SWAPPED);
    fagan_form_present(form);
}

static gpointer run_verification(Project *project, const Job *job, GError **error)
{
    return project_perform(project, project_check_records, job->request, error);
}

static void on_verified(gpointer owner, const Job *job)
{
    FaganTeamPage *self = owner;
    const Outcome *outcome = job->result;

    label_show(self->verdict, outcome ? outcome->remarks->pdata[0] : job->error->message);
    gtk_widget_set_css_classes(GTK_WIDGET(self->verdict),
                               (const char *[]){outcome ? NULL : "notice", "refusal", NULL});
    gtk_widget_set_sensitive(self->verify, TRUE);
}

static void verify(FaganTeamPage *self)
{
    label_show(self->verdict, _("Checking…"));
    gtk_widget_set_sensitive(self->verify, FALSE);
    fagan_session_read_at_length(self->session, &(Job){.work = run_verification,
                                                       .free_result = (GDestroyNotify)outcome_free,
                                                       .reply = on_verified,
                                                       .owner = self});
}

static void back_up(FaganTeamPage *self)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *name = g_date_time_format(now, "inspections-%F.backup");

    ask_output(self, self->session,
               (Purpose){_("Back Up the Records"), _("Back Up"), project_back_up}, &(Request){0},
               name);
}

static void restore_file(gpointer page, const char *const *paths)
{
    FaganForm *form =
        fagan_form_new(page, FAGAN_TEAM_PAGE(page)->session,
                       (Purpose){_("Restore the Records"), _("Restore"), project_restore},
                       &(Request){.file = paths[0]});
    g_autofree char *name = g_filename_display_basename(paths[0]);
    g_autofree char *text = g_strdup_printf(
        _("“%s” takes the place of this desktop's records, with your drafts and "
          "whatever is not shared "
          "yet. What they are now is kept beside them, and can be restored in turn."),
        name);

    fagan_form_add_text(form, text, NULL);
    fagan_form_present(form);
}

static void restore(FaganTeamPage *self)
{
    choose_files(self, self->session, (Purpose){_("Choose a Backup"), _("Choose"), NULL},
                 restore_file);
}

static void verify_archive(FaganTeamPage *self)
{
    ask_archive_check(self, self->session);
}

GtkWidget *fagan_team_page_new(FaganSession *session)
{
    FaganTeamPage *self = g_object_new(fagan_team_page_get_type(), NULL);

    self->session = session;
    g_signal_connect_object(session, "listed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(fagan_syncer_of(session), "changed", G_CALLBACK(show_sharing), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    return GTK_WIDGET(self);
}

static void fagan_team_page_finalize(GObject *object)
{
    g_free(FAGAN_TEAM_PAGE(object)->shown_url);
    g_free(FAGAN_TEAM_PAGE(object)->shown_signers);
    G_OBJECT_CLASS(fagan_team_page_parent_class)->finalize(object);
}

static void fagan_team_page_class_init(FaganTeamPageClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_team_page_finalize;
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "sharing/team-page.ui");
    gtk_widget_class_bind_template_child(widget, FaganTeamPage, headline);
    gtk_widget_class_bind_template_child(widget, FaganTeamPage, details);
    gtk_widget_class_bind_template_child(widget, FaganTeamPage, url);
    gtk_widget_class_bind_template_child(widget, FaganTeamPage, share);
    gtk_widget_class_bind_template_child(widget, FaganTeamPage, refusal);
    gtk_widget_class_bind_template_child(widget, FaganTeamPage, when_shared);
    gtk_widget_class_bind_template_child(widget, FaganTeamPage, rejects_section);
    gtk_widget_class_bind_template_child(widget, FaganTeamPage, rejects);
    gtk_widget_class_bind_template_child(widget, FaganTeamPage, signers);
    gtk_widget_class_bind_template_child(widget, FaganTeamPage, verify);
    gtk_widget_class_bind_template_child(widget, FaganTeamPage, verdict);
    gtk_widget_class_bind_template_callback(widget, back_up);
    gtk_widget_class_bind_template_callback(widget, on_url_changed);
    gtk_widget_class_bind_template_callback(widget, restore);
    gtk_widget_class_bind_template_callback(widget, share);
    gtk_widget_class_bind_template_callback(widget, stop_sharing);
    gtk_widget_class_bind_template_callback(widget, sync_now);
    gtk_widget_class_bind_template_callback(widget, verify);
    gtk_widget_class_bind_template_callback(widget, verify_archive);
}

static void fagan_team_page_init(FaganTeamPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
