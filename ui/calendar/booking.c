#include "calendar/booking.h"

#include "forms/chooser.h"
#include "inspection/when.h"
#include "inspection/wording.h"
#include "project/calendar.h"
#include "widgets/offers.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

typedef struct {
    GtkEditable *at;
    GtkEditable *minutes;
    GtkEditable *venue;
} BookingFields;

typedef struct {
    FaganSession *session;
    Record *record; /* as it was when the form opened */
    FaganForm *form;
    BookingFields fields;
    FaganChoice *which;
    GtkWidget *overview; /* its row, or NULL */
    GtkLabel *clashes;
    GtkWidget *call_off;
} Booker;

/* Says back what is typed, before it counts. */
static void show_reading(GtkLabel *label, GtkEditable *entry, gboolean timed)
{
    const char *typed = gtk_editable_get_text(entry);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autoptr(GError) error = NULL;
    g_autoptr(GDateTime) time = timed ? when_read_time(typed, now, &error) : NULL;
    g_autofree char *day = timed ? NULL : when_read_day(typed, now, &error);
    g_autofree char *said = time  ? when_say_time(time, now)
                            : day ? when_say_day(day)
                                  : g_strdup(error->message);

    label_show(label, *typed ? said : NULL);
    gtk_widget_set_css_classes(GTK_WIDGET(label),
                               (const char *[]){"reading", error ? "aside" : "understood", NULL});
}

static void show_time(GtkLabel *label, GtkEditable *entry)
{
    show_reading(label, entry, TRUE);
}

static void show_day(GtkLabel *label, GtkEditable *entry)
{
    show_reading(label, entry, FALSE);
}

static void add_reading(FaganForm *form, GtkEditable *entry, gboolean timed)
{
    GtkLabel *label = fagan_form_add_text(form, NULL, NULL);

    fagan_form_add_beside(entry, calendar_button_new(entry, timed));
    g_signal_connect_object(entry, "changed", G_CALLBACK(timed ? show_time : show_day), label,
                            G_CONNECT_SWAPPED);
    show_reading(label, entry, timed);
}

static BookingFields add_fields(FaganForm *form, const Policy *policy, int lines, const char *hint,
                                const char *no_venue)
{
    g_autofree char *minutes = lines ? g_strdup_printf("%d", booking_minutes(policy, lines)) : NULL;
    BookingFields fields = {0};

    fields.at =
        fagan_form_add_entry(form, &(Field){.label = _("When"), .slot = SLOT(at), .hint = hint});
    fields.minutes = fagan_form_add_entry(form, &(Field){.label = _("Minutes"),
                                                         .slot = SLOT(minutes),
                                                         .initial = minutes,
                                                         .hint = _("As the size needs")});
    fields.venue = fagan_form_add_entry(form, &(Field){.label = _("Where"),
                                                       .slot = SLOT(venue),
                                                       .hint = _("A room or a link"),
                                                       .if_empty = no_venue});
    add_reading(form, fields.at, TRUE);
    return fields;
}

void form_add_booking(FaganForm *form, const Policy *policy, int lines, const char *hint)
{
    add_fields(form, policy, lines, hint, NULL);
}

/* On this computer's clocks, so that a new date takes its own season's offset. */
static char *local_time(const Booking *booking)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(booking->at, NULL);
    g_autoptr(GDateTime) local = g_date_time_to_local(time);

    return g_date_time_format(local ? local : time, "%F %R");
}

static void add_bookings(FaganChoice *choice, const Inspection *inspection)
{
    for (guint i = 0; i < inspection->bookings->len; i++) {
        const Booking *booking = inspection->bookings->pdata[i];
        g_autofree char *number = g_strdup_printf("%u", i + 1);
        g_autofree char *time = local_time(booking);
        g_autofree char *label =
            g_strdup_printf(_("The %s on %s%s"), booking->overview ? "overview" : "meeting", time,
                            booking->cancelled ? " (cancelled)" : "");
        fagan_choice_add(choice, number, label);
    }
}

static gpointer try_booking(Project *project, const Job *job, GError **error)
{
    return project_try_booking(project, job->request, error);
}

