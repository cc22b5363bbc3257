/* The forms that change a plan. */
#pragma once

#include "forms/steps.h"

Step ask_roles, ask_absence, ask_baseline, ask_attachment, ask_criteria;
