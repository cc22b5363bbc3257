/* The formats that need large libraries. They are in a module, which is loaded when one is asked
 * for: linked, those libraries would slow the start of every command. */
#pragma once

#include "inspection/inspection.h"
#include "report/format.h"

/* A file of a zip. */
typedef struct {
    char *name;
    GBytes *bytes;
} Member;

/* An array that owns its Members, and the way to add one. It takes the name and the bytes. */
GPtrArray *members_new(void);
void members_add(GPtrArray *members, char *name, GBytes *bytes);

typedef struct {
    gboolean (*write_pdf)(const Document *document, Output *output, GError **error);
    gboolean (*write_xlsx)(const Document *document, Output *output, GError **error);
    gboolean (*write_zip)(const GPtrArray *members, GString *out, GError **error);
    GPtrArray *(*read_zip)(const char *path, GError **error);

    /* For the booking of that number, or with 0 for them all. One booking makes a request or a
     * cancellation. A request may hold only one event, so several make a plain calendar to import.
     * A `recipient` who has left the team gets a cancellation that is theirs alone; NULL is
     * everyone. */
    GString *(*write_ics)(const Inspection *inspection, int number, const Participant *recipient,
                          GError **error);
} Module;

const Module *module_load(GError **error);
