#include "planning/documents.h"

#include "forms/chooser.h"
#include "project/planning.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { MOST_TEXT_BYTES = 1000000 };

static const Purpose saving = {N_("Save the Document"), N_("Save"), project_save_document};

/* What a viewer only shows. Formats that are made to hold scripts or macros are left out. */
static const char *const viewable[] = {
    "application/pdf",
    "application/vnd.oasis.opendocument.graphics",
    "application/vnd.oasis.opendocument.presentation",
    "application/vnd.oasis.opendocument.spreadsheet",
    "application/vnd.oasis.opendocument.text",
    "application/vnd.openxmlformats-officedocument.presentationml.presentation",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "image/gif",
    "image/jpeg",
    "image/png",
    "image/webp",
    NULL,
};

/* A document, made ready to be shown. It has a text, a viewer or a reason for neither. */
typedef struct {
    char *text;
    GAppInfo *viewer;
    GFile *copy;
    const char *unshown;
} Opened;

static void opened_free(gpointer data)
{
    Opened *opened = data;

    g_free(opened->text);
    g_clear_object(&opened->viewer);
    g_clear_object(&opened->copy);
    g_free(opened);
}

/* The runtime folder is the user's alone, and is emptied when they log out. */
static GFile *write_copy(const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    g_autofree char *folder = g_build_filename(g_get_user_runtime_dir(), "fagan", hash, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);

    g_mkdir_with_parents(folder, 0700);
    return g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL),
                                    (gssize)g_bytes_get_size(bytes), G_FILE_SET_CONTENTS_CONSISTENT,
                                    0400, error)
               ? g_file_new_for_path(path)
               : NULL;
}

static gpointer read_document(Project *project, const Job *job, GError **error)
{
    g_autoptr(GBytes) bytes = project_document(project, job->request, error);
    gsize size = 0;

    if (!bytes)
        return NULL;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autofree char *type =
        g_content_type_guess(job->request->name, (const guchar *)data, size, NULL);
    Opened *opened = g_new0(Opened, 1);

    if (g_strv_contains(viewable, type)) {
        opened->viewer = g_app_info_get_default_for_type(type, FALSE);
        opened->copy = opened->viewer ? write_copy(job->request->name, bytes, error) : NULL;
        opened->unshown = _("This desktop has no viewer for it.");
    } else if (size > 0 && !g_content_type_is_a(type, "text/plain")) {
        opened->unshown = _("Fagan does not open this kind of file.");
    } else if (size > MOST_TEXT_BYTES) {
        opened->unshown = _("It is longer than the 1 MB of text that is shown here.");
    } else {
        opened->text = g_utf8_make_valid(size ? data : "", (gssize)size);
    }
    return opened;
}

static void save_shown(GtkWidget *window)
{
    const Request *request = g_object_get_data(G_OBJECT(window), "request");

    ask_output(window, g_object_get_data(G_OBJECT(window), "session"), purpose_translated(saving),
               request, request->name);
}

static GtkWidget *text_new(const char *name, const char *text)
{
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "monospace", TRUE,
                                   "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE, NULL);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    GtkTextIter start;

    widget_name(view, name);
    gtk_widget_add_css_class(view, "circulated");
    gtk_text_buffer_set_text(buffer, text, -1);
    gtk_text_buffer_get_start_iter(buffer, &start);
    gtk_text_buffer_place_cursor(buffer, &start);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "vexpand", TRUE, NULL);
}

static GtkWidget *excuse_new(const char *reason)
{
    GtkWidget *page = g_object_new(ADW_TYPE_STATUS_PAGE, "vexpand", TRUE, NULL);
    g_autofree char *text = g_strjoin(" ", reason, _("Save a copy to open it yourself."), NULL);

    status_page_show(ADW_STATUS_PAGE(page), _("Not Shown Here"), text);
    return page;
}

/* It is not modal, so that it can stand beside the code. */
static void present_document(gpointer parent, const Job *job, GtkWidget *content)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *header = adw_header_bar_new();
    GtkWidget *save = gtk_button_new_with_mnemonic(_("_Save a Copy…"));
    GtkWidget *window =
        g_object_new(ADW_TYPE_WINDOW, "title", job->request->name, "content", box, "transient-for",
                     gtk_widget_get_root(parent), "destroy-with-parent", TRUE, "default-width", 760,
                     "default-height", 540, NULL);
    GtkEventController *keys = gtk_shortcut_controller_new();

    g_object_set_data_full(G_OBJECT(window), "request", request_copy(job->request),
                           (GDestroyNotify)request_free);
    g_object_set_data(G_OBJECT(window), "session", job->data);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Escape|<Control>w"),
                         gtk_named_action_new("window.close")));
    gtk_widget_add_controller(window, keys);
    g_signal_connect_swapped(save, "clicked", G_CALLBACK(save_shown), window);
    adw_header_bar_pack_start(ADW_HEADER_BAR(header), save);
    gtk_box_append(GTK_BOX(box), header);
    gtk_box_append(GTK_BOX(box), content);
    gtk_window_present(GTK_WINDOW(window));
    gtk_widget_child_focus(content, GTK_DIR_TAB_FORWARD);
}

static void on_read(gpointer parent, const Job *job)
{
    const Opened *opened = job->result;
    g_autoptr(GError) error = NULL;

    if (!gtk_widget_get_root(parent))
        return;
    if (job->error)
        fagan_session_tell(job->data, job->error->message);
    else if (opened->text)
        present_document(parent, job, text_new(job->request->name, opened->text));
    else if (!opened->copy)
        present_document(parent, job, excuse_new(opened->unshown));
    else if (!g_app_info_launch(opened->viewer, &(GList){.data = opened->copy}, NULL, &error))
        fagan_session_tell(job->data, error->message);
}

void open_document(gpointer parent, FaganSession *session, const char *name)
{
    Request request = fagan_session_request(session);

    request.name = name;
    fagan_session_read(session, &(Job){.work = read_document,
                                       .free_result = opened_free,
                                       .request = &request,
                                       .data = session,
                                       .reply = on_read,
                                       .owner = gtk_widget_get_root(parent)});
}

void save_document(gpointer parent, FaganSession *session, const char *name)
{
    Request request = fagan_session_request(session);

    request.name = name;
    ask_output(gtk_widget_get_root(parent), session, purpose_translated(saving), &request, name);
}
