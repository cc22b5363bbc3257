/* The parts of the summary that are worked in, where the report only lists them. */
#pragma once

#include "session/session.h"

/* The entry criteria, each with its answers to choose from. */
GtkWidget *criteria_card_new(FaganSession *session, const Inspection *inspection);
void criteria_card_update(GtkWidget *card, const Inspection *inspection);

/* The documents, each to open, save or withdraw. */
GtkWidget *documents_card_new(FaganSession *session, const Inspection *inspection);
