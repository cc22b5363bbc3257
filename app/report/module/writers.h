/* What the module holds. report/module.h says what each does. Private to this folder. */
#pragma once

#include "inspection/error.h"
#include "report/module.h"

gboolean pdf_write(const Document *document, Output *output, GError **error);
gboolean xlsx_write(const Document *document, Output *output, GError **error);
gboolean zip_write(const GPtrArray *members, GString *out, GError **error);
GPtrArray *zip_read(const char *path, GError **error);
GString *ics_write(const Inspection *inspection, int number, const Participant *recipient,
                   GError **error);

/* The one name that it exports. */
[[gnu::visibility("default")]] extern const Module fagan_formats;
