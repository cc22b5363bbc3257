/* What history needs to know of each function, in each version of a file. */
#pragma once

#include "metrics/scan.h"

typedef struct {
    guint64 name;
    guint64 whole;
    guint64 body;
    int code_lines;
    int complexity;
} Print;

/* Reads many versions of one file. It scans only the parts that it has not seen before. */
typedef struct PrintReader PrintReader;

PrintReader *print_reader_new(Language language);
void print_reader_free(PrintReader *reader);

/* An array of Print, in the order of the text. */
GArray *print_reader_read(PrintReader *reader, const char *text, gsize length);

guint64 print_of_name(const char *name);

/* Names a function within one revision. `nth` counts its earlier namesakes in the file. */
guint64 function_key(guint64 path, guint64 name, guint nth);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrintReader, print_reader_free)
