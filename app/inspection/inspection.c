#include "inspection/inspection.h"

#include "inspection/error.h"
#include "inspection/judge.h"
#include "inspection/person.h"

#include <string.h>

static void participant_free(gpointer data)
{
    Participant *participant = data;

    g_free(participant->name);
    g_free(participant->email);
    g_array_unref(participant->answers);
    g_free(participant);
}

static void defect_free(gpointer data)
{
    Defect *defect = data;

    g_free(defect->label);
    g_ptr_array_unref(defect->notes);
    g_ptr_array_unref(defect->history);
    g_free(defect);
}

static void obstacle_free(gpointer obstacle)
{
    g_free(((Obstacle *)obstacle)->cause);
    g_free(obstacle);
}

static void aside_free(gpointer aside)
{
    g_free(((Aside *)aside)->reason);
    g_free(aside);
}

GPtrArray *obstacle_array_new(void)
{
    return g_ptr_array_new_with_free_func(obstacle_free);
}

void obstacles_add(GPtrArray *obstacles, Rule rule, const char *format, ...)
{
    Obstacle *obstacle = g_new0(Obstacle, 1);
    va_list arguments;

    va_start(arguments, format);
    obstacle->rule = rule;
    obstacle->cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(obstacles, obstacle);
}

static void meeting_free(gpointer meeting)
{
    g_ptr_array_unref(((Meeting *)meeting)->present);
    g_free(meeting);
}

Inspection *inspection_new(void)
{
    Inspection *inspection = g_new(Inspection, 1);

    *inspection = (Inspection){
        .entries = entry_array_new(),
        .drafts = entry_array_new(),
        .heads = json_array(),
        .applied = g_ptr_array_new(),
        .redactions = g_ptr_array_new(),
        .numbers = g_hash_table_new(NULL, NULL),
        .asides = g_ptr_array_new_with_free_func(aside_free),
        .participants = g_ptr_array_new_with_free_func(participant_free),
        .materials = g_ptr_array_new_with_free_func(g_free),
        .scope = g_ptr_array_new_with_free_func(g_free),
        .checklists = g_ptr_array_new(),
        .questions = g_ptr_array_new_with_free_func(g_free),
        .attachments = g_ptr_array_new_with_free_func(g_free),
        .criteria = g_ptr_array_new_with_free_func(g_free),
        .revisions = g_ptr_array_new(),
        .targets = {g_array_new(FALSE, FALSE, sizeof(TestTarget)),
                    g_array_new(FALSE, FALSE, sizeof(TestTarget))},
        .results = g_ptr_array_new(),
        .equivalents = g_hash_table_new(g_str_hash, g_str_equal),
        .escapes = g_ptr_array_new_with_free_func(g_free),
        .bookings = g_ptr_array_new_with_free_func(g_free),
        .meetings = g_ptr_array_new_with_free_func(meeting_free),
        .notes = g_ptr_array_new_with_free_func(g_free),
        .defects = g_ptr_array_new_with_free_func(defect_free),
        .verdict = UNSET,
        .verdicts = g_ptr_array_new(),
        .reworked_lines = UNSET,
        .departures = obstacle_array_new(),
        .addenda = g_ptr_array_new(),
        .notes_by_id = g_hash_table_new(g_str_hash, g_str_equal),
        .defects_by_label = g_hash_table_new(g_str_hash, g_str_equal),
        .materials_by_path = g_hash_table_new(g_str_hash, g_str_equal),
    };
    return inspection;
}

