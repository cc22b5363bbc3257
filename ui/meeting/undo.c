#include "meeting/undo.h"

#include "forms/findings.h"
#include "project/meeting.h"
#include "project/rework.h"

Deed *deed_new(const char *words, const Record *before, const char *const *notes, const char *label)
{
    const Deed deed = {g_strdup(words), record_ref((Record *)before),
                       notes ? g_strdupv((GStrv)notes) : g_new0(char *, 1), g_strdup(label),
                       g_strdup(label)};

    return g_memdup2(&deed, sizeof deed);
}

void deed_free(Deed *deed)
{
    g_free(deed->words);
    record_unref(deed->before);
    g_strfreev(deed->notes);
    g_free(deed->label);
    g_free(deed->label_now);
    g_free(deed);
}

static const char *axis_text(const Defect *defect, Axis axis)
{
    return defect->axes[axis] == UNSET ? NOTHING : term_name(&axis_terms[axis], defect->axes[axis]);
}

/* Writes the defect as it was, with the notes that it has lost since. `is` may be NULL. */
static void write_back(const Defect *was, const Defect *is, const Inspection *now, Send *send,
                       gpointer data)
{
    g_autoptr(GPtrArray) lost = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autofree char *place = place_text(was->finding.place);
    g_autofree char *question = question_text(&was->finding);

    for (guint i = 0; i < was->notes->len; i++) {
        const Note *note =
            inspection_find_note(now, ((const Note *)was->notes->pdata[i])->id, NULL);
        if (note && !note->defect)
            g_ptr_array_add(lost, (char *)note->id);
    }
    send(data, is ? project_amend_defect : project_log_defect,
         (Request){.label = is ? is->label : NULL,
                   .notes = (const char *const *)lost->pdata,
                   .text = was->finding.text,
                   .place = place ? place : NOTHING,
                   .severity = term_name(&severity_terms, was->finding.severity),
                   .question = question,
                   .defect_class = axis_text(was, AXIS_CLASS),
                   .defect_type = axis_text(was, AXIS_TYPE),
                   .defect_origin = axis_text(was, AXIS_ORIGIN)});
}

/* Of a note that is open now. */
static void put_back(const Note *then, Send *send, gpointer data)
{
    if (then->state == NOTE_REJECTED)
        send(data, project_reject_note, (Request){.note = then->id, .reason = then->reason});
    else if (then->parked)
        send(data, project_park_note, (Request){.note = then->id});
}

void deed_take_back(const Deed *deed, const Inspection *now, Send *send, gpointer data)
{
    const Inspection *before = deed->before->inspection;
    const Defect *was = deed->label ? inspection_find_defect(before, deed->label, NULL) : NULL;
    const Defect *is = deed->label ? inspection_find_defect(now, deed->label_now, NULL) : NULL;
    const gboolean withdraws = is && !was;

    if (withdraws)
        send(data, project_withdraw_defect, (Request){.label = is->label});
    for (GStrv id = deed->notes; *id; id++) {
        const Note *then = inspection_find_note(before, *id, NULL);
        const Note *note = inspection_find_note(now, *id, NULL);

        if (!then || !note || then->defect)
            continue;
        if (note->defect ? !withdraws : note->state != NOTE_OPEN || note->parked)
            send(data, project_restore_note, (Request){.note = *id});
        put_back(then, send, data);
    }
    if (was)
        write_back(was, is, now, send, data);
}
