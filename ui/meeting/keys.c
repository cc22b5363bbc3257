/* What each key of the console does, when it applies, and what its button says. */
#include "meeting/console-private.h"

#include "checklists/question.h"
#include "meeting/forms.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

static const char *const usual_reasons[] = {N_("Not a defect"), N_("Intended"), N_("Out of scope")};

gboolean console_may_log(FaganConsole *self)
{
    return may_act_for(self->session, ROLE_SCRIBE, ACT_LOG_DEFECT);
}

static gboolean on_floor(FaganConsole *self)
{
    return !console_shows_readiness(self);
}

static gboolean logging(FaganConsole *self)
{
    return on_floor(self) && console_may_log(self);
}

static gboolean note_is_free(FaganConsole *self)
{
    const Note *note = reading_note(self->reading);

    return logging(self) && note && !note->defect;
}

static gboolean can_merge(FaganConsole *self)
{
    return note_is_free(self) && fagan_desk_merge_target(self->desk);
}

static gboolean can_restore(FaganConsole *self)
{
    const Note *note = reading_note(self->reading);

    return logging(self) && note && (note->state != NOTE_OPEN || note->parked);
}

static gboolean can_park(FaganConsole *self)
{
    return note_is_free(self) && !can_restore(self);
}

static gboolean has_defect(FaganConsole *self)
{
    return on_floor(self) && fagan_desk_defect(self->desk);
}

static gboolean can_amend(FaganConsole *self)
{
    return logging(self) && has_defect(self);
}

static gboolean can_undo(FaganConsole *self)
{
    return logging(self) && fagan_desk_last_deed(self->desk);
}

static gboolean can_chair(FaganConsole *self)
{
    return console_inspection(self)->phase == PHASE_MEETING &&
           may_act_for(self->session, ROLE_MODERATOR, ACT_START_MEETING);
}

static gboolean has_meeting(FaganConsole *self)
{
    return inspection_has_phase(console_inspection(self), PHASE_MEETING);
}

static void go_on(FaganConsole *self, int step)
{
    (step > 0 ? reading_go_on : reading_go_back)(self->reading);
}

static void step_note(FaganConsole *self, int step)
{
    reading_step(self->reading, step);
}

static void skip(FaganConsole *self, int value)
{
    reading_skip(self->reading);
}

static int line_within(FaganConsole *self, int line)
{
    const Source *source = record_file(self->reading->record, self->reading->shown.path)->frozen;

    return MAX(MIN(line, source->n_lines), MIN(source->n_lines, 1));
}

static void step_line(FaganConsole *self, int step)
{
    const int line = line_within(self, self->reading->shown.first + step);

    reading_go_to_place(self->reading, (Place){self->reading->shown.path, line, line});
}

static void stretch(FaganConsole *self, int step)
{
    Place place = self->reading->shown;

    place.first = line_within(self, place.first);
    place.last = line_within(self, MAX(place.last + step, place.first));
    reading_go_to_place(self->reading, place);
}

static void accept(FaganConsole *self, int with_duplicates)
{
    fagan_desk_accept(self->desk, with_duplicates);
}

static void merge(FaganConsole *self, int value)
{
    fagan_desk_merge(self->desk);
}

static void reject(FaganConsole *self, int reason)
{
    fagan_desk_reject(self->desk, reading_note(self->reading)->id, _(usual_reasons[reason]));
}

static void prompt(FaganConsole *self, int which)
{
    console_open_prompt(self, which);
}

static void park(FaganConsole *self, int value)
{
    fagan_desk_park(self->desk);
}

static void restore(FaganConsole *self, int value)
{
    fagan_desk_restore(self->desk);
}

static void undo(FaganConsole *self, int value)
{
    self->news = g_strdup_printf(_("Undid %s."), fagan_desk_last_deed(self->desk));
    fagan_desk_undo(self->desk);
}

static void step_defect(FaganConsole *self, int step)
{
    GPtrArray *defects = console_inspection(self)->defects;
    guint index = 0;

    g_ptr_array_find(defects, fagan_desk_defect(self->desk), &index);
    const Defect *defect = defects->pdata[(index + defects->len + step) % defects->len];
    fagan_desk_choose_defect(self->desk, defect->label);
}

static void toggle_severity(FaganConsole *self, int value)
{
    fagan_desk_toggle_severity(self->desk);
}

