#include "inspection/redaction.h"

#include "inspection/act.h"
#include "inspection/judge.h"
#include "inspection/person.h"
#include "inspection/wording.h"

#include <string.h>

enum { MAX_HASHES = 200 };

static const json_t *hashes_of(const Entry *redaction)
{
    return json_object_get(redaction->says.data, "hashes");
}

GHashTable *entries_name_as_redacted(const GPtrArray *entries)
{
    GHashTable *redacted = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < entries->len; i++) {
        const json_t *hashes = hashes_of(entries->pdata[i]);
        for (size_t k = 0; k < json_array_size(hashes); k++) {
            if (json_is_string(json_array_get(hashes, k)))
                g_hash_table_add(redacted, (char *)json_string_value(json_array_get(hashes, k)));
        }
    }
    return redacted;
}

GHashTable *inspection_redacted(const Inspection *inspection)
{
    return entries_name_as_redacted(inspection->redactions);
}

const Entry *inspection_redaction_of(const Inspection *inspection, const char *hash)
{
    for (guint i = 0; i < inspection->redactions->len; i++) {
        const json_t *hashes = hashes_of(inspection->redactions->pdata[i]);
        for (size_t k = 0; k < json_array_size(hashes); k++) {
            if (g_str_equal(json_string_value(json_array_get(hashes, k)), hash))
                return inspection->redactions->pdata[i];
        }
    }
    return NULL;
}

gboolean entry_attaches(const Entry *entry)
{
    return act_of_entry(entry) == ACT_ATTACH;
}

/* The entry that brought the text or the file into the record, or NULL. */
static const Entry *first_to_cite(const Inspection *inspection, const char *hash)
{
    for (guint i = 0; i < inspection->applied->len; i++) {
        if (entry_cites(inspection->applied->pdata[i], hash))
            return inspection->applied->pdata[i];
    }
    /* Anyone can write an unsigned entry, so it comes last. */
    for (int is_unsigned = FALSE; is_unsigned <= TRUE; is_unsigned++) {
        for (guint i = 0; i < inspection->asides->len; i++) {
            const Aside *aside = inspection->asides->pdata[i];
            if ((aside->kind == ASIDE_UNSIGNED) == is_unsigned && entry_cites(aside->entry, hash))
                return aside->entry;
        }
    }
    return NULL;
}

/* No entry follows an unsigned one, so the moderator may name a text that is not among the
 * ancestors. */
static void check_hash(Act *act, const json_t *item)
{
    const char *hash = json_string_value(item);
    const Entry *first = hash ? first_to_cite(act->inspection, hash) : NULL;
    const Participant *moderator = inspection_holder(act->inspection, ROLE_MODERATOR);

    if (act->actor == moderator && is_hex(hash, HASH_LENGTH))
        return;
    if (!first)
        act_refuse(act, FAGAN_ERROR_NOT_FOUND, "The record has no such text or document.");
    else if (entry_lacks_proof(first))
        act_refuse(act, FAGAN_ERROR_ROLE,
                   "That is not signed, so only the moderator, %s, can redact it.",
                   moderator->person);
    else if (!person_same(first->says.actor, act->entry->says.actor))
        act_refuse(act, FAGAN_ERROR_ROLE,
                   "Only its writer, %s, or the moderator, %s, can redact that.", first->says.actor,
                   moderator->person);
}

/* Where it was written it was allowed, and a secret must not wait for a conflict to be settled. */
void perform_redact(Act *act)
{
    const size_t count = json_array_size(hashes_of(act->entry));

    act_text(act, act->data, "reason", REQUIRED);
    if (count == 0 || count > MAX_HASHES)
        act_refuse(act, FAGAN_ERROR_INVALID, "Redact from 1 to %d texts at a time.", MAX_HASHES);
    if (!act->merged)
        act_each(act, act->data, "hashes", check_hash);
    if (act_proceeds(act))
        g_ptr_array_add(act->inspection->redactions, (gpointer)act->entry);
}

/* Adds the entry's texts that hold `words`, to an object that serves as a set. */
static void add_texts(json_t *found, const Entry *entry, const char *words)
{
    for (guint i = 0; i < entry->texts->len; i++) {
        const CitedText *cited = &g_array_index(entry->texts, CitedText, i);
        if (cited->text && strstr(cited->text, words))
            json_object_set(found, cited->hash, json_true());
    }
}

/* A defect's wording may have grown from its note's, and been amended since. */
static void add_wordings(json_t *found, const Inspection *inspection, const Defect *defect,
                         const char *words)
{
    g_autofree char *hash =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, defect->finding.text, -1);

    if (strstr(defect->finding.text, words) && !g_str_equal(defect->finding.text, REMOVED_TEXT))
        json_object_set(found, hash, json_true());
    for (guint i = 0; i < inspection->entries->len; i++) {
        const Entry *entry = inspection->entries->pdata[i];
        const int kind = act_of_entry(entry);
        if ((kind == ACT_LOG_DEFECT || kind == ACT_AMEND_DEFECT) &&
            inspection_defect_of(inspection, entry) == defect)
            add_texts(found, entry, words);
    }
}

