/* A document as GitHub and GitLab Flavored Markdown. */
#pragma once

#include "report/document.h"

void markdown_write(const Document *document, GString *out);
