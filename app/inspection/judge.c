#include "inspection/judge.h"

#include "inspection/act.h"
#include "inspection/person.h"

#include <string.h>

typedef enum {
    OF_NOTHING,
    OF_DOCUMENT,
    OF_CRITERION,
    OF_TEAM,
    OF_BOOKINGS,
    OF_DUE_DATE,
    OF_NOTE,
    OF_ANSWER,
    OF_SUBMISSION,
    OF_MEETING,
    OF_DEFECT,
    OF_DISPOSAL,
    OF_VERDICT,
    OF_ASIDE,
    N_SUBJECTS,
} Subject;

typedef struct {
    const char *name;
    const char *deed; /* completes "Only the scribe can ..." */
    guint roles;
    guint phases;
    void (*perform)(Act *act);
    Subject subject;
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
    ALWAYS = ONGOING | BIT(PHASE_CLOSED) | BIT(PHASE_CANCELLED),
};

// clang-format off
static const ActSpec acts[N_ACTS] = {
    [ACT_PLAN] = {"plan", "plan it", MODERATOR | AUTHOR, 0, perform_plan, OF_NOTHING},
    [ACT_BASELINE] = {"baseline", "freeze a new baseline", MODERATOR | AUTHOR, UNREAD, perform_baseline, OF_NOTHING},
    [ACT_ATTACH] = {"attach", "attach a document", MODERATOR | AUTHOR, UNTIL_MEETING, perform_attach, OF_DOCUMENT},
    [ACT_DETACH] = {"detach", "withdraw a document", MODERATOR | AUTHOR, UNTIL_MEETING, perform_detach, OF_DOCUMENT},
    [ACT_CRITERION] = {"criterion", "tick the entry criteria", MODERATOR | AUTHOR, UNREAD, perform_criterion, OF_CRITERION},
    [ACT_ASSIGN] = {"assign", "change the roles", MODERATOR, ONGOING, perform_assign, OF_TEAM},
    [ACT_EXCUSE] = {"excuse", "mark someone absent", MODERATOR, UNTIL_MEETING, perform_excuse, OF_TEAM},
    [ACT_SCHEDULE] = {"schedule", "book a meeting", MODERATOR, UNTIL_MEETING, perform_schedule, OF_BOOKINGS},
    [ACT_UNSCHEDULE] = {"unschedule", "cancel a booking", MODERATOR, ONGOING, perform_unschedule, OF_BOOKINGS},
    [ACT_SET_DUE] = {"set-due", "say when rework is due", MODERATOR, MEETING | FIXING, perform_set_due, OF_DUE_DATE},
    [ACT_ADVANCE] = {"advance", "advance it", MODERATOR, ONGOING, perform_advance, OF_NOTHING},
    [ACT_CANCEL] = {"cancel", "cancel it", MODERATOR, ONGOING, perform_cancel, OF_NOTHING},
    [ACT_NOTE] = {"note", "write notes", ANYONE, FINDING, perform_note, OF_NOTE},
    [ACT_ANSWER] = {"answer", "answer the checklist", ANYONE, FINDING | FIXING, perform_answer, OF_ANSWER},
    [ACT_SUBMIT] = {"submit", "submit", ANYONE, FINDING, perform_submit, OF_SUBMISSION},
    [ACT_START_MEETING] = {"start-meeting", "start a meeting", MODERATOR, MEETING, perform_start_meeting, OF_MEETING},
    [ACT_END_MEETING] = {"end-meeting", "end a meeting", MODERATOR, MEETING, perform_end_meeting, OF_MEETING},
    [ACT_LOG_DEFECT] = {"log-defect", "log a defect", SCRIBE, MEETING, perform_log_defect, OF_NOTHING},
    [ACT_AMEND_DEFECT] = {"amend-defect", "amend a defect", SCRIBE, MEETING, perform_amend_defect, OF_DEFECT},
    [ACT_WITHDRAW_DEFECT] = {"withdraw-defect", "withdraw a defect", SCRIBE, MEETING, perform_withdraw_defect, OF_DEFECT},
    [ACT_REJECT_NOTE] = {"reject-note", "reject a note", SCRIBE, MEETING, perform_reject_note, OF_DISPOSAL},
    [ACT_PARK_NOTE] = {"park-note", "park a note", SCRIBE, MEETING, perform_park_note, OF_DISPOSAL},
    [ACT_RESTORE_NOTE] = {"restore-note", "restore a note", SCRIBE, MEETING, perform_restore_note, OF_DISPOSAL},
    [ACT_VERDICT] = {"verdict", "give the verdict", MODERATOR, MEETING | FIXING, perform_verdict, OF_VERDICT},
    [ACT_FIX] = {"fix", "mark a defect fixed", AUTHOR, FIXING, perform_fix, OF_DEFECT},
    [ACT_VERIFY] = {"verify", "verify a fix", VERIFIER, FOLLOW_UP, perform_verify, OF_DEFECT},
    [ACT_REOPEN] = {"reopen", "reopen a defect", VERIFIER, MEETING | FIXING, perform_reopen, OF_DEFECT},
    [ACT_DEFER] = {"defer", "defer a defect", VERIFIER, MEETING | FIXING, perform_defer, OF_DEFECT},
    [ACT_WAIVE] = {"waive", "waive a defect", VERIFIER, MEETING | FIXING, perform_waive, OF_DEFECT},
    [ACT_RESULTS] = {"results", "attach test results", ANYONE, ONGOING, perform_results, OF_NOTHING},
    [ACT_EQUIVALENT] = {"equivalent", "mark a mutant equivalent", ANYONE, ONGOING, perform_equivalent, OF_NOTHING},
    [ACT_ADDENDUM] = {"addendum", "add an addendum", ANYONE, BIT(PHASE_CLOSED), perform_addendum, OF_NOTHING},
    [ACT_ESCAPE] = {"escape", "link an escaped defect", OUTSIDERS_TOO, BIT(PHASE_CLOSED), perform_escape, OF_NOTHING},
    [ACT_SETTLE] = {"settle", "settle an entry", MODERATOR, ALWAYS, perform_settle, OF_ASIDE},
    [ACT_REDACT] = {"redact", "redact", OUTSIDERS_TOO, ALWAYS, perform_redact, OF_NOTHING},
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

static char *subject_key(Subject subject, int number, const char *name)
{
    return g_strdup_printf("%d %d %s", subject, number, name ? name : "");
}

char *subject_of_disposal(const char *note)
{
    return subject_key(OF_DISPOSAL, 0, note);
}

char *act_subject(const Entry *entry)
{
    static const char *const keys[N_SUBJECTS] = {
        [OF_DOCUMENT] = "name",   [OF_CRITERION] = "criterion", [OF_NOTE] = "id",
        [OF_ANSWER] = "question", [OF_DEFECT] = "defect",       [OF_DISPOSAL] = "note",
        [OF_ASIDE] = "entry"};
    const Subject subject = acts[act_of_entry(entry)].subject;

    if (subject == OF_NOTHING)
        return NULL;
    const json_t *which = json_object_get(entry->says.data, keys[subject]);
    const char *name =
        which || subject != OF_DEFECT ? json_string_value(which) : entry_text(entry, "label");
    g_autofree char *whose =
        subject == OF_ANSWER || subject == OF_SUBMISSION ? person_email(entry->says.actor) : NULL;

    return subject_key(subject, (int)json_integer_value(which), whose ? whose : name);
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

/* The scribe and the moderator enter notes from paper, and the moderator may keep the log. */
static gboolean may_relay(const Inspection *inspection, const Entry *entry, int kind)
{
    const Participant *typist = inspection_participant(inspection, entry->says.entered_by);
    const guint roles = typist ? typist->roles : 0;

    if (kind == ACT_NOTE || kind == ACT_ANSWER || kind == ACT_SUBMIT)
        return (roles & (MODERATOR | SCRIBE)) != 0;
    return kind != UNSET && acts[kind].roles == SCRIBE && roles & MODERATOR;
}

static gboolean check_proof(const Inspection *inspection, const Entry *entry, int kind,
                            GError **error)
{
    const Statement *says = &entry->says;

    if (says->proof == PROOF_UNSIGNED)
        return refuse(error, FAGAN_ERROR_ROLE, "It is not signed, and this project's must be.");
    if (says->proof == PROOF_WRONG_KEY)
        return refuse(error, FAGAN_ERROR_ROLE,
                      "It is signed with a key that the project does not list for %s.",
                      says->actor);
    return says->proof != PROOF_RELAYED || may_relay(inspection, entry, kind) ||
           refuse(error, FAGAN_ERROR_ROLE,
                  "Entries are signed in this project, and %s cannot sign this one for %s. They "
                  "must do it on their own desktop.",
                  says->entered_by, says->actor);
}

static gboolean check_standing(const Inspection *inspection, const Entry *entry, int kind,
                               GError **error)
{
    const gboolean is_root =
        json_array_size(entry->says.parents) == 0 && entry->says.inspection == entry->id;

    if (!check_proof(inspection, entry, kind, error))
        return FALSE;
    if (kind == UNSET)
        return refuse(error, FAGAN_ERROR_NEWER,
                      "A later release of Fagan wrote a “%.40s” entry here. Upgrade to go on, or "
                      "have the moderator dismiss it.",
                      g_str_is_ascii(entry->says.kind) ? entry->says.kind : "?");
    if (kind == ACT_PLAN)
        return (is_root && !inspection->plan) ||
               refuse(error, FAGAN_ERROR_INVALID, "A plan must be the first entry of its journal.");
    if (!inspection->plan || strcmp(entry->says.inspection, inspection->plan->id) != 0)
        return refuse(error, FAGAN_ERROR_INVALID, "The entry does not follow from its plan.");
    return act_permitted(inspection, kind, entry->says.actor, error);
}

/* `act` has its inspection and its entry, and says how it comes to be performed. */
static gboolean perform(Act act, ActKind kind, GError **error)
{
    Inspection *inspection = act.inspection;

    act.data = act.entry->says.data;
    act.actor = inspection_participant(inspection, act.entry->says.actor);
    act.obstacles = obstacle_array_new();
    acts[kind].perform(&act);
    g_clear_pointer(&act.obstacles, g_ptr_array_unref);
    if (act.error) {
        g_propagate_error(error, act.error);
        return FALSE;
    }
    g_ptr_array_add(inspection->applied, (gpointer)act.entry);
    for (guint i = 0; act_seals(kind) && i < inspection->asides->len; i++)
        ((Aside *)inspection->asides->pdata[i])->sealed = TRUE;
    return TRUE;
}

gboolean judge_entry(Inspection *inspection, const Entry *entry, GError **error)
{
    const int kind = act_of_entry(entry);

    return check_standing(inspection, entry, kind, error) &&
           perform((Act){.inspection = inspection, .entry = entry}, kind, error);
}

gboolean judge_merged(Inspection *inspection, const Entry *entry, GError **error)
{
    const ActKind kind = act_of_entry(entry);

    return (kind == ACT_SETTLE || act_permitted(inspection, kind, entry->says.actor, error)) &&
           perform((Act){.inspection = inspection, .entry = entry, .merged = TRUE}, kind, error);
}

void act_take_up(Act *settling, const Entry *entry)
{
    Inspection *inspection = settling->inspection;
    const ActKind kind = act_of_entry(entry);
    const gboolean finding = kind == ACT_NOTE || kind == ACT_SUBMIT || kind == ACT_LOG_DEFECT ||
                             kind == ACT_AMEND_DEFECT;
    const guint phases = phases_for(inspection, acts[kind].phases) | (finding ? FIXING : 0);

    if (kind == ACT_SETTLE || !(phases & BIT(inspection->phase)) ||
        !inspection_participant(inspection, entry->says.actor))
        act_refuse(settling, FAGAN_ERROR_PHASE, "The time to %s like that is past. Dismiss it.",
                   acts[kind].deed);
    else
        perform((Act){.inspection = inspection,
                      .entry = entry,
                      .merged = TRUE,
                      .warrant = settling->entry},
                kind, &settling->error);
}
