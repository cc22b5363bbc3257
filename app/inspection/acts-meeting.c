#include "inspection/act.h"
#include "inspection/wording.h"

#include <string.h>

static void check_not_accepted(Act *act, const Note *note)
{
    if (note && note->state == NOTE_ACCEPTED)
        act_refuse(act, FAGAN_ERROR_INVALID,
                   "Note %s is part of %s already. Restore the note to take it out.", note->id,
                   note->defect->label);
}

static void dispose_of(Inspection *inspection, Note *note, NoteState state)
{
    inspection->notes_passed -= note->passed;
    note->passed = note->parked = FALSE;
    note->state = state;
}

static void set_free(Note *note)
{
    note->state = NOTE_OPEN;
    note->parked = FALSE;
    note->defect = NULL;
    note->reason = NULL;
}

/* What logging and amending share: the defect's content, and notes to merge into it. */
static gboolean write_defect(Act *act, Defect *defect)
{
    const json_t *ids = json_object_get(act->data, "notes");
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    int axes[N_AXES];

    for (size_t i = 0; i < json_array_size(ids); i++) {
        Note *note = act_note_named(act, json_array_get(ids, i));
        check_not_accepted(act, note);
        g_ptr_array_add(notes, note);
    }
    const Finding finding = act_finding(act, act->data, REQUIRED);
    act_axes(act, act->data, axes);
    if (!act_proceeds(act))
        return FALSE;

    defect->finding = finding;
    memcpy(defect->axes, axes, sizeof axes);
    for (guint i = 0; i < notes->len; i++) {
        Note *note = notes->pdata[i];
        if (note->defect) /* named twice */
            continue;
        dispose_of(act->inspection, note, NOTE_ACCEPTED);
        note->defect = defect;
        note->reason = NULL;
        g_ptr_array_add(defect->notes, note);
    }
    return TRUE;
}

static void relabel(Inspection *inspection, Defect *defect, char *label)
{
    if (defect->label)
        g_hash_table_remove(inspection->defects_by_label, defect->label);
    g_free(defect->label);
    defect->label = label;
    g_hash_table_insert(inspection->defects_by_label, label, defect);
}

/* Adds a copy of the defect, and takes its notes. A number that two desktops issued is never
 * changed, but gets a letter. */
static void issue(Act *act, const Defect *written, int number)
{
    Inspection *inspection = act->inspection;
    Defect *defect = g_memdup2(written, sizeof *written);
    const int earlier =
        GPOINTER_TO_INT(g_hash_table_lookup(inspection->numbers, GINT_TO_POINTER(number)));
    g_autofree char *plain = g_strdup_printf("D%d", number);
    Defect *twin = g_hash_table_lookup(inspection->defects_by_label, plain);

    if (twin)
        relabel(inspection, twin, g_strconcat(plain, "a", NULL));
    if (earlier == 0)
        relabel(inspection, defect, g_strdup(plain));
    else
        relabel(inspection, defect,
                earlier < 26 ? g_strdup_printf("%s%c", plain, 'a' + earlier)
                             : g_strdup_printf("%sz%d", plain, earlier));
    defect->entry = act->entry;
    defect->history = g_ptr_array_new();
    for (guint i = 0; i < defect->notes->len; i++)
        ((Note *)defect->notes->pdata[i])->defect = defect;
    g_hash_table_insert(inspection->numbers, GINT_TO_POINTER(number), GINT_TO_POINTER(earlier + 1));
    g_hash_table_insert(inspection->defects_by_label, act->entry->id, defect);
    g_ptr_array_add(inspection->defects, defect);
    inspection->labels_issued = MAX(inspection->labels_issued, number);
    if (earlier > 0 && !act->warrant) {
        g_autofree char *reason =
            g_strdup_printf("Another desktop issued %s too, so this is %s.", plain, defect->label);
        Aside *aside = inspection_set_aside(inspection, act->entry, ASIDE_TWIN, reason);
        aside->applied = TRUE;
        aside->rival = twin ? twin->entry : NULL;
    }
}

void perform_log_defect(Act *act)
{
    g_autofree char *next = inspection_next_label(act->inspection);
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    const char *label = act_text(act, act->data, "label", REQUIRED);
    Defect defect = {.notes = notes};

    if (!act->merged && strcmp(label, next) != 0)
        act_refuse(act, FAGAN_ERROR_INVALID, "The next label is %s, not %s.", next, label);
    if (write_defect(act, &defect)) {
        issue(act, &defect, (int)g_ascii_strtoll(label + 1, NULL, 10));
        g_steal_pointer(&notes);
    }
}

void act_accept_note(Act *act, Note *note)
{
    const Defect defect = {
        .finding = note->finding, .axes = {UNSET, UNSET, UNSET}, .notes = g_ptr_array_new()};

    g_ptr_array_add(defect.notes, note);
    dispose_of(act->inspection, note, NOTE_ACCEPTED);
    issue(act, &defect, act->inspection->labels_issued + 1);
}

