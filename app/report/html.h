/* A document as one HTML file that fetches nothing and runs nothing. */
#pragma once

#include "report/document.h"

void html_write(const Document *document, GString *out);
