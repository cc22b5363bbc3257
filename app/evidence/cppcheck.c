/* Reads cppcheck's XML, in which an error's first location is the fault. */
#include "evidence/readers.h"
#include "inspection/error.h"

typedef struct {
    json_t *rows;
    gboolean known;    /* it has cppcheck's own element */
    gboolean unplaced; /* the last row waits for its location */
} Reading;

static void on_element(GMarkupParseContext *context, const char *element, const char **names,
                       const char **values, gpointer data, GError **error)
{
    Reading *reading = data;

    reading->known |= g_str_equal(element, "cppcheck");
    if (g_str_equal(element, "error")) {
        reading->unplaced = !g_str_equal(xml_attribute(names, values, "severity"), "information");
        if (reading->unplaced)
            analysis_add(reading->rows, "cppcheck", "", 0, xml_attribute(names, values, "id"),
                         xml_attribute(names, values, "severity"),
                         xml_attribute(names, values, "msg"));
    } else if (g_str_equal(element, "location") && reading->unplaced) {
        json_t *row = json_array_get(reading->rows, json_array_size(reading->rows) - 1);
        const gint64 line = g_ascii_strtoll(xml_attribute(names, values, "line"), NULL, 10);

        json_object_update_new(row,
                               json_pack("{ss si}", "path", xml_attribute(names, values, "file"),
                                         "line", (int)CLAMP(line, 0, G_MAXINT)));
        reading->unplaced = FALSE;
    }
}

gboolean cppcheck_read(Analysis *analysis, const char *text, gsize length, GError **error)
{
    Reading reading = {.rows = analysis->findings};

    return xml_read(&(GMarkupParser){.start_element = on_element}, &reading, text, length, error) &&
           (reading.known ||
            refuse(error, FAGAN_ERROR_INVALID,
                   "it is XML, but neither Cobertura's nor that of “cppcheck --xml”"));
}
