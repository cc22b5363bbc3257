/* Lays a survey's rows out as a treemap: folders, then files, then functions, by code lines. */
#pragma once

#include "project/survey.h"

typedef struct {
    double x;
    double y;
    double width;
    double height;
} Area;

/* A run of rows, in the survey's order, that is a folder, a file or one function. */
typedef struct {
    const SurveyRow *const *rows;
    guint count;
    gsize prefix; /* how much of each row's path names the folder, with its slash, or the file */
    gboolean is_function;
    double lines;
    Area area;
} Tile;

/* What lies directly in a folder or a file, as Tiles that fill `area`, the largest first. A folder
 * that holds just one thing is passed over for that thing. */
GArray *tile_divide(const Tile *tile, Area area);

gboolean tile_is_file(const Tile *tile);

/* Its name, as seen from the tile that holds it. */
char *tile_name(const Tile *tile, const Tile *within);

gboolean area_holds(Area area, double x, double y);
