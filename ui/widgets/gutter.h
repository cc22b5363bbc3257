/* The overlay beside the source: each function's complexity, the decisions that add to it, a dot
 * for each line with a finding, and a tick for each that is read. */
#pragma once

#include "metrics/source.h"

#include <gtksourceview/gtksource.h>

#define FAGAN_TYPE_GUTTER (fagan_gutter_get_type())
G_DECLARE_FINAL_TYPE(FaganGutter, fagan_gutter, FAGAN, GUTTER, GtkSourceGutterRenderer)

/* The later one shows where a line has several. */
typedef enum { DOT_NONE, DOT_REMARK, DOT_MINOR, DOT_MAJOR, N_DOTS } Dot;

/* What an explanation says of a line. All but the first are letters, which hide its dot or tick. */
typedef enum {
    SIGN_PATH,
    SIGN_FINDING,
    SIGN_DEFINITION,
    SIGN_COMPUTATION,
    SIGN_PREDICATE,
    N_SIGNS
} Sign;

void fagan_gutter_set_source(FaganGutter *self, Source *source);
void fagan_gutter_clear_dots(FaganGutter *self);
void fagan_gutter_add_dot(FaganGutter *self, int line, Dot dot);

/* `read` is an array of Place, in any files. */
void fagan_gutter_tick(FaganGutter *self, const GArray *read);

void fagan_gutter_clear_signs(FaganGutter *self);
void fagan_gutter_add_sign(FaganGutter *self, int line, Sign sign);

/* The line at a height within any renderer. */
int gutter_line_at(GtkWidget *renderer, int y);
