/* Finds checklists: the shipped ones, and the team's, which take precedence. */
#include "project/internal.h"
#include "project/team.h"

#include "inspection/wording.h"

#include <gio/gio.h>
#include <string.h>

#define SHIPPED "resource:///org/fagan/checklists"
#define TEAM ".fagan/checklists"

/* The name of a checklist's file or, as typed, of the checklist: lower case and without ".md". */
static char *name_of(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    char *name = g_utf8_strdown(valid, -1);

    if (g_str_has_suffix(name, ".md"))
        name[strlen(name) - strlen(".md")] = '\0';
    return name;
}

static void find_in(GTree *files, GFile *folder)
{
    g_autoptr(GFileEnumerator) children = g_file_enumerate_children(
        folder, "standard::name,standard::type", G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
    GFileInfo *info = NULL;
    GFile *child = NULL;

    while (children && g_file_enumerator_iterate(children, &info, &child, NULL, NULL) && info) {
        const char *ending = strrchr(g_file_info_get_name(info), '.');
        if (g_file_info_get_file_type(info) == G_FILE_TYPE_REGULAR && ending &&
            g_ascii_strcasecmp(ending, ".md") == 0)
            g_tree_replace(files, name_of(g_file_info_get_name(info)), g_object_ref(child));
    }
}

static int compare_names(gconstpointer one, gconstpointer other, gpointer unused)
{
    return strcmp(one, other);
}

/* Maps each name to its GFile. No link is followed: a repository must not get a file from
 * elsewhere frozen into a record. */
static GTree *find_all(const Project *project)
{
    GTree *files = g_tree_new_full(compare_names, NULL, g_free, g_object_unref);
    GVfs *vfs = g_vfs_get_local();
    const char *work = repo_work_directory(project->repo);
    g_autoptr(GFile) shipped = g_vfs_get_file_for_uri(vfs, SHIPPED);

    find_in(files, shipped);
    if (work) {
        g_autofree char *path = g_build_filename(work, TEAM, NULL);
        g_autoptr(GFile) team = g_vfs_get_file_for_path(vfs, path);
        g_autofree char *parent = g_path_get_dirname(path);
        if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
            !g_file_test(parent, G_FILE_TEST_IS_SYMLINK))
            find_in(files, team);
    }
    return files;
}

static Checklist *read_checklist(const char *name, GFile *file, GError **error)
{
    g_autoptr(GBytes) text = g_file_load_bytes(file, NULL, NULL, error);

    return text ? checklist_parse(name, text, error) : NULL;
}

GPtrArray *project_checklists(Project *project, GPtrArray *problems)
{
    GPtrArray *checklists = g_ptr_array_new_with_free_func((GDestroyNotify)checklist_free);
    g_autoptr(GTree) files = find_all(project);

    for (GTreeNode *node = g_tree_node_first(files); node; node = g_tree_node_next(node)) {
        g_autoptr(GError) error = NULL;
        Checklist *checklist =
            read_checklist(g_tree_node_key(node), g_tree_node_value(node), &error);
        if (checklist)
            g_ptr_array_add(checklists, checklist);
        else
            g_ptr_array_add(problems, g_strdup(error->message));
    }
    return checklists;
}

Checklist *project_checklist(Project *project, const char *name, GError **error)
{
    g_autoptr(GTree) files = find_all(project);
    g_autofree char *key = name_of(name);
    GFile *file = g_tree_lookup(files, key);
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    if (file)
        return read_checklist(key, file, error);
    for (GTreeNode *node = g_tree_node_first(files); node; node = g_tree_node_next(node))
        g_ptr_array_add(names, g_tree_node_key(node));
    g_autofree char *list = words_for_list(names);
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                "There is no checklist “%s”. There are %s; add your own as " TEAM "/NAME.md.", name,
                list);
    return NULL;
}
