#include "checklists/policy-page.h"

#include "checklists/editor.h"
#include "checklists/setting-rows.h"
#include "checklists/upkeep.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

#define FAGAN_TYPE_POLICY_PAGE (fagan_policy_page_get_type())
G_DECLARE_FINAL_TYPE(FaganPolicyPage, fagan_policy_page, FAGAN, POLICY_PAGE, AdwBin)

struct _FaganPolicyPage {
    AdwBin parent;
    GtkStack *screens;
    GtkWidget *edit;
    GtkLabel *notice;
    GtkWidget *form;
    GtkBox *groups;
    GtkListBox *limits;
    AdwStatusPage *broken;
    GtkWidget *repair;

    FaganSession *session;
    GtkWidget *numbers[N_SETTINGS];
    GtkWidget *lists[N_LISTS];
    GPtrArray *files; /* the one TeamFile, once it has been read */
};

G_DEFINE_FINAL_TYPE(FaganPolicyPage, fagan_policy_page, ADW_TYPE_BIN)

static gpointer read_file(Project *project, const Job *job, GError **error)
{
    GPtrArray *files = g_ptr_array_new_with_free_func((GDestroyNotify)team_file_free);

    g_ptr_array_add(files, project_settings_to_edit(project));
    return files;
}

static void show_settings(FaganPolicyPage *self, const Settings *settings)
{
    for (Setting setting = 0; setting < N_SETTINGS; setting++)
        number_row_show(self->numbers[setting], settings->policy.value[setting]);
    for (int list = 0; list < N_LISTS; list++)
        list_group_show(self->lists[list], settings);
}

static void on_read(gpointer owner, const Job *job)
{
    FaganPolicyPage *self = owner;
    const TeamFile *file = ((const GPtrArray *)job->result)->pdata[0];
    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = file->text ? settings_parse(g_bytes_get_data(file->text, NULL),
                                                               g_bytes_get_size(file->text), &error)
                                              : NULL;
    const char *unsaved =
        file->draft ? _("You have edits that are not saved yet. Edit as Text shows them.") : NULL;

    g_clear_pointer(&self->files, g_ptr_array_unref);
    self->files = g_ptr_array_ref(job->result);
    editor_update(self->screens, file);
    if (settings)
        show_settings(self, settings);
    else
        status_page_show(self->broken, _("The Settings Cannot Be Read"),
                         error ? error->message : file->locked);
    label_show(self->notice, file->locked && file->text ? file->locked : unsaved);
    gtk_widget_set_visible(self->form, settings != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->broken), !settings);
    gtk_widget_set_visible(self->repair, !file->locked);
    gtk_widget_set_sensitive(self->edit, !file->locked);
    gtk_widget_set_sensitive(GTK_WIDGET(self->groups), !file->locked);
}

static void edit_as_text(FaganPolicyPage *self)
{
    editor_open(self->screens, self->session, self->files->pdata[0]);
}

GtkWidget *fagan_policy_page_new(FaganSession *session)
{
    static const int order[N_LISTS] = {LIST_CRITERIA,
                                       LIST_TARGETS + TESTS_AT_ENTRY,
                                       LIST_TARGETS + TESTS_AT_EXIT,
                                       PATHS_MUST_INSPECT,
                                       PATHS_EXCLUDE,
                                       PATHS_INCLUDE};
    FaganPolicyPage *self = g_object_new(FAGAN_TYPE_POLICY_PAGE, NULL);

    self->session = session;
    for (Setting setting = 0; setting < N_SETTINGS; setting++) {
        self->numbers[setting] = number_row_new(session, setting);
        gtk_list_box_append(self->limits, self->numbers[setting]);
    }
    for (int i = 0; i < N_LISTS; i++) {
        self->lists[i] = list_group_new(session, order[i]);
        gtk_box_append(self->groups, self->lists[i]);
    }
    keep_reading(session, &(Job){.work = read_file,
                                 .free_result = (GDestroyNotify)g_ptr_array_unref,
                                 .reply = on_read,
                                 .owner = self});
    return GTK_WIDGET(self);
}

static void fagan_policy_page_finalize(GObject *object)
{
    g_clear_pointer(&FAGAN_POLICY_PAGE(object)->files, g_ptr_array_unref);
    G_OBJECT_CLASS(fagan_policy_page_parent_class)->finalize(object);
}

static void fagan_policy_page_class_init(FaganPolicyPageClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_policy_page_finalize;
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "checklists/policy-page.ui");
    gtk_widget_class_bind_template_child(widget, FaganPolicyPage, screens);
    gtk_widget_class_bind_template_child(widget, FaganPolicyPage, edit);
    gtk_widget_class_bind_template_child(widget, FaganPolicyPage, notice);
    gtk_widget_class_bind_template_child(widget, FaganPolicyPage, form);
    gtk_widget_class_bind_template_child(widget, FaganPolicyPage, groups);
    gtk_widget_class_bind_template_child(widget, FaganPolicyPage, limits);
    gtk_widget_class_bind_template_child(widget, FaganPolicyPage, broken);
    gtk_widget_class_bind_template_child(widget, FaganPolicyPage, repair);
    gtk_widget_class_bind_template_callback(widget, edit_as_text);
}

static void fagan_policy_page_init(FaganPolicyPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
