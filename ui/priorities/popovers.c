#include "priorities/popovers.h"

#include "inspection/wording.h"
#include "widgets/card-list.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { MOST_CARDS = 50 };

/* A control, a sentence and a list. */
typedef struct {
    GtkMenuButton *button;
    GtkWidget *control;
    GtkLabel *summary;
    FaganCardList *cards;
    FaganSession *session;
    FaganFunctionList *list;
    GPtrArray *refs;
} Popover;

static void popover_free(gpointer popover)
{
    g_clear_pointer(&((Popover *)popover)->refs, g_ptr_array_unref);
    g_free(popover);
}

static Popover *popover_of(gpointer button)
{
    return g_object_get_data(button, "popover");
}

static Popover *popover_new(const char *label, const char *prompt, GtkWidget *control,
                            void (*fill)(Popover *), void (*pick)(Popover *, const char *))
{
    GtkBox *box =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
    GtkWidget *content = g_object_new(GTK_TYPE_POPOVER, "child", box, NULL);
    Popover *popover = g_new0(Popover, 1);

    popover->button = g_object_new(GTK_TYPE_MENU_BUTTON, "label", label, "popover", content,
                                   "valign", GTK_ALIGN_CENTER, NULL);
    popover->control = control;
    popover->summary = GTK_LABEL(label_new(NULL, NULL));
    popover->cards =
        g_object_new(FAGAN_TYPE_CARD_LIST, "width-request", 420, "height-request", 320, NULL);
    g_object_set_data_full(G_OBJECT(popover->button), "popover", popover, popover_free);
    widget_name(GTK_WIDGET(popover->button), label);
    widget_name(control, prompt);
    gtk_label_set_max_width_chars(popover->summary, 40);
    label_show(popover->summary, NULL);
    fagan_card_list_describe(popover->cards, label, "");
    fagan_card_list_open_on_click(popover->cards);
    gtk_box_append(box, label_new(prompt, "heading"));
    gtk_box_append(box, control);
    gtk_box_append(box, GTK_WIDGET(popover->summary));
    gtk_box_append(box, GTK_WIDGET(popover->cards));
    g_signal_connect_swapped(content, "show", G_CALLBACK(fill), popover);
    g_signal_connect_swapped(popover->cards, "activated", G_CALLBACK(pick), popover);
    return popover;
}

static char *typed_in(const Popover *popover)
{
    return g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(popover->control))));
}

static GPtrArray *propose(const Popover *popover)
{
    const Survey *survey = fagan_function_list_survey(popover->list);
    const double hours = gtk_spin_button_get_value(GTK_SPIN_BUTTON(popover->control));

    return survey_propose(survey, policy_lines(&survey->settings->policy, hours));
}

static void add_proposal(Popover *popover, const GPtrArray *rows, guint index)
{
    const Policy *policy = &fagan_function_list_survey(popover->list)->settings->policy;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autofree char *id = g_strdup_printf("%u", index);
    int lines = 0;

    for (guint i = 0; i < rows->len; i++) {
        const SurveyRow *row = rows->pdata[i];
        lines += row->function->code_lines;
        g_ptr_array_add(names, row->function->name);
        if (!g_ptr_array_find(paths, row->in->file.path, NULL))
            g_ptr_array_add(paths, row->in->file.path);
    }
    g_autofree char *heading = words_for_list(paths);
    g_autofree char *text = words_for_list(names);
    g_autofree char *footer = policy_forecast(policy, lines);
    fagan_card_list_add(popover->cards,
                        &(Card){.id = id, .heading = heading, .text = text, .footer = footer});
}

static void show_proposals(Popover *popover)
{
    const Survey *survey = fagan_function_list_survey(popover->list);

    if (!survey)
        return;
    g_autoptr(GPtrArray) groups = propose(popover);
    g_autofree char *summary = survey_describe_proposal(survey, groups);
    g_autofree char *text =
        g_strjoin(" ", summary, groups->len ? _("Pick one to tick its functions.") : NULL, NULL);
    g_autofree char *too_long = survey_describe_too_long(survey);
    for (guint i = 0; i < MIN(groups->len, MOST_CARDS); i++)
        add_proposal(popover, groups->pdata[i], i);
    if (too_long)
        fagan_card_list_add(popover->cards, &(Card){.id = "", .footer = too_long});
    fagan_card_list_show_afresh(popover->cards);
    label_show(popover->summary, text);
}

