/* Reads the JSON of `llvm-cov export`, whose records are lists. */
#include "evidence/readers.h"
#include "inspection/error.h"
#include "inspection/row.h"

/* From one segment to the next, the code has the first one's count, if that has any. */
enum { LINE, COLUMN, COUNT, HAS_COUNT, IS_ENTRY, IS_GAP };

/* A region, a branch and an MC/DC record all begin with a line and a column, and then these. */
enum { LAST_LINE = 2, LAST_COLUMN, TRUE_COUNT, FALSE_COUNT };

static gint64 number_at(const json_t *record, size_t index)
{
    return whole_number(json_array_get(record, index));
}

static gboolean flag_at(const json_t *record, size_t index)
{
    return json_is_true(json_array_get(record, index)) || number_at(record, index) > 0;
}

/* A line has the highest count of the region that runs into it and those that begin on it. Returns
 * the next line's first segment. */
static size_t read_line(Account *account, const json_t *segments, size_t first)
{
    const json_t *before = first ? json_array_get(segments, first - 1) : NULL;
    const json_t *lead = json_array_get(segments, first);
    const gint64 line = number_at(lead, LINE);
    const gboolean skipped = flag_at(lead, IS_ENTRY) && !flag_at(lead, HAS_COUNT);
    gboolean counted = flag_at(before, HAS_COUNT) && !skipped;
    gint64 count = number_at(before, COUNT);
    size_t next = first;

    for (; next < json_array_size(segments) &&
           number_at(json_array_get(segments, next), LINE) == line;
         next++) {
        const json_t *segment = json_array_get(segments, next);

        if (flag_at(segment, IS_ENTRY) && flag_at(segment, HAS_COUNT)) {
            counted = TRUE;
            count = MAX(count, flag_at(segment, IS_GAP) ? 0 : number_at(segment, COUNT));
        }
    }
    if (counted)
        account_count(account, line, 1, count);
    return next;
}

static void read_segments(Account *account, const json_t *segments)
{
    for (size_t i = 0; i < json_array_size(segments);) {
        i = read_line(account, segments, i);
        const json_t *last = json_array_get(segments, i - 1);
        const gint64 line = CLAMP(number_at(last, LINE), 0, G_MAXINT);
        const gint64 next = CLAMP(number_at(json_array_get(segments, i), LINE), 0, G_MAXINT);

        if (flag_at(last, HAS_COUNT))
            account_count(account, line + 1, next - line - 1, number_at(last, COUNT));
    }
}

static guint32 key_of(const json_t *record, guint32 outcome)
{
    const gint64 parts[] = {number_at(record, COLUMN), number_at(record, LAST_LINE),
                            number_at(record, LAST_COLUMN), outcome};

    return key_of_text((const char *)parts, sizeof parts);
}

/* Its length differs between releases. The first list in it has a flag for each condition. */
static void read_decision(Account *account, const json_t *record)
{
    const json_t *conditions = NULL;

    for (size_t i = 0; i < json_array_size(record) && !json_is_array(conditions); i++)
        conditions = json_array_get(record, i);
    for (guint32 i = 0; i < json_array_size(conditions); i++)
        account_outcomes(account, number_at(record, LINE), MARK_EFFECT, key_of(record, i),
                         flag_at(conditions, i), 1);
}

/* Those of a macro stand where it is used, which is the `use`; else that is NULL. */
static void read_branches(Account *account, const json_t *branches, const json_t *use)
{
    for (guint32 i = 0; i < json_array_size(branches); i++) {
        const json_t *branch = json_array_get(branches, i);

        for (guint32 outcome = TRUE_COUNT; outcome <= FALSE_COUNT; outcome++)
            account_outcomes(account, number_at(use ? use : branch, LINE), MARK_BRANCH,
                             use ? key_of(use, 2 * (i + 1) + outcome) : key_of(branch, outcome),
                             number_at(branch, outcome), 1);
    }
}

static void read_file(Account *account, const json_t *file)
{
    read_segments(account, json_object_get(file, "segments"));
    read_branches(account, json_object_get(file, "branches"), NULL);
    for (size_t i = 0; i < row_count(file, "expansions"); i++)
        read_branches(account, json_object_get(row_item(file, "expansions", i), "branches"),
                      json_object_get(row_item(file, "expansions", i), "source_region"));
    for (size_t i = 0; i < row_count(file, "mcdc_records"); i++)
        read_decision(account, row_item(file, "mcdc_records", i));
}

/* A static one is named FILE:NAME. */
static void read_function(Analysis *analysis, const json_t *function)
{
    const char *path = json_string_value(row_item(function, "filenames", 0));
    const char *colon = strrchr(row_text(function, "name"), ':');
    const char *name = colon ? colon + 1 : row_text(function, "name");
    const json_t *body = row_item(function, "regions", 0);

    if (path)
        account_function(analysis_account(analysis, "llvm-cov", path), name, strlen(name),
                         number_at(body, LINE), number_at(body, LAST_LINE));
}

gboolean llvm_cov_read(Analysis *analysis, const json_t *report, GError **error)
{
    for (size_t i = 0; i < row_count(report, "data"); i++) {
        const json_t *data = row_item(report, "data", i);

        for (size_t k = 0; k < row_count(data, "files"); k++) {
            const json_t *file = row_item(data, "files", k);

            if (!json_object_get(file, "segments"))
                return refuse(error, FAGAN_ERROR_INVALID,
                              "it has no lines, since it was exported with -summary-only");
            read_file(analysis_account(analysis, "llvm-cov", row_text(file, "filename")), file);
        }
        for (size_t k = 0; k < row_count(data, "functions"); k++)
            read_function(analysis, row_item(data, "functions", k));
    }
    return TRUE;
}
