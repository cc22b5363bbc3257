/* What a closed inspection makes of its code. */
#include "inspection/judge.h"
#include "inspection/settling.h"

static gboolean says_term(const Entry *entry, const char *key, const Terms *terms, int value)
{
    const char *text = entry_text(entry, key);

    return text && term_parse(terms, text, NULL) == value;
}

/* Whether an entry that came too late would have left a major defect or a second round owed. */
static gboolean casts_doubt(const Inspection *inspection, const Entry *late)
{
    const Defect *defect = inspection_defect_of(inspection, late);
    const gboolean major = says_term(late, "severity", &severity_terms, SEVERITY_MAJOR);

    switch (act_of_entry(late)) {
    case ACT_NOTE:
        return major && says_term(late, "kind", &note_kind_terms, NOTE_DEFECT);
    case ACT_LOG_DEFECT:
    case ACT_AMEND_DEFECT:
        return major;
    case ACT_REOPEN:
        return defect && defect->finding.severity == SEVERITY_MAJOR;
    case ACT_VERDICT:
        return says_term(late, "verdict", &verdict_terms, VERDICT_REINSPECT);
    default:
        return FALSE;
    }
}

static gboolean leaves_doubt(const Inspection *inspection)
{
    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        if (defect->finding.severity == SEVERITY_MAJOR && BIT(defect->state) & DEFECTS_UNSETTLED)
            return TRUE;
    }
    for (guint i = 0; i < inspection->asides->len; i++) {
        const Aside *aside = inspection->asides->pdata[i];
        if (aside_awaits(aside) && aside->kind != ASIDE_NEWER &&
            (aside->kind != ASIDE_LATE || casts_doubt(inspection, aside->entry)))
            return TRUE;
    }
    return FALSE;
}

Status inspection_confers_after_second_round(const Inspection *inspection)
{
    if (inspection->practice || inspection->phase != PHASE_CLOSED || leaves_doubt(inspection))
        return STATUS_NEVER;
    return inspection->kind == KIND_FORMAL ? STATUS_INSPECTED : STATUS_REVIEWED;
}

Status inspection_confers(const Inspection *inspection)
{
    return inspection->verdict == VERDICT_REINSPECT
               ? STATUS_NEVER
               : inspection_confers_after_second_round(inspection);
}
