#include "inspection/entry.h"

#include "inspection/error.h"

#include <stdlib.h>
#include <string.h>

#define CITATION "sha256"
#define SIGNATURE_START "-----BEGIN SSH SIGNATURE-----\n"

enum { MAX_SIGNATURE_BYTES = 16000 };

gboolean is_time(const char *text)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text, NULL);

    return time != NULL;
}

gboolean is_hex(const char *text, gsize length)
{
    return text && strspn(text, "0123456789abcdef") == length && text[length] == '\0';
}

static int append_to(const char *text, size_t length, void *out)
{
    g_string_append_len(out, text, (gssize)length);
    return 0;
}

static gboolean write_line(GString *out, const json_t *value)
{
    const int status =
        json_dump_callback(value, append_to, out, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);

    g_string_append_c(out, '\n');
    return status == 0;
}

/* Whether people type it freely, and so may paste a secret into it. Nothing else may be cited: a
 * redaction must not change what an entry does. */
static gboolean is_free_text(const char *key)
{
    static const char *const keys[] = {"override", "place",  "reason", "summary",
                                       "text",     "ticket", "title",  NULL};

    return g_strv_contains(keys, key);
}

/* Puts a citation in the place of each free text, and the text in `texts`, by its hash. */
static void cite_texts(json_t *value, json_t *texts)
{
    const char *key = NULL;
    json_t *member = NULL;

    for (size_t i = 0; i < json_array_size(value); i++)
        cite_texts(json_array_get(value, i), texts);
    json_object_foreach(value, key, member)
    {
        const char *text = json_string_value(member);

        if (!text || !text[strspn(text, " \t\r\n")] || !is_free_text(key)) {
            cite_texts(member, texts);
            continue;
        }
        g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
        json_object_set(texts, hash, member);
        json_object_set_new(value, key, json_pack("{ss}", CITATION, hash));
    }
}

static int compare_texts(gconstpointer one, gconstpointer other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

/* Ends and reads an entry that has its first line. `texts` are by hash, and go in that order. */
static Entry *finish(GString *out, json_t *texts, const char *signature, GError **error)
{
    g_autoptr(GPtrArray) hashes = g_ptr_array_new();
    gboolean written = TRUE;

    for (void *at = json_object_iter(texts); at; at = json_object_iter_next(texts, at))
        g_ptr_array_add(hashes, (char *)json_object_iter_key(at));
    g_ptr_array_sort(hashes, compare_texts);
    for (guint i = 0; i < hashes->len; i++)
        written &= write_line(out, json_object_get(texts, hashes->pdata[i]));
    g_autoptr(GBytes) bytes =
        g_string_free_to_bytes(g_string_append(out, signature ? signature : ""));

    if (written)
        return entry_parse(bytes, error);
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                "A text is not UTF-8, so it cannot be recorded.");
    return NULL;
}

Entry *entry_new(const Statement *statement, GError **error)
{
    g_autoptr(json_t) texts = json_object();
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(json_t) root = json_pack(
        "{si ss ss* ss ss* ss ss* ss* sO so}", "format", ENTRY_FORMAT, "kind", statement->kind,
        "inspection", statement->inspection, "actor", statement->actor, "entered_by",
        statement->entered_by, "time", statement->time, "override", statement->override, "key",
        statement->key, "parents", statement->parents, "data", json_deep_copy(statement->data));

    cite_texts(root, texts);
    if (!root || !write_line(out, root)) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "A text or a file name is not UTF-8, so it cannot be recorded.");
        return NULL;
    }
    Entry *entry = finish(g_steal_pointer(&out), texts, NULL, error);
    if (entry)
        entry->says.proof = statement->proof;
    return entry;
}

GBytes *entry_first_line(const Entry *entry)
{
    gsize length = 0;
    const char *text = g_bytes_get_data(entry->bytes, &length);

    return g_bytes_new_from_bytes(entry->bytes, 0,
                                  (const char *)memchr(text, '\n', length) + 1 - text);
}

static void gather_texts(const Entry *entry, GHashTable *redacted, json_t *texts)
{
    for (guint i = 0; entry && i < entry->texts->len; i++) {
        const CitedText *cited = &g_array_index(entry->texts, CitedText, i);
        if (cited->text && !(redacted && g_hash_table_contains(redacted, cited->hash)))
            json_object_set_new(texts, cited->hash, json_string(cited->text));
    }
}

Entry *entry_revise(const Entry *entry, const char *signature, const Entry *other,
                    GHashTable *redacted, GError **error)
{
    g_autoptr(GBytes) line = entry_first_line(entry);
    g_autoptr(json_t) texts = json_object();

    gather_texts(entry, redacted, texts);
    gather_texts(other, redacted, texts);
    Entry *revised =
        finish(g_string_new_len(g_bytes_get_data(line, NULL), (gssize)g_bytes_get_size(line)),
               texts, signature, error);
    if (revised)
        revised->says.proof = entry->says.proof;
    return revised;
}

/* The texts that came with an entry, by hash. */
typedef struct {
    json_t *all;
    GHashTable *cited; /* those that the first line cites */
} Texts;

