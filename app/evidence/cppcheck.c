/* Reads cppcheck's XML, in which an error's first location is the fault. */
#include "evidence/analysis.h"
#include "inspection/error.h"

typedef struct {
    json_t *rows;
    gboolean known;    /* it has cppcheck's own element */
    gboolean unplaced; /* the last row waits for its location */
} Reading;

static const char *attribute(const char **names, const char **values, const char *name)
{
    for (int i = 0; names[i]; i++) {
        if (g_str_equal(names[i], name))
            return values[i];
    }
    return "";
}

static void on_element(GMarkupParseContext *context, const char *element, const char **names,
                       const char **values, gpointer data, GError **error)
{
    Reading *reading = data;

    reading->known |= g_str_equal(element, "cppcheck");
    if (g_str_equal(element, "error")) {
        reading->unplaced = !g_str_equal(attribute(names, values, "severity"), "information");
        if (reading->unplaced)
            analysis_add(reading->rows, "cppcheck", "", 0, attribute(names, values, "id"),
                         attribute(names, values, "severity"), attribute(names, values, "msg"));
    } else if (g_str_equal(element, "location") && reading->unplaced) {
        json_t *row = json_array_get(reading->rows, json_array_size(reading->rows) - 1);
        const gint64 line = g_ascii_strtoll(attribute(names, values, "line"), NULL, 10);

        json_object_update_new(row, json_pack("{ss si}", "path", attribute(names, values, "file"),
                                              "line", (int)CLAMP(line, 0, G_MAXINT)));
        reading->unplaced = FALSE;
    }
}

gboolean cppcheck_read(const char *text, gsize length, json_t *rows, GError **error)
{
    static const GMarkupParser parser = {.start_element = on_element};
    Reading reading = {.rows = rows};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &reading, NULL);
    int line = 0;

    if (!g_markup_parse_context_parse(context, text, (gssize)length, NULL) ||
        !g_markup_parse_context_end_parse(context, NULL)) {
        g_markup_parse_context_get_position(context, &line, NULL);
        return refuse(error, FAGAN_ERROR_INVALID, "its XML is broken on line %d", line);
    }
    return reading.known ||
           refuse(error, FAGAN_ERROR_INVALID, "it is XML, but not that of “cppcheck --xml”");
}
