#include "pages/inspection-page.h"

#include "calendar/booking.h"
#include "forms/steps.h"
#include "inspection/settling.h"
#include "inspection/task.h"
#include "meeting/console.h"
#include "meeting/forms.h"
#include "pages/task-bar.h"
#include "planning/changes.h"
#include "planning/summary-view.h"
#include "preparation/code-view.h"
#include "preparation/forms.h"
#include "reports/exports.h"
#include "rework/fixes-view.h"
#include "rework/forms.h"
#include "sharing/asides.h"
#include "sharing/forms.h"
#include "sharing/status.h"
#include "testing/forms.h"
#include "widgets/offers.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

struct _FaganInspectionPage {
    AdwBin parent;
    GtkWidget *header;
    AdwViewSwitcher *tabs;
    AdwWindowTitle *title;
    GtkMenuButton *actor;
    GMenu *actors;
    GtkBox *task;
    AdwViewStack *views;
    AdwClamp *summary;
    AdwBin *code;
    AdwBin *log;
    AdwBin *fixes;

    FaganSession *session;
    char *stage; /* the inspection and phase that the view was last chosen for */
};

G_DEFINE_FINAL_TYPE(FaganInspectionPage, fagan_inspection_page, ADW_TYPE_BIN)

static const struct {
    const char *action;
    int act; /* that the actor must be permitted, or UNSET */
    Step *ask;
} steps[] = {
    {"step.schedule", ACT_SCHEDULE, ask_booking},
    {"step.due", ACT_SET_DUE, ask_due},
    {"step.invitation", UNSET, ask_invitation},
    {"step.roles", ACT_ASSIGN, ask_roles},
    {"step.absence", ACT_EXCUSE, ask_absence},
    {"step.baseline", ACT_BASELINE, ask_baseline},
    {"step.attach", ACT_ATTACH, ask_attachment},
    {"step.run-tests", ACT_RESULTS, ask_test_run},
    {"step.import-results", ACT_RESULTS, ask_results_import},
    {"step.attach-results", ACT_RESULTS, ask_results_attachment},
    {"step.criteria", ACT_CRITERION, ask_criteria},
    {"step.second-round", UNSET, ask_second_round},
    {"step.escape", ACT_ESCAPE, ask_escape},
    {"step.advance", ACT_ADVANCE, ask_advance},
    {"step.submit", ACT_SUBMIT, ask_submit},
    {"step.start-meeting", ACT_START_MEETING, ask_start_meeting},
    {"step.end-meeting", ACT_END_MEETING, ask_end_meeting},
    {"step.verdict", ACT_VERDICT, ask_verdict},
    {"step.cancel", ACT_CANCEL, ask_cancel},
    {"step.addendum", ACT_ADDENDUM, ask_addendum},
    {"step.redact", ACT_REDACT, ask_redaction},
    {"step.export", UNSET, ask_export},
    {"step.packet", UNSET, ask_packet},
};

static const char *const view_actions[] = {"view.summary", "view.code", "view.checklist",
                                           "view.log", "view.fixes"};

static void take_step(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganSession *session = FAGAN_INSPECTION_PAGE(widget)->session;

    for (gsize i = 0; i < G_N_ELEMENTS(steps) && fagan_session_record(session); i++) {
        if (g_str_equal(steps[i].action, action))
            steps[i].ask(widget, session);
    }
}

static void act_as(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganSession *session = FAGAN_INSPECTION_PAGE(widget)->session;
    const char *person = g_variant_get_string(parameter, NULL);

    fagan_session_show(session, fagan_session_request(session).inspection, *person ? person : NULL);
}

static void show_view(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganInspectionPage *self = FAGAN_INSPECTION_PAGE(widget);
    const char *name = action + strlen("view.");
    const gboolean checklist = g_str_equal(name, "checklist");

    adw_view_stack_set_visible_child_name(self->views, checklist ? "code" : name);
    if (checklist)
        fagan_code_view_show_checklist(FAGAN_CODE_VIEW(adw_bin_get_child(self->code)));
}

