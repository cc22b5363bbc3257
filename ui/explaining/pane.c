#include "explaining/pane.h"

#include "explaining/explainer.h"
#include "explaining/graph-view.h"
#include "explaining/insight-list.h"
#include "forms/chooser.h"
#include "inspection/row.h"
#include "project/reports.h"
#include "report/heat.h"
#include "reports/exports.h"
#include "testing/criteria-chart.h"
#include "testing/forms.h"
#include "testing/results.h"
#include "testing/run-window.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

typedef enum { TAB_GRAPH, TAB_PATHS, TAB_DATA, TAB_CASES, TAB_TESTS, TAB_FINDINGS, N_TABS } Tab;

static constexpr double ZOOM_STEP = 1.3;

static const struct {
    const char *label;
    Asking asking;
    Purpose exporting;
} tabs[N_TABS] = {
    {N_("Graph"), ASK_GRAPH, {N_("Export the Graph"), N_("Export"), project_export_graph}},
    {N_("Paths"), ASK_PATHS, {N_("Export the Paths"), N_("Export"), project_export_paths}},
    {N_("Data"), ASK_FLOW, {N_("Export the Data Flow"), N_("Export"), project_export_flow}},
    {N_("Cases"), ASK_CASES, {N_("Export the Test Cases"), N_("Export"), project_export_cases}},
    {N_("Tests"), ASK_GRAPH, {0}},
    {N_("Findings"), ASK_GRAPH, {0}},
};

struct _FaganExplainPane {
    AdwBin parent;
    GtkBox *tabs;
    GtkLabel *summary;
    FaganGraphView *graph;
    GtkLabel *step;
    GtkWidget *back;
    GtkWidget *on;
    GtkWidget *lower;
    GtkLabel *status;
    FaganInsightList *list;
    GtkWidget *note;
    GtkButton *equivalent;
    GtkWidget *run;
    GtkMenuButton *chart;
    GtkWidget *import;
    GtkWidget *export;

    FaganSession *session;
    FaganSourceView *view;
    FaganExplainer *explainer;
    FaganResults *results;
    char *commit;
    Tab tab;
    Source *source;
    const Function *function; /* in it, or NULL */
    json_t *drawn;            /* the function's graph, or NULL */
    int steps;                /* along the selected path */
    gboolean leading;         /* the cursor is being moved from here */
};

G_DEFINE_FINAL_TYPE(FaganExplainPane, fagan_explain_pane, ADW_TYPE_BIN)

static Request request_of(FaganExplainPane *self)
{
    const Record *record = self->commit ? NULL : fagan_session_record(self->session);

    return (Request){.revision = self->commit,
                     .inspection = record ? record->inspection->plan->id : NULL};
}

static const json_t *selected_row(FaganExplainPane *self)
{
    const Insight *insight = fagan_insight_list_selected(self->list);

    return insight ? insight->row : NULL;
}

static void go_to_line(FaganExplainPane *self, int line)
{
    self->leading = TRUE;
    fagan_source_view_put_cursor(self->view, line);
    self->leading = FALSE;
}

static void sign_lines(FaganExplainPane *self, const json_t *lines, Sign sign)
{
    for (size_t i = 0; i < json_array_size(lines); i++)
        fagan_source_view_sign(self->view, (int)json_integer_value(json_array_get(lines, i)), sign);
}

static void show_signs(FaganExplainPane *self)
{
    const json_t *row = selected_row(self);

    fagan_source_view_clear_signs(self->view);
    if (!gtk_widget_get_visible(GTK_WIDGET(self)) ||
        fagan_source_view_source(self->view) != self->source)
        return;
    for (size_t i = 0; i < row_count(self->drawn, "findings"); i++)
        fagan_source_view_sign(self->view, row_number(row_item(self->drawn, "findings", i), "line"),
                               SIGN_FINDING);
    sign_lines(self, json_object_get(row, "lines"), SIGN_PATH);
    sign_lines(self, json_object_get(row, "definitions"), SIGN_DEFINITION);
    sign_lines(self, json_object_get(row, "c_uses"), SIGN_COMPUTATION);
    sign_lines(self, json_object_get(row, "p_uses"), SIGN_PREDICATE);
    if (json_object_get(row, "def")) {
        fagan_source_view_sign(self->view, row_number(row, "def"), SIGN_DEFINITION);
        fagan_source_view_sign(self->view, row_number(row, "use"),
                               *row_text(row, "kind") == 'p' ? SIGN_PREDICATE : SIGN_COMPUTATION);
    }
}

