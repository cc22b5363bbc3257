#include "whitebox/unit.h"

static constexpr int MOST_TEXT = 160;

char *text_of(CXString string)
{
    const char *text = clang_getCString(string);
    char *copy = g_utf8_make_valid(text ? text : "", -1);

    clang_disposeString(string);
    return copy;
}

static enum CXChildVisitResult add_child(CXCursor cursor, CXCursor parent, CXClientData children)
{
    if (clang_isExpression(cursor.kind) || clang_isStatement(cursor.kind) ||
        cursor.kind == CXCursor_VarDecl)
        g_array_append_val(children, cursor);
    return CXChildVisit_Continue;
}

GArray *cursor_children(CXCursor cursor)
{
    GArray *children = g_array_new(FALSE, FALSE, sizeof(CXCursor));

    clang_visitChildren(cursor, add_child, children);
    return children;
}

Unit *unit_new(const char *root, const char *path, GVariant *folders, GVariant *files)
{
    Unit *unit = g_new0(Unit, 1);
    GVariantIter each;
    const char *name = NULL;
    const char *text = NULL;

    unit->files = g_array_new(FALSE, FALSE, sizeof(struct CXUnsavedFile));
    unit->path = g_build_filename(root, path, NULL);
    g_variant_iter_init(&each, files);
    while (g_variant_iter_next(&each, "{&s&s}", &name, &text)) {
        const struct CXUnsavedFile file = {g_build_filename(root, name, NULL), text, strlen(text)};
        g_array_append_val(unit->files, file);
    }
    const struct CXUnsavedFile *own = &g_array_index(unit->files, struct CXUnsavedFile, 0);
    g_autoptr(GBytes) bytes = g_bytes_new_static(own->Contents, own->Length);
    g_autoptr(Scan) scan = scan_new("", 0, LANGUAGE_C);
    unit->source = source_new(path, bytes);
    tokens_read(&unit->tokens, scan, own->Contents, own->Length, LANGUAGE_C);
    /* Once there is an index, a database gives the target that a compiler's name implies. */
    unit->index = clang_createIndex(0, 0);
    unit_choose_flags(unit, root, folders);
    return unit;
}

/* FALSE if it lies in another file. */
static gboolean offset_of(const Unit *unit, CXSourceLocation location, guint *offset)
{
    CXFile file = NULL;

    clang_getExpansionLocation(location, &file, NULL, NULL, offset);
    return file && clang_File_isEqual(file, unit->file);
}

static Stretch stretch_of(const Unit *unit, CXSourceRange range)
{
    Stretch stretch = {0};

    if (!offset_of(unit, clang_getRangeStart(range), &stretch.start))
        return (Stretch){0};
    if (!offset_of(unit, clang_getRangeEnd(range), &stretch.end) || stretch.end < stretch.start)
        stretch.end = stretch.start;
    return stretch;
}

