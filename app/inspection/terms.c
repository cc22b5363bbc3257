#include "inspection/terms.h"

#include "inspection/error.h"

#include <glib/gi18n.h>

// clang-format off
#define TERMS(noun, ...) \
    {noun, (const Term[]){__VA_ARGS__}, sizeof((const Term[]){__VA_ARGS__}) / sizeof(Term)}

const Terms kind_terms = TERMS("kind",
    {"formal", N_("Formal inspection")}, {"walkthrough", N_("Walkthrough")}, {"desk-check", N_("Desk check")});
const Terms phase_terms = TERMS("phase",
    {"planning", N_("Planning")}, {"overview", N_("Overview")}, {"preparation", N_("Preparation")},
    {"meeting", N_("Meeting")}, {"rework", N_("Rework")}, {"follow-up", N_("Follow-up")},
    {"closed", N_("Closed")}, {"cancelled", N_("Cancelled")});
const Terms role_terms = TERMS("role",
    {"moderator", N_("Moderator")}, {"author", N_("Author")}, {"reader", N_("Reader")}, {"scribe", N_("Scribe")},
    {"inspector", N_("Inspector")}, {"verifier", N_("Verifier")});
const Terms severity_terms = TERMS("severity", {"major", N_("Major")}, {"minor", N_("Minor")});
const Terms note_kind_terms = TERMS("kind of note",
    {"defect", N_("Suspected defect")}, {"question", N_("Question")}, {"typo", N_("Typo")});
const Terms note_state_terms = TERMS("state",
    {"draft", N_("Draft")}, {"open", N_("Submitted")}, {"accepted", N_("Accepted")}, {"rejected", N_("Rejected")});
const Terms answer_terms = TERMS("answer", {"yes", N_("Yes")}, {"no", N_("No")}, {"na", "N/A"});
const Terms verdict_terms = TERMS("verdict",
    {"accept", N_("Accept")}, {"rework", N_("Rework")}, {"reinspect", N_("Reinspect")});
const Terms defect_state_terms = TERMS("state",
    {"open", N_("Open")}, {"fixed", N_("Fixed")}, {"verified", N_("Verified")}, {"deferred", N_("Deferred")},
    {"waived", N_("Waived")});
const Terms rule_terms = TERMS("rule",
    {"participants", N_("Participants")}, {"size", N_("Size")}, {"entry", N_("Entry criteria")},
    {"meeting-length", N_("Meeting length")},
    {"preparation", N_("Everyone prepares")}, {"notes", N_("Every note is disposed of")},
    {"defects", N_("Every defect is settled")}, {"checklist", N_("Every question is answered")},
    {"tests", N_("The tests meet their targets")},
    {"late", N_("Late and conflicting entries are settled")});
const Terms aside_terms = TERMS("kind",
    {"late", N_("Late")}, {"conflict", N_("In conflict")}, {"twin", N_("Same label")}, {"unknown", N_("Unknown")},
    {"repeat", N_("Repeated")}, {"refused", N_("Refused")}, {"unsigned", N_("Not signed")});
const Terms reach_terms = TERMS("state",
    {"saved", N_("Saved here")}, {"submitted", N_("Submitted")}, {"shared", N_("Shared")});
const Terms status_terms = TERMS("status",
    {"never", N_("Never")}, {"changed", N_("Changed")}, {"reviewed", N_("Reviewed")},
    {"inspected", N_("Inspected")});

const Terms axis_terms[N_AXES] = {
    [AXIS_CLASS] = TERMS("class", {"missing", N_("Missing")}, {"wrong", N_("Wrong")}, {"extra", N_("Extra")}),
    [AXIS_TYPE] = TERMS("type",
        {"logic", N_("Logic")}, {"interface", N_("Interface")}, {"data", N_("Data")},
        {"computation", N_("Computation")}, {"error-handling", N_("Error handling")},
        {"resources", N_("Resources")}, {"concurrency", N_("Concurrency")}, {"standards", N_("Standards")},
        {"documentation", N_("Documentation")}),
    [AXIS_ORIGIN] = TERMS("origin",
        {"requirements", N_("Requirements")}, {"design", N_("Design")}, {"code", N_("Code")}),
};
// clang-format on

const char *term_name(const Terms *terms, int value)
{
    return value == UNSET ? NULL : terms->at[value].name;
}

const char *term_label(const Terms *terms, int value)
{
    return value == UNSET ? NULL : terms->at[value].label;
}

int term_parse(const Terms *terms, const char *text, GError **error)
{
    for (int i = 0; i < terms->count; i++) {
        if (g_ascii_strcasecmp(text, terms->at[i].name) == 0 ||
            g_ascii_strcasecmp(text, terms->at[i].label) == 0)
            return i;
    }
    g_autofree char *choices = terms_join(terms, G_MAXUINT, " or ");
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "The %s cannot be “%s”. Use %s.",
                terms->noun, text, choices);
    return UNSET;
}

char *terms_join(const Terms *terms, guint set, const char *last_separator)
{
    GString *text = g_string_new(NULL);

    set &= BIT(terms->count) - 1;
    for (int i = 0; i < terms->count; i++) {
        if (!(set & BIT(i)))
            continue;
        if (text->len > 0)
            g_string_append(text, set >> (i + 1) ? ", " : last_separator);
        g_string_append(text, terms->at[i].name);
    }
    return g_string_free(text, FALSE);
}