void perform_amend_defect(Act *act)
{
    Defect *defect = act_defect(act);
    const Defect former = defect ? *defect : (Defect){0};
    const json_t *left = json_object_get(act->data, "left");

    if (!defect || !write_defect(act, defect) || !act->warrant)
        return;
    /* Applied over an amendment that it had not seen, it changes only what it meant to. */
    if (act_flag(left, "place"))
        defect->finding.place = former.finding.place;
    if (act_flag(left, "severity"))
        defect->finding.severity = former.finding.severity;
    if (act_flag(left, "text"))
        defect->finding.text = former.finding.text;
    if (act_flag(left, "question"))
        defect->finding.question = former.finding.question;
    for (Axis axis = 0; axis < N_AXES; axis++) {
        if (act_flag(left, axis_terms[axis].noun))
            defect->axes[axis] = former.axes[axis];
    }
}

void inspection_withdraw(Inspection *inspection, Defect *defect)
{
    for (guint i = 0; i < defect->notes->len; i++)
        set_free(defect->notes->pdata[i]);
    g_hash_table_remove(inspection->defects_by_label, defect->label);
    g_hash_table_remove(inspection->defects_by_label, defect->entry->id);
    g_ptr_array_remove(inspection->defects, defect);
}

void perform_withdraw_defect(Act *act)
{
    Defect *defect = act_defect(act);

    if (!defect)
        return;
    if (defect->carried)
        act_refuse(act, FAGAN_ERROR_INVALID,
                   "%s was deferred by an earlier inspection, so it cannot be withdrawn. Fix it, "
                   "waive it or defer it again.",
                   defect->label);
    if (act_proceeds(act))
        inspection_withdraw(act->inspection, defect);
}

void perform_reject_note(Act *act)
{
    Note *note = act_note_named(act, json_object_get(act->data, "note"));
    const char *reason = act_text(act, act->data, "reason", REQUIRED);

    if (!act->warrant)
        check_not_accepted(act, note);
    if (!act_proceeds(act))
        return;
    if (note->defect) /* which stands, as one that the meeting found */
        g_ptr_array_remove(g_steal_pointer(&note->defect)->notes, note);
    dispose_of(act->inspection, note, NOTE_REJECTED);
    note->reason = reason;
}

void perform_park_note(Act *act)
{
    Note *note = act_note_named(act, json_object_get(act->data, "note"));

    if (!note)
        return;
    check_not_accepted(act, note);
    if (note->state == NOTE_REJECTED)
        act_refuse(act, FAGAN_ERROR_INVALID, "Note %s is rejected. Restore it first.", note->id);
    if (note->kind == NOTE_TYPO)
        act_refuse(act, FAGAN_ERROR_INVALID, "A typo goes to the author, and takes no turn.");
    if (note->parked)
        act_refuse(act, FAGAN_ERROR_INVALID, "Note %s is parked already.", note->id);
    if (act_proceeds(act))
        note->parked = TRUE;
}

void perform_restore_note(Act *act)
{
    Note *note = act_note_named(act, json_object_get(act->data, "note"));

    if (!note)
        return;
    if (note->state == NOTE_OPEN && !note->parked)
        act_refuse(act, FAGAN_ERROR_INVALID, "Note %s is open, so there is nothing to undo.",
                   note->id);
    if (!act_proceeds(act))
        return;
    if (note->defect)
        g_ptr_array_remove(note->defect->notes, note);
    set_free(note);
}

void gate_open_notes(const Inspection *inspection, GPtrArray *obstacles)
{
    const int open = inspection_open_notes(inspection);

    if (open > inspection->notes_passed)
        obstacles_add(obstacles, RULE_NOTES, "The scribe has yet to accept or reject %d note%s.",
                      open, plural(open));
}

void perform_verdict(Act *act)
{
    Inspection *inspection = act->inspection;
    const int verdict = act_term(act, act->data, "verdict", &verdict_terms, REQUIRED);
    const json_t *named = json_object_get(act->data, "verifier");
    Participant *verifier = named ? act_participant(act, named) : NULL;

    if (verifier && inspection->kind == KIND_FORMAL && verifier->authored)
        act_refuse(act, FAGAN_ERROR_RULE,
                   "The author cannot verify fixes in a formal inspection, and nobody can override "
                   "that. Choose another verifier.");
    gate_open_notes(inspection, act->obstacles);
    if (!act_proceeds(act))
        return;
    inspection->verdict = verdict;
    inspection->notes_passed = inspection_open_notes(inspection);
    for (guint i = 0; i < inspection->notes->len; i++) {
        Note *note = inspection->notes->pdata[i];
        note->passed = note->state == NOTE_OPEN && note->kind != NOTE_TYPO;
    }
    g_ptr_array_add(inspection->verdicts, (gpointer)act->entry);
    if (verifier) {
        Participant *former = inspection_holder(inspection, ROLE_VERIFIER);
        if (former)
            former->roles &= ~BIT(ROLE_VERIFIER);
        verifier->roles |= BIT(ROLE_VERIFIER);
    }
}
