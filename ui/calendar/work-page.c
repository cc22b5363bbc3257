#include "calendar/work-page.h"

GtkWidget *fagan_work_page_new(FaganSession *session)
{
    return adw_bin_new();
}