static void tick_proposal(Popover *popover, const char *id)
{
    if (!*id)
        return;
    g_autoptr(GPtrArray) groups = propose(popover);
    const GPtrArray *rows = groups->pdata[g_ascii_strtoull(id, NULL, 10)];

    gtk_menu_button_popdown(popover->button);
    fagan_function_list_clear_ticks(popover->list);
    for (guint i = 0; i < rows->len; i++)
        fagan_function_list_tick(popover->list, rows->pdata[i], TRUE);
    fagan_function_list_choose(popover->list, rows->pdata[0]);
}

static void follow_survey(GtkMenuButton *button)
{
    if (gtk_widget_get_visible(GTK_WIDGET(gtk_menu_button_get_popover(button))))
        show_proposals(popover_of(button));
}

GtkWidget *proposal_button_new(FaganFunctionList *list)
{
    GtkWidget *hours = gtk_spin_button_new_with_range(0.5, 1000, 0.5);
    Popover *popover = popover_new(_("Propose"), _("Hours that each inspector has for reading"),
                                   hours, show_proposals, tick_proposal);

    popover->list = list;
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(hours), 3);
    gtk_menu_button_set_direction(popover->button, GTK_ARROW_UP);
    g_signal_connect_swapped(hours, "value-changed", G_CALLBACK(show_proposals), popover);
    g_signal_connect_object(list, "surveyed", G_CALLBACK(follow_survey), popover->button,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(popover->button);
}

static gpointer read_check(Project *project, const Job *job, GError **error)
{
    return project_check(project, job->request, error);
}

static char *describe_check(const Check *check)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GString) text =
        g_string_new(check_passes(check, &failure) ? _("It passes.") : failure->message);

    for (guint i = 0; i < check->remarks->len; i++)
        g_string_append_printf(text, " %s", (const char *)check->remarks->pdata[i]);
    return g_utf8_make_valid(text->str, -1);
}

static void show_check(gpointer button, const Job *job)
{
    const Popover *popover = popover_of(button);
    const Check *check = job->result;
    g_autofree char *verdict =
        check ? describe_check(check) : g_utf8_make_valid(job->error->message, -1);

    for (guint i = 0; check && i < MIN(check->unmeasured->len, MOST_CARDS); i++) {
        const SurveyFile *file = check->unmeasured->pdata[i];
        fagan_card_list_add(popover->cards, &(Card){.id = file->file.path,
                                                    .heading = file->file.path,
                                                    .state = _("not measured"),
                                                    .footer = file->problem});
    }
    for (guint i = 0; check && i < MIN(check->wanting->len, MOST_CARDS); i++) {
        const SurveyRow *row = check->wanting->pdata[i];
        g_autofree char *scope = survey_row_scope(row);
        g_autofree char *why = survey_requirement(check->survey, row);

        fagan_card_list_add(popover->cards, &(Card){.id = scope,
                                                    .heading = row->function->name,
                                                    .state = why,
                                                    .footer = row->in->file.path});
    }
    fagan_card_list_show_afresh(popover->cards);
    label_show(popover->summary, verdict);
}

static void run_check(Popover *popover)
{
    const Survey *survey = fagan_function_list_survey(popover->list);
    g_autofree char *since = typed_in(popover);

    fagan_card_list_show_afresh(popover->cards);
    label_show(popover->summary, survey ? _("Checking…") : _("There is nothing to check."));
    if (survey)
        fagan_session_read(popover->session,
                           &(Job){.work = read_check,
                                  .free_result = (GDestroyNotify)check_free,
                                  .request = &(Request){.revision = survey->commit->id,
                                                        .since = *since ? since : NULL},
                                  .reply = show_check,
                                  .owner = popover->button});
}

