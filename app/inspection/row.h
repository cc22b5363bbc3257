/* Reads JSON that Fagan itself has made, in which a list is of rows with named fields. */
#pragma once

#include <jansson.h>

/* "" if it has none. */
static inline const char *row_text(const json_t *row, const char *name)
{
    const char *text = json_string_value(json_object_get(row, name));

    return text ? text : "";
}

static inline int row_number(const json_t *row, const char *name)
{
    return (int)json_integer_value(json_object_get(row, name));
}

static inline size_t row_count(const json_t *row, const char *list)
{
    return json_array_size(json_object_get(row, list));
}

static inline json_t *row_item(const json_t *row, const char *list, size_t index)
{
    return json_array_get(json_object_get(row, list), index);
}
