/* The scanner: a file's functions and their metrics, from its text alone. It needs no build,
 * expands no macro and counts every #if branch. docs/metrics.md defines each figure. */
#pragma once

#include <glib.h>

/* A count that could not be taken. It is never shown as zero. */
#define NOT_MEASURED (-1)

/* Goes up when functions are found, named or fingerprinted differently, to renew caches. */
#define SCAN_VERSION 2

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

    /* With SCAN_FIGURES. */
    int comment_lines;
    int cognitive;
    int nesting;
    int parameters;
    int returns;
    int gotos;
    guint first_call; /* its Calls in the scan: each name once, in the order of first use */
    guint n_calls;
    guint64 call_key; /* the key of a Call of its own name, without namespace or class */

    /* With SCAN_PRINTS. They are of the tokens, so comments and layout leave them alone. */
    guint64 fingerprint;
    guint64 body_print; /* leaves the heading out, and so survives a new name */
} Function;

typedef struct {
    guint64 key;    /* equal for equal names */
    guint32 offset; /* of the name, in the scanned text */
    guint32 length;
} Call;

/* What is wanted besides each function's name, lines and complexity. */
typedef enum {
    SCAN_PLAIN = 0,
    SCAN_FIGURES = 1 << 0,
    SCAN_PRINTS = 1 << 1,
    SCAN_ALL = 3
} ScanParts;

/* A place that adds one to its function's complexity. */
typedef struct {
    int line;
    const char *word; /* static: "if", "&&"... */
} Decision;

typedef struct {
    GArray *functions;   /* Function, in order */
    GArray *decisions;   /* Decision, in order */
    GArray *calls;       /* Call */
    GByteArray *lines;   /* LineFlags; index 0 is line 1 */
    GPtrArray *includes; /* char *, as spelled between the quotes or angle brackets */
    gboolean cpp;        /* it was read as C++ */
    char *problem;       /* why some or all of the file could not be followed, or NULL */
} Scan;

Language language_of_path(const char *path);

Band band_of_complexity(int complexity);
const char *band_name(Band band);

/* Why bytes cannot be read as source (a static string), or NULL if they can. */
const char *scan_refusal(const char *text, gsize length);

/* Never fails: what it cannot follow is named in `problem`. */
Scan *scan_new(const char *text, gsize length, Language language);

/* The same, but faster. What is not wanted is 0. */
Scan *scan_parts(const char *text, gsize length, Language language, ScanParts parts);
void scan_free(Scan *scan);

/* By its whole name, or in C++ by the end of it: `Write` or `DBImpl::Write`. */
gboolean function_answers_to(const Function *function, const char *name);

/* Counts the lines from `first` to `last` that have `flag`. */
int scan_count_lines(const Scan *scan, int first, int last, LineFlags flag);

static inline const Function *scan_function(const Scan *scan, guint index)
{
    return &g_array_index(scan->functions, Function, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scan, scan_free)
