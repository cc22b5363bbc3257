/* What one tool says of the tests of one file, before it is known which text that is. */
#pragma once

#include "inspection/results.h"

constexpr int MOST_OUTCOMES = 10000; /* on one line */

typedef enum { MARK_COUNT, MARK_BRANCH, MARK_EFFECT, MARK_CHECKSUM } MarkKind;

/* Marks that differ only in `count` are one, as when a file was linked into several programs. */
typedef struct {
    gint64 count; /* how often the lines ran, or how many of the outcomes were seen */
    gint32 line;
    gint32 kind; /* a MarkKind */
    guint32 key; /* tells a line's outcomes apart; or is of its checksum */
    gint32 size; /* how many lines, or outcomes, it stands for */
} Mark;

typedef struct {
    char *tool;
    char *path;        /* as the tool spells it */
    gint64 written;    /* when the earliest file that has it was */
    json_t *mutated;   /* a "file" and the "config" of each mutation report, or NULL */
    json_t *functions; /* the rows of `cover`, or NULL */

    /* Private to this folder. */
    GArray *marks;
    guint merged;       /* how many there were when they last were */
    GHashTable *starts; /* of functions, as "FIRST LAST NAME" */
} Account;

Account *account_new(const char *tool, const char *path, gint64 written);
void account_free(Account *account);

/* A count below 0 is a counter that overflowed or raced, and is left out. */
void account_count(Account *account, gint64 line, gint64 lines, gint64 count);

/* Of `size` outcomes on a line, `seen` were. */
void account_outcomes(Account *account, gint64 line, MarkKind kind, guint32 key, gint64 seen,
                      gint64 size);

/* lcov's, of a line's text. */
void account_checksum(Account *account, gint64 line, const char *checksum, gsize length);

/* Where a function starts, and ends if `last` is not 0. */
void account_function(Account *account, const char *name, gsize length, gint64 first, gint64 last);
void account_add_mutants(Account *account, json_t *file, const json_t *config);

/* Adds what another, of the same tool, says. */
void account_merge(Account *account, const Account *other);

/* Sorts its marks, and leaves each once. */
void account_tidy(Account *account);

gboolean account_has_branches(const Account *account);

/* Whether it names the very text that it is about, and not just places in it. */
gboolean account_is_exact(const Account *account);

/* fitting.c: its result for that text. NULL if it is about another; the error's message is then a
 * clause. */
Result *account_settle(Account *account, const Source *source, gint64 made, GError **error);

guint32 key_of_text(const char *text, gsize length);

static inline gint64 counts_add(gint64 one, gint64 other)
{
    return one + MIN(other, G_MAXINT64 - one);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Account, account_free)
