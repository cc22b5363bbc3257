#include "report/sarif.h"

#include "inspection/entry.h"
#include "inspection/terms.h"
#include "inspection/wording.h"
#include "report/json.h"

#define SCHEMA                                                                                     \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
#define UNTYPED "defect"

static json_t *describe_rules(void)
{
    const Terms *types = &axis_terms[AXIS_TYPE];
    json_t *rules = json_array();

    for (int type = 0; type <= types->count; type++) {
        const gboolean typed = type < types->count;
        json_array_append_new(
            rules, json_pack("{ss s{so}}", "id", typed ? term_name(types, type) : UNTYPED,
                             "shortDescription", "text",
                             json_sprintf("Found by inspection: %s",
                                          typed ? term_name(types, type) : "a defect")));
    }
    return rules;
}

/* In a message, braces make a placeholder, and "](" a link. */
static json_t *describe_message(const Table *defects, guint row)
{
    g_autoptr(GString) text = g_string_new(table_named(defects, row, "text"));

    g_string_replace(text, "{", "{{", 0);
    g_string_replace(text, "}", "}}", 0);
    g_string_replace(text, "](", "] (", 0);
    g_string_append_printf(text, " (%s of inspection %.*s%s)", table_named(defects, row, "label"),
                           SHORT_ID, table_named(defects, row, "inspection"),
                           table_named(defects, row, "line") &&
                                   !table_named(defects, row, "now_line")
                               ? "; its lines were not found again"
                               : "");
    return json_pack("{ss}", "text", text->str);
}

static json_int_t number_at(const Table *defects, guint row, const char *column)
{
    return g_ascii_strtoll(table_named(defects, row, column), NULL, 10);
}

/* GitHub refuses a whole file in which one result has none. */
static json_t *describe_locations(const Table *defects, guint row)
{
    const char *now = table_named(defects, row, "now_path");
    const char *path = now ? now : table_named(defects, row, "path");
    g_autofree char *uri = g_uri_escape_string(path ? path : ".", "/", FALSE);
    json_t *region = table_named(defects, row, "now_line")
                         ? json_pack("{sI sI}", "startLine", number_at(defects, row, "now_line"),
                                     "endLine", number_at(defects, row, "now_end_line"))
                         : NULL;
    return json_pack("[{s{s{ss ss} so*}}]", "physicalLocation", "artifactLocation", "uri", uri,
                     "uriBaseId", "%SRCROOT%", "region", region);
}

static json_t *describe_result(const Table *defects, guint row, gboolean deferred)
{
    const char *type = table_named(defects, row, "type");
    const gboolean major = g_str_equal(table_named(defects, row, "severity"), "major");
    json_t *suppressions = deferred ? json_pack("[{ss ss*}]", "kind", "external", "justification",
                                                table_named(defects, row, "reason"))
                                    : json_array();

    return json_pack(
        "{ss ss so so s{so} so s{ss ss ss* ss*}}", "ruleId", type ? type : UNTYPED, "level",
        major ? "error" : "warning", "message", describe_message(defects, row), "locations",
        describe_locations(defects, row), "fingerprints", "defect/v1",
        json_sprintf("%s/%s", table_named(defects, row, "inspection"),
                     table_named(defects, row, "label")),
        "suppressions", suppressions, "properties", "label", table_named(defects, row, "label"),
        "state", table_named(defects, row, "state"), "due", table_named(defects, row, "due"),
        "ticket", table_named(defects, row, "ticket"));
}

void sarif_write(const Table *defects, GString *out)
{
    json_t *results = json_array();

    for (guint row = 0; row < table_rows(defects); row++) {
        const int state = term_parse(&defect_state_terms, table_named(defects, row, "state"), NULL);
        if (state == DEFECT_OPEN || state == DEFECT_DEFERRED)
            json_array_append_new(results, describe_result(defects, row, state == DEFECT_DEFERRED));
    }
    g_autoptr(json_t) log =
        json_pack("{ss ss s[{s{s{ss ss so}} so}]}", "$schema", SCHEMA, "version", "2.1.0", "runs",
                  "tool", "driver", "name", "Fagan", "version", FAGAN_VERSION, "rules",
                  describe_rules(), "results", results);
    json_write_file(log, out);
}