static gboolean add_document(json_t *found, const Inspection *inspection, const char *name)
{
    gboolean named = FALSE;

    for (guint i = 0; i < inspection->entries->len; i++) {
        const Entry *entry = inspection->entries->pdata[i];
        const char *hash = entry_text(entry, "hash");

        if (!entry_attaches(entry) || !hash || g_strcmp0(entry_text(entry, "name"), name) != 0)
            continue;
        named = TRUE;
        if (!inspection_redaction_of(inspection, hash))
            json_object_set(found, hash, json_true());
    }
    return named;
}

static const Entry *find_entry(const Inspection *inspection, const char *what)
{
    guint64 number = 0;
    const Entry *found = NULL;

    if (g_ascii_toupper(*what) == 'E' && inspection->escapes->len > 0 &&
        g_ascii_string_to_unsigned(what + 1, 10, 1, inspection->escapes->len, &number, NULL))
        return ((const Escape *)inspection->escapes->pdata[number - 1])->entry;
    for (guint i = 0; strlen(what) >= SHORT_ID && i < inspection->entries->len; i++) {
        const Entry *entry = inspection->entries->pdata[i];
        if (g_str_has_prefix(entry->id, what))
            found = entry;
    }
    return found;
}

static gboolean add_item(json_t *found, const Inspection *inspection, const char *what)
{
    /* A redaction cannot be undone, so "3" is no label, and a few letters are no id. */
    const Defect *defect =
        g_ascii_isalpha(*what) ? inspection_find_defect(inspection, what, NULL) : NULL;
    const Note *note = strlen(what) >= 4 ? inspection_find_note(inspection, what, NULL) : NULL;
    const Entry *entry = find_entry(inspection, what);

    if (add_document(found, inspection, what))
        return TRUE;
    if (defect) {
        add_wordings(found, inspection, defect, "");
    } else if (note) {
        add_texts(found, note->entry, "");
        if (note->defect)
            add_wordings(found, inspection, note->defect, note->finding.text);
    } else if (entry) {
        add_texts(found, entry, "");
    }
    return defect || note || entry;
}

static json_t *keys_of(json_t *set)
{
    json_t *keys = json_array();

    for (void *at = json_object_iter(set); at; at = json_object_iter_next(set, at))
        json_array_append_new(keys, json_string(json_object_iter_key(at)));
    return keys;
}

json_t *redaction_of_item(const Inspection *inspection, const char *what, GError **error)
{
    g_autoptr(json_t) found = json_object();

    if (!add_item(found, inspection, what))
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "“%s” is no submitted note, defect, document or entry of this inspection. A "
                    "draft needs no redaction: drop it.",
                    what);
    else if (json_object_size(found) == 0)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND, "“%s” has no text left to redact.",
                    what);
    return json_object_size(found) > 0 ? keys_of(found) : NULL;
}

json_t *redaction_of_words(const Inspection *inspection, const char *words, GError **error)
{
    enum { LEAST_CHARACTERS = 4 };
    g_autoptr(json_t) found = json_object();

    if (g_utf8_strlen(words, -1) < LEAST_CHARACTERS) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "Give at least %d characters.",
                    LEAST_CHARACTERS);
        return NULL;
    }
    for (guint i = 0; i < inspection->entries->len; i++)
        add_texts(found, inspection->entries->pdata[i], words);
    return keys_of(found);
}

static char *words_for_source(const Inspection *inspection, const Entry *entry)
{
    g_autofree char *name = inspection_name_of(inspection, entry->says.actor);
    const Defect *defect = inspection_defect_of(inspection, entry);

    if (entry_attaches(entry) && entry_text(entry, "name"))
        return g_strdup_printf("the document “%s”", entry_text(entry, "name"));
    if (act_of_entry(entry) == ACT_NOTE)
        return g_strdup_printf("a note by %s", name);
    return defect ? g_strdup_printf("a text of %s", defect->label)
                  : g_strdup_printf("a text by %s", name);
}

char *words_for_redaction(const Inspection *inspection, const Entry *redaction)
{
    const json_t *hashes = hashes_of(redaction);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);

    for (size_t i = 0; i < json_array_size(hashes); i++) {
        const Entry *first =
            first_to_cite(inspection, json_string_value(json_array_get(hashes, i)));
        g_ptr_array_add(parts, first ? words_for_source(inspection, first) : g_strdup("a text"));
    }
    return words_for_list(parts);
}
