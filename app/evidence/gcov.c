/* Reads the JSON of `gcov --json-format`, versions 1 and 2. */
#include "evidence/readers.h"
#include "inspection/error.h"
#include "inspection/row.h"

static gint64 number_of(const json_t *row, const char *name)
{
    return whole_number(json_object_get(row, name));
}

/* A line recurs for each function on it, such as each instance of a template. */
static void read_line(Account *account, const json_t *line)
{
    const gint64 number = number_of(line, "line_number");
    const char *function = row_text(line, "function_name");
    const guint32 key = key_of_text(function, strlen(function));

    account_count(account, number, 1, number_of(line, "count"));
    for (guint32 i = 0; i < row_count(line, "branches"); i++)
        account_outcomes(account, number, MARK_BRANCH, key + i,
                         number_of(row_item(line, "branches", i), "count"), 1);
    for (guint32 i = 0; i < row_count(line, "conditions"); i++) {
        const json_t *decision = row_item(line, "conditions", i);
        const gint64 outcomes = CLAMP(number_of(decision, "count"), 0, 128);
        gboolean missed[128] = {};

        for (size_t k = 0; k < row_count(decision, "not_covered_true"); k++)
            missed[(gsize)json_integer_value(row_item(decision, "not_covered_true", k)) % 64 * 2] =
                TRUE;
        for (size_t k = 0; k < row_count(decision, "not_covered_false"); k++)
            missed[(gsize)json_integer_value(row_item(decision, "not_covered_false", k)) % 64 * 2 +
                   1] = TRUE;
        for (guint32 k = 0; k < outcomes; k++)
            account_outcomes(account, number, MARK_EFFECT, key + i * 128 + k, !missed[k], 1);
    }
}

gboolean gcov_read(Analysis *analysis, const json_t *report, GError **error)
{
    if (!json_is_array(json_object_get(report, "files")))
        return refuse(error, FAGAN_ERROR_INVALID, "it is gcov's, but lists no files");
    for (size_t i = 0; i < row_count(report, "files"); i++) {
        const json_t *file = row_item(report, "files", i);
        const char *name = row_text(file, "file");
        g_autofree char *path = g_build_filename(
            *name == '/' ? "" : row_text(report, "current_working_directory"), name, NULL);
        Account *account = analysis_account(analysis, "gcov", path);

        for (size_t k = 0; k < row_count(file, "functions"); k++) {
            const json_t *function = row_item(file, "functions", k);
            account_function(account, row_text(function, "name"),
                             strlen(row_text(function, "name")), number_of(function, "start_line"),
                             number_of(function, "end_line"));
        }
        for (size_t k = 0; k < row_count(file, "lines"); k++)
            read_line(account, row_item(file, "lines", k));
    }
    return TRUE;
}
