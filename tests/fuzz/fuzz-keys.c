/* A public key, and a file of allowed signers. */
#include "target.h"

#include "inspection/keys.h"

static void check_key(const char *key)
{
    g_autofree char *fingerprint = key_fingerprint(key);
    g_autofree char *again = key_read(key, NULL);

    assert_utf8(key);
    g_assert_nonnull(fingerprint);
    g_assert_cmpstr(again, ==, key);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autofree char *key = key_read(text, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) signers = allowed_signers_read((const char *)data, size, &error);

    g_free(key_fingerprint(text));
    if (key)
        check_key(key);
    g_assert_true((signers != NULL) != (error != NULL));
    if (error)
        assert_utf8(error->message);
    for (guint i = 0; signers && i < signers->len; i++) {
        const AllowedSigner *signer = signers->pdata[i];
        assert_utf8(signer->email);
        check_key(signer->key);
    }
    return 0;
}
