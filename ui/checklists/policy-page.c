#include "checklists/policy-page.h"

GtkWidget *fagan_policy_page_new(FaganSession *session)
{
    return adw_bin_new();
}
