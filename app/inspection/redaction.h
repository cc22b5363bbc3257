/* Taking a text or a document out of a record. The entry that does so names it by its hash, and
 * says who removed it and why. */
#pragma once

#include "inspection/inspection.h"

/* The set of all the hashes that are redacted. It borrows them. */
GHashTable *inspection_redacted(const Inspection *inspection);

/* The same for what these entries would redact, whether or not they count. */
GHashTable *entries_name_as_redacted(const GPtrArray *entries);

/* The entry that redacted it, or NULL. */
const Entry *inspection_redaction_of(const Inspection *inspection, const char *hash);

/* Whether the entry attaches a document, which is the only file that may be absent. */
gboolean entry_attaches(const Entry *entry);

/* The hashes of what was typed for `what`: a note's id, a defect's or an escape's label, a
 * document's name, or an entry's id. */
json_t *redaction_of_item(const Inspection *inspection, const char *what, GError **error);

/* The hashes of all the texts that hold these words; perhaps none. */
json_t *redaction_of_words(const Inspection *inspection, const char *words, GError **error);

/* "a note by Reader and “keys.txt”" */
char *words_for_redaction(const Inspection *inspection, const Entry *redaction);
