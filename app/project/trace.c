#include "project/trace.h"

#include "git/diff.h"

RecordFile *trace_begin(Source *earlier, Source *later)
{
    RecordFile *file = record_file_new(earlier, later, NULL);

    g_array_unref(file->heirs);
    file->heirs = heirs_new(earlier, later);
    return file;
}

static void mark(int *lines, Place place, int value)
{
    for (int line = place.first; line <= place.last; line++)
        lines[line] = value;
}

/* Ends each line with its tag, if it has one, so that it matches only lines with the same. */
static char *tagged_text(const Source *source, Place place, const int *tags)
{
    GString *text = g_string_new(NULL);

    for (int line = place.first; line <= place.last; line++) {
        g_autofree char *plain = source_line(source, line);
        g_string_append(text, plain);
        if (tags && tags[line])
            g_string_append_printf(text, " \x01%d", tags[line]);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

static gboolean is_understood(const Source *source)
{
    return source->scan && !source->scan->problem;
}

/* A plain diff would match one function's braces and returns with another's. */
static GArray *diff_by_function(const RecordFile *file)
{
    enum { GONE = -1, NEW = -2 };
    const Source *before = file->frozen;
    const Source *after = file->reworked;
    const gboolean understood = is_understood(before) && is_understood(after);
    g_autofree int *old_tags = g_new0(int, before->n_lines + 2);
    g_autofree int *new_tags = g_new0(int, after->n_lines + 2);

    for (guint i = 0; understood && i < after->scan->functions->len; i++)
        mark(new_tags, function_extent(after, scan_function(after->scan, i)), NEW);
    for (guint i = 0; i < file->heirs->len; i++) {
        Heir *heir = &g_array_index(file->heirs, Heir, i);
        const gboolean stays = heir->source == after;
        mark(old_tags, heir->from, stays ? heir->from.first : GONE);
        if (stays)
            mark(new_tags, heir->to, heir->from.first);
    }
    g_autofree char *old_text = tagged_text(before, (Place){NULL, 1, before->n_lines}, old_tags);
    g_autofree char *new_text = tagged_text(after, (Place){NULL, 1, after->n_lines}, new_tags);
    return diff_lines(old_text, new_text);
}

static gboolean was_moved(const RecordFile *file, const Heir *heir)
{
    if (heir->source != file->reworked)
        return heir->source != NULL;
    const Place there = place_follow(heir->from, file->hunks);
    return there.last < there.first || there.last < heir->to.first || there.first > heir->to.last;
}

static void diff_moved(RecordFile *file, Heir *heir)
{
    g_autofree char *old_text = tagged_text(file->frozen, heir->from, NULL);
    g_autofree char *new_text = tagged_text(heir->source, heir->to, NULL);

    heir->hunks = diff_lines(old_text, new_text);
    for (guint i = 0; i < heir->hunks->len; i++) {
        Edit edit = {g_array_index(heir->hunks, Hunk, i), heir->source};
        edit.hunk.old_first += heir->from.first - 1;
        edit.hunk.new_first += heir->to.first - 1;
        g_array_append_val(file->edits, edit);
    }
}

/* Passes over moved lines at `*at`, and returns how many unmoved ones follow, before `end`. */
static int next_run(const int *moved, int *at, int end)
{
    int count = 0;

    while (*at < end && moved[*at])
        (*at)++;
    while (*at + count < end && !moved[*at + count])
        count++;
    return count;
}

/* What is left of a hunk without the functions that were moved out of it, or into it. */
static void add_edits(RecordFile *file, Hunk hunk, const int *left, const int *came)
{
    const int old_end = hunk.old_first + hunk.old_count;
    const int new_end = hunk.new_first + hunk.new_count;

    while (hunk.old_first < old_end || hunk.new_first < new_end) {
        hunk.old_count = next_run(left, &hunk.old_first, old_end);
        hunk.new_count = next_run(came, &hunk.new_first, new_end);
        if (hunk.old_count + hunk.new_count > 0)
            g_array_append_vals(file->edits, &(Edit){hunk, file->reworked}, 1);
        hunk.old_first += hunk.old_count;
        hunk.new_first += hunk.new_count;
    }
}

static int compare_edits(gconstpointer one, gconstpointer other)
{
    return ((const Edit *)one)->hunk.old_first - ((const Edit *)other)->hunk.old_first;
}

/* Where the scanner lost its way, a function that it missed may well be there. */
static void forget_missing_heirs(RecordFile *file)
{
    for (guint i = file->heirs->len; i-- > 0;) {
        if (!g_array_index(file->heirs, Heir, i).now)
            g_array_remove_index(file->heirs, i);
    }
}

void trace_finish(RecordFile *file)
{
    const Source *after = file->reworked;
    g_autofree int *left = g_new0(int, file->frozen->n_lines + 2);
    g_autofree int *came = g_new0(int, after ? after->n_lines + 2 : 1);

    if (after && !(is_understood(file->frozen) && is_understood(after)))
        forget_missing_heirs(file);
    file->hunks = after ? diff_by_function(file) : NULL;
    for (guint i = 0; i < file->heirs->len; i++) {
        Heir *heir = &g_array_index(file->heirs, Heir, i);
        if (!heir->now || !was_moved(file, heir))
            continue;
        diff_moved(file, heir);
        mark(left, heir->from, TRUE);
        if (heir->source == after)
            mark(came, heir->to, TRUE);
    }
    for (guint i = 0; after && i < file->hunks->len; i++)
        add_edits(file, g_array_index(file->hunks, Hunk, i), left, came);
    if (!after)
        add_edits(file, (Hunk){1, file->frozen->n_lines, 0, 0}, left, came);
    g_array_sort(file->edits, compare_edits);
}

static Source *read_source(Project *project, const char *path, const char *hash, GError **error)
{
    g_autoptr(GBytes) bytes = store_material(project->store, hash, error);

    return bytes ? source_new(path, bytes) : NULL;
}

static gboolean restore_moves(Project *project, RecordFile *file, const json_t *moves,
                              GError **error)
{
    g_autoptr(Source) other = NULL;

    for (size_t i = 0; i < json_array_size(moves); i++) {
        const json_t *move = json_array_get(moves, i);
        const char *path = json_string_value(json_object_get(move, "now"));
        const int line = (int)json_integer_value(json_object_get(move, "line"));
        Heir *heir =
            (Heir *)record_file_heir(file, (int)json_integer_value(json_object_get(move, "from")));

        if (!other || !g_str_equal(other->path, path)) {
            g_clear_pointer(&other, source_unref);
            other =
                read_source(project, path, json_string_value(json_object_get(move, "hash")), error);
        }
        if (!other)
            return FALSE;
        const Function *now = function_holding(other, (Place){NULL, line, line});
        if (heir && !heir->now && now)
            heir_settle(heir, other, now);
    }
    return TRUE;
}

RecordFile *trace_material(Project *project, const Material *material, GError **error)
{
    g_autoptr(Source) frozen = read_source(project, material->path, material->hash, error);
    Source *reworked = NULL;

    if (!frozen)
        return NULL;
    if (!material->reworked_hash && !material->reworked_moves)
        return record_file_new(g_steal_pointer(&frozen), NULL, NULL);
    if (material->reworked_hash &&
        !(reworked = read_source(project, material->reworked_path, material->reworked_hash, error)))
        return NULL;
    g_autoptr(RecordFile) file = trace_begin(g_steal_pointer(&frozen), reworked);
    if (!restore_moves(project, file, material->reworked_moves, error))
        return NULL;
    trace_finish(file);
    return g_steal_pointer(&file);
}