void inspection_free(Inspection *inspection)
{
    GPtrArray *const arrays[] = {
        inspection->asides,    inspection->participants, inspection->materials,
        inspection->scope,     inspection->checklists,   inspection->questions,
        inspection->bookings,  inspection->meetings,     inspection->notes,
        inspection->defects,   inspection->verdicts,     inspection->departures,
        inspection->addenda,   inspection->attachments,  inspection->criteria,
        inspection->revisions, inspection->escapes,      inspection->drafts,
        inspection->applied,   inspection->redactions,   inspection->entries,
        inspection->results,
    };

    g_clear_pointer(&inspection->unshared, g_hash_table_unref);
    g_clear_pointer(&inspection->unheard, g_ptr_array_unref);
    g_array_unref(inspection->targets[TESTS_AT_ENTRY]);
    g_array_unref(inspection->targets[TESTS_AT_EXIT]);
    g_hash_table_unref(inspection->equivalents);
    g_hash_table_unref(inspection->numbers);
    g_hash_table_unref(inspection->notes_by_id);
    g_hash_table_unref(inspection->defects_by_label);
    g_hash_table_unref(inspection->materials_by_path);
    for (gsize i = 0; i < sizeof arrays / sizeof(GPtrArray *); i++)
        g_ptr_array_unref(arrays[i]);
    json_decref(inspection->heads);
    g_free(inspection->next_round);
    g_free(inspection);
}

Participant *inspection_participant(const Inspection *inspection, const char *person)
{
    g_autofree char *email = person ? person_email(person) : NULL;

    for (guint i = 0; email && i < inspection->participants->len; i++) {
        Participant *participant = inspection->participants->pdata[i];
        if (strcmp(participant->email, email) == 0)
            return participant;
    }
    return NULL;
}

Participant *inspection_holder(const Inspection *inspection, Role role)
{
    for (guint i = 0; i < inspection->participants->len; i++) {
        Participant *participant = inspection->participants->pdata[i];
        if (participant->roles & BIT(role))
            return participant;
    }
    return NULL;
}

char *inspection_name_of(const Inspection *inspection, const char *person)
{
    const Participant *participant = inspection_participant(inspection, person);

    return participant ? g_strdup(participant->name) : person_name(person);
}

guint inspection_count_team(const Inspection *inspection)
{
    guint count = 0;

    for (guint i = 0; i < inspection->participants->len; i++)
        count += ((const Participant *)inspection->participants->pdata[i])->roles != 0;
    return count;
}

Material *inspection_material(const Inspection *inspection, const char *path)
{
    return path ? g_hash_table_lookup(inspection->materials_by_path, path) : NULL;
}

Attachment *inspection_attachment(const Inspection *inspection, const char *name)
{
    for (guint i = 0; i < inspection->attachments->len; i++) {
        Attachment *attachment = inspection->attachments->pdata[i];
        if (g_strcmp0(attachment->name, name) == 0)
            return attachment;
    }
    return NULL;
}

Meeting *inspection_running_meeting(const Inspection *inspection)
{
    const GPtrArray *meetings = inspection->meetings;
    Meeting *last = meetings->len ? meetings->pdata[meetings->len - 1] : NULL;

    return last && last->minutes == UNSET && inspection->phase < PHASE_CLOSED ? last : NULL;
}

char *inspection_next_label(const Inspection *inspection)
{
    return g_strdup_printf("D%d", inspection->labels_issued + 1);
}

int meeting_minutes_at(const Meeting *meeting, GDateTime *now)
{
    g_autoptr(GDateTime) start = g_date_time_new_from_iso8601(meeting->start->says.time, NULL);
    const GTimeSpan minutes =
        (g_date_time_difference(now, start) + G_TIME_SPAN_MINUTE / 2) / G_TIME_SPAN_MINUTE;

    return (int)CLAMP(minutes, 1, G_MAXINT);
}

Note *inspection_find_note(const Inspection *inspection, const char *id, GError **error)
{
    Note *found = g_hash_table_lookup(inspection->notes_by_id, id);
    int count = 0;

    if (found)
        return found;
    for (guint i = 0; *id && i < inspection->notes->len; i++) {
        Note *note = inspection->notes->pdata[i];
        if (g_ascii_strncasecmp(note->id, id, strlen(id)) == 0) {
            found = note;
            count++;
        }
    }
    if (count == 1)
        return found;
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                count ? "Several notes start with “%s”. Give more of the id."
                      : "This inspection has no note “%s”. A note counts once it is submitted.",
                id);
    return NULL;
}

