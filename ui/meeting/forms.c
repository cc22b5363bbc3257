#include "meeting/forms.h"

#include "forms/findings.h"
#include "project/meeting.h"
#include "widgets/offers.h"

#include <glib/gi18n.h>

#define RESUMES_AT "resumes-at"

gboolean may_act_for(FaganSession *session, Role role, ActKind kind)
{
    const Record *record = fagan_session_record(session);

    return record && record->viewer &&
           record->viewer->roles & (BIT(ROLE_MODERATOR) | BIT(ROLE_SCRIBE)) &&
           act_permitted(record->inspection, kind,
                         inspection_holder(record->inspection, role)->person, NULL);
}

FaganForm *form_for_role(gpointer parent, FaganSession *session, Role role, Purpose purpose,
                         const char *label)
{
    const Record *record = fagan_session_record(session);
    const Participant *holder = inspection_holder(record->inspection, role);
    FaganForm *form = fagan_form_new(parent, session, purpose,
                                     &(Request){.inspection = record->inspection->plan->id,
                                                .actor = holder->person,
                                                .label = label});
    g_autofree char *whose =
        g_strdup_printf(_("In the name of %s, the %s. The record says who entered it."),
                        holder->name, term_name(&role_terms, role));

    if (holder != record->viewer)
        fagan_form_add_text(form, whose, "dim-label");
    return form;
}

static void add_defect_fields(FaganForm *form, FaganSession *session, const Finding *finding,
                              const int *axes)
{
    static const Field fields[N_AXES] = {
        [AXIS_CLASS] = {.label = N_("Class"), .slot = SLOT(defect_class)},
        [AXIS_TYPE] = {.label = N_("Type"), .slot = SLOT(defect_type)},
        [AXIS_ORIGIN] = {.label = N_("Origin"), .slot = SLOT(defect_origin)},
    };
    FaganChoice *severity = fagan_choice_new();

    add_text_and_place(form, finding);
    fagan_choice_add_terms(severity, &severity_terms);
    fagan_form_add_choice(form,
                          &(Field){.label = _("Severity"),
                                   .slot = SLOT(severity),
                                   .initial = term_name(&severity_terms, finding->severity)},
                          severity);
    for (Axis axis = 0; axis < N_AXES; axis++) {
        FaganChoice *choice = fagan_choice_new();
        Field field = {.label = _(fields[axis].label), .slot = fields[axis].slot};

        field.initial = axes[axis] != UNSET ? term_name(&axis_terms[axis], axes[axis]) : NOTHING;
        fagan_choice_add(choice, NOTHING, _("Not set"));
        fagan_choice_add_terms(choice, &axis_terms[axis]);
        fagan_form_add_choice(form, &field, choice);
    }
    add_question(form, session, finding);
}

FaganForm *amend_form_new(gpointer parent, FaganSession *session, const Defect *defect)
{
    g_autofree char *title = g_strdup_printf(_("Edit %s"), defect->label);
    FaganForm *form =
        form_for_role(parent, session, ROLE_SCRIBE,
                      (Purpose){title, _("Save"), project_amend_defect}, defect->label);

    add_defect_fields(form, session, &defect->finding, defect->axes);
    fagan_form_send_only_changes(form);
    return form;
}

void ask_defect(gpointer parent, FaganSession *session, Place place, const char *text)
{
    FaganForm *form =
        form_for_role(parent, session, ROLE_SCRIBE,
                      (Purpose){_("Log a Defect"), _("Log"), project_log_defect}, NULL);

    add_defect_fields(
        form, session,
        &(Finding){.place = place, .text = text, .severity = SEVERITY_MINOR, .question = UNSET},
        (const int[N_AXES]){UNSET, UNSET, UNSET});
    fagan_form_present(form);
}

