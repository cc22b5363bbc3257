#include "window.h"

#include "calendar/calendar-page.h"
#include "calendar/work-page.h"
#include "checklists/checklists-page.h"
#include "checklists/policy-page.h"
#include "forms/form.h"
#include "pages/inspection-page.h"
#include "pages/inspections-page.h"
#include "pages/search-page.h"
#include "priorities/priorities-page.h"
#include "reports/trends-page.h"
#include "sharing/status.h"
#include "sharing/team-page.h"
#include "shell/about.h"
#include "shell/preferences-window.h"
#include "shell/preferences.h"
#include "shell/recents.h"
#include "shell/shortcuts.h"
#include "shell/welcome.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

struct _FaganWindow {
    AdwApplicationWindow parent;
    AdwToastOverlay *toasts;
    GtkStack *screens;
    GtkLabel *name;
    GtkListBox *sidebar;
    GtkStack *pages;

    FaganSession *session; /* NULL if no folder was asked for */
    gboolean chosen;       /* the folder was named, and is not just the current one */
    AdwToast *toast;
    gboolean settled; /* what was half-typed is saved, so that it can close */
};

G_DEFINE_FINAL_TYPE(FaganWindow, fagan_window, ADW_TYPE_APPLICATION_WINDOW)

/* In the order of the sidebar. */
static const struct {
    const char *name;
    GtkWidget *(*make)(FaganSession *session);
} pages[] = {
    {"priorities", fagan_priorities_page_new},
    {"inspections", fagan_inspections_page_new},
    {"work", fagan_work_page_new},
    {"calendar", fagan_calendar_page_new},
    {"search", fagan_search_page_new},
    {"trends", fagan_trends_page_new},
    {"checklists", fagan_checklists_page_new},
    {"policy", fagan_policy_page_new},
    {"team", fagan_team_page_new},
};

static void on_page_chosen(FaganWindow *self, GtkListBoxRow *row)
{
    if (!row || !self->session)
        return;
    const int index = gtk_list_box_row_get_index(row);
    if (!gtk_stack_get_child_by_name(self->pages, pages[index].name))
        gtk_stack_add_named(self->pages, pages[index].make(self->session), pages[index].name);
    gtk_stack_set_visible_child_name(self->pages, pages[index].name);
}

static void choose_page(FaganWindow *self, const char *name)
{
    for (int i = 0; i < (int)G_N_ELEMENTS(pages); i++) {
        if (g_str_equal(pages[i].name, name))
            gtk_list_box_select_row(self->sidebar, gtk_list_box_get_row_at_index(self->sidebar, i));
    }
}

static void show_welcome(FaganWindow *self, const char *problem)
{
    static const char *const needing_a_project[] = {"page", "search", "undo"};

    if (!gtk_stack_get_child_by_name(self->screens, "welcome"))
        gtk_stack_add_named(self->screens, fagan_welcome_new(problem), "welcome");
    gtk_stack_set_visible_child_name(self->screens, "welcome");
    for (gsize i = 0; i < G_N_ELEMENTS(needing_a_project); i++)
        g_action_map_remove_action(G_ACTION_MAP(self), needing_a_project[i]);
}

static void on_opened(FaganWindow *self)
{
    const Overview *overview = fagan_session_overview(self->session);

    if (!overview->name) {
        show_welcome(self, self->chosen || !overview->absent ? overview->problem : NULL);
        return;
    }
    g_autofree char *name = g_utf8_make_valid(overview->name, -1);
    g_autofree char *title = g_strconcat(name, " – Fagan", NULL);
    gtk_label_set_text(self->name, name);
    gtk_window_set_title(GTK_WINDOW(self), title);
    recents_add(overview->folder);
}

/* The inspection's page is made when it is first needed, which keeps the start quick. */
static void on_shown(FaganWindow *self)
{
    const gboolean open = fagan_session_record(self->session) != NULL;

    if (!gtk_stack_get_child_by_name(self->screens, "inspection"))
        gtk_stack_add_named(self->screens, fagan_inspection_page_new(self->session), "inspection");
    g_simple_action_set_enabled(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), "search")), !open);
    if (!open && g_str_equal(gtk_stack_get_visible_child_name(self->pages), "priorities"))
        choose_page(self, "inspections");
    gtk_stack_set_visible_child_name(self->screens, open ? "inspection" : "project");
}