static const Stretch *find_stretch(const GArray *stretches, guint offset)
{
    guint low = 0;

    for (guint high = stretches->len; low < high;) {
        const guint middle = low + (high - low) / 2;
        if (g_array_index(stretches, Stretch, middle).end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < stretches->len && g_array_index(stretches, Stretch, low).start <= offset
               ? &g_array_index(stretches, Stretch, low)
               : NULL;
}

const Stretch *unit_macro(const Unit *unit, Stretch stretch)
{
    const Stretch *macro = find_stretch(unit->macros, stretch.start);

    return macro && stretch.end <= macro->end ? macro : NULL;
}

gboolean unit_skips(const Unit *unit, guint offset)
{
    return find_stretch(unit->skipped, offset) != NULL;
}

/* What ends in a macro's argument is said by libclang to end where the macro starts. */
Stretch unit_stretch(const Unit *unit, CXCursor cursor)
{
    const CXSourceRange range = clang_getCursorExtent(cursor);
    Stretch stretch = stretch_of(unit, range);
    const Stretch *macro = find_stretch(unit->macros, stretch.end);

    if (macro && !clang_Location_isFromMainFile(clang_getRangeEnd(range)))
        stretch.end = macro->end;
    return stretch;
}

int unit_line(const Unit *unit, guint offset)
{
    return unit->tokens.count ? unit->tokens.at[MAX(unit_token(unit, offset + 1) - 1, 0)].line : 1;
}

int unit_token(const Unit *unit, guint offset)
{
    int low = 0;

    for (int high = unit->tokens.count; low < high;) {
        const int middle = low + (high - low) / 2;
        if (unit->tokens.at[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

char *unit_text(const Unit *unit, Stretch stretch)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint end = stretch.start;

    for (int i = unit_token(unit, stretch.start);
         i < unit->tokens.count && unit->tokens.at[i].offset < stretch.end &&
         text->len <= MOST_TEXT;
         i++) {
        const Token *token = &unit->tokens.at[i];

        if (token_is_directive(token) || unit_skips(unit, token->offset))
            continue;
        g_string_append(text, token->offset > end && text->len ? " " : "");
        g_string_append_len(text, unit->tokens.text + token->offset, token->length);
        end = token->offset + token->length;
    }
    if (text->len > MOST_TEXT) {
        g_string_truncate(text,
                          g_utf8_find_prev_char(text->str, text->str + MOST_TEXT) - text->str);
        g_string_append(text, "…");
    }
    return g_strdelimit(g_utf8_make_valid(text->str, -1), "\n\t", ' ');
}

static enum CXChildVisitResult index_cursor(CXCursor cursor, CXCursor parent, CXClientData data)
{
    const Unit *unit = data;
    guint offset = 0;

    if ((cursor.kind != CXCursor_MacroExpansion && cursor.kind != CXCursor_FunctionDecl) ||
        !offset_of(unit, clang_getCursorLocation(cursor), &offset))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_FunctionDecl) {
        if (clang_isCursorDefinition(cursor))
            g_array_append_val(unit->functions, cursor);
    } else if (!unit->macros->len ||
               g_array_index(unit->macros, Stretch, unit->macros->len - 1).end <= offset) {
        const Stretch stretch = stretch_of(unit, clang_getCursorExtent(cursor));
        g_array_append_val(unit->macros, stretch);
    }
    return CXChildVisit_Continue;
}

static gboolean parse(Unit *unit)
{
    if (clang_parseTranslationUnit2(
            unit->index, unit->path, (const char *const *)unit->flags->pdata, (int)unit->flags->len,
            (struct CXUnsavedFile *)unit->files->data, unit->files->len,
            CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_KeepGoing |
                CXTranslationUnit_IgnoreNonErrorsFromIncludedFiles,
            &unit->tree) != CXError_Success)
        return FALSE;
    unit->file = clang_getFile(unit->tree, unit->path);
    unit->functions = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    unit->macros = g_array_new(FALSE, FALSE, sizeof(Stretch));
    unit->skipped = g_array_new(FALSE, FALSE, sizeof(Stretch));
    clang_visitChildren(clang_getTranslationUnitCursor(unit->tree), index_cursor, unit);

    CXSourceRangeList *skipped = clang_getSkippedRanges(unit->tree, unit->file);
    for (guint i = 0; i < skipped->count; i++) {
        const Stretch stretch = stretch_of(unit, skipped->ranges[i]);
        g_array_append_val(unit->skipped, stretch);
    }
    clang_disposeSourceRangeList(skipped);
    return TRUE;
}

static gboolean names_a_standard(const Unit *unit)
{
    for (guint i = 0; i < unit->flags->len; i++) {
        if (g_str_has_prefix(unit->flags->pdata[i], "-std="))
            return TRUE;
    }
    return FALSE;
}

gboolean unit_parse(Unit *unit, const Function *function)
{
    if (!parse(unit))
        return FALSE;
    if (function && clang_Cursor_isNull(unit_function(unit, function))) {
        unit_force(unit, function);
        if (unit->forced && !parse(unit))
            return FALSE;
    }
    if (names_a_standard(unit) || !unit_wants_c23(unit))
        return TRUE;
    g_ptr_array_add(unit->flags, g_strdup("-std=gnu23"));
    return parse(unit);
}

/* By its place, since a macro may give it another name. */
CXCursor unit_function(const Unit *unit, const Function *function)
{
    CXCursor found = clang_getNullCursor();

    for (guint i = 0; i < unit->functions->len; i++) {
        const CXCursor cursor = child_at(unit->functions, i);
        guint line = 0;

        clang_getExpansionLocation(clang_getCursorLocation(cursor), NULL, &line, NULL, NULL);
        if ((int)line < function->first_line || (int)line > function->last_line)
            continue;
        g_autofree char *name = text_of(clang_getCursorSpelling(cursor));
        if (clang_Cursor_isNull(found) || g_str_equal(name, function->name))
            found = cursor;
    }
    return found;
}
