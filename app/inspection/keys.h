/* SSH public keys, as text. Checking a signature is ssh-keygen's business. */
#pragma once

#include <glib.h>

/* "TYPE BASE64", from a line that holds one, such as that of a .pub file. */
char *key_read(const char *text, GError **error);

/* "SHA256:…", as ssh-keygen has it. NULL if that is no key. */
char *key_fingerprint(const char *key);

typedef struct {
    char *email;
    char *key;
} AllowedSigner;

/* Reads a file in the form of ssh-keygen's allowed signers, into an array that owns them. */
GPtrArray *allowed_signers_read(const char *text, gsize length, GError **error);