/* Puts each text in the place of its citation, and lists the files that are cited. */
static void read_citations(Entry *entry, json_t *value, Texts *texts)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        read_citations(entry, json_array_get(value, i), texts);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        json_t *member = json_object_iter_value(at);
        const char *hash = json_string_value(json_object_get(member, CITATION));

        if (json_is_string(member) && g_str_equal(json_object_iter_key(at), "hash")) {
            const CitedFile file = {json_string_value(member), json_object_get(value, "lines")};
            g_array_append_val(entry->files, file);
        } else if (is_hex(hash, HASH_LENGTH) && is_free_text(json_object_iter_key(at))) {
            json_t *text = json_object_get(texts->all, hash);
            CitedText cited = {.text = json_string_value(text)};

            memcpy(cited.hash, hash, sizeof cited.hash);
            g_array_append_val(entry->texts, cited);
            if (text)
                g_hash_table_add(texts->cited, text);
            json_object_iter_set_new(value, at,
                                     text ? json_incref(text) : json_string(REMOVED_TEXT));
        } else {
            read_citations(entry, member, texts);
        }
    }
}

static json_t *read_json(const char *start, const char *end, GError **error)
{
    json_error_t problem;
    json_t *value =
        json_loadb(start, end - start, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &problem);

    if (!value) {
        g_autofree char *cause = g_utf8_make_valid(problem.text, -1);
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_DAMAGED, "An entry cannot be read: %s.", cause);
    }
    return value;
}

/* Reads what follows the first line. */
static gboolean read_rest(Entry *entry, const char *at, const char *end, GError **error)
{
    g_autoptr(json_t) all = json_object();
    g_autoptr(GHashTable) cited = g_hash_table_new(NULL, NULL);
    const char *newline = NULL;

    for (; at < end && *at == '"' && (newline = memchr(at, '\n', end - at)); at = newline + 1) {
        json_t *text = read_json(at, newline, error);
        if (!text)
            return FALSE;
        g_autofree char *hash =
            g_compute_checksum_for_string(G_CHECKSUM_SHA256, json_string_value(text), -1);
        json_object_set_new_nocheck(all, hash, text);
    }
    read_citations(entry, entry->root, &(Texts){all, cited});
    if (g_hash_table_size(cited) < json_object_size(all))
        return refuse(error, FAGAN_ERROR_DAMAGED, "A text in an entry does not match its hash.");
    if (at == end)
        return TRUE;
    entry->signature = g_strndup(at, MIN(end - at, MAX_SIGNATURE_BYTES));
    return (strlen(entry->signature) == (gsize)(end - at) &&
            g_str_has_prefix(entry->signature, SIGNATURE_START)) ||
           refuse(error, FAGAN_ERROR_DAMAGED,
                  "An entry ends in something that is neither a text nor a signature.");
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
    json_int_t format = 0;

    if (json_unpack(entry->root, "{sI ss s?s ss s?s ss s?s s?s so so}", "format", &format, "kind",
                    &says->kind, "inspection", &says->inspection, "actor", &says->actor,
                    "entered_by", &says->entered_by, "time", &says->time, "override",
                    &says->override, "key", &says->key, "parents", &says->parents, "data",
                    &says->data) != 0 ||
        format < 1 || format > G_MAXINT || !is_list_of_ids(says->parents) ||
        !json_is_object(says->data) || !is_time(says->time))
        return refuse(error, FAGAN_ERROR_DAMAGED,
                      "An entry lacks a sound format, kind, actor, time, parents or data.");
    entry->format = (int)format;
    return TRUE;
}

static gboolean read_entry(Entry *entry, GError **error)
{
    gsize length = 0;
    const char *text = g_bytes_get_data(entry->bytes, &length);
    const char *newline = length ? memchr(text, '\n', length) : NULL;

    if (length > ENTRY_MAX_BYTES)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "This is too much for one entry, which holds at most 8 MB. Do it in parts.");
    if (!newline)
        return refuse(error, FAGAN_ERROR_DAMAGED, "An entry is cut short.");
    if (!(entry->root = read_json(text, newline, error)))
        return FALSE;
    entry->id =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text, newline + 1 - text);
    return read_rest(entry, newline + 1, text + length, error) && read_envelope(entry, error);
}

Entry *entry_parse(GBytes *bytes, GError **error)
{
    g_autoptr(Entry) entry = g_atomic_rc_box_new0(Entry);

    entry->bytes = g_bytes_ref(bytes);
    entry->texts = g_array_new(FALSE, FALSE, sizeof(CitedText));
    entry->files = g_array_new(FALSE, FALSE, sizeof(CitedFile));
    if (!read_entry(entry, error))
        return NULL;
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
    g_free(entry->signature);
    g_array_unref(entry->texts);
    g_array_unref(entry->files);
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

gboolean entry_cites(const Entry *entry, const char *hash)
{
    for (guint i = 0; i < entry->texts->len; i++) {
        if (g_str_equal(g_array_index(entry->texts, CitedText, i).hash, hash))
            return TRUE;
    }
    for (guint i = 0; i < entry->files->len; i++) {
        if (g_str_equal(g_array_index(entry->files, CitedFile, i).hash, hash))
            return TRUE;
    }
    return FALSE;
}

gboolean entry_lacks_proof(const Entry *entry)
{
    return entry->says.proof >= PROOF_UNSIGNED;
}
