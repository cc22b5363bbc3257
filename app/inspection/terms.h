/* The vocabulary of an inspection: each enum, with its one table of names. */
#pragma once

#include <glib.h>

/* A term or a number that nobody gave. */
#define UNSET (-1)

typedef enum { KIND_FORMAL, KIND_WALKTHROUGH, KIND_DESK_CHECK } Kind;

typedef enum {
    PHASE_PLANNING,
    PHASE_OVERVIEW,
    PHASE_PREPARATION,
    PHASE_MEETING,
    PHASE_REWORK,
    PHASE_FOLLOW_UP,
    PHASE_CLOSED,
    PHASE_CANCELLED,
} Phase;

typedef enum {
    ROLE_MODERATOR,
    ROLE_AUTHOR,
    ROLE_READER,
    ROLE_SCRIBE,
    ROLE_INSPECTOR,
    ROLE_VERIFIER,
} Role;

typedef enum { SEVERITY_MAJOR, SEVERITY_MINOR } Severity;
typedef enum { NOTE_DEFECT, NOTE_QUESTION, NOTE_TYPO } NoteKind;
typedef enum { NOTE_DRAFT, NOTE_OPEN, NOTE_ACCEPTED, NOTE_REJECTED } NoteState;
typedef enum { ANSWER_YES, ANSWER_NO, ANSWER_NOT_APPLICABLE } Answer;
typedef enum { VERDICT_ACCEPT, VERDICT_REWORK, VERDICT_REINSPECT } Verdict;

typedef enum {
    DEFECT_OPEN,
    DEFECT_FIXED,
    DEFECT_VERIFIED,
    DEFECT_DEFERRED,
    DEFECT_WAIVED,
} DefectState;

/* The ways a defect is classified, besides its severity. */
typedef enum { AXIS_CLASS, AXIS_TYPE, AXIS_ORIGIN, N_AXES } Axis;

/* The policy gates. */
typedef enum {
    RULE_PARTICIPANTS,
    RULE_SIZE,
    RULE_ENTRY,
    RULE_MEETING_LENGTH,
    RULE_PREPARATION,
    RULE_NOTES,
    RULE_DEFECTS,
    RULE_CHECKLIST,
    RULE_TESTS,
    RULE_ASIDES,
} Rule;

/* Why an entry is set aside. The first four wait for the moderator. */
typedef enum {
    ASIDE_LATE,     /* valid, but a phase change had not seen it */
    ASIDE_CONFLICT, /* valid, but not after an entry that it had not seen */
    ASIDE_TWIN,     /* a defect whose label another desktop issued too */
    ASIDE_NEWER,    /* from a later release */
    ASIDE_REPEAT,   /* it says what one that it had not seen says */
    ASIDE_REFUSED,  /* it broke a rule, given its own ancestors */
    ASIDE_UNSIGNED, /* the project's signers bar it */
} AsideKind;

/* How far an item has got from the desktop that it was written on. */
typedef enum { REACH_SAVED, REACH_SUBMITTED, REACH_SHARED } Reach;

typedef enum { STATUS_NEVER, STATUS_CHANGED, STATUS_REVIEWED, STATUS_INSPECTED } Status;

typedef struct {
    const char *name;  /* in records, commands and JSON */
    const char *label; /* for people */
} Term;

typedef struct {
    const char *noun;
    const Term *at; /* indexed by the enum */
    int count;
} Terms;

extern const Terms kind_terms, phase_terms, role_terms, severity_terms, note_kind_terms,
    note_state_terms, answer_terms, verdict_terms, defect_state_terms, rule_terms, status_terms,
    aside_terms, reach_terms, axis_terms[N_AXES];

/* Sets of phases or roles. */
#define BIT(value) (1U << (value))

/* Both give NULL for UNSET. */
const char *term_name(const Terms *terms, int value);
const char *term_label(const Terms *terms, int value);

/* Takes a name or a label, in any letter case. Gives UNSET, and lists the choices, for another. */
int term_parse(const Terms *terms, const char *text, GError **error);

/* The names in a set of BIT()s: "rework or follow-up" when `last_separator` is " or ". */
char *terms_join(const Terms *terms, guint set, const char *last_separator);
