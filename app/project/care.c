/* Checking the records, backing them up, and restoring them. */
#include "project/sharing.h"

#include "project/audit.h"
#include "store/backup.h"
#include "store/checking.h"

static gboolean repair(Project *project, Outcome *outcome, GError **error)
{
    if (!store_begin(project->store, error))
        return FALSE;
    store_clear_tables(project->store);
    if (!project_refold_all(project, error)) {
        store_rollback(project->store);
        return FALSE;
    }
    outcome_remark(outcome, "Wrote the tables anew from the journals.");
    return store_commit(project->store, error);
}

static gboolean require_records(Project *project, GError **error)
{
    return project_open_store(project, FALSE, error) &&
           (project->store || refuse(error, FAGAN_ERROR_NOT_FOUND,
                                     "This repository has no records on this desktop yet."));
}

gboolean project_check_records(Project *project, const Request *request, Outcome *outcome,
                               GError **error)
{
    if (!require_records(project, error) || (request->repair && !repair(project, outcome, error)))
        return FALSE;
    g_auto(Audit) audit = audit_new(project, request->hash, outcome);

    store_check_file(project->store, audit.faults);
    audit.mendable = audit.faults->len > 0 && !g_str_has_prefix(audit.faults->pdata[0], "SQLite");
    const int files = store_check_materials(project->store, audit.faults);
    if (!audit_journals(&audit, error) ||
        !audit_passes(&audit, "The records",
                      audit.mendable
                          ? "“fagan verify --repair” writes the tables anew from the journals."
                          : "A sync may bring what is missing. Else restore a backup; or move the "
                            "records' file away, and sync.",
                      error))
        return FALSE;
    outcome_remark(outcome,
                   "The records are sound: %d inspection%s, %d entr%s, %d file%s and %d "
                   "signature%s were checked, and the tables agree with the journals.",
                   audit.inspections, plural(audit.inspections), audit.entries,
                   audit.entries == 1 ? "y" : "ies", files, plural(files), audit.signatures,
                   plural(audit.signatures));
    return TRUE;
}

gboolean project_back_up(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    const char *path = request->output;
    g_autofree char *shown = g_filename_display_name(path);

    outcome_remark(
        outcome, "Wrote the backup to “%s”. It holds your drafts too, so keep it private.", shown);
    return require_records(project, error) && store_back_up(project->store, path, error);
}

gboolean project_restore(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    const Clone clone = project_clone(project);
    g_autoptr(GError) unopened = NULL;
    g_autofree char *kept = NULL;

    if (!project_open_store(project, FALSE, &unopened) && unopened->code != FAGAN_ERROR_DAMAGED) {
        g_propagate_error(error, g_steal_pointer(&unopened));
        return FALSE;
    }
    if (!store_restore(project->store, &clone, request->file, &kept, error))
        return FALSE;
    g_autoptr(Sharing) sharing = project_sharing(project, error);
    if (!sharing)
        return FALSE;
    g_autofree char *shown = kept ? g_filename_display_name(kept) : NULL;
    outcome_remark(outcome, "Restored the records.");
    if (sharing->url)
        outcome_remark(outcome, "A sync with “%s” brings what was shared since the backup.",
                       sharing->url);
    if (shown)
        outcome_remark(outcome, "What they were until now is kept in “%s”.", shown);
    return TRUE;
}
