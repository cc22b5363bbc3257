#include "invariants.h"

#include "inspection/journal.h"
#include "inspection/judge.h"
#include "inspection/person.h"
#include "inspection/phases.h"
#include "inspection/settling.h"
#include "inspection/statistics.h"
#include "inspection/task.h"

#include <math.h>

static const char *or_dash(const char *text)
{
    return text ? text : "-";
}

static const char *id_of(const Entry *entry)
{
    return entry ? entry->id : "-";
}

static void put_entries(GString *out, const char *name, const GPtrArray *entries)
{
    g_string_append(out, name);
    for (guint i = 0; i < entries->len; i++)
        g_string_append_len(g_string_append_c(out, ' '), id_of(entries->pdata[i]), 8);
    g_string_append_c(out, '\n');
}

static void put_finding(GString *out, const Finding *finding)
{
    g_string_append_printf(out, " %s:%d-%d %d %d %s\n", or_dash(finding->place.path),
                           finding->place.first, finding->place.last, finding->severity,
                           finding->question, finding->text);
}

static void put_plan(GString *out, const Inspection *inspection)
{
    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *who = inspection->participants->pdata[i];
        g_string_append_printf(out, "%s %x %d %.8s %d %d", who->person, who->roles, who->optional,
                               id_of(who->submitted), who->independent, who->minutes);
        g_string_append_printf(out, " %d %.8s ", who->authored, id_of(who->absence));
        for (guint k = 0; k < who->answers->len; k++)
            g_string_append_c(out, (char)('1' + g_array_index(who->answers, int, k)));
        g_string_append_c(out, '\n');
    }
    for (guint i = 0; i < inspection->materials->len; i++) {
        const Material *file = inspection->materials->pdata[i];
        g_string_append_printf(out, "file %s %s %s\n", file->path, or_dash(file->reworked_path),
                               or_dash(file->reworked_hash));
    }
    for (guint i = 0; i < inspection->bookings->len; i++) {
        const Booking *booking = inspection->bookings->pdata[i];
        g_string_append_printf(out, "booking %s %d %s %d %d\n", booking->at, booking->minutes,
                               or_dash(booking->venue), booking->overview, booking->cancelled);
    }
    for (guint i = 0; i < inspection->meetings->len; i++) {
        const Meeting *meeting = inspection->meetings->pdata[i];
        g_string_append_printf(out, "meeting %d %d\n", meeting->minutes, meeting->attendees);
    }
    for (guint i = 0; i < inspection->attachments->len; i++)
        g_string_append_printf(
            out, "document %.8s\n",
            id_of(((const Attachment *)inspection->attachments->pdata[i])->entry));
    for (guint i = 0; i < inspection->criteria->len; i++)
        g_string_append_printf(out, "criterion %d\n",
                               ((const Criterion *)inspection->criteria->pdata[i])->answer);
    g_string_append_printf(out, "%s admitted %d due %.8s\n", or_dash(inspection->commit),
                           inspection->admitted, id_of(inspection->due));
    put_entries(out, "revisions", inspection->revisions);
}

static void put_findings(GString *out, const Inspection *inspection)
{
    for (guint i = 0; i < inspection->notes->len; i++) {
        const Note *note = inspection->notes->pdata[i];
        g_string_append_printf(out, "note %s %d %s %s %d %s", note->id, note->kind,
                               note_outcome(note), note->by->email, note->independent,
                               or_dash(note->reason));
        put_finding(out, &note->finding);
    }
    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        g_string_append_printf(out, "%s %d %d/%d/%d %u %.8s %d %d", defect->label, defect->state,
                               defect->axes[AXIS_CLASS], defect->axes[AXIS_TYPE],
                               defect->axes[AXIS_ORIGIN], defect->notes->len, id_of(defect->fix),
                               defect->fix_frozen, defect->reopened);
        put_finding(out, &defect->finding);
        put_entries(out, "history", defect->history);
    }
}

