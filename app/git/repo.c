#include "git/handles.h"

#include "git/program.h"
#include "inspection/error.h"

#include <git2/sys/repository.h>
#include <stdlib.h>
#include <string.h>

/* As it starts, Debian's libgit2 has mbed TLS parse all the system's certificates, which is half
 * the time of a short command. It makes no connection for Fagan, so this takes that function's
 * place. */
// NOLINTNEXTLINE(misc-use-internal-linkage)
int mbedtls_x509_crt_parse_file(void *chain, const char *path);
int mbedtls_x509_crt_parse_file(void *chain, const char *path)
{
    return 0;
}

static gpointer start_once(gpointer unused)
{
    const char *extensions[] = {"worktreeconfig", "partialclone", "preciousobjects",
                                "relativeworktrees"};

    git_libgit2_init();
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, G_N_ELEMENTS(extensions));
    /* zlib's checksum already catches damage, and hashing each blob again triples a read. */
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    /* A walk through history reads each tree twice in a row, and none again. */
    git_libgit2_opts(GIT_OPT_SET_CACHE_OBJECT_LIMIT, GIT_OBJECT_TREE, (size_t)1 << 20);
    git_libgit2_opts(GIT_OPT_SET_CACHE_MAX_SIZE, (ssize_t)16 << 20);
    return NULL;
}

void libgit2_start(void)
{
    static GOnce once = G_ONCE_INIT;

    g_once(&once, start_once, NULL);
}

static const char *last_cause(void)
{
    return git_error_last() ? git_error_last()->message : "unknown cause";
}

static gboolean explain_open(const char *directory, int status, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(directory, NULL);
    g_autofree char *shown = g_filename_display_name(absolute);
    const char *cause = last_cause();

    if (!g_file_test(directory, G_FILE_TEST_EXISTS))
        return refuse(error, FAGAN_ERROR_NOT_FOUND, "There is no folder “%s”.", shown);
    if (status == GIT_EOWNER || strstr(cause, "safe.directory"))
        return refuse(
            error, FAGAN_ERROR_FAILED,
            "The repository at “%s” belongs to another user. If you trust it, add its "
            "top folder to safe.directory in your global git configuration; “*” is not enough.",
            shown);
    if (strstr(cause, "objectformat") || strstr(cause, "refstorage"))
        return refuse(error, FAGAN_ERROR_FAILED,
                      "The repository at “%s” uses %s, which Fagan cannot read.", shown,
                      strstr(cause, "objectformat") ? "SHA-256 object names" : "reftable");
    if (status == GIT_ENOTFOUND)
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "“%s” is not in a git repository. Choose a folder that is, or run “git init” "
                      "there and commit the code.",
                      shown);
    return refuse(error, FAGAN_ERROR_FAILED, "The repository at “%s” cannot be opened: %s.", shown,
                  cause);
}

Repo *repo_open(const char *directory, GError **error)
{
    g_autoptr(Repo) repo = g_new0(Repo, 1);
    g_autoptr(git_index) index = NULL;

    libgit2_start();
    const int status =
        git_repository_open_ext(&repo->handle, directory, GIT_REPOSITORY_OPEN_CROSS_FS, NULL);
    if (status != 0) {
        explain_open(directory, status, error);
        return NULL;
    }
    /* Only commits are read. The real index may be sparse or split, which libgit2 rejects. */
    if (git_index_new(&index) == 0)
        git_repository_set_index(repo->handle, index);
    return g_steal_pointer(&repo);
}

Repo *repo_reopen(const Repo *repo, GError **error)
{
    return repo_open(git_repository_path(repo->handle), error);
}

void repo_free(Repo *repo)
{
    git_repository_free(repo->handle);
    g_free(repo);
}

const char *repo_git_directory(const Repo *repo)
{
    return git_repository_commondir(repo->handle);
}

const char *repo_work_directory(const Repo *repo)
{
    return git_repository_workdir(repo->handle);
}

char *repo_name(const Repo *repo)
{
    const char *work = repo_work_directory(repo);

    return g_filename_display_basename(work ? work : repo_git_directory(repo));
}

char *repo_config(const Repo *repo, const char *option, const char *key)
{
    const char *arguments[] = {
        "git", "--git-dir", git_repository_path(repo->handle), "config", option, key, NULL};
    char *output = program_run(&(Program){.arguments = arguments, .prompting = ASK_NOBODY}, NULL);

    return output ? g_strchomp(output) : g_strdup("");
}

char *repo_user(Repo *repo)
{
    g_autofree char *found = repo_config(repo, "--get-regexp", "^user\\.(name|email)$");
    g_auto(GStrv) lines = g_strsplit(found, "\n", 0);
    const char *name = "";
    const char *email = "";

    for (GStrv line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "user.name "))
            name = *line + strlen("user.name ");
        else if (g_str_has_prefix(*line, "user.email "))
            email = *line + strlen("user.email ");
    }
    return *email ? g_strdup_printf("%s <%s>", name, email) : NULL;
}