Defect *inspection_find_defect(const Inspection *inspection, const char *label, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(label, -1);
    g_autofree char *key = g_strconcat(g_ascii_isdigit(*label) ? "D" : "", lower, NULL);

    *key = g_ascii_toupper(*key);
    g_autofree char *twin = g_strconcat(key, "b", NULL);
    Defect *defect = g_hash_table_lookup(inspection->defects_by_label, key);

    if (!defect && g_hash_table_contains(inspection->defects_by_label, twin))
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "Two desktops issued %s. Add its letter, as in %s.", key, twin);
    else if (!defect)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "This inspection has no defect “%s”.", label);
    return defect;
}

Defect *inspection_defect_of(const Inspection *inspection, const Entry *entry)
{
    const char *id =
        act_of_entry(entry) == ACT_LOG_DEFECT ? entry->id : entry_text(entry, "defect");
    const char *label = entry_text(entry, "label");

    if (id)
        return g_hash_table_lookup(inspection->defects_by_label, id);
    return label ? inspection_find_defect(inspection, label, NULL) : NULL;
}

gboolean inspection_has_phase(const Inspection *inspection, Phase phase)
{
    static const guint lacks[] = {
        [KIND_FORMAL] = 0,
        [KIND_WALKTHROUGH] = BIT(PHASE_OVERVIEW) | BIT(PHASE_PREPARATION) | BIT(PHASE_FOLLOW_UP),
        [KIND_DESK_CHECK] = BIT(PHASE_OVERVIEW) | BIT(PHASE_MEETING) | BIT(PHASE_FOLLOW_UP),
    };

    if (lacks[inspection->kind] & BIT(phase))
        return FALSE;
    for (guint i = 0; phase == PHASE_OVERVIEW && i < inspection->bookings->len; i++) {
        const Booking *booking = inspection->bookings->pdata[i];
        if (booking->overview && !booking->cancelled)
            return TRUE;
    }
    return phase != PHASE_OVERVIEW || inspection->entered[PHASE_OVERVIEW];
}

gboolean inspection_must_prepare(const Inspection *inspection, const Participant *participant)
{
    if (!participant->roles || participant->absence)
        return FALSE;
    if (inspection->kind != KIND_FORMAL)
        return inspection->kind == KIND_DESK_CHECK;
    return !participant->optional && !(participant->roles & BIT(ROLE_AUTHOR));
}

int inspection_open_notes(const Inspection *inspection)
{
    int count = 0;

    for (guint i = 0; i < inspection->notes->len; i++) {
        const Note *note = inspection->notes->pdata[i];
        count += note->state == NOTE_OPEN && note->kind != NOTE_TYPO;
    }
    return count;
}

int inspection_count_defects(const Inspection *inspection, guint states)
{
    int count = 0;

    for (guint i = 0; i < inspection->defects->len; i++)
        count += (BIT(((const Defect *)inspection->defects->pdata[i])->state) & states) != 0;
    return count;
}

GPtrArray *inspection_labels(const Inspection *inspection, guint states)
{
    GPtrArray *labels = g_ptr_array_new();

    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        if (BIT(defect->state) & states)
            g_ptr_array_add(labels, (char *)defect->label);
    }
    return labels;
}

int inspection_count_answers(const Inspection *inspection, guint question, Answer answer)
{
    int count = 0;

    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        count += g_array_index(participant->answers, int, question) == (int)answer;
    }
    return count;
}

int inspection_unanswered(const Inspection *inspection)
{
    int unanswered = 0;

    for (guint question = 0; question < inspection->questions->len; question++) {
        int answers = 0;
        for (int answer = 0; answer < answer_terms.count; answer++)
            answers += inspection_count_answers(inspection, question, answer);
        unanswered += answers == 0;
    }
    return unanswered;
}

