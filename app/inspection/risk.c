#include "inspection/risk.h"

#include <math.h>
#include <string.h>

#define FIX_WORDS                                                                                  \
    "\\b(fix(e[sd]|ing)?|bug(fix|s)?|crash\\w*|segfault\\w*|(mem)?leak\\w*|(over|under)flow\\w*|"  \
    "over-?(run|read)s?|(use.after|double).free|uaf|out.of.bounds?|oob|off.by.one|deref\\w*|"      \
    "uninitiali[sz]ed|races?|deadlock\\w*|hangs?|infinite|regression|(in)?correct(ly)?|"           \
    "wrong(ly)?|broken|prevent)\\b"
#define FIX_TRAILERS "^\\s*(fixes:? +(\\S*#\\d|http|[0-9a-f]{7})|bug: |reported-by:)|\\bCVE-\\d{4}-"
#define CHORE_WORDS                                                                                \
    "\\b(typos?|spell\\w*|grammar|wording|docs?|documentation|comments?|warnings?|builds?|"        \
    "building|compil\\w+|cmake|tests?|ci|style|indent\\w*|whitespace|formatting|lint|tidy\\w*|"    \
    "unused|refactor\\w*)\\b|(^|\\W)-W[a-z-]{4}"

typedef struct {
    GRegex *fix;
    GRegex *trailer;
    GRegex *chore;
} Patterns;

static gpointer compile_patterns(gpointer unused)
{
    const GRegexCompileFlags flags =
        G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_OPTIMIZE;
    static Patterns patterns;

    patterns = (Patterns){g_regex_new(FIX_WORDS, flags, 0, NULL),
                          g_regex_new(FIX_TRAILERS, flags, 0, NULL),
                          g_regex_new(CHORE_WORDS, flags, 0, NULL)};
    return &patterns;
}

gboolean message_tells_of_fix(const char *message)
{
    static GOnce once = G_ONCE_INIT;
    const Patterns *patterns = g_once(&once, compile_patterns, NULL);
    const gsize length = strcspn(message, "\n");
    g_autofree char *subject = g_strndup(message, length);

    return (g_regex_match(patterns->fix, subject, 0, NULL) ||
            g_regex_match(patterns->trailer, message + length, 0, NULL)) &&
           !g_regex_match(patterns->chore, subject, 0, NULL);
}

void activity_add(Activity *activity, const Function *function, const Touch *touch)
{
    const gboolean written = touch->edit->kind == EDIT_WRITTEN;
    const gboolean fixed = touch->fix && !written;
    /* If it has shrunk since, the change may well have been to code that is now elsewhere. */
    const double left = MIN(1, (double)function->code_lines / MAX(touch->edit->code_lines, 1));

    activity->weight += pow(0.5, touch->age) * (touch->fix ? 2 : 1) * left;
    activity->changes++;
    activity->fixes += fixed;
    activity->changes_this_year += touch->age < 1;
    activity->fixes_this_year += touch->age < 1 && fixed;
    activity->written |= written;
}

double risk_of(const Activity *activity, const Function *function, Surroundings file,
               Surroundings project)
{
    const double size = (function->complexity + function->n_calls) / 2.0;

    return activity->weight + size * (0.5 * file.weight / file.complexity +
                                      0.25 * (project.weight + 1) / project.complexity);
}

Kind risk_advice(double riskier_share)
{
    if (riskier_share < 0.1)
        return KIND_FORMAL;
    return riskier_share < 0.4 ? KIND_WALKTHROUGH : KIND_DESK_CHECK;
}

char *activity_describe(const Activity *activity, gboolean at_least)
{
    const gboolean lately = activity->changes_this_year > 0;
    const int changes = lately ? activity->changes_this_year : activity->changes;
    const int fixes = lately ? activity->fixes_this_year : activity->fixes;
    const char *when = lately ? "this year" : "in the two years before this one";
    const char *least = at_least ? "at least " : "";

    if (activity->changes == UNSET)
        return g_strdup("history not measured");
    if (changes == 0)
        return g_strdup("unchanged for three years");
    if (activity->changes == 1 && activity->written)
        return g_strdup_printf("written %s", when);
    if (changes == 1)
        return g_strdup_printf("%s %sonce %s", fixes ? "fixed" : "changed", least, when);
    g_autofree char *times =
        changes == 2 ? g_strdup("twice") : g_strdup_printf("%d times", changes);
    if (fixes == 0)
        return g_strdup_printf("changed %s%s %s", least, times, when);
    return g_strdup_printf("changed %s%s %s, %d of them %s", least, times, when, fixes,
                           fixes == 1 ? "a fix" : "fixes");
}
