#include "meeting/desk.h"

#include "forms/findings.h"
#include "meeting/forms.h"
#include "project/meeting.h"
#include "project/rework.h"

#include <glib/gi18n.h>

enum { MOST_DEEDS = 50 };

struct _FaganDesk {
    GObject parent;
    FaganSession *session;
    Reading *reading;
    char *label;      /* of the defect in hand */
    char *chosen_for; /* the note that was in hand when that was chosen */
    GPtrArray *deeds; /* Deed, the latest last */
    Deed *doing;
    Deed *undoing;
};

G_DEFINE_FINAL_TYPE(FaganDesk, fagan_desk, G_TYPE_OBJECT)

static const Inspection *inspection_of(FaganDesk *self)
{
    return self->reading->record->inspection;
}

static void set_text(char **text, const char *value)
{
    g_autofree char *former = *text;

    *text = g_strdup(value);
}

const Defect *fagan_desk_defect(FaganDesk *self)
{
    const GPtrArray *defects = inspection_of(self)->defects;
    const Defect *defect =
        self->label ? inspection_find_defect(inspection_of(self), self->label, NULL) : NULL;

    return defect || defects->len == 0 ? defect : defects->pdata[defects->len - 1];
}

void fagan_desk_choose_defect(FaganDesk *self, const char *label)
{
    const Note *note = reading_note(self->reading);

    set_text(&self->label, label);
    set_text(&self->chosen_for, note ? note->id : NULL);
}

const Defect *fagan_desk_merge_target(FaganDesk *self)
{
    const Note *note = reading_note(self->reading);
    g_autoptr(GPtrArray) duplicates = reading_duplicates(self->reading);

    for (guint i = 0; i < duplicates->len && g_strcmp0(note->id, self->chosen_for) != 0; i++) {
        const Note *duplicate = duplicates->pdata[i];
        if (duplicate->defect)
            return duplicate->defect;
    }
    return fagan_desk_defect(self);
}

static void remember(FaganDesk *self, const char *created)
{
    Deed *deed = g_steal_pointer(&self->doing);

    if (created) {
        set_text(&deed->label, created);
        set_text(&deed->label_now, created);
    }
    if (deed->label)
        set_text(&self->label, deed->label);
    if (self->deeds->len == MOST_DEEDS)
        g_ptr_array_remove_index(self->deeds, 0);
    g_ptr_array_add(self->deeds, deed);
}

static void on_done(gpointer owner, const Job *job)
{
    if (job->error)
        g_signal_emit_by_name(owner, "refused", job->error->message);
    else
        remember(owner, ((const Outcome *)job->result)->created);
}

/* A label is never used twice, so a defect that comes back has a new one. */
static void on_undone(gpointer owner, const Job *job)
{
    FaganDesk *self = owner;
    const char *created = job->error ? NULL : ((const Outcome *)job->result)->created;

    if (job->error)
        g_signal_emit_by_name(self, "refused", job->error->message);
    for (guint i = 0; created && i < self->deeds->len; i++) {
        Deed *deed = self->deeds->pdata[i];
        if (g_strcmp0(deed->label_now, self->undoing->label_now) == 0)
            set_text(&deed->label_now, created);
    }
    if (created)
        set_text(&self->label, created);
}

static void send_as_scribe(FaganDesk *self, UseCase *use_case, Request request,
                           void (*reply)(gpointer owner, const Job *job))
{
    request.inspection = inspection_of(self)->plan->id;
    request.actor = inspection_holder(inspection_of(self), ROLE_SCRIBE)->person;
    fagan_session_perform(self->session, use_case, &request, self, reply);
}

/* `words` has a %s if there is a defect. */
static void begin(FaganDesk *self, const char *words, const char *const *notes,
                  const Defect *defect)
{
    g_autofree char *text = g_strdup_printf(words, defect ? defect->label : "");

    g_clear_pointer(&self->doing, deed_free);
    self->doing = deed_new(text, self->reading->record, notes, defect ? defect->label : NULL);
}

static void act_on_note(FaganDesk *self, const char *words, UseCase *use_case, Request request,
                        const Defect *defect)
{
    begin(self, words, (const char *const[]){request.note, NULL}, defect);
    send_as_scribe(self, use_case, request, on_done);
}

static void act_on_defect(FaganDesk *self, const char *words, UseCase *use_case, Request request)
{
    const Defect *defect = fagan_desk_defect(self);

    request.label = defect->label;
    begin(self, words, NULL, defect);
    send_as_scribe(self, use_case, request, on_done);
}

void fagan_desk_accept(FaganDesk *self, gboolean with_duplicates)
{
    const Note *note = reading_note(self->reading);
    g_autoptr(GPtrArray) duplicates = reading_duplicates(self->reading);
    g_autoptr(GPtrArray) ids = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    gboolean graded = note->finding.severity != UNSET;

    g_ptr_array_add(ids, (char *)note->id);
    for (guint i = 0; with_duplicates && i < duplicates->len; i++) {
        const Note *duplicate = duplicates->pdata[i];
        if (duplicate->state != NOTE_OPEN)
            continue;
        g_ptr_array_add(ids, (char *)duplicate->id);
        graded |= duplicate->finding.severity != UNSET;
    }
    const Request request = {.notes = (const char *const *)ids->pdata,
                             .severity =
                                 graded ? NULL : term_name(&severity_terms, SEVERITY_MINOR)};
    begin(self, ids->len > 1 ? _("accepting the notes") : _("accepting the note"), request.notes,
          NULL);
    send_as_scribe(self, project_log_defect, request, on_done);
}

