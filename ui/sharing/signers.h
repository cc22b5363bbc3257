/* Who may sign, on the Team page. */
#pragma once

#include "session/session.h"

/* Fills the box anew. Its buttons' forms belong to `page`. */
void signers_show(GtkBox *box, GtkWidget *page, FaganSession *session, const Trust *trust);
