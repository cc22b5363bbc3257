/* SARIF, and cppcheck's XML. */
#include "target.h"

#include "evidence/analysis.h"
#include "inspection/row.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    json_auto_t *rows = analysis_read(bytes, &error);

    g_assert_true((rows != NULL) != (error != NULL));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        g_assert_cmpuint(json_object_size(json_array_get(rows, i)), ==, 6);
        g_assert_cmpint(row_number(json_array_get(rows, i), "line"), >=, 0);
    }
    return 0;
}
