/* Holds an account against a text, and makes a result of it if it fits. */
#include "evidence/account.h"

#include "inspection/error.h"
#include "inspection/row.h"

/* Without other evidence, a text is another if one count in so many is on a line with no code. */
static constexpr int STRAY_SHARE = 20;

/* GCC starts a function at its name, and clang at its brace. */
static gboolean starts_at(const Source *source, const Function *function, int line)
{
    const gsize name = source_line_start(source, function->line);

    return line >= function->first_line && line <= function->last_line &&
           (line <= function->line ||
            !memchr(source->text + name, '{', source_line_start(source, line) - name));
}

/* Sets `known` if it names a function of the text. */
static gboolean check_starts(const Account *account, const Source *source, gboolean *known,
                             GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree const Function **holders = g_new0(const Function *, source->n_lines + 1);
    GHashTableIter each;

    for (guint i = 0; source->scan && i < source->scan->functions->len; i++) {
        const Function *function = scan_function(source->scan, i);

        g_hash_table_add(names, function->name);
        for (int line = function->first_line; line <= function->last_line; line++)
            holders[line] = function;
    }
    g_hash_table_iter_init(&each, account->starts);
    for (gpointer start; g_hash_table_iter_next(&each, &start, NULL);) {
        char *rest = NULL;
        const int first = (int)g_ascii_strtoll(start, &rest, 10);
        const int last = (int)g_ascii_strtoll(rest, &rest, 10);
        const Function *holder = first <= source->n_lines ? holders[first] : NULL;

        if (!g_hash_table_contains(names, rest + 1))
            continue;
        *known = TRUE;
        if (!holder || !starts_at(source, holder, first))
            return refuse(error, FAGAN_ERROR_INVALID, "%s does not start on line %d", rest + 1,
                          first);
        if (last && last != holder->last_line)
            return refuse(error, FAGAN_ERROR_INVALID, "%s does not end on line %d", rest + 1, last);
    }
    return TRUE;
}

static gboolean has_checksum(const Source *source, const Mark *mark)
{
    g_autofree char *line = source_line(source, mark->line);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    guint8 digest[16];

    g_checksum_update(sum, (const guchar *)line, -1);
    g_checksum_get_digest(sum, digest, &(gsize){sizeof digest});
    g_autofree char *spelled = g_base64_encode(digest, sizeof digest);
    return key_of_text(spelled, strcspn(spelled, "=")) == mark->key || !g_str_is_ascii(line);
}

/* `lines` has one for each of the text's, whose `line` is set once it is counted. */
static gboolean apply_mark(const Mark *mark, const Source *source, LineCount *lines, GError **error)
{
    if ((gint64)mark->line + (mark->kind == MARK_COUNT ? mark->size - 1 : 0) > source->n_lines)
        return refuse(error, FAGAN_ERROR_INVALID, "it has only %d lines", source->n_lines);
    LineCount *line = &lines[mark->line - 1];
    for (int i = 0; mark->kind == MARK_COUNT && i < mark->size; i++) {
        line[i].line = mark->line + i;
        line[i].count = counts_add(line[i].count, mark->count);
    }
    if (mark->kind == MARK_BRANCH && line->branches < MOST_OUTCOMES) {
        line->branches += mark->size;
        line->taken += (gint32)mark->count;
    } else if (mark->kind == MARK_EFFECT && line->effects < MOST_OUTCOMES) {
        line->effects += mark->size;
        line->shown += (gint32)mark->count;
    }
    return mark->kind != MARK_CHECKSUM || has_checksum(source, mark) ||
           refuse(error, FAGAN_ERROR_INVALID, "line %d has another checksum", mark->line);
}