static void show_steps(FaganExplainPane *self)
{
    const int count = self->drawn ? (int)row_count(selected_row(self), "edges") : 0;
    g_autofree char *words = count ? g_strdup_printf(_("Step %d of %d"), self->steps, count) : NULL;

    gtk_label_set_text(self->step, words ? words : "");
    gtk_widget_set_visible(self->back, count > 0);
    gtk_widget_set_visible(self->on, count > 0);
}

static void on_picked(FaganExplainPane *self, int node)
{
    go_to_line(self, row_number(row_item(self->drawn, "nodes", node), "line"));
}

static void walk(FaganExplainPane *self, int direction)
{
    const json_t *row = selected_row(self);

    self->steps = CLAMP(self->steps + direction, 0, (int)row_count(row, "edges"));
    const int node =
        self->steps
            ? row_number(row_item(self->drawn, "edges",
                                  json_integer_value(row_item(row, "edges", self->steps - 1))),
                         "to")
            : 0;
    fagan_graph_view_mark(self->graph, node);
    on_picked(self, node);
    show_steps(self);
}

static void step_back(FaganExplainPane *self)
{
    walk(self, -1);
}

static void step_on(FaganExplainPane *self)
{
    walk(self, 1);
}

static json_t *results_of(FaganExplainPane *self)
{
    return fagan_source_view_source(self->view) == self->source
               ? fagan_results_of(self->results, self->function)
               : NULL;
}

static void show_test_controls(FaganExplainPane *self)
{
    const gboolean testing = self->tab == TAB_TESTS && gtk_widget_get_visible(GTK_WIDGET(self));
    const json_t *mark = json_object_get(selected_row(self), "equivalent");
    const gboolean marks = testing && mark && !self->commit &&
                           fagan_session_permits(self->session, ACT_EQUIVALENT, NULL);

    fagan_source_view_show_survivors(
        self->view, testing ? json_object_get(results_of(self), "survivors") : NULL);
    gtk_button_set_label(self->equivalent,
                         json_is_object(mark) ? _("Not Equivalent") : _("Equivalent…"));
    gtk_widget_set_visible(GTK_WIDGET(self->equivalent), marks);
    gtk_widget_set_visible(self->run, testing);
    gtk_widget_set_sensitive(self->run, self->function != NULL);
    gtk_widget_set_visible(self->import, self->tab >= TAB_TESTS && !marks);
    gtk_widget_set_visible(GTK_WIDGET(self->chart),
                           testing && json_object_get(results_of(self), "criteria"));
}

static void on_selected(FaganExplainPane *self)
{
    const Insight *insight = fagan_insight_list_selected(self->list);

    self->steps = 0;
    fagan_graph_view_light(self->graph, json_object_get(selected_row(self), "edges"));
    gtk_widget_set_sensitive(self->note, insight != NULL);
    show_signs(self);
    show_steps(self);
    show_test_controls(self);
    if (!insight || !insight->line || self->leading)
        return;
    go_to_line(self, insight->line);
    fagan_graph_view_mark_line(self->graph, insight->line);
}

static const char *words_for_status(FaganExplainPane *self, const Reply *reply)
{
    if (self->tab == TAB_TESTS)
        return !results_of(self) || row_count(results_of(self), "measures")
                   ? NULL
                   : _("Not measured. Run your tests on this text, or import their results.");
    if (!reply->answer)
        return reply->problem ? reply->problem : _("Working it out…");
    if (self->tab != TAB_FINDINGS)
        return explanation_caveat(reply->answer);
    if (!json_is_true(json_object_get(reply->answer, "complete")))
        return _("The compiler's warnings are not measured, since it cannot follow this function.");
    return row_count(reply->answer, "findings") ? NULL
                                                : _("The compiler has no warnings here, and no "
                                                    "imported finding is about this text.");
}

