/* What the forms about a note or a defect of the open inspection share. */
#pragma once

#include "forms/form.h"

#define NOTHING "-" /* how a request takes a value away */

/* As a request spells them. A place without a path is NULL. */
char *place_text(Place place);
char *question_text(const Finding *finding);

void add_text_and_place(FaganForm *form, const Finding *finding);
void add_question(FaganForm *form, FaganSession *session, const Finding *finding);

/* The title has a %s for the label. */
FaganForm *form_on_defect(gpointer parent, FaganSession *session, Purpose purpose,
                          const Defect *defect);
