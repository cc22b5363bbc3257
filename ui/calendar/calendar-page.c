#include "calendar/calendar-page.h"

GtkWidget *fagan_calendar_page_new(FaganSession *session)
{
    return adw_bin_new();
}
