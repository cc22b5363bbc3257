/* The scanner: a file's functions and their metrics, from its text alone. It needs no build,
 * expands no macro and counts every #if branch. docs/metrics.md defines each figure. */
#pragma once

#include <glib.h>

/* A count that could not be taken. It is never shown as zero. */
#define NOT_MEASURED (-1)

#define SCAN_MAX_BYTES 16000000

typedef enum {
    LANGUAGE_OTHER,
    LANGUAGE_C,
    LANGUAGE_CPP,
    LANGUAGE_HEADER, /* `.h`: C, unless its text shows it to be C++ */
} Language;

typedef enum { LINE_CODE = 1 << 0, LINE_COMMENT = 1 << 1 } LineFlags;

typedef enum { BAND_SIMPLE, BAND_MODERATE, BAND_COMPLEX, BAND_SEVERE, N_BANDS } Band;

/* Lines count from 1, and end at LF, CRLF or CR as they do for a compiler. */
typedef struct {
    char *name;
    int line; /* of the name */
    int first_line;
    int last_line;
    int code_lines;
    int complexity;
    guint64 fingerprint; /* of the tokens, so comments and layout leave it alone */
} Function;

/* A place that adds one to its function's complexity. */
typedef struct {
    int line;
    const char *word; /* static: "if", "&&"... */
} Decision;

typedef struct {
    GArray *functions;   /* Function, in order */
    GArray *decisions;   /* Decision, in order */
    GByteArray *lines;   /* LineFlags; index 0 is line 1 */
    GPtrArray *includes; /* char *, as spelled between the quotes or angle brackets */
    char *problem;       /* why some or all of the file could not be followed, or NULL */
} Scan;

Language language_of_path(const char *path);

Band band_of_complexity(int complexity);
const char *band_name(Band band);

/* Why bytes cannot be read as source (a static string), or NULL if they can. */
const char *scan_refusal(const char *text, gsize length);

/* Never fails: what it cannot follow is named in `problem`. */
Scan *scan_new(const char *text, gsize length, Language language);

/* The same, but faster, and every fingerprint is 0. */
Scan *scan_without_fingerprints(const char *text, gsize length, Language language);
void scan_free(Scan *scan);

/* Counts the lines from `first` to `last` that have `flag`. */
int scan_count_lines(const Scan *scan, int first, int last, LineFlags flag);

static inline const Function *scan_function(const Scan *scan, guint index)
{
    return &g_array_index(scan->functions, Function, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scan, scan_free)
