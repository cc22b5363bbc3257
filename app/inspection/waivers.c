#include "inspection/waivers.h"

#include "inspection/act.h"

#include <string.h>

static gboolean is_kind(const Entry *entry, const char *kind)
{
    return entry->format == ENTRY_FORMAT && entry->says.proof <= PROOF_SIGNED &&
           strcmp(entry->says.kind, kind) == 0;
}

gboolean waiver_check_reason(const Entry *entry, GError **error)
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
        if (is_kind(entry, ENTRY_WAIVER) && waiver_check_reason(entry, NULL) &&
            !g_hash_table_contains(revoked, entry->id))
            g_ptr_array_add(waivers, entry_ref(entry));
    }
    return waivers;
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
