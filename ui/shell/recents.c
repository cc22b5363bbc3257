#include "shell/recents.h"

#include "shell/preferences.h"

enum { MOST_RECENTS = 12 };

GStrv recents_list(void)
{
    return g_settings_get_strv(preferences(), "recent-projects");
}

/* An index of -1 leaves it out. */
static void move(const char *uri, int index)
{
    g_auto(GStrv) before = recents_list();
    g_autoptr(GPtrArray) after = g_ptr_array_new_null_terminated(1, NULL, TRUE);

    for (GStrv each = before; *each && after->len + (index >= 0) < MOST_RECENTS; each++) {
        if (!g_str_equal(*each, uri))
            g_ptr_array_add(after, *each);
    }
    if (index >= 0)
        g_ptr_array_insert(after, MIN(index, (int)after->len), (gpointer)uri);
    g_settings_set_strv(preferences(), "recent-projects", (const char *const *)after->pdata);
}

void recents_add(const char *folder)
{
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    g_autofree char *uri = g_file_get_uri(file);

    move(uri, 0);
}

void recents_remove(const char *uri)
{
    move(uri, -1);
}

void recents_insert(const char *uri, guint index)
{
    move(uri, (int)index);
}