char *state_text(const Inspection *inspection)
{
    GString *out = g_string_new(NULL);

    g_string_append_printf(out,
                           "%.8s phase %d lines %d labels %d verdict %d passed %d rework %s %d\n",
                           id_of(inspection->plan), inspection->phase, inspection->code_lines,
                           inspection->labels_issued, inspection->verdict, inspection->notes_passed,
                           or_dash(inspection->reworked_commit), inspection->reworked_lines);
    for (Phase phase = PHASE_PLANNING; phase <= PHASE_CANCELLED; phase++)
        g_string_append_printf(out, "%.8s ", id_of(inspection->entered[phase]));
    put_plan(out, inspection);
    put_findings(out, inspection);
    put_entries(out, "verdicts", inspection->verdicts);
    for (guint i = 0; i < inspection->departures->len; i++) {
        const Obstacle *departure = inspection->departures->pdata[i];
        g_string_append_printf(out, "departure %.8s %s\n", id_of(departure->entry),
                               departure->cause);
    }
    put_entries(out, "addenda", inspection->addenda);
    for (guint i = 0; i < inspection->escapes->len; i++)
        put_finding(out, &((const Escape *)inspection->escapes->pdata[i])->finding);
    for (guint i = 0; i < inspection->asides->len; i++) {
        const Aside *aside = inspection->asides->pdata[i];
        g_string_append_printf(out, "aside %.8s %d %d %d %.8s %s\n", aside->entry->id, aside->kind,
                               aside->applied, aside->sealed, id_of(aside->settled), aside->reason);
    }
    put_entries(out, "redactions", inspection->redactions);
    put_entries(out, "entries", inspection->entries);
    for (size_t i = 0; i < json_array_size(inspection->heads); i++)
        g_string_append_printf(out, "head %s\n",
                               json_string_value(json_array_get(inspection->heads, i)));
    return g_string_free(out, FALSE);
}

static gboolean gave_role(const Entry *entry, const char *person, Role role)
{
    const json_t *roles = json_object_get(entry->says.data, "roles");

    for (size_t i = 0; i < json_array_size(roles); i++) {
        const json_t *item = json_array_get(roles, i);
        if (person_same(person, json_string_value(json_object_get(item, "person"))) &&
            term_parse(&role_terms, json_string_value(json_object_get(item, "role")), NULL) ==
                (int)role)
            return TRUE;
    }
    return FALSE;
}

/* Whether the entry's actor holds the role, or once did. One who held it only on their own desktop,
 * through a change of roles that lost a conflict, counts where the moderator applied their act. */
static gboolean acted_as(const Inspection *inspection, const Entry *entry, Role role)
{
    const Aside *aside = inspection_find_aside(inspection, entry->id, NULL);
    gboolean held =
        gave_role(inspection->plan, entry->says.actor, role) || (aside && aside->applied);

    for (guint i = 0; i < inspection->revisions->len; i++) {
        const Entry *revision = inspection->revisions->pdata[i];
        held |=
            act_of_entry(revision) == ACT_ASSIGN && gave_role(revision, entry->says.actor, role);
    }
    return held;
}

static void assert_roles_kept(const Inspection *inspection)
{
    guint held = 0;

    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *who = inspection->participants->pdata[i];
        g_assert_false(held & who->roles & ~BIT(ROLE_INSPECTOR));
        held |= who->roles;
        if (inspection->kind == KIND_FORMAL && who->authored)
            g_assert_false(who->roles & (BIT(ROLE_MODERATOR) | BIT(ROLE_VERIFIER)));
    }
    g_assert_cmphex(held % BIT(ROLE_INSPECTOR), ==, BIT(ROLE_INSPECTOR) - 1);
    for (Phase phase = PHASE_OVERVIEW; phase <= PHASE_CANCELLED; phase++) {
        const Entry *entry = inspection->entered[phase];
        g_assert_true(!entry || (acted_as(inspection, entry, ROLE_MODERATOR) &&
                                 inspection_has_phase(inspection, phase)));
    }
    for (guint i = 0; i < inspection->verdicts->len; i++)
        g_assert_true(acted_as(inspection, inspection->verdicts->pdata[i], ROLE_MODERATOR));
    for (guint i = 0; i < inspection->departures->len; i++) {
        const Entry *entry = ((const Obstacle *)inspection->departures->pdata[i])->entry;
        g_assert_true(acted_as(inspection, entry, ROLE_MODERATOR));
        g_assert_nonnull(entry->says.override);
    }
}

static void assert_finding_sound(const Inspection *inspection, const Finding *finding)
{
    const Place place = finding->place;
    const Material *material = inspection_material(inspection, place.path);

    g_assert_true((place.path != NULL) == (material != NULL));
    g_assert_true(0 <= place.first && place.first <= place.last);
    g_assert_cmpint(place.last, <=, material ? material->n_lines : 0);
    g_assert_cmpint(finding->question, <=, (int)inspection->questions->len);
    g_assert_cmpstr(finding->text, !=, "");
}

