/* The formats that a document is written in. The same document gives the same bytes. */
#pragma once

#include "inspection/terms.h"
#include "report/document.h"
#include "report/screen.h"

typedef enum {
    FORMAT_PDF,
    FORMAT_HTML,
    FORMAT_MARKDOWN,
    FORMAT_TEXT,
    FORMAT_XLSX,
    FORMAT_CSV,
    FORMAT_JSON,
    FORMAT_SARIF,
    FORMAT_ARCHIVE, /* these two are made from the record, and not from a document */
    FORMAT_ICS,
    FORMAT_SVG, /* and these two from a flow graph */
    FORMAT_DOT,
    N_FORMATS,
} Format;

typedef enum { PAPER_A4, PAPER_LETTER } Paper;

extern const Terms format_terms, paper_terms;

typedef struct {
    const char *ending; /* of a file's name */
    const char *purpose;
    gboolean binary;
} FormatSpec;

extern const FormatSpec format_specs[N_FORMATS];

/* One being written. */
typedef struct {
    Paper paper;
    Screen screen;
    GString *out;
    int unprintable; /* characters that no installed font has */
} Output;

/* The Format that a file's name implies; UNSET if it implies none. */
int format_of_name(const char *path);

gboolean format_write(Format format, const Document *document, Output *output, GError **error);
