/* What the use cases share. Private to this folder. */
#pragma once

#include "inspection/error.h"
#include "inspection/judge.h"
#include "inspection/trust.h"
#include "project/survey.h"

struct Project {
    Repo *repo;   /* NULL for the records of an archive */
    Store *store; /* NULL until it is needed, and until there are records */
    char *name;
    char *user;
    Prompting prompting;
    Trust *trust; /* as it was when the records had this stamp */
    char *trust_stamp;
};

/* project.c */

/* Opens `project->store` if there are records, or makes them. */
gboolean project_open_store(Project *project, gboolean create, GError **error);

Clone project_clone(Project *project);

/* Folds the journal of the inspection whose id starts with `prefix`. */
Inspection *project_load(Project *project, const char *prefix, GError **error);

/* The same as it stood at the end of a day; NULL is now. */
Inspection *project_load_until(Project *project, const char *prefix, const char *day,
                               GError **error);

/* Whom the request acts as. `inspection` may be NULL. */
char *project_actor(const Project *project, const Request *request, const Inspection *inspection,
                    GError **error);

/* A person as the inspection spells them, or the holder of a role. `inspection` may be NULL. */
char *person_named(const Inspection *inspection, const char *typed, GError **error);

/* A typed path as one from the repository's top: the first reading of it that `exists`, or else
 * the plainest. "" is the top itself. */
typedef gboolean (*PathExists)(gconstpointer where, const char *path);
char *project_path(const Project *project, const Request *request, const char *typed,
                   PathExists exists, gconstpointer where);

/* Whether `path` is `top`, or lies in that folder. */
gboolean path_within(const char *path, const char *top);

/* A PathExists for an array of TreeFile, which takes folders too. */
gboolean tree_has_path(gconstpointer where, const char *path);

void outcome_remark(Outcome *outcome, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* journals.c */

/* Who may sign. It lasts until this is next called. */
const Trust *project_trust(Project *project, GError **error);

/* One journal's entries, each with its proof. */
GPtrArray *project_entries(Project *project, const char *journal, GError **error);

/* Within a transaction: folds a journal whose entries are stored, deletes what it has redacted, and
 * writes its tables. Gives NULL and no error for one that makes no inspection. */
Inspection *project_refold(Project *project, const char *journal, const GPtrArray *entries,
                           GError **error);

/* The same for every journal. */
gboolean project_refold_all(Project *project, GError **error);

/* Stores an entry that was made here, to be sent. */
void project_add_entry(Project *project, const Entry *entry, gboolean shared);

/* Who takes part, besides the moderator, and is not known to have synced in this phase. An array
 * that borrows its Participants; NULL if the records are not shared. */
GPtrArray *project_unheard(Project *project, const Inspection *inspection);

/* reading.c */

/* Where the frozen text changed on another desktop, a draft keeps its words and loses its place. */
void draft_fit(const Inspection *inspection, Draft *draft);

/* Shows the participant's drafts in the inspection, which must not be stored afterwards. */
gboolean project_add_drafts(Project *project, Inspection *inspection,
                            const Participant *participant, GError **error);

/* The request's inspection as anyone may see it, since a report is handed on: with no drafts or
 * private notes, and as it stood on `day` if that is not NULL. */
Record *project_record(Project *project, const Request *request, const char *day, GError **error);

/* Reads those of its frozen files, which may be named more than once. */
gboolean record_read_files(Record *record, Project *project, const GPtrArray *paths,
                           GError **error);

/* Reads the request's PLACE, which must be in the inspection's frozen files. The place borrows its
 * path from the inspection. */
gboolean project_place(const Project *project, const Request *request, const Inspection *inspection,
                       Place *place, GError **error);

/* saving.c */

/* Writes the request's output file. `what` names it in messages: "report". */
gboolean save_output(const Request *request, const char *what, gconstpointer bytes, gsize length,
                     Outcome *outcome, GError **error);

/* follow.c: has the record look for the files that it has read in that commit too. */
gboolean record_follow_to(Record *record, Project *project, const char *commit, GError **error);

/* settings.c: whether a commit's files hold these same settings. */
gboolean tree_has_settings(Project *project, const GArray *tree, const Settings *settings);

/* survey.c */

/* One whose rows have only their figures: no status, and no rank. */
Survey *project_measure(Project *project, const Request *request, const Progress *progress,
                        GError **error);

/* One with rows of its own, and no history. */
Survey *survey_copy(const Survey *survey);

/* status.c: sets each row's status and waiver. */
gboolean survey_set_status(Survey *survey, Project *project, GError **error);

/* subjects.c: inspection_tested_commit(); but during rework, a fix that holds that one too. */
char *project_commit_to_test(Project *project, const Inspection *inspection);

/* results.c: sets how much of each row is tested. */
void survey_set_tested(Survey *survey, Project *project);

/* ranking.c: sets each row's risk, score, rank and advice. */
void survey_rank(Survey *survey);

/* calls.c. `text` is that of the row's file. */
void survey_count_callers(Survey *survey);
GPtrArray *survey_callers(const Survey *survey, const SurveyRow *row);
GArray *survey_callees(const Survey *survey, const SurveyRow *row, GBytes *text);