static void add_attendance(FaganForm *form, const Inspection *inspection)
{
    const char *label = _("Present");

    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        if (!participant->roles || participant->roles & BIT(ROLE_MODERATOR))
            continue;
        g_autofree char *marked = g_strdup_printf(_("%s (marked absent)"), participant->name);
        const gboolean away = participant->absence != NULL;
        GtkCheckButton *check =
            fagan_form_add_check(form,
                                 &(Field){.label = label,
                                          .slot = SLOT(absent),
                                          .hint = away ? marked : participant->name,
                                          .if_empty = away ? NULL : participant->person},
                                 !away);

        gtk_widget_set_sensitive(GTK_WIDGET(check), !away);
        label = "";
    }
}

static void add_stand_in(FaganForm *form, const Inspection *inspection, Role role, gsize slot)
{
    const Participant *holder = inspection_holder(inspection, role);
    g_autofree char *label = g_strdup_printf(_("Stand-in %s"), term_name(&role_terms, role));
    g_autofree char *choose =
        g_strdup_printf(_("Choose a stand-in %s"), term_name(&role_terms, role));
    g_autofree char *hint = g_strdup_printf(_("None: it is %s"), holder->name);
    g_autoptr(GPtrArray) offers = offers_new();
    GtkEditable *entry =
        fagan_form_add_entry(form, &(Field){.label = label, .slot = slot, .hint = hint});

    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        if (participant != holder)
            offers_add(offers, participant->person, participant->name, participant->email);
    }
    fagan_form_add_beside(entry, offers_button_new(entry, offers, choose));
}

void ask_start_meeting(gpointer parent, FaganSession *session)
{
    const Inspection *inspection = fagan_session_record(session)->inspection;
    FaganForm *form =
        form_for_role(parent, session, ROLE_MODERATOR,
                      (Purpose){_("Start the Meeting"), _("Start"), project_start_meeting}, NULL);

    add_attendance(form, inspection);
    add_stand_in(form, inspection, ROLE_READER, SLOT(reader));
    add_stand_in(form, inspection, ROLE_SCRIBE, SLOT(scribe));
    fagan_form_add_text(
        form,
        _("A stand-in holds the role for this meeting only. For someone from outside "
          "the team, write Name <email>."),
        "aside");
    fagan_form_present(form);
    gtk_widget_grab_focus(gtk_window_get_default_widget(GTK_WINDOW(form)));
}

void offer_place_to_resume(FaganSession *session, Place place)
{
    place.last = place.first;
    g_object_set_data_full(G_OBJECT(session), RESUMES_AT, place_text(place), g_free);
}

void ask_end_meeting(gpointer parent, FaganSession *session)
{
    const Inspection *inspection = fagan_session_record(session)->inspection;
    const int open = inspection_open_notes(inspection);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *minutes =
        g_strdup_printf("%d", meeting_minutes_at(inspection_running_meeting(inspection), now));
    g_autofree char *left =
        g_strdup_printf(ngettext("%d note is still open, for the next meeting.",
                                 "%d notes are still open, for the next meeting.", open),
                        open);
    FaganForm *form =
        form_for_role(parent, session, ROLE_MODERATOR,
                      (Purpose){open ? _("Adjourn the Meeting") : _("End the Meeting"),
                                open ? _("Adjourn") : _("End"), project_end_meeting},
                      NULL);
    const char *stopped = g_object_get_data(G_OBJECT(session), RESUMES_AT);

    if (open > 0)
        fagan_form_add_text(form, left, NULL);
    else if (stopped && *stopped)
        fagan_form_add_text(form,
                            _("The reading has not come to the end. A verdict stands for all the "
                              "code, so read on, or meet again before you give one. If the team "
                              "did read it all, clear the place below."),
                            "notice");
    fagan_form_add_entry(form, &(Field){.label = _("Minutes"),
                                        .slot = SLOT(minutes),
                                        .initial = minutes,
                                        .hint = _("By the clock")});
    fagan_form_add_entry(form, &(Field){.label = open ? _("Resume at") : _("Stopped at"),
                                        .slot = SLOT(place),
                                        .initial = stopped,
                                        .hint = _("The first open note")});
    fagan_form_present(form);
}
