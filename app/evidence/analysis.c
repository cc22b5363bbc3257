#include "evidence/readers.h"

#include "inspection/error.h"
#include "inspection/row.h"

#include <gio/gio.h>

static constexpr int MOST_CHARACTERS = 2000;

static json_t *text_new(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_autofree char *start =
        g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), MOST_CHARACTERS));

    return json_string(g_strstrip(start));
}

void analysis_add(json_t *rows, const char *tool, const char *path, gint64 line, const char *rule,
                  const char *level, const char *message)
{
    json_array_append_new(
        rows, json_pack("{so so si so so so}", "tool", text_new(tool), "path", text_new(path),
                        "line", line > 0 && line < G_MAXINT ? (int)line : 0, "rule", text_new(rule),
                        "level", text_new(level), "message", text_new(message)));
}

Analysis *analysis_new(void)
{
    const Analysis analysis = {json_array(),
                               g_ptr_array_new_with_free_func((GDestroyNotify)account_free),
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), 0};

    return g_memdup2(&analysis, sizeof analysis);
}

void analysis_free(Analysis *analysis)
{
    json_decref(analysis->findings);
    g_ptr_array_unref(analysis->accounts);
    g_hash_table_unref(analysis->index);
    g_free(analysis);
}

Account *analysis_account(Analysis *analysis, const char *tool, const char *path)
{
    g_autofree char *key = g_strconcat(tool, "\n", path, NULL);
    Account *account = g_hash_table_lookup(analysis->index, key);

    if (!account) {
        account = account_new(tool, path, analysis->written);
        g_ptr_array_add(analysis->accounts, account);
        g_hash_table_insert(analysis->index, g_steal_pointer(&key), account);
    }
    account->written = MIN(account->written, analysis->written);
    return account;
}

gint64 whole_number(const json_t *value)
{
    if (json_is_real(value))
        return (gint64)CLAMP(json_real_value(value), -1, 9e18);
    return json_is_integer(value) ? json_integer_value(value) : -1;
}

const char *xml_attribute(const char **names, const char **values, const char *name)
{
    for (int i = 0; names[i]; i++) {
        if (g_str_equal(names[i], name))
            return values[i];
    }
    return "";
}

typedef struct {
    const GMarkupParser *parser;
    gpointer data;
} XmlReader;

static void start_element(GMarkupParseContext *context, const char *element, const char **names,
                          const char **values, gpointer data, GError **error)
{
    enum { MOST_LEVELS = 32 };
    const XmlReader *reader = data;

    if (g_slist_nth((GSList *)g_markup_parse_context_get_element_stack(context), MOST_LEVELS))
        g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_PARSE, "It is nested too deep.");
    else
        reader->parser->start_element(context, element, names, values, reader->data, error);
}

static void pass_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data,
                      GError **error)
{
    const XmlReader *reader = data;

    if (reader->parser->text)
        reader->parser->text(context, text, length, reader->data, error);
}

/* GMarkup passes over a DOCTYPE, and loads nothing. */
gboolean xml_read(const GMarkupParser *parser, gpointer data, const char *text, gsize length,
                  GError **error)
{
    static const GMarkupParser guard = {.start_element = start_element, .text = pass_text};
    XmlReader reader = {parser, data};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&guard, 0, &reader, NULL);
    int line = 0;

    if (g_markup_parse_context_parse(context, text, (gssize)length, NULL) &&
        g_markup_parse_context_end_parse(context, NULL))
        return TRUE;
    g_markup_parse_context_get_position(context, &line, NULL);
    return refuse(error, FAGAN_ERROR_INVALID, "its XML is broken, or nested too deep, on line %d",
                  line);
}

static void note_root(GMarkupParseContext *context, const char *element, const char **names,
                      const char **values, gpointer is_coverage, GError **error)
{
    *(gboolean *)is_coverage = g_str_equal(element, "coverage");
    g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_PARSE, "The root is enough.");
}

static gboolean read_xml(Analysis *analysis, const char *text, gsize length, GError **error)
{
    gboolean is_coverage = FALSE;

    xml_read(&(GMarkupParser){.start_element = note_root}, &is_coverage, text, length, NULL);
    return (is_coverage ? cobertura_read : cppcheck_read)(analysis, text, length, error);
}