Commit *commit_describe(git_commit *commit)
{
    Commit *described = g_new(Commit, 1);
    const char *summary = git_commit_summary(commit);

    described->id = g_strdup(git_oid_tostr_s(git_commit_id(commit)));
    described->summary = g_utf8_make_valid(summary ? summary : "", -1);
    described->author = g_utf8_make_valid(git_commit_author(commit)->name, -1);
    described->time = git_commit_time(commit);
    return described;
}

void commit_free(Commit *commit)
{
    g_free(commit->id);
    g_free(commit->summary);
    g_free(commit->author);
    g_free(commit);
}

Commit *repo_resolve(Repo *repo, const char *revision, GError **error)
{
    g_autoptr(git_object) object = NULL;
    g_autoptr(git_object) commit = NULL;
    const char *spec = revision ? revision : "HEAD";
    const int status = git_revparse_single(&object, repo->handle, spec);

    if (status == 0 && git_object_peel(&commit, object, GIT_OBJECT_COMMIT) == 0)
        return commit_describe((git_commit *)commit);
    if (strcmp(spec, "HEAD") == 0 && git_repository_head_unborn(repo->handle) == 1)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "This branch has no commits yet. Fagan inspects committed code, so commit it "
                    "first.");
    else if (status == GIT_EAMBIGUOUS)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "The revision “%s” is too short to name one commit. Give more of it.", spec);
    else
        g_set_error(
            error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
            "There is no revision “%s” in this repository. Give a commit, branch or tag; %s.", spec,
            git_repository_is_shallow(repo->handle) == 1
                ? "this clone is shallow, and “git fetch --unshallow” brings the older ones"
                : "fetch it first if it is a colleague's");
    return NULL;
}

git_commit *repo_lookup_commit(Repo *repo, const char *commit)
{
    git_commit *found = NULL;
    git_oid id;

    return git_oid_fromstr(&id, commit) == 0 && git_commit_lookup(&found, repo->handle, &id) == 0
               ? found
               : NULL;
}

git_tree *repo_lookup_tree(Repo *repo, const char *commit)
{
    g_autoptr(git_commit) found = repo_lookup_commit(repo, commit);
    git_tree *tree = NULL;

    return found && git_commit_tree(&tree, found) == 0 ? tree : NULL;
}

gboolean repo_has_commit(Repo *repo, const char *commit)
{
    g_autoptr(git_odb) objects = NULL;
    git_oid id;

    /* Most that are asked about are other projects', and each miss would list the packs again. */
    return git_oid_fromstr(&id, commit) == 0 && git_repository_odb(&objects, repo->handle) == 0 &&
           git_odb_exists_ext(objects, &id, GIT_ODB_LOOKUP_NO_REFRESH) == 1;
}

gboolean is_regular_file(const git_tree_entry *entry)
{
    const git_filemode_t mode = git_tree_entry_filemode(entry);

    return mode == GIT_FILEMODE_BLOB || mode == GIT_FILEMODE_BLOB_EXECUTABLE;
}

static int collect_file(const char *folder, const git_tree_entry *entry, void *files)
{
    if (is_regular_file(entry)) {
        TreeFile file = {.path = g_strconcat(folder, git_tree_entry_name(entry), NULL)};
        memcpy(file.blob.bytes, git_tree_entry_id(entry)->id, sizeof file.blob.bytes);
        g_array_append_val((GArray *)files, file);
    }
    return 0;
}

static void clear_file(gpointer file)
{
    g_free(((TreeFile *)file)->path);
}

static int compare_files(gconstpointer one, gconstpointer other)
{
    return strcmp(((const TreeFile *)one)->path, ((const TreeFile *)other)->path);
}

GArray *repo_list_files(Repo *repo, const char *commit, GError **error)
{
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(TreeFile));
    g_autoptr(git_tree) tree = repo_lookup_tree(repo, commit);

    g_array_set_clear_func(files, clear_file);
    if (!tree || git_tree_walk(tree, GIT_TREEWALK_PRE, collect_file, files) != 0) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_FAILED,
                    "The files of commit %.8s cannot be listed: %s. Check it out once, or run “git "
                    "fsck”.",
                    commit, last_cause());
        return NULL;
    }
    g_array_sort(files, compare_files);
    return g_steal_pointer(&files);
}

const TreeFile *tree_find(const GArray *files, const char *path)
{
    const TreeFile key = {.path = (char *)path};

    return files->len ? bsearch(&key, files->data, files->len, sizeof key, compare_files) : NULL;
}

GBytes *repo_read(Repo *repo, const TreeFile *file, GError **error)
{
    g_autoptr(git_blob) blob = NULL;
    git_oid id;

    git_oid_fromraw(&id, file->blob.bytes);
    if (git_blob_lookup(&blob, repo->handle, &id) != 0) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_FAILED,
                    "The repository lacks the text of “%s”. In a partial clone, check that "
                    "revision out once; otherwise run “git fsck”.",
                    file->path);
        return NULL;
    }
    const void *text = git_blob_rawcontent(blob);
    const gsize length = git_blob_rawsize(blob);
    return g_bytes_new_with_free_func(text, length, (GDestroyNotify)git_blob_free,
                                      g_steal_pointer(&blob));
}
