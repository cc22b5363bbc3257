#include "priorities/priorities-page.h"

#include "inspection/error.h"
#include "inspection/guide.h"
#include "inspection/wording.h"
#include "planning/planning.h"
#include "priorities/dossier-view.h"
#include "priorities/function-map.h"
#include "priorities/function-table.h"
#include "priorities/history-bar.h"
#include "priorities/popovers.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

struct _FaganPrioritiesPage {
    AdwBin parent;
    AdwHeaderBar *header;
    AdwWindowTitle *title;
    GtkMenuButton *omissions_button;
    GtkLabel *omissions;
    GtkCheckButton *everything;
    AdwBin *history;
    GtkStack *stack;
    AdwStatusPage *status;
    GtkEditable *search;
    AdwBin *table;
    AdwBin *map;
    AdwBin *dossier;
    GtkLabel *forecast;
    GtkWidget *clear;
    AdwBin *proposal;

    FaganSession *session;
    FaganFunctionList *list;
    GtkMenuButton *revision_button;
    char *wanted_revision; /* NULL follows HEAD */
};

G_DEFINE_FINAL_TYPE(FaganPrioritiesPage, fagan_priorities_page, ADW_TYPE_BIN)

static void on_reordered(FaganPrioritiesPage *self)
{
    const Survey *survey = fagan_function_list_survey(self->list);
    const guint listed = g_list_model_get_n_items(G_LIST_MODEL(self->list));
    const guint all = survey ? survey->rows->len : 0;
    g_autofree char *count =
        listed == all
            ? g_strdup_printf(ngettext("%'u function", "%'u functions", all), all)
            : g_strdup_printf(ngettext("%'u of %'u function", "%'u of %'u functions", all), listed,
                              all);

    adw_window_title_set_subtitle(self->title, survey ? count : NULL);
}

static void on_searched(FaganPrioritiesPage *self)
{
    fagan_function_list_search(self->list, gtk_editable_get_text(self->search));
}

static int ticked_lines(FaganPrioritiesPage *self)
{
    const GPtrArray *ticked = fagan_function_list_ticked(self->list);
    int lines = 0;

    for (guint i = 0; i < ticked->len; i++)
        lines += ((const SurveyRow *)ticked->pdata[i])->function->code_lines;
    return lines;
}

/* What the riskiest of them deserves; UNSET if all are inspected already. */
static int advise_kind(const GPtrArray *ticked)
{
    int kind = UNSET;

    for (guint i = 0; i < ticked->len; i++) {
        const int advice = ((const SurveyRow *)ticked->pdata[i])->advice;
        if (advice != UNSET && (kind == UNSET || advice < kind))
            kind = advice;
    }
    return kind;
}

static void on_ticked(FaganPrioritiesPage *self)
{
    const Policy *policy = &fagan_session_overview(self->session)->policy;
    const guint count = fagan_function_list_ticked(self->list)->len;
    const int lines = ticked_lines(self);
    const int most = policy->value[POLICY_MAX_LINES];
    const Survey *survey = fagan_function_list_survey(self->list);
    g_autofree char *inspected = survey && count == 0 ? survey_describe_inspected(survey) : NULL;
    g_autoptr(GString) text =
        g_string_append(g_string_new(inspected), _(" Tick the functions to inspect."));

    if (count > 0) {
        const int kind = advise_kind(fagan_function_list_ticked(self->list));
        g_autofree char *forecast =
            guide_forecast(policy, kind == UNSET ? KIND_FORMAL : kind, lines);
        g_string_printf(text, ngettext("%u function, %s.", "%u functions, %s.", count), count,
                        forecast);
    }
    if (lines > most)
        g_string_append_printf(text, _(" Policy allows %d lines."), most);
    gtk_label_set_text(self->forecast, text->str);
    gtk_widget_set_css_classes(GTK_WIDGET(self->forecast),
                               (const char *[]){lines > most ? "warning" : NULL, NULL});
    gtk_widget_set_visible(self->clear, count > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "priorities.plan", survey != NULL);
}

