/* An inspection to learn on. */
#include "project/plan.h"

#include "project/ranking.h"

/* The most complex function that is short enough to read in a few minutes; or the shortest. */
static char *practice_scope(Project *project, const Request *request, GError **error)
{
    enum { SHORT_ENOUGH = 40 };
    g_autoptr(Survey) survey = project_survey(project, request, NULL, error);
    const SurveyRow *best = NULL;

    if (survey && survey->rows->len == 0) { /* what is left out will do for practice */
        g_clear_pointer(&survey, survey_unref);
        survey = project_survey(project, &(Request){.revision = request->revision, .all = TRUE},
                                NULL, error);
    }
    if (!survey)
        return NULL;
    g_autoptr(GPtrArray) rows = survey_order(survey, ORDER_COMPLEXITY, TRUE, NULL);
    for (guint i = 0; i < rows->len && !(best && best->function->code_lines <= SHORT_ENOUGH); i++) {
        const SurveyRow *row = rows->pdata[i];
        if (!best || row->function->code_lines < best->function->code_lines)
            best = row;
    }
    if (!best)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "There is no function here to practise on. Name a file to use instead.");
    return best ? survey_row_scope(best) : NULL;
}

gboolean project_practise(Project *project, const Request *request, Outcome *outcome,
                          GError **error)
{
    const gboolean chosen = request->scope && request->scope[0];
    g_autofree char *scope = chosen ? NULL : practice_scope(project, request, error);
    const char *const fallback[] = {scope, NULL};
    const Request filled = {
        .actor = "Practice moderator <moderator@practice.invalid>",
        .override = request->override,
        .directory = chosen ? request->directory : NULL,
        .revision = request->revision,
        .title = "Practice inspection",
        .moderator = "Practice moderator <moderator@practice.invalid>",
        .author = "Practice author <author@practice.invalid>",
        .reader = "Practice reader <reader@practice.invalid>",
        .scribe = "Practice scribe <scribe@practice.invalid>",
        .optional = (const char *const[]){"Practice inspector <inspector@practice.invalid>", NULL},
        .checklists = (const char *const[]){"c", NULL},
        .scope = chosen ? request->scope : fallback,
    };

    return (chosen || scope) && plan_requested(project, &filled, TRUE, outcome, error);
}
