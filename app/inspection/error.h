/* The product's errors. A message is whole sentences that name the cause and the way out. */
#pragma once

#include <glib.h>

#define FAGAN_ERROR (fagan_error_quark())

typedef enum {
    FAGAN_ERROR_INVALID,   /* what was given makes no sense */
    FAGAN_ERROR_NOT_FOUND, /* or names nothing */
    FAGAN_ERROR_ROLE,      /* the actor does not hold the role */
    FAGAN_ERROR_PHASE,     /* not at this point of the inspection */
    FAGAN_ERROR_RULE,      /* a hard rule */
    FAGAN_ERROR_GATE,      /* policy, which the moderator may override; one obstacle a line */
    FAGAN_ERROR_NEWER,     /* written by a later release */
    FAGAN_ERROR_OFFLINE,   /* the remote cannot be reached */
    FAGAN_ERROR_PUSH,      /* or did not take what was sent */
    FAGAN_ERROR_MIRROR,    /* this desktop's copy of it is damaged, and can be made anew */
    FAGAN_ERROR_DAMAGED,
    FAGAN_ERROR_FAILED, /* the repository or the disk would not do it */
} FaganError;

GQuark fagan_error_quark(void);

/* Sets `error` and is FALSE, for `return refuse(...)`. */
#define refuse(error, code, ...) (g_set_error(error, FAGAN_ERROR, code, __VA_ARGS__), FALSE)