/* A button that leads to a view has nothing to offer while that view is on show. */
static void on_view_changed(FaganInspectionPage *self, GParamSpec *property, AdwViewStack *views)
{
    const char *shown = adw_view_stack_get_visible_child_name(views);

    for (gsize i = 0; i < G_N_ELEMENTS(view_actions); i++)
        gtk_widget_action_set_enabled(GTK_WIDGET(self), view_actions[i],
                                      g_strcmp0(view_actions[i] + strlen("view."), shown) != 0);
}

static void go_back(FaganInspectionPage *self)
{
    fagan_session_show(self->session, NULL, NULL);
}

static void list_actors(FaganInspectionPage *self, const Inspection *inspection)
{
    g_menu_remove_all(self->actors);
    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        g_autofree char *roles = terms_join(&role_terms, participant->roles, ", ");
        g_autofree char *label = g_strdup_printf("%s (%s)", participant->name, roles);
        if (participant->roles)
            menu_add_choice(self->actors, label, "step.act-as", participant->person);
    }
    if (!inspection_participant(inspection, fagan_session_overview(self->session)->user))
        menu_add_choice(self->actors, _("Nobody: just look"), "step.act-as", "");
}

static void enable_steps(FaganInspectionPage *self, const Inspection *inspection)
{
    const int out_of_turn =
        inspection_running_meeting(inspection) ? ACT_START_MEETING : ACT_END_MEETING;

    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++)
        gtk_widget_action_set_enabled(
            GTK_WIDGET(self), steps[i].action,
            steps[i].act == UNSET || (steps[i].act != out_of_turn &&
                                      fagan_session_permits(self->session, steps[i].act, NULL)));
}

static void refresh(FaganInspectionPage *self)
{
    static const char *const views[PHASE_CANCELLED + 1] = {
        [PHASE_PLANNING] = "summary", [PHASE_OVERVIEW] = "code",     [PHASE_PREPARATION] = "code",
        [PHASE_MEETING] = "log",      [PHASE_REWORK] = "fixes",      [PHASE_FOLLOW_UP] = "fixes",
        [PHASE_CLOSED] = "summary",   [PHASE_CANCELLED] = "summary",
    };
    const Record *record = fagan_session_record(self->session);
    g_autofree char *former = g_steal_pointer(&self->stage);

    if (!record)
        return;
    const Inspection *inspection = record->inspection;
    g_autofree char *actor = record->viewer
                                 ? g_strdup_printf(_("Acting as %s"), record->viewer->name)
                                 : g_strdup(_("Just looking"));
    adw_window_title_set_title(self->title, inspection->title);
    adw_window_title_set_subtitle(self->title, inspection->practice
                                                   ? _("Never shared or counted")
                                                   : term_words(&kind_terms, inspection->kind));
    gtk_label_set_text(GTK_LABEL(gtk_menu_button_get_child(self->actor)), actor);
    widget_name(GTK_WIDGET(self->actor), actor);
    enable_steps(self, inspection);
    self->stage = g_strdup_printf("%s %d", inspection->plan->id, inspection->phase);
    if (!gtk_widget_get_visible(GTK_WIDGET(gtk_menu_button_get_popover(self->actor))))
        list_actors(self, inspection);
    const gboolean to_settle = inspection_count_awaiting(inspection) > 0 &&
                               fagan_session_permits(self->session, ACT_SETTLE, NULL);
    if (g_strcmp0(former, self->stage) == 0)
        return;
    adw_view_stack_set_visible_child_name(self->views,
                                          to_settle ? "summary" : views[inspection->phase]);
    gtk_adjustment_set_value(
        gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(
            gtk_widget_get_ancestor(GTK_WIDGET(self->summary), GTK_TYPE_SCROLLED_WINDOW))),
        0);
}

/* The view that is brought forward then selects it. */
static void on_sought(FaganInspectionPage *self, const char *name)
{
    const Inspection *inspection = fagan_session_record(self->session)->inspection;

    adw_view_stack_set_visible_child_name(
        self->views, g_hash_table_contains(inspection->notes_by_id, name) ? "code" : "fixes");
}

