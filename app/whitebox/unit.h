/* One file as libclang reads it. */
#pragma once

#include "metrics/lexer.h"
#include "metrics/source.h"
#include "whitebox/expr.h"

#include <clang-c/Index.h>
#include <jansson.h>

typedef struct {
    Source *source;
    Tokens tokens;
    char *path;       /* as the compiler knows it */
    GArray *files;    /* struct CXUnsavedFile; the first is this one */
    GPtrArray *flags; /* char * */
    char *database;   /* the compile_commands.json that gave some of them, or NULL */
    char *remark;     /* why one could not be used, or NULL */
    gboolean forced;  /* an #if had to be overruled */

    CXIndex index;
    CXTranslationUnit tree;
    CXFile file;
    GArray *functions; /* CXCursor, of those that the file defines */
    GArray *macros;    /* Stretch, in order: the outermost uses */
    GArray *skipped;   /* Stretch: what #if leaves out */
} Unit;

/* `files` is a GVariant a{ss}, and `folders` one of type as. */
Unit *unit_new(const char *root, const char *path, GVariant *folders, GVariant *files);

/* Reads the file so that the function is in it, if that can be done; or with none, as its flags
 * have it. FALSE if nothing is read. */
gboolean unit_parse(Unit *unit, const Function *function);

/* A null cursor if the reading has no such function. */
CXCursor unit_function(const Unit *unit, const Function *function);

Stretch unit_stretch(const Unit *unit, CXCursor cursor);
int unit_line(const Unit *unit, guint offset);

/* On one line, and cut short if it is long. */
char *unit_text(const Unit *unit, Stretch stretch);

/* The use of a macro that holds all of the stretch, or NULL. */
const Stretch *unit_macro(const Unit *unit, Stretch stretch);
gboolean unit_skips(const Unit *unit, guint offset);

/* The index of the first token that starts at the offset or after it. */
int unit_token(const Unit *unit, guint offset);

/* Copies and disposes of it. */
char *text_of(CXString string);

/* The cursor's statements and expressions, and what a declaration declares. */
GArray *cursor_children(CXCursor cursor);

static inline CXCursor child_at(const GArray *children, guint index)
{
    return index < children->len ? g_array_index(children, CXCursor, index) : clang_getNullCursor();
}

/* diagnostics.c */

/* The first error in the function, as a sentence; or NULL. */
char *unit_error(const Unit *unit, const Function *function);

/* Its warnings, as rows. */
json_t *unit_warnings(const Unit *unit, const Function *function);

/* Whether it is misread unless it is read as C23. */
gboolean unit_wants_c23(const Unit *unit);

/* flags.c: sets `flags`, `database` and `remark`. */
void unit_choose_flags(Unit *unit, const char *root, GVariant *folders);

/* forcing.c: overrules the #if lines around the function, and defines the names that they ask
 * for. Every byte keeps its place. */
void unit_force(Unit *unit, const Function *function);
