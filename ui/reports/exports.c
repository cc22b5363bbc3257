#include "reports/exports.h"

#include "forms/chooser.h"
#include "inspection/wording.h"
#include "project/reports.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

/* What a form knows besides its fields. */
typedef struct {
    GtkWidget *parent;
    FaganSession *session;
    Purpose purpose;
    FaganChoice *formats;
    GtkLabel *explanation;
    GtkWidget *paper;
    GtkBox *viewpoint; /* the rows that an archive has no use for, or NULL */
    char stem[32];     /* of the file's name */
} Export;

static void on_changed(FaganForm *form, const Export *export)
{
    const int format = term_parse(&format_terms, fagan_choice_get(export->formats), NULL);

    gtk_label_set_text(export->explanation, _(format_specs[format].purpose));
    gtk_widget_set_visible(export->paper, format == FORMAT_PDF);
    if (export->viewpoint)
        gtk_widget_set_visible(GTK_WIDGET(export->viewpoint), format != FORMAT_ARCHIVE);
}

/* The form has only had its request checked. */
static void on_checked(FaganForm *form, const Job *job, const Export *export)
{
    Request request = *job->request;
    const int format = term_parse(&format_terms, request.format, NULL);
    g_autofree char *name = g_strjoin(".", export->stem, format_specs[format].ending, NULL);

    request.dry_run = FALSE;
    ask_output(export->parent, export->session, export->purpose, &request, name);
}

static FaganForm *export_form_new(Export *export, Request request, guint formats)
{
    FaganChoice *papers = fagan_choice_new();
    const Paper usual =
        g_str_equal(gtk_paper_size_get_default(), GTK_PAPER_NAME_LETTER) ? PAPER_LETTER : PAPER_A4;

    request.dry_run = TRUE;
    FaganForm *form = fagan_form_new(
        export->parent, export->session,
        (Purpose){export->purpose.title, _("Choose a File…"), export->purpose.use_case}, &request);
    export->formats = fagan_choice_new();
    for (Format format = 0; format < N_FORMATS; format++) {
        if (formats & BIT(format))
            fagan_choice_add(export->formats, term_name(&format_terms, format),
                             term_words(&format_terms, format));
    }
    fagan_form_add_choice(form,
                          &(Field){.label = _("Format"),
                                   .slot = SLOT(format),
                                   .initial = formats & BIT(FORMAT_PDF) ? "pdf" : "svg"},
                          export->formats);
    export->explanation = GTK_LABEL(label_new(NULL, "aside"));
    fagan_form_add_row(form, "", GTK_WIDGET(export->explanation));
    fagan_choice_add_terms(papers, &paper_terms);
    fagan_form_add_choice(form,
                          &(Field){.label = _("Paper"),
                                   .slot = SLOT(paper),
                                   .initial = term_name(&paper_terms, usual)},
                          papers);
    export->paper = gtk_widget_get_parent(GTK_WIDGET(papers));
    return form;
}

static void present(FaganForm *form, const Export *export)
{
    Export *kept = g_memdup2(export, sizeof *export);

    g_object_set_data_full(G_OBJECT(form), "export", kept, g_free);
    g_signal_connect(form, "changed", G_CALLBACK(on_changed), kept);
    g_signal_connect(form, "done", G_CALLBACK(on_checked), kept);
    on_changed(form, kept);
    fagan_form_present(form);
}

void ask_export(gpointer parent, FaganSession *session)
{
    const Request request = fagan_session_request(session);
    Export export = {parent, session,
                     .purpose = {_("Export the Report"), _("Export"), project_export}};
    FaganForm *form = export_form_new(&export, request, REPORT_FORMATS & ~BIT(FORMAT_ICS));

    g_snprintf(export.stem, sizeof export.stem, "inspection-%.*s", SHORT_ID, request.inspection);
    export.viewpoint = fagan_form_add_group(form);
    fagan_form_continue_in(form, export.viewpoint);
    fagan_form_add_entry(
        form,
        &(Field){.label = _("As of"), .slot = SLOT(day), .hint = _("The day of its last entry")});
    fagan_form_add_entry(form, &(Field){.label = _("Follow to"),
                                        .slot = SLOT(revision),
                                        .hint = _("A revision, such as HEAD, for today's lines")});
    present(form, &export);
}

void ask_explanation(gpointer parent, FaganSession *session, Purpose purpose, Request request,
                     const char *name, guint formats)
{
    Export export = {parent, session, .purpose = purpose};

    g_utf8_strncpy(export.stem, name,
                   g_str_is_ascii(name) ? sizeof export.stem - 1 : sizeof export.stem / 4 - 1);
    present(export_form_new(&export, request, formats), &export);
}

void ask_packet(gpointer parent, FaganSession *session)
{
    const Request request = fagan_session_request(session);
    Export export = {
        parent, session,
        .purpose = {_("Export a Packet for Paper"), _("Export"), project_export_packet}};
    FaganForm *form = export_form_new(&export, request, PACKET_FORMATS);

    g_snprintf(export.stem, sizeof export.stem, "packet-%.*s", SHORT_ID, request.inspection);
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(export.explanation)), FALSE);
    fagan_form_add_text(form, _("The numbered listing, the checklist, and room for notes."), NULL);
    present(form, &export);
}

static void ask_period(Export *export, guint formats, const char *since)
{
    FaganForm *form = export_form_new(export, (Request){}, formats);

    fagan_form_add_entry(form, &(Field){.label = _("From"),
                                        .slot = SLOT(since),
                                        .initial = since,
                                        .hint = _("A day, or the last release's tag")});
    fagan_form_add_entry(form, &(Field){.label = _("To"),
                                        .slot = SLOT(until),
                                        .hint = _("Today; or a day, or this release's tag")});
    present(form, export);
}

void ask_follow_up(gpointer parent, FaganSession *session, const char *since)
{
    ask_period(&(Export){parent,
                         session,
                         {_("Export the Follow-up Report"), _("Export"), project_export_follow_up},
                         .stem = "follow-up"},
               FOLLOW_UP_FORMATS, since);
}

void ask_trends(gpointer parent, FaganSession *session, const char *since)
{
    ask_period(&(Export){parent,
                         session,
                         {_("Export the Trends"), _("Export"), project_export_trends},
                         .stem = "trends"},
               TRENDS_FORMATS, since);
}

static void check_archive(gpointer parent, const char *const *paths)
{
    FaganForm *form =
        fagan_form_new(parent, g_object_get_data(parent, "session"),
                       (Purpose){_("Verify an Archive"), _("Verify"), project_check_archive},
                       &(Request){.file = paths[0]});

    fagan_form_add_text(
        form,
        _("With the closing hash from somewhere else, such as the signed report, this also shows "
          "that nobody has altered the record."),
        NULL);
    fagan_form_add_entry(
        form, &(Field){.label = _("Closing hash"), .slot = SLOT(hash), .hint = _("Optional")});
    fagan_form_present(form);
}

void ask_archive_check(gpointer parent, FaganSession *session)
{
    g_object_set_data(parent, "session", session);
    choose_files(parent, session, (Purpose){_("Choose an Archive"), _("Choose"), NULL},
                 check_archive);
}
