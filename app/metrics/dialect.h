/* Tells C from C++, for a file whose name does not. */
#pragma once

#include "metrics/lexer.h"

gboolean dialect_is_cpp(const Tokens *tokens);

/* Turns the words of C++ into plain names. */
void dialect_make_c(const Tokens *tokens);
