/* The sections on what stands beside the record: addenda, redactions, and entries set aside. */
#include "report/sections.h"

#include "inspection/reach.h"
#include "inspection/redaction.h"
#include "inspection/settling.h"
#include "inspection/wording.h"

static void add_proof(Table *facts, const Inspection *inspection)
{
    guint proven = 0;

    for (guint i = 0; i < inspection->applied->len; i++)
        proven += ((const Entry *)inspection->applied->pdata[i])->says.proof != PROOF_CLAIMED;
    if (proven == 0)
        facts_add(facts, "Names", "As claimed: no entry is signed");
    else if (proven + inspection->drafts->len == inspection->applied->len)
        facts_add(facts, "Names", "Proved: every entry is signed");
    else
        facts_add(facts, "Names", "Proved where marked “signed”; the others are as claimed");
}

void add_trouble(Table *facts, const Inspection *inspection)
{
    const Entry *close = inspection->entered[PHASE_CLOSED];
    const json_t *unheard = close ? json_object_get(close->says.data, "unheard") : NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    const int awaiting = inspection_count_awaiting(inspection);

    for (size_t i = 0; i < json_array_size(unheard); i++) {
        const char *email = json_string_value(json_array_get(unheard, i));
        g_ptr_array_add(names, inspection_name_of(inspection, email ? email : ""));
    }
    g_autofree char *list = words_for_list(names);
    if (awaiting > 0)
        facts_add(facts, "To be settled", "%d late or conflicting entr%s", awaiting,
                  awaiting == 1 ? "y" : "ies");
    if (names->len > 0)
        facts_add(facts, "Not heard from", "%s, in the phase before the close", list);
    if (!inspection->practice)
        add_proof(facts, inspection);
}

static void add_addenda(Document *document, const Inspection *inspection)
{
    g_autoptr(GPtrArray) late = g_ptr_array_new();

    for (guint i = 0; i < inspection->asides->len; i++) {
        if (aside_is_addendum(inspection, inspection->asides->pdata[i]))
            g_ptr_array_add(late, inspection->asides->pdata[i]);
    }
    if (inspection->addenda->len + late->len > 0)
        document_add(document, BLOCK_HEADING, "Addenda");
    for (guint i = 0; i < late->len; i++) {
        g_autofree char *by = words_for_entry(inspection, ((const Aside *)late->pdata[i])->entry);
        g_autofree char *words = words_for_aside(inspection, late->pdata[i]);
        document_add(document, BLOCK_PARAGRAPH, "%s, which came after the close: %s", by, words);
    }
    for (guint i = 0; i < inspection->addenda->len; i++) {
        const Entry *entry = inspection->addenda->pdata[i];
        g_autofree char *by = words_for_entry(inspection, entry);
        document_add(document, BLOCK_PARAGRAPH, "%s: %s", by, entry_text(entry, "text"));
    }
}

static void add_redactions(Document *document, const Inspection *inspection)
{
    static const Column columns[] = {
        {"Removed", COLUMN_TEXT}, {"Reason", COLUMN_TEXT}, {"By", COLUMN_TEXT}, {0}};

    if (inspection->redactions->len == 0)
        return;
    document_add(document, BLOCK_HEADING, "Redactions");
    Table *table = document_add_table(document, columns);
    for (guint i = 0; i < inspection->redactions->len; i++) {
        const Entry *entry = inspection->redactions->pdata[i];

        table_take(table, words_for_redaction(inspection, entry));
        table_text(table, entry_text(entry, "reason"));
        table_take(table, words_for_entry(inspection, entry));
    }
}

static char *words_for_settlement(const Inspection *inspection, const Aside *aside)
{
    if (!aside->settled)
        return g_strdup(aside_awaits(aside) ? "Waits for the moderator" : "Not applied");
    g_autofree char *by = words_for_entry(inspection, aside->settled);
    const char *reason = entry_text(aside->settled, "reason");

    return g_strconcat(aside_outcome(inspection, aside), " · ", by, reason ? " · " : NULL, reason,
                       NULL);
}

void report_aside_facts(const Inspection *inspection, const Aside *aside, Table *facts)
{
    g_autofree char *by = words_for_entry(inspection, aside->entry);
    g_autofree char *why = words_for_aside_reason(inspection, aside);
    g_autofree char *settlement = words_for_settlement(inspection, aside);

    facts_add(facts, aside->kind == ASIDE_UNSIGNED ? "Claims to be by" : "By", "%s", by);
    facts_add(facts, "Why", "%s", why);
    facts_add(facts, "Outcome", "%s", settlement);
}

void add_afterwords(Document *document, const Record *record, gboolean with_asides)
{
    const Inspection *inspection = record->inspection;

    add_addenda(document, inspection);
    add_redactions(document, inspection);
    if (!with_asides || inspection->asides->len == 0)
        return;
    document_add(document, BLOCK_HEADING, "Entries that were set aside");
    for (guint i = 0; i < inspection->asides->len; i++) {
        const Aside *aside = inspection->asides->pdata[i];
        g_autofree char *words = words_for_aside(inspection, aside);

        document_add(document, BLOCK_SUBHEADING, "%s · %.*s", term_label(&aside_terms, aside->kind),
                     SHORT_ID, aside->entry->id)
            ->tone = aside_awaits(aside) ? TONE_PENDING : TONE_PLAIN;
        document_add(document, BLOCK_PARAGRAPH, "%s", words);
        report_aside_facts(inspection, aside, document_add_facts(document));
    }
}
