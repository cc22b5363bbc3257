/* What a report says, apart from how any format shows it. All its text is plain text. */
#pragma once

#include "inspection/place.h"
#include "metrics/source.h"
#include "report/chart.h"

typedef enum {
    BLOCK_HEADING,
    BLOCK_SUBHEADING,
    BLOCK_LEAD, /* the paragraph that gives the answer */
    BLOCK_PARAGRAPH,
    BLOCK_NOTICE, /* a paragraph that the reader must not miss */
    BLOCK_FACTS,  /* a table of two columns, label and value, with no header */
    BLOCK_TABLE,
    BLOCK_CODE,
    BLOCK_CHART,
    BLOCK_FORM, /* a table to fill in with a pen, which only paper has */
} BlockType;

/* How the matter under a subheading stands. Its text says so too. */
typedef enum { TONE_PLAIN, TONE_GOOD, TONE_PENDING, TONE_BAD } Tone;

/* What a block is about, for a view that puts its own controls beside it. */
typedef enum {
    TOPIC_NONE,
    TOPIC_OUTCOME,
    TOPIC_CRITERIA,
    TOPIC_TEAM,
    TOPIC_SCOPE,
    TOPIC_DOCUMENTS,
    TOPIC_MEETINGS,
    TOPIC_TESTS,
    TOPIC_REST
} Topic;

typedef struct {
    BlockType type;
    Topic topic;
    Tone tone;
    char *text; /* or the caption of code or a chart */
    Table *table;
    Chart *chart;
    Source *source;
    Place shown;
    Place marked;
    GArray *hunks; /* Hunk, of the edits that led to this source; or NULL */

    /* In a listing for inspectors: a line -> what stands below it. Else NULL. */
    GHashTable *remarks;
} Block;

typedef struct {
    char *title;
    char *subtitle;
    Table *headlines; /* facts to see at a glance; the blocks repeat them */
    GPtrArray *blocks;
    Topic topic; /* of the blocks that are added next */

    char *foot; /* what each page says of where it is from; or NULL */
    char *day;  /* that it is dated, as YYYY-MM-DD; or NULL */

    /* The same matter as data. Both are empty in a document that is only for reading. */
    GPtrArray *sheets; /* Table. The first is the one that CSV holds */
    json_t *data;
} Document;

/* Takes the subtitle. */
Document *document_new(const char *title, char *subtitle);
void document_free(Document *document);

Block *document_add(Document *document, BlockType type, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Returns a chart like `model`, for the caller to fill. */
Chart *document_add_chart(Document *document, const char *caption, const Chart *model);

/* Each returns a table for the caller to fill. */
Table *document_add_table(Document *document, const Column *columns);
Table *document_add_facts(Document *document);
Table *document_add_form(Document *document, const Column *columns);
Table *document_add_sheet(Document *document, const char *name, const Column *columns);
void facts_add(Table *facts, const char *label, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Shows the marked lines with a few around them and, if `hunks` is given, the edits near them. */
void document_add_code(Document *document, const char *caption, Source *source, Place marked,
                       const GArray *hunks);

/* Shows just these lines. */
Block *document_add_listing(Document *document, Source *source, Place lines);

gboolean block_marks(const Block *block, int line);
gboolean block_adds(const Block *block, int line);

/* In a listing for inspectors: what the line adds to its function's complexity, and what stands
 * below it. */
int block_decisions(const Block *block, int line);
const char *block_remark(const Block *block, int line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)
