#include "evidence/account.h"

#include "inspection/row.h"

static constexpr guint FEW_MARKS = 50000;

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

void account_tidy(Account *account)
{
    Mark *marks = (Mark *)account->marks->data;
    guint kept = 0;

    g_array_sort(account->marks, compare_marks);
    for (guint i = 0; i < account->marks->len; i++) {
        if (kept == 0 || compare_marks(&marks[kept - 1], &marks[i]) != 0)
            marks[kept++] = marks[i];
        else if (marks[i].kind == MARK_COUNT)
            marks[kept - 1].count = counts_add(marks[kept - 1].count, marks[i].count);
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
        account_tidy(account);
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
