#include "inspection/act.h"
#include "inspection/phases.h"

gboolean defect_may_become(const Defect *defect, DefectState state)
{
    static const guint from[] = {
        [DEFECT_OPEN] = ~BIT(DEFECT_OPEN),
        [DEFECT_FIXED] = DEFECTS_UNSETTLED, /* a second fix corrects the first */
        [DEFECT_VERIFIED] = BIT(DEFECT_FIXED),
        [DEFECT_DEFERRED] = DEFECTS_UNSETTLED,
        [DEFECT_WAIVED] = DEFECTS_UNSETTLED,
    };

    return (from[state] & BIT(defect->state)) != 0;
}

static gboolean move_defect(Act *act, Defect *defect, DefectState state)
{
    if (!defect)
        return FALSE;
    if (defect->state == state && !defect_may_become(defect, state))
        act_refuse(act, FAGAN_ERROR_PHASE, "%s is %s already.", defect->label,
                   term_name(&defect_state_terms, state));
    else if (!defect_may_become(defect, state))
        act_refuse(act, FAGAN_ERROR_PHASE, "%s is %s, so it cannot be %s. %s", defect->label,
                   term_name(&defect_state_terms, defect->state),
                   term_name(&defect_state_terms, state),
                   defect->state == DEFECT_OPEN ? "The author marks it fixed first."
                                                : "The moderator reopens it first.");
    if (!act_proceeds(act))
        return FALSE;
    defect->state = state;
    g_ptr_array_add(defect->history, (gpointer)act->entry);
    return TRUE;
}

void perform_fix(Act *act)
{
    Defect *defect = act_defect(act);

    act_text(act, act->data, "commit", REQUIRED);
    act_number(act, act->data, "minutes", 1, MAX_MINUTES, OPTIONAL);
    if (move_defect(act, defect, DEFECT_FIXED)) {
        defect->fix = act->entry;
        defect->fix_frozen = FALSE;
    }
}

static void take_back_verification(Act *act, Defect *defect)
{
    if (defect->state != DEFECT_VERIFIED)
        act_refuse(act, FAGAN_ERROR_PHASE, "%s is %s, so there is no verification to take back.",
                   defect->label, term_name(&defect_state_terms, defect->state));
    if (!act_proceeds(act))
        return;
    defect->state = DEFECT_FIXED;
    g_ptr_array_add(defect->history, (gpointer)act->entry);
}

/* The author of a formal inspection never gets here: they can be neither moderator nor verifier. */
void perform_verify(Act *act)
{
    Defect *defect = act_defect(act);

    if (defect && act_flag(act->data, "undo")) {
        take_back_verification(act, defect);
        return;
    }
    if (defect && defect->state == DEFECT_FIXED && !defect->fix_frozen &&
        act->inspection->phase == PHASE_FOLLOW_UP)
        act_refuse(act, FAGAN_ERROR_PHASE,
                   "The fix of %s is newer than the reworked text. The moderator advances the "
                   "inspection to freeze it.",
                   defect->label);
    move_defect(act, defect, DEFECT_VERIFIED);
}

static Defect *move_with_reason(Act *act, DefectState state)
{
    Defect *defect = act_defect(act);

    act_text(act, act->data, "reason", REQUIRED);
    act_text(act, act->data, "ticket", OPTIONAL);
    return move_defect(act, defect, state) ? defect : NULL;
}

void perform_reopen(Act *act)
{
    Defect *defect = move_with_reason(act, DEFECT_OPEN);

    if (defect)
        defect->reopened = TRUE;
}

void perform_defer(Act *act)
{
    move_with_reason(act, DEFECT_DEFERRED);
}

void perform_waive(Act *act)
{
    move_with_reason(act, DEFECT_WAIVED);
}

void perform_escape(Act *act)
{
    const Escape escape = {act_finding(act, act->data, REQUIRED), act->entry};

    act_text(act, act->data, "ticket", OPTIONAL);
    act_text(act, act->data, "found_at", OPTIONAL);
    act_text(act, act->data, "commit", OPTIONAL);
    if (act_proceeds(act))
        g_ptr_array_add(act->inspection->escapes, g_memdup2(&escape, sizeof escape));
}
