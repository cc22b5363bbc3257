/* Rows of text under named columns: a listing of the command, or a part of a document. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* A day is YYYY-MM-DD, and a time is ISO 8601 with an offset. */
typedef enum { COLUMN_TEXT, COLUMN_NUMBER, COLUMN_FLAG, COLUMN_DAY, COLUMN_TIME } ColumnType;

typedef struct {
    const char *name; /* NULL ends a list of columns */
    ColumnType type;
} Column;

typedef struct {
    const char *name;      /* of a sheet; static */
    const Column *columns; /* static */
    guint n_columns;
    GPtrArray *cells; /* char *, row by row; NULL where there is no value */
    GStringChunk *texts;
} Table;

Table *table_new(const Column *columns);
void table_free(Table *table);

/* Each adds the next cell. Text is copied, and made valid UTF-8. */
void table_text(Table *table, const char *text);
void table_take(Table *table, char *text);
void table_number(Table *table, int number);                  /* a negative one is no value */
void table_figure(Table *table, double figure, int decimals); /* NAN is no value */
void table_flag(Table *table, gboolean flag);

guint table_rows(const Table *table);
const char *table_cell(const Table *table, guint row, guint column);

/* The cell in the column of that name, which the table must have. */
const char *table_named(const Table *table, guint row, const char *name);

/* Adds a row of another table that has the same columns. */
void table_copy_row(Table *table, const Table *from, guint row);

/* RFC 4180, with a header row. Text that a spreadsheet would run gets an apostrophe before it. */
void table_write_csv(const Table *table, GString *out);

/* An array with an object for each row. */
void table_write_json(const Table *table, GString *out);
json_t *table_to_json(const Table *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)
