#include "report/columns.h"

#include "report/text.h"

#include <string.h>

enum {
    GAP = 2,
    INDENT = 4,         /* of the columns that go on a further line */
    WIDEST_COLUMN = 60, /* without a screen: one long cell should not push every row apart */
    LEAST_PROSE = 24,   /* for a column of sentences */
    LEAST_SCREEN = 20,
};

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_RED, STYLE_GREEN, STYLE_YELLOW, N_STYLES } Style;

static const char *const style_codes[N_STYLES] = {"\033[0m", "\033[1m", "\033[31m", "\033[32m",
                                                  "\033[33m"};

typedef struct {
    int width;
    int wanted;      /* by its longest cell */
    gboolean begins; /* a line of each row */
} Extent;

typedef struct {
    const Table *table;
    Screen screen;
    int first; /* row; -1 is the header */
    Extent *extents;
    GString *cell; /* the one that is being written */
} Layout;

static int width_of_character(gunichar c)
{
    return c < 0x80 ? 1 : !g_unichar_iszerowidth(c) + g_unichar_iswide(c);
}

static int width_between(const char *text, const char *end)
{
    int width = 0;

    for (; text < end; text = g_utf8_next_char(text))
        width += (guchar)*text < 0x80 ? 1 : width_of_character(g_utf8_get_char(text));
    return width;
}

/* Where a line ends that starts at `text`: before a space if it can, and never at its start. */
static const char *line_end(const char *text, int room)
{
    const char *space = NULL;
    const char *at = text;

    for (; *at; at = g_utf8_next_char(at)) {
        if (*at == ' ' && at > text)
            space = at;
        room -= width_of_character(g_utf8_get_char(at));
        if (room < 0 && at > text)
            return space ? space : at;
    }
    return at;
}

static int longest_word(const char *text)
{
    int longest = 0;

    for (const char *end; *text; text = end + strspn(end, " ")) {
        end = text + strcspn(text, " ");
        longest = MAX(longest, width_between(text, end));
    }
    return longest;
}

static void append_spaces(GString *out, int count)
{
    g_string_set_size(out, out->len + count);
    memset(out->str + out->len - count, ' ', count);
}

static void append_styled(GString *out, Style style, const char *text, const char *end)
{
    if (style)
        g_string_append(out, style_codes[style]);
    g_string_append_len(out, text, end - text);
    if (style)
        g_string_append(out, style_codes[STYLE_PLAIN]);
}

/* The word says it all. Its colour only helps the eye to find it. */
static Style style_of(const Layout *layout, int row, const char *text)
{
    static const struct {
        const char *word;
        Style style;
    } styles[] = {
        {"major", STYLE_RED},       {"minor", STYLE_YELLOW},   {"changed", STYLE_YELLOW},
        {"inspected", STYLE_GREEN}, {"verified", STYLE_GREEN},
    };

    for (gsize i = 0; layout->screen.styled && i < G_N_ELEMENTS(styles); i++) {
        if (row < 0 || g_ascii_strcasecmp(text, styles[i].word) == 0)
            return row < 0 ? STYLE_BOLD : styles[i].style;
    }
    return STYLE_PLAIN;
}

/* Valid until the next call. */
static const char *shown_cell(const Layout *layout, int row, guint column)
{
    const char *text =
        row < 0 ? layout->table->columns[column].name : table_cell(layout->table, row, column);

    if (row >= 0 && text && layout->table->columns[column].type == COLUMN_FLAG)
        text = g_str_equal(text, "true") ? "yes" : "no";
    text_append_on_one_line(g_string_truncate(layout->cell, 0), text ? text : "-");
    return layout->cell->str;
}

/* Each column starts at the least width that breaks no word. */
static void measure(Layout *layout, guint column)
{
    const int screen = layout->screen.width;
    Extent *extent = &layout->extents[column];

    for (int row = layout->first; row < (int)table_rows(layout->table); row++) {
        const char *text = shown_cell(layout, row, column);
        const int width = width_between(text, text + layout->cell->len);

        if (screen || width <= WIDEST_COLUMN)
            extent->wanted = MAX(extent->wanted, width);
        if (screen && width > extent->width)
            extent->width = MAX(extent->width, longest_word(text));
    }
    extent->width = MAX(extent->width, MIN(extent->wanted, screen ? LEAST_PROSE : G_MAXINT));
    if (screen)
        extent->width = MIN(extent->width, screen - INDENT);
}

