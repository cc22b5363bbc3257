#include "pages/priorities-page.h"

#include "forms/planning.h"
#include "inspection/error.h"
#include "inspection/wording.h"
#include "pages/function-table.h"
#include "project/dossier.h"
#include "widgets/parts.h"
#include "widgets/source-view.h"

struct _FaganPrioritiesPage {
    AdwBin parent;
    AdwWindowTitle *title;
    GtkMenuButton *revision_button;
    GtkEditable *revision;
    GtkMenuButton *problems_button;
    GtkLabel *problems;
    GtkStack *stack;
    AdwStatusPage *status;
    GtkEditable *search;
    GtkColumnView *table;
    GtkLabel *no_match;
    GtkSingleSelection *selection;
    FaganFunctionList *list;
    FaganSourceView *source;
    GtkLabel *forecast;
    GtkWidget *clear;

    FaganSession *session;
    char *wanted_revision; /* NULL follows HEAD */
    gboolean reading_source;
};

G_DEFINE_FINAL_TYPE(FaganPrioritiesPage, fagan_priorities_page, ADW_TYPE_BIN)

static const SurveyRow *selected_row(FaganPrioritiesPage *self)
{
    return fagan_function_list_row(self->list, gtk_single_selection_get_selected(self->selection));
}

/* A row, and the survey that keeps it alive on the worker's thread. */
typedef struct {
    Survey *survey;
    const SurveyRow *row;
} HeldRow;

static void held_row_free(gpointer held)
{
    survey_unref(((HeldRow *)held)->survey);
    g_free(held);
}

static gpointer read_source(Project *project, const Job *job, GError **error)
{
    const HeldRow *held = job->data;
    g_autoptr(Dossier) dossier = project_dossier(project, held->survey, held->row, error);

    return dossier ? source_ref(dossier->source) : NULL;
}

static void show_selected(FaganPrioritiesPage *self);

static void on_source(gpointer owner, const Job *job)
{
    FaganPrioritiesPage *self = owner;
    const SurveyRow *row = ((const HeldRow *)job->data)->row;

    self->reading_source = FALSE;
    if (row != selected_row(self))
        show_selected(self);
    else if (job->error)
        fagan_source_view_show_nothing(self->source, job->error->message);
    else
        fagan_source_view_show(self->source, job->result,
                               (Place){NULL, row->function->line, row->function->line});
}

/* One file is read at a time, so holding an arrow key down queues nothing. */
static void show_selected(FaganPrioritiesPage *self)
{
    const SurveyRow *row = selected_row(self);

    if (!row)
        fagan_source_view_show_nothing(self->source, "");
    if (!row || self->reading_source)
        return;
    const HeldRow held = {survey_ref(fagan_function_list_survey(self->list)), row};
    self->reading_source = TRUE;
    fagan_session_read(self->session, &(Job){.work = read_source,
                                             .free_result = (GDestroyNotify)source_unref,
                                             .data = g_memdup2(&held, sizeof held),
                                             .free_data = held_row_free,
                                             .reply = on_source,
                                             .owner = self});
}

static void on_reordered(FaganPrioritiesPage *self)
{
    const Survey *survey = fagan_function_list_survey(self->list);
    const guint listed = g_list_model_get_n_items(G_LIST_MODEL(self->list));
    const guint all = survey ? survey->rows->len : 0;
    g_autofree char *count =
        listed == all ? g_strdup_printf("%'u function%s", all, plural(all))
                      : g_strdup_printf("%'u of %'u function%s", listed, all, plural(all));

    adw_window_title_set_subtitle(self->title, survey ? count : NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->no_match), listed == 0);
    gtk_label_set_text(self->no_match, all ? "No function or file has all those words."
                                           : "These files define no function.");
    show_selected(self);
}

static void arrange(FaganPrioritiesPage *self)
{
    gboolean descending = FALSE;
    const Order order = function_table_order(self->table, &descending);

    gtk_single_selection_set_selected(self->selection, 0);
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->table)), 0);
    fagan_function_list_arrange(self->list, order, descending, gtk_editable_get_text(self->search));
}

static int ticked_lines(FaganPrioritiesPage *self)
{
    const GPtrArray *ticked = fagan_function_list_ticked(self->list);
    int lines = 0;

    for (guint i = 0; i < ticked->len; i++)
        lines += ((const SurveyRow *)ticked->pdata[i])->function->code_lines;
    return lines;
}

