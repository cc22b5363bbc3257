/* A document's sheets as a workbook. Text is always written as text, so no cell is a formula. */
#include "report/module/writers.h"

#include "inspection/invitation.h"
#include "report/text.h"

#include <sys/mman.h>
#include <unistd.h>
#include <xlsxwriter.h>

enum { MOST_CHARACTERS = 32767, WIDEST = 60, DAY_WIDTH = 11, TIME_WIDTH = 20 };

typedef struct {
    lxw_workbook *workbook;
    lxw_format *header;
    lxw_format *cells[COLUMN_TIME + 1];
    GRegex *escape;
} Book;

static void make_formats(Book *book)
{
    book->header = workbook_add_format(book->workbook);
    format_set_bold(book->header);
    format_set_bottom(book->header, LXW_BORDER_THIN);
    for (ColumnType type = COLUMN_TEXT; type <= COLUMN_TIME; type++) {
        book->cells[type] = workbook_add_format(book->workbook);
        format_set_align(book->cells[type], LXW_ALIGN_VERTICAL_TOP);
    }
    format_set_text_wrap(book->cells[COLUMN_TEXT]);
    format_set_num_format(book->cells[COLUMN_DAY], "yyyy-mm-dd");
    format_set_num_format(book->cells[COLUMN_TIME], "yyyy-mm-dd hh:mm \"UTC\"");
}

static gint64 seconds_of(const char *text, ColumnType type)
{
    g_autofree char *time = g_strconcat(text, type == COLUMN_DAY ? "T00:00:00Z" : NULL, NULL);

    return unix_time_of(time);
}

/* A spreadsheet reads _x0041_ as A, unless its underscore is written so too. */
static char *text_for_cell(const Book *book, const char *text)
{
    g_autoptr(GString) safe = g_string_new(NULL);

    text_append_safely(safe, text);
    g_autofree char *escaped =
        g_regex_replace_literal(book->escape, safe->str, -1, 0, "_x005F_", 0, NULL);
    int units = 0;
    char *end = escaped;

    while (*end && (units += g_utf8_get_char(end) > 0xFFFF ? 2 : 1) < MOST_CHARACTERS)
        end = g_utf8_next_char(end);
    return g_strdup_printf("%.*s%s", (int)(end - escaped), escaped, *end ? "…" : "");
}

static lxw_error write_cell(const Book *book, lxw_worksheet *sheet, const Table *table, guint row,
                            guint column)
{
    const char *text = table_cell(table, row, column);
    const ColumnType type = table->columns[column].type;
    lxw_format *format = book->cells[type];

    if (!text)
        return LXW_NO_ERROR;
    if (type == COLUMN_NUMBER)
        return worksheet_write_number(sheet, row + 1, column, g_ascii_strtod(text, NULL), format);
    if (type == COLUMN_FLAG)
        return worksheet_write_boolean(sheet, row + 1, column, *text == 't', format);
    if (type != COLUMN_TEXT)
        return worksheet_write_unixtime(sheet, row + 1, column, seconds_of(text, type), format);
    g_autofree char *plain = text_for_cell(book, text);
    return worksheet_write_string(sheet, row + 1, column, plain, format);
}

static double width_of(const Table *table, guint column)
{
    enum { FILTER_BUTTON = 3 };
    const ColumnType type = table->columns[column].type;
    glong width = g_utf8_strlen(table->columns[column].name, -1) + FILTER_BUTTON;

    if (type >= COLUMN_DAY)
        return MAX(width, type == COLUMN_DAY ? DAY_WIDTH : TIME_WIDTH) + 1;
    for (guint row = 0; row < table_rows(table); row++) {
        const char *text = table_cell(table, row, column);
        width = MAX(width, text ? g_utf8_strlen(text, -1) : 0);
    }
    return width <= HASH_LENGTH ? width + 2 : WIDEST;
}

static lxw_error write_sheet(const Book *book, const Table *table)
{
    lxw_worksheet *sheet = workbook_add_worksheet(book->workbook, table->name);
    lxw_error status = sheet ? LXW_NO_ERROR : LXW_ERROR_CREATING_TMPFILE;

    for (guint column = 0; column < table->n_columns && !status; column++) {
        worksheet_set_column(sheet, column, column, width_of(table, column), NULL);
        status =
            worksheet_write_string(sheet, 0, column, table->columns[column].name, book->header);
        for (guint row = 0; row < table_rows(table) && !status; row++)
            status = write_cell(book, sheet, table, row, column);
    }
    if (status)
        return status;
    worksheet_freeze_panes(sheet, 1, 0);
    return worksheet_autofilter(sheet, 0, 0, table_rows(table), table->n_columns - 1);
}

static lxw_error write_book(const Document *document, const char *path)
{
    g_autoptr(GRegex) escape = g_regex_new("_(?=x[0-9A-Fa-f]{4}_)", 0, 0, NULL);
    g_autofree char *title = text_shorten(document->title, UINT8_MAX);
    Book book = {workbook_new(path), .escape = escape};
    lxw_doc_properties properties = {
        .title = title,
        .created = document->day ? MAX(seconds_of(document->day, COLUMN_DAY), 1) : 1};
    lxw_error status = workbook_set_properties(book.workbook, &properties);

    make_formats(&book);
    for (guint i = 0; i < document->sheets->len && !status; i++)
        status = write_sheet(&book, document->sheets->pdata[i]);
    const lxw_error closing = workbook_close(book.workbook);
    return status ? status : closing;
}

/* libxlsxwriter writes only to a path, so it is given that of a file in memory. */
gboolean xlsx_write(const Document *document, Output *output, GError **error)
{
    const int file = memfd_create("workbook", MFD_CLOEXEC);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    const lxw_error status = write_book(document, path);
    g_autofree char *bytes = NULL;
    gsize length = 0;
    const gboolean written =
        (!status || refuse(error, FAGAN_ERROR_FAILED,
                           "The workbook cannot be made: %s Check the free space in /tmp.",
                           lxw_strerror(status))) &&
        g_file_get_contents(path, &bytes, &length, error);

    close(file);
    if (written)
        g_string_append_len(output->out, bytes, (gssize)length);
    return written;
}
