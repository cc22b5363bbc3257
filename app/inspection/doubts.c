/* Gives each edit of the rework to a defect. The verifier is warned of a fix that gets no edit, and
 * of an edit that goes to no defect. docs/rework.md has the rules. */
#include "inspection/record.h"

#include "inspection/judge.h"
#include "inspection/phases.h"
#include "inspection/wording.h"

/* In lines. */
enum { BESIDE = 5, NEAR = 10, ONE_STRAY = 3 };

gboolean edit_is_around(const Hunk *edit, const Source *frozen, Place place)
{
    const Function *function = function_holding(frozen, place);

    if (place.first == 0)
        return TRUE;
    if (!function)
        return place_touched_by((Place){NULL, place.first - NEAR, place.last + NEAR}, edit);
    Place lines = function_extent(frozen, function);
    lines.first -= edit->old_count == 0; /* what is added just above it */
    return place_touched_by(lines, edit);
}

/* In half lines, since an insertion lies between two. */
static int distance(const Hunk *edit, Place place)
{
    const int first = 2 * edit->old_first - (edit->old_count == 0);
    const int last = MAX(2 * (edit->old_first + edit->old_count - 1), first);

    if (place.first == 0)
        return G_MAXINT;
    return MAX(0, MAX(first - 2 * place.last, 2 * place.first - last));
}

static Hunk changed_run(const json_t *run)
{
    return (Hunk){
        .old_first = (int)CLAMP(json_integer_value(json_object_get(run, "first")), 0, 1 << 28),
        .old_count = (int)CLAMP(json_integer_value(json_object_get(run, "count")), 0, 1 << 28)};
}

typedef enum { MADE_NO, MADE_PERHAPS, MADE_YES } Made;

/* Whether a fix's commit changed any of these frozen lines, or lines that touch them. */
static Made fix_made(const Entry *fix, const char *path, const Hunk *edit)
{
    const json_t *runs = json_object_get(fix->says.data, "changed");

    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *item = json_array_get(runs, i);
        const Hunk run = changed_run(item);
        if (g_strcmp0(json_string_value(json_object_get(item, "path")), path) == 0 &&
            run.old_first <= edit->old_first + edit->old_count &&
            edit->old_first <= run.old_first + run.old_count)
            return MADE_YES;
    }
    return runs ? MADE_NO : MADE_PERHAPS;
}

/* With `standing`, a fix that was sent back does not count. */
static Made defect_made(const Defect *defect, const char *path, const Hunk *edit, gboolean standing)
{
    Made made = MADE_NO;

    for (guint i = 0; i < defect->history->len; i++) {
        const Entry *entry = defect->history->pdata[i];
        const int act = act_of_entry(entry);
        const Made by_this = act == ACT_FIX ? fix_made(entry, path, edit) : MADE_NO;
        made = standing && act == ACT_REOPEN ? MADE_NO : MAX(made, by_this);
    }
    return made;
}

static gboolean is_around(const RecordFile *file, const Hunk *edit, const Defect *defect)
{
    const Place place = defect->finding.place;

    return defect->fix && g_strcmp0(place.path, file->frozen->path) == 0 &&
           edit_is_around(edit, file->frozen, place);
}

/* Whether another defect, whose own commit may have made the edit, lies nearer to it. */
static gboolean is_anothers(const Inspection *inspection, const RecordFile *file, const Hunk *edit,
                            const Defect *defect)
{
    const int away = distance(edit, defect->finding.place);

    /* At a defect's lines, or put in just beside them, it may well serve both. */
    for (guint i = 0; away > 1 && defect->finding.place.first && i < inspection->defects->len;
         i++) {
        const Defect *other = inspection->defects->pdata[i];
        if (distance(edit, other->finding.place) < away && is_around(file, edit, other) &&
            defect_made(other, file->frozen->path, edit, FALSE) != MADE_NO)
            return TRUE;
    }
    return FALSE;
}

