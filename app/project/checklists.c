/* Finds checklists: the shipped ones, and the team's, which take precedence. */
#include "project/team-file.h"

#include "inspection/wording.h"

#include <gio/gio.h>
#include <string.h>

#define SHIPPED "/org/fagan/checklists/"

char *checklist_name(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    char *name = in_lower_case(valid);

    if (g_str_has_suffix(name, ".md"))
        name[strlen(name) - strlen(".md")] = '\0';
    return name;
}

TeamFile *team_files_find(const GPtrArray *files, const char *name)
{
    for (guint i = 0; i < files->len; i++) {
        if (g_str_equal(((TeamFile *)files->pdata[i])->name, name))
            return files->pdata[i];
    }
    return NULL;
}

static void add_shipped(const Project *project, GPtrArray *files)
{
    g_auto(GStrv) children = g_resources_enumerate_children(SHIPPED, 0, NULL);

    for (GStrv child = children; *child; child++) {
        g_autofree char *name = checklist_name(*child);
        g_autofree char *resource = g_strconcat(SHIPPED, *child, NULL);
        TeamFile *file =
            team_file_new(project, name, g_strconcat(CHECKLISTS_PATH "/", *child, NULL));

        file->shipped = TRUE;
        team_file_fill(file, g_resources_lookup_data(resource, 0, NULL), NULL);
        g_ptr_array_add(files, file);
    }
}

/* Editors leave hidden files beside the ones that they have open. */
static gboolean is_checklist(const char *base)
{
    const char *ending = strrchr(base, '.');

    return *base != '.' && !strchr(base, '/') && ending && g_ascii_strcasecmp(ending, ".md") == 0 &&
           g_ascii_strcasecmp(base, "readme.md") != 0;
}

/* From the work tree, unless it is `committed`. */
static void add_own(Project *project, GPtrArray *files, const char *base, const TreeFile *committed)
{
    g_autofree char *name = checklist_name(base);
    TeamFile *former = team_files_find(files, name);
    TeamFile *file = team_file_new(project, name, g_strconcat(CHECKLISTS_PATH "/", base, NULL));
    GError *problem = NULL;
    GBytes *text = NULL;

    if (former && former->own)
        g_set_error(&problem, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "%s and %s are both the checklist “%s”. Rename one.", former->path, file->path,
                    name);
    else if (committed)
        text = repo_read(project->repo, committed, &problem);
    else
        text = team_path_read(project, file->path, &problem);
    team_file_fill(file, text, problem);
    file->own = TRUE;
    file->shipped = former && former->shipped;
    g_ptr_array_remove(files, former);
    g_ptr_array_add(files, file);
}

/* A bare repository has them only in its commits, and so may a sparse checkout. Writing one there
 * would make a folder that hides the rest. */
static void add_committed(Project *project, GPtrArray *files)
{
    g_autoptr(GArray) tree = team_committed_files(project, NULL);
    gboolean any = FALSE;

    for (guint i = 0; tree && i < tree->len; i++) {
        const TreeFile *file = &g_array_index(tree, TreeFile, i);
        if (g_str_has_prefix(file->path, CHECKLISTS_PATH "/") &&
            is_checklist(file->path + strlen(CHECKLISTS_PATH "/"))) {
            add_own(project, files, file->path + strlen(CHECKLISTS_PATH "/"), file);
            any = TRUE;
        }
    }
    for (guint i = 0; any && i < files->len; i++) {
        TeamFile *file = files->pdata[i];
        if (!file->locked)
            file->locked = g_strdup("The folder " CHECKLISTS_PATH " is in HEAD, but not in the "
                                    "work tree. Check it out, or commit its removal.");
    }
}

/* Any shipped checklist might be replaced in a folder that cannot be read, so none is trusted. */
static void add_on_disk(Project *project, GPtrArray *files)
{
    g_autofree char *on_disk = team_path_on_disk(project, CHECKLISTS_PATH);
    g_autoptr(GError) problem = NULL;
    g_autoptr(GDir) folder = team_path_check(project, CHECKLISTS_PATH, &problem)
                                 ? g_dir_open(on_disk, 0, &problem)
                                 : NULL;

    for (guint i = 0; problem && i < files->len; i++)
        team_file_fill(files->pdata[i], NULL, g_error_copy(problem));
    for (const char *base; folder && (base = g_dir_read_name(folder));) {
        if (is_checklist(base))
            add_own(project, files, base, NULL);
    }
}

static int compare_names(gconstpointer one, gconstpointer other)
{
    return strcmp((*(TeamFile *const *)one)->name, (*(TeamFile *const *)other)->name);
}

GPtrArray *project_checklist_files(Project *project)
{
    GPtrArray *files = g_ptr_array_new_with_free_func((GDestroyNotify)team_file_free);

    add_shipped(project, files);
    if (team_path_exists(project, CHECKLISTS_PATH))
        add_on_disk(project, files);
    else
        add_committed(project, files);
    g_ptr_array_sort(files, compare_names);
    return files;
}

TeamFile *checklist_file(Project *project, const char *name, GError **error)
{
    g_autoptr(GPtrArray) files = project_checklist_files(project);
    g_autofree char *key = checklist_name(name ? name : "");
    g_autoptr(GString) names = g_string_new(NULL);

    for (guint i = 0; i < files->len; i++) {
        const TeamFile *file = files->pdata[i];
        if (g_str_equal(file->name, key))
            return g_ptr_array_steal_index(files, i);
        g_string_append_printf(names, "%s%s", i ? ", " : "", file->name);
    }
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                "There is no checklist “%s”. There are %s; add your own as " CHECKLISTS_PATH
                "/NAME.md.",
                name ? name : "", names->str);
    return NULL;
}

TeamFile *checklist_file_new(const Project *project, const GPtrArray *files, const char *name)
{
    TeamFile *file = team_file_new(project, name, g_strdup_printf(CHECKLISTS_PATH "/%s.md", name));

    team_file_fill(file, g_bytes_new(NULL, 0), NULL);
    for (guint i = 0; i < files->len && !file->locked; i++) {
        const TeamFile *other = files->pdata[i];
        if (!other->own) /* so it is the folder that is at fault */
            file->locked = g_strdup(other->locked);
    }
    return file;
}

Checklist *team_file_checklist(const TeamFile *file, GError **error)
{
    if (!file->text)
        g_set_error_literal(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, file->locked);
    return file->text ? checklist_parse(file->name, file->text, error) : NULL;
}

const char *team_file_origin(const TeamFile *file)
{
    if (!file->own)
        return "shipped";
    return file->shipped ? "changed" : "team";
}

GPtrArray *project_checklists(Project *project, GPtrArray *problems)
{
    GPtrArray *checklists = g_ptr_array_new_with_free_func((GDestroyNotify)checklist_free);
    g_autoptr(GPtrArray) files = project_checklist_files(project);

    for (guint i = 0; i < files->len; i++) {
        g_autoptr(GError) error = NULL;
        Checklist *checklist = team_file_checklist(files->pdata[i], &error);
        if (checklist)
            g_ptr_array_add(checklists, checklist);
        else if (!g_ptr_array_find_with_equal_func(problems, error->message, g_str_equal, NULL))
            g_ptr_array_add(problems, g_strdup(error->message));
    }
    return checklists;
}

Checklist *project_checklist(Project *project, const char *name, GError **error)
{
    g_autoptr(TeamFile) file = checklist_file(project, name, error);

    return file ? team_file_checklist(file, error) : NULL;
}
