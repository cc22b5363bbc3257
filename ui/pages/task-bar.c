#include "pages/task-bar.h"

#include "inspection/phases.h"
#include "inspection/task.h"
#include "meeting/forms.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

struct _FaganTaskBar {
    AdwBin parent;
    GtkBox *phases;
    GtkLabel *waiting;
    GtkLabel *obstacles;
    GtkButton *override;
    GtkButton *main;

    FaganSession *session;
};

G_DEFINE_FINAL_TYPE(FaganTaskBar, fagan_task_bar, ADW_TYPE_BIN)

static const struct {
    const char *label;
    const char *action;
} buttons[N_TASKS] = {
    [TASK_NONE] = {N_("Export the Report…"), "step.export"},
    [TASK_ADVANCE] = {NULL, "step.advance"},
    [TASK_ADMIT] = {N_("Tick the Criteria…"), "step.criteria"},
    [TASK_PREPARE] = {N_("Submit…"), "step.submit"},
    [TASK_START_MEETING] = {N_("Start the Meeting…"), "step.start-meeting"},
    [TASK_LOG] = {N_("Show the Notes"), "view.log"},
    [TASK_END_MEETING] = {N_("End the Meeting…"), "step.end-meeting"},
    [TASK_VERDICT] = {N_("Give the Verdict…"), "step.verdict"},
    [TASK_FIX] = {N_("Show the Defects"), "view.fixes"},
    [TASK_VERIFY] = {N_("Show the Fixes"), "view.fixes"},
    [TASK_ANSWER] = {N_("Show the Checklist"), "view.checklist"},
};

static void show_phases(FaganTaskBar *self, const Inspection *inspection)
{
    const Phase last = inspection->phase == PHASE_CANCELLED ? PHASE_CANCELLED : PHASE_CLOSED;

    box_empty(self->phases);
    for (Phase phase = PHASE_PLANNING; phase <= last; phase++) {
        const gboolean ahead = phase > inspection->phase;

        if (!inspection->entered[phase] && !(ahead && inspection_has_phase(inspection, phase)))
            continue;
        GtkWidget *step = gtk_label_new(term_words(&phase_terms, phase));
        gtk_label_set_ellipsize(GTK_LABEL(step), phase == inspection->phase ? PANGO_ELLIPSIZE_NONE
                                                                            : PANGO_ELLIPSIZE_END);
        if (phase == inspection->phase)
            gtk_widget_add_css_class(step, "current");
        else
            gtk_widget_add_css_class(step, ahead ? "ahead" : "passed");
        gtk_box_append(self->phases, step);
    }
}

/* One obstacle is usually the very task that the inspection waits for, and is not said twice. */
static void show_obstacles(FaganTaskBar *self, const Inspection *inspection)
{
    g_autoptr(GPtrArray) obstacles = phase_obstacles(inspection);
    g_autoptr(GString) text = g_string_new(NULL);
    const gboolean meeting_goes_on =
        inspection->phase == PHASE_MEETING &&
        (inspection->verdict == UNSET || inspection_running_meeting(inspection));

    for (guint i = 0; i < obstacles->len && !meeting_goes_on; i++)
        g_string_append_printf(text, "%s %s", i ? "" : _("In the way of the next step:"),
                               ((const Obstacle *)obstacles->pdata[i])->cause);
    const gboolean advancing = task_next(inspection) == TASK_ADVANCE;
    label_show(self->obstacles, advancing || obstacles->len > 1 ? text->str : NULL);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->override), text->str);
    gtk_widget_set_visible(GTK_WIDGET(self->override),
                           text->len > 0 && !advancing &&
                               fagan_session_permits(self->session, ACT_ADVANCE, NULL));
}

static void show_main_button(FaganTaskBar *self, const Record *record)
{
    const Inspection *inspection = record->inspection;
    const Task task = task_next(inspection);
    const gboolean logs =
        task == TASK_LOG && may_act_for(self->session, ROLE_SCRIBE, ACT_LOG_DEFECT);
    const Participant *other =
        logs || task_is_for(inspection, record->viewer) ? NULL : task_holder(inspection);
    GtkActionable *actionable = GTK_ACTIONABLE(self->main);
    g_autofree char *label = NULL;

    gtk_actionable_set_action_name(actionable, NULL);
    if (other) {
        label = g_strdup_printf(_("Act as %s"), other->name);
        gtk_actionable_set_action_target(actionable, "s", other->person);
        gtk_actionable_set_action_name(actionable, "step.act-as");
    } else {
        label = task == TASK_ADVANCE ? header_case(task_advance_words(inspection))
                                     : g_strdup(_(buttons[task].label));
        gtk_actionable_set_action_target_value(actionable, NULL);
        gtk_actionable_set_action_name(actionable, buttons[task].action);
    }
    gtk_button_set_label(self->main, label);
    g_object_set(gtk_button_get_child(self->main), "ellipsize", PANGO_ELLIPSIZE_END,
                 "max-width-chars", 30, "width-chars", MIN(g_utf8_strlen(label, -1) - 4, 20), NULL);
    if (other && !inspection->practice)
        gtk_widget_remove_css_class(GTK_WIDGET(self->main), "suggested-action");
    else
        gtk_widget_add_css_class(GTK_WIDGET(self->main), "suggested-action");
}

static void refresh(gpointer widget, const Record *record)
{
    FaganTaskBar *self = widget;
    g_autofree char *waiting = task_describe(record->inspection, record->viewer);

    gtk_label_set_text(self->waiting, waiting);
    show_phases(self, record->inspection);
    show_obstacles(self, record->inspection);
    show_main_button(self, record);
}

GtkWidget *fagan_task_bar_new(FaganSession *session)
{
    FaganTaskBar *self = g_object_new(FAGAN_TYPE_TASK_BAR, NULL);

    self->session = session;
    fagan_session_watch(session, self, refresh);
    return GTK_WIDGET(self);
}

static void fagan_task_bar_class_init(FaganTaskBarClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "pages/task-bar.ui");
    gtk_widget_class_bind_template_child(widget, FaganTaskBar, phases);
    gtk_widget_class_bind_template_child(widget, FaganTaskBar, waiting);
    gtk_widget_class_bind_template_child(widget, FaganTaskBar, obstacles);
    gtk_widget_class_bind_template_child(widget, FaganTaskBar, override);
    gtk_widget_class_bind_template_child(widget, FaganTaskBar, main);
}

static void fagan_task_bar_init(FaganTaskBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ignore_double_clicks(GTK_WIDGET(self));
    g_object_bind_property(self->main, "sensitive", self->main, "visible", G_BINDING_DEFAULT);
}
