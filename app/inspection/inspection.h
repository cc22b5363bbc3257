/* The state of one inspection: what its journal's entries add up to. Only acts change it.
 * Each `const char *` and `const Entry *` here is borrowed from `entries` or `drafts`. */
#pragma once

#include "inspection/entry.h"
#include "inspection/place.h"
#include "inspection/policy.h"
#include "inspection/target.h"
#include "inspection/terms.h"

/* The version of the rules that new plans pin. */
#define RULES_VERSION 1

typedef struct {
    const char *person;
    char *name;
    char *email;
    guint roles; /* BIT(Role); none for someone who no longer takes part */
    gboolean optional;
    gboolean authored;      /* is the author, or was */
    const Entry *absence;   /* that marked them absent, or NULL */
    const Entry *submitted; /* the first submission */
    gboolean independent;   /* which was made before others' notes could be seen */
    int minutes;            /* of preparation, or UNSET */
    GArray *answers;        /* int: an Answer or UNSET for each question */
} Participant;

/* A frozen file: one that is inspected, or a header that such a file includes. */
typedef struct {
    const char *path;
    const char *hash;
    int n_lines;
    const char *reworked_path; /* NULL before the rework is frozen, or if it deleted the file */
    const char *reworked_hash;
    const json_t *reworked_moves; /* its functions that went to other files, or NULL */
} Material;

typedef struct {
    Place place;
    const char *function; /* NULL for a file or a range of lines */
    int code_lines;
    int complexity; /* of a function; else UNSET */
} ScopeItem;

typedef struct {
    const char *section;
    const char *text;
} Question;

/* A document that is circulated with the code. */
typedef struct {
    const char *name;
    const char *hash;
    int size;
    const Entry *entry;
} Attachment;

/* One of the team's entry criteria. */
typedef struct {
    const char *text;
    int answer; /* an Answer or UNSET */
} Criterion;

/* Its number, from 1, never changes. */
typedef struct {
    const char *at;
    int minutes;
    const char *venue;
    gboolean overview;
    gboolean cancelled;
    const Entry *entry; /* that last made, moved or cancelled it */
} Booking;

/* Someone who holds the reader's or the scribe's role for one meeting. */
typedef struct {
    Participant *person; /* NULL if nobody does */
    Participant *holder; /* who gets it back */
} StandIn;

typedef struct {
    const Entry *start;
    int minutes; /* UNSET while it runs */
    int attendees;
    GPtrArray *present;                 /* Participant */
    const json_t *absent;               /* an array of people */
    StandIn stand_ins[ROLE_SCRIBE + 1]; /* by Role */
    Place adjourned; /* where the reader had got to at its end, if that was given */
} Meeting;

/* What a note and a defect share. */
typedef struct {
    Place place;
    int severity; /* a Severity; UNSET on a question or a typo */
    const char *text;
    int question; /* of the checklist, from 1; or UNSET */
} Finding;

typedef struct Defect Defect;

typedef struct {
    const char *id;
    const Entry *entry;
    Finding finding;
    NoteKind kind;
    NoteState state;
    const Participant *by;
    gboolean independent; /* part of a first submission in preparation */
    gboolean parked;      /* it is open, and put off until the rest are done */
    gboolean passed;      /* it is open, and the moderator gave a verdict all the same */
    const Defect *defect; /* if accepted */
    const char *reason;   /* if rejected */
} Note;

struct Defect {
    char *label;        /* D1, D2...; D7a and D7b for twins; C1, C2... if it is carried */
    const Entry *entry; /* that logged it; NULL if it is carried */
    Finding finding;
    int axes[N_AXES]; /* each a term or UNSET */
    DefectState state;
    GPtrArray *notes;   /* Note; none if the meeting itself found it */
    GPtrArray *history; /* Entry: each fix, verification, reopening, deferral and waiver */
    const Entry *fix;   /* the latest */
    gboolean fix_frozen;
    gboolean reopened; /* since the reworked text was last frozen */