static void fit_tabs(FaganInspectionPage *self, GParamSpec *property, GdkSurface *surface)
{
    enum { ROOM_FOR_WIDE_TABS = 1100 };

    adw_view_switcher_set_policy(self->tabs, gdk_surface_get_width(surface) < ROOM_FOR_WIDE_TABS
                                                 ? ADW_VIEW_SWITCHER_POLICY_NARROW
                                                 : ADW_VIEW_SWITCHER_POLICY_WIDE);
}

static void follow_width(FaganInspectionPage *self)
{
    GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(GTK_WIDGET(self)));

    g_signal_connect_object(surface, "notify::width", G_CALLBACK(fit_tabs), self,
                            G_CONNECT_SWAPPED);
    fit_tabs(self, NULL, surface);
}

GtkWidget *fagan_inspection_page_new(FaganSession *session)
{
    FaganInspectionPage *self = g_object_new(FAGAN_TYPE_INSPECTION_PAGE, NULL);

    self->session = session;
    g_signal_connect_object(session, "shown", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "sought", G_CALLBACK(on_sought), self, G_CONNECT_SWAPPED);
    adw_clamp_set_child(self->summary, fagan_summary_view_new(session));
    g_signal_connect_after(self, "realize", G_CALLBACK(follow_width), NULL);
    gtk_box_append(self->task, fagan_task_bar_new(session));
    gtk_box_append(self->task, asides_bar_new(session));
    adw_header_bar_pack_end(ADW_HEADER_BAR(self->header), sync_button_new(session));
    adw_bin_set_child(self->code, fagan_code_view_new(session));
    GtkWidget *console = fagan_console_new(session);
    adw_bin_set_child(self->log, console);
    g_object_bind_property(console, "projecting", self->header, "visible",
                           G_BINDING_INVERT_BOOLEAN);
    g_object_bind_property(console, "projecting", self->task, "visible", G_BINDING_INVERT_BOOLEAN);
    adw_bin_set_child(self->fixes, fagan_fixes_view_new(session));
    refresh(self);
    return GTK_WIDGET(self);
}

static void fagan_inspection_page_finalize(GObject *object)
{
    g_free(FAGAN_INSPECTION_PAGE(object)->stage);
    G_OBJECT_CLASS(fagan_inspection_page_parent_class)->finalize(object);
}

static void fagan_inspection_page_class_init(FaganInspectionPageClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_inspection_page_finalize;
    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++)
        gtk_widget_class_install_action(widget, steps[i].action, NULL, take_step);
    gtk_widget_class_install_action(widget, "step.act-as", "s", act_as);
    for (gsize i = 0; i < G_N_ELEMENTS(view_actions); i++)
        gtk_widget_class_install_action(widget, view_actions[i], NULL, show_view);
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "pages/inspection-page.ui");
    gtk_widget_class_bind_template_child(widget, FaganInspectionPage, header);
    gtk_widget_class_bind_template_child(widget, FaganInspectionPage, tabs);
    gtk_widget_class_bind_template_child(widget, FaganInspectionPage, title);
    gtk_widget_class_bind_template_child(widget, FaganInspectionPage, actor);
    gtk_widget_class_bind_template_child(widget, FaganInspectionPage, actors);
    gtk_widget_class_bind_template_child(widget, FaganInspectionPage, task);
    gtk_widget_class_bind_template_child(widget, FaganInspectionPage, views);
    gtk_widget_class_bind_template_child(widget, FaganInspectionPage, summary);
    gtk_widget_class_bind_template_child(widget, FaganInspectionPage, code);
    gtk_widget_class_bind_template_child(widget, FaganInspectionPage, log);
    gtk_widget_class_bind_template_child(widget, FaganInspectionPage, fixes);
    gtk_widget_class_bind_template_callback(widget, go_back);
    gtk_widget_class_bind_template_callback(widget, on_view_changed);
}

static void fagan_inspection_page_init(FaganInspectionPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