static void show_summary(FaganExplainPane *self, const Reply *graph)
{
    g_autofree char *summary = graph->answer ? explanation_summary(graph->answer) : NULL;
    g_autofree char *words =
        g_strdup_printf("%s: %s%s%s", self->function->name, summary ? summary : "",
                        summary && graph->problem ? "\n" : "",
                        graph->problem ? graph->problem : (summary ? "" : _("reading it…")));

    gtk_label_set_text(self->summary, graph->problem && !summary ? graph->problem : words);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->summary), summary);
}

static void refresh(FaganExplainPane *self)
{
    static const Reply nothing = {0};
    const Request about = request_of(self);
    const gboolean asks = self->function && gtk_widget_get_mapped(GTK_WIDGET(self)) &&
                          (about.inspection || about.revision);
    const Reply *graph = asks ? fagan_explainer_get(self->explainer, &about, self->source,
                                                    self->function->line, ASK_GRAPH)
                              : &nothing;
    const Reply *listed = graph->answer
                              ? fagan_explainer_get(self->explainer, &about, self->source,
                                                    self->function->line, tabs[self->tab].asking)
                              : graph;

    json_decref(self->drawn);
    self->drawn = json_incref(graph->answer);
    g_autoptr(json_t) counted = graph_with_counts(graph->answer, results_of(self));
    fagan_graph_view_show(self->graph, counted, graph->layout);
    fagan_graph_view_mark_line(self->graph, fagan_source_view_selection(self->view).first);
    fagan_graph_view_light(self->graph, json_object_get(selected_row(self), "edges"));
    if (asks)
        show_summary(self, graph);
    else
        gtk_label_set_text(self->summary, _("Put the cursor in a C function."));
    label_show(self->status,
               graph->answer || self->tab == TAB_TESTS ? words_for_status(self, listed) : NULL);
    fagan_insight_list_show(self->list, self->tab == TAB_TESTS ? results_of(self) : listed->answer,
                            self->tab == TAB_FINDINGS);
    gtk_widget_set_visible(self->lower, self->tab != TAB_GRAPH);
    gtk_widget_set_visible(
        self->note, self->tab != TAB_GRAPH &&
                        g_signal_has_handler_pending(
                            self, g_signal_lookup("noted", FAGAN_TYPE_EXPLAIN_PANE), 0, FALSE));
    show_test_controls(self);
    gtk_widget_set_visible(self->export, self->tab < TAB_TESTS);
    gtk_widget_set_sensitive(self->export, graph->answer != NULL);
    show_signs(self);
    show_steps(self);
}

static gboolean ends_name(gunichar letter, gpointer unused)
{
    return letter != '_' && !g_unichar_isalnum(letter);
}

static char *name_at_cursor(FaganExplainPane *self)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(fagan_source_view_text(self->view));
    GtkTextIter start;
    GtkTextIter end;

    gtk_text_buffer_get_iter_at_mark(buffer, &start, gtk_text_buffer_get_insert(buffer));
    if (gtk_text_iter_backward_find_char(&start, ends_name, NULL, NULL))
        gtk_text_iter_forward_char(&start);
    end = start;
    if (!ends_name(gtk_text_iter_get_char(&end), NULL))
        gtk_text_iter_forward_find_char(&end, ends_name, NULL, NULL);
    return gtk_text_iter_get_text(&start, &end);
}

/* Between two functions, the one on show stays. */
static void follow_cursor(FaganExplainPane *self)
{
    Source *source = fagan_source_view_source(self->view);
    const int line = fagan_source_view_selection(self->view).first;

    if (self->leading || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    if (source != self->source) {
        g_clear_pointer(&self->source, source_unref);
        self->source = source ? source_ref(source) : NULL;
        self->function = NULL;
    }
    for (guint i = 0; source && source->scan && i < source->scan->functions->len; i++) {
        if (scan_function(source->scan, i)->first_line <= line &&
            line <= scan_function(source->scan, i)->last_line)
            self->function = scan_function(source->scan, i);
    }
    g_autofree char *name = name_at_cursor(self);
    self->leading = TRUE;
    refresh(self);
    fagan_insight_list_select_variable(self->list, name, line);
    self->leading = FALSE;
}

static void on_tab(GtkToggleButton *button, FaganExplainPane *self)
{
    if (!gtk_toggle_button_get_active(button))
        return;
    self->tab = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "tab"));
    refresh(self);
}

