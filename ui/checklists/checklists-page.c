#include "checklists/checklists-page.h"

#include "checklists/editor.h"
#include "checklists/question.h"
#include "checklists/questions-view.h"
#include "checklists/upkeep.h"
#include "forms/form.h"
#include "inspection/wording.h"
#include "widgets/card-list.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

#define FAGAN_TYPE_CHECKLISTS_PAGE (fagan_checklists_page_get_type())
G_DECLARE_FINAL_TYPE(FaganChecklistsPage, fagan_checklists_page, FAGAN, CHECKLISTS_PAGE, AdwBin)

struct _FaganChecklistsPage {
    AdwBin parent;
    GtkStack *screens;
    FaganCardList *list;
    GtkLabel *whose;
    GtkLabel *notice;
    GtkButton *remove;
    GtkScrolledWindow *reading;

    FaganSession *session;
    GtkTextView *questions;
    GPtrArray *files; /* TeamFile */
    char *listed;     /* differs when the cards would */
    char *shown;      /* the version in `questions` */
    char *wanted;     /* a checklist to open, once it has been read */
};

G_DEFINE_FINAL_TYPE(FaganChecklistsPage, fagan_checklists_page, ADW_TYPE_BIN)

static const TeamFile *selected(FaganChecklistsPage *self)
{
    const char *name = fagan_card_list_selected(self->list);

    return name ? team_files_find(self->files, name) : NULL;
}

static const char *describe_origin(const TeamFile *file)
{
    if (file->shipped)
        return file->own ? _("Changed by the team") : _("Shipped");
    return file->own ? _("The team's own") : _("Deleted on disk");
}

static void add_card(FaganChecklistsPage *self, const TeamFile *file)
{
    g_autoptr(Checklist) checklist = team_file_checklist(file, NULL);
    const guint count = checklist ? checklist->questions->len : 0;
    g_autofree char *footer =
        checklist ? g_strdup_printf(ngettext("%u question · %s", "%u questions · %s", count), count,
                                    describe_origin(file))
                  : g_strdup(describe_origin(file));
    const char *badge = file->draft ? _("Unsaved") : NULL;

    fagan_card_list_add(self->list, &(Card){.id = file->name,
                                            .badge = checklist || badge ? badge : _("Broken"),
                                            .badge_style = badge ? "minor" : "major",
                                            .heading = checklist ? checklist->title : file->name,
                                            .footer = footer});
}

static void enable_actions(FaganChecklistsPage *self, const TeamFile *file, gboolean readable)
{
    GtkWidget *page = GTK_WIDGET(self);

    gtk_widget_action_set_enabled(page, "checklist.edit", !file->locked);
    gtk_widget_action_set_enabled(page, "checklist.copy", !file->locked && readable);
    gtk_widget_action_set_enabled(page, "checklist.add", !file->locked && readable);
    gtk_widget_set_visible(GTK_WIDGET(self->remove), !file->locked && file->own);
    gtk_button_set_label(self->remove, file->shipped ? _("_Restore Shipped") : _("_Delete"));
}

static void show_selected(FaganChecklistsPage *self)
{
    const TeamFile *file = selected(self);
    g_autoptr(GError) error = NULL;

    if (!file)
        return;
    g_autoptr(Checklist) checklist = team_file_checklist(file, &error);
    g_autofree char *path = g_utf8_make_valid(file->path, -1);
    g_autofree char *whose =
        g_strdup_printf(file->own || !file->shipped
                            ? "%s"
                            : _("Shipped with Fagan. Changing it makes the team's version, %s."),
                        path);
    const char *unsaved =
        file->draft ? _("You have edits that are not saved yet. Edit shows them.") : NULL;
    gtk_label_set_text(self->whose, whose);
    label_show(self->notice, error ? error->message : file->locked ? file->locked : unsaved);
    enable_actions(self, file, checklist != NULL);
    if (g_strcmp0(self->shown, file->version) != 0)
        questions_view_show(self->questions, checklist);
    g_free(self->shown);
    self->shown = g_strdup(file->version);
}

static void edit(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganChecklistsPage *self = FAGAN_CHECKLISTS_PAGE(widget);
    const TeamFile *file = selected(self);

    if (file && !file->locked)
        editor_open(self->screens, self->session, file);
}

static void on_activated(GtkWidget *page)
{
    edit(page, NULL, NULL);
}

static gpointer read_files(Project *project, const Job *job, GError **error)
{
    return project_checklists_to_edit(project);
}

static char *describe_files(const GPtrArray *files)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < files->len; i++) {
        const TeamFile *file = files->pdata[i];
        g_string_append_printf(text, "%s %s %d %d %s\n", file->name, file->version, file->own,
                               file->draft != NULL, file->locked ? file->locked : "");
    }
    return g_string_free(text, FALSE);
}

static void on_read(gpointer owner, const Job *job)
{
    FaganChecklistsPage *self = owner;
    g_autofree char *former = self->listed;
    g_autofree char *wanted = g_steal_pointer(&self->wanted);

    g_ptr_array_unref(self->files);
    self->files = g_ptr_array_ref(job->result);
    self->listed = describe_files(self->files);
    if (g_strcmp0(former, self->listed) == 0 && !wanted)
        return;
    for (guint i = 0; i < self->files->len; i++) {
        add_card(self, self->files->pdata[i]);
        editor_update(self->screens, self->files->pdata[i]);
    }
    fagan_card_list_show(self->list);
    if (wanted || !selected(self))
        fagan_card_list_select(self->list, wanted ? wanted : "c");
    show_selected(self);
    if (wanted)
        edit(owner, NULL, NULL);
}

