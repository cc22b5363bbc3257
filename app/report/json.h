/* An inspection as JSON, for scripts. docs/commands.md gives the shape. */
#pragma once

#include "inspection/record.h"

void json_write(const json_t *value, size_t flags, GString *out);
void json_write_record(const Record *record, GString *out);
