#include "inspection/unmerge.h"

#include "inspection/judge.h"

/* Of a defect: what was written of it with no note to account for it. */
typedef struct {
    gboolean exists;
    gboolean major;
    int question;
} Own;

static int question_in(const json_t *data)
{
    const json_t *question = json_object_get(data, "question");

    return question ? (int)json_integer_value(question) : UNSET;
}

static gboolean major_in(const json_t *data)
{
    return g_strcmp0(json_string_value(json_object_get(data, "severity")),
                     term_name(&severity_terms, SEVERITY_MAJOR)) == 0;
}

static void follow_writing(const Inspection *inspection, const json_t *before, const json_t *data,
                           Own *own)
{
    const json_t *ids = json_object_get(data, "notes");
    gboolean noted_major = FALSE;
    gboolean noted_question = FALSE;

    for (size_t i = 0; i < json_array_size(ids); i++) {
        const Note *note =
            inspection_find_note(inspection, json_string_value(json_array_get(ids, i)), NULL);
        noted_major |= note && note->finding.severity == SEVERITY_MAJOR;
        noted_question |= note && note->finding.question == question_in(data);
    }
    if (!before)
        own->exists = json_array_size(ids) == 0;
    if (major_in(data) != major_in(before))
        own->major = major_in(data) && !noted_major;
    if (question_in(data) != question_in(before))
        own->question = noted_question ? UNSET : question_in(data);
}

static Own own_part(const Inspection *inspection, const Defect *defect)
{
    const json_t *before = defect->carried;
    Own own = {before != NULL, major_in(before), question_in(before)};

    for (guint i = 0; i < inspection->applied->len; i++) {
        const Entry *entry = inspection->applied->pdata[i];
        const int kind = act_of_entry(entry);
        if ((kind == ACT_LOG_DEFECT || kind == ACT_AMEND_DEFECT) &&
            inspection_defect_of(inspection, entry) == defect) {
            follow_writing(inspection, before, entry->says.data, &own);
            before = entry->says.data;
        }
    }
    return own;
}

gboolean unmerge_leaves_nothing(const Inspection *inspection, const Note *note)
{
    return note->defect->notes->len == 1 && !own_part(inspection, note->defect).exists;
}

Finding unmerge_finding(const Inspection *inspection, const Note *note)
{
    const Defect *defect = note->defect;
    const Own own = own_part(inspection, defect);
    Finding finding = defect->finding;
    const Finding *heir = NULL;
    gboolean major = own.major;
    int question = own.question;

    for (guint i = 0; i < defect->notes->len; i++) {
        const Finding *other = &((const Note *)defect->notes->pdata[i])->finding;
        if (other == &note->finding)
            continue;
        heir = heir ? heir : other;
        major |= other->severity == SEVERITY_MAJOR;
        question = question == UNSET ? other->question : question;
    }
    if (!major)
        finding.severity = SEVERITY_MINOR;
    if (finding.question == note->finding.question && finding.question != UNSET)
        finding.question = question;
    if (heir && !own.exists && note == defect->notes->pdata[0]) {
        if (g_str_equal(finding.text, note->finding.text))
            finding.text = heir->text;
        if (place_compare(finding.place, note->finding.place) == 0)
            finding.place = heir->place;
    }
    return finding;
}