static void toggle_chosen(FaganPrioritiesPage *self)
{
    fagan_function_list_toggle(self->list, fagan_function_list_chosen(self->list));
}

static char *words_for_omissions(int unmeasured, int left)
{
    GString *label = g_string_new(unmeasured + left ? "" : _("No file left out"));

    if (unmeasured > 0)
        g_string_printf(
            label,
            ngettext("%d file not fully measured%s", "%d files not fully measured%s", unmeasured),
            unmeasured, left ? ", " : "");
    if (left > 0)
        g_string_append_printf(label,
                               unmeasured ? _("%d left out")
                                          : ngettext("%d file left out", "%d files left out", left),
                               left);
    return g_string_free(label, FALSE);
}

/* The files that could not be measured, and then those that are left out. */
static void show_omissions(FaganPrioritiesPage *self, const Survey *survey)
{
    enum { MOST = 60 };
    g_autofree char *left_out = survey ? survey_describe_left_out(survey) : NULL;
    g_autoptr(GString) problems = g_string_new(NULL);
    g_autoptr(GString) paths = g_string_new(NULL);
    int unmeasured = 0;
    int left = 0;

    for (guint i = 0; survey && i < survey->files->len; i++) {
        const SurveyFile *file = &g_array_index(survey->files, SurveyFile, i);
        if (file->problem && unmeasured++ < MOST)
            g_string_append_printf(problems, "%s: %s\n\n", file->file.path, file->problem);
        if (file->left && left++ < MOST)
            g_string_append_printf(paths, "\n%s", file->file.path);
    }
    if (survey && survey->idle)
        g_string_append_printf(problems, "%s\n\n", survey->idle);
    if (left_out)
        g_string_append_printf(
            problems, _("%s To change that, name paths to include or exclude in %s.\n%s%s"),
            left_out, SETTINGS_PATH, paths->str,
            left > MOST ? _("\n… “fagan excluded” lists the rest.") : "");
    g_autofree char *label = words_for_omissions(unmeasured, left);
    g_autofree char *valid = g_utf8_make_valid(problems->str, -1);
    label_show(self->omissions, g_strchomp(valid));
    menu_button_show(self->omissions_button, label);
    gtk_widget_set_visible(GTK_WIDGET(self->omissions_button),
                           problems->len > 0 || gtk_check_button_get_active(self->everything));
}

static gpointer read_survey(Project *project, const Job *job, GError **error)
{
    return project_survey(project, job->request, &(Progress){.cancellable = job->cancellable},
                          error);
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
                             ? _("Nothing to Rank")
                             : _("The Functions Cannot Be Ranked"),
                         job->error->message);
    gtk_stack_set_visible_child_name(self->stack, survey ? "functions" : "status");
    fagan_function_list_set_survey(self->list, survey);
    show_omissions(self, survey);
}

static void survey_again(FaganPrioritiesPage *self)
{
    fagan_session_read(
        self->session,
        &(Job){.work = read_survey,
               .free_result = (GDestroyNotify)survey_unref,
               .request = &(Request){.revision = self->wanted_revision,
                                     .all = gtk_check_button_get_active(self->everything)},
               .reply = on_survey,
               .owner = self});
}

static void set_revision(GtkWidget *widget, const char *action, GVariant *revision)
{
    FaganPrioritiesPage *self = FAGAN_PRIORITIES_PAGE(widget);
    const char *typed = g_variant_get_string(revision, NULL);

    g_free(self->wanted_revision);
    self->wanted_revision = *typed ? g_strdup(typed) : NULL;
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
    if (ticked->len == 0)
        return NULL;
    const char *first = ((const SurveyRow *)ticked->pdata[0])->function->name;
    g_autofree char *title = ticked->len == 1
                                 ? g_strdup(first)
                                 : g_strdup_printf(_("%s and %u more"), first, ticked->len - 1);

    return g_utf8_make_valid(title, -1);
}

