/* Writes one draft note, under its lines in the source. It saves as one types, so closing it, in
 * whatever way, loses nothing. A note that is left blank is no note. */
#pragma once

#include "session/session.h"
#include "widgets/source-view.h"

#define FAGAN_TYPE_COMPOSER (fagan_composer_get_type())
G_DECLARE_FINAL_TYPE(FaganComposer, fagan_composer, FAGAN, COMPOSER, AdwBin)

/* The source view keeps it. */
FaganComposer *fagan_composer_new(FaganSession *session, FaganSourceView *source);

/* A note without an id is a new one. The note that was open is closed. */
void fagan_composer_open(FaganComposer *self, const Note *note);

/* Puts text in the open note, as if it were typed. */
void fagan_composer_type(FaganComposer *self, const char *text);

/* Deletes a draft, whether it is the open one or not, and offers to undo that. */
void fagan_composer_delete(FaganComposer *self, const Note *note);
