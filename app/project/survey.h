/* Every function of a revision, or of files on disk, measured on all processors. */
#pragma once

#include "project/project.h"

#include <gio/gio.h>

typedef struct {
    TreeFile file;     /* on disk, only the path is set */
    GArray *functions; /* Function */
    char *problem;     /* why it was not measured, or not all of it; or NULL */
} SurveyFile;

typedef struct {
    const SurveyFile *in;
    const Function *function;
    Status status;
} SurveyRow;

/* Counted atomically, and never changed. */
typedef struct {
    Commit *commit; /* NULL on disk */
    GArray *files;  /* SurveyFile, by path */
    GArray *rows;   /* SurveyRow, by path and line */
} Survey;

typedef enum { ORDER_COMPLEXITY, ORDER_LINES, ORDER_NAME, ORDER_PATH, ORDER_STATUS } Order;

extern const Terms order_terms;

/* The C and C++ files of the request's revision, under its scope's paths if it has any. */
Survey *project_survey(Project *project, const Request *request, GCancellable *cancellable,
                       GError **error);

/* The files, and the C and C++ files in the folders, of `paths`. It needs no repository. */
Survey *survey_disk(const char *const *paths, GError **error);

Survey *survey_ref(Survey *survey);
void survey_unref(Survey *survey);

/* The rows whose name or path has every word of `search`, in any letter case, sorted.
 * The array borrows them. */
GPtrArray *survey_order(const Survey *survey, Order order, gboolean descending, const char *search);

/* The SCOPE that names just this function. */
char *survey_row_scope(const SurveyRow *row);

/* The text of a file of a project's survey. */
Source *project_source(Project *project, const SurveyFile *file, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_unref)
