/* Where things lie in the remote. docs/records.md has the picture. Private to this folder. */
#pragma once

#include "store/sharing.h"

#define LAYOUT_FORMAT 1
#define LAYOUT_MARKER "project.json"
#define LAYOUT_README "README.md"
#define LAYOUT_JOURNALS "journals"
#define LAYOUT_MATERIALS "materials"
#define LAYOUT_LANDMARKS "commits"
#define LAYOUT_RECEIPT ".seen"

/* Names are spread over folders by their first letters, so that a commit rewrites little. */
enum { LAYOUT_SPREAD = 2, COMMIT_ID_LENGTH = 40, MAX_MATERIAL_BYTES = 100000000 };

char *layout_journal(const char *journal);

/* `journal` matters to entries and receipts. NULL if the name is no hash. */
char *layout_path(ItemKind kind, const char *journal, const char *name);
