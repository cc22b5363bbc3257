/* All that is known of one function of a survey. */
#pragma once

#include "project/survey.h"

typedef struct {
    char *name;
    const SurveyRow *row; /* where it is defined, or NULL if that is not in the survey */
} Callee;

typedef struct {
    Commit *commit;
    EditKind kind;
    gboolean fix;
} Revision;

typedef struct {
    Survey *survey; /* which the rows are borrowed from */
    const SurveyRow *row;
    Source *source;
    GArray *callees;    /* Callee */
    GPtrArray *callers; /* SurveyRow */
    GArray *history;    /* Revision, newest first; empty if the survey has no history */
} Dossier;

Dossier *project_dossier(Project *project, Survey *survey, const SurveyRow *row, GError **error);
void dossier_free(Dossier *dossier);

/* The Dossiers of the functions that the request's place names, as PATH:FUNCTION or PATH:LINE. */
GPtrArray *project_explain(Project *project, const Request *request, const Progress *progress,
                           GError **error);

/* "Fix", "Written", "Moved" or "Change". */
const char *revision_label(const Revision *revision);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dossier, dossier_free)
