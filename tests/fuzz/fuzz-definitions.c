/* Any bytes as C and as C++, in which a name is looked for. */
#include "target.h"

#include "metrics/definitions.h"
#include "metrics/source.h"

#include <string.h>

static void check(GBytes *bytes, const char *path, const char *name)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    g_autoptr(Source) source = source_new(path, bytes);
    const int used_at = source->n_lines * 2 / 3;
    g_autoptr(GArray) found = definitions_find(text, size, language_of_path(path), name, used_at);
    int previous = 1;
    int locals = 0;

    for (guint i = 0; i < found->len; i++) {
        const Definition definition = g_array_index(found, Definition, i);
        g_assert_cmpint(definition.line, >=, previous);
        g_assert_cmpint(definition.line, <=, source->n_lines);
        g_autofree char *line = source_line(source, definition.line);
        g_assert_nonnull(strstr(line, name));
        g_assert_nonnull(definition_kind_name(definition.kind));
        locals += definition.kind == DEFINITION_LOCAL;
        previous = definition.line;
    }
    g_assert_cmpint(locals, <=, 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);

    check(bytes, "a.c", "x");
    check(bytes, "a.cpp", size % 2 ? "x" : "y");
    return 0;
}
