/* The lines that someone has read, and their timer. */
#include "project/preparation.h"

#include "inspection/act.h"
#include "project/change.h"
#include "store/desk.h"

Desk *project_desk(Project *project, const Request *request, GError **error)
{
    g_autoptr(Inspection) inspection = project_load(project, request->inspection, error);
    g_autofree char *person = NULL;

    if (!inspection || ((request->actor || project->user) &&
                        !(person = project_actor(project, request, inspection, error))))
        return NULL;
    const Participant *actor = inspection_participant(inspection, person);
    return actor ? store_desk(project->store, inspection->plan->id, actor->email, error)
                 : desk_new();
}

/* A desk may change while its owner may write notes. */
static Desk *open_desk(Change *change, GError **error)
{
    return change ? store_desk(change->project->store, change->inspection->plan->id,
                               change->participant->email, error)
                  : NULL;
}

static gboolean commit_desk(Change *change, const Desk *desk, GError **error)
{
    store_put_desk(change->project->store, change->inspection->plan->id, change->participant->email,
                   desk);
    return store_commit(change->project->store, error);
}

static gboolean mark_place(const Change *change, Desk *desk, GError **error)
{
    Place place = {0};

    if (change->request->place &&
        !project_place(change->project, change->request, change->inspection, &place, error))
        return FALSE;
    if (!place.path)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "Say which lines: PATH, PATH:FIRST-LAST, or --all for the whole scope.");
    if (place.first == 0)
        place =
            (Place){place.path, 1, inspection_material(change->inspection, place.path)->n_lines};
    desk_mark(desk, place, !change->request->undo);
    return TRUE;
}

gboolean project_mark_read(Project *project, const Request *request, Outcome *outcome,
                           GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_NOTE, error);
    g_autoptr(Desk) desk = open_desk(change, error);

    if (!desk || ((request->place || !request->all) && !mark_place(change, desk, error)))
        return FALSE;
    for (guint i = 0; request->all && i < change->inspection->scope->len; i++)
        desk_mark(desk, ((const ScopeItem *)change->inspection->scope->pdata[i])->place,
                  !request->undo);
    return commit_desk(change, desk, error);
}

gboolean project_set_timer(Project *project, const Request *request, Outcome *outcome,
                           GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_NOTE, error);
    g_autoptr(Desk) desk = open_desk(change, error);
    guint64 minutes = 0;

    if (!desk)
        return FALSE;
    if (!g_ascii_string_to_unsigned(request->minutes ? request->minutes : "", 10, 0, MAX_MINUTES,
                                    &minutes, NULL))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "The minutes must be a whole number from 0 to %d.", MAX_MINUTES);
    desk->seconds = (int)minutes * 60;
    return commit_desk(change, desk, error);
}

Desk *project_count_time(Project *project, const Request *request, int seconds, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_NOTE, error);
    g_autoptr(Desk) desk = open_desk(change, error);

    if (!desk)
        return NULL;
    desk->seconds = MIN(desk->seconds + seconds, MAX_MINUTES * 60);
    return commit_desk(change, desk, error) ? g_steal_pointer(&desk) : NULL;
}
