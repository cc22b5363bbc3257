/* Reads SARIF. Producers count columns differently, so only lines are taken. */
#include "evidence/readers.h"
#include "inspection/error.h"

static constexpr int MOST_BASES = 8; /* that rest on one another */
static constexpr gsize MOST_MESSAGE = 100000;

/* The member at the end of a list of keys. */
#define AT(json, ...) member_at(json, (const char *const[]){__VA_ARGS__, NULL})
#define TEXT_AT(...) json_string_value(AT(__VA_ARGS__))

static const json_t *member_at(const json_t *json, const char *const *keys)
{
    return *keys ? member_at(json_object_get(json, *keys), keys + 1) : json;
}

static const json_t *item_at(const json_t *list, const json_t *index)
{
    return json_is_integer(index) ? json_array_get(list, json_integer_value(index)) : NULL;
}

static char *resolve(const json_t *run, const json_t *location, int depth)
{
    const json_t *listed = AT(item_at(AT(run, "artifacts"), AT(location, "index")), "location");

    if (!TEXT_AT(location, "uri") && listed)
        location = listed;
    const char *uri = TEXT_AT(location, "uri");
    const char *base = TEXT_AT(location, "uriBaseId");
    if (!uri || !base || depth == MOST_BASES || *uri == '/' || g_uri_peek_scheme(uri))
        return g_strdup(uri ? uri : "");
    g_autofree char *start = resolve(run, AT(run, "originalUriBaseIds", base), depth + 1);
    return g_build_filename(start, uri, NULL);
}

static void index_rules(GHashTable *index, const json_t *component)
{
    const json_t *rules = AT(component, "rules");

    for (size_t i = 0; i < json_array_size(rules); i++) {
        if (TEXT_AT(json_array_get(rules, i), "id"))
            g_hash_table_insert(index, (gpointer)TEXT_AT(json_array_get(rules, i), "id"),
                                json_array_get(rules, i));
    }
}

static GHashTable *rules_by_id(const json_t *tool)
{
    GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);

    for (size_t i = 0; i < json_array_size(AT(tool, "extensions")); i++)
        index_rules(index, json_array_get(AT(tool, "extensions"), i));
    index_rules(index, AT(tool, "driver"));
    return index;
}

/* A message may be one of its rule's, with {0} and so on for its arguments. Other braces are
 * doubled. */
static char *message_of(const json_t *result, const json_t *rule)
{
    const char *id = TEXT_AT(result, "message", "id");
    const char *text = TEXT_AT(result, "message", "text");
    const json_t *arguments = AT(result, "message", "arguments");

    if (!text)
        text = id ? TEXT_AT(rule, "messageStrings", id, "text")
                  : TEXT_AT(rule, "shortDescription", "text");
    GString *message = g_string_new(NULL);
    for (const char *at = text; at && *at && message->len < MOST_MESSAGE; at++) {
        const char *argument = *at == '{' && g_ascii_isdigit(at[1]) && at[2] == '}'
                                   ? json_string_value(json_array_get(arguments, at[1] - '0'))
                                   : NULL;
        if (argument) {
            g_string_append(message, argument);
            at += 2;
        } else {
            g_string_append_c(message, *at);
            at += (*at == '{' || *at == '}') && at[1] == *at;
        }
    }
    return g_string_free(message, FALSE);
}

static gboolean is_set_aside(const json_t *result)
{
    const char *kind = TEXT_AT(result, "kind");
    const json_t *suppression = json_array_get(AT(result, "suppressions"), 0);

    return g_strcmp0(kind, "pass") == 0 || g_strcmp0(kind, "notApplicable") == 0 ||
           g_strcmp0(TEXT_AT(result, "baselineState"), "absent") == 0 ||
           (suppression && (!TEXT_AT(suppression, "status") ||
                            g_str_equal(TEXT_AT(suppression, "status"), "accepted")));
}

/* cppcheck puts the fault last among a result's locations. */
static void read_result(const json_t *run, GHashTable *rules, const json_t *result, json_t *rows)
{
    const char *tool = TEXT_AT(run, "tool", "driver", "name");
    const char *id = TEXT_AT(result, "ruleId");
    const json_t *rule = id ? g_hash_table_lookup(rules, id)
                            : item_at(AT(run, "tool", "driver", "rules"), AT(result, "ruleIndex"));
    const json_t *locations = AT(result, "locations");
    const json_t *place =
        AT(json_array_get(locations, tool && g_ascii_strcasecmp(tool, "cppcheck") == 0
                                         ? json_array_size(locations) - 1
                                         : 0),
           "physicalLocation");
    const char *level = TEXT_AT(result, "level") ? TEXT_AT(result, "level")
                                                 : TEXT_AT(rule, "defaultConfiguration", "level");
    g_autofree char *path = resolve(run, AT(place, "artifactLocation"), 0);
    g_autofree char *message = message_of(result, rule);

    analysis_add(rows, tool ? tool : "analyser", path,
                 (gint64)CLAMP(json_number_value(AT(place, "region", "startLine")), 0, G_MAXINT),
                 id ? id : TEXT_AT(rule, "id"), level ? level : "warning", message);
}

gboolean sarif_read(Analysis *analysis, const json_t *log, GError **error)
{
    const json_t *runs = AT(log, "runs");

    if (!json_is_array(runs) || !TEXT_AT(log, "version") ||
        !g_str_has_prefix(TEXT_AT(log, "version"), "2.1"))
        return refuse(error, FAGAN_ERROR_INVALID, "it is JSON, but not SARIF 2.1");
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *run = json_array_get(runs, i);
        const json_t *results = AT(run, "results");
        g_autoptr(GHashTable) rules = rules_by_id(AT(run, "tool"));

        for (size_t k = 0; k < json_array_size(results); k++) {
            if (!is_set_aside(json_array_get(results, k)))
                read_result(run, rules, json_array_get(results, k), analysis->findings);
        }
    }
    return TRUE;
}