void fagan_desk_merge(FaganDesk *self)
{
    const char *const notes[] = {reading_note(self->reading)->id, NULL};
    const Defect *target = fagan_desk_merge_target(self);

    act_on_note(self, _("the merge into %s"), project_amend_defect,
                (Request){.note = notes[0], .notes = notes, .label = target->label}, target);
}

void fagan_desk_park(FaganDesk *self)
{
    act_on_note(self, _("parking the note"), project_park_note,
                (Request){.note = reading_note(self->reading)->id}, NULL);
}

void fagan_desk_restore(FaganDesk *self)
{
    const Note *note = reading_note(self->reading);

    act_on_note(self, _("restoring the note"), project_restore_note, (Request){.note = note->id},
                note->defect);
}

void fagan_desk_reject(FaganDesk *self, const char *note, const char *reason)
{
    act_on_note(self, _("the reply to the note"), project_reject_note,
                (Request){.note = note, .reason = reason}, NULL);
}

void fagan_desk_log(FaganDesk *self, Place place, const char *text)
{
    g_autofree char *typed = place_text(place);

    begin(self, _("logging the defect"), NULL, NULL);
    send_as_scribe(self, project_log_defect,
                   (Request){.place = typed,
                             .text = text,
                             .severity = term_name(&severity_terms, SEVERITY_MINOR)},
                   on_done);
}

void fagan_desk_toggle_severity(FaganDesk *self)
{
    const gboolean major = fagan_desk_defect(self)->finding.severity == SEVERITY_MAJOR;

    act_on_defect(
        self, _("the severity of %s"), project_amend_defect,
        (Request){.severity = term_name(&severity_terms, major ? SEVERITY_MINOR : SEVERITY_MAJOR)});
}

void fagan_desk_classify(FaganDesk *self, Axis axis, int term)
{
    Request request = {0};
    const char **const slots[N_AXES] = {&request.defect_class, &request.defect_type,
                                        &request.defect_origin};

    *slots[axis] = term == UNSET ? NOTHING : term_name(&axis_terms[axis], term);
    act_on_defect(self, _("classifying %s"), project_amend_defect, request);
}

static void on_edited(FaganDesk *self)
{
    if (self->doing)
        remember(self, NULL);
}

void fagan_desk_edit(FaganDesk *self, GtkWidget *parent)
{
    const Defect *defect = fagan_desk_defect(self);
    FaganForm *form = amend_form_new(parent, self->session, defect);

    begin(self, _("editing %s"), NULL, defect);
    g_signal_connect_object(form, "done", G_CALLBACK(on_edited), self, G_CONNECT_SWAPPED);
    fagan_form_present(form);
}

void fagan_desk_withdraw(FaganDesk *self)
{
    act_on_defect(self, _("withdrawing %s"), project_withdraw_defect, (Request){0});
}

const char *fagan_desk_last_deed(FaganDesk *self)
{
    return self->deeds->len ? ((const Deed *)self->deeds->pdata[self->deeds->len - 1])->words
                            : NULL;
}

static void send_back(gpointer self, UseCase *use_case, Request request)
{
    send_as_scribe(self, use_case, request, on_undone);
}

void fagan_desk_undo(FaganDesk *self)
{
    g_clear_pointer(&self->undoing, deed_free);
    self->undoing = g_ptr_array_steal_index(self->deeds, self->deeds->len - 1);
    reading_go_to_note(self->reading, self->undoing->notes[0]);
    if (self->undoing->label)
        set_text(&self->label, self->undoing->label_now);
    deed_take_back(self->undoing, inspection_of(self), send_back, self);
}

FaganDesk *fagan_desk_new(FaganSession *session, Reading *reading)
{
    FaganDesk *self = g_object_new(FAGAN_TYPE_DESK, NULL);

    self->session = session;
    self->reading = reading;
    return self;
}

static void fagan_desk_finalize(GObject *object)
{
    FaganDesk *self = FAGAN_DESK(object);

    g_free(self->label);
    g_free(self->chosen_for);
    g_ptr_array_unref(self->deeds);
    g_clear_pointer(&self->doing, deed_free);
    g_clear_pointer(&self->undoing, deed_free);
    G_OBJECT_CLASS(fagan_desk_parent_class)->finalize(object);
}

static void fagan_desk_class_init(FaganDeskClass *class)
{
    G_OBJECT_CLASS(class)->finalize = fagan_desk_finalize;
    g_signal_new("refused", FAGAN_TYPE_DESK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static void fagan_desk_init(FaganDesk *self)
{
    self->deeds = g_ptr_array_new_with_free_func((GDestroyNotify)deed_free);
}
