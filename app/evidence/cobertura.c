/* Reads Cobertura's XML, as gcovr, OpenCppCoverage and others write it. */
#include "evidence/readers.h"
#include "inspection/error.h"

typedef struct {
    Analysis *analysis;
    Account *account; /* NULL outside a class */
    char *source;     /* the folder that file names are in */
    int sources;
    gboolean known; /* other tools call their root "coverage" too */
} Reading;

/* "condition-coverage" is "50% (1/2)", and is of branches. */
static void read_line(const Reading *reading, const char **names, const char **values)
{
    const gint64 line = g_ascii_strtoll(xml_attribute(names, values, "number"), NULL, 10);
    const char *hits = xml_attribute(names, values, "hits");
    const char *share = strchr(xml_attribute(names, values, "condition-coverage"), '(');
    char *slash = NULL;
    const gint64 taken = share ? g_ascii_strtoll(share + 1, &slash, 10) : 0;

    if (g_ascii_isdigit(*hits))
        account_count(reading->account, line, 1, g_ascii_strtoll(hits, NULL, 10));
    if (slash && *slash == '/')
        account_outcomes(reading->account, line, MARK_BRANCH, 0, taken,
                         g_ascii_strtoll(slash + 1, NULL, 10));
}

/* A method's lines repeat those of its class. */
static gboolean is_in_a_method(GMarkupParseContext *context)
{
    const GSList *owner =
        g_slist_nth((GSList *)g_markup_parse_context_get_element_stack(context), 2);

    return owner && g_str_equal(owner->data, "method");
}

static void on_element(GMarkupParseContext *context, const char *element, const char **names,
                       const char **values, gpointer data, GError **error)
{
    Reading *reading = data;
    const char *name = xml_attribute(names, values, "filename");

    reading->known |= g_str_equal(element, "packages");
    reading->sources += g_str_equal(element, "source");
    if (g_str_equal(element, "class")) {
        g_autofree char *path = g_build_filename(
            reading->sources == 1 && reading->source && *name != '/' ? reading->source : "", name,
            NULL);
        reading->account = analysis_account(reading->analysis, "Cobertura", path);
    } else if (g_str_equal(element, "line") && reading->account && !is_in_a_method(context)) {
        read_line(reading, names, values);
    }
}

static void on_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data,
                    GError **error)
{
    Reading *reading = data;

    if (!reading->source && g_str_equal(g_markup_parse_context_get_element(context), "source"))
        reading->source = g_strstrip(g_strndup(text, length));
}

gboolean cobertura_read(Analysis *analysis, const char *text, gsize length, GError **error)
{
    Reading reading = {.analysis = analysis};
    const gboolean read = xml_read(&(GMarkupParser){.start_element = on_element, .text = on_text},
                                   &reading, text, length, error);

    g_free(reading.source);
    return read && (reading.known || refuse(error, FAGAN_ERROR_INVALID,
                                            "it is XML of coverage, but not Cobertura's"));
}