static void show_clashes(gpointer label, const Job *job)
{
    const GPtrArray *events = job->result;

    label_show(label, events ? ((const Event *)events->pdata[0])->clashes : NULL);
}

static void look_for_clashes(Booker *booker)
{
    g_autoptr(Request) request = fagan_form_request(booker->form);

    fagan_session_read(booker->session, &(Job){.work = try_booking,
                                               .free_result = (GDestroyNotify)g_ptr_array_unref,
                                               .request = request,
                                               .reply = show_clashes,
                                               .owner = booker->clashes});
}

static void show_chosen(Booker *booker)
{
    const char *chosen = fagan_choice_get(booker->which);
    const Booking *booking =
        chosen ? inspection_find_booking(booker->record->inspection, chosen, &(int){0}, NULL)
               : NULL;
    g_autofree char *time = booking ? local_time(booking) : g_strdup("");

    gtk_widget_set_visible(booker->call_off, booking && !booking->cancelled);
    if (booker->overview)
        gtk_widget_set_visible(booker->overview, !booking);
    gtk_editable_set_text(booker->fields.at, time);
    if (!booking)
        return;
    g_autofree char *minutes = g_strdup_printf("%d", booking->minutes);
    gtk_editable_set_text(booker->fields.minutes, minutes);
    gtk_editable_set_text(booker->fields.venue, booking->venue ? booking->venue : "");
}

static void on_called_off(gpointer session, const Job *job)
{
    const Outcome *outcome = job->result;

    if (outcome)
        fagan_session_offer_undo(session, outcome->remarks->pdata[0], project_schedule,
                                 job->request);
    else
        fagan_session_tell(session, job->error->message);
}

static void call_off(Booker *booker)
{
    g_autoptr(Request) typed = fagan_form_request(booker->form);
    const Request request = {
        .inspection = typed->inspection, .actor = typed->actor, .booking = typed->booking};

    fagan_session_perform(booker->session, project_unschedule, &request, booker->session,
                          on_called_off);
    gtk_window_destroy(GTK_WINDOW(booker->form));
}

static void booker_free(gpointer booker)
{
    record_unref(((Booker *)booker)->record);
    g_free(booker);
}

void ask_booking(gpointer parent, FaganSession *session)
{
    Record *record = record_ref((Record *)fagan_session_record(session));
    const Inspection *inspection = record->inspection;
    FaganForm *form =
        step_form_new(parent, session, (Purpose){_("Book a Meeting"), _("Book"), project_schedule});
    Booker *booker =
        g_memdup2(&(Booker){.session = session, .record = record, .form = form}, sizeof(Booker));

    g_object_set_data_full(G_OBJECT(form), "booker", booker, booker_free);
    if (inspection->bookings->len > 0) {
        booker->which = fagan_choice_new();
        fagan_choice_add(booker->which, NULL, _("Nothing: it is one more"));
        add_bookings(booker->which, inspection);
        fagan_form_add_choice(form, &(Field){.label = _("Replaces"), .slot = SLOT(booking)},
                              booker->which);
        g_signal_connect_swapped(booker->which, "chosen", G_CALLBACK(show_chosen), booker);
    }
    if (inspection->kind == KIND_FORMAL && inspection->phase == PHASE_PLANNING)
        booker->overview = gtk_widget_get_parent(GTK_WIDGET(
            fagan_form_add_flag(form,
                                &(Field){.label = _("Overview"),
                                         .slot = SLOT(overview),
                                         .hint = _("The author presents the code first")},
                                FALSE)));
    booker->fields = add_fields(form, &inspection->policy, inspection->code_lines,
                                _("Friday 9:30, 1 March 2pm, 2027-03-01 14:00…"), "-");
    booker->clashes = GTK_LABEL(label_new(NULL, "notice"));
    g_object_set(booker->clashes, "visible", FALSE, "max-width-chars", 50, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(booker->clashes), "clashes");
    fagan_form_add_footer(form, GTK_WIDGET(booker->clashes));
    booker->call_off = g_object_new(GTK_TYPE_BUTTON, "label", _("Call It _Off"), "use-underline",
                                    TRUE, "halign", GTK_ALIGN_END, "visible", FALSE, NULL);
    fagan_form_add_widget(form, booker->call_off);
    g_signal_connect_swapped(booker->call_off, "clicked", G_CALLBACK(call_off), booker);
    g_signal_connect_swapped(form, "changed", G_CALLBACK(look_for_clashes), booker);
    gtk_window_set_focus(GTK_WINDOW(form), GTK_WIDGET(booker->fields.at));
    fagan_form_present(form);
}

