/* An inspection as JSON, for scripts. docs/report.schema.json gives the shape. */
#pragma once

#include "inspection/record.h"

/* Of every report as JSON. It goes up only when a field goes, or changes its meaning. */
#define JSON_FORMAT 1

json_t *json_of_record(const Record *record);

void json_write(const json_t *value, size_t flags, GString *out);

/* Indented, and ending in a newline. */
void json_write_file(const json_t *value, GString *out);