const char *record_doubt_fix(const Record *record, const Defect *defect)
{
    static const char *const doubts[] = {
        "The rework changed nothing near this defect.",
        "The commit named as its fix changed nothing near this defect.",
        "Its lines are unchanged, and the edits around them are nearer to other defects.",
    };
    const RecordFile *file = record_file(record, defect->finding.place.path);
    int doubt = 0;

    if (!defect_has_fix(defect) || !defect->fix_frozen || !file)
        return NULL;
    if (record_file_locate(file, defect->finding.place).fate == FATE_LOST)
        return file->reworked ? "Its code was not found in the reworked text: it is deleted, or "
                                "changed past recognition."
                              : "The reworked revision no longer has this file.";
    for (guint i = 0; i < file->edits->len; i++) {
        const Hunk *edit = &g_array_index(file->edits, Edit, i).hunk;
        if (!is_around(file, edit, defect))
            continue;
        if (defect_made(defect, file->frozen->path, edit, TRUE) == MADE_NO)
            doubt = MAX(doubt, 1);
        else if (is_anothers(record->inspection, file, edit, defect))
            doubt = 2;
        else
            return NULL;
    }
    return doubts[doubt];
}

static gboolean shares_its_commit(const Inspection *inspection, const Defect *defect)
{
    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *other = inspection->defects->pdata[i];
        if (other != defect && other->fix &&
            g_str_equal(entry_text(other->fix, "commit"), entry_text(defect->fix, "commit")))
            return TRUE;
    }
    return FALSE;
}

static gboolean has_nearer_edit(const RecordFile *file, const Defect *defect, int away)
{
    for (guint i = 0; i < file->edits->len; i++) {
        const Hunk *edit = &g_array_index(file->edits, Edit, i).hunk;
        if (distance(edit, defect->finding.place) < away && is_around(file, edit, defect))
            return TRUE;
    }
    return FALSE;
}

static gboolean belongs_to(const Inspection *inspection, const RecordFile *file, const Hunk *edit,
                           const Defect *defect)
{
    const Place place = defect->finding.place;

    if (place.path ? !is_around(file, edit, defect) : !defect->fix)
        return FALSE;
    const int away = distance(edit, place);
    const Made made = defect_made(defect, file->frozen->path, edit, FALSE);
    if (away <= 1 || (made == MADE_YES && !shares_its_commit(inspection, defect)))
        return TRUE;
    return made != MADE_NO && place.path &&
           (away <= 2 * BESIDE || !has_nearer_edit(file, defect, away));
}

