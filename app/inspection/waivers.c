#include "inspection/waivers.h"

#include "inspection/act.h"

#include <string.h>

static gboolean is_kind(const Entry *entry, const char *kind)
{
    return entry->format == ENTRY_FORMAT && strcmp(entry->says.kind, kind) == 0;
}

static gboolean check_reason(const Entry *entry, GError **error)
{
    Act act = {.entry = entry};

    act_text(&act, entry->says.data, "reason", REQUIRED);
    if (act.error)
        g_propagate_error(error, act.error);
    return !act.error;
}

GPtrArray *waivers_standing(const GPtrArray *journal)
{
    GPtrArray *waivers = entry_array_new();
    g_autoptr(GHashTable) revoked = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < journal->len; i++) {
        const Entry *entry = journal->pdata[i];
        if (is_kind(entry, ENTRY_REVOCATION) && entry_text(entry, "waiver"))
            g_hash_table_add(revoked, (char *)entry_text(entry, "waiver"));
    }
    for (guint i = 0; i < journal->len; i++) {
        Entry *entry = journal->pdata[i];
        if (is_kind(entry, ENTRY_WAIVER) && check_reason(entry, NULL) &&
            !g_hash_table_contains(revoked, entry->id))
            g_ptr_array_add(waivers, entry_ref(entry));
    }
    return waivers;
}

static json_t *heads_of(const GPtrArray *journal)
{
    g_autoptr(GHashTable) followed = g_hash_table_new(g_str_hash, g_str_equal);
    json_t *heads = json_array();

    for (guint i = 0; i < journal->len; i++) {
        const json_t *parents = ((const Entry *)journal->pdata[i])->says.parents;
        for (size_t k = 0; k < json_array_size(parents); k++)
            g_hash_table_add(followed, (char *)json_string_value(json_array_get(parents, k)));
    }
    for (guint i = 0; i < journal->len; i++) {
        const char *id = ((const Entry *)journal->pdata[i])->id;
        if (!g_hash_table_contains(followed, id))
            json_array_append_new(heads, json_string(id));
    }
    return heads;
}

Entry *waivers_entry_new(const GPtrArray *journal, Statement statement, GError **error)
{
    g_autoptr(json_t) heads = heads_of(journal);

    statement.inspection = PROJECT_JOURNAL;
    statement.parents = heads;
    statement.override = NULL;
    g_autoptr(Entry) entry = entry_new(&statement, error);
    return entry && check_reason(entry, error) ? g_steal_pointer(&entry) : NULL;
}

gboolean waiver_part(const Entry *waiver, guint index, WaiverPart *part)
{
    json_t *item = json_array_get(json_object_get(waiver->says.data, "scope"), index);

    *part = (WaiverPart){0};
    return item && json_unpack(item, "{ss si si ss s?s}", "path", &part->place.path, "first",
                               &part->place.first, "last", &part->place.last, "hash", &part->hash,
                               "function", &part->function) == 0;
}

GArray *waiver_places(const Entry *waiver)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(Place));
    WaiverPart part;

    for (guint i = 0; waiver_part(waiver, i, &part); i++)
        places_add(places, part.place);
    return places;
}