static void read_mutants(Analysis *analysis, const json_t *report)
{
    const char *maker = row_text(json_object_get(report, "framework"), "name");
    g_autoptr(json_t) tool = text_new(*maker ? maker : "mutation-testing-elements");
    const char *path = NULL;
    json_t *file = NULL;

    json_object_foreach(json_object_get(report, "files"), path, file)
    {
        account_add_mutants(analysis_account(analysis, json_string_value(tool), path), file,
                            json_object_get(report, "config"));
    }
}

static gboolean read_document(Analysis *analysis, const json_t *document, GError **error)
{
    if (json_object_get(document, "runs"))
        return sarif_read(analysis, document, error);
    if (json_object_get(document, "gcc_version"))
        return gcov_read(analysis, document, error);
    if (g_str_equal(row_text(document, "type"), "llvm.coverage.json.export"))
        return llvm_cov_read(analysis, document, error);
    if (!json_is_object(json_object_get(document, "files")))
        return refuse(error, FAGAN_ERROR_INVALID, "it is JSON, but of no known kind");
    read_mutants(analysis, document);
    return TRUE;
}

static gsize skip_space(const char *text, gsize at, gsize length)
{
    while (at < length && g_ascii_isspace(text[at]))
        at++;
    return at;
}

/* gcov prints one document for each data file. */
static gboolean read_json(Analysis *analysis, const char *text, gsize length, GError **error)
{
    int line = 0;

    for (gsize at = 0; at < length;) {
        json_error_t failure;
        g_autoptr(json_t) document =
            json_loadb(text + at, length - at, JSON_DISABLE_EOF_CHECK, &failure);

        if (!document)
            return refuse(error, FAGAN_ERROR_INVALID, "its JSON is broken on line %d",
                          line + failure.line);
        if (!read_document(analysis, document, error))
            return FALSE;
        for (const gsize next = skip_space(text, at + failure.position, length); at < next; at++)
            line += text[at] == '\n';
    }
    return TRUE;
}

static GBytes *unzip(GBytes *bytes, GError **error)
{
    g_autoptr(GInputStream) zipped = g_memory_input_stream_new_from_bytes(bytes);
    g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    g_autoptr(GInputStream) plain = g_converter_input_stream_new(zipped, G_CONVERTER(zlib));
    g_autoptr(GByteArray) text = g_byte_array_new();
    guint8 part[1 << 16];
    gssize length = 0;

    while (text->len <= MOST_MEGABYTES * 1000000 &&
           (length = g_input_stream_read(plain, part, sizeof part, NULL, NULL)) > 0)
        g_byte_array_append(text, part, length);
    if (length < 0)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "its gzip data is damaged");
    else if (length > 0)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "it unpacks to more than %zu MB",
                    MOST_MEGABYTES);
    return length == 0 ? g_byte_array_free_to_bytes(g_steal_pointer(&text)) : NULL;
}

static gboolean read_text(Analysis *analysis, const char *text, gsize length, GError **error)
{
    const gsize start =
        skip_space(text, length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0, length);

    if (start == length)
        return refuse(error, FAGAN_ERROR_INVALID, "it is empty");
    if (length > 4 && (memcmp(text, "adcg", 4) == 0 || memcmp(text, "oncg", 4) == 0))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "it is GCC's raw data, to be read by “gcov -b --json-format” first");
    if (memchr(text, '\0', MIN(length, 100)))
        return refuse(error, FAGAN_ERROR_INVALID, "it is binary or UTF-16, and not UTF-8");
    if (text[start] != '{' && text[start] != '<')
        return lcov_read(analysis, text + start, length - start, error);
    if (length > MOST_MEGABYTES * 1000000)
        return refuse(error, FAGAN_ERROR_INVALID, "it is JSON or XML of more than %zu MB",
                      MOST_MEGABYTES);
    return (text[start] == '{' ? read_json : read_xml)(analysis, text + start, length - start,
                                                       error);
}

gboolean analysis_read(Analysis *analysis, GBytes *bytes, GError **error)
{
    const gboolean zipped =
        g_bytes_get_size(bytes) > 2 && memcmp(g_bytes_get_data(bytes, NULL), "\x1F\x8B", 2) == 0;
    g_autoptr(GBytes) plain = zipped ? unzip(bytes, error) : g_bytes_ref(bytes);

    return plain &&
           read_text(analysis, g_bytes_get_data(plain, NULL), g_bytes_get_size(plain), error) &&
           (json_array_size(analysis->findings) <= MOST_FINDINGS ||
            refuse(error, FAGAN_ERROR_INVALID, "that makes more than %d findings", MOST_FINDINGS));
}
