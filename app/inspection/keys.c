#include "inspection/keys.h"

#include "inspection/error.h"
#include "inspection/lines.h"
#include "inspection/person.h"

#include <string.h>

enum { MAX_KEY_CHARACTERS = 4000, MAX_SIGNERS = 1000 };

/* A key's bytes start with the length and the name of its type. */
static GBytes *decode(const char *type, const char *base64)
{
    const gsize named = strlen(type);
    gsize length = 0;
    g_autofree guchar *bytes = g_base64_decode(base64, &length);
    g_autofree char *again = g_base64_encode(bytes, length);

    if (length <= named + 4 || !g_str_equal(again, base64) || strstr(type, "-cert-") ||
        memcmp(bytes, (const guchar[]){0, 0, 0, named}, 4) != 0 ||
        memcmp(bytes + 4, type, named) != 0)
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&bytes), length);
}

/* The index of the word that names a key's type, or -1. */
static int find_key(GStrv words)
{
    for (int i = 0; words[i] && words[i + 1]; i++) {
        g_autoptr(GBytes) bytes = *words[i] && strlen(words[i + 1]) <= MAX_KEY_CHARACTERS
                                      ? decode(words[i], words[i + 1])
                                      : NULL;
        if (bytes)
            return i;
    }
    return -1;
}

static GStrv split_words(const char *text, gssize length)
{
    g_autofree char *valid = g_utf8_make_valid(text, length);

    return g_regex_split_simple("[\\s\\x{A0}\\x{FEFF}]+", g_strstrip(valid), 0, 0);
}

char *key_read(const char *text, GError **error)
{
    g_auto(GStrv) words = split_words(text, -1);
    const int at = find_key(words);

    if (at >= 0)
        return g_strjoin(" ", words[at], words[at + 1], NULL);
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                strstr(text, "PRIVATE KEY")
                    ? "That is a private key, which stays with its owner. Give the .pub file."
                    : "That is no SSH public key. Give a .pub file, or the line that is in it.");
    return NULL;
}

char *key_fingerprint(const char *key)
{
    g_auto(GStrv) words = g_strsplit(key ? key : "", " ", 0);
    g_autoptr(GBytes) bytes =
        g_strv_length(words) == 2 && find_key(words) == 0 ? decode(words[0], words[1]) : NULL;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    gsize length = sizeof digest;

    if (!bytes)
        return NULL;
    g_checksum_update(sum, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    g_checksum_get_digest(sum, digest, &length);
    g_autofree char *base64 = g_base64_encode(digest, length);
    return g_strdup_printf("SHA256:%.*s", (int)strcspn(base64, "="), base64);
}

static void allowed_signer_free(gpointer data)
{
    AllowedSigner *signer = data;

    g_free(signer->email);
    g_free(signer->key);
    g_free(signer);
}

static gboolean read_signer(const TextLine *line, GPtrArray *signers, GError **error)
{
    g_auto(GStrv) words = split_words(line->start, line->end - line->start);

    if (!words[0] || !*words[0] || *words[0] == '#')
        return TRUE;
    const int at = find_key(words);
    if (at < 1)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "Write an email address, and then the line of that person's .pub file.");
    for (int i = 1; i < at; i++) {
        if (!g_regex_match_simple("^namespaces=\"[^\"]*\"$", words[i], G_REGEX_CASELESS, 0))
            return refuse(error, FAGAN_ERROR_INVALID,
                          "Fagan cannot keep to “%s”. Leave only the addresses and the key.",
                          words[i]);
    }
    g_auto(GStrv) people = g_strsplit(g_strdelimit(words[0], "\"", ' '), ",", MAX_SIGNERS);
    for (GStrv each = people; *each; each++) {
        g_autofree char *person = person_parse(*each, error);
        if (!person)
            return FALSE;
        if (strpbrk(person, "*?!"))
            return refuse(error, FAGAN_ERROR_INVALID, "“%s” is a pattern. Name each person.",
                          person);
        const AllowedSigner signer = {g_steal_pointer(&person),
                                      g_strjoin(" ", words[at], words[at + 1], NULL)};
        g_ptr_array_add(signers, g_memdup2(&signer, sizeof signer));
    }
    return signers->len <= MAX_SIGNERS ||
           refuse(error, FAGAN_ERROR_INVALID, "A project has at most %d signers.", MAX_SIGNERS);
}

GPtrArray *allowed_signers_read(const char *text, gsize length, GError **error)
{
    g_autoptr(GPtrArray) signers = g_ptr_array_new_with_free_func(allowed_signer_free);
    g_autoptr(GArray) lines = lines_split(text, length);

    for (guint i = 0; i < lines->len; i++) {
        if (!read_signer(&g_array_index(lines, TextLine, i), signers, error)) {
            g_prefix_error(error, "Line %u: ", i + 1);
            return NULL;
        }
    }
    return g_steal_pointer(&signers);
}
