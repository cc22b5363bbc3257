/* Defects that were withdrawn or regraded, which the log as it stands no longer shows. */
#include "report/sections.h"

#include "inspection/judge.h"
#include "report/text.h"

enum { MOST_CHARACTERS = 200 };

/* NULL if `entry` changes nothing of `before` that an auditor would ask about. */
static char *words_for_correction(const Entry *before, const Entry *entry)
{
    const char *was = entry_text(before, "severity");
    const char *now = entry_text(entry, "severity");

    if (act_of_entry(entry) == ACT_WITHDRAW_DEFECT)
        return g_strconcat("Withdrawn, as ", was, NULL);
    return g_strcmp0(was, now) != 0 ? g_strdup_printf("From %s to %s", was, now) : NULL;
}

void add_corrections(Document *document, const Record *record)
{
    static const Column columns[] = {{"Defect", COLUMN_TEXT},
                                     {"Correction", COLUMN_TEXT},
                                     {"Text", COLUMN_TEXT},
                                     {"By", COLUMN_TEXT},
                                     {0}};
    const Inspection *inspection = record->inspection;
    g_autoptr(GHashTable) latest =
        g_hash_table_new(g_str_hash, g_str_equal); /* by the id of the entry that logged it */
    Table *table = NULL;

    for (guint i = 0; i < inspection->applied->len; i++) {
        Entry *entry = inspection->applied->pdata[i];
        const int kind = act_of_entry(entry);
        const char *id = kind == ACT_LOG_DEFECT ? entry->id : entry_text(entry, "defect");

        if (!id ||
            (kind != ACT_LOG_DEFECT && kind != ACT_AMEND_DEFECT && kind != ACT_WITHDRAW_DEFECT))
            continue;
        const Entry *before = g_hash_table_lookup(latest, id);
        g_autofree char *words = before ? words_for_correction(before, entry) : NULL;
        g_hash_table_insert(latest, (char *)id, entry);
        if (!words)
            continue;
        if (!table) {
            document_add(document, BLOCK_HEADING, "Corrections to the defect log");
            table = document_add_table(document, columns);
        }
        table_text(table, entry_text(entry, "label"));
        table_text(table, words);
        table_take(table, text_shorten(entry_text(before, "text") ? entry_text(before, "text") : "",
                                       MOST_CHARACTERS));
        table_take(table, words_for_entry(inspection, entry));
    }
}
