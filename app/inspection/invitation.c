#include "inspection/invitation.h"

#include "inspection/judge.h"

gint64 unix_time_of(const char *time)
{
    g_autoptr(GDateTime) parsed = g_date_time_new_from_iso8601(time, NULL);

    return g_date_time_to_unix(parsed);
}

static guint position_of(const Inspection *inspection, const Entry *entry)
{
    guint position = 0;

    g_ptr_array_find(inspection->applied, entry, &position);
    return position;
}

/* The entry that went on from the meeting phase, or NULL. Unlike `entered`, it never moves. */
static const Entry *end_of_meetings(const Inspection *inspection)
{
    const Entry *began = inspection->entered[PHASE_MEETING];

    for (guint i = began ? position_of(inspection, began) + 1 : G_MAXUINT;
         i < inspection->applied->len; i++) {
        const Entry *entry = inspection->applied->pdata[i];
        if (g_str_equal(entry->says.kind, act_name(ACT_ADVANCE)))
            return entry;
    }
    return NULL;
}

/* The entry by which it proved not to be needed, or NULL. Each meeting that was held used up one
 * booking, in order of time, and a verdict implies one. */
static const Entry *lapse_of(const Inspection *inspection, int number)
{
    const Booking *booking = inspection->bookings->pdata[number - 1];
    const Entry *end = booking->overview ? NULL : end_of_meetings(inspection);
    const gint64 starts = unix_time_of(booking->at);
    guint earlier = 0;

    if (!end || starts <= unix_time_of(end->says.time))
        return NULL;
    for (guint i = 0; i < inspection->bookings->len; i++) {
        const Booking *other = inspection->bookings->pdata[i];
        const gboolean stood = !other->cancelled ||
                               position_of(inspection, other->entry) > position_of(inspection, end);
        earlier += stood && !other->overview && unix_time_of(other->at) < starts;
    }
    return earlier >= MAX(inspection->meetings->len, 1) ? end : NULL;
}

gboolean booking_stands(const Inspection *inspection, int number)
{
    const Booking *booking = inspection->bookings->pdata[number - 1];

    return inspection->phase != PHASE_CANCELLED && !booking->cancelled &&
           !lapse_of(inspection, number);
}

const Entry *booking_revision(const Inspection *inspection, int number, int *sequence)
{
    const Entry *lapse = lapse_of(inspection, number);
    const Entry *last = NULL;
    int made = 0;

    *sequence = -1;
    for (guint i = 0; i < inspection->applied->len; i++) {
        const Entry *entry = inspection->applied->pdata[i];
        const int act = act_of_entry(entry);
        const gboolean books = act == ACT_SCHEDULE || act == ACT_UNSCHEDULE;
        const gboolean affects_all = act == ACT_ASSIGN || act == ACT_EXCUSE || act == ACT_CANCEL;
        const json_int_t named = json_integer_value(json_object_get(entry->says.data, "booking"));

        if (!(books || affects_all || entry == lapse))
            continue;
        if (books ? (named ? named : ++made) == number : last != NULL) {
            last = entry;
            ++*sequence;
        }
    }
    return last;
}
