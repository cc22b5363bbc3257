/* The actor's preparation time. It runs while they are at work in one widget. */
#pragma once

#include "inspection/desk.h"
#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_TIMER (fagan_timer_get_type())
G_DECLARE_FINAL_TYPE(FaganTimer, fagan_timer, FAGAN, TIMER, AdwBin)

void fagan_timer_watch(FaganTimer *self, FaganSession *session, GtkWidget *workplace);

/* The stored desk of the record's viewer. */
void fagan_timer_show(FaganTimer *self, const Record *record, const Desk *desk);

/* Pauses it, or lets it go on. */
void fagan_timer_toggle(FaganTimer *self);
