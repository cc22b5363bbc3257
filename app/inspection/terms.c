#include "inspection/terms.h"

#include "inspection/error.h"

// clang-format off
#define TERMS(noun, ...) \
    {noun, (const Term[]){__VA_ARGS__}, sizeof((const Term[]){__VA_ARGS__}) / sizeof(Term)}

const Terms kind_terms = TERMS("kind",
    {"formal", "Formal inspection"}, {"walkthrough", "Walkthrough"}, {"desk-check", "Desk check"});
const Terms phase_terms = TERMS("phase",
    {"planning", "Planning"}, {"overview", "Overview"}, {"preparation", "Preparation"},
    {"meeting", "Meeting"}, {"rework", "Rework"}, {"follow-up", "Follow-up"},
    {"closed", "Closed"}, {"cancelled", "Cancelled"});
const Terms role_terms = TERMS("role",
    {"moderator", "Moderator"}, {"author", "Author"}, {"reader", "Reader"}, {"scribe", "Scribe"},
    {"inspector", "Inspector"}, {"verifier", "Verifier"});
const Terms severity_terms = TERMS("severity", {"major", "Major"}, {"minor", "Minor"});
const Terms note_kind_terms = TERMS("kind of note",
    {"defect", "Suspected defect"}, {"question", "Question"}, {"typo", "Typo"});
const Terms note_state_terms = TERMS("state",
    {"draft", "Draft"}, {"open", "Submitted"}, {"accepted", "Accepted"}, {"rejected", "Rejected"});
const Terms answer_terms = TERMS("answer", {"yes", "Yes"}, {"no", "No"}, {"na", "N/A"});
const Terms verdict_terms = TERMS("verdict",
    {"accept", "Accept"}, {"rework", "Rework"}, {"reinspect", "Reinspect"});
const Terms defect_state_terms = TERMS("state",
    {"open", "Open"}, {"fixed", "Fixed"}, {"verified", "Verified"}, {"deferred", "Deferred"},
    {"waived", "Waived"});
const Terms rule_terms = TERMS("rule",
    {"participants", "Participants"}, {"size", "Size"}, {"entry", "Entry criteria"},
    {"meeting-length", "Meeting length"},
    {"preparation", "Everyone prepares"}, {"notes", "Every note is disposed of"},
    {"defects", "Every defect is settled"}, {"checklist", "Every question is answered"},
    {"late", "Late and conflicting entries are settled"});
const Terms aside_terms = TERMS("kind",
    {"late", "Late"}, {"conflict", "In conflict"}, {"twin", "Same label"}, {"unknown", "Unknown"},
    {"repeat", "Repeated"}, {"refused", "Refused"}, {"unsigned", "Not signed"});
const Terms reach_terms = TERMS("state",
    {"saved", "Saved here"}, {"submitted", "Submitted"}, {"shared", "Shared"});
const Terms status_terms = TERMS("status",
    {"never", "Never"}, {"changed", "Changed"}, {"reviewed", "Reviewed"},
    {"inspected", "Inspected"});

const Terms axis_terms[N_AXES] = {
    [AXIS_CLASS] = TERMS("class", {"missing", "Missing"}, {"wrong", "Wrong"}, {"extra", "Extra"}),
    [AXIS_TYPE] = TERMS("type",
        {"logic", "Logic"}, {"interface", "Interface"}, {"data", "Data"},
        {"computation", "Computation"}, {"error-handling", "Error handling"},
        {"resources", "Resources"}, {"concurrency", "Concurrency"}, {"standards", "Standards"},
        {"documentation", "Documentation"}),
    [AXIS_ORIGIN] = TERMS("origin",
        {"requirements", "Requirements"}, {"design", "Design"}, {"code", "Code"}),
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
