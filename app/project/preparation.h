/* Private drafts, and submitting them. */
#pragma once

#include "project/project.h"

UseCase project_add_note, project_edit_note, project_drop_note, project_answer, project_submit;
