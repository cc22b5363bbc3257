/* Searching all notes and defects. */
#include "project/internal.h"

#include "inspection/person.h"

enum { MAX_TERMS = 50, MAX_TERM_CHARACTERS = 1000 };

/* Each word, and each run of words between double quotes. */
static GStrv read_terms(const char *const *words, GError **error)
{
    g_autofree char *typed = words ? g_strjoinv(" ", (GStrv)words) : g_strdup("");
    g_autoptr(GRegex) pattern = g_regex_new("(?|[\"“]([^\"”]+)[\"”]|(\\S+))", 0, 0, NULL);
    g_autoptr(GStrvBuilder) terms = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;
    int count = 0;
    glong longest = 0;

    for (g_regex_match(pattern, typed, 0, &match);
         g_match_info_matches(match) && count <= MAX_TERMS;
         g_match_info_next(match, NULL), count++) {
        g_autofree char *term = g_match_info_fetch(match, 1);
        longest = MAX(longest, g_utf8_strlen(term, -1));
        g_strv_builder_add(terms, term);
    }
    if (count > 0 && count <= MAX_TERMS && longest <= MAX_TERM_CHARACTERS)
        return g_strv_builder_end(terms);
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                "Search for 1 to %d words, each of at most %d characters.", MAX_TERMS,
                MAX_TERM_CHARACTERS);
    return NULL;
}

GPtrArray *project_search(Project *project, const Request *request, guint most, GError **error)
{
    g_auto(GStrv) terms = request_check(request, error) ? read_terms(request->words, error) : NULL;
    g_autofree char *person = NULL;

    if (!terms || !project_open_store(project, FALSE, error) ||
        ((request->actor || project->user) &&
         !(person = project_actor(project, request, NULL, error))))
        return NULL;
    g_autofree char *email = person ? person_email(person) : NULL;
    return project->store
               ? store_search(project->store, (const char *const *)terms, email, most, error)
               : g_ptr_array_new();
}
