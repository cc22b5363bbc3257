/* What the repository can offer for the fields of a plan. */
#pragma once

#include "session/session.h"

typedef enum {
    OFFER_PEOPLE,    /* the request's `inspectors`, and then those in the history */
    OFFER_REVISIONS, /* branches and tags */
    OFFER_CODE,      /* the files and functions of the request's revision */
} Offering;

/* Offers for offers_button_new(), which the owner keeps. They are filled once they are read. */
GPtrArray *offers_read(gpointer owner, FaganSession *session, Offering offering,
                       const Request *request);

/* Adds Contributors, but for those among the request's `inspectors`. */
void offers_add_people(GPtrArray *offers, const GPtrArray *people, const Request *request);
