/* Builds inspections through journal_append(), so that a test reads like the process.
 * Data is written as a printf format of JSON, with ' in place of ". */
#pragma once

#include "inspection/error.h"
#include "inspection/journal.h"
#include "inspection/judge.h"

#define MODERATOR "Moderator <moderator@example.org>"
#define AUTHOR "Author <author@example.org>"
#define READER "Reader <reader@example.org>"
#define SCRIBE "Scribe <scribe@example.org>"
#define INSPECTOR "Inspector <inspector@example.org>"
#define TRAINEE "Trainee <trainee@example.org>" /* an optional inspector */
#define OUTSIDER "Outsider <outsider@example.org>"

#define TIME "2027-03-01T10:00:00+01:00"
#define REWORK "{'commit':'c2','lines':%d,'files':[{'path':'a.c','now':'b.c','hash':'h2'}]}"

/* An outcome is this, or a FaganError. */
#define ACCEPTED (-1)

/* The time that attempt() gives its entries. */
extern const char *fixture_time;

json_t *json_of(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* 340 code lines of a.c, two checklist questions, the default policy and the kind's usual team. */
json_t *plan_of(Kind kind);

/* Gives the role to `person` in place of its holder; NULL leaves it empty. Returns the plan. */
json_t *plan_recast(json_t *plan, Role role, const char *person);

/* Takes `data`. Asserts that a refusal has a message and changes nothing. */
int attempt(Inspection *inspection, const char *actor, ActKind kind, const char *override,
            json_t *data);

#define assert_outcome(outcome, inspection, actor, kind, override, data)                           \
    g_assert_cmpint(attempt(inspection, actor, kind, override, data), ==, outcome)
#define act(inspection, actor, kind, ...)                                                          \
    assert_outcome(ACCEPTED, inspection, actor, kind, NULL, json_of(__VA_ARGS__))
#define assert_refused(code, inspection, actor, kind, ...)                                         \
    assert_outcome(FAGAN_ERROR_##code, inspection, actor, kind, NULL, json_of(__VA_ARGS__))

const char *holder(const Inspection *inspection, Role role);
Defect *defect_of(const Inspection *inspection, const char *label);
Note *note_of(const Inspection *inspection, const char *id);

/* The data of the next `advance`. */
json_t *next_step(const Inspection *inspection);

/* Each of these acts as the role's holder, and asserts that no gate is in the way. */
void advance(Inspection *inspection);
void write_note(Inspection *inspection, const char *person, const char *id);
void log_defect(Inspection *inspection, const char *severity, const char *notes);
void answer_checklist(Inspection *inspection);

/* Does the least that policy asks until `phase`. It settles no note and no defect. */
void proceed_to(Inspection *inspection, Phase phase);

/* Plans an inspection and proceeds to `phase`. The first takes the plan. */
Inspection *inspection_from(json_t *plan, Phase phase);
Inspection *inspection_at(Kind kind, Phase phase);

/* A formal inspection in the meeting, with D1 of that severity. */
Inspection *inspection_with_defect(const char *severity);

/* The same journal on another desktop, and two journals brought together. */
Inspection *fork_of(const Inspection *inspection);
Inspection *merge_of(const Inspection *one, const Inspection *other);

/* An entry after the journal's heads that nobody has judged, as another desktop may send one.
 * Takes `data`. */
Entry *foreign_entry(const Inspection *inspection, const char *actor, const char *kind,
                     json_t *data);

/* The fold of the journal and one more entry, which it takes. */
Inspection *fold_with(const Inspection *inspection, Entry *entry);
