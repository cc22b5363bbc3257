#include "meeting/console-private.h"

#include "explaining/pane.h"
#include "inspection/task.h"
#include "meeting/forms.h"
#include "meeting/readiness.h"
#include "widgets/findings.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { PROJECTING = 1, TICK_SECONDS = 5 };

G_DEFINE_FINAL_TYPE(FaganConsole, fagan_console, ADW_TYPE_BIN)

const Inspection *console_inspection(FaganConsole *self)
{
    return self->reading->record->inspection;
}

void console_look_at(FaganConsole *self, Place place)
{
    const gboolean showing = self->showing;

    self->showing = TRUE;
    fagan_source_view_show_frozen(self->source, self->reading->record, place);
    self->showing = showing;
}

static void select_card(FaganCardList *list, const char *id)
{
    if (g_strcmp0(fagan_card_list_selected(list), id) != 0)
        fagan_card_list_select(list, id);
}

void console_show(FaganConsole *self)
{
    const Note *note = reading_note(self->reading);
    const Defect *defect = fagan_desk_defect(self->desk);
    const Place place = self->reading->shown;

    self->showing = TRUE;
    if (place_compare(place, self->tinted) != 0 || place.last != self->tinted.last)
        console_look_at(self, self->tinted = place);
    select_card(self->notes, note ? note->id : NULL);
    select_card(self->defects, defect ? defect->label : NULL);
    self->showing = FALSE;
    console_show_note(self);
    console_show_legend(self);
    console_show_clock(self);
    offer_place_to_resume(self->session,
                          reading_is_finished(self->reading) ? (Place){0} : self->reading->at);
}

/* Unlike a Tab into it, this does not depend on where the focus was. */
static gboolean focus_first(GtkWidget *widget)
{
    if (!gtk_widget_get_visible(widget) || !gtk_widget_get_child_visible(widget))
        return FALSE;
    if (GTK_IS_BUTTON(widget) || GTK_IS_TEXT_VIEW(widget))
        return gtk_widget_grab_focus(widget);
    GtkWidget *child = gtk_widget_get_first_child(widget);
    while (child && !focus_first(child))
        child = gtk_widget_get_next_sibling(child);
    return child != NULL;
}

void console_take_focus(FaganConsole *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        focus_first(console_shows_readiness(self)
                        ? self->rows[ROW_TOP]
                        : gtk_widget_get_parent(GTK_WIDGET(fagan_source_view_text(self->source))));
}

gboolean console_shows_readiness(FaganConsole *self)
{
    return g_str_equal(gtk_stack_get_visible_child_name(self->pages), "readiness");
}

static void fill_readiness(FaganConsole *self)
{
    adw_bin_set_child(self->readiness, console_shows_readiness(self)
                                           ? readiness_view_new(console_inspection(self))
                                           : NULL);
}

void console_show_readiness(FaganConsole *self, gboolean shown)
{
    console_close_prompt(self);
    gtk_stack_set_visible_child_name(self->pages, shown ? "readiness" : "floor");
    fill_readiness(self);
    console_show_legend(self);
    console_take_focus(self);
}

void console_project(FaganConsole *self, gboolean projecting)
{
    if (projecting == self->projecting)
        return;
    self->projecting = projecting;
    self->tinted = (Place){0}; /* the lines will lie elsewhere */
    gtk_widget_set_css_classes(GTK_WIDGET(self),
                               (const char *[]){"console", projecting ? "projecting" : NULL, NULL});
    gtk_widget_set_visible(self->lists, !projecting);
    g_object_set(gtk_widget_get_root(GTK_WIDGET(self)), "fullscreened", projecting, NULL);
    g_object_notify(G_OBJECT(self), "projecting");
}

static void on_moved(FaganConsole *self)
{
    if (self->showing || !self->reading)
        return;
    reading_go_to_place(self->reading, fagan_source_view_selection(self->source));
    self->tinted = self->reading->shown;
    console_show(self);
}