gboolean inspection_is_private(const Inspection *inspection)
{
    return inspection->kind == KIND_FORMAL && !inspection->entered[PHASE_MEETING];
}

gboolean inspection_awaits_its_meeting(const Inspection *inspection)
{
    return inspection_is_private(inspection) && inspection->phase < PHASE_CLOSED;
}

void inspection_conceal(Inspection *inspection, const Participant *viewer)
{
    if (!inspection_is_private(inspection) || (viewer && viewer->submitted))
        return;
    g_hash_table_remove_all(inspection->notes_by_id);
    g_ptr_array_set_size(inspection->notes, 0);
    for (guint i = inspection->asides->len; i-- > 0;) {
        const Entry *entry = ((const Aside *)inspection->asides->pdata[i])->entry;
        if ((act_of_entry(entry) == ACT_NOTE || act_of_entry(entry) == ACT_ANSWER) &&
            !(viewer && person_same(viewer->person, entry->says.actor)))
            ((Aside *)inspection->asides->pdata[i])->concealed = TRUE;
    }
    for (guint i = 0; i < inspection->participants->len; i++) {
        GArray *answers = ((Participant *)inspection->participants->pdata[i])->answers;
        for (guint question = 0; question < answers->len; question++)
            g_array_index(answers, int, question) = UNSET;
    }
}

Aside *inspection_set_aside(Inspection *inspection, const Entry *entry, AsideKind kind,
                            const char *reason)
{
    Aside *aside = g_new(Aside, 1);

    *aside = (Aside){.entry = entry, .kind = kind, .reason = g_strdup(reason)};
    g_ptr_array_add(inspection->asides, aside);
    return aside;
}

gboolean inspection_sets_aside(const Inspection *inspection, const Entry *entry)
{
    for (guint i = 0; i < inspection->asides->len; i++) {
        const Aside *aside = inspection->asides->pdata[i];
        if (aside->entry == entry)
            return !aside->applied;
    }
    return FALSE;
}

static int compare_notes(gconstpointer one, gconstpointer other)
{
    return place_compare((*(Note *const *)one)->finding.place,
                         (*(Note *const *)other)->finding.place);
}

GPtrArray *inspection_notes_in_order(const Inspection *inspection)
{
    GPtrArray *notes = g_ptr_array_new();

    g_ptr_array_extend(notes, inspection->notes, NULL, NULL);
    g_ptr_array_sort(notes, compare_notes);
    return notes;
}

const char *note_kind_label(const Note *note)
{
    return note->kind == NOTE_DEFECT ? term_label(&severity_terms, note->finding.severity)
                                     : term_label(&note_kind_terms, note->kind);
}

const char *note_outcome(const Note *note)
{
    if (note->defect)
        return note->defect->label;
    if (note->parked)
        return "Parked";
    if (note->kind == NOTE_QUESTION && note->state == NOTE_REJECTED)
        return "Answered";
    if (note->kind == NOTE_TYPO && note->state == NOTE_OPEN)
        return "To the author";
    return term_label(&note_state_terms, note->state);
}

const char *defect_carried(const Defect *defect, const char *key)
{
    return json_string_value(json_object_get(defect->carried, key));
}

const char *defect_deferral(const Defect *defect, const char *key)
{
    const GPtrArray *history = defect->history;
    const char *own = history->len ? entry_text(history->pdata[history->len - 1], key) : NULL;

    if (defect->state != DEFECT_DEFERRED)
        return NULL;
    return own ? own : defect_carried(defect, key);
}

GPtrArray *defect_finders(const Defect *defect)
{
    GPtrArray *finders = g_ptr_array_new();

    for (guint i = 0; i < defect->notes->len; i++) {
        const Note *note = defect->notes->pdata[i];
        if (!g_ptr_array_find(finders, note->by, NULL))
            g_ptr_array_add(finders, (gpointer)note->by);
    }
    return finders;
}
