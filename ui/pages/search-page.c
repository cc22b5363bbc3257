#include "pages/search-page.h"

GtkWidget *fagan_search_page_new(FaganSession *session)
{
    return adw_bin_new();
}
