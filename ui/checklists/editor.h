/* A screen for editing one of the team's files as text; beside a checklist, its questions as Fagan
 * reads them. What is typed is kept as a draft until it is saved, and a file that has changed on
 * disk meanwhile is replaced only when the user says so. */
#pragma once

#include "project/team.h"
#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_EDITOR (fagan_editor_get_type())
G_DECLARE_FINAL_TYPE(FaganEditor, fagan_editor, FAGAN, EDITOR, AdwBin)

/* Shows the file's editor in `screens`, adding it the first time. Leaving it shows the first of the
 * screens. The file must have a text. */
void editor_open(GtkStack *screens, FaganSession *session, const TeamFile *file);

/* Tells the file's editor, if it has one, what is on disk now. */
void editor_update(GtkStack *screens, const TeamFile *file);
