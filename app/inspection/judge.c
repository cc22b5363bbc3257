#include "inspection/judge.h"

#include "inspection/act.h"

#include <string.h>

typedef struct {
    const char *name;
    const char *deed; /* completes "Only the scribe can ..." */
    guint roles;
    guint phases;
    void (*perform)(Act *act);
} ActSpec;

enum {
    MODERATOR = BIT(ROLE_MODERATOR),
    AUTHOR = BIT(ROLE_AUTHOR),
    SCRIBE = BIT(ROLE_SCRIBE),
    VERIFIER = MODERATOR | BIT(ROLE_VERIFIER),
    ANYONE = BIT(ROLE_VERIFIER + 1) - 1,
    OUTSIDERS_TOO = 0,
};

enum {
    MEETING = BIT(PHASE_MEETING),
    FOLLOW_UP = BIT(PHASE_FOLLOW_UP),
    FINDING = BIT(PHASE_PREPARATION) | MEETING,
    FIXING = BIT(PHASE_REWORK) | FOLLOW_UP,
    UNREAD = BIT(PHASE_PLANNING) | BIT(PHASE_OVERVIEW),
    UNTIL_MEETING = UNREAD | FINDING,
    ONGOING = UNTIL_MEETING | FIXING,
};

// clang-format off
static const ActSpec acts[N_ACTS] = {
    [ACT_PLAN] = {"plan", "plan it", MODERATOR | AUTHOR, 0, perform_plan},
    [ACT_BASELINE] = {"baseline", "freeze a new baseline", MODERATOR | AUTHOR, UNREAD, perform_baseline},
    [ACT_ATTACH] = {"attach", "attach a document", MODERATOR | AUTHOR, UNTIL_MEETING, perform_attach},
    [ACT_DETACH] = {"detach", "withdraw a document", MODERATOR | AUTHOR, UNTIL_MEETING, perform_detach},
    [ACT_CRITERION] = {"criterion", "tick the entry criteria", MODERATOR | AUTHOR, UNREAD, perform_criterion},
    [ACT_ASSIGN] = {"assign", "change the roles", MODERATOR, ONGOING, perform_assign},
    [ACT_EXCUSE] = {"excuse", "mark someone absent", MODERATOR, UNTIL_MEETING, perform_excuse},
    [ACT_SCHEDULE] = {"schedule", "book a meeting", MODERATOR, UNTIL_MEETING, perform_schedule},
    [ACT_UNSCHEDULE] = {"unschedule", "cancel a booking", MODERATOR, ONGOING, perform_unschedule},
    [ACT_SET_DUE] = {"set-due", "say when rework is due", MODERATOR, MEETING | FIXING, perform_set_due},
    [ACT_ADVANCE] = {"advance", "advance it", MODERATOR, ONGOING, perform_advance},
    [ACT_CANCEL] = {"cancel", "cancel it", MODERATOR, ONGOING, perform_cancel},
    [ACT_NOTE] = {"note", "write notes", ANYONE, FINDING, perform_note},
    [ACT_ANSWER] = {"answer", "answer the checklist", ANYONE, FINDING | FIXING, perform_answer},
    [ACT_SUBMIT] = {"submit", "submit", ANYONE, FINDING, perform_submit},
    [ACT_START_MEETING] = {"start-meeting", "start a meeting", MODERATOR, MEETING, perform_start_meeting},
    [ACT_END_MEETING] = {"end-meeting", "end a meeting", MODERATOR, MEETING, perform_end_meeting},
    [ACT_LOG_DEFECT] = {"log-defect", "log a defect", SCRIBE, MEETING, perform_log_defect},
    [ACT_AMEND_DEFECT] = {"amend-defect", "amend a defect", SCRIBE, MEETING, perform_amend_defect},
    [ACT_WITHDRAW_DEFECT] = {"withdraw-defect", "withdraw a defect", SCRIBE, MEETING, perform_withdraw_defect},
    [ACT_REJECT_NOTE] = {"reject-note", "reject a note", SCRIBE, MEETING, perform_reject_note},
    [ACT_PARK_NOTE] = {"park-note", "park a note", SCRIBE, MEETING, perform_park_note},
    [ACT_RESTORE_NOTE] = {"restore-note", "restore a note", SCRIBE, MEETING, perform_restore_note},
    [ACT_VERDICT] = {"verdict", "give the verdict", MODERATOR, MEETING | FIXING, perform_verdict},
    [ACT_FIX] = {"fix", "mark a defect fixed", AUTHOR, FIXING, perform_fix},
    [ACT_VERIFY] = {"verify", "verify a fix", VERIFIER, FOLLOW_UP, perform_verify},
    [ACT_REOPEN] = {"reopen", "reopen a defect", VERIFIER, MEETING | FIXING, perform_reopen},
    [ACT_DEFER] = {"defer", "defer a defect", VERIFIER, MEETING | FIXING, perform_defer},
    [ACT_WAIVE] = {"waive", "waive a defect", VERIFIER, MEETING | FIXING, perform_waive},
    [ACT_ADDENDUM] = {"addendum", "add an addendum", ANYONE, BIT(PHASE_CLOSED), perform_addendum},
    [ACT_ESCAPE] = {"escape", "link an escaped defect", OUTSIDERS_TOO, BIT(PHASE_CLOSED), perform_escape},
};
// clang-format on

