/* One file as people read it: valid UTF-8 in numbered lines, with what the scanner found.
 * A Source never changes, and is counted atomically, so threads may share one. */
#pragma once

#include "metrics/scan.h"

typedef struct {
    char *path;
    char *text; /* every line ends in LF, and nothing else breaks a line */
    int n_lines;
    Scan *scan; /* NULL for a language that is not measured */

    GArray *starts; /* private: the offset of each line, and of the end */
} Source;

/* Bytes that are not UTF-8 become U+FFFD; line numbers are unaffected. */
Source *source_new(const char *path, GBytes *bytes);
Source *source_new_with(const char *path, GBytes *bytes, ScanParts parts);
Source *source_ref(Source *source);
void source_unref(Source *source);

/* Tells texts apart, whatever their line endings: XXH3, of 128 bits. It proves nothing. */
char *source_hash(const Source *source);

/* A copy of a line, without its ending. */
char *source_line(const Source *source, int line);

/* Lines with code on them. In a language that is not measured, lines that are not blank. */
int source_code_lines(const Source *source, int first, int last);

/* Both count bytes of `text`. */
gsize source_line_start(const Source *source, int line);
int source_line_at(const Source *source, gsize offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_unref)
