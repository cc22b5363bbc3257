#include "report/table.h"

#include "inspection/entry.h"
#include "report/json.h"

#include <math.h>
#include <string.h>

Table *table_new(const Column *columns)
{
    Table *table = g_new0(Table, 1);

    table->columns = columns;
    while (columns[table->n_columns].name)
        table->n_columns++;
    table->cells = g_ptr_array_new();
    table->texts = g_string_chunk_new(4096);
    return table;
}

void table_free(Table *table)
{
    g_ptr_array_unref(table->cells);
    g_string_chunk_free(table->texts);
    g_free(table);
}

void table_text(Table *table, const char *text)
{
    if (text && !g_utf8_validate(text, -1, NULL))
        table_take(table, g_utf8_make_valid(text, -1));
    else
        g_ptr_array_add(table->cells, text ? g_string_chunk_insert(table->texts, text) : NULL);
}

void table_take(Table *table, char *text)
{
    table_text(table, text);
    g_free(text);
}

/* Without printf, which costs more than all the rest of a long listing. */
void table_number(Table *table, int number)
{
    char digits[16] = {0};
    char *first = digits + sizeof digits - 1;

    for (int rest = number; rest > 0 || !*first; rest /= 10)
        *--first = (char)('0' + rest % 10);
    g_ptr_array_add(table->cells, number < 0 ? NULL : g_string_chunk_insert(table->texts, first));
}

void table_figure(Table *table, double figure, int decimals)
{
    table_take(table, isnan(figure) ? NULL : g_strdup_printf("%.*f", decimals, figure));
}

void table_flag(Table *table, gboolean flag)
{
    table_text(table, flag ? "true" : "false");
}

guint table_rows(const Table *table)
{
    return table->cells->len / table->n_columns;
}

const char *table_cell(const Table *table, guint row, guint column)
{
    return table->cells->pdata[row * table->n_columns + column];
}

const char *table_named(const Table *table, guint row, const char *name)
{
    guint column = 0;

    while (strcmp(table->columns[column].name, name) != 0)
        column++;
    return table_cell(table, row, column);
}

void table_copy_row(Table *table, const Table *from, guint row)
{
    for (guint column = 0; column < table->n_columns; column++)
        table_text(table, table_cell(from, row, column));
}

static void write_csv_cell(GString *out, const char *text, gboolean is_last)
{
    const gboolean quoted = text[strcspn(text, ",\"\r\n")] != '\0';

    if (quoted)
        g_string_append_c(out, '"');
    if (*text && strchr("=+-@\t\r", *text))
        g_string_append_c(out, '\'');
    for (; *text; text++) {
        if (*text == '"')
            g_string_append_c(out, '"');
        g_string_append_c(out, *text);
    }
    if (quoted)
        g_string_append_c(out, '"');
    g_string_append(out, is_last ? "\r\n" : ",");
}

void table_write_csv(const Table *table, GString *out)
{
    const guint rows = table_rows(table);
    const guint width = table->n_columns;

    for (guint i = 0; i < width; i++)
        write_csv_cell(out, table->columns[i].name, i + 1 == width);
    for (guint row = 0; row < rows; row++) {
        for (guint i = 0; i < width; i++)
            write_csv_cell(out, table_cell(table, row, i) ? table_cell(table, row, i) : "",
                           i + 1 == width);
    }
}

static json_t *json_cell(const char *text, ColumnType type)
{
    if (!text)
        return json_null();
    if (type == COLUMN_NUMBER && strchr(text, '.'))
        return json_real(g_ascii_strtod(text, NULL));
    if (type == COLUMN_NUMBER)
        return json_integer(g_ascii_strtoll(text, NULL, 10));
    return type == COLUMN_FLAG ? json_boolean(strcmp(text, "true") == 0)
                               : json_string_nocheck(text);
}

static json_t *fill_object(json_t *object, const Table *table, guint row)
{
    for (guint i = 0; i < table->n_columns; i++)
        json_object_set_new_nocheck(object, table->columns[i].name,
                                    json_cell(table_cell(table, row, i), table->columns[i].type));
    return object;
}

json_t *table_to_json(const Table *table)
{
    json_t *rows = json_array();

    for (guint row = 0; row < table_rows(table); row++)
        json_array_append_new(rows, fill_object(json_object(), table, row));
    return rows;
}

void table_write_json(const Table *table, GString *out)
{
    g_autoptr(json_t) object = json_object();

    g_string_append_c(out, '[');
    for (guint row = 0; row < table_rows(table); row++) {
        g_string_append(out, row ? ",\n " : "\n ");
        json_write(fill_object(object, table, row), JSON_REAL_PRECISION(12), out);
    }
    g_string_append(out, "\n]\n");
}
