#include "git/signing.h"

#include "git/handles.h"
#include "inspection/error.h"
#include "inspection/keys.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

/* So that no signature made for another purpose counts here, or the other way round. */
#define NAMESPACE "fagan"

static void own_key_free(gpointer data)
{
    OwnKey *own = data;

    g_free(own->key);
    g_free(own->path);
    g_free(own);
}

static void add_key(GPtrArray *keys, const char *line, const char *path)
{
    const OwnKey own = {key_read(line, NULL), NULL};

    if (!own.key)
        return;
    OwnKey *added = g_memdup2(&own, sizeof own);
    added->path = g_strdup(path);
    g_ptr_array_add(keys, added);
}

/* `path` is that of either half. A public key with no private one beside it is someone else's. */
static void add_pair(GPtrArray *keys, const char *path)
{
    g_autofree char *private =
        g_strndup(path, strlen(path) - (g_str_has_suffix(path, ".pub") ? strlen(".pub") : 0));
    g_autofree char *public = g_strconcat(private, ".pub", NULL);
    g_autofree char *line = NULL;

    if (g_file_test(private, G_FILE_TEST_IS_REGULAR) &&
        g_file_test(public, G_FILE_TEST_IS_REGULAR) &&
        g_file_get_contents(public, &line, NULL, NULL))
        add_key(keys, line, public);
}

static int compare_names(gconstpointer one, gconstpointer other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

GPtrArray *signing_keys_on_disk(Repo *repo)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(own_key_free);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = g_build_filename(g_get_home_dir(), ".ssh", NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autofree char *named = repo_config(repo, "--path", "user.signingkey");

    add_pair(keys, named);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (g_str_has_suffix(name, ".pub"))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
    g_ptr_array_sort(paths, compare_names);
    for (guint i = 0; i < paths->len; i++)
        add_pair(keys, paths->pdata[i]);
    return keys;
}

GPtrArray *signing_keys_in_agent(void)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(own_key_free);
    g_autofree char *listed =
        program_run(&(Program){.arguments = (const char *[]){"ssh-add", "-L", NULL}}, NULL);
    g_auto(GStrv) lines = g_strsplit(listed ? listed : "", "\n", 0);

    for (GStrv line = lines; *line; line++)
        add_key(keys, *line, NULL);
    return keys;
}

/* The message is in a file, since ssh-keygen asks for a passphrase at its standard input. */
static char *sign_in(const char *folder, const OwnKey *key, GBytes *message, Prompting prompting,
                     GError **error)
{
    g_autofree char *public = g_build_filename(folder, "key.pub", NULL);
    g_autofree char *file = g_build_filename(folder, "entry", NULL);
    g_autofree char *signed_file = g_strconcat(file, ".sig", NULL);
    const char *arguments[] = {"ssh-keygen", "-q",      "-Y", "sign",
                               "-n",         NAMESPACE, "-f", key->path ? key->path : public,
                               file,         NULL};
    const gboolean written =
        g_file_set_contents_full(public, key->key, -1, 0, 0600, error) &&
        g_file_set_contents_full(file, g_bytes_get_data(message, NULL),
                                 (gssize)g_bytes_get_size(message), 0, 0600, error);
    g_autofree char *output =
        written ? program_run(&(Program){.arguments = arguments, .prompting = prompting}, error)
                : NULL;
    char *signature = NULL;

    if (output)
        g_file_get_contents(signed_file, &signature, NULL, error);
    g_unlink(public);
    g_unlink(file);
    g_unlink(signed_file);
    return signature;
}

char *signing_sign(const OwnKey *key, GBytes *message, Prompting prompting, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autofree char *folder = g_dir_make_tmp("fagan-XXXXXX", &failure);
    char *signature = folder ? sign_in(folder, key, message, prompting, &failure) : NULL;

    if (folder)
        g_rmdir(folder);
    if (!signature)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_FAILED,
                    "This could not be signed, and so is not recorded. %s. If your key has a "
                    "passphrase, run ssh-add first.",
                    failure->message);
    return signature;
}

gboolean signing_check(const char *fingerprint, const char *signature, GBytes *message,
                       GError **error)
{
    g_autoptr(GBytes) armour = g_bytes_new_static(signature, strlen(signature));
    const Program check = {.arguments = (const char *[]){"ssh-keygen", "-Y", "check-novalidate",
                                                         "-n", NAMESPACE, "-s", "/dev/fd/3", NULL},
                           .input = program_input_new(message),
                           .third = program_input_new(armour),
                           .prompting = ASK_NOBODY,
                           .saying_no = "Could not verify signature"};
    g_autoptr(GError) failure = NULL;
    g_autofree char *output = program_run(&check, &failure);
    const char *last_word = output ? strrchr(g_strchomp(output), ' ') : NULL;

    close(check.input);
    close(check.third);
    if (failure)
        return refuse(error, FAGAN_ERROR_FAILED, "Signatures cannot be checked. %s.",
                      failure->message);
    return last_word && g_str_equal(last_word + 1, fingerprint);
}
