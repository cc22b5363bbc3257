/* Which project a remote is for. */
#include "project/exchange.h"

#include "git/url.h"

#include <string.h>

#define README                                                                                     \
    "# Inspection records\n\n"                                                                     \
    "Fagan shares a team's code inspections through this branch. It holds their defects, and "     \
    "the\n"                                                                                        \
    "source that was inspected, so keep it as private as that code.\n\n"                           \
    "To join, run `fagan sync URL` in a clone of the code. Do not edit these files.\n"

enum { MAX_MARKER_BYTES = 10000 };

/* NULL if there is none that can be read. */
static char *read_marker(Exchange *exchange, json_int_t *format)
{
    Repo *mirror = mirror_repo(exchange->mirror);
    const ObjectId file = repo_file_at(mirror, &exchange->top, LAYOUT_MARKER);
    g_autoptr(GBytes) bytes =
        object_id_is_zero(&file) ? NULL : repo_read_within(mirror, &file, MAX_MARKER_BYTES, NULL);
    g_autoptr(json_t) marker =
        bytes ? json_loadb(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, NULL) : NULL;
    const char *id = json_string_value(json_object_get(marker, "project"));

    *format = json_integer_value(json_object_get(marker, "format"));
    return id && g_uuid_string_is_valid(id) ? g_strdup(id) : NULL;
}

/* Whether the clone has one of the commits that the remote lists, or it lists none. */
static gboolean shares_history(Exchange *exchange)
{
    Repo *mirror = mirror_repo(exchange->mirror);
    const ObjectId top = repo_folder_at(mirror, &exchange->top, LAYOUT_LANDMARKS);
    g_autoptr(GArray) folders = repo_compare_folders(mirror, &(ObjectId){0}, &top, NULL);
    gboolean listed = FALSE;

    for (guint i = 0; folders && i < folders->len; i++) {
        const Difference *folder = &g_array_index(folders, Difference, i);
        g_autoptr(GArray) files =
            is_hex(folder->name, LAYOUT_SPREAD)
                ? repo_compare_folders(mirror, &(ObjectId){0}, &folder->folder, NULL)
                : NULL;

        for (guint k = 0; files && k < files->len; k++) {
            const char *commit = g_array_index(files, Difference, k).name;
            if (!is_hex(commit, COMMIT_ID_LENGTH))
                continue;
            if (repo_has_commit(exchange->project->repo, commit))
                return TRUE;
            listed = TRUE;
        }
    }
    return !listed;
}

/* A fork has the project's commits too. But a newcomer may have given an emptied remote a new id,
 * so that is no reason to refuse where one side has no journals, or both have the same one. */
static gboolean may_merge(Exchange *exchange)
{
    Repo *mirror = mirror_repo(exchange->mirror);
    const ObjectId theirs = repo_folder_at(mirror, &exchange->top, LAYOUT_JOURNALS);
    g_autoptr(GPtrArray) ours = store_journals(exchange->store, "", NULL, NULL);

    for (guint i = 0; ours && i < ours->len; i++) {
        g_autofree char *path = layout_journal(ours->pdata[i]);
        const ObjectId folder = repo_folder_at(mirror, &exchange->top, path);
        if (!object_id_is_zero(&folder))
            return TRUE;
    }
    return object_id_is_zero(&theirs) || store_holdings(exchange->store).entries == 0;
}

char *exchange_identify(Exchange *exchange, const Remote *known, const char *url, GError **error)
{
    g_autofree char *shown = url_for_display(url);
    json_int_t format = 0;
    g_autofree char *theirs = read_marker(exchange, &format);
    const gboolean same =
        known && (theirs ? g_str_equal(known->project, theirs) : g_str_equal(known->url, url));

    if (theirs && format > LAYOUT_FORMAT) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NEWER,
                    "A later release of Fagan laid out “%s”. Upgrade to sync with it.", shown);
    } else if (known && theirs && !same && !may_merge(exchange)) {
        g_set_error(
            error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
            "“%s” holds the records of another project, so nothing was sent or taken. If it "
            "is the same one, begun anew, run “fagan remote forget” and sync with it again.",
            shown);
    } else if (!same && !shares_history(exchange)) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "“%s” holds the records of another project, so nothing was sent or taken: this "
                    "clone has none of its commits. If it is the same one, fetch the code first "
                    "(with --unshallow in a shallow clone).",
                    shown);
    } else if (theirs) {
        return g_steal_pointer(&theirs);
    } else {
        return known ? g_strdup(known->project) : store_id(exchange->store);
    }
    return NULL;
}

static void put_text(Exchange *exchange, const char *path, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));

    mirror_put(exchange->mirror, path, bytes);
}

int exchange_put_marker(Exchange *exchange, const char *project)
{
    g_autofree char *theirs = read_marker(exchange, &(json_int_t){0});
    g_autofree char *marker =
        g_strdup_printf("{\"format\":%d,\"project\":\"%s\"}\n", LAYOUT_FORMAT, project);

    if (theirs)
        return 0;
    put_text(exchange, LAYOUT_MARKER, marker);
    put_text(exchange, LAYOUT_README, README);
    return 2;
}
