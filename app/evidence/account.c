#include "evidence/account.h"

#include "inspection/error.h"
#include "inspection/row.h"

static constexpr guint FEW_MARKS = 50000;
static constexpr int MOST_OUTCOMES = 10000; /* of one mark */

/* Without other evidence, a text is another if one count in so many is on a line with no code. */
static constexpr int STRAY_SHARE = 20;

Account *account_new(const char *tool, const char *path, gint64 written)
{
    const Account account = {.tool = g_strdup(tool),
                             .path = g_strdup(path),
                             .written = written,
                             .marks = g_array_new(FALSE, FALSE, sizeof(Mark)),
                             .starts =
                                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};

    return g_memdup2(&account, sizeof account);
}

void account_free(Account *account)
{
    g_free(account->tool);
    g_free(account->path);
    json_decref(account->mutated);
    json_decref(account->functions);
    g_array_unref(account->marks);
    g_hash_table_unref(account->starts);
    g_free(account);
}

guint32 key_of_text(const char *text, gsize length)
{
    guint32 key = 2166136261U;

    for (gsize i = 0; i < length; i++)
        key = (key ^ (guchar)text[i]) * 16777619U;
    return key;
}

static int compare_marks(gconstpointer a, gconstpointer b)
{
    const Mark *one = a;
    const Mark *other = b;

    if (one->line != other->line)
        return one->line < other->line ? -1 : 1;
    if (one->kind != other->kind)
        return one->kind - other->kind;
    return one->key != other->key ? (one->key < other->key ? -1 : 1) : one->size - other->size;
}

static gint64 add_counts(gint64 one, gint64 other)
{
    return one + MIN(other, G_MAXINT64 - one);
}

static void merge_marks(Account *account)
{
    Mark *marks = (Mark *)account->marks->data;
    guint kept = 0;

    g_array_sort(account->marks, compare_marks);
    for (guint i = 0; i < account->marks->len; i++) {
        if (kept == 0 || compare_marks(&marks[kept - 1], &marks[i]) != 0)
            marks[kept++] = marks[i];
        else if (marks[i].kind == MARK_COUNT)
            marks[kept - 1].count = add_counts(marks[kept - 1].count, marks[i].count);
        else
            marks[kept - 1].count = MAX(marks[kept - 1].count, marks[i].count);
    }
    g_array_set_size(account->marks, account->merged = kept);
}

static void add_mark(Account *account, gint64 line, Mark mark)
{
    mark.line = (gint32)CLAMP(line, 0, G_MAXINT32);
    if (mark.line == 0 || mark.size < 1 || mark.count < 0)
        return;
    g_array_append_val(account->marks, mark);
    if (account->marks->len > MAX(FEW_MARKS, 2 * account->merged))
        merge_marks(account);
}

void account_count(Account *account, gint64 line, gint64 lines, gint64 count)
{
    add_mark(
        account, line,
        (Mark){.count = count, .kind = MARK_COUNT, .size = (gint32)CLAMP(lines, 0, G_MAXINT32)});
}

void account_outcomes(Account *account, gint64 line, MarkKind kind, guint32 key, gint64 seen,
                      gint64 size)
{
    size = CLAMP(size, 0, MOST_OUTCOMES);
    add_mark(account, line,
             (Mark){.count = MIN(seen, size), .kind = kind, .key = key, .size = (gint32)size});
}

void account_checksum(Account *account, gint64 line, const char *checksum, gsize length)
{
    add_mark(account, line,
             (Mark){.kind = MARK_CHECKSUM, .key = key_of_text(checksum, length), .size = 1});
}

/* A start is "FIRST LAST NAME". */
void account_function(Account *account, const char *name, gsize length, gint64 first, gint64 last)
{
    if (first > 0)
        g_hash_table_add(account->starts,
                         g_strdup_printf("%d %d %.*s", (int)CLAMP(first, 0, G_MAXINT),
                                         (int)CLAMP(last, 0, G_MAXINT), (int)MIN(length, 200),
                                         name));
}

void account_add_mutants(Account *account, json_t *file, const json_t *config)
{
    if (!account->mutated)
        account->mutated = json_array();
    json_array_append_new(account->mutated, json_pack("{sO sO*}", "file", file, "config", config));
}

void account_merge(Account *account, const Account *other)
{
    GHashTableIter each;

    g_array_append_vals(account->marks, other->marks->data, other->marks->len);
    g_hash_table_iter_init(&each, other->starts);
    for (gpointer start; g_hash_table_iter_next(&each, &start, NULL);)
        g_hash_table_add(account->starts, g_strdup(start));
    for (size_t i = 0; i < json_array_size(other->mutated); i++) {
        const json_t *item = json_array_get(other->mutated, i);
        account_add_mutants(account, json_object_get(item, "file"),
                            json_object_get(item, "config"));
    }
    account->written = MIN(account->written, other->written);
}

gboolean account_has_branches(const Account *account)
{
    for (guint i = 0; i < account->marks->len; i++) {
        if (g_array_index(account->marks, Mark, i).kind == MARK_BRANCH)
            return TRUE;
    }
    return FALSE;
}

gboolean account_is_exact(const Account *account)
{
    for (size_t i = 0; i < json_array_size(account->mutated); i++) {
        if (!*row_text(json_object_get(json_array_get(account->mutated, i), "file"), "source"))
            return FALSE;
    }
    return account->mutated != NULL;
}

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
        line[i].count = add_counts(line[i].count, mark->count);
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
    merge_marks(account);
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
