/* `fagan-warden MILLISECONDS MEGABYTES COMMAND` runs a shell command, and outlives every process
 * that comes of it, however they detach. It ends them when the command ends, when they pass a
 * limit, or when it is told to stop or loses its parent. A limit of 0 is none. */
#pragma once

#define WARDEN_FILE "fagan-warden"

/* Its exit status. */
typedef enum { RUN_PASSED, RUN_FAILED, RUN_TOO_LONG, RUN_TOO_LARGE, RUN_STOPPED } RunResult;
