/* Takes the window's keys while the console is in view. A key acts on the note that the keys before
 * it lead to, so each waits until their changes are in the record on show. */
#include "meeting/console-private.h"

#include "explaining/pane.h"
#include "widgets/findings.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { TURN_MILLISECONDS = 4 };

static void show_prompt(FaganConsole *self, Prompt prompt)
{
    self->prompt = prompt;
    gtk_widget_set_visible(self->prompt_row, TRUE);
    gtk_entry_grab_focus_without_selecting(GTK_ENTRY(self->entry));
}

void console_open_prompt(FaganConsole *self, Prompt prompt)
{
    const Note *note = prompt == PROMPT_REPLY ? reading_note(self->reading) : NULL;
    g_autofree char *place =
        place_format_briefly(note ? note->finding.place : self->reading->shown);
    const char *reply = note && note->kind == NOTE_QUESTION ? _("Answer") : _("Reason");
    g_autofree char *label = g_strdup_printf(_("%s at %s"), note ? reply : _("New defect"), place);

    /* What was put aside with Escape is there again. */
    if (text_renew(&self->prompt_note, note ? note->id : NULL) || self->typed_is_sent)
        gtk_editable_set_text(self->entry, "");
    self->typed_is_sent = FALSE;
    if (note)
        reading_go_to_note(self->reading, note->id);
    gtk_label_set_text(self->prompt_label, label);
    widget_name(GTK_WIDGET(self->entry), note ? reply : _("New defect"));
    show_prompt(self, prompt);
    gtk_editable_set_position(self->entry, -1);
}

void console_close_prompt(FaganConsole *self)
{
    if (self->prompt == PROMPT_NONE)
        return;
    self->prompt = PROMPT_NONE;
    console_take_focus(self);
    gtk_widget_set_visible(self->prompt_row, FALSE);
}

static void send_prompt(FaganConsole *self)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));

    if (!*text)
        return;
    if (self->prompt_note)
        fagan_desk_reject(self->desk, self->prompt_note, text);
    else
        fagan_desk_log(self->desk, self->reading->shown, text);
    self->sent = self->prompt;
    self->typed_is_sent = TRUE;
    console_close_prompt(self);
}

static gboolean is_enter(guint keyval)
{
    return keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter;
}

/* For what was typed before the entry was there to take it. */
static void type_into_prompt(FaganConsole *self, guint keyval)
{
    const gunichar character = gdk_keyval_to_unicode(keyval);
    int end = (int)g_utf8_strlen(gtk_editable_get_text(self->entry), -1);
    char text[8] = "";

    if (is_enter(keyval))
        send_prompt(self);
    else if (keyval == GDK_KEY_Escape)
        console_close_prompt(self);
    else if (keyval == GDK_KEY_BackSpace)
        gtk_editable_delete_text(self->entry, MAX(end - 1, 0), end);
    else if (g_unichar_isprint(character))
        gtk_editable_insert_text(self->entry, text, g_unichar_to_utf8(character, text), &end);
    gtk_editable_set_position(self->entry, -1);
}

static const Key *key_of(guint keyval)
{
    const gboolean keypad = keyval >= GDK_KEY_KP_1 && keyval <= GDK_KEY_KP_9;
    const guint plain = keypad ? keyval - GDK_KEY_KP_1 + GDK_KEY_1 : keyval;

    for (const Key *key = console_keys; key->keyval; key++) {
        if (key->keyval == plain || key->keyval == gdk_keyval_to_lower(plain))
            return key;
    }
    return NULL;
}

static void act_on(FaganConsole *self, guint keyval)
{
    const Key *key = key_of(keyval);

    self->sent = PROMPT_NONE;
    g_clear_pointer(&self->news, g_free);
    if (self->prompt != PROMPT_NONE)
        type_into_prompt(self, keyval);
    else if (key && (!key->applies || key->applies(self)))
        key->act(self, key->value);
    else if (key)
        gtk_widget_error_bell(GTK_WIDGET(self));
}

static gboolean catch_up(gpointer data)
{
    FaganConsole *self = data;

    if (fagan_session_is_busy(self->session))
        return G_SOURCE_CONTINUE;
    while (self->waiting->len > 0 && !fagan_session_is_busy(self->session)) {
        const guint keyval = g_array_index(self->waiting, guint, 0);
        g_array_remove_index(self->waiting, 0);
        act_on(self, keyval);
    }
    console_show(self);
    if (self->waiting->len > 0)
        return G_SOURCE_CONTINUE;
    self->catching_up = 0;
    return G_SOURCE_REMOVE;
}