static void share_out(Extent *extents, guint count, int spare)
{
    for (int before = 0; spare != before;) {
        before = spare;
        for (guint i = 0; i < count && spare > 0; i++) {
            const gboolean grows = extents[i].width < extents[i].wanted;
            extents[i].width += grows;
            spare -= grows;
        }
    }
}

/* TRUE if a row takes further lines, and so needs setting off from the next. */
static gboolean fit(Layout *layout)
{
    Extent *extents = layout->extents;
    gboolean folds = FALSE;

    for (guint first = 0, end; first < layout->table->n_columns; first = end) {
        int spare = layout->screen.width - (first ? INDENT : 0) - extents[first].width;

        for (end = first + 1; end < layout->table->n_columns; end++) {
            if (extents[end].width + GAP > spare)
                break;
            spare -= extents[end].width + GAP;
        }
        extents[first].begins = TRUE;
        share_out(extents + first, end - first, spare);
        folds |= first > 0;
    }
    return folds;
}

/* The next line of those cells. `written` has the bytes of each that are out. TRUE if more are
 * left. */
static gboolean write_line(const Layout *layout, int row, guint first, guint end, gsize *written,
                           GString *out)
{
    int owed = first ? INDENT : 0; /* spaces, which no line ends with */
    gboolean more = FALSE;

    for (guint column = first; column < end; column++) {
        const int width = layout->extents[column].width;
        const char *cell = shown_cell(layout, row, column);
        const char *text = cell + written[column];
        const char *stop = layout->screen.width ? line_end(text, width) : cell + layout->cell->len;
        const int spare = MAX(width - width_between(text, stop), 0);
        const gboolean right = layout->table->columns[column].type == COLUMN_NUMBER;

        if (stop > text) {
            append_spaces(out, owed + (right ? spare : 0));
            append_styled(out, style_of(layout, row, cell), text, stop);
            owed = right ? -spare : 0;
        }
        owed += GAP + spare;
        written[column] = stop + strspn(stop, " ") - cell;
        more |= cell[written[column]] != '\0';
    }
    g_string_append_c(out, '\n');
    return more;
}

static void write_rows(const Table *table, int first, Screen screen, GString *out)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    g_autofree Extent *extents = g_new0(Extent, table->n_columns);
    g_autofree gsize *written = g_new(gsize, table->n_columns);
    Layout layout = {table, screen, first, extents, cell};

    if (screen.width)
        layout.screen.width = MAX(screen.width, LEAST_SCREEN);
    for (guint column = 0; column < table->n_columns; column++)
        measure(&layout, column);
    const gboolean folds = screen.width && fit(&layout);
    for (int row = first; row < (int)table_rows(table); row++) {
        if (folds && row > 0)
            g_string_append_c(out, '\n');
        memset(written, 0, table->n_columns * sizeof *written);
        for (guint from = 0, end = 1; end <= table->n_columns; end++) {
            if (end < table->n_columns && !extents[end].begins)
                continue;
            while (write_line(&layout, row, from, end, written, out))
                ;
            from = end;
        }
    }
}

void columns_write(const Table *table, Screen screen, GString *out)
{
    write_rows(table, -1, screen, out);
}

void columns_write_bare(const Table *table, Screen screen, GString *out)
{
    write_rows(table, 0, screen, out);
}

void columns_write_wrapped(const char *prefix, const char *text, Screen screen, GString *out)
{
    g_autoptr(GString) safe = g_string_new(NULL);
    const int room = screen.width ? screen.width - (int)strlen(prefix) : G_MAXINT;

    text_append_on_one_line(safe, text);
    text = safe->str;
    do {
        const char *end = line_end(text, room);
        g_string_append_len(g_string_append(out, prefix), text, end - text);
        g_string_append_c(out, '\n');
        text = end + strspn(end, " ");
    } while (*text);
}

void columns_write_bold(const char *text, Screen screen, GString *out)
{
    g_autoptr(GString) lines = g_string_new(NULL);

    columns_write_wrapped("", text, screen, lines);
    append_styled(out, screen.styled ? STYLE_BOLD : STYLE_PLAIN, lines->str,
                  lines->str + lines->len - 1);
    g_string_append_c(out, '\n');
}

void columns_append_safely(GString *out, const char *text)
{
    while (*text) {
        gsize length = 0;

        for (Style style = 0; style < N_STYLES; style++) {
            if (strncmp(text, style_codes[style], strlen(style_codes[style])) == 0)
                length = strlen(style_codes[style]);
        }
        g_autofree char *part = g_strndup(text, length ? length : 1 + strcspn(text + 1, "\033"));
        if (length)
            g_string_append(out, part);
        else
            text_append_safely(out, part);
        text += strlen(part);
    }
}
