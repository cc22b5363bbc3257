#include "inspection/pattern.h"

#include "inspection/error.h"

#include <fnmatch.h>
#include <string.h>

#define ANY_FOLDERS "**"

Pattern *pattern_new(const char *text, GError **error)
{
    g_autofree char *path = g_strdelimit(g_strdup(text), "\\", '/');
    g_auto(GStrv) parts = g_strsplit(path, "/", 0);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    const char *slash = strchr(path, '/');

    if (*text == '!' || g_strv_contains((const char *const *)parts, "..")) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "“%s” is not a pattern. %s", text,
                    *text == '!' ? "Make an exception with include or exclude, not with “!”."
                                 : "Give the path from the top of the repository.");
        return NULL;
    }
    if (!slash || !slash[1])
        g_strv_builder_add(kept, ANY_FOLDERS);
    for (GStrv part = parts; *part; part++) {
        if (**part && !g_str_equal(*part, "."))
            g_strv_builder_add(kept, *part);
    }
    const Pattern pattern = {g_strdup(text), g_strv_builder_end(kept)};
    return g_memdup2(&pattern, sizeof pattern);
}

void pattern_free(Pattern *pattern)
{
    g_free(pattern->text);
    g_strfreev(pattern->parts);
    g_free(pattern);
}

/* Whether `part` matches the first name of `path`. */
static gboolean starts_with(const char *path, const char *part)
{
    return fnmatch(part, path, FNM_PATHNAME | FNM_LEADING_DIR) == 0;
}

static const char *after_first_name(const char *path)
{
    const char *slash = strchr(path, '/');

    return slash ? slash + 1 : NULL;
}

guint pattern_closeness(const Pattern *pattern, const char *path)
{
    typedef struct {
        GStrv part;
        const char *rest; /* NULL past the last name */
        guint depth;
    } Cursor;
    Cursor at = {pattern->parts, path, 0};
    Cursor gap = {0}; /* after the last ANY_FOLDERS, which takes one more at each mismatch */

    while (*at.part) {
        if (g_str_equal(*at.part, ANY_FOLDERS)) {
            at.part++;
            gap = at;
        } else if (at.rest && starts_with(at.rest, *at.part)) {
            at = (Cursor){at.part + 1, after_first_name(at.rest), at.depth + 1};
        } else if (gap.rest) {
            at = gap = (Cursor){gap.part, after_first_name(gap.rest), gap.depth + 1};
        } else {
            return 0;
        }
    }
    return 1 + 2 * at.depth + (at.depth > 0 && !strpbrk(at.part[-1], "*?["));
}