static gboolean settle_counts(Account *account, const Source *source, Result *result,
                              GError **error)
{
    g_autofree LineCount *lines = g_new0(LineCount, source->n_lines + 1);
    gboolean known = FALSE;
    guint strays = 0;

    if (!check_starts(account, source, &known, error))
        return FALSE;
    account_tidy(account);
    for (guint i = 0; i < account->marks->len; i++) {
        if (!apply_mark(&g_array_index(account->marks, Mark, i), source, lines, error))
            return FALSE;
    }
    for (int i = 0; i < source->n_lines; i++) {
        if (lines[i].line && source_code_lines(source, i + 1, i + 1))
            g_array_append_val(result->lines, lines[i]);
        else
            strays += lines[i].line != 0;
    }
    return known || strays * STRAY_SHARE <= result->lines->len ||
           refuse(error, FAGAN_ERROR_INVALID, "%u of the counted lines have no code", strays);
}

/* With a report for each test program, a mutant has the best fate that any gave it. */
static gboolean add_mutants(json_t *by_id, const json_t *file, const Source *source, GError **error)
{
    g_autoptr(GBytes) bytes =
        g_bytes_new_static(row_text(file, "source"), strlen(row_text(file, "source")));
    g_autoptr(Source) mutated = source_new("", bytes);

    if (mutated->n_lines > 0 && !g_str_equal(mutated->text, source->text))
        return refuse(error, FAGAN_ERROR_INVALID, "the report holds another text");
    for (size_t i = 0; i < row_count(file, "mutants"); i++) {
        g_autoptr(json_t) mutant = mutant_read(source, row_item(file, "mutants", i));

        if (!mutant)
            return refuse(error, FAGAN_ERROR_INVALID, "mutant %zu has no place in it", i + 1);
        if (mutant_fate(mutant) >= mutant_fate(json_object_get(by_id, row_text(mutant, "id"))))
            json_object_set(by_id, row_text(mutant, "id"), mutant);
    }
    return TRUE;
}

/* Fagan's own reports say which functions they tried. Others tried their whole files. */
static void add_tried(json_t *by_line, const json_t *config, const char *path, const Source *source)
{
    const json_t *tried = json_object_get(config, "functions");

    for (guint i = 0; !tried && source->scan && i < source->scan->functions->len; i++) {
        const int line = scan_function(source->scan, i)->line;
        g_autofree char *key = g_strdup_printf("%d", line);

        json_object_set_new(by_line, key, json_pack("{si}", "line", line));
    }
    for (size_t i = 0; i < json_array_size(tried); i++) {
        json_t *function = json_array_get(tried, i);
        g_autofree char *key = g_strdup_printf("%d", row_number(function, "line"));

        if (g_str_equal(row_text(function, "path"), path))
            json_object_set(by_line, key, function);
    }
}

static json_t *values_of(json_t *object)
{
    json_t *values = json_array();

    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        json_array_append(values, json_object_iter_value(at));
    return values;
}

static gboolean settle_mutants(const Account *account, const Source *source, Result *result,
                               GError **error)
{
    g_autoptr(json_t) mutants = json_object();
    g_autoptr(json_t) tried = json_object();

    for (size_t i = 0; i < json_array_size(account->mutated); i++) {
        const json_t *item = json_array_get(account->mutated, i);

        if (!add_mutants(mutants, json_object_get(item, "file"), source, error))
            return FALSE;
        add_tried(tried, json_object_get(item, "config"), account->path, source);
    }
    return json_object_update_new(result->row, json_pack("{so so}", "mutants", values_of(mutants),
                                                         "functions", values_of(tried))) == 0;
}

Result *account_settle(Account *account, const Source *source, gint64 made, GError **error)
{
    g_autoptr(Result) result = result_new(account->mutated ? RESULT_MUTANTS : RESULT_COVERAGE,
                                          account->tool, source, made);

    json_object_set(result->row, "functions", account->functions);
    return (account->mutated ? settle_mutants(account, source, result, error)
                             : settle_counts(account, source, result, error))
               ? g_steal_pointer(&result)
               : NULL;
}
