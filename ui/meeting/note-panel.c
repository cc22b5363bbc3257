/* The note in hand with its likely duplicates, and the list of all the notes. */
#include "meeting/console-private.h"

#include "inspection/task.h"
#include "inspection/wording.h"
#include "widgets/findings.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { LONG_NOTE = 140 }; /* characters, past which smaller type keeps it all in view */

static gboolean is_plainly_open(const Note *note)
{
    return note->state == NOTE_OPEN && !note->parked;
}

void console_show_agenda(FaganConsole *self)
{
    const GArray *agenda = self->reading->agenda;
    const int open = inspection_open_notes(console_inspection(self));
    g_autofree char *left = open ? g_strdup_printf(_("%d to go"), open) : NULL;

    for (guint i = 0; i < agenda->len; i++) {
        const AgendaItem *item = &g_array_index(agenda, AgendaItem, i);
        const Note *note = item->note;
        const gboolean follows = i > 0 && item->group && item[-1].group == item->group;
        g_autofree char *place = place_format_briefly(note->finding.place);
        g_autofree char *heading = g_strconcat(follows ? "≈ " : "", place, NULL);

        fagan_card_list_add(self->notes,
                            &(Card){.id = note->id,
                                    .badge = note_kind_label(note),
                                    .badge_style = badge_style_of_note(note),
                                    .heading = heading,
                                    .state = is_plainly_open(note) ? NULL : note_outcome(note),
                                    .text = note->finding.text,
                                    .settled = note->state != NOTE_OPEN});
    }
    fagan_card_list_show(self->notes);
    label_show(self->left_to_do, left);
}

static void show_duplicates(FaganConsole *self)
{
    g_autoptr(GPtrArray) duplicates = reading_duplicates(self->reading);

    box_empty(self->duplicates);
    for (guint i = 0; i < duplicates->len; i++) {
        const Note *note = duplicates->pdata[i];
        g_autofree char *place = place_format_briefly(note->finding.place);
        g_autofree char *footer =
            g_strjoin(" · ", note_kind_label(note), place, note->by->name,
                      is_plainly_open(note) ? NULL : note_outcome(note), NULL);

        gtk_box_append(self->duplicates, label_new(note->finding.text, "duplicate"));
        gtk_box_append(self->duplicates, label_new(footer, "aside"));
    }
    gtk_widget_set_visible(self->beside, duplicates->len > 0);
}

static char *say_when(const Reading *reading)
{
    const AgendaItem *item = &g_array_index(reading->agenda, AgendaItem, reading->turn);
    const int lines = item->place.first - reading->at.last;

    if (!is_plainly_open(item->note))
        return g_strdup(note_outcome(item->note));
    if (reading->reached)
        return g_strdup_printf(_("Note %d of %u"), reading->turn + 1, reading->agenda->len);
    if (place_compare(item->place, reading->at) < 0)
        return g_strdup(_("Left for the end"));
    if (g_strcmp0(item->place.path, reading->at.path) != 0 || lines < 1)
        return g_strdup(_("Coming up"));
    return g_strdup_printf(ngettext("Coming up in %d line", "Coming up in %d lines", lines), lines);
}

static const char *say_what_next(FaganConsole *self)
{
    const Inspection *inspection = console_inspection(self);
    const gboolean alone = !inspection_has_phase(inspection, PHASE_MEETING);

    if (alone && inspection->phase == PHASE_PREPARATION && self->reading->agenda->len == 0)
        return _("Write notes in Code and submit them, or log a defect here with L.");
    if (self->reading->agenda->len == 0 && !console_may_log(self))
        return inspection->phase > PHASE_MEETING ? _("There were no notes.")
                                                 : _("Notes appear here once they are submitted.");
    if (!console_may_log(self) || inspection->verdict != UNSET)
        return _("No note is open.");
    if (task_next(inspection) == TASK_VERDICT)
        return _("No note is open. Give the verdict with V, or meet again with B.");
    if (!reading_is_finished(self->reading))
        return _("No note is open. Read on with Space, and log what you find with L.");
    return inspection_running_meeting(inspection)
               ? _("That was the last line, and no note is open. End the meeting with B.")
               : _("That was the last line, and no note is open.");
}

static char *footer_of(const Inspection *inspection, const Note *note)
{
    GString *footer = g_string_new(note->by->name);

    if (note->finding.question != UNSET)
        g_string_append_printf(
            footer, _(" · Checklist: %s"),
            ((const Question *)inspection->questions->pdata[note->finding.question - 1])->text);
    if (note->reason)
        g_string_append_printf(footer, _(" · Reply: %s"), note->reason);
    return g_string_free(footer, FALSE);
}

void console_show_note(FaganConsole *self)
{
    const Note *note = reading_note(self->reading);
    g_autofree char *place = note ? place_format_briefly(note->finding.place) : NULL;
    g_autofree char *when = note ? say_when(self->reading) : NULL;
    g_autofree char *footer = note ? footer_of(console_inspection(self), note) : NULL;

    badge_show(self->note_badge, note ? note_kind_label(note) : NULL,
               note ? badge_style_of_note(note) : NULL);
    label_show(self->note_heading, place);
    label_show(self->note_state, when);
    label_show(self->note_footer, footer);
    gtk_label_set_text(self->note_text, note ? note->finding.text : say_what_next(self));
    const gboolean is_long = note && g_utf8_strlen(note->finding.text, -1) > LONG_NOTE;
    gtk_widget_set_css_classes(GTK_WIDGET(self->note_text),
                               (const char *[]){"note-text", is_long ? "long" : "short",
                                                note && self->reading->reached ? NULL : "ahead",
                                                NULL});
    show_duplicates(self);
}