static void choose_wanting(Popover *popover, const char *scope)
{
    const Survey *survey = fagan_function_list_survey(popover->list);

    gtk_menu_button_popdown(popover->button);
    for (guint i = 0; survey && i < survey->rows->len; i++) {
        const SurveyRow *row = survey_row(survey, i);
        g_autofree char *own =
            g_str_has_prefix(scope, row->in->file.path) ? survey_row_scope(row) : NULL;

        if (g_strcmp0(own, scope) == 0)
            fagan_function_list_choose(popover->list, row);
    }
}

GtkWidget *check_button_new(FaganSession *session, FaganFunctionList *list)
{
    GtkWidget *since = g_object_new(GTK_TYPE_ENTRY, "placeholder-text",
                                    _("A tag and Enter, or nothing for all code"), NULL);
    Popover *popover = popover_new(_("Release Check"), _("Check what has changed since"), since,
                                   run_check, choose_wanting);

    popover->session = session;
    popover->list = list;
    g_signal_connect_swapped(since, "activate", G_CALLBACK(run_check), popover);
    return GTK_WIDGET(popover->button);
}

static void show_refs(Popover *popover)
{
    g_autofree char *sought = typed_in(popover);

    if (!*sought)
        fagan_card_list_add(
            popover->cards,
            &(Card){.id = "", .heading = "HEAD", .state = _("Follows what is checked out")});
    for (guint i = 0, shown = 0; popover->refs && i < popover->refs->len && shown < MOST_CARDS;
         i++) {
        const Ref *ref = popover->refs->pdata[i];
        if (!strcasestr(ref->name, sought))
            continue;
        g_autofree char *day = words_for_day(ref->time);
        g_autofree char *state = g_strdup_printf("%s · %s", ref->kind, day);
        fagan_card_list_add(popover->cards,
                            &(Card){.id = ref->name, .heading = ref->name, .state = state});
        shown++;
    }
    fagan_card_list_show_afresh(popover->cards);
}

static gpointer read_refs(Project *project, const Job *job, GError **error)
{
    return project_refs(project);
}

static void on_refs(gpointer button, const Job *job)
{
    Popover *popover = popover_of(button);

    g_clear_pointer(&popover->refs, g_ptr_array_unref);
    popover->refs = job->result ? g_ptr_array_ref(job->result) : NULL;
    show_refs(popover);
}

static void list_refs(Popover *popover)
{
    gtk_editable_set_text(GTK_EDITABLE(popover->control), "");
    fagan_session_read(popover->session, &(Job){.work = read_refs,
                                                .free_result = (GDestroyNotify)g_ptr_array_unref,
                                                .reply = on_refs,
                                                .owner = popover->button});
}

static void pick_revision(Popover *popover, const char *revision)
{
    g_autofree char *valid = g_utf8_make_valid(revision, -1);

    gtk_menu_button_popdown(popover->button);
    gtk_widget_activate_action(GTK_WIDGET(popover->button), "priorities.revision", "s", valid);
}

/* What matches one branch or tag stands for it. Anything else is taken as it is typed. */
static void pick_typed(Popover *popover)
{
    g_autofree char *typed = typed_in(popover);
    const char *match = NULL;
    int matches = 0;

    for (guint i = 0; popover->refs && i < popover->refs->len; i++) {
        const char *name = ((const Ref *)popover->refs->pdata[i])->name;
        if (*typed && !g_str_equal(typed, "HEAD") && strcasestr(name, typed) && matches++ == 0)
            match = name;
    }
    pick_revision(popover, matches == 1 ? match : typed);
}

GtkWidget *revision_button_new(FaganSession *session)
{
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "placeholder-text", _("A branch, tag or commit"), NULL);
    Popover *popover = popover_new("HEAD", _("Revision"), entry, list_refs, pick_revision);

    popover->session = session;
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(show_refs), popover);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(pick_typed), popover);
    return GTK_WIDGET(popover->button);
}