/* `undo` is a detailed action, or NULL. */
static void show_toast(FaganWindow *self, const char *text, const char *undo)
{
    enum { LETTERS_A_SECOND = 15, LEAST_SECONDS = 3, SHORT_TEXT = 60 };
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GtkWidget *label = label_new(valid, NULL);
    AdwToast *toast = adw_toast_new("");

    g_object_set(label, "max-width-chars", 80, "wrap", strlen(text) > SHORT_TEXT, NULL);
    adw_toast_set_custom_title(toast, label);
    adw_toast_set_timeout(toast, undo ? 10 : LEAST_SECONDS + strlen(text) / LETTERS_A_SECOND);
    if (undo) {
        adw_toast_set_button_label(toast, _("Undo"));
        adw_toast_set_detailed_action_name(toast, undo);
    }
    if (self->toast)
        adw_toast_dismiss(self->toast);
    g_set_weak_pointer(&self->toast, toast);
    adw_toast_overlay_add_toast(self->toasts, toast);
}

static void on_told(FaganWindow *self, const char *text, gboolean can_undo)
{
    show_toast(self, text, can_undo ? "win.undo" : NULL);
}

/* In a window of its own, which takes the place of this one if that has no repository. */
static void open_folder(FaganWindow *self, GFile *folder)
{
    if (!folder || !g_file_peek_path(folder))
        return;
    preferences_save_size(GTK_WINDOW(self));
    fagan_window_open(gtk_window_get_application(GTK_WINDOW(self)), g_file_peek_path(folder));
    if (!self->session || !fagan_session_overview(self->session)->name)
        gtk_window_close(GTK_WINDOW(self));
}

static void open_recent(GSimpleAction *action, GVariant *uri, gpointer self)
{
    g_autoptr(GFile) folder = g_file_new_for_uri(g_variant_get_string(uri, NULL));

    open_folder(self, folder);
}

static void forget_recent(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autofree char *uri = g_variant_dup_string(parameter, NULL);
    g_auto(GStrv) uris = recents_list();
    guint index = 0;

    while (uris[index] && !g_str_equal(uris[index], uri))
        index++;
    g_autoptr(GVariant) target = g_variant_ref_sink(g_variant_new("(su)", uri, index));
    g_autofree char *undo = g_action_print_detailed_name("win.restore-recent", target);
    recents_remove(uri);
    show_toast(self, _("Removed from the list. Its records are kept."), undo);
}

static void restore_recent(GSimpleAction *action, GVariant *target, gpointer self)
{
    const char *uri = NULL;
    guint index = 0;

    g_variant_get(target, "(&su)", &uri, &index);
    recents_insert(uri, index);
}

static void welcome(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    fagan_window_open(gtk_window_get_application(self), NULL);
}

static void on_folder_chosen(GtkNativeDialog *chooser, int response, FaganWindow *self)
{
    g_autoptr(GtkNativeDialog) finished = chooser;
    g_autoptr(GFile) folder = response == GTK_RESPONSE_ACCEPT
                                  ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(finished))
                                  : NULL;

    open_folder(self, folder);
}

static void open_repository(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
        _("Open a Repository"), self, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("Open"), NULL);

    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    g_signal_connect_object(chooser, "response", G_CALLBACK(on_folder_chosen), self, 0);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static gboolean focus_lead(FaganWindow *self)
{
    GtkWidget *lead = page_lead(gtk_stack_get_visible_child(self->pages));

    return lead && gtk_widget_grab_focus(lead);
}

/* With no name, it goes back to the page that the inspection was opened from. */
static void show_page(GSimpleAction *action, GVariant *name, gpointer data)
{
    FaganWindow *self = data;

    fagan_session_show(self->session, NULL, NULL);
    choose_page(self, g_variant_get_string(name, NULL));
    GtkWidget *page = gtk_stack_get_visible_child(self->pages);
    GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(self));
    if (!focus_lead(self) && (!focus || !gtk_widget_is_ancestor(focus, page)))
        gtk_widget_child_focus(gtk_widget_get_last_child(gtk_widget_get_first_child(page)),
                               GTK_DIR_TAB_FORWARD);
}

static void search(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    FaganWindow *self = data;

    if (GTK_IS_SEARCH_ENTRY(page_lead(gtk_stack_get_visible_child(self->pages))) &&
        focus_lead(self))
        return;
    choose_page(self, "priorities");
    fagan_priorities_page_search(FAGAN_PRIORITIES_PAGE(gtk_stack_get_visible_child(self->pages)));
}

static void undo(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    fagan_session_undo(FAGAN_WINDOW(self)->session);
}

static void show_preferences(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    preferences_window_show(self);
}

static void show_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    shortcuts_show(self);
}

static void about(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    about_show(self);
}

