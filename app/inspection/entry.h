/* One act in a journal: immutable bytes, named by their SHA-256. docs/records.md has the format. */
#pragma once

#include <glib.h>
#include <jansson.h>

#define ENTRY_FORMAT 1
#define ENTRY_MAX_BYTES 8000000

/* What an entry says. All is borrowed: from the entry, or from whoever is making one. */
typedef struct {
    const char *kind;
    const char *inspection; /* the id of the plan entry; NULL when making a plan */
    const char *actor;
    const char *entered_by; /* who typed it, if that was someone else */
    const char *time;       /* as claimed; it orders nothing */
    const char *override;   /* the reason for passing a gate, if one was in the way */
    json_t *parents;        /* an array of ids */
    json_t *data;
} Statement;

typedef struct {
    char *id;
    GBytes *bytes;
    int format;
    Statement says;
    json_t *root;
} Entry;

Entry *entry_new(const Statement *statement, GError **error);
Entry *entry_parse(GBytes *bytes, GError **error);
Entry *entry_ref(Entry *entry);
void entry_unref(Entry *entry);

/* An array that owns a reference to each entry. */
GPtrArray *entry_array_new(void);

/* A text from the entry's data, or NULL. */
const char *entry_text(const Entry *entry, const char *key);

/* Whether `text` is an ISO 8601 time with an offset. */
gboolean is_time(const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, entry_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)
