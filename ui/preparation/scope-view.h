/* What there is to read: each part of the scope with what is left of it, the documents, and the
 * timer. It holds the actor's desk, and shows in the source what is read. */
#pragma once

#include "session/session.h"
#include "widgets/source-view.h"

#define FAGAN_TYPE_SCOPE_VIEW (fagan_scope_view_get_type())
G_DECLARE_FINAL_TYPE(FaganScopeView, fagan_scope_view, FAGAN, SCOPE_VIEW, AdwBin)

/* The timer runs while the actor is at work in `workplace`. */
void fagan_scope_view_connect(FaganScopeView *self, FaganSession *session, FaganSourceView *source,
                              GtkWidget *workplace);

/* Marks the selected lines. With none selected, reading has got as far as the cursor: its part of
 * the scope is read up to there, or unread from there. */
void fagan_scope_view_mark(FaganScopeView *self, gboolean read);

void fagan_scope_view_go_to_unread(FaganScopeView *self);
void fagan_scope_view_toggle_timer(FaganScopeView *self);