static gboolean shows_a_form(GtkWindow *window)
{
    GListModel *windows = gtk_window_get_toplevels();
    gboolean found = FALSE;

    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GtkWindow) other = g_list_model_get_item(windows, i);
        found |= FAGAN_IS_FORM(other) && gtk_window_get_transient_for(other) == window &&
                 gtk_widget_get_visible(GTK_WIDGET(other));
    }
    return found;
}

/* If a last save failed, its form shows the text, and the window stays. */
static gboolean close_once_saved(gpointer window)
{
    FaganWindow *self = window;

    if (fagan_session_is_busy(self->session))
        return G_SOURCE_CONTINUE;
    self->settled = !shows_a_form(window);
    if (self->settled)
        gtk_window_close(window);
    return G_SOURCE_REMOVE;
}

static gboolean close_request(GtkWindow *window)
{
    enum { TURN_MILLISECONDS = 5 };
    FaganWindow *self = FAGAN_WINDOW(window);

    preferences_save_size(window);
    if (!self->session)
        return GTK_WINDOW_CLASS(fagan_window_parent_class)->close_request(window);
    if (!self->settled)
        fagan_session_settle(self->session);
    if (!self->settled && fagan_session_is_busy(self->session)) {
        g_timeout_add_full(G_PRIORITY_DEFAULT, TURN_MILLISECONDS, close_once_saved,
                           g_object_ref(self), g_object_unref);
        return TRUE;
    }
    fagan_session_close(self->session);
    fagan_syncer_finish(fagan_syncer_of(self->session),
                        G_APPLICATION(gtk_window_get_application(window)));
    return GTK_WINDOW_CLASS(fagan_window_parent_class)->close_request(window);
}

void fagan_window_show_inspection(FaganWindow *self, const char *inspection)
{
    fagan_session_show(self->session, inspection, NULL);
    gtk_window_present(GTK_WINDOW(self));
}

static void start_session(FaganWindow *self, const char *directory)
{
    self->chosen = !g_str_equal(directory, ".");
    self->session = fagan_session_new(directory);
    fagan_syncer_attach(self->session, directory);
    notify_of_needs(GTK_APPLICATION_WINDOW(self), self->session);
    gtk_box_append(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->sidebar))),
                   sync_button_new(self->session));
    g_signal_connect_object(self->session, "opened", G_CALLBACK(on_opened), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->session, "shown", G_CALLBACK(on_shown), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->session, "told", G_CALLBACK(on_told), self, G_CONNECT_SWAPPED);
    choose_page(self, "priorities");
}

void fagan_window_open(GtkApplication *application, const char *directory)
{
    FaganWindow *self = g_object_new(FAGAN_TYPE_WINDOW, "application", application, NULL);

    if (directory)
        start_session(self, directory);
    else
        show_welcome(self, NULL);
    preferences_restore_size(GTK_WINDOW(self));
    gtk_window_present(GTK_WINDOW(self));
}

static void fagan_window_finalize(GObject *object)
{
    FaganWindow *self = FAGAN_WINDOW(object);

    g_clear_weak_pointer(&self->toast);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(fagan_window_parent_class)->finalize(object);
}

static void fagan_window_class_init(FaganWindowClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_window_finalize;
    GTK_WINDOW_CLASS(class)->close_request = close_request;
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "window.ui");
    gtk_widget_class_bind_template_child(widget, FaganWindow, toasts);
    gtk_widget_class_bind_template_child(widget, FaganWindow, screens);
    gtk_widget_class_bind_template_child(widget, FaganWindow, name);
    gtk_widget_class_bind_template_child(widget, FaganWindow, sidebar);
    gtk_widget_class_bind_template_child(widget, FaganWindow, pages);
    gtk_widget_class_bind_template_callback(widget, on_page_chosen);
    gtk_widget_class_bind_template_callback(widget, focus_lead);
}

static void fagan_window_init(FaganWindow *self)
{
    static const GActionEntry actions[] = {
        {.name = "open", .activate = open_repository},
        {.name = "page", .activate = show_page, .parameter_type = "s"},
        {.name = "search", .activate = search},
        {.name = "undo", .activate = undo},
        {.name = "welcome", .activate = welcome},
        {.name = "open-recent", .activate = open_recent, .parameter_type = "s"},
        {.name = "forget-recent", .activate = forget_recent, .parameter_type = "s"},
        {.name = "restore-recent", .activate = restore_recent, .parameter_type = "(su)"},
        {.name = "preferences", .activate = show_preferences},
        {.name = "shortcuts", .activate = show_shortcuts},
        {.name = "about", .activate = about},
    };

    gtk_widget_init_template(GTK_WIDGET(self));
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
}