static void on_ticked(FaganPrioritiesPage *self)
{
    const Policy *policy = &fagan_session_overview(self->session)->policy;
    const guint count = fagan_function_list_ticked(self->list)->len;
    const int lines = ticked_lines(self);
    const int most = policy->value[POLICY_MAX_LINES];
    g_autoptr(GString) text = g_string_new("Tick the functions to inspect.");

    if (count > 0) {
        g_autofree char *forecast = policy_forecast(policy, lines);
        g_string_printf(text, "%u function%s, %s.", count, plural(count), forecast);
    }
    if (lines > most)
        g_string_append_printf(text, " Policy allows %d lines.", most);
    gtk_label_set_text(self->forecast, text->str);
    gtk_widget_set_css_classes(GTK_WIDGET(self->forecast),
                               (const char *[]){lines > most ? "warning" : NULL, NULL});
    gtk_widget_set_visible(self->clear, count > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "priorities.plan", count > 0);
}

static void toggle_row(FaganPrioritiesPage *self, guint position)
{
    const SurveyRow *row = fagan_function_list_row(self->list, position);

    if (row)
        fagan_function_list_tick(self->list, row, !fagan_function_list_is_ticked(self->list, row));
}

static void toggle_selected(FaganPrioritiesPage *self)
{
    toggle_row(self, gtk_single_selection_get_selected(self->selection));
}

static void show_problems(FaganPrioritiesPage *self, const Survey *survey)
{
    enum { MOST = 200 };
    g_autoptr(GString) text = g_string_new(NULL);
    int count = 0;

    for (guint i = 0; survey && i < survey->files->len; i++) {
        const SurveyFile *file = &g_array_index(survey->files, SurveyFile, i);
        if (file->problem && count++ < MOST)
            g_string_append_printf(text, "%s: %s\n", file->file.path, file->problem);
    }
    if (count > MOST)
        g_string_append(text, "“fagan rank” names the rest.");
    g_autofree char *label = g_strdup_printf("%d file%s not fully measured", count, plural(count));
    g_autofree char *valid = g_utf8_make_valid(text->str, -1);
    gtk_label_set_text(self->problems, g_strchomp(valid));
    gtk_menu_button_set_label(self->problems_button, label);
    gtk_widget_set_visible(GTK_WIDGET(self->problems_button), count > 0);
}

static gpointer read_survey(Project *project, const Job *job, GError **error)
{
    return project_survey(project, job->request, NULL, error);
}

static void on_survey(gpointer owner, const Job *job)
{
    FaganPrioritiesPage *self = owner;
    Survey *survey = job->result;
    const char *revision = job->request->revision ? job->request->revision : "HEAD";
    g_autofree char *label =
        survey && !g_str_has_prefix(survey->commit->id, revision)
            ? g_strdup_printf("%s · %.*s", revision, SHORT_ID, survey->commit->id)
            : g_strndup(revision, survey ? SHORT_ID : strlen(revision));

    gtk_menu_button_set_label(self->revision_button, label);
    if (!survey)
        status_page_show(self->status,
                         job->error->code == FAGAN_ERROR_NOT_FOUND
                             ? "Nothing to Rank"
                             : "The Functions Cannot Be Ranked",
                         job->error->message);
    gtk_stack_set_visible_child_name(self->stack, survey ? "functions" : "status");
    fagan_function_list_set_survey(self->list, survey);
    show_problems(self, survey);
}

static void survey_again(FaganPrioritiesPage *self)
{
    fagan_session_read(self->session,
                       &(Job){.work = read_survey,
                              .free_result = (GDestroyNotify)survey_unref,
                              .request = &(Request){.revision = self->wanted_revision},
                              .reply = on_survey,
                              .owner = self});
}

static void on_revision_entered(FaganPrioritiesPage *self)
{
    g_autofree char *typed = g_strstrip(g_strdup(gtk_editable_get_text(self->revision)));

    g_free(self->wanted_revision);
    self->wanted_revision = *typed ? g_steal_pointer(&typed) : NULL;
    gtk_menu_button_popdown(self->revision_button);
    gtk_stack_set_visible_child_name(self->stack, "measuring");
    survey_again(self);
}

static void clear_ticks(FaganPrioritiesPage *self)
{
    fagan_function_list_clear_ticks(self->list);
}

static GStrv ticked_scope(FaganPrioritiesPage *self)
{
    const GPtrArray *ticked = fagan_function_list_ticked(self->list);
    GStrv scope = g_new0(char *, ticked->len + 1);

    for (guint i = 0; i < ticked->len; i++)
        scope[i] = survey_row_scope(ticked->pdata[i]);
    return scope;
}

