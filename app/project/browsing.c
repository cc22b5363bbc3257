#include "project/browsing.h"

#include "inspection/wording.h"
#include "project/internal.h"
#include "project/parallel.h"

#include <string.h>

typedef struct {
    Project *project;
    Inspection *inspection;
    GArray *tree; /* TreeFile; NULL if the commit is gone */
    char *path;   /* of the request's place, or NULL */
    Place place;
    gboolean has_lines;
} Revision;

static void revision_clear(Revision *revision)
{
    g_clear_pointer(&revision->inspection, inspection_free);
    g_clear_pointer(&revision->tree, g_array_unref);
    g_free(revision->path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Revision, revision_clear)

static gboolean revision_has(gconstpointer data, const char *path)
{
    const Revision *revision = data;

    return inspection_material(revision->inspection, path) ||
           (revision->tree && tree_find(revision->tree, path));
}

static char *words_for_loss(const Revision *revision)
{
    return g_strdup_printf("Commit %.*s is no longer in this repository, so only the inspection's "
                           "own files can be read. Fetch it to reach the rest.",
                           SHORT_ID, revision->inspection->commit);
}

static gboolean read_place(Revision *revision, const Request *request, GError **error)
{
    const char *colon = strrchr(request->place, ':');
    g_autofree char *whole =
        project_path(revision->project, request, request->place, revision_has, revision);
    const gboolean has_lines = colon && !revision_has(revision, whole);
    g_autofree char *typed =
        has_lines ? g_strndup(request->place, colon - request->place) : g_strdup(request->place);
    g_autofree char *loss = words_for_loss(revision);

    revision->path = project_path(revision->project, request, typed, revision_has, revision);
    revision->place.path = revision->path;
    revision->has_lines = has_lines;
    if (!revision_has(revision, revision->path))
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "“%s” is not a file of the frozen revision.%s%s", typed,
                      revision->tree ? "" : " ", revision->tree ? "" : loss);
    return !has_lines || place_parse_lines(&revision->place, colon + 1) ||
           refuse(error, FAGAN_ERROR_INVALID,
                  "“%s” is not a line. Write PATH:LINE or PATH:FIRST-LAST.", colon + 1);
}

static gboolean revision_open(Revision *revision, const Request *request, GError **error)
{
    revision->inspection = project_load(revision->project, request->inspection, error);
    if (!revision->inspection)
        return FALSE;
    revision->tree = repo_list_files(revision->project->repo, revision->inspection->commit, NULL);
    return !request->place || read_place(revision, request, error);
}

Document *project_browse(Project *project, const Request *request, GError **error)
{
    g_auto(Revision) revision = {.project = project};

    if (!request->place || strcmp(request->place, "-") == 0)
        return project_listing(project, request, error);
    if (!revision_open(&revision, request, error))
        return NULL;
    if (inspection_material(revision.inspection, revision.path))
        return project_listing(project, request, error);
    g_autoptr(GBytes) bytes =
        repo_read(project->repo, tree_find(revision.tree, revision.path), error);
    if (!bytes)
        return NULL;
    const char *refusal = scan_refusal(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    if (refusal) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "“%s” cannot be shown: %s.",
                    revision.path, refusal);
        return NULL;
    }
    g_autoptr(Source) source = source_new(revision.path, bytes);
    if (revision.has_lines && !place_check(revision.place, source->n_lines, error))
        return NULL;
    Document *document = document_new(revision.inspection->title,
                                      g_strdup_printf("At commit %s", revision.inspection->commit));
    document_add_listing(document, source,
                         revision.has_lines ? revision.place : (Place){NULL, 1, source->n_lines});
    return document;
}

typedef struct {
    const Revision *revision;
    const char *name;
    gboolean member;
    GMutex lock; /* over the two below */
    GArray *targets;
    int unread; /* files that a partial clone lacks */
} Hunt;

static void target_clear(gpointer target)
{
    source_unref(((Target *)target)->source);
}

static gboolean is_header(const char *path)
{
    const char *dot = strrchr(path, '.');

    return !dot || g_ascii_tolower(dot[1]) != 'c';
}

static void search_file(Hunt *hunt, const char *path, GBytes *bytes, gboolean frozen)
{
    const Place use = hunt->revision->place;
    const gboolean used_here = g_strcmp0(path, use.path) == 0;
    const gboolean in_sight = is_header(path) || (use.path ? used_here : frozen);
    gsize length = 0;
    const char *text = g_bytes_get_data(bytes, &length);
    g_autoptr(Source) source = NULL;

    if (length == 0 || !memmem(text, length, hunt->name, strlen(hunt->name)))
        return;
    g_autoptr(GArray) found = definitions_find(text, length, language_of_path(path), hunt->name,
                                               used_here ? use.first : 0);
    if (found->len > 0)
        source = source_new(path, bytes);
    g_mutex_lock(&hunt->lock);
    for (guint i = 0; i < found->len; i++) {
        const Definition definition = g_array_index(found, Definition, i);
        const Target target = {source_ref(source), definition, frozen,
                               !in_sight && !definition.linked};
        g_array_append_val(hunt->targets, target);
    }
    g_mutex_unlock(&hunt->lock);
}

