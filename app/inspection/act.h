/* What the rules of each act are written with. Private to this folder.
 *
 * An act reads its data, raises any refusals and obstacles, and asks act_proceeds() before it
 * changes anything. The first refusal sticks, so reading can go on without a check at each step. */
#pragma once

#include "inspection/error.h"
#include "inspection/inspection.h"

#define MAX_TEXT_CHARACTERS 20000
#define MAX_MINUTES 10000

typedef struct {
    Inspection *inspection;
    const Entry *entry;
    const json_t *data;
    Participant *actor;
    GPtrArray *obstacles;
    GError *error;
    gboolean merged;      /* it comes after entries that it had not seen */
    const Entry *warrant; /* by which the moderator has it applied, if it was set aside */
} Act;

typedef enum { OPTIONAL, REQUIRED } Need;

void act_refuse(Act *act, FaganError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* TRUE if nothing was refused and any obstacles are overridden; these become departures. */
gboolean act_proceeds(Act *act);

/* What is absent or refused reads as NULL or UNSET, but a REQUIRED text as "". */
const char *act_text(Act *act, const json_t *object, const char *key, Need need);
int act_number(Act *act, const json_t *object, const char *key, int least, int most, Need need);
int act_term(Act *act, const json_t *object, const char *key, const Terms *terms, Need need);
gboolean act_flag(const json_t *object, const char *key);
Place act_place(Act *act, const json_t *object);
Finding act_finding(Act *act, const json_t *object, Need severity);
void act_axes(Act *act, const json_t *object, int axes[N_AXES]);
Participant *act_participant(Act *act, const json_t *person);
Note *act_note_named(Act *act, const json_t *id);
Defect *act_defect(Act *act);

/* Calls `read` for each item of an array, until one is refused. */
void act_each(Act *act, const json_t *object, const char *key,
              void (*read)(Act *act, const json_t *item));

/* judge.c: performs an entry that was set aside, on the authority of the act that settles it. */
void act_take_up(Act *settling, const Entry *entry);

/* acts-planning.c */
void perform_plan(Act *act);
void perform_baseline(Act *act);
void perform_attach(Act *act);
void perform_detach(Act *act);
void perform_criterion(Act *act);
void gate_entry(const Inspection *inspection, GPtrArray *obstacles);

/* acts-team.c */
void read_team(Act *act); /* of a plan; it sets the act's actor */
void perform_assign(Act *act);
void perform_excuse(Act *act);

/* The participant who is that person; someone new is added, with no role. Cannot be undone. */
Participant *inspection_enlist(Inspection *inspection, const char *person);

/* Refuses what is not a person, or a new one for whom there is no room. */
const char *act_person(Act *act, const json_t *object, const char *key, Need need);

/* acts-calendar.c */
void perform_schedule(Act *act);
void perform_unschedule(Act *act);
void perform_set_due(Act *act);
void gate_meeting_length(Act *act, int minutes);

/* phases.c */
void perform_advance(Act *act);
void perform_cancel(Act *act);
void perform_addendum(Act *act);

/* acts-preparation.c */
void perform_note(Act *act);
void perform_answer(Act *act);
void perform_submit(Act *act);

/* acts-meeting.c */
void perform_start_meeting(Act *act);
void perform_end_meeting(Act *act);
void perform_log_defect(Act *act);
void perform_amend_defect(Act *act);
void perform_withdraw_defect(Act *act);
void perform_reject_note(Act *act);
void perform_park_note(Act *act);
void perform_restore_note(Act *act);
void perform_verdict(Act *act);
void act_accept_note(Act *act, Note *note); /* as a defect, with no meeting */
void inspection_withdraw(Inspection *inspection, Defect *defect);
void gate_open_notes(const Inspection *inspection, GPtrArray *obstacles);

/* acts-rework.c */
void perform_fix(Act *act);
void perform_verify(Act *act);
void perform_reopen(Act *act);
void perform_defer(Act *act);
void perform_waive(Act *act);
void perform_escape(Act *act);

/* testing.c */
void read_targets(Act *act); /* of a plan */
void perform_results(Act *act);
void perform_equivalent(Act *act);

/* settling.c */
void perform_settle(Act *act);
void gate_asides(const Inspection *inspection, GPtrArray *obstacles);

/* redaction.c */
void perform_redact(Act *act);
