/* Reading and replacing the files under .fagan. Private to this folder. No link is followed: a
 * repository must not get a file from elsewhere quoted, frozen into a record or written over. */
#pragma once

#include "project/internal.h"
#include "project/team.h"

/* One with no text yet. Takes `path`. */
TeamFile *team_file_new(const Project *project, const char *name, char *path);

/* Takes `text`; or, if that is NULL, `problem`. */
void team_file_fill(TeamFile *file, GBytes *text, GError *problem);

/* Where `path` is on disk; NULL in a bare repository. */
char *team_path_on_disk(const Project *project, const char *path);

/* Refuses a path of the work tree that leads through a link. */
gboolean team_path_check(const Project *project, const char *path, GError **error);

/* Whether something is there, if only a broken link. */
gboolean team_path_exists(const Project *project, const char *path);
GBytes *team_path_read(const Project *project, const char *path, GError **error);

/* The files of HEAD, as TreeFile; none if there is no commit. */
GArray *team_committed_files(Project *project, GError **error);

/* Writes the text in one step, or with NULL deletes the file. Refuses if the file on disk is no
 * longer the one that was read. */
gboolean team_file_replace(Project *project, const TeamFile *file, GBytes *text, GError **error);

/* Tells the user what is left to do, and what does not change. */
void team_file_remark(const TeamFile *file, Outcome *outcome);

/* settings.c and checklists.c */
TeamFile *settings_file(Project *project);
TeamFile *checklist_file(Project *project, const char *name, GError **error);

/* An empty one, for a name that is to join `files`. */
TeamFile *checklist_file_new(const Project *project, const GPtrArray *files, const char *name);

/* The name of a checklist's file or, as typed, of the checklist: lower case and without ".md". */
char *checklist_name(const char *text);