static char *suggest_title(const GPtrArray *ticked)
{
    const char *first = ((const SurveyRow *)ticked->pdata[0])->function->name;
    g_autofree char *title = ticked->len == 1
                                 ? g_strdup(first)
                                 : g_strdup_printf("%s and %u more", first, ticked->len - 1);

    return g_utf8_make_valid(title, -1);
}

static void plan(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganPrioritiesPage *self = FAGAN_PRIORITIES_PAGE(widget);
    g_auto(GStrv) scope = ticked_scope(self);
    g_autofree char *title = suggest_title(fagan_function_list_ticked(self->list));
    const Request request = {.title = title,
                             .revision = fagan_function_list_survey(self->list)->commit->id,
                             .scope = (const char *const *)scope};

    ask_plan(self, self->session, &request, ticked_lines(self), G_CALLBACK(clear_ticks));
}

/* The arrow keys go through the results while the search keeps the focus. */
static void move_selection(GtkWidget *widget, const char *action, GVariant *step)
{
    FaganPrioritiesPage *self = FAGAN_PRIORITIES_PAGE(widget);
    const guint position =
        gtk_single_selection_get_selected(self->selection) + g_variant_get_int32(step);

    if (!fagan_function_list_row(self->list, position))
        return;
    gtk_single_selection_set_selected(self->selection, position);
    function_table_scroll_to(self->table, position);
}

static void practise(FaganPrioritiesPage *self)
{
    g_auto(GStrv) scope = ticked_scope(self);

    start_practice(self, self->session,
                   &(Request){.revision = fagan_function_list_survey(self->list)->commit->id,
                              .scope = (const char *const *)scope});
}

void fagan_priorities_page_search(FaganPrioritiesPage *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

GtkWidget *fagan_priorities_page_new(FaganSession *session)
{
    FaganPrioritiesPage *self = g_object_new(FAGAN_TYPE_PRIORITIES_PAGE, NULL);

    self->session = session;
    g_signal_connect_object(session, "moved", G_CALLBACK(survey_again), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

/* Taking the table apart changes its order and its selection. */
static void fagan_priorities_page_dispose(GObject *object)
{
    FaganPrioritiesPage *self = FAGAN_PRIORITIES_PAGE(object);

    if (adw_bin_get_child(ADW_BIN(self))) {
        g_signal_handlers_disconnect_by_data(gtk_column_view_get_sorter(self->table), self);
        g_signal_handlers_disconnect_by_data(self->selection, self);
        adw_bin_set_child(ADW_BIN(self), NULL);
    }
    G_OBJECT_CLASS(fagan_priorities_page_parent_class)->dispose(object);
}

static void fagan_priorities_page_finalize(GObject *object)
{
    g_free(FAGAN_PRIORITIES_PAGE(object)->wanted_revision);
    G_OBJECT_CLASS(fagan_priorities_page_parent_class)->finalize(object);
}

static void fagan_priorities_page_class_init(FaganPrioritiesPageClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = fagan_priorities_page_dispose;
    G_OBJECT_CLASS(class)->finalize = fagan_priorities_page_finalize;
    g_type_ensure(FAGAN_TYPE_FUNCTION_LIST);
    gtk_widget_class_install_action(widget, "priorities.plan", NULL, plan);
    gtk_widget_class_install_action(widget, "priorities.move", "i", move_selection);
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "pages/priorities-page.ui");
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, title);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, revision_button);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, revision);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, problems_button);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, problems);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, stack);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, status);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, search);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, table);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, no_match);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, selection);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, list);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, source);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, forecast);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, clear);
    gtk_widget_class_bind_template_callback(widget, arrange);
    gtk_widget_class_bind_template_callback(widget, clear_ticks);
    gtk_widget_class_bind_template_callback(widget, on_reordered);
    gtk_widget_class_bind_template_callback(widget, on_revision_entered);
    gtk_widget_class_bind_template_callback(widget, on_ticked);
    gtk_widget_class_bind_template_callback(widget, practise);
    gtk_widget_class_bind_template_callback(widget, show_selected);
    gtk_widget_class_bind_template_callback(widget, toggle_row);
    gtk_widget_class_bind_template_callback(widget, toggle_selected);
}

static void fagan_priorities_page_init(FaganPrioritiesPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    fagan_source_view_set_caption(self->source, "Source");
    function_table_set_up(self->table, self->list);
    g_signal_connect_object(gtk_column_view_get_sorter(self->table), "changed", G_CALLBACK(arrange),
                            self, G_CONNECT_SWAPPED);
}