void ask_due(gpointer parent, FaganSession *session)
{
    g_autofree char *due = inspection_rework_due(fagan_session_record(session)->inspection);
    FaganForm *form =
        step_form_new(parent, session, (Purpose){_("Set the Due Date"), _("Set"), project_set_due});

    add_reading(form,
                fagan_form_add_entry(form, &(Field){.label = _("Rework is due"),
                                                    .slot = SLOT(day),
                                                    .initial = due,
                                                    .hint = _("Friday, 1 March, in 10 days…")}),
                FALSE);
    fagan_form_present(form);
}

void save_invitation(gpointer parent, FaganSession *session, const Request *request)
{
    g_autofree char *name =
        g_strdup_printf("inspection-%.*s%s%s.ics", SHORT_ID, request->inspection,
                        request->booking ? "-" : "", request->booking ? request->booking : "");

    ask_output(parent, session,
               (Purpose){_("Save the Invitation"), _("Save"), project_save_invitation}, request,
               name);
}

static void on_invitation_chosen(GtkWindow *dialog, const char *response, FaganSession *session)
{
    if (!g_str_equal(response, "save") || !fagan_session_record(session))
        return;
    Request request = fagan_session_request(session);
    request.booking = fagan_choice_get(g_object_get_data(G_OBJECT(dialog), _("Booking")));
    request.person = fagan_choice_get(g_object_get_data(G_OBJECT(dialog), _("Recipient")));
    save_invitation(gtk_window_get_transient_for(dialog), session, &request);
}

static void add_to_dialog(AdwMessageDialog *dialog, FaganChoice *choice, const char *name,
                          const char *initial)
{
    fagan_choice_offer(choice, name);
    fagan_choice_set(choice, initial);
    g_object_set_data(G_OBJECT(dialog), name, choice);
    gtk_box_append(GTK_BOX(adw_message_dialog_get_extra_child(dialog)), GTK_WIDGET(choice));
}

/* Those who have left get a cancellation of their own. Hidden if there are none. */
static FaganChoice *recipients_new(const Inspection *inspection)
{
    FaganChoice *choice = g_object_new(FAGAN_TYPE_CHOICE, "visible", FALSE, NULL);

    fagan_choice_add(choice, NULL, _("For the team"));
    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        g_autofree char *label =
            g_strdup_printf(_("A cancellation for %s, who has left"), participant->name);
        if (participant->roles)
            continue;
        fagan_choice_add(choice, participant->person, label);
        gtk_widget_set_visible(GTK_WIDGET(choice), TRUE);
    }
    return choice;
}

void ask_invitation(gpointer parent, FaganSession *session)
{
    const Inspection *inspection = fagan_session_record(session)->inspection;
    const Request request = fagan_session_request(session);
    g_autoptr(FaganChoice) recipients = g_object_ref_sink(recipients_new(inspection));

    if (inspection->bookings->len == 0) {
        fagan_session_tell(session,
                           _("No meeting is booked yet. The moderator books one from this menu."));
        return;
    }
    if (inspection->bookings->len == 1 && !gtk_widget_get_visible(GTK_WIDGET(recipients))) {
        save_invitation(parent, session, &request);
        return;
    }
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(parent)), _("Which Invitation?"),
                               _("It replaces or cancels the earlier one for the same booking.")));
    FaganChoice *bookings = fagan_choice_new();
    add_bookings(bookings, inspection);
    adw_message_dialog_set_extra_child(dialog, gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    add_to_dialog(dialog, bookings, _("Booking"), "1");
    add_to_dialog(dialog, recipients, _("Recipient"), NULL);
    adw_message_dialog_add_responses(dialog, "close", _("Cancel"), "save", _("Save As…"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_invitation_chosen), session, 0);
    gtk_window_present(GTK_WINDOW(dialog));
}
