#include "checklists/editor.h"

#include "checklists/questions-view.h"
#include "checklists/upkeep.h"
#include "inspection/lines.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

enum { PAUSE_MILLISECONDS = 250 };

struct _FaganEditor {
    AdwBin parent;
    AdwWindowTitle *title;
    GtkWidget *conflict;
    GtkWidget *mistake;
    GtkLabel *problem;
    GtkWidget *go_to_line;
    GtkLabel *help;
    GtkTextView *view;
    GtkTextBuffer *buffer;
    GtkScrolledWindow *side;

    FaganSession *session;
    GtkTextView *preview; /* NULL for the settings */
    char *name;
    char *saved; /* the text on disk, and its version */
    char *version;
    char *begun; /* the version that the edit began from */
    int line;    /* of the mistake, or 0 */
    guint pause;
    gboolean drafted;
};

G_DEFINE_FINAL_TYPE(FaganEditor, fagan_editor, ADW_TYPE_BIN)

static char *typed(FaganEditor *self)
{
    char *text = NULL;

    g_object_get(self->buffer, "text", &text, NULL);
    return text;
}

static gboolean is_edited(FaganEditor *self)
{
    g_autofree char *text = typed(self);

    return !g_str_equal(text, self->saved);
}

static void show_problem(FaganEditor *self, const GError *error, int line)
{
    GtkTextIter start;
    GtkTextIter end;

    self->line = line;
    gtk_label_set_text(self->problem, error ? error->message : "");
    gtk_widget_set_visible(self->mistake, error != NULL);
    gtk_widget_set_visible(self->go_to_line, line > 0);
    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    gtk_text_buffer_remove_tag_by_name(self->buffer, "mistake", &start, &end);
    if (line == 0)
        return;
    gtk_text_buffer_get_iter_at_line(self->buffer, &start, line - 1);
    end = start;
    gtk_text_iter_forward_line(&end);
    gtk_text_buffer_apply_tag_by_name(self->buffer, "mistake", &start, &end);
}

static void follow_cursor(FaganEditor *self)
{
    GtkTextIter cursor;

    gtk_text_buffer_get_iter_at_mark(self->buffer, &cursor,
                                     gtk_text_buffer_get_insert(self->buffer));
    if (self->preview)
        questions_view_follow(self->preview, gtk_text_iter_get_line(&cursor) + 1);
}

/* The preview keeps its last good reading, dimmed, while the text has a mistake. */
static void check(FaganEditor *self)
{
    g_autofree char *text = typed(self);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    int line = 0;
    g_autoptr(Checklist) checklist =
        self->name ? checklist_read(self->name, bytes, &line, &error) : NULL;
    g_autoptr(Settings) settings =
        self->name ? NULL : settings_read(text, strlen(text), &line, &error);

    if (checklist) {
        questions_view_show(self->preview, checklist);
        follow_cursor(self);
    }
    gtk_widget_set_sensitive(GTK_WIDGET(self->side), checklist != NULL);
    show_problem(self, error, line);
}

static void show_state(FaganEditor *self)
{
    const gboolean edited = is_edited(self);
    const gboolean conflict = edited && !g_str_equal(self->begun, self->version);

    adw_window_title_set_subtitle(self->title,
                                  edited ? _("Not saved yet; your edits are kept") : "");
    gtk_widget_set_visible(self->conflict, conflict);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "editor.save", edited && !conflict);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "editor.discard", edited);
}

static void on_drafted(gpointer owner, const Job *job)
{
    if (job->error)
        show_problem(owner, job->error, 0);
}

/* Does now what is waiting for a pause in the typing. */
static void settle(gpointer editor)
{
    FaganEditor *self = editor;

    if (!self->pause)
        return;
    g_autofree char *text = typed(self);
    const Request request = {
        .name = self->name, .text = text, .revision = self->begun, .undo = !is_edited(self)};
    g_clear_handle_id(&self->pause, g_source_remove);
    check(self);
    if (self->drafted || !request.undo)
        fagan_session_perform(self->session, project_draft_team_file, &request, self, on_drafted);
    self->drafted = !request.undo;
}