static void plan(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganPrioritiesPage *self = FAGAN_PRIORITIES_PAGE(widget);
    g_auto(GStrv) scope = ticked_scope(self);
    const GPtrArray *ticked = fagan_function_list_ticked(self->list);
    g_autofree char *title = suggest_title(ticked);
    g_autofree const char **names = g_new0(const char *, ticked->len + 1);

    for (guint i = 0; i < ticked->len; i++)
        names[i] = ((const SurveyRow *)ticked->pdata[i])->function->name;
    const Request request = {.title = title,
                             .kind = term_name(&kind_terms, advise_kind(ticked)),
                             .words = names,
                             .revision = fagan_function_list_survey(self->list)->commit->id,
                             .scope = (const char *const *)scope};

    ask_plan(self, self->session, &request, G_CALLBACK(clear_ticks));
}

/* The arrow keys go through the results while the search keeps the focus. */
static void move_choice(GtkWidget *widget, const char *action, GVariant *step)
{
    FaganFunctionList *list = FAGAN_PRIORITIES_PAGE(widget)->list;
    const SurveyRow *row = fagan_function_list_row(list, fagan_function_list_position(list) +
                                                             g_variant_get_int32(step));

    if (row)
        fagan_function_list_choose(list, row);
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
    self->revision_button = GTK_MENU_BUTTON(revision_button_new(session));
    adw_header_bar_pack_start(self->header, GTK_WIDGET(self->revision_button));
    adw_header_bar_pack_start(self->header, check_button_new(session, self->list));
    adw_bin_set_child(self->history, fagan_history_bar_new(session, self->list));
    adw_bin_set_child(self->table, fagan_function_table_new(self->list));
    adw_bin_set_child(self->map, fagan_function_map_new(self->list));
    adw_bin_set_child(self->dossier, fagan_dossier_view_new(session, self->list));
    adw_bin_set_child(self->proposal, proposal_button_new(self->list));
    g_signal_connect_object(self->list, "reordered", G_CALLBACK(on_reordered), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->list, "ticked", G_CALLBACK(on_ticked), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "moved", G_CALLBACK(survey_again), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void fagan_priorities_page_finalize(GObject *object)
{
    FaganPrioritiesPage *self = FAGAN_PRIORITIES_PAGE(object);

    g_object_unref(self->list);
    g_free(self->wanted_revision);
    G_OBJECT_CLASS(fagan_priorities_page_parent_class)->finalize(object);
}

static void fagan_priorities_page_class_init(FaganPrioritiesPageClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_priorities_page_finalize;
    gtk_widget_class_install_action(widget, "priorities.plan", NULL, plan);
    gtk_widget_class_install_action(widget, "priorities.move", "i", move_choice);
    gtk_widget_class_install_action(widget, "priorities.revision", "s", set_revision);
    gtk_widget_class_set_template_from_resource(widget,
                                                UI_RESOURCES "priorities/priorities-page.ui");
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, header);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, title);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, omissions_button);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, omissions);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, everything);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, history);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, stack);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, status);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, search);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, table);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, map);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, dossier);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, forecast);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, clear);
    gtk_widget_class_bind_template_child(widget, FaganPrioritiesPage, proposal);
    gtk_widget_class_bind_template_callback(widget, clear_ticks);
    gtk_widget_class_bind_template_callback(widget, on_searched);
    gtk_widget_class_bind_template_callback(widget, practise);
    gtk_widget_class_bind_template_callback(widget, survey_again);
    gtk_widget_class_bind_template_callback(widget, toggle_chosen);
}

static void fagan_priorities_page_init(FaganPrioritiesPage *self)
{
    self->list = g_object_new(FAGAN_TYPE_FUNCTION_LIST, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "priorities.plan", FALSE);
}
