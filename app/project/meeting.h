/* The meeting, its defect log and its verdict. */
#pragma once

#include "project/project.h"

UseCase project_start_meeting, project_end_meeting, project_verdict;
UseCase project_reject_note, project_park_note, project_restore_note;
UseCase project_log_defect, project_amend_defect;
