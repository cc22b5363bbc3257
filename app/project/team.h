/* The team's own files: its checklists and its settings. They are in the work tree, so a change to
 * one is no part of any record. */
#pragma once

#include "project/project.h"

#define CHECKLISTS_PATH ".fagan/checklists"

/* The settings or a checklist, whether or not it makes sense. */
typedef struct {
    char *name;       /* of the checklist; NULL for the settings */
    char *path;       /* from the repository's top: where it is, or would be written */
    gboolean shipped; /* Fagan has a checklist of that name */
    gboolean own;     /* the team has this file */
    GBytes *text;     /* the team's, else the shipped one, else empty; NULL if it cannot be read */
    char *version;    /* differs when the text does */
    char *locked;     /* why it cannot be changed, or read; or NULL */

    char *draft;         /* an edit that is not saved yet, or NULL */
    char *draft_version; /* that the edit began from */
} TeamFile;

/* The shipped checklists and the team's, as Checklist. One that cannot be read is left out, and
 * explained in `problems`. */
GPtrArray *project_checklists(Project *project, GPtrArray *problems);
Checklist *project_checklist(Project *project, const char *name, GError **error);

/* All of them, as TeamFile, by name. */
GPtrArray *project_checklist_files(Project *project);
TeamFile *team_files_find(const GPtrArray *files, const char *name);

/* These two add the drafts. A checklist that was deleted under its draft is there, with no text. */
GPtrArray *project_checklists_to_edit(Project *project);
TeamFile *project_settings_to_edit(Project *project);

void team_file_free(TeamFile *file);

Checklist *team_file_checklist(const TeamFile *file, GError **error);

/* "shipped", "team", or "changed" for the team's version of a shipped checklist. */
const char *team_file_origin(const TeamFile *file);

/* Each takes the checklist's `name`. A copy is named by `value`, and either may have a `title`. A
 * question is the `text`, and may come from a `label` of an `inspection`. */
UseCase project_new_checklist, project_copy_checklist, project_add_question;

/* Each takes a setting's `name` and, but for a reset, a `value`. */
UseCase project_set_setting, project_reset_setting, project_add_to_setting,
    project_remove_from_setting;

/* For an editor. Each takes the `name` of a checklist, or none for the settings, and as its
 * `revision` the version that the user saw. A draft is private, and outside the repository; `undo`
 * discards it. Deleting with `undo` puts the `text` back, at the path that is the `value`. */
UseCase project_save_team_file, project_draft_team_file, project_delete_checklist;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TeamFile, team_file_free)
