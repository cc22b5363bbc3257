/* Lines of a file, and where they go when the file is edited. */
#pragma once

#include <glib.h>

/* No path: something is missing, and has no place. No lines (0): the file as a whole. */
typedef struct {
    const char *path; /* borrowed */
    int first;
    int last;
} Place;

/* One run of changed lines. With a count of 0, `first` is the line that follows the gap. */
typedef struct {
    int old_first;
    int old_count;
    int new_first;
    int new_count;
} Hunk;

/* "src/a.c:3-9", "src/a.c:3", "src/a.c" or "no place". */
char *place_format(Place place);

/* Reads "3" or "3-9" into the lines of `place`. FALSE if `text` is not of that form. */
gboolean place_parse_lines(Place *place, const char *text);

/* Whether the lines lie within a file of `n_lines`. */
gboolean place_check(Place lines, int n_lines, GError **error);

/* Reading order: by file, then by line. */
int place_compare(Place one, Place other);

/* Whether the hunk changes these lines, or inserts between two of them. */
gboolean place_touched_by(Place place, const Hunk *hunk);

/* The same lines after the edits in `hunks`, grown to hold what replaced them. Where all were
 * deleted, `last` is `first - 1`. */
Place place_follow(Place place, const GArray *hunks);

/* `places` is an array of Place. They are added in reading order, and neighbours are joined. */
void places_add(GArray *places, Place place);
gboolean places_cover(const GArray *places, Place place);
