#include "inspection/act.h"

void gate_meeting_length(Act *act, int minutes)
{
    const int most = act->inspection->policy.value[POLICY_MAX_MEETING_MINUTES];

    if (minutes > most)
        obstacles_add(act->obstacles, RULE_MEETING_LENGTH,
                      "The meeting takes %d minutes, and policy allows %d at a sitting.", minutes,
                      most);
}

static void keep_purpose(Act *act, Booking *booking, const Booking *former)
{
    if (booking->overview && !former->overview)
        act_refuse(act, FAGAN_ERROR_INVALID,
                   "That booking is a meeting, and stays one. Book the overview apart from it.");
    else if (former->overview && former->cancelled && act->inspection->phase > PHASE_OVERVIEW)
        act_refuse(act, FAGAN_ERROR_PHASE, "That overview was cancelled, and its time is past.");
    booking->overview = former->overview;
}

void perform_schedule(Act *act)
{
    GPtrArray *bookings = act->inspection->bookings;
    Booking booking = {.entry = act->entry};

    if (act->inspection->kind == KIND_DESK_CHECK)
        act_refuse(act, FAGAN_ERROR_INVALID,
                   "A desk check has no meeting to book. To meet with others, plan a walkthrough.");
    booking.at = act_text(act, act->data, "at", REQUIRED);
    booking.minutes = act_number(act, act->data, "minutes", 1, MAX_MINUTES, REQUIRED);
    booking.venue = act_text(act, act->data, "place", OPTIONAL);
    booking.overview = act_flag(act->data, "overview");
    const int moved = act_number(act, act->data, "booking", 1, G_MAXINT, OPTIONAL);
    if (moved > (int)bookings->len)
        act_refuse(act, FAGAN_ERROR_NOT_FOUND, "There is no booking %d to move.", moved);
    else if (moved != UNSET && !act->error)
        keep_purpose(act, &booking, bookings->pdata[moved - 1]);
    else if (booking.overview &&
             (act->inspection->kind != KIND_FORMAL || act->inspection->phase != PHASE_PLANNING))
        act_refuse(act, FAGAN_ERROR_PHASE,
                   "An overview is booked while a formal inspection is in planning.");
    if (!is_time(booking.at))
        act_refuse(act, FAGAN_ERROR_INVALID, "“%s” is not a time.", booking.at);
    gate_meeting_length(act, booking.minutes);
    if (!act_proceeds(act))
        return;
    if (moved == UNSET)
        g_ptr_array_add(bookings, g_memdup2(&booking, sizeof booking));
    else
        *(Booking *)bookings->pdata[moved - 1] = booking;
}

void perform_unschedule(Act *act)
{
    const GPtrArray *bookings = act->inspection->bookings;
    const int number = act_number(act, act->data, "booking", 1, G_MAXINT, REQUIRED);
    Booking *booking =
        number > 0 && number <= (int)bookings->len ? bookings->pdata[number - 1] : NULL;

    if (!booking || booking->cancelled) {
        act_refuse(act, FAGAN_ERROR_NOT_FOUND,
                   booking ? "Booking %d is cancelled already."
                           : "There is no booking %d to cancel.",
                   number);
    } else if (act_proceeds(act)) {
        booking->cancelled = TRUE;
        booking->entry = act->entry;
    }
}

void perform_set_due(Act *act)
{
    const char *day = act_text(act, act->data, "day", REQUIRED);
    g_autofree char *noon = g_strconcat(day, "T12:00:00Z", NULL);

    if (!g_regex_match_simple("^\\d{4}-\\d\\d-\\d\\d$", day, 0, 0) || !is_time(noon))
        act_refuse(act, FAGAN_ERROR_INVALID, "“%s” is not a date.", day);
    if (act_proceeds(act))
        act->inspection->due = act->entry;
}
