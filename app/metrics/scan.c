#include "metrics/scan.h"

#include "metrics/calls.h"
#include "metrics/decisions.h"
#include "metrics/flow.h"
#include "metrics/parameters.h"

#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

Language language_of_path(const char *path)
{
    static const char *const cpp[] = {"cc",  "cpp", "cxx", "c++", "hh",
                                      "hpp", "hxx", "h++", "ipp", "tcc"};
    const char *dot = strrchr(path, '.');

    if (!dot)
        return LANGUAGE_OTHER;
    if (strcmp(dot, ".c") == 0)
        return LANGUAGE_C;
    /* `.C` is C++ on Unix, and C where file names were in capitals. */
    if (strcmp(dot, ".C") == 0 || g_ascii_strcasecmp(dot, ".h") == 0)
        return LANGUAGE_HEADER;
    for (gsize i = 0; i < G_N_ELEMENTS(cpp); i++) {
        if (g_ascii_strcasecmp(dot + 1, cpp[i]) == 0)
            return LANGUAGE_CPP;
    }
    return LANGUAGE_OTHER;
}

static const struct {
    int most;
    const char *name;
} bands[N_BANDS] = {{10, "simple"}, {20, "moderate"}, {40, "complex"}, {G_MAXINT, "very complex"}};

Band band_of_complexity(int complexity)
{
    Band band = BAND_SIMPLE;

    while (band < BAND_SEVERE && complexity > bands[band].most)
        band++;
    return band;
}

const char *band_name(Band band)
{
    return bands[band].name;
}

/* Turns CRLF and CR into LF, in place, and returns the new length. */
static gsize unify_line_endings(char *text, gsize length)
{
    const char *end = text + length;
    char *out = memchr(text, '\r', length);

    if (!out)
        return length;
    for (const char *p = out; p < end; p++) {
        const char c = *p;

        *out++ = c == '\r' ? '\n' : c;
        p += c == '\r' && p + 1 < end && p[1] == '\n';
    }
    return out - text;
}

/* Hashes the tokens in one go, each followed by a NUL, or by two in a directive. A literal can
 * hold a line ending, and which kind it holds is a matter of layout. */
static guint64 fingerprint_of(const char *text, const Token *first, const Token *last)
{
    const gsize span = last->offset + last->length - first->offset;
    g_autofree char *joined = g_malloc0(span + 2 * (last + 1 - first) + TEXT_PADDING);
    char *end = joined;

    for (const Token *token = first; token <= last; token++) {
        const Token piece = *token;

        /* A copy of a fixed size needs no call, and one is enough for nearly any token. */
        memcpy(end, text + piece.offset, TEXT_PADDING);
        if (piece.length > TEXT_PADDING)
            memcpy(end, text + piece.offset, piece.length);
        memset(end + piece.length, 0, 2);
        end += piece.length + 1 + token_is_directive(&piece);
    }
    return XXH3_64bits(joined, unify_line_endings(joined, end - joined));
}

static void measure(Scan *scan, const Tokens *tokens, Flow *flow, Extent *extent, ScanParts parts)
{
    Function function = {
        .name = g_steal_pointer(&extent->name),
        .line = tokens->at[extent->name_token].line,
        .first_line = tokens->at[extent->first].line,
        .last_line = tokens->at[extent->last].line,
    };
    const guint earlier_decisions = scan->decisions->len;

    if (parts & SCAN_FIGURES) {
        flow_measure(flow, extent, &function);
        function.parameters = parameters_count(tokens, extent);
        function.call_key = calls_key_of_function(tokens, extent, function.name);
        function.comment_lines =
            scan_count_lines(scan, function.first_line, function.last_line, LINE_COMMENT);
    } else {
        decisions_find(scan, tokens, extent);
    }
    function.complexity = 1 + (int)(scan->decisions->len - earlier_decisions);
    function.code_lines =
        scan_count_lines(scan, function.first_line, function.last_line, LINE_CODE);
    if (parts & SCAN_PRINTS) {
        const Token *body = &tokens->at[extent->body];
        const guint64 heading = fingerprint_of(tokens->text, &tokens->at[extent->first], body);

        function.body_print = fingerprint_of(tokens->text, body, &tokens->at[extent->last]);
        function.fingerprint = XXH3_64bits_withSeed(&heading, sizeof heading, function.body_print);
    }
    g_array_append_val(scan->functions, function);
}

static void clear_function(gpointer function)
{
    g_free(((Function *)function)->name);
}

const char *scan_refusal(const char *text, gsize length)
{
    if (length > SCAN_MAX_BYTES)
        return "it is larger than 16 MB";
    if (length > 0 && memchr(text, '\0', length))
        return "it is binary or UTF-16; source must be UTF-8 or an 8-bit encoding";
    return NULL;
}

Scan *scan_parts(const char *text, gsize length, Language language, ScanParts parts)
{
    Scan *scan = g_new0(Scan, 1);
    Tokens tokens = {0};

    scan->functions = g_array_new(FALSE, FALSE, sizeof(Function));
    g_array_set_clear_func(scan->functions, clear_function);
    scan->decisions = g_array_new(FALSE, FALSE, sizeof(Decision));
    scan->calls = g_array_new(FALSE, FALSE, sizeof(Call));
    scan->lines = g_byte_array_new();
    scan->includes = g_ptr_array_new_with_free_func(g_free);
    scan->problem = g_strdup(scan_refusal(text, length));
    if (scan->problem || length == 0)
        return scan;

    tokens_read(&tokens, scan, text, length, language);
    g_autoptr(GArray) extents = outline_find(&tokens, &scan->problem);
    g_autoptr(Flow) flow = parts & SCAN_FIGURES ? flow_new(scan, &tokens) : NULL;
    for (guint i = 0; i < extents->len; i++)
        measure(scan, &tokens, flow, &g_array_index(extents, Extent, i), parts);
    scan->cpp = tokens.cpp;
    tokens_clear(&tokens);
    return scan;
}

Scan *scan_new(const char *text, gsize length, Language language)
{
    return scan_parts(text, length, language, SCAN_ALL);
}

void scan_free(Scan *scan)
{
    g_array_unref(scan->functions);
    g_array_unref(scan->decisions);
    g_array_unref(scan->calls);
    g_byte_array_unref(scan->lines);
    g_ptr_array_unref(scan->includes);
    g_free(scan->problem);
    g_free(scan);
}

gboolean function_answers_to(const Function *function, const char *name)
{
    if (!g_str_has_suffix(function->name, name))
        return FALSE;
    const gsize rest = strlen(function->name) - strlen(name);
    return rest == 0 || (rest >= 2 && memcmp(function->name + rest - 2, "::", 2) == 0);
}

int scan_count_lines(const Scan *scan, int first, int last, LineFlags flag)
{
    int count = 0;

    for (int line = MAX(first, 1); line <= MIN(last, (int)scan->lines->len); line++)
        count += (scan->lines->data[line - 1] & flag) != 0;
    return count;
}
