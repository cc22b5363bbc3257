#include "git/url.h"

#include "git/handles.h"

#include <string.h>

char *url_resolve(const char *typed, const char *directory)
{
    /* As git has it: a colon before any slash means another machine. */
    if (typed[strcspn(typed, ":/")] == ':')
        return g_strdup(typed);
    g_autofree char *expanded = g_str_has_prefix(typed, "~/")
                                    ? g_build_filename(g_get_home_dir(), typed + 2, NULL)
                                    : g_strdup(typed);
    return g_canonicalize_filename(expanded, directory);
}

char *url_for_display(const char *url)
{
    g_autofree char *valid = g_utf8_make_valid(url, -1);
    g_autoptr(GRegex) secret =
        g_regex_new("^(?|(https?://)[^/]*|(\\w+://)[^/]*:[^/]*)@", 0, 0, NULL);

    return g_regex_replace(secret, valid, -1, 0, "\\1…@", 0, NULL);
}

/* Without what may or may not end the URL of one repository. */
static char *url_stem(const char *url)
{
    g_autofree char *shown = url_for_display(url);
    g_autoptr(GRegex) rest = g_regex_new("^\\w+://|[^/@]*@|/*(\\.git)?/*$", 0, 0, NULL);

    return g_strdelimit(g_regex_replace(rest, shown, -1, 0, "", 0, NULL), ":", '/');
}

/* Ends the walk with 1 at a remote that has the stem. */
static int match_remote(const git_config_entry *entry, void *sought)
{
    const gboolean is_url =
        g_str_has_prefix(entry->name, "remote.") && g_str_has_suffix(entry->name, ".url");
    g_autofree char *stem = is_url && entry->value ? url_stem(entry->value) : NULL;

    return g_strcmp0(stem, sought) == 0;
}

/* git_remote_list() and git_remote_lookup() leak in libgit2 1.5. */
gboolean repo_has_remote(Repo *repo, const char *url)
{
    g_autofree char *sought = url_stem(url);
    g_autoptr(git_config) config = NULL;

    return git_repository_config_snapshot(&config, repo->handle) == 0 &&
           git_config_foreach(config, match_remote, sought) == 1;
}
