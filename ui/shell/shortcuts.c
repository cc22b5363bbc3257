#include "shell/shortcuts.h"

#include "meeting/console-private.h"

#include <glib/gi18n.h>

typedef struct {
    const char *keys; /* as GtkShortcutsShortcut takes them; NULL makes the title a group's */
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

static GtkWidget *add(GtkBuilder *builder, GtkWidget *parent, GtkWidget *child)
{
    GTK_BUILDABLE_GET_IFACE(parent)->add_child(GTK_BUILDABLE(parent), builder, G_OBJECT(child),
                                               NULL);
    return child;
}

/* GTK 4.8 lets only a builder fill these widgets. */
static void add_section(GtkBuilder *builder, GtkWidget *window, const char *title,
                        const Shortcut *shortcuts)
{
    enum { MOST_LINES = 9 }; /* in a column: a small screen has room for no more */
    GtkWidget *section = g_object_new(GTK_TYPE_SHORTCUTS_SECTION, "section-name", title, "title",
                                      title, "max-height", MOST_LINES, NULL);

    for (const Shortcut *each = shortcuts; each->title;) {
        GtkWidget *group = g_object_new(GTK_TYPE_SHORTCUTS_GROUP, "title", _(each->title), NULL);

        for (each++; each->keys; each++)
            add(builder, group,
                g_object_new(GTK_TYPE_SHORTCUTS_SHORTCUT, "accelerator", each->keys, "title",
                             _(each->title), NULL));
        add(builder, section, group);
    }
    add(builder, window, section);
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

void shortcuts_show(GtkWindow *parent)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new();
    g_autoptr(GArray) meeting = list_meeting_keys();
    GtkWidget *window =
        g_object_new(GTK_TYPE_SHORTCUTS_WINDOW, "title", _("Keyboard Shortcuts"), "transient-for",
                     parent, "modal", TRUE, "destroy-with-parent", TRUE, NULL);

    add_section(builder, window, _("General"), general);
    add_section(builder, window, _("Preparation and Rework"), inspecting);
    add_section(builder, window, _("The Meeting"), (const Shortcut *)meeting->data);
    gtk_window_present(GTK_WINDOW(window));
}
