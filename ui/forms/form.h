/* A dialog whose fields fill a Request for one use case. If the core refuses, the dialog stays,
 * with what was typed, and says why; if a gate is in the way, it offers the override.
 *
 * Signals:
 *   changed   an entry, a check button or a choice holds something else
 *   checking  (Request *) a last chance to change the request, whose texts last until it is sent
 *   done      (Job *) the use case succeeded */
#pragma once

#include "session/session.h"
#include "widgets/choice.h"

#define FAGAN_TYPE_FORM (fagan_form_get_type())
G_DECLARE_FINAL_TYPE(FaganForm, fagan_form, FAGAN, FORM, AdwWindow)

/* Which text, list or flag of a Request a field fills. A field adds to a list, and replaces a text.
 * One that is hidden, or has been taken out of the form, gives nothing. */
#define SLOT(member) offsetof(Request, member)

typedef struct {
    const char *label;
    gsize slot;
    const char *initial;
    const char *hint;
    const char *if_empty; /* what an empty field stands for; NULL is "not given" */
} Field;

typedef struct {
    const char *title;
    const char *confirm; /* the button's word */
    UseCase *use_case;
} Purpose;

/* For one that is static, and so only marked for translation. */
Purpose purpose_translated(Purpose purpose);

/* `request` holds what no field gives, and is copied. */
FaganForm *fagan_form_new(gpointer parent, FaganSession *session, Purpose purpose,
                          const Request *request);

GtkLabel *fagan_form_add_text(FaganForm *self, const char *text, const char *style);
GtkEditable *fagan_form_add_entry(FaganForm *self, const Field *field);
void fagan_form_add_paragraph(FaganForm *self, const Field *field);

/* Takes a choice that has its options. */
void fagan_form_add_choice(FaganForm *self, const Field *field, FaganChoice *choice);

/* Gives the field's `initial` when ticked, and its `if_empty` when not. Its `hint` is its text. */
GtkCheckButton *fagan_form_add_check(FaganForm *self, const Field *field, gboolean ticked);

/* The same, for a slot that is a flag. */
GtkCheckButton *fagan_form_add_flag(FaganForm *self, const Field *field, gboolean ticked);

/* Widgets of the caller's: across the form, beside a label, or below the rows that scroll. */
void fagan_form_add_widget(FaganForm *self, GtkWidget *widget);
GtkWidget *fagan_form_add_row(FaganForm *self, const char *name, GtkWidget *shown);
void fagan_form_add_footer(FaganForm *self, GtkWidget *footer);

/* Makes a field of a control that the caller has placed: an entry, a text view, a choice or a check
 * button. Any other widget gives the field's `initial`, for as long as it is in the form. */
void fagan_form_bind(FaganForm *self, const Field *field, gpointer control);

/* Has a field fill another slot. */
void fagan_form_redirect(FaganForm *self, gpointer control, gsize slot);

/* Later rows go into that box, which the caller has placed; or with NULL, into the form again.
 * Returns where they went until now. */
GtkBox *fagan_form_continue_in(FaganForm *self, GtkBox *column);

/* A box to continue in, for rows that come and go together. Their labels line up with the rest. */
GtkBox *fagan_form_add_group(FaganForm *self);

/* Emits "changed", for a control that the form does not follow. */
void fagan_form_changed(FaganForm *self);

/* Has the rows scroll where the form would be taller than its parent. Call it if a footer grows. */
void fagan_form_fit(FaganForm *self);

/* The entry with its label and its buttons, to hide or to add to. */
GtkWidget *fagan_form_row_of(GtkEditable *entry);

/* Joins a button to the end of an entry's row. */
void fagan_form_add_beside(GtkEditable *entry, GtkWidget *button);

/* From now on, a field that still holds what it holds now is left out of the request. So an edit
 * does not undo what someone else has changed in the meantime. */
void fagan_form_send_only_changes(FaganForm *self);

/* What the fields hold now. The caller frees it. */
Request *fagan_form_request(FaganForm *self);

/* Either of these ends the caller's use of the form. */
void fagan_form_present(FaganForm *self);

/* Sends it unseen. It appears only if it is refused. */
void fagan_form_attempt(FaganForm *self);