void console_press(FaganConsole *self, guint keyval)
{
    g_array_append_val(self->waiting, keyval);
    if (!self->catching_up && catch_up(self))
        self->catching_up = g_timeout_add(TURN_MILLISECONDS, catch_up, self);
}

void console_drop_keys(FaganConsole *self)
{
    g_array_set_size(self->waiting, 0);
}

/* The keys that follow were meant for the notes that this step would have led to. */
void console_refused(FaganConsole *self, const char *message)
{
    g_autofree char *text = g_strjoin(
        " ", message, self->waiting->len ? _("The keys pressed after it were not acted on.") : NULL,
        NULL);

    console_drop_keys(self);
    g_clear_pointer(&self->news, g_free);
    if (self->sent != PROMPT_NONE)
        show_prompt(self, self->sent);
    fagan_session_tell(self->session, text);
}

static gboolean is_for_popover_or_pane(FaganConsole *self, GtkWidget *focus, guint keyval)
{
    return gtk_widget_get_native(focus) != gtk_widget_get_native(GTK_WIDGET(self)) ||
           (gtk_widget_get_ancestor(focus, FAGAN_TYPE_EXPLAIN_PANE) &&
            self->prompt == PROMPT_NONE && (keyval < GDK_KEY_a || keyval > GDK_KEY_z));
}

/* Whether the widget with the focus has a use of its own for the key. */
static gboolean is_for_focus(FaganConsole *self, guint keyval)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
    const gboolean in_list = focus && gtk_widget_get_ancestor(focus, FAGAN_TYPE_CARD_LIST);

    if (focus && is_for_popover_or_pane(self, focus, keyval))
        return TRUE;
    if (self->waiting->len > 0)
        return FALSE;
    if (GTK_IS_EDITABLE(focus))
        return !is_enter(keyval) && keyval != GDK_KEY_Escape;
    if (self->prompt != PROMPT_NONE)
        return keyval == GDK_KEY_Tab || keyval == GDK_KEY_ISO_Left_Tab;
    return !key_of(keyval) || (keyval == GDK_KEY_space && GTK_IS_BUTTON(focus)) ||
           (in_list && (keyval == GDK_KEY_Up || keyval == GDK_KEY_Down));
}

/* A finger that rests on a key must not accept a dozen notes. */
static gboolean may_repeat(guint keyval)
{
    const Key *key = key_of(keyval);

    return !key || key->row <= ROW_READER || key->row == ROW_NONE;
}

static gboolean on_key_pressed(FaganConsole *self, guint keyval, guint keycode,
                               GdkModifierType state)
{
    const GdkModifierType held = state & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK);
    const gboolean undoes =
        held == GDK_CONTROL_MASK && keyval == GDK_KEY_z && self->prompt == PROMPT_NONE;
    const gboolean confirms = is_enter(keyval) && self->prompt != PROMPT_NONE;
    const gboolean repeats = keycode == self->held;

    if (state & GDK_SHIFT_MASK && (keyval == GDK_KEY_Up || keyval == GDK_KEY_Down))
        keyval = SHIFTED(keyval);
    if ((held && !undoes && !confirms) || !self->reading || is_for_focus(self, keyval))
        return FALSE;

    self->held = keycode;
    if (!repeats || may_repeat(keyval))
        console_press(self, keyval);
    return TRUE;
}

static void on_key_released(FaganConsole *self)
{
    self->held = 0;
}

void console_listen(FaganConsole *self)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self)));

    self->keyboard = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(self->keyboard, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(self->keyboard, "key-pressed", G_CALLBACK(on_key_pressed), self);
    g_signal_connect_swapped(self->keyboard, "key-released", G_CALLBACK(on_key_released), self);
    gtk_widget_add_controller(window, self->keyboard);

    /* A key that opens a dialog is released there. */
    g_signal_connect_swapped(window, "notify::is-active", G_CALLBACK(on_key_released), self);
}

void console_stop_listening(FaganConsole *self)
{
    GtkWidget *window = gtk_event_controller_get_widget(self->keyboard);

    g_signal_handlers_disconnect_by_func(window, on_key_released, self);
    gtk_widget_remove_controller(window, g_steal_pointer(&self->keyboard));
}