/* A path has no line of its own, and so is noted where the reader has walked to. */
static void make_note(FaganExplainPane *self)
{
    const Insight *insight = fagan_insight_list_selected(self->list);
    g_autofree char *text = insight ? insight_note(insight) : NULL;

    if (insight && insight->line)
        go_to_line(self, insight->line);
    if (insight)
        g_signal_emit_by_name(self, "noted", text);
}

static void ask_to_export(FaganExplainPane *self)
{
    g_autofree char *place = g_strdup_printf("%s:%d", self->source->path, self->function->line);
    Request request = request_of(self);

    request.place = place;
    ask_explanation(self, self->session, purpose_translated(tabs[self->tab].exporting), request,
                    self->function->name, self->tab == TAB_GRAPH ? GRAPH_FORMATS : TABLE_FORMATS);
}

static void on_imported(gpointer owner, const Job *job)
{
    FaganExplainPane *self = owner;

    if (job->error)
        fagan_session_tell(self->session, job->error->message);
    fagan_explainer_forget(self->explainer);
    refresh(self);
}

static void import_files(gpointer owner, const char *const *paths)
{
    FaganExplainPane *self = owner;
    Request request =
        self->commit || self->tab != TAB_TESTS ? (Request){} : fagan_session_request(self->session);

    request.files = paths;
    fagan_session_perform(self->session, project_import, &request, owner, on_imported);
}

static void ask_import(FaganExplainPane *self)
{
    choose_files(self, self->session,
                 (Purpose){self->tab == TAB_TESTS ? _("Import Test Results") : _("Import Findings"),
                           _("Import"), project_import},
                 import_files);
}

static void ask_run(FaganExplainPane *self)
{
    g_autofree char *scope = g_strjoin(":", self->source->path, self->function->name, NULL);
    g_autofree char *valid = g_utf8_make_valid(scope, -1);

    if (self->commit)
        run_window_present(self, self->session, &(Request){.revision = self->commit}, valid);
    else
        ask_test_run(self, self->session);
}

static void mark_equivalent(FaganExplainPane *self)
{
    ask_equivalent(self, self->session, selected_row(self));
}

static void fill_chart(FaganExplainPane *self, GtkPopover *popover)
{
    gtk_popover_set_child(popover,
                          criteria_chart_new(json_object_get(results_of(self), "criteria")));
}

static void zoom_in(FaganExplainPane *self)
{
    fagan_graph_view_zoom(self->graph, ZOOM_STEP);
}

static void zoom_out(FaganExplainPane *self)
{
    fagan_graph_view_zoom(self->graph, 1 / ZOOM_STEP);
}

static void zoom_whole(FaganExplainPane *self)
{
    fagan_graph_view_zoom(self->graph, 0);
}

void fagan_explain_pane_set_commit(FaganExplainPane *self, const char *commit)
{
    text_renew(&self->commit, commit);
    fagan_results_leave_inspection(self->results);
}

