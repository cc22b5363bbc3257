#include "inspection/entry.h"

#include "inspection/error.h"

#include <stdlib.h>
#include <string.h>

gboolean is_time(const char *text)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text, NULL);

    return time != NULL;
}

Entry *entry_new(const Statement *statement, GError **error)
{
    g_autoptr(json_t) root =
        json_pack("{si ss ss* ss ss* ss ss* sO sO}", "format", ENTRY_FORMAT, "kind",
                  statement->kind, "inspection", statement->inspection, "actor", statement->actor,
                  "entered_by", statement->entered_by, "time", statement->time, "override",
                  statement->override, "parents", statement->parents, "data", statement->data);
    char *text = root ? json_dumps(root, JSON_COMPACT | JSON_SORT_KEYS) : NULL;

    if (!text) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "A text or a file name is not UTF-8, so it cannot be recorded.");
        return NULL;
    }
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(text, strlen(text), free, text);
    return entry_parse(bytes, error);
}

static gboolean is_list_of_ids(const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!json_is_string(json_array_get(list, i)))
            return FALSE;
    }
    return json_is_array(list);
}

/* Every format shares this envelope, so that an entry from a later release keeps its place. */
static gboolean read_envelope(Entry *entry, GError **error)
{
    Statement *says = &entry->says;
    gsize length = 0;
    const char *text = g_bytes_get_data(entry->bytes, &length);
    json_error_t problem;
    json_int_t format = 0;

    if (length > ENTRY_MAX_BYTES)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "This is too much for one entry, which holds at most 8 MB. Do it in parts.");
    entry->root = json_loadb(text, length, JSON_REJECT_DUPLICATES, &problem);
    if (!entry->root ||
        json_unpack_ex(entry->root, &problem, 0, "{sI ss s?s ss s?s ss s?s so so}", "format",
                       &format, "kind", &says->kind, "inspection", &says->inspection, "actor",
                       &says->actor, "entered_by", &says->entered_by, "time", &says->time,
                       "override", &says->override, "parents", &says->parents, "data",
                       &says->data) != 0) {
        g_autofree char *cause = g_utf8_make_valid(problem.text, -1);
        return refuse(error, FAGAN_ERROR_DAMAGED, "An entry cannot be read: %s.", cause);
    }
    if (format < 1 || format > G_MAXINT || !is_list_of_ids(says->parents) ||
        !json_is_object(says->data) || !is_time(says->time))
        return refuse(error, FAGAN_ERROR_DAMAGED,
                      "An entry has a malformed format, parents, data or time.");
    entry->format = (int)format;
    return TRUE;
}

Entry *entry_parse(GBytes *bytes, GError **error)
{
    g_autoptr(Entry) entry = g_atomic_rc_box_new0(Entry);

    entry->bytes = g_bytes_ref(bytes);
    if (!read_envelope(entry, error))
        return NULL;
    entry->id = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    if (!entry->says.inspection)
        entry->says.inspection = entry->id;
    return g_steal_pointer(&entry);
}

Entry *entry_ref(Entry *entry)
{
    return g_atomic_rc_box_acquire(entry);
}

static void entry_clear(gpointer data)
{
    Entry *entry = data;

    g_free(entry->id);
    g_bytes_unref(entry->bytes);
    json_decref(entry->root);
}

void entry_unref(Entry *entry)
{
    g_atomic_rc_box_release_full(entry, entry_clear);
}

GPtrArray *entry_array_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)entry_unref);
}

const char *entry_text(const Entry *entry, const char *key)
{
    return entry ? json_string_value(json_object_get(entry->says.data, key)) : NULL;
}