    const json_t *carried; /* if an earlier inspection deferred it to this one */
};

/* A defect that was found after the inspection had closed. */
typedef struct {
    Finding finding; /* its place is in the frozen text */
    const Entry *entry;
} Escape;

/* A gate in the way, or once overridden, a departure from policy. */
typedef struct {
    Rule rule;
    char *cause;
    const Entry *entry; /* the one that overrode it, or NULL */
} Obstacle;

/* An entry that could not simply be applied. It is kept, and shown. */
typedef struct {
    const Entry *entry;
    AsideKind kind;
    char *reason;
    const Entry *rival;   /* that stands in its way, if that is one entry */
    const Entry *settled; /* by which the moderator dealt with it, or NULL */
    gboolean applied;     /* it counts all the same */
    gboolean sealed;      /* a phase change has seen it */
    gboolean concealed;   /* the viewer may not read it yet */
} Aside;

typedef struct {
    GPtrArray *entries; /* Entry: the whole journal, in order */
    GPtrArray *drafts;  /* Entry: one person's, in a view made for them */
    json_t *heads;      /* the parents of the next entry */
    GPtrArray *applied; /* Entry, in the order in which they were */
    GPtrArray *asides;  /* Aside */

    const Entry *plan; /* NULL until there is one; its id is the inspection's */
    const char *title;
    const char *project; /* the repository's name where it was planned, or NULL */
    Kind kind;
    gboolean practice;
    const char *follows; /* the id of the round before this one, or NULL */
    char *next_round;    /* the id of the one after it, in a view; it is not from this journal */
    const char *commit;
    Policy policy;
    int code_lines;
    GPtrArray *participants; /* Participant */
    GPtrArray *materials;    /* Material */
    GPtrArray *scope;        /* ScopeItem */
    GPtrArray *checklists;   /* char *: titles */
    GPtrArray *questions;    /* Question */
    GPtrArray *attachments;  /* Attachment */
    GPtrArray *criteria;     /* Criterion */
    gboolean admitted;       /* this baseline has passed the entry criteria */
    GPtrArray *revisions;    /* Entry: each change of the team, the baseline or the documents */

    GArray *targets[N_TEST_GATES]; /* TestTarget */
    GPtrArray *results;            /* Entry: each run of the tests that was attached */
    GHashTable *equivalents;       /* a mutant's id -> the Entry that marked it */
    const Entry *tested;           /* the latest that changed either, or NULL */

    Phase phase;
    const Entry *entered[PHASE_CANCELLED + 1]; /* the entry that last began each phase */
    GPtrArray *bookings;                       /* Booking */
    GPtrArray *meetings;                       /* Meeting */
    GPtrArray *notes;                          /* Note */
    GPtrArray *defects;                        /* Defect */
    int labels_issued;
    int verdict;         /* the latest Verdict, or UNSET */
    GPtrArray *verdicts; /* Entry */
    int notes_passed;    /* how many notes are `passed` */
    const Entry *due;    /* that last set the day by which rework is due, or NULL */
    const char *reworked_commit;
    int reworked_lines;    /* or UNSET */
    const json_t *rebased; /* a fix's commit -> what it had become by then; or NULL */
    GPtrArray *departures; /* Obstacle */
    GPtrArray *addenda;    /* Entry */
    GPtrArray *escapes;    /* Escape */
    GPtrArray *redactions; /* Entry */

    /* In a view, if the records are shared; they are not from the journal. */
    GHashTable *unshared; /* the ids of the entries that the remote lacks */
    GPtrArray *unheard;   /* Participant: who is not known to have synced in this phase */

    GHashTable *notes_by_id;
    GHashTable *defects_by_label; /* and by the id of the entry that logged each */
    GHashTable *numbers;          /* of a label -> how often it was issued */
    GHashTable *materials_by_path;
} Inspection;

Inspection *inspection_new(void);
void inspection_free(Inspection *inspection);

