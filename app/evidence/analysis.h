/* Reads what an analyser wrote: SARIF 2.1, or cppcheck's XML. */
#pragma once

#include <glib.h>
#include <jansson.h>

constexpr int MOST_FINDINGS = 500000;

/* Rows of "tool", "path", "line", "rule", "level" and "message". The path is as the file spells it,
 * and is "" with line 0 for a finding that has no place. An error's message is a clause. */
json_t *analysis_read(GBytes *bytes, GError **error);

/* The two readers, for it alone. */
gboolean sarif_read(const char *text, gsize length, json_t *rows, GError **error);
gboolean cppcheck_read(const char *text, gsize length, json_t *rows, GError **error);
void analysis_add(json_t *rows, const char *tool, const char *path, gint64 line, const char *rule,
                  const char *level, const char *message);