static void assert_defect_sound(const Inspection *inspection, const Defect *defect)
{
    const gboolean formal = inspection->kind == KIND_FORMAL;

    assert_finding_sound(inspection, &defect->finding);
    g_assert_true(defect == inspection_find_defect(inspection, defect->label, NULL));
    g_assert_true(!defect_has_fix(defect) || defect->fix);
    g_assert_true(!formal || defect->state != DEFECT_VERIFIED || defect->fix_frozen);
    for (guint i = 0; i < defect->notes->len; i++)
        g_assert_true(((const Note *)defect->notes->pdata[i])->defect == defect);
    for (guint i = 0; i < defect->history->len; i++) {
        const Entry *entry = defect->history->pdata[i];
        const gboolean by_author = acted_as(inspection, entry, ROLE_AUTHOR);
        const gboolean own_fix = defect->fix && i + 1 == defect->history->len &&
                                 person_same(entry->says.actor, defect->fix->says.actor);
        g_assert_true(act_of_entry(entry) != ACT_FIX || by_author);
        g_assert_true(act_of_entry(entry) != ACT_VERIFY || !formal || !own_fix);
    }
    if (inspection_confers(inspection) != STATUS_NEVER &&
        defect->finding.severity == SEVERITY_MAJOR)
        g_assert_false(BIT(defect->state) & DEFECTS_UNSETTLED);
}

static void assert_notes_sound(const Inspection *inspection)
{
    g_assert_cmpint(inspection->notes_passed, <=, inspection_open_notes(inspection));
    g_assert_cmpuint(g_hash_table_size(inspection->notes_by_id), ==, inspection->notes->len);
    for (guint i = 0; i < inspection->notes->len; i++) {
        const Note *note = inspection->notes->pdata[i];
        assert_finding_sound(inspection, &note->finding);
        g_assert_true((note->kind == NOTE_DEFECT) == (note->finding.severity != UNSET));
        g_assert_true((note->state == NOTE_ACCEPTED) == (note->defect != NULL));
        g_assert_true((note->state == NOTE_REJECTED) == (note->reason != NULL));
        g_assert_true(!note->defect || g_ptr_array_find(note->defect->notes, note, NULL));
    }
}

static void assert_figures_sound(const Inspection *inspection)
{
    const Statistics figures = statistics_of(inspection);
    const double ratios[] = {figures.density,          figures.preparation_pace,
                             figures.meeting_pace,     figures.hours_per_major,
                             figures.reworked_percent, figures.estimated_left};

    for (gsize i = 0; i < G_N_ELEMENTS(ratios); i++)
        g_assert_true(isnan(ratios[i]) || (isfinite(ratios[i]) && ratios[i] >= 0));
    g_assert_true(figures.preparation_minutes && figures.meeting_minutes && figures.rework_minutes);
}

void assert_sound(const Inspection *inspection)
{
    g_autofree char *waiting = task_describe(inspection, NULL);

    assert_roles_kept(inspection);
    assert_notes_sound(inspection);
    for (guint i = 0; i < inspection->defects->len; i++)
        assert_defect_sound(inspection, inspection->defects->pdata[i]);
    assert_figures_sound(inspection);
    if (inspection_confers(inspection) == STATUS_INSPECTED)
        g_assert_true(inspection->kind == KIND_FORMAL && inspection->phase == PHASE_CLOSED &&
                      inspection->verdict != VERDICT_REINSPECT);
    g_assert_true((task_holder(inspection) != NULL) == (inspection->phase < PHASE_CLOSED));
    g_assert_true(g_utf8_validate(waiting, -1, NULL));
}

void assert_folds_alike(const Inspection *inspection, GRand *random)
{
    g_autoptr(GPtrArray) shuffled = g_ptr_array_new();
    const GPtrArray *entries = inspection->entries;

    for (guint i = 0; i <= entries->len; i++)
        g_ptr_array_insert(shuffled, g_rand_int_range(random, 0, (int)i + 1),
                           entries->pdata[i < entries->len ? i : i / 2]);
    g_autoptr(Inspection) folded = journal_fold(shuffled, NULL);
    g_assert_nonnull(folded);
    g_autofree char *expected = state_text(inspection);
    g_autofree char *found = state_text(folded);
    g_assert_cmpstr(found, ==, expected);
}