static void on_created(FaganChecklistsPage *self, const Job *job)
{
    g_free(self->wanted);
    self->wanted = g_strdup(((const Outcome *)job->result)->created);
}

static FaganForm *naming_form(FaganChecklistsPage *self, Purpose purpose, const char *source)
{
    FaganForm *form = fagan_form_new(self, self->session, purpose, &(Request){.name = source});

    fagan_form_add_entry(form, &(Field){.label = _("Name"),
                                        .slot = source ? SLOT(value) : SLOT(name),
                                        .hint = _("Of its file, such as drivers")});
    fagan_form_add_entry(form, &(Field){.label = _("Title"),
                                        .slot = SLOT(title),
                                        .hint = _("What plans and reports call it; optional")});
    g_signal_connect_object(form, "done", G_CALLBACK(on_created), self, G_CONNECT_SWAPPED);
    return form;
}

static void create(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganForm *form =
        naming_form(FAGAN_CHECKLISTS_PAGE(widget),
                    (Purpose){_("New Checklist"), _("Create"), project_new_checklist}, NULL);

    form_add_question(form, _("First question"));
    fagan_form_present(form);
}

static void copy(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganChecklistsPage *self = FAGAN_CHECKLISTS_PAGE(widget);

    if (selected(self))
        fagan_form_present(
            naming_form(self, (Purpose){_("Copy the Checklist"), _("Copy"), project_copy_checklist},
                        selected(self)->name));
}

static void add(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganChecklistsPage *self = FAGAN_CHECKLISTS_PAGE(widget);

    if (!selected(self))
        return;
    FaganForm *form = fagan_form_new(self, self->session,
                                     (Purpose){_("Add a Question"), _("Add"), project_add_question},
                                     &(Request){.name = selected(self)->name});
    form_add_question(form, _("Question"));
    fagan_form_present(form);
}

static void on_deleted(gpointer owner, const Job *job)
{
    FaganChecklistsPage *self = owner;
    Request again = *job->request;
    g_autofree char *text = g_strdup_printf(_("Deleted %s."), again.value);

    again.undo = TRUE;
    if (job->error)
        fagan_session_tell(self->session, job->error->message);
    else
        fagan_session_offer_undo(self->session, text, project_delete_checklist, &again);
}

static void delete_selected(FaganChecklistsPage *self)
{
    const TeamFile *file = selected(self);
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(file->text, NULL), (gssize)g_bytes_get_size(file->text));

    fagan_session_perform(
        self->session, project_delete_checklist,
        &(Request){
            .name = file->name, .revision = file->version, .value = file->path, .text = text->str},
        self, on_deleted);
}

GtkWidget *fagan_checklists_page_new(FaganSession *session)
{
    FaganChecklistsPage *self = g_object_new(FAGAN_TYPE_CHECKLISTS_PAGE, NULL);

    self->session = session;
    keep_reading(session, &(Job){.work = read_files,
                                 .free_result = (GDestroyNotify)g_ptr_array_unref,
                                 .reply = on_read,
                                 .owner = self});
    return GTK_WIDGET(self);
}

static void fagan_checklists_page_finalize(GObject *object)
{
    FaganChecklistsPage *self = FAGAN_CHECKLISTS_PAGE(object);

    g_ptr_array_unref(self->files);
    g_free(self->listed);
    g_free(self->shown);
    g_free(self->wanted);
    G_OBJECT_CLASS(fagan_checklists_page_parent_class)->finalize(object);
}

static void fagan_checklists_page_class_init(FaganChecklistsPageClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_checklists_page_finalize;
    gtk_widget_class_install_action(widget, "checklist.new", NULL, create);
    gtk_widget_class_install_action(widget, "checklist.copy", NULL, copy);
    gtk_widget_class_install_action(widget, "checklist.add", NULL, add);
    gtk_widget_class_install_action(widget, "checklist.edit", NULL, edit);
    gtk_widget_class_set_template_from_resource(widget,
                                                UI_RESOURCES "checklists/checklists-page.ui");
    gtk_widget_class_bind_template_child(widget, FaganChecklistsPage, screens);
    gtk_widget_class_bind_template_child(widget, FaganChecklistsPage, list);
    gtk_widget_class_bind_template_child(widget, FaganChecklistsPage, whose);
    gtk_widget_class_bind_template_child(widget, FaganChecklistsPage, notice);
    gtk_widget_class_bind_template_child(widget, FaganChecklistsPage, remove);
    gtk_widget_class_bind_template_child(widget, FaganChecklistsPage, reading);
    gtk_widget_class_bind_template_callback(widget, show_selected);
    gtk_widget_class_bind_template_callback(widget, on_activated);
    gtk_widget_class_bind_template_callback(widget, delete_selected);
}

static void fagan_checklists_page_init(FaganChecklistsPage *self)
{
    self->files = g_ptr_array_new();
    self->questions = questions_view_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_scrolled_window_set_child(self->reading, GTK_WIDGET(self->questions));
    fagan_card_list_describe(self->list, _("Checklists"), "");
}
