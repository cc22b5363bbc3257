#include "inspection/settling.h"

#include "inspection/act.h"
#include "inspection/judge.h"

#include <string.h>

gboolean aside_awaits(const Aside *aside)
{
    return aside->kind <= ASIDE_NEWER && !aside->settled;
}

int inspection_count_awaiting(const Inspection *inspection)
{
    int count = 0;

    for (guint i = 0; i < inspection->asides->len; i++)
        count += aside_awaits(inspection->asides->pdata[i]);
    return count;
}

void gate_asides(const Inspection *inspection, GPtrArray *obstacles)
{
    const int count = inspection_count_awaiting(inspection);

    if (count > 0)
        obstacles_add(obstacles, RULE_ASIDES, "%d late or conflicting %s not settled.", count,
                      count == 1 ? "entry is" : "entries are");
}

Aside *inspection_find_aside(const Inspection *inspection, const char *id, GError **error)
{
    Aside *found = NULL;
    int count = 0;

    for (guint i = 0; *id && i < inspection->asides->len; i++) {
        Aside *aside = inspection->asides->pdata[i];
        if (g_ascii_strncasecmp(aside->entry->id, id, strlen(id)) == 0) {
            found = aside;
            count++;
        }
    }
    if (count == 1)
        return found;
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                count ? "Several entries start with “%s”. Give more of the id."
                      : "No entry “%s” is set aside. “fagan asides” lists those that are.",
                id);
    return NULL;
}

gboolean aside_is_seal(const Aside *aside)
{
    return aside->kind == ASIDE_CONFLICT && act_seals(act_of_entry(aside->entry));
}

static gboolean applies(const Entry *settling)
{
    return act_flag(settling->says.data, "apply");
}

const Entry *settling_prefers(const Inspection *inspection, const Entry *entry)
{
    const Aside *aside = act_of_entry(entry) == ACT_SETTLE && applies(entry)
                             ? inspection_find_aside(inspection, entry_text(entry, "entry"), NULL)
                             : NULL;

    return aside && aside_is_seal(aside) ? aside->entry : NULL;
}

static gboolean would_reopen(const Inspection *inspection, const Aside *aside)
{
    return inspection->phase == PHASE_CLOSED && aside_is_seal(aside) &&
           g_strcmp0(entry_text(aside->entry, "to"), term_name(&phase_terms, PHASE_CLOSED)) != 0;
}

gboolean aside_may_be_applied(const Inspection *inspection, const Aside *aside)
{
    return aside_awaits(aside) && aside->kind != ASIDE_NEWER &&
           !(aside_is_seal(aside) && aside->sealed) && !would_reopen(inspection, aside);
}

static gboolean reports_a_defect(const Entry *entry)
{
    const char *kind = entry_text(entry, "kind");

    return act_of_entry(entry) == ACT_LOG_DEFECT ||
           (act_of_entry(entry) == ACT_NOTE &&
            term_parse(&note_kind_terms, kind, NULL) == NOTE_DEFECT);
}

/* A closed record does not change, so a defect that came too late is one that escaped. */
static void add_to_closed_record(Act *act, const Entry *entry)
{
    if (act->inspection->phase != PHASE_CLOSED || !reports_a_defect(entry))
        return;
    const Escape escape = {act_finding(act, entry->says.data, REQUIRED), entry};
    if (!act->error)
        g_ptr_array_add(act->inspection->escapes, g_memdup2(&escape, sizeof escape));
}

static void apply(Act *act, Aside *aside)
{
    if (would_reopen(act->inspection, aside))
        act_refuse(act, FAGAN_ERROR_PHASE,
                   "The record is closed, and only another close can replace that. Dismiss it.");
    else if (!aside_may_be_applied(act->inspection, aside))
        act_refuse(act, FAGAN_ERROR_INVALID, "%s Dismiss it.",
                   aside_is_seal(aside) ? "The inspection has gone on from there."
                                        : "This release cannot apply that entry.");
    else if (aside->kind == ASIDE_TWIN || aside_is_seal(aside))
        return; /* the one stands already, and the fold sees to the other */
    else if (act->inspection->phase >= PHASE_CLOSED)
        add_to_closed_record(act, aside->entry);
    else
        act_take_up(act, aside->entry);
    aside->applied = !act->error && act->inspection->phase < PHASE_CLOSED;
}

static void dismiss_twin(Act *act, Aside *aside)
{
    Defect *defect = inspection_defect_of(act->inspection, aside->entry);

    if (act->inspection->phase >= PHASE_CLOSED)
        act_refuse(act, FAGAN_ERROR_PHASE, "The record is final, and holds both defects. Keep it.");
    else if (defect)
        inspection_withdraw(act->inspection, defect);
}

void perform_settle(Act *act)
{
    const char *id = act_text(act, act->data, "entry", REQUIRED);
    Aside *aside = inspection_find_aside(act->inspection, id, NULL);

    act_text(act, act->data, "reason", OPTIONAL);
    if (!aside && act->merged && applies(act->entry))
        return; /* it stands, now that more is known */
    if (!aside || !aside_awaits(aside) || strlen(id) != HASH_LENGTH ||
        (act->merged && applies(act->entry) && aside_is_seal(aside))) {
        act_refuse(act, FAGAN_ERROR_INVALID, "That entry does not wait to be settled.");
        return;
    }
    if (act->error)
        return;
    if (applies(act->entry))
        apply(act, aside);
    else if (aside->kind == ASIDE_TWIN)
        dismiss_twin(act, aside);
    if (!act->error)
        aside->settled = act->entry;
}

const char *words_for_applying(const Inspection *inspection, const Aside *aside)
{
    if (aside->kind == ASIDE_TWIN)
        return "Keep Both";
    if (aside->rival && (inspection->phase < PHASE_CLOSED || aside_is_seal(aside)))
        return "Use This One";
    if (inspection->phase < PHASE_CLOSED)
        return "Apply";
    return inspection->phase == PHASE_CLOSED && reports_a_defect(aside->entry)
               ? "Keep as an Escaped Defect"
               : "Keep as an Addendum";
}

gboolean aside_is_addendum(const Inspection *inspection, const Aside *aside)
{
    return aside->settled && applies(aside->settled) && !aside_is_seal(aside) && !aside->applied &&
           !(inspection->phase == PHASE_CLOSED && reports_a_defect(aside->entry));
}

const char *aside_outcome(const Inspection *inspection, const Aside *aside)
{
    if (!aside->settled)
        return NULL;
    if (!applies(aside->settled))
        return "Dismissed";
    if (aside_is_seal(aside))
        return "Replaced";
    if (aside->applied)
        return aside->kind == ASIDE_TWIN ? "Kept" : "Applied";
    return aside_is_addendum(inspection, aside) ? "Kept as an addendum"
                                                : "Kept as an escaped defect";
}
