/* Turns what someone chose to inspect into lines of frozen files. Private to this folder. */
#pragma once

#include "project/change.h"

typedef struct {
    const Source *source;
    int first;
    int last;
} Extent;

/* Lines of one commit's files. */
typedef struct {
    Project *project;
    Commit *commit;
    GArray *tree;        /* TreeFile */
    GHashTable *sources; /* a path -> Source, for each file that was read */
    GArray *extents;     /* Extent */
} Selection;

/* scope.c */

Selection *selection_new(Project *project, const char *revision, GError **error);

/* With no files, for a commit that the repository may lack. */
Selection *selection_new_empty(Project *project, const char *commit);
void selection_free(Selection *selection);

/* The tree must have the path. */
const Source *selection_source(Selection *selection, const char *path, GError **error);
void selection_add(Selection *selection, const Source *source, int first, int last);

/* Puts the extents in reading order, with no line twice. */
void selection_tidy(Selection *selection);

/* Adds what the request's `scope` and `since` name, and tidies. */
gboolean selection_choose(Selection *selection, const Request *request, GError **error);

static inline Place extent_place(const Extent *extent)
{
    return (Place){extent->source->path, extent->first, extent->last};
}

/* The Sources of the extents, each once. The array borrows them. */
GPtrArray *selection_sources(const Selection *selection);

/* The Functions of a Source that the extents touch, likewise. */
GPtrArray *selection_functions(const Selection *selection, const Source *source);

gboolean extents_touch(const GArray *extents, Place place);
int extents_code_lines(const GArray *extents);

/* The function that holds all those lines, or NULL. */
const Function *function_around(const Source *source, Place place);

/* Splits SCOPE into a path of the tree and, in `*part`, what follows its colon or NULL. */
char *scope_split(const Project *project, const Request *request, const GArray *tree,
                  const char *typed, const char **part);

/* Reads a file of the tree, refusing one that is not text. */
GBytes *scope_read(Project *project, const TreeFile *file, GError **error);

/* scope-changes.c */

/* Leaves the functions that differ from those of `since`: among what is selected or, if nothing
 * is, among all that the settings do not leave out. */
gboolean selection_keep_changed(Selection *selection, const char *since, GError **error);

/* Add what the inspection's scope has become, or only what has changed in it, and tidy. */
gboolean selection_follow(Selection *selection, const Inspection *inspection, Outcome *outcome,
                          GError **error);
gboolean selection_follow_changes(Selection *selection, const Inspection *inspection,
                                  GError **error);

/* scope-parts.c: the fewest parts of at most `most` code lines, as even as may be, each an array of
 * Extent. A function is never cut, and so one that is longer makes a part that is too. */
GPtrArray *extents_divide(const GArray *extents, int most);

/* deferrals.c: the deferred defects that come back with this code, as a plan has them. With a
 * `former` round, all of its do. `own` is the inspection that they are for, if it exists. */
json_t *selection_deferrals(Selection *selection, const GArray *extents, const char *former,
                            const char *own, GError **error);

/* headers.c */

/* Unless it is there already, or is NULL. */
void sources_add(GPtrArray *sources, const Source *source);

/* Adds what the Sources include, and to `folders`, if given, where each was looked for. */
void selection_add_headers(Selection *selection, GPtrArray *sources, GPtrArray *folders);

/* imports.c: what analysers have found in those lines of that very text, as rows. */
json_t *project_imported(Project *project, const Source *source, int first, int last,
                         GError **error);

/* findings.c: with the request's `findings`, adds an entry criterion for each tool that has some in
 * the extents. Without, only remarks on imported ones. */
gboolean selection_offer_criteria(Selection *selection, const GArray *extents,
                                  const Request *request, json_t *criteria, Outcome *outcome,
                                  GError **error);

/* freeze.c */

/* Sets "commit", "scope" and "materials" in `data`. Freezes the files of the extents and of the
 * data's "carried" defects, and the project's headers that they include. */
gboolean selection_freeze(Selection *selection, const GArray *extents, Change *change, json_t *data,
                          GError **error);

/* Remarks on a file that has changes on disk, and is TRUE if it has; and on each selected one. */
gboolean warn_of_edit(const Selection *selection, const Source *source, Outcome *outcome);
void selection_warn_of_edits(const Selection *selection, Outcome *outcome);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Selection, selection_free)
