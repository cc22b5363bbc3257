#include "cli/nearest.h"

#include <string.h>

enum { LONGEST = 40, MOST_SUGGESTED = 3, FAR = 3 };

/* How many letters must be added, dropped, changed or swapped. */
static int edit_distance(const char *a, const char *b)
{
    const int rows = (int)strlen(a);
    const int columns = (int)strlen(b);
    int cost[LONGEST + 1][LONGEST + 1];

    if (rows > LONGEST || columns > LONGEST)
        return FAR;
    for (int i = 0; i <= rows; i++) {
        for (int k = 0; k <= columns; k++) {
            if (i == 0 || k == 0) {
                cost[i][k] = i + k;
                continue;
            }
            cost[i][k] = MIN(MIN(cost[i - 1][k], cost[i][k - 1]) + 1,
                             cost[i - 1][k - 1] + (a[i - 1] != b[k - 1]));
            if (i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1])
                cost[i][k] = MIN(cost[i][k], cost[i - 2][k - 2] + 1);
        }
    }
    return cost[rows][columns];
}

/* A word's start is near it, and so is the last of two words: “fix” for “defect fix”. */
static int remoteness(const char *typed, const char *word)
{
    const char *space = strchr(word, ' ');
    const int letters = (int)strlen(typed + strspn(typed, "-"));
    int distance = edit_distance(typed, word);

    if (space)
        distance = MIN(distance, edit_distance(typed, space + 1));
    if (letters >= 3 && g_str_has_prefix(word, typed))
        distance = MIN(distance, 1);
    return distance * 2 < letters ? distance : FAR;
}

char *suggest_nearest(const char *typed, const GPtrArray *words)
{
    g_autofree char *lower = g_ascii_strdown(typed, -1);
    GString *text = g_string_new(NULL);
    int least = FAR;
    int count = 0;

    for (guint i = 0; i < words->len; i++)
        least = MIN(least, remoteness(lower, words->pdata[i]));
    for (guint i = 0; i < words->len && least < FAR && count < MOST_SUGGESTED; i++) {
        if (remoteness(lower, words->pdata[i]) == least)
            g_string_append_printf(text, "%s “%s”", count++ ? " or" : " Did you mean",
                                   (const char *)words->pdata[i]);
    }
    return g_string_free(count ? g_string_append_c(text, '?') : text, FALSE);
}