static void cycle(FaganConsole *self, int axis)
{
    const int next = fagan_desk_defect(self->desk)->axes[axis] + 1;

    fagan_desk_classify(self->desk, axis, next < axis_terms[axis].count ? next : UNSET);
}

static void set_type(FaganConsole *self, int type)
{
    const gboolean again = fagan_desk_defect(self->desk)->axes[AXIS_TYPE] == type;

    fagan_desk_classify(self->desk, AXIS_TYPE, again ? UNSET : type);
}

static void edit(FaganConsole *self, int value)
{
    console_drop_keys(self);
    fagan_desk_edit(self->desk, GTK_WIDGET(self));
}

static void withdraw(FaganConsole *self, int value)
{
    fagan_desk_withdraw(self->desk);
}

static void add_to_checklist(FaganConsole *self, int value)
{
    const Defect *defect = fagan_desk_defect(self->desk);

    console_drop_keys(self);
    ask_question(self, self->session, defect->label, defect->finding.text);
}

static void begin_or_end(FaganConsole *self, int value)
{
    Step *ask =
        inspection_running_meeting(console_inspection(self)) ? ask_end_meeting : ask_start_meeting;

    console_drop_keys(self);
    ask(self, self->session);
}

static void give_verdict(FaganConsole *self, int value)
{
    console_drop_keys(self);
    ask_verdict(self, self->session);
}

static void turn_page(FaganConsole *self, int value)
{
    console_show_readiness(self, on_floor(self));
}

static void project(FaganConsole *self, int toggle)
{
    console_project(self, toggle && !self->projecting);
}

static char *name_meeting_step(FaganConsole *self, int value)
{
    const Inspection *inspection = console_inspection(self);

    if (!inspection_running_meeting(inspection))
        return g_strdup(inspection->meetings->len ? _("Resume…") : _("Begin…"));
    return g_strdup(inspection_open_notes(inspection) > 0 ? _("Adjourn…") : _("End…"));
}

static char *name_page(FaganConsole *self, int value)
{
    return g_strdup(on_floor(self) ? _("Who Is Here") : _("Show the Notes"));
}

static char *name_merge(FaganConsole *self, int value)
{
    return can_merge(self)
               ? g_strdup_printf(_("Merge into %s"), fagan_desk_merge_target(self->desk)->label)
               : NULL;
}

static char *name_reply(FaganConsole *self, int value)
{
    const Note *note = reading_note(self->reading);

    return note && note->kind == NOTE_QUESTION ? g_strdup(_("Answer…")) : NULL;
}

static char *name_axis(FaganConsole *self, int axis)
{
    const Defect *defect = fagan_desk_defect(self->desk);

    return defect ? g_strdup(term_words(&axis_terms[axis], defect->axes[axis])) : NULL;
}

static char *name_type(FaganConsole *self, int type)
{
    const Defect *defect = fagan_desk_defect(self->desk);

    return g_strconcat(defect && defect->axes[AXIS_TYPE] == type ? "✓ " : "",
                       term_words(&axis_terms[AXIS_TYPE], type), NULL);
}

#define TYPE_KEY(digit)                                                                            \
    {GDK_KEY_##digit, ROW_TYPE,    #digit,    NULL,     N_("The defect's type"),                   \
     set_type,        (digit) - 1, can_amend, name_type}

