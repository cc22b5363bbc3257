#include "metrics/prints.h"

#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

/* C is cut into pieces after each `}` that has a line to itself, since functions end that way and
 * a commit changes few of them. A piece that does not stand alone has the whole text scanned. */
typedef struct {
    guint64 hash;
    GArray *prints;    /* NULL if it does not stand alone */
    gboolean finished; /* what follows cannot alter it */
} Piece;

struct PrintReader {
    Language language;
    GHashTable *pieces;
};

guint64 print_of_name(const char *name)
{
    return XXH3_64bits(name, strlen(name));
}

guint64 function_key(guint64 path, guint64 name, guint nth)
{
    const guint64 parts[] = {path, name, nth};

    return XXH3_64bits(parts, sizeof parts);
}

static void piece_free(gpointer data)
{
    Piece *piece = data;

    g_clear_pointer(&piece->prints, g_array_unref);
    g_free(piece);
}

PrintReader *print_reader_new(Language language)
{
    const PrintReader reader = {
        language, g_hash_table_new_full(g_int64_hash, g_int64_equal, piece_free, NULL)};

    return g_memdup2(&reader, sizeof reader);
}

void print_reader_free(PrintReader *reader)
{
    g_hash_table_unref(reader->pieces);
    g_free(reader);
}

static GArray *prints_of(const Scan *scan)
{
    GArray *prints = g_array_sized_new(FALSE, FALSE, sizeof(Print), scan->functions->len);

    for (guint i = 0; i < scan->functions->len; i++) {
        const Function *function = scan_function(scan, i);
        const Print print = {print_of_name(function->name), function->fingerprint,
                             function->body_print, function->code_lines, function->complexity};
        g_array_append_val(prints, print);
    }
    return prints;
}

static gboolean starts_with(const char *text, const char *end, const char *word)
{
    return (gsize)(end - text) >= strlen(word) && memcmp(text, word, strlen(word)) == 0;
}

static int count_newlines(const char *text, const char *end)
{
    int count = 0;

    for (; (text = memchr(text, '\n', end - text)); text++)
        count++;
    return count;
}

/* What follows the `}` of a struct may go on with it. So may an #else, with a function that holds
 * its #if. */
static gboolean ends_with_function(const Scan *scan, const char *text, gsize length)
{
    const Function *last =
        scan->functions->len ? scan_function(scan, scan->functions->len - 1) : NULL;
    const char *end = text + length;
    int closed = 0;

    if (!last || scan_count_lines(scan, last->last_line + 1, G_MAXINT, LINE_CODE) > 0)
        return FALSE;
    for (const char *p = end; (p = memrchr(text, '#', p - text));) {
        const char *word = p + 1;

        while (word < end && (*word == ' ' || *word == '\t'))
            word++;
        closed += starts_with(word, end, "endif") - starts_with(word, end, "if");
        if (closed < 0)
            return count_newlines(p, end) > last->last_line - last->first_line;
    }
    return TRUE;
}

static const Piece *read_piece(PrintReader *reader, const char *text, gsize length)
{
    const guint64 hash = XXH3_64bits(text, length);
    Piece *piece = g_hash_table_lookup(reader->pieces, &hash);

    if (piece)
        return piece;
    g_autoptr(Scan) scan = scan_parts(text, length, reader->language, SCAN_PRINTS);
    piece = g_new(Piece, 1);
    *piece = (Piece){hash, scan->problem || scan->cpp ? NULL : prints_of(scan),
                     ends_with_function(scan, text, length)};
    g_hash_table_add(reader->pieces, piece);
    return piece;
}

/* A `}` after a backslash ends a macro. */
static const char *end_of_piece(const char *start, const char *end)
{
    for (const char *p = start + MIN(2, end - start); p < end && (p = memchr(p, '}', end - p));
         p++) {
        if (p[-1] == '\n' && p[-2] != '\\' && end - p > 1 && (p[1] == '\n' || p[1] == '\r'))
            return p + 1;
    }
    return end;
}

static GArray *read_by_pieces(PrintReader *reader, const char *text, gsize length)
{
    g_autoptr(GArray) prints = g_array_new(FALSE, FALSE, sizeof(Print));
    const char *end = text + length;

    for (const char *next = NULL; text < end; text = next) {
        next = end_of_piece(text, end);
        const Piece *piece = read_piece(reader, text, next - text);
        if (!piece->prints || (next < end && !piece->finished))
            return NULL;
        g_array_append_vals(prints, piece->prints->data, piece->prints->len);
    }
    return g_steal_pointer(&prints);
}

GArray *print_reader_read(PrintReader *reader, const char *text, gsize length)
{
    GArray *prints = reader->language != LANGUAGE_CPP && length > 0 && length <= SCAN_MAX_BYTES
                         ? read_by_pieces(reader, text, length)
                         : NULL;

    if (prints)
        return prints;
    g_autoptr(Scan) scan = scan_parts(text, length, reader->language, SCAN_PRINTS);
    return prints_of(scan);
}
