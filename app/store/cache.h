/* Results that can be worked out again, kept in a file that anyone may delete. Nothing here fails:
 * a damaged cache is replaced, and one that cannot be used holds nothing. */
#pragma once

#include <glib.h>

typedef struct Cache Cache;

/* `subject` says what the values are about, and how they are made. Each has a file of its own. */
Cache *cache_open(const char *subject);

/* Writes what was put. */
void cache_close(Cache *cache);

/* NULL if there is no value, or it does not match its checksum. */
GBytes *cache_get(Cache *cache, GBytes *key);

/* Lets other programs write, while this one works out what was missing. */
void cache_end_reading(Cache *cache);
void cache_put(Cache *cache, GBytes *key, GBytes *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cache, cache_close)