// clang-format off
const Key console_keys[] = {
    {GDK_KEY_b, ROW_TOP, "B", NULL, N_("Begin, adjourn or end the meeting, as the moderator"), begin_or_end, 0, can_chair, name_meeting_step},
    {GDK_KEY_v, ROW_TOP, "V", N_("Verdict…"), N_("Give the verdict, as the moderator"), give_verdict, 0, can_chair, NULL},
    {GDK_KEY_h, ROW_TOP, "H", NULL, N_("Turn between readiness and the notes"), turn_page, 0, has_meeting, name_page},
    {GDK_KEY_f, ROW_TOP, "F", N_("Projector"), N_("Full screen, in large type"), project, TRUE, NULL, NULL},
    {GDK_KEY_F11, ROW_NONE, .act = project, TRUE},
    {GDK_KEY_Escape, ROW_NONE, .act = project, FALSE},

    {GDK_KEY_space, ROW_READER, N_("Space"), N_("Read On"), N_("To the next passage or note; Backspace goes back"), go_on, 1, on_floor, NULL},
    {GDK_KEY_Left, ROW_READER, "←", N_("Previous"), N_("The note before, open or not"), step_note, -1, on_floor, NULL},
    {GDK_KEY_Right, ROW_READER, "→", N_("Next"), N_("The note after, open or not"), step_note, 1, on_floor, NULL},
    {GDK_KEY_n, ROW_READER, "N", N_("Next Open"), N_("Skip to the next open note"), skip, 0, on_floor, NULL},
    {GDK_KEY_BackSpace, ROW_NONE, .act = go_on, -1, on_floor},
    {GDK_KEY_Down, ROW_NONE, .act = step_line, 1, on_floor},
    {GDK_KEY_Up, ROW_NONE, .act = step_line, -1, on_floor},
    {SHIFTED(GDK_KEY_Down), ROW_NONE, .act = stretch, 1, on_floor},
    {SHIFTED(GDK_KEY_Up), ROW_NONE, .act = stretch, -1, on_floor},

    {GDK_KEY_a, ROW_NOTE, "A", N_("Accept"), N_("Make a defect of this note alone"), accept, FALSE, note_is_free, NULL},
    {GDK_KEY_d, ROW_NOTE, "D", N_("With Duplicates"), N_("Make one defect of this note and its likely duplicates"), accept, TRUE, note_is_free, NULL},
    {GDK_KEY_m, ROW_NOTE, "M", N_("Merge"), N_("It is a defect that is logged already; [ and ] choose another"), merge, 0, can_merge, name_merge},
    {GDK_KEY_x, ROW_NOTE, "X", N_("Not a Defect"), N_("Reject it: the code is right"), reject, 0, note_is_free, NULL},
    {GDK_KEY_i, ROW_NOTE, "I", N_("Intended"), N_("Reject it: the code is meant to do that"), reject, 1, note_is_free, NULL},
    {GDK_KEY_o, ROW_NOTE, "O", N_("Out of Scope"), N_("Reject it: it is not about this code"), reject, 2, note_is_free, NULL},
    {GDK_KEY_r, ROW_NOTE, "R", N_("Reject…"), N_("Type a reason, or the answer to a question"), prompt, PROMPT_REPLY, note_is_free, name_reply},
    {GDK_KEY_p, ROW_NOTE, "P", N_("Park"), N_("Put it off until the rest are done"), park, 0, can_park, NULL},
    {GDK_KEY_u, ROW_NOTE, "U", N_("Restore"), N_("Make this note open again"), restore, 0, can_restore, NULL},
    {GDK_KEY_l, ROW_NOTE, "L", N_("Log…"), N_("Log a new defect on the marked lines; Shift+Down marks more"), prompt, PROMPT_DEFECT, logging, NULL},
    {GDK_KEY_z, ROW_NOTE, "Z", N_("Undo"), N_("Take back the last step, and then the one before"), undo, 0, can_undo, NULL},

    {GDK_KEY_s, ROW_DEFECT, "S", N_("Severity"), N_("Turn between major and minor"), toggle_severity, 0, can_amend, NULL},
    {GDK_KEY_c, ROW_DEFECT, "C", N_("Class"), N_("The next class: missing, wrong, extra"), cycle, AXIS_CLASS, can_amend, name_axis},
    {GDK_KEY_g, ROW_DEFECT, "G", N_("Origin"), N_("The next origin: requirements, design, code"), cycle, AXIS_ORIGIN, can_amend, name_axis},
    {GDK_KEY_e, ROW_DEFECT, "E", N_("Edit…"), N_("Change its words, place or checklist question"), edit, 0, can_amend, NULL},
    {GDK_KEY_q, ROW_DEFECT, "Q", N_("To Checklist…"), N_("Add a checklist question that would find its like"), add_to_checklist, 0, has_defect, NULL},
    {GDK_KEY_Delete, ROW_DEFECT, N_("Del"), N_("Withdraw"), N_("Take it off the log, and free its notes"), withdraw, 0, can_amend, NULL},
    {GDK_KEY_bracketleft, ROW_NONE, .act = step_defect, -1, has_defect},
    {GDK_KEY_bracketright, ROW_NONE, .act = step_defect, 1, has_defect},
    TYPE_KEY(1), TYPE_KEY(2), TYPE_KEY(3), TYPE_KEY(4), TYPE_KEY(5), TYPE_KEY(6), TYPE_KEY(7), TYPE_KEY(8), TYPE_KEY(9),
    {0},
};
// clang-format on
