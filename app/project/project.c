#include "project/internal.h"

#include "inspection/dates.h"
#include "inspection/journal.h"
#include "inspection/person.h"

#include <string.h>

Project *project_open(const char *directory, GError **error)
{
    Repo *repo = repo_open(directory, error);

    if (!repo)
        return NULL;
    g_autofree char *user = repo_user(repo);
    const Project project = {
        .repo = repo, .name = repo_name(repo), .user = user ? person_parse(user, NULL) : NULL};
    return g_memdup2(&project, sizeof project);
}

void project_free(Project *project)
{
    g_clear_pointer(&project->store, store_close);
    g_clear_pointer(&project->trust, trust_free);
    g_free(project->trust_stamp);
    g_clear_pointer(&project->repo, repo_free);
    g_free(project->name);
    g_free(project->user);
    g_free(project);
}

void project_set_prompting(Project *project, Prompting prompting)
{
    project->prompting = prompting;
}

const char *project_name(const Project *project)
{
    return project->name;
}

const char *project_folder(const Project *project)
{
    const char *top = repo_work_directory(project->repo);

    return top ? top : repo_git_directory(project->repo);
}

const char *project_user(const Project *project)
{
    return project->user;
}

static gboolean has_commit(gpointer repo, const char *commit)
{
    return repo_has_commit(repo, commit);
}

Clone project_clone(Project *project)
{
    return (Clone){repo_git_directory(project->repo), has_commit, project->repo};
}

gboolean project_open_store(Project *project, gboolean create, GError **error)
{
    if (project->store)
        return TRUE;
    const Clone clone = project_clone(project);
    GError *failure = NULL;

    project->store = store_open(&clone, create, &failure);
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

char *project_head(Project *project)
{
    g_autoptr(Commit) head = repo_resolve(project->repo, NULL, NULL);

    return head ? g_steal_pointer(&head->id) : NULL;
}

GPtrArray *project_refs(Project *project)
{
    return repo_refs(project->repo);
}

int project_version(Project *project)
{
    project_open_store(project, FALSE, NULL);
    return project->store ? store_version(project->store) : 0;
}

Inspection *project_load(Project *project, const char *prefix, GError **error)
{
    return project_load_until(project, prefix, NULL, error);
}

Inspection *project_load_until(Project *project, const char *prefix, const char *day,
                               GError **error)
{
    if (!project_open_store(project, FALSE, error))
        return NULL;
    if (!project->store) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "There is no inspection “%s”: this repository has none yet. Plan one first.",
                    prefix);
        return NULL;
    }
    g_autofree char *id = store_find_inspection(project->store, prefix, error);
    g_autoptr(GPtrArray) entries = id ? project_entries(project, id, error) : NULL;
    g_autoptr(GPtrArray) earlier = entries && day ? entries_until(entries, day) : NULL;

    if (earlier && earlier->len == 0) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "That inspection was planned after %s. Give a later day.", day);
        return NULL;
    }
    return entries ? journal_fold(earlier ? earlier : entries, error) : NULL;
}

static char *holder_of(const Inspection *inspection, Role role, GError **error)
{
    const char *name = term_name(&role_terms, role);
    guint holders = 0;

    for (guint i = 0; i < inspection->participants->len; i++)
        holders +=
            (((const Participant *)inspection->participants->pdata[i])->roles & BIT(role)) != 0;
    if (holders == 1)
        return g_strdup(inspection_holder(inspection, role)->person);
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_ROLE,
                holders ? "This inspection has several %ss. Give the email address of one."
                        : "This inspection has no %s.",
                name);
    return NULL;
}

char *project_actor(const Project *project, const Request *request, const Inspection *inspection,
                    GError **error)
{
    const char *typed = request->actor ? request->actor : project->user;

    if (!typed) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_ROLE,
                    "Fagan does not know who you are. Set git's user.name and user.email, or say "
                    "whom you act as with --as.");
        return NULL;
    }
    return person_named(inspection, typed, error);
}

char *person_named(const Inspection *inspection, const char *typed, GError **error)
{
    const int role = inspection ? term_parse(&role_terms, typed, NULL) : UNSET;
    if (role != UNSET)
        return holder_of(inspection, role, error);
    g_autofree char *person = person_parse(typed, error);
    const Participant *known = inspection ? inspection_participant(inspection, person) : NULL;
    return known ? g_strdup(known->person) : g_steal_pointer(&person);
}

gboolean path_within(const char *path, const char *top)
{
    const gsize length = strlen(top);

    return length == 0 ||
           (strncmp(path, top, length) == 0 && (path[length] == '\0' || path[length] == '/'));
}

gboolean tree_has_path(gconstpointer where, const char *path)
{
    const GArray *files = where;

    if (tree_find(files, path))
        return TRUE;
    for (guint i = 0; i < files->len; i++) {
        if (path_within(g_array_index(files, TreeFile, i).path, path))
            return TRUE;
    }
    return FALSE;
}

/* `typed`, taken from the folder `base`, as a path from `top`; NULL if it lies outside. */
static char *path_from(const char *top, const char *base, const char *typed)
{
    g_autofree char *absolute = g_canonicalize_filename(typed, base);
    const gsize length = strlen(top);

    if (!path_within(absolute, top))
        return NULL;
    return g_strdup(absolute + length + (absolute[length] == '/'));
}

char *project_path(const Project *project, const Request *request, const char *typed,
                   PathExists exists, gconstpointer where)
{
    const char *work = repo_work_directory(project->repo);
    g_autofree char *top =
        g_canonicalize_filename(work ? work : repo_git_directory(project->repo), NULL);
    g_autofree char *near = request->directory ? path_from(top, request->directory, typed) : NULL;

    if (near && exists(where, near))
        return g_steal_pointer(&near);
    char *plain = path_from(top, top, typed);
    return plain ? plain : g_strdup(typed);
}

Outcome *project_perform(Project *project, UseCase *use_case, const Request *request,
                         GError **error)
{
    g_autoptr(Outcome) outcome = g_new0(Outcome, 1);

    outcome->remarks = g_ptr_array_new_with_free_func(g_free);
    return request_check(request, error) && use_case(project, request, outcome, error)
               ? g_steal_pointer(&outcome)
               : NULL;
}

void outcome_free(Outcome *outcome)
{
    g_free(outcome->created);
    g_free(outcome->next);
    if (outcome->written)
        g_string_free(outcome->written, TRUE);
    g_ptr_array_unref(outcome->remarks);
    g_free(outcome);
}

void outcome_remark(Outcome *outcome, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_ptr_array_add(outcome->remarks, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}
