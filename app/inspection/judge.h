/* The one function that judges an entry, whether it was just typed or came from elsewhere. */
#pragma once

#include "inspection/inspection.h"

typedef enum {
    ACT_PLAN,
    ACT_BASELINE,
    ACT_ATTACH,
    ACT_DETACH,
    ACT_CRITERION,
    ACT_ASSIGN,
    ACT_EXCUSE,
    ACT_SCHEDULE,
    ACT_UNSCHEDULE,
    ACT_SET_DUE,
    ACT_ADVANCE,
    ACT_CANCEL,
    ACT_NOTE,
    ACT_ANSWER,
    ACT_SUBMIT,
    ACT_START_MEETING,
    ACT_END_MEETING,
    ACT_LOG_DEFECT,
    ACT_AMEND_DEFECT,
    ACT_WITHDRAW_DEFECT,
    ACT_REJECT_NOTE,
    ACT_PARK_NOTE,
    ACT_RESTORE_NOTE,
    ACT_VERDICT,
    ACT_FIX,
    ACT_VERIFY,
    ACT_REOPEN,
    ACT_DEFER,
    ACT_WAIVE,
    ACT_RESULTS,
    ACT_EQUIVALENT,
    ACT_ADDENDUM,
    ACT_ESCAPE,
    ACT_SETTLE,
    ACT_REDACT,
    N_ACTS,
} ActKind;

/* The entry kind, as stored. */
const char *act_name(ActKind kind);

/* UNSET for a kind that this release does not know. */
int act_of_entry(const Entry *entry);

/* Whether the act changes the phase or the frozen text, and so seals its ancestors. */
gboolean act_seals(ActKind kind);

/* Whether the phase and the person's roles allow the act. Its content may still be refused. */
gboolean act_permitted(const Inspection *inspection, ActKind kind, const char *person,
                       GError **error);

/* Applies the entry to the state of its ancestors, or says why not and changes nothing. The state
 * then borrows from the entry. */
gboolean judge_entry(Inspection *inspection, const Entry *entry, GError **error);

/* The same for an entry that was valid where it was written, after others that it had not seen. */
gboolean judge_merged(Inspection *inspection, const Entry *entry, GError **error);

/* What the entry sets, such that two which did not see each other conflict. NULL if any number of
 * its kind go together. */
char *act_subject(const Entry *entry);

/* That of rejecting, parking or restoring the note. */
char *subject_of_disposal(const char *note);