const char *act_name(ActKind kind)
{
    return acts[kind].name;
}

int act_of_entry(const Entry *entry)
{
    for (int kind = 0; kind < N_ACTS && entry->format == ENTRY_FORMAT; kind++) {
        if (strcmp(acts[kind].name, entry->says.kind) == 0)
            return kind;
    }
    return UNSET;
}

gboolean act_seals(ActKind kind)
{
    return kind == ACT_PLAN || kind == ACT_BASELINE || kind == ACT_ADVANCE || kind == ACT_CANCEL;
}

/* The work of a phase that the kind lacks is done in the phase before it. */
static guint phases_for(const Inspection *inspection, guint phases)
{
    for (Phase phase = PHASE_FOLLOW_UP; phase > PHASE_PLANNING; phase--) {
        if (phases & BIT(phase) && !inspection_has_phase(inspection, phase))
            phases = (phases & ~BIT(phase)) | BIT(phase - 1);
    }
    return phases;
}

static gboolean check_phase(const Inspection *inspection, const ActSpec *spec, GError **error)
{
    const guint phases = phases_for(inspection, spec->phases);

    if (phases & BIT(inspection->phase))
        return TRUE;
    if (inspection->phase == PHASE_CANCELLED)
        return refuse(error, FAGAN_ERROR_PHASE, "This inspection was cancelled. Plan a new one.");
    if (inspection->phase == PHASE_CLOSED)
        return refuse(error, FAGAN_ERROR_PHASE,
                      "This inspection is closed, and its record changes only by an addendum.");
    g_autofree char *allowed = terms_join(&phase_terms, phases, " or ");
    return refuse(error, FAGAN_ERROR_PHASE,
                  "You can %s only in the %s phase, and this inspection is in the %s phase.%s",
                  spec->deed, allowed, term_name(&phase_terms, inspection->phase),
                  phases > BIT(inspection->phase) ? " The moderator advances it." : "");
}

static gboolean check_role(const Inspection *inspection, const ActSpec *spec, const char *person,
                           GError **error)
{
    const Participant *actor = inspection_participant(inspection, person);
    g_autoptr(GString) holders = NULL;

    if (spec->roles == OUTSIDERS_TOO || (actor && actor->roles & spec->roles))
        return TRUE;
    if (spec->roles == ANYONE)
        return refuse(error, FAGAN_ERROR_ROLE,
                      "Only a participant can %s, and %s takes no part in this inspection.",
                      spec->deed, person);
    holders = g_string_new(NULL);
    for (int role = 0; role < role_terms.count; role++) {
        const Participant *holder = inspection_holder(inspection, role);
        if (holder && spec->roles & BIT(role))
            g_string_append_printf(holders, "%s the %s, %s,", holders->len ? " or" : "",
                                   term_name(&role_terms, role), holder->person);
    }
    return refuse(error, FAGAN_ERROR_ROLE, "Only%s can %s. You are acting as %s.", holders->str,
                  spec->deed, actor ? actor->person : person);
}

gboolean act_permitted(const Inspection *inspection, ActKind kind, const char *person,
                       GError **error)
{
    return check_phase(inspection, &acts[kind], error) &&
           check_role(inspection, &acts[kind], person ? person : "nobody", error);
}

static gboolean check_standing(const Inspection *inspection, const Entry *entry, int kind,
                               GError **error)
{
    const gboolean is_root =
        json_array_size(entry->says.parents) == 0 && entry->says.inspection == entry->id;

    if (kind == UNSET)
        return refuse(error, FAGAN_ERROR_NEWER,
                      "A later release of Fagan wrote a “%s” entry here. Upgrade to go on.",
                      entry->says.kind);
    if (kind == ACT_PLAN)
        return (is_root && !inspection->plan) ||
               refuse(error, FAGAN_ERROR_INVALID, "A plan must be the first entry of its journal.");
    if (!inspection->plan || strcmp(entry->says.inspection, inspection->plan->id) != 0)
        return refuse(error, FAGAN_ERROR_INVALID, "The entry does not follow from its plan.");
    return act_permitted(inspection, kind, entry->says.actor, error);
}

gboolean judge_entry(Inspection *inspection, const Entry *entry, GError **error)
{
    const int kind = act_of_entry(entry);

    if (!check_standing(inspection, entry, kind, error))
        return FALSE;
    Act act = {
        .inspection = inspection,
        .entry = entry,
        .data = entry->says.data,
        .actor = inspection_participant(inspection, entry->says.actor),
        .obstacles = obstacle_array_new(),
    };
    acts[kind].perform(&act);
    g_clear_pointer(&act.obstacles, g_ptr_array_unref);
    if (act.error)
        g_propagate_error(error, act.error);
    return !act.error;
}
