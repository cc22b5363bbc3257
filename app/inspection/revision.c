#include "inspection/revision.h"

#include "inspection/judge.h"
#include "inspection/wording.h"

static char *words_for_assignment(const Inspection *inspection, const json_t *data)
{
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
    const json_t *roles = json_object_get(data, "roles");
    const json_t *leaving = json_object_get(data, "leaving");

    for (size_t i = 0; i < json_array_size(roles); i++) {
        const json_t *item = json_array_get(roles, i);
        g_autofree char *name =
            inspection_name_of(inspection, json_string_value(json_object_get(item, "person")));
        g_ptr_array_add(
            changes,
            g_strdup_printf("%s became %s%s", name,
                            json_is_true(json_object_get(item, "optional")) ? "optional " : "",
                            json_string_value(json_object_get(item, "role"))));
    }
    for (size_t i = 0; i < json_array_size(leaving); i++) {
        g_autofree char *name =
            inspection_name_of(inspection, json_string_value(json_array_get(leaving, i)));
        g_ptr_array_add(changes, g_strconcat(name, " left", NULL));
    }
    g_ptr_array_add(changes, NULL);
    return g_strjoinv("; ", (GStrv)changes->pdata);
}

static char *words_for_absence(const Inspection *inspection, const Entry *entry)
{
    g_autofree char *name = inspection_name_of(inspection, entry_text(entry, "person"));
    const char *reason = entry_text(entry, "reason");

    return g_strconcat(
        name, json_is_true(json_object_get(entry->says.data, "back")) ? " is back" : " is absent",
        reason ? ": " : NULL, reason, NULL);
}

char *words_for_revision(const Inspection *inspection, const Entry *entry)
{
    switch (act_of_entry(entry)) {
    case ACT_ASSIGN:
        return words_for_assignment(inspection, entry->says.data);
    case ACT_EXCUSE:
        return words_for_absence(inspection, entry);
    case ACT_BASELINE:
        return g_strdup_printf("Commit %.*s became the baseline", SHORT_ID,
                               entry_text(entry, "commit"));
    default:
        return g_strdup_printf("“%s” was %s", entry_text(entry, "name"),
                               act_of_entry(entry) == ACT_ATTACH ? "attached anew" : "withdrawn");
    }
}
