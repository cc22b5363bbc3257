/* A reader for each format. Private to this folder. */
#pragma once

#include "evidence/analysis.h"

gboolean sarif_read(Analysis *analysis, const json_t *log, GError **error);
gboolean gcov_read(Analysis *analysis, const json_t *report, GError **error);
gboolean llvm_cov_read(Analysis *analysis, const json_t *report, GError **error);
gboolean lcov_read(Analysis *analysis, const char *text, gsize length, GError **error);
gboolean cppcheck_read(Analysis *analysis, const char *text, gsize length, GError **error);
gboolean cobertura_read(Analysis *analysis, const char *text, gsize length, GError **error);

/* analysis.c */

gboolean xml_read(const GMarkupParser *parser, gpointer data, const char *text, gsize length,
                  GError **error);

/* Of any JSON number; or else -1, which no count or line is. */
gint64 whole_number(const json_t *value);

/* "" if there is none. */
const char *xml_attribute(const char **names, const char **values, const char *name);

void analysis_add(json_t *rows, const char *tool, const char *path, gint64 line, const char *rule,
                  const char *level, const char *message);

/* The one for that tool and path, which is made if need be. */
Account *analysis_account(Analysis *analysis, const char *tool, const char *path);