static void on_selected(FaganConsole *self, FaganCardList *list)
{
    const Defect *defect = findings_selected_defect(self->defects, console_inspection(self));

    if (self->showing)
        return;
    if (list == self->notes)
        reading_go_to_note(self->reading, fagan_card_list_selected(list));
    else if (defect)
        fagan_desk_choose_defect(self->desk, defect->label);
    console_show(self);
    if (list == self->defects && defect) {
        console_look_at(self, defect->finding.place);
        self->tinted = (Place){0};
    }
}

static void edit_defect(FaganConsole *self)
{
    console_press(self, GDK_KEY_e);
}

static void forget_inspection(FaganConsole *self)
{
    console_drop_keys(self);
    g_clear_pointer(&self->news, g_free);
    g_clear_handle_id(&self->catching_up, g_source_remove);
    g_clear_object(&self->desk);
    g_clear_pointer(&self->reading, reading_free);
    offer_place_to_resume(self->session, (Place){0});
}

/* Which changes as a meeting begins or ends, and with the phase or the frozen text. */
static char *sitting_of(const Inspection *inspection)
{
    return g_strdup_printf("%s %s %d %u %d", inspection->plan->id, inspection->commit,
                           inspection->phase, inspection->meetings->len,
                           inspection_running_meeting(inspection) != NULL);
}

static gboolean can_go_on_with(FaganConsole *self, const Record *record)
{
    g_autofree char *before = self->reading ? sitting_of(console_inspection(self)) : NULL;
    g_autofree char *now = sitting_of(record->inspection);

    return self->reading && g_strcmp0(before, now) == 0 &&
           record_file(record, self->reading->shown.path) &&
           record->inspection->revisions->len == console_inspection(self)->revisions->len;
}

static void start_afresh(FaganConsole *self, Record *record)
{
    const Inspection *inspection = record->inspection;

    forget_inspection(self);
    self->reading = reading_new(record);
    self->desk = fagan_desk_new(self->session, self->reading);
    self->tinted = (Place){0};
    g_signal_connect_swapped(self->desk, "refused", G_CALLBACK(console_refused), self);
    console_show_readiness(self, inspection_has_phase(inspection, PHASE_MEETING) &&
                                     (inspection->phase < PHASE_MEETING ||
                                      task_next(inspection) == TASK_START_MEETING));
}

static void refresh(gpointer widget, const Record *record)
{
    FaganConsole *self = widget;

    self->showing = TRUE;
    if (can_go_on_with(self, record))
        reading_update(self->reading, (Record *)record);
    else
        start_afresh(self, (Record *)record);
    fill_readiness(self);
    console_show_agenda(self);
    findings_show_defects(self->defects, record->inspection, FALSE);
    console_look_at(self, (Place){0});
    console_show(self);
}

/* Keys that were still waiting when the console went out of sight are acted on all the same. */
static void on_shown(FaganConsole *self)
{
    const Record *record = fagan_session_record(self->session);

    if (gtk_widget_get_mapped(GTK_WIDGET(self)) || !self->reading)
        return;
    if (record && can_go_on_with(self, record))
        reading_update(self->reading, (Record *)record);
    else
        forget_inspection(self);
}

/* A stack moves the focus itself, after it has mapped its page. */
static gboolean focus_once_mapped(gpointer self)
{
    console_take_focus(self);
    return G_SOURCE_REMOVE;
}

static void on_mapped(FaganConsole *self)
{
    console_listen(self);
    gtk_widget_add_css_class(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self))), "in-meeting");
    g_idle_add_full(G_PRIORITY_HIGH, focus_once_mapped, g_object_ref(self), g_object_unref);
    self->clock = g_timeout_add_seconds(TICK_SECONDS, console_show_clock, self);
}

static void on_unmapped(FaganConsole *self)
{
    console_stop_listening(self);
    gtk_widget_remove_css_class(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self))), "in-meeting");
    console_project(self, FALSE);
    g_clear_handle_id(&self->clock, g_source_remove);
}