static gboolean search_record(Hunt *hunt, GError **error)
{
    const GPtrArray *materials = hunt->revision->inspection->materials;

    for (guint i = 0; i < materials->len; i++) {
        const Material *material = materials->pdata[i];
        if (language_of_path(material->path) == LANGUAGE_OTHER)
            continue;
        g_autoptr(GBytes) bytes =
            store_material(hunt->revision->project->store, material->hash, error);
        if (!bytes)
            return FALSE;
        search_file(hunt, material->path, bytes, TRUE);
    }
    return TRUE;
}

static void search_tree_file(gpointer data, guint item, Repo *repo)
{
    Hunt *hunt = data;
    const TreeFile *file = &g_array_index(hunt->revision->tree, TreeFile, item);

    if (language_of_path(file->path) == LANGUAGE_OTHER ||
        inspection_material(hunt->revision->inspection, file->path))
        return;
    g_autoptr(GBytes) bytes = repo_read(repo, file, NULL);
    if (bytes)
        search_file(hunt, file->path, bytes, FALSE);
    else
        g_atomic_int_inc(&hunt->unread);
}

/* Only the targets with the least doubt are offered. */
static int doubt_of(const Hunt *hunt, const Target *target)
{
    enum { NEAREST, SURE, DECLARED, HIDDEN, OTHER_SORT };
    const DefinitionKind kind = target->definition.kind;

    if (hunt->member != (kind == DEFINITION_MEMBER))
        return OTHER_SORT + target->hidden;
    if (kind == DEFINITION_LOCAL)
        return NEAREST;
    if (target->hidden)
        return HIDDEN;
    return kind == DEFINITION_DECLARATION ? DECLARED : SURE;
}

static int nearness_of(const Hunt *hunt, const Target *target)
{
    return 2 * (g_strcmp0(target->source->path, hunt->revision->path) == 0) + target->frozen;
}

static int compare_targets(gconstpointer first, gconstpointer second, gpointer hunt)
{
    const Target *one = first;
    const Target *other = second;

    if (doubt_of(hunt, one) != doubt_of(hunt, other))
        return doubt_of(hunt, one) - doubt_of(hunt, other);
    if (nearness_of(hunt, one) != nearness_of(hunt, other))
        return nearness_of(hunt, other) - nearness_of(hunt, one);
    return place_compare((Place){one->source->path, one->definition.line, 0},
                         (Place){other->source->path, other->definition.line, 0});
}

static void keep_likeliest(Hunt *hunt)
{
    guint kept = 0;

    g_array_sort_with_data(hunt->targets, compare_targets, hunt);
    const Target *targets = hunt->targets->len ? &g_array_index(hunt->targets, Target, 0) : NULL;
    while (kept < hunt->targets->len && doubt_of(hunt, &targets[kept]) == doubt_of(hunt, targets))
        kept++;
    g_array_set_size(hunt->targets, kept);
}

static char *caveat_of(const Hunt *hunt)
{
    if (!hunt->revision->tree)
        return words_for_loss(hunt->revision);
    return hunt->unread == 0
               ? NULL
               : g_strdup_printf("This clone lacks %d file%s of the commit, which went unsearched.",
                                 hunt->unread, plural(hunt->unread));
}

static gboolean hunt_down(Hunt *hunt, Lookup *lookup, GError **error)
{
    const GArray *tree = hunt->revision->tree;

    if (!*hunt->name)
        return refuse(error, FAGAN_ERROR_INVALID, "Give a name to look for.");
    if (!search_record(hunt, error) ||
        !parallel_run(&(Parallel){search_tree_file, hunt, tree ? tree->len : 0, .run = 32,
                                  .repo = hunt->revision->project->repo},
                      error))
        return FALSE;
    keep_likeliest(hunt);
    lookup->caveat = caveat_of(hunt);
    return lookup->targets->len > 0 ||
           refuse(error, FAGAN_ERROR_NOT_FOUND, "No definition of “%s” was found. %s", hunt->name,
                  lookup->caveat ? lookup->caveat : "It may come from a library or a macro.");
}

Lookup *project_look_up(Project *project, const Request *request, GError **error)
{
    g_auto(Revision) revision = {.project = project};
    g_autoptr(Lookup) lookup = g_new0(Lookup, 1);
    const gsize mark = strspn(request->name, ".->");

    lookup->targets = g_array_new(FALSE, FALSE, sizeof(Target));
    g_array_set_clear_func(lookup->targets, target_clear);
    Hunt hunt = {&revision, request->name + mark, mark > 0, .targets = lookup->targets};
    g_mutex_init(&hunt.lock);
    const gboolean found = request_check(request, error) &&
                           revision_open(&revision, request, error) &&
                           hunt_down(&hunt, lookup, error);
    g_mutex_clear(&hunt.lock);
    return found ? g_steal_pointer(&lookup) : NULL;
}

void lookup_free(Lookup *lookup)
{
    g_array_unref(lookup->targets);
    g_free(lookup->caveat);
    g_free(lookup);
}