FaganExplainPane *fagan_explain_pane_new(FaganSession *session, FaganSourceView *source)
{
    FaganExplainPane *self = g_object_new(FAGAN_TYPE_EXPLAIN_PANE, "visible", FALSE, NULL);

    self->session = session;
    self->view = source;
    self->explainer = fagan_explainer_new(session);
    self->results = fagan_results_follow(session, source);
    g_signal_connect_object(self->results, "changed", G_CALLBACK(follow_cursor), self,
                            G_CONNECT_SWAPPED);
    fagan_source_view_set_aside(source, GTK_WIDGET(self), _("Explain"));
    g_signal_connect_object(self->explainer, "answered", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(source, "moved", G_CALLBACK(follow_cursor), self, G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(follow_cursor), NULL);
    g_signal_connect_after(self, "hide", G_CALLBACK(show_signs), NULL);
    g_signal_connect_after(self, "hide", G_CALLBACK(show_test_controls), NULL);
    g_signal_connect_swapped(self, "hide", G_CALLBACK(fagan_explainer_forget), self->explainer);
    return self;
}

static void fagan_explain_pane_finalize(GObject *object)
{
    FaganExplainPane *self = FAGAN_EXPLAIN_PANE(object);

    fagan_explainer_forget(self->explainer);
    g_object_unref(self->explainer);
    g_clear_pointer(&self->source, source_unref);
    json_decref(self->drawn);
    g_free(self->commit);
    G_OBJECT_CLASS(fagan_explain_pane_parent_class)->finalize(object);
}

static void fagan_explain_pane_class_init(FaganExplainPaneClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_explain_pane_finalize;
    g_signal_new("noted", FAGAN_TYPE_EXPLAIN_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_STRING);
    g_type_ensure(FAGAN_TYPE_GRAPH_VIEW);
    g_type_ensure(FAGAN_TYPE_INSIGHT_LIST);
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "explaining/pane.ui");
    gtk_widget_class_bind_template_child(widget, FaganExplainPane, tabs);
    gtk_widget_class_bind_template_child(widget, FaganExplainPane, summary);
    gtk_widget_class_bind_template_child(widget, FaganExplainPane, graph);
    gtk_widget_class_bind_template_child(widget, FaganExplainPane, step);
    gtk_widget_class_bind_template_child(widget, FaganExplainPane, back);
    gtk_widget_class_bind_template_child(widget, FaganExplainPane, on);
    gtk_widget_class_bind_template_child(widget, FaganExplainPane, lower);
    gtk_widget_class_bind_template_child(widget, FaganExplainPane, status);
    gtk_widget_class_bind_template_child(widget, FaganExplainPane, list);
    gtk_widget_class_bind_template_child(widget, FaganExplainPane, note);
    gtk_widget_class_bind_template_child(widget, FaganExplainPane, import);
    gtk_widget_class_bind_template_child(widget, FaganExplainPane, export);
    gtk_widget_class_bind_template_child(widget, FaganExplainPane, equivalent);
    gtk_widget_class_bind_template_child(widget, FaganExplainPane, run);
    gtk_widget_class_bind_template_child(widget, FaganExplainPane, chart);
    gtk_widget_class_bind_template_callback(widget, ask_run);
    gtk_widget_class_bind_template_callback(widget, mark_equivalent);
    gtk_widget_class_bind_template_callback(widget, fill_chart);
    gtk_widget_class_bind_template_callback(widget, on_picked);
    gtk_widget_class_bind_template_callback(widget, on_selected);
    gtk_widget_class_bind_template_callback(widget, make_note);
    gtk_widget_class_bind_template_callback(widget, step_back);
    gtk_widget_class_bind_template_callback(widget, step_on);
    gtk_widget_class_bind_template_callback(widget, zoom_in);
    gtk_widget_class_bind_template_callback(widget, zoom_out);
    gtk_widget_class_bind_template_callback(widget, zoom_whole);
    gtk_widget_class_bind_template_callback(widget, ask_import);
    gtk_widget_class_bind_template_callback(widget, ask_to_export);
}

static void fagan_explain_pane_init(FaganExplainPane *self)
{
    GtkToggleButton *first = NULL;

    gtk_widget_init_template(GTK_WIDGET(self));
    for (Tab tab = 0; tab < N_TABS; tab++) {
        GtkToggleButton *button =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _(tabs[tab].label), "active",
                         tab == TAB_GRAPH, "group", first, "hexpand", TRUE, NULL);

        first = first ? first : button;
        g_object_set_data(G_OBJECT(button), "tab", GINT_TO_POINTER(tab));
        g_signal_connect(button, "toggled", G_CALLBACK(on_tab), self);
        gtk_box_append(self->tabs, GTK_WIDGET(button));
    }
}
