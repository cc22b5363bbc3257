/* A fuzz target. It aborts when an invariant fails, and otherwise returns 0. */
#pragma once

#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define assert_utf8(text) g_assert_true(g_utf8_validate(text, -1, NULL))
