#pragma once

#include "meeting/console.h"

#define fagan_log_view_new fagan_console_new
