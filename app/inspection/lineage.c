#include "inspection/lineage.h"

#include <string.h>

/* A function on one side of the commit. */
typedef struct {
    const Print *print;
    guint64 key;
    guint64 path;
    guint64 file_name; /* without folders */
    guint64 previous;  /* the key that the function above it had before the commit, or `path` */
    gboolean paired;
} Side;

/* What two functions must share to be taken for the same one, surest first. */
typedef enum {
    BY_PLACE_AND_TEXT,
    BY_PLACE_AND_BODY,
    BY_FILE_AND_LONG_BODY, /* its old name may have gone to another function */
    BY_PLACE,
    BY_FILE_NAME_AND_TEXT,
    BY_TEXT,
    BY_FILE_NAME,
    BY_NAME,
    BY_FILE_AND_BODY,
    BY_LONG_BODY,
    BY_NEIGHBOUR, /* renamed and changed at once */
    N_CLUES,
} Clue;

static guint64 clue_of(const Side *side, Clue clue)
{
    const Print *print = side->print;
    const guint64 parts[N_CLUES][2] = {
        [BY_PLACE_AND_TEXT] = {side->path, print->whole},
        [BY_PLACE_AND_BODY] = {side->path ^ print->name, print->body},
        [BY_FILE_AND_LONG_BODY] = {side->path, print->body},
        [BY_PLACE] = {side->path, print->name},
        [BY_FILE_NAME_AND_TEXT] = {side->file_name, print->whole},
        [BY_TEXT] = {0, print->whole},
        [BY_FILE_NAME] = {side->file_name, print->name},
        [BY_NAME] = {0, print->name},
        [BY_FILE_AND_BODY] = {side->path, print->body},
        [BY_LONG_BODY] = {0, print->body},
        [BY_NEIGHBOUR] = {0, side->previous},
    };

    /* Both parts are hashes already. */
    return parts[clue][0] * 31 + parts[clue][1];
}

static gboolean is_plausible(const Print *before, const Print *after, Clue clue)
{
    const int longer = MAX(before->code_lines, after->code_lines);

    if (clue == BY_FILE_AND_LONG_BODY || clue == BY_LONG_BODY)
        return longer > TOO_SHORT_TO_TELL;
    return clue != BY_NEIGHBOUR ||
           (longer > TOO_SHORT_TO_TELL &&
            ABS(before->code_lines - after->code_lines) * 4 <= longer &&
            ABS(before->complexity - after->complexity) * 4 <= before->complexity + 2);
}

static void add_sides(GArray *sides, const char *path, const GArray *prints)
{
    g_autoptr(GHashTable) namesakes = g_hash_table_new(g_int64_hash, g_int64_equal);
    const char *slash = strrchr(path, '/');
    Side side = {.path = print_of_name(path), .file_name = print_of_name(slash ? slash + 1 : path)};

    side.previous = side.path;
    for (guint i = 0; prints && i < prints->len; i++) {
        side.print = &g_array_index(prints, Print, i);
        const guint nth = GPOINTER_TO_UINT(g_hash_table_lookup(namesakes, &side.print->name));
        g_hash_table_insert(namesakes, (gpointer)&side.print->name, GUINT_TO_POINTER(nth + 1));
        side.key = function_key(side.path, side.print->name, nth);
        g_array_append_val(sides, side);
        side.previous = side.key;
    }
}

static gboolean is_untouched(const Side *before, const Side *after)
{
    return before->key == after->key && before->print->whole == after->print->whole;
}

/* Most of a file's functions stand unchanged before and after the edit. */
static void add_file(GArray *before, GArray *after, const FileEdit *file)
{
    const guint old_start = before->len;
    const guint new_start = after->len;
    guint same = 0;

    add_sides(before, file->path, file->before);
    add_sides(after, file->path, file->after);
    while (before->len > old_start && after->len > new_start &&
           is_untouched(&g_array_index(before, Side, before->len - 1),
                        &g_array_index(after, Side, after->len - 1))) {
        g_array_set_size(before, before->len - 1);
        g_array_set_size(after, after->len - 1);
    }
    while (old_start + same < before->len && new_start + same < after->len &&
           is_untouched(&g_array_index(before, Side, old_start + same),
                        &g_array_index(after, Side, new_start + same)))
        same++;
    g_array_remove_range(before, old_start, same);
    g_array_remove_range(after, new_start, same);
}

static void add_edit(GArray *edits, const Side *before, const Side *after)
{
    const Print *now = after->print;
    const Print *was = before ? before->print : &(Print){0};
    const gboolean same =
        was->whole == now->whole || (was->name != now->name && was->body == now->body);
    const EditKind kept = same ? EDIT_MOVED : EDIT_CHANGED;
    const FunctionEdit edit = {after->key, before ? before->key : after->key,
                               before ? kept : EDIT_WRITTEN, now->code_lines};

    if (!before || !is_untouched(before, after))
        g_array_append_val(edits, edit);
}

/* Pairs what is still single. Among several with one clue, the first goes with the first. */
static void pair_by(Clue clue, GArray *before, GArray *after, GArray *edits)
{
    g_autofree guint64 *clues = g_new(guint64, before->len);
    g_autofree Side **next = g_new(Side *, before->len);
    g_autoptr(GHashTable) first = g_hash_table_new(g_int64_hash, g_int64_equal);

    for (guint i = before->len; i-- > 0;) {
        Side *side = &g_array_index(before, Side, i);
        if (side->paired)
            continue;
        clues[i] = clue_of(side, clue);
        next[i] = g_hash_table_lookup(first, &clues[i]);
        g_hash_table_insert(first, &clues[i], side);
    }
    for (guint i = 0; i < after->len && g_hash_table_size(first) > 0; i++) {
        Side *side = &g_array_index(after, Side, i);
        const guint64 sought = clue_of(side, clue);
        Side *match = side->paired ? NULL : g_hash_table_lookup(first, &sought);

        if (!match || !is_plausible(match->print, side->print, clue))
            continue;
        const gsize at = match - (Side *)before->data;
        g_hash_table_insert(first, &clues[at], next[at]);
        match->paired = side->paired = TRUE;
        if (i + 1 < after->len && side[1].previous == side->key)
            side[1].previous = match->key;
        add_edit(edits, match, side);
    }
}

GArray *lineage_compare(const FileEdit *files, guint count)
{
    GArray *edits = g_array_new(FALSE, FALSE, sizeof(FunctionEdit));
    g_autoptr(GArray) before = g_array_new(FALSE, FALSE, sizeof(Side));
    g_autoptr(GArray) after = g_array_new(FALSE, FALSE, sizeof(Side));

    for (guint i = 0; i < count; i++)
        add_file(before, after, &files[i]);
    for (Clue clue = 0; clue < N_CLUES && before->len > 0 && after->len > 0; clue++)
        pair_by(clue, before, after, edits);
    for (guint i = 0; i < after->len; i++) {
        if (!g_array_index(after, Side, i).paired)
            add_edit(edits, NULL, &g_array_index(after, Side, i));
    }
    for (guint i = 0; i < before->len; i++) {
        const Side *side = &g_array_index(before, Side, i);
        const FunctionEdit removal = {side->key, side->key, EDIT_REMOVED, 0};

        if (!side->paired)
            g_array_append_val(edits, removal);
    }
    return edits;
}