/* Whether the line came with a function from another of the record's files. */
static gboolean immigrated(const Record *record, const Source *source, int line)
{
    GHashTableIter files;
    const RecordFile *file = NULL;

    g_hash_table_iter_init(&files, record->files);
    while (g_hash_table_iter_next(&files, NULL, (gpointer *)&file)) {
        for (guint i = 0; i < file->heirs->len; i++) {
            const Heir *heir = &g_array_index(file->heirs, Heir, i);
            if (heir->hunks && heir->source != file->reworked && heir->to.first <= line &&
                line <= heir->to.last && g_str_equal(heir->to.path, source->path))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean says_nothing(const Record *record, const Source *source, int first, int count)
{
    for (int line = first; line < first + count; line++) {
        g_autofree char *text = source_line(source, line);
        if (*g_strchug(text) && !(record && immigrated(record, source, line)))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_stray(const Record *record, const RecordFile *file, const Edit *edit)
{
    const GPtrArray *defects = record->inspection->defects;
    const Hunk *hunk = &edit->hunk;

    for (guint i = 0; i < defects->len; i++) {
        if (belongs_to(record->inspection, file, hunk, defects->pdata[i]))
            return FALSE;
    }
    return !says_nothing(NULL, file->frozen, hunk->old_first, hunk->old_count) ||
           !says_nothing(record, edit->source, hunk->new_first, hunk->new_count);
}

static Stray stray_of(const Inspection *inspection, const RecordFile *file, const Edit *edit)
{
    const Hunk *hunk = &edit->hunk;
    const Place before = {file->frozen->path, hunk->old_first,
                          hunk->old_first + hunk->old_count - 1};
    const Place after = {edit->source ? edit->source->path : NULL, hunk->new_first,
                         hunk->new_first + hunk->new_count - 1};
    const Place between = {before.path, before.last, before.first};
    const Function *function = function_holding(file->frozen, hunk->old_count ? before : between);
    const Heir *heir = function ? record_file_heir(file, function->line) : NULL;
    Stray stray = {before,
                   {hunk->new_count ? FATE_CHANGED : FATE_DELETED, after, edit->source,
                    heir && heir->hunks ? heir : NULL},
                   hunk->old_count,
                   hunk->new_count,
                   function ? function->name : NULL,
                   inspection_covers(inspection, before),
                   NULL};

    if (!edit->source)
        stray.after = (Whereabouts){.fate = FATE_LOST};
    for (guint i = 0; i < inspection->defects->len && !stray.came_with; i++) {
        if (defect_made(inspection->defects->pdata[i], before.path, hunk, FALSE) == MADE_YES)
            stray.came_with = inspection->defects->pdata[i];
    }
    return stray;
}

static void add_stray(GArray *strays, Stray stray)
{
    Stray *last = strays->len ? &g_array_index(strays, Stray, strays->len - 1) : NULL;

    if (!last || last->before.path != stray.before.path || last->function != stray.function ||
        last->in_scope != stray.in_scope || last->came_with != stray.came_with ||
        last->after.source != stray.after.source ||
        stray.before.first - last->before.last > ONE_STRAY + 1) {
        g_array_append_val(strays, stray);
        return;
    }
    last->before.last = stray.before.last;
    last->after.place.last = MAX(last->after.place.last, stray.after.place.last);
    last->after.fate = last->after.source ? FATE_CHANGED : FATE_LOST;
    last->removed += stray.removed;
    last->added += stray.added;
}

static int scope_first(gconstpointer one, gconstpointer other)
{
    return ((const Stray *)other)->in_scope - ((const Stray *)one)->in_scope;
}

GArray *record_strays(const Record *record)
{
    const Inspection *inspection = record->inspection;
    GArray *strays = g_array_new(FALSE, FALSE, sizeof(Stray));
    g_autoptr(GPtrArray) paths = inspection_cited_paths(inspection);

    for (guint i = 0; i < paths->len; i++) {
        const RecordFile *file = record_file(record, paths->pdata[i]);
        const gboolean wanted = inspection_covers(inspection, (Place){paths->pdata[i], 0, 0});

        for (guint k = 0; wanted && k < file->edits->len; k++) {
            const Edit *edit = &g_array_index(file->edits, Edit, k);
            if (is_stray(record, file, edit))
                add_stray(strays, stray_of(inspection, file, edit));
        }
    }
    g_array_sort(strays, scope_first);
    return strays;
}

Place stray_place(const Stray *stray)
{
    Place place = stray->after.source ? stray->after.place : stray->before;

    if (stray->after.source)
        place.first = MIN(place.first, stray->after.source->n_lines);
    place.last = MAX(place.last, place.first);
    return place;
}

char *stray_describe(const Stray *stray)
{
    const int count = stray->removed ? stray->removed : stray->added;
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%d line%s %s", count, plural(count),
                    stray->removed ? "removed" : "added");
    if (stray->removed && stray->added)
        g_string_append_printf(text, " and %d added", stray->added);
    if (stray->function)
        g_string_append_printf(text, " in %s()", stray->function);
    if (!stray->in_scope)
        g_string_append(text, ", outside the scope");
    if (stray->came_with)
        g_string_append_printf(text, ", by the commit that fixes %s", stray->came_with->label);
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}