static gboolean on_pause(gpointer editor)
{
    settle(editor);
    return G_SOURCE_REMOVE;
}

static void on_changed(FaganEditor *self)
{
    if (!self->pause)
        self->pause = g_timeout_add_full(G_PRIORITY_DEFAULT, PAUSE_MILLISECONDS, on_pause,
                                         g_object_ref(self), g_object_unref);
    show_state(self);
}

/* As one step that the user can undo. */
static void take_saved_text(FaganEditor *self)
{
    GtkTextIter start;
    GtkTextIter end;

    g_free(self->begun);
    self->begun = g_strdup(self->version);
    if (!is_edited(self))
        return;
    gtk_text_buffer_begin_user_action(self->buffer);
    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    gtk_text_buffer_delete(self->buffer, &start, &end);
    gtk_text_buffer_insert(self->buffer, &start, self->saved, -1);
    gtk_text_buffer_end_user_action(self->buffer);
}

static void discard(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganEditor *self = FAGAN_EDITOR(widget);

    take_saved_text(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
    fagan_session_tell(self->session, _("Discarded your edits. Ctrl+Z brings them back."));
}

static void go_back(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GtkWidget *screens = gtk_widget_get_parent(widget);

    gtk_stack_set_visible_child(GTK_STACK(screens), gtk_widget_get_first_child(screens));
}

static void on_saved(gpointer owner, const Job *job)
{
    FaganEditor *self = owner;
    const Outcome *outcome = job->result;

    gtk_text_view_set_editable(self->view, TRUE);
    if (!outcome) {
        show_problem(self, job->error, self->line);
        gtk_widget_activate_action(owner, "editor.go-to-line", NULL);
        return;
    }
    g_free(self->saved);
    self->saved = g_strdup(job->request->text);
    self->drafted = FALSE;
    show_state(self);
    fagan_session_tell(self->session, outcome->remarks->pdata[0]);
    go_back(owner, NULL, NULL);
}

static void save(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganEditor *self = FAGAN_EDITOR(widget);
    g_autofree char *text = typed(self);
    const char *seen = g_str_equal(action, "editor.overwrite") ? self->version : self->begun;

    if (!gtk_text_view_get_editable(self->view))
        return;
    settle(self);
    gtk_text_view_set_editable(self->view, FALSE);
    fagan_session_perform(self->session, project_save_team_file,
                          &(Request){.name = self->name, .text = text, .revision = seen}, self,
                          on_saved);
}

static void go_to_line(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganEditor *self = FAGAN_EDITOR(widget);
    GtkTextIter place;

    if (self->line > 0) {
        gtk_text_buffer_get_iter_at_line(self->buffer, &place, self->line - 1);
        gtk_text_buffer_place_cursor(self->buffer, &place);
    }
    gtk_text_view_scroll_to_mark(self->view, gtk_text_buffer_get_insert(self->buffer), 0.2, FALSE,
                                 0, 0);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static FaganEditor *find(GtkStack *screens, const TeamFile *file)
{
    return FAGAN_EDITOR(gtk_stack_get_child_by_name(screens, file->name ? file->name : "config"));
}

void editor_update(GtkStack *screens, const TeamFile *file)
{
    FaganEditor *self = find(screens, file);

    if (!self || !file->text || g_str_equal(file->version, self->version))
        return;
    const gboolean edited = is_edited(self);
    g_free(self->saved);
    g_free(self->version);
    self->saved = lines_for_editing(file->text);
    self->version = g_strdup(file->version);
    if (!edited || !is_edited(self))
        take_saved_text(self);
    on_changed(self);
}

static FaganEditor *editor_new(FaganSession *session, const TeamFile *file)
{
    FaganEditor *self = g_object_new(FAGAN_TYPE_EDITOR, NULL);
    g_autofree char *path = g_utf8_make_valid(file->path, -1);
    GtkTextIter start;

    self->session = session;
    self->name = g_strdup(file->name);
    self->saved = lines_for_editing(file->text);
    self->version = g_strdup(file->version);
    self->drafted = file->draft != NULL;
    gtk_text_buffer_set_text(self->buffer, file->draft ? file->draft : self->saved, -1);
    self->begun = g_strdup(is_edited(self) ? file->draft_version : file->version);
    gtk_text_buffer_get_start_iter(self->buffer, &start);
    gtk_text_buffer_place_cursor(self->buffer, &start);
    adw_window_title_set_title(self->title, path);
    if (file->name) {
        self->preview = questions_view_new();
        gtk_scrolled_window_set_child(self->side, GTK_WIDGET(self->preview));
        gtk_source_buffer_set_language(GTK_SOURCE_BUFFER(self->buffer),
                                       gtk_source_language_manager_get_language(
                                           gtk_source_language_manager_get_default(), "markdown"));
    }
    gtk_widget_set_visible(GTK_WIDGET(self->side), file->name != NULL);
    gtk_label_set_text(
        self->help, file->name ? _("Start a question with “- ” and a heading with “## ”. Ask it so "
                                   "that yes is the good answer.")
                               : _("One “name = value” a line. “#” begins a remark."));
    g_signal_connect_swapped(self->buffer, "changed", G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(self->buffer, "cursor-moved", G_CALLBACK(follow_cursor), self);
    check(self);
    show_state(self);
    return self;
}

void editor_open(GtkStack *screens, FaganSession *session, const TeamFile *file)
{
    if (!find(screens, file))
        gtk_stack_add_named(screens, GTK_WIDGET(editor_new(session, file)),
                            file->name ? file->name : "config");
    GtkWidget *editor = GTK_WIDGET(find(screens, file));
    gtk_stack_set_visible_child(screens, editor);
    go_to_line(editor, NULL, NULL);
}

static void fagan_editor_finalize(GObject *object)
{
    FaganEditor *self = FAGAN_EDITOR(object);

    g_free(self->name);
    g_free(self->saved);
    g_free(self->version);
    g_free(self->begun);
    G_OBJECT_CLASS(fagan_editor_parent_class)->finalize(object);
}

static void fagan_editor_class_init(FaganEditorClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_editor_finalize;
    gtk_widget_class_install_action(widget, "editor.save", NULL, save);
    gtk_widget_class_install_action(widget, "editor.overwrite", NULL, save);
    gtk_widget_class_install_action(widget, "editor.discard", NULL, discard);
    gtk_widget_class_install_action(widget, "editor.back", NULL, go_back);
    gtk_widget_class_install_action(widget, "editor.go-to-line", NULL, go_to_line);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_s, GDK_CONTROL_MASK, "editor.save", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "editor.back", NULL);
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "checklists/editor.ui");
    gtk_widget_class_bind_template_child(widget, FaganEditor, title);
    gtk_widget_class_bind_template_child(widget, FaganEditor, conflict);
    gtk_widget_class_bind_template_child(widget, FaganEditor, mistake);
    gtk_widget_class_bind_template_child(widget, FaganEditor, problem);
    gtk_widget_class_bind_template_child(widget, FaganEditor, go_to_line);
    gtk_widget_class_bind_template_child(widget, FaganEditor, help);
    gtk_widget_class_bind_template_child(widget, FaganEditor, view);
    gtk_widget_class_bind_template_child(widget, FaganEditor, buffer);
    gtk_widget_class_bind_template_child(widget, FaganEditor, side);
}

static gboolean choose_scheme(GBinding *binding, const GValue *dark, GValue *scheme, gpointer data)
{
    g_value_set_object(scheme, gtk_source_style_scheme_manager_get_scheme(
                                   gtk_source_style_scheme_manager_get_default(),
                                   g_value_get_boolean(dark) ? "Adwaita-dark" : "Adwaita"));
    return TRUE;
}

static void fagan_editor_init(FaganEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_text_buffer_create_tag(self->buffer, "mistake", "underline", PANGO_UNDERLINE_ERROR,
                               "paragraph-background", "rgba(224, 27, 36, 0.16)", NULL);
    g_object_bind_property_full(adw_style_manager_get_default(), "dark", self->buffer,
                                "style-scheme", G_BINDING_SYNC_CREATE, choose_scheme, NULL, NULL,
                                NULL);
    keep_on_leaving(self, settle);
}
