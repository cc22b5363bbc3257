/* Applies changes to a text. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* Each row puts its "text" in the place of the bytes from "at" "until" another offset. Those at one
 * offset go by their "order". The result starts with the `prologue`, keeps the text's line numbers,
 * and counts as a system header, so that it draws no warning under any flags. `name` is the file's,
 * without its folder. */
char *edits_apply(const char *name, const char *text, const json_t *edits, const char *prologue);
