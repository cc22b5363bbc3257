/* SSH signatures, made and checked by ssh-keygen -Y. */
#pragma once

#include "git/program.h"
#include "git/repo.h"

typedef struct {
    char *key;  /* the public one, as "TYPE BASE64" */
    char *path; /* of its .pub file; NULL if only the agent has it */
} OwnKey;

/* The keys that this user may be able to sign with, in an array that owns them: git's
 * user.signingkey, and those in ~/.ssh; or else those that the agent holds. */
GPtrArray *signing_keys_on_disk(Repo *repo);
GPtrArray *signing_keys_in_agent(void);

char *signing_sign(const OwnKey *key, GBytes *message, Prompting prompting, GError **error);

/* FALSE with no error if it is not that key's signature of the message. */
gboolean signing_check(const char *fingerprint, const char *signature, GBytes *message,
                       GError **error);
