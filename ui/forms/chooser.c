#include "forms/chooser.h"

#include <glib/gi18n.h>

typedef struct {
    GWeakRef owner;
    FaganSession *session;
    Purpose purpose;
    Request *request; /* to send; or NULL, and then `chosen` is told */
    void (*chosen)(gpointer owner, const char *const *paths);
} Choosing;

static void choosing_free(gpointer data, GClosure *closure)
{
    Choosing *choosing = data;

    g_weak_ref_clear(&choosing->owner);
    g_object_unref(choosing->session);
    g_clear_pointer(&choosing->request, request_free);
    g_free(choosing);
}

/* NULL if one is not on this computer. */
static GStrv chosen_paths(GtkFileChooser *chooser)
{
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

    for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        if (!g_file_peek_path(file))
            return NULL;
        g_strv_builder_add(paths, g_file_peek_path(file));
    }
    return g_strv_builder_end(paths);
}

static void on_response(GtkFileChooser *chooser, int response, Choosing *choosing)
{
    g_autoptr(GObject) finished = G_OBJECT(chooser);
    g_autoptr(GtkWidget) owner = g_weak_ref_get(&choosing->owner);

    if (response != GTK_RESPONSE_ACCEPT || !owner || !gtk_widget_get_root(owner))
        return;
    g_auto(GStrv) paths = chosen_paths(chooser);
    if (!paths) {
        fagan_session_tell(choosing->session,
                           _("That place is not on this computer. Choose a local folder."));
    } else if (choosing->request) {
        Request request = *choosing->request;
        if (format_of_name(paths[0]) != UNSET)
            request.format = NULL; /* the name was typed last, so its ending decides */
        if (gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SAVE)
            request.output = paths[0];
        else
            request.files = (const char *const *)paths;
        fagan_form_attempt(fagan_form_new(owner, choosing->session, choosing->purpose, &request));
    } else {
        choosing->chosen(owner, (const char *const *)paths);
    }
}

/* With a `name` it saves, and without one it opens. */
static void show_chooser(gpointer owner, const Choosing *given, const char *name)
{
    Choosing *choosing = g_memdup2(given, sizeof *given);
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
        given->purpose.title, GTK_WINDOW(gtk_widget_get_root(owner)),
        name ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, given->purpose.confirm,
        NULL);

    g_weak_ref_init(&choosing->owner, owner);
    g_object_ref(choosing->session);
    if (name)
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), name);
    else
        gtk_file_chooser_set_select_multiple(GTK_FILE_CHOOSER(chooser), TRUE);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    g_signal_connect_data(chooser, "response", G_CALLBACK(on_response), choosing, choosing_free, 0);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void choose_files(gpointer owner, FaganSession *session, Purpose purpose,
                  void (*chosen)(gpointer owner, const char *const *paths))
{
    show_chooser(owner, &(Choosing){.session = session, .purpose = purpose, .chosen = chosen},
                 NULL);
}

void ask_files(gpointer parent, FaganSession *session, Purpose purpose, const Request *request)
{
    ask_output(parent, session, purpose, request, NULL);
}

void ask_output(gpointer parent, FaganSession *session, Purpose purpose, const Request *request,
                const char *name)
{
    show_chooser(
        parent,
        &(Choosing){.session = session, .purpose = purpose, .request = request_copy(request)},
        name);
}