static void log_insight(FaganConsole *self, const char *text)
{
    if (may_act_for(self->session, ROLE_SCRIBE, ACT_LOG_DEFECT))
        ask_defect(self, self->session, fagan_source_view_selection(self->source), text);
    else
        fagan_session_tell(
            self->session,
            _("Only the scribe and the moderator log defects, once the meeting has started."));
}

GtkWidget *fagan_console_new(FaganSession *session)
{
    FaganConsole *self = g_object_new(FAGAN_TYPE_CONSOLE, NULL);

    self->session = g_object_ref(session);
    g_signal_connect_object(session, "shown", G_CALLBACK(on_shown), self, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(fagan_explain_pane_new(session, self->source), "noted",
                             G_CALLBACK(log_insight), self);
    fagan_session_watch(session, self, refresh);
    return GTK_WIDGET(self);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    g_value_set_boolean(value, FAGAN_CONSOLE(object)->projecting);
}

static void fagan_console_finalize(GObject *object)
{
    FaganConsole *self = FAGAN_CONSOLE(object);

    forget_inspection(self);
    g_object_unref(self->session);
    g_array_unref(self->waiting);
    g_ptr_array_unref(self->buttons);
    g_free(self->prompt_note);
    G_OBJECT_CLASS(fagan_console_parent_class)->finalize(object);
}

#define CHILD(member) {#member, offsetof(FaganConsole, member)}

static void fagan_console_class_init(FaganConsoleClass *class)
{
    // clang-format off
    static const struct { const char *id; gssize offset; } children[] = {
        CHILD(time), CHILD(gauge), CHILD(progress), CHILD(advice), CHILD(pages), CHILD(readiness),
        CHILD(lists), CHILD(left_to_do), CHILD(notes), CHILD(defects), CHILD(source),
        CHILD(note_badge), CHILD(note_heading), CHILD(note_state), CHILD(note_text),
        CHILD(note_footer), CHILD(beside), CHILD(duplicates), CHILD(prompt_row),
        CHILD(prompt_label), CHILD(entry), CHILD(defect_badge), CHILD(defect_text),
        CHILD(undone), CHILD(in_whose_name), CHILD(defect_rows), CHILD(rows[ROW_TOP]),
        CHILD(rows[ROW_READER]), CHILD(rows[ROW_NOTE]), CHILD(rows[ROW_DEFECT]), CHILD(rows[ROW_TYPE]),
    };
    // clang-format on
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_console_finalize;
    G_OBJECT_CLASS(class)->get_property = get_property;
    g_object_class_install_property(
        G_OBJECT_CLASS(class), PROJECTING,
        g_param_spec_boolean("projecting", NULL, NULL, FALSE, G_PARAM_READABLE));
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "meeting/console.ui");
    for (gsize i = 0; i < G_N_ELEMENTS(children); i++)
        gtk_widget_class_bind_template_child_full(widget, children[i].id, FALSE,
                                                  children[i].offset);
    gtk_widget_class_bind_template_callback(widget, edit_defect);
    gtk_widget_class_bind_template_callback(widget, on_mapped);
    gtk_widget_class_bind_template_callback(widget, on_moved);
    gtk_widget_class_bind_template_callback(widget, on_selected);
    gtk_widget_class_bind_template_callback(widget, on_unmapped);
}

static void fagan_console_init(FaganConsole *self)
{
    self->waiting = g_array_new(FALSE, FALSE, sizeof(guint));
    gtk_widget_init_template(GTK_WIDGET(self));
    console_build_legend(self);
    fagan_card_list_describe(self->notes, _("Notes"), _("No note is submitted."));
    fagan_card_list_describe(self->defects, _("Defect log"), _("Accepted notes become defects."));
    fagan_card_list_limit_lines(self->notes, 2);
    fagan_card_list_limit_lines(self->defects, 2);
    fagan_source_view_set_caption(self->source, _("As inspected"));
}
