#include "shell/shortcuts.h"

#include "meeting/console-private.h"
#include "shell/access.h"

#include <glib/gi18n.h>

typedef struct {
    const char *keys; /* as GtkShortcutLabel takes them; NULL makes the title a group's */
    const char *title;
    const char *action; /* if the application gives it those keys, and not a page */
} Shortcut;

// clang-format off
static const Shortcut general[] = {
    {NULL, N_("Window"), NULL},
    {"<Control>o", N_("Open a repository"), "win.open"},
    {"<Control>w", N_("Close the window"), "window.close"},
    {"<Control>comma", N_("Preferences"), "win.preferences"},
    {"<Control>question", N_("Keyboard shortcuts"), "win.shortcuts"},
    {"F10", N_("The menu"), NULL},
    {"<Control>Return", N_("Confirm a dialog"), NULL},
    {"F8", N_("Pick a divider, for the arrows to move"), NULL},
    {NULL, N_("Pages"), NULL},
    {"<Control>1", N_("Priorities"), "win.page::priorities"},
    {"<Control>2", N_("Inspections"), "win.page::inspections"},
    {"<Control>3", N_("My Work"), "win.page::work"},
    {"<Control>4", N_("Calendar"), "win.page::calendar"},
    {"<Control>5", N_("Search"), "win.page::search"},
    {"<Control>6", N_("Trends"), "win.page::trends"},
    {"<Control>7", N_("Checklists"), "win.page::checklists"},
    {"<Control>8", N_("Policy"), "win.page::policy"},
    {"<Control>9", N_("Team"), "win.page::team"},
    {NULL, N_("Priorities"), NULL},
    {"<Control>f", N_("Search the functions"), "win.search"},
    {"Return", N_("Tick or untick the function"), NULL},
    {"<Control>n", N_("Plan an inspection"), NULL},
    {"BackSpace", N_("Go out, in the map"), NULL},
    {NULL, N_("Explaining a Function"), NULL},
    {"F9", N_("Show or hide the explanation"), NULL},
    {"Up Down", N_("Go through the graph"), NULL},
    {"plus minus", N_("Zoom the graph"), NULL},
    {"0", N_("Show the whole graph"), NULL},
    {NULL, N_("Calendar"), NULL},
    {"Page_Up Page_Down", N_("Another month"), NULL},
    {"Home", N_("Today"), NULL},
    {NULL, N_("Checklists"), NULL},
    {"<Control>s", N_("Save the text"), NULL},
    {},
};

static const Shortcut inspecting[] = {
    {NULL, N_("An Inspection"), NULL},
    {"<Alt>1...4", N_("Summary, Code, Meeting, Fixes"), NULL},
    {"<Alt>Left", N_("Leave the inspection"), NULL},
    {NULL, N_("Writing Notes"), NULL},
    {"n", N_("A minor defect"), NULL},
    {"m", N_("A major defect"), NULL},
    {"q", N_("A question"), NULL},
    {"t", N_("A typo"), NULL},
    {"w", N_("A note on the whole file"), NULL},
    {"o", N_("Something that is missing"), NULL},
    {"e", N_("Edit the draft"), NULL},
    {"Delete", N_("Delete the draft"), NULL},
    {NULL, N_("Reading"), NULL},
    {"r", N_("Mark lines as read"), NULL},
    {"<Shift>r", N_("Mark lines as unread"), NULL},
    {"u", N_("Go to the next unread lines"), NULL},
    {"p", N_("Pause or resume the timer"), NULL},
    {"<Control>f slash", N_("Search the code"), NULL},
    {"<Control>g", N_("Go to the next match"), NULL},
    {"d F12", N_("Go to the definition"), NULL},
    {"b", N_("Go back"), NULL},
    {NULL, N_("Fixes"), NULL},
    {"n p", N_("The next or the previous item"), NULL},
    {"c", N_("Turn between changes, before and after"), NULL},
    {"f", N_("Mark it fixed"), NULL},
    {"v", N_("Verify it"), NULL},
    {"r", N_("Reopen it"), NULL},
    {"d", N_("Defer it"), NULL},
    {"w", N_("Waive it"), NULL},
    {"q", N_("Add a checklist question"), NULL},
    {},
};
// clang-format on

void shortcuts_install(GtkApplication *application)
{
    for (const Shortcut *each = general; each->title; each++) {
        if (each->action)
            gtk_application_set_accels_for_action(application, each->action,
                                                  (const char *[]){each->keys, NULL});
    }
}

static void add_page(AdwPreferencesWindow *window, const char *title, const char *icon,
                     const Shortcut *shortcuts)
{
    AdwPreferencesPage *page =
        g_object_new(ADW_TYPE_PREFERENCES_PAGE, "title", title, "icon-name", icon, NULL);

    for (const Shortcut *each = shortcuts; each->title;) {
        AdwPreferencesGroup *group =
            g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _(each->title), NULL);

        for (each++; each->keys; each++) {
            AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", _(each->title), NULL);

            adw_action_row_add_suffix(row,
                                      g_object_new(GTK_TYPE_SHORTCUT_LABEL, "accelerator",
                                                   each->keys, "valign", GTK_ALIGN_CENTER, NULL));
            adw_preferences_group_add(group, GTK_WIDGET(row));
        }
        adw_preferences_page_add(page, group);
    }
    adw_preferences_window_add(window, page);
}

static GArray *list_meeting_keys(void)
{
    static const char *const titles[] = {[ROW_TOP] = N_("The Meeting"),
                                         [ROW_READER] = N_("Reading"),
                                         [ROW_NOTE] = N_("The Note in Hand"),
                                         [ROW_DEFECT] = N_("The Defect in Hand")};
    GArray *shortcuts = g_array_new(TRUE, TRUE, sizeof(Shortcut));
    Row row = ROW_NONE;

    for (const Key *key = console_keys; key->keyval; key++) {
        if (key->row == ROW_TYPE && row != ROW_TYPE)
            g_array_append_vals(shortcuts, &(Shortcut){"1...9", key->tip, NULL}, 1);
        else if (key->row != ROW_NONE && key->row != row)
            g_array_append_vals(shortcuts, &(Shortcut){NULL, titles[key->row], NULL}, 1);
        if (key->row != ROW_NONE && key->row != ROW_TYPE)
            g_array_append_vals(shortcuts,
                                &(Shortcut){gdk_keyval_name(key->keyval), key->tip, NULL}, 1);
        row = key->row == ROW_NONE ? row : key->row;
    }
    return shortcuts;
}

/* GtkShortcutsWindow does not scroll, and is taller than a small screen. */
void shortcuts_show(GtkWindow *parent)
{
    g_autoptr(GArray) meeting = list_meeting_keys();
    AdwPreferencesWindow *window =
        g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", _("Keyboard Shortcuts"), "transient-for",
                     parent, "destroy-with-parent", TRUE, "default-width", 700, NULL);

    gtk_widget_add_css_class(GTK_WIDGET(window), "keys");
    add_page(window, _("General"), "input-keyboard-symbolic", general);
    add_page(window, _("Inspecting"), "edit-find-symbolic", inspecting);
    add_page(window, _("Meeting"), "system-users-symbolic", (const Shortcut *)meeting->data);
    access_name_within(GTK_WIDGET(window));
    gtk_window_present(GTK_WINDOW(window));
}
