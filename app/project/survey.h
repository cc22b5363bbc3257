/* Every function of a revision, or of files on disk: measured, and for a revision also ranked. */
#pragma once

#include "git/log.h"
#include "inspection/risk.h"
#include "inspection/settings.h"
#include "project/progress.h"
#include "project/project.h"

typedef struct {
    TreeFile file;     /* on disk, only the path is set */
    GArray *functions; /* Function; NULL if it was not read */
    GArray *calls;     /* Call */
    char *problem;     /* why it was not measured, or not all of it; or NULL */
    Left left;         /* why it is not ranked */
    gboolean asked;    /* it lies under the request's paths, or there are none */
    gboolean must_inspect;
    gboolean unread; /* its text is not to be had */
} SurveyFile;

typedef struct {
    const SurveyFile *in;
    const Function *function;
    int callers;
    Status status;
    const Entry *waiver; /* that holds for this text, or NULL */
    int tested;          /* the percentage of its lines that tests ran, or UNSET */

    Activity activity;
    double risk;  /* its share of the project's */
    double score; /* risk for each line to read; the project's average is 1 */
    guint rank;   /* from 0 */
    int advice;   /* a Kind; UNSET once it is inspected */
} SurveyRow;

/* A commit that changed, moved or renamed a row's function. */
typedef struct {
    guint row;
    ObjectId commit;
    EditKind kind;
    gboolean fix;
} Trace;

/* Counted atomically, and never changed. */
typedef struct Survey {
    Commit *commit; /* NULL on disk, as is all that follows `rows` */
    GArray *files;  /* SurveyFile, by path */
    GArray *rows;   /* SurveyRow, by path and line */

    Settings *settings;
    char *idle;              /* a sentence on the patterns that name no file, or NULL */
    gboolean everything;     /* files that the settings leave out are ranked too */
    gboolean tested;         /* some row has that figure */
    GPtrArray *waivers;      /* Entry */
    GHashTable *wholes;      /* the SHA-256 of each file that is inspected or waived whole */
    GArray *traces;          /* Trace, newest first; NULL until the history is read */
    char *history_problem;   /* why some or all of it is missing, or NULL */
    struct Survey *original; /* private: the one without history, which this one borrows from */
} Survey;

/* The C and C++ files of the request's revision, ranked without their history. The request's scope
 * says which are asked about; a path in it that the settings leave out is ranked regardless. */
Survey *project_survey(Project *project, const Request *request, const Progress *progress,
                       GError **error);

/* The same rows, ranked with the history. The first time, that takes seconds. */
Survey *project_add_history(Project *project, const Survey *survey, const Progress *progress,
                            GError **error);

/* Both of those. */
Survey *project_rank(Project *project, const Request *request, const Progress *progress,
                     GError **error);

/* The files, and the C and C++ files in the folders, of `paths`. It needs no repository. */
Survey *survey_disk(const char *const *paths, GError **error);

Survey *survey_ref(Survey *survey);
void survey_unref(Survey *survey);

static inline SurveyRow *survey_row(const Survey *survey, guint index)
{
    return &g_array_index(survey->rows, SurveyRow, index);
}

static inline guint survey_index(const Survey *survey, const SurveyRow *row)
{
    return row - survey_row(survey, 0);
}

/* The SCOPE that names just this function. */
char *survey_row_scope(const SurveyRow *row);

/* "413 files are left out: 410 test or example and 3 generated." NULL if none is. */
char *survey_describe_left_out(const Survey *survey);

/* Refuses, and says what to do, if every file that was asked about is left out. */
gboolean survey_require_files(const Survey *survey, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_unref)
