/* What the files of the console share. Private to this folder. */
#pragma once

#include "meeting/console.h"
#include "meeting/desk.h"
#include "widgets/card-list.h"
#include "widgets/source-view.h"

/* What the line for typing is open for. */
typedef enum { PROMPT_NONE, PROMPT_REPLY, PROMPT_DEFECT } Prompt;

typedef enum { ROW_TOP, ROW_READER, ROW_NOTE, ROW_DEFECT, ROW_TYPE, N_ROWS, ROW_NONE } Row;

struct _FaganConsole {
    AdwBin parent;
    GtkLabel *time;
    GtkProgressBar *gauge;
    GtkLabel *progress;
    GtkLabel *advice;
    GtkStack *pages;
    AdwBin *readiness;
    GtkWidget *lists;
    GtkLabel *left_to_do;
    FaganCardList *notes;
    FaganCardList *defects;
    FaganSourceView *source;
    GtkLabel *note_badge;
    GtkLabel *note_heading;
    GtkLabel *note_state;
    GtkLabel *note_text;
    GtkLabel *note_footer;
    GtkWidget *beside;
    GtkBox *duplicates;
    GtkWidget *prompt_row;
    GtkLabel *prompt_label;
    GtkEditable *entry;
    GtkLabel *defect_badge;
    GtkLabel *defect_text;
    GtkLabel *undone;
    GtkLabel *in_whose_name;
    GtkWidget *defect_rows;
    GtkWidget *rows[N_ROWS];

    FaganSession *session;
    Reading *reading; /* NULL until a record is shown */
    FaganDesk *desk;
    Place tinted;     /* what the source view was last sent to */
    gboolean showing; /* the widgets are being changed by the console, not by the user */
    gboolean projecting;
    guint clock;
    char *news; /* what the last key did, where that is not plain to see */

    GPtrArray *buttons; /* of the legend: one for each Key, or NULL */
    GtkEventController *keyboard;
    GArray *waiting; /* the strokes that wait for the record to catch up */
    guint catching_up;
    guint held; /* the key that is down */
    Prompt prompt;
    char *prompt_note;
    gboolean typed_is_sent;
    Prompt sent; /* the prompt whose text is on its way to the record */
};

/* An arrow with Shift. No keyval has this bit. */
#define SHIFTED(keyval) ((keyval) | 1U << 30)

/* A key of the console, and its button in the legend. */
typedef struct {
    guint keyval;
    Row row;
    const char *cap;   /* what is printed on the key */
    const char *label; /* NULL if `describe` always gives one */
    const char *tip;
    void (*act)(FaganConsole *self, int value);
    int value;
    gboolean (*applies)(FaganConsole *self); /* NULL is always */
    char *(*describe)(FaganConsole *self, int value);
} Key;

/* console.c */
const Inspection *console_inspection(FaganConsole *self);
void console_show(FaganConsole *self);
void console_look_at(FaganConsole *self, Place place);
void console_show_readiness(FaganConsole *self, gboolean shown);
gboolean console_shows_readiness(FaganConsole *self);
void console_project(FaganConsole *self, gboolean projecting);
void console_take_focus(FaganConsole *self);

/* clock-bar.c: also a timeout, which goes on. */
gboolean console_show_clock(gpointer data);

/* note-panel.c */
void console_show_note(FaganConsole *self);
void console_show_agenda(FaganConsole *self);

/* keys.c */
extern const Key console_keys[]; /* ends with a keyval of 0 */
gboolean console_may_log(FaganConsole *self);

/* legend.c */
void console_build_legend(FaganConsole *self);
void console_show_legend(FaganConsole *self);

/* keyboard.c */
void console_listen(FaganConsole *self);
void console_stop_listening(FaganConsole *self);

/* Acts on the key, after those that are still waiting. */
void console_press(FaganConsole *self, guint keyval);

/* Before a form opens: keys that still wait were typed for it, and are no commands. */
void console_drop_keys(FaganConsole *self);

void console_open_prompt(FaganConsole *self, Prompt prompt);
void console_close_prompt(FaganConsole *self);
void console_refused(FaganConsole *self, const char *message);
