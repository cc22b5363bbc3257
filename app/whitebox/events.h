/* What each node does to the function's variables, in order. */
#pragma once

#include "whitebox/routine.h"

typedef enum {
    EVENT_USE,
    EVENT_DEFINE,
    EVENT_ALTER,   /* may define it, or defines a part */
    EVENT_DECLARE, /* with no value */
    EVENT_FREE,    /* what it points to */
} EventKind;

typedef struct {
    EventKind kind;
    const Variable *variable;
    const Node *node;
    guint index; /* among the node's events */
    int line;
    gboolean follows;  /* a use as a pointer to something */
    gboolean hands_on; /* a use as an argument */
    gboolean excused;  /* a definition that people write without meaning it to be used */
} Event;

static inline gboolean event_defines(const Event *event)
{
    return event->kind == EVENT_DEFINE || event->kind == EVENT_ALTER;
}

/* For each node, a GArray of Event. */
GPtrArray *events_new(const Routine *routine);

/* The events of the same variable that a path from this one comes to, up to and including those
 * that give it another value. */
GPtrArray *events_after(const Routine *routine, const GPtrArray *events, const Event *start);

/* Every event, in the order of the text. */
GPtrArray *events_flatten(const GPtrArray *events);
