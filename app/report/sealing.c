/* How a report ends: the steps and the hash of its record, and room to sign it. */
#include "report/sections.h"

#include "inspection/judge.h"

void add_journal(Document *document, const Record *record)
{
    const Inspection *inspection = record->inspection;

    document_add(document, BLOCK_HEADING, "Record");
    Table *facts = document_add_facts(document);
    for (guint i = 0; i < inspection->applied->len; i++) {
        const Entry *entry = inspection->applied->pdata[i];
        const int phase = act_of_entry(entry) == ACT_ADVANCE && entry_text(entry, "to")
                              ? term_parse(&phase_terms, entry_text(entry, "to"), NULL)
                              : UNSET;
        g_autofree char *by = phase != UNSET ? words_for_entry(inspection, entry) : NULL;

        if (by)
            facts_add(facts, term_label(&phase_terms, phase), "%s", by);
    }
    facts_add(facts, "Inspection id", "%s", inspection->plan->id);
    if (inspection->phase == PHASE_CLOSED)
        facts_add(facts, "Closing hash", "%s", inspection->entered[PHASE_CLOSED]->id);
    document_add(document, BLOCK_PARAGRAPH,
                 "Times, and names that are not marked as signed, are as they were entered. Each "
                 "hash is a SHA-256 that covers "
                 "every entry before it, and the frozen text.");
}

void add_signatures(Document *document, const Record *record)
{
    static const Column columns[] = {{"Role", COLUMN_TEXT},
                                     {"Name", COLUMN_TEXT},
                                     {"Date", COLUMN_TEXT},
                                     {"Signature", COLUMN_TEXT},
                                     {0}};
    static const Role signing[] = {ROLE_MODERATOR, ROLE_VERIFIER, ROLE_AUTHOR};
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    Table *form = document_add_form(document, columns);

    for (gsize i = 0; i < G_N_ELEMENTS(signing); i++) {
        Participant *holder = inspection_holder(record->inspection, signing[i]);

        if (!holder || !g_hash_table_add(listed, holder))
            continue;
        table_text(form, term_label(&role_terms, signing[i]));
        table_text(form, holder->name);
        table_text(form, NULL);
        table_text(form, NULL);
    }
}
