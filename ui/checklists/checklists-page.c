#include "checklists/checklists-page.h"

GtkWidget *fagan_checklists_page_new(FaganSession *session)
{
    return adw_bin_new();
}
