/* Adding to a journal. */
#include "inspection/journal.h"

#include "inspection/error.h"
#include "inspection/judge.h"
#include "inspection/settling.h"

/* Two desktops may issue one label, so an entry also names its defect by the one that logged it. */
static json_t *with_defect_pinned(const Inspection *inspection, const Statement *statement)
{
    const char *label = json_string_value(json_object_get(statement->data, "label"));
    const Defect *defect = label && !g_str_equal(statement->kind, act_name(ACT_LOG_DEFECT))
                               ? inspection_find_defect(inspection, label, NULL)
                               : NULL;
    json_t *data = json_copy(statement->data);

    json_object_del(data, "defect");
    if (defect && defect->entry)
        json_object_set_new(data, "defect", json_string(defect->entry->id));
    return data;
}

static Entry *make_and_judge(Inspection *inspection, Statement statement, GError **error)
{
    g_autoptr(json_t) data = with_defect_pinned(inspection, &statement);

    statement.inspection = inspection->plan ? inspection->plan->id : NULL;
    statement.parents = inspection->heads;
    statement.data = data;
    g_autoptr(Entry) entry = entry_new(&statement, error);

    return entry && judge_entry(inspection, entry, error) ? g_steal_pointer(&entry) : NULL;
}

static gboolean check_writable(const Inspection *inspection, const char *kind, GError **error)
{
    if (inspection->entries->len >= JOURNAL_MAX_ENTRIES)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "An inspection holds at most %d entries. Plan another.", JOURNAL_MAX_ENTRIES);
    if (g_str_equal(kind, act_name(ACT_SETTLE)) || g_str_equal(kind, act_name(ACT_REDACT)))
        return TRUE;
    for (guint i = 0; i < inspection->asides->len; i++) {
        const Aside *aside = inspection->asides->pdata[i];
        if (aside->kind == ASIDE_NEWER && !aside->settled)
            return refuse(error, FAGAN_ERROR_NEWER, "%s", aside->reason);
    }
    return TRUE;
}

/* Keeps the entries in their order, so that the newest are still the last. */
static void fold_again(Inspection *inspection)
{
    g_autoptr(Inspection) folded = journal_fold(inspection->entries, NULL);
    const Inspection former = *inspection;

    *inspection = *folded;
    *folded = former;
    folded->entries = inspection->entries;
    inspection->entries = former.entries;
}

const Entry *journal_append(Inspection *inspection, Statement statement, GError **error)
{
    Statement plain = statement;
    g_autoptr(GError) refusal = NULL;

    if (!check_writable(inspection, statement.kind, error))
        return NULL;
    plain.override = NULL;
    Entry *entry = make_and_judge(inspection, plain, &refusal);
    if (!entry && statement.override && refusal->code == FAGAN_ERROR_GATE)
        entry = make_and_judge(inspection, statement, error);
    else if (!entry)
        g_propagate_error(error, g_steal_pointer(&refusal));
    if (!entry)
        return NULL;
    g_ptr_array_add(inspection->entries, entry);
    json_array_clear(inspection->heads);
    json_array_append_new(inspection->heads, json_string(entry->id));
    if (settling_prefers(inspection, entry))
        fold_again(inspection);
    return entry;
}

gboolean journal_try_draft(Inspection *inspection, Statement statement, GError **error)
{
    const Phase phase = inspection->phase;
    Participant *writer = inspection_participant(inspection, statement.actor);
    const guint roles = writer ? writer->roles : 0;

    /* A draft outlives the phase and the role in which it could have been submitted. */
    if (writer)
        writer->roles |= BIT(ROLE_INSPECTOR);
    inspection->phase =
        inspection_has_phase(inspection, PHASE_PREPARATION) ? PHASE_PREPARATION : PHASE_MEETING;
    Entry *entry = make_and_judge(inspection, statement, error);
    inspection->phase = phase;
    if (writer)
        writer->roles = roles;
    if (!entry)
        return FALSE;
    g_ptr_array_add(inspection->drafts, entry);
    if (act_of_entry(entry) == ACT_NOTE)
        ((Note *)inspection->notes->pdata[inspection->notes->len - 1])->state = NOTE_DRAFT;
    return TRUE;
}