/* Each gives NULL where there is none. */
Participant *inspection_participant(const Inspection *inspection, const char *person);
Participant *inspection_holder(const Inspection *inspection, Role role);
Material *inspection_material(const Inspection *inspection, const char *path);
Attachment *inspection_attachment(const Inspection *inspection, const char *name);
Meeting *inspection_running_meeting(const Inspection *inspection);

/* These take what people type: the start of a note's id; "D3", "d3" or "3"; "C1". */
Note *inspection_find_note(const Inspection *inspection, const char *id, GError **error);
Defect *inspection_find_defect(const Inspection *inspection, const char *label, GError **error);

/* The defect that the entry logged or acts on, or NULL. */
Defect *inspection_defect_of(const Inspection *inspection, const Entry *entry);

/* The label that the next defect gets. One that was withdrawn is never used again. */
char *inspection_next_label(const Inspection *inspection);

/* How long a running meeting has gone on by the clock; at least a minute. */
int meeting_minutes_at(const Meeting *meeting, GDateTime *now);

/* The name that the plan gives a person, who need not take part. */
char *inspection_name_of(const Inspection *inspection, const char *person);

/* How many take part now. */
guint inspection_count_team(const Inspection *inspection);

gboolean inspection_has_phase(const Inspection *inspection, Phase phase);
gboolean inspection_must_prepare(const Inspection *inspection, const Participant *participant);

/* Notes that await the scribe. Typos go to the author instead. */
int inspection_open_notes(const Inspection *inspection);

/* Counts the defects whose state is in a set of BIT(DefectState). */
int inspection_count_defects(const Inspection *inspection, guint states);

/* Their labels, in an array that borrows them. */
GPtrArray *inspection_labels(const Inspection *inspection, guint states);

/* How many participants gave that answer to a question, which counts from 0. */
int inspection_count_answers(const Inspection *inspection, guint question, Answer answer);
int inspection_unanswered(const Inspection *inspection);

/* What the inspection makes of the text it froze last: never, reviewed or inspected. */
Status inspection_confers(const Inspection *inspection);

/* The same, once a second round has closed in good order. */
Status inspection_confers_after_second_round(const Inspection *inspection);

/* Whether submitted notes are still shown only to those who have submitted. */
gboolean inspection_is_private(const Inspection *inspection);

/* The same, unless it was cancelled before then. */
gboolean inspection_awaits_its_meeting(const Inspection *inspection);

/* Removes the notes and answers that `viewer` (NULL for anyone) may not see yet. */
void inspection_conceal(Inspection *inspection, const Participant *viewer);

Aside *inspection_set_aside(Inspection *inspection, const Entry *entry, AsideKind kind,
                            const char *reason);

/* Whether the entry is in the journal to no effect. */
gboolean inspection_sets_aside(const Inspection *inspection, const Entry *entry);

/* The notes in reading order, in an array that borrows them. */
GPtrArray *inspection_notes_in_order(const Inspection *inspection);

/* "Major", "Minor", "Question" or "Typo". */
const char *note_kind_label(const Note *note);

/* What has become of it: "Draft", "Submitted", "D3", "Rejected", "Answered"... */
const char *note_outcome(const Note *note);

/* Of a carried defect, or else NULL: "inspection" and "label" where it was found and counts, "from"
 * and "from_label" where it was last deferred, and that deferral's "reason" and "ticket". */
const char *defect_carried(const Defect *defect, const char *key);

/* The "reason" or the "ticket" of a defect that is deferred, here or earlier; or NULL. */
const char *defect_deferral(const Defect *defect, const char *key);

/* The distinct Participants whose notes became the defect. */
GPtrArray *defect_finders(const Defect *defect);

/* An array that owns Obstacles. */
GPtrArray *obstacle_array_new(void);
void obstacles_add(GPtrArray *obstacles, Rule rule, const char *format, ...) G_GNUC_PRINTF(3, 4);

#define DEFECTS_UNSETTLED (BIT(DEFECT_OPEN) | BIT(DEFECT_FIXED))

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inspection, inspection_free)
