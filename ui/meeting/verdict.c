/* The verdict's form: the choice, beside the figures that bear on it. */
#include "meeting/forms.h"

#include "inspection/statistics.h"
#include "project/meeting.h"
#include "widgets/document-view.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>
#include <math.h>

enum { FORM_WIDTH = 960, COLUMN_LETTERS = 32 };

static GtkWidget *column_label_new(const char *text, const char *style)
{
    GtkWidget *label = label_new(text, style);

    gtk_label_set_max_width_chars(GTK_LABEL(label), COLUMN_LETTERS);
    return label;
}

static GtkWidget *figures_new(const Inspection *inspection)
{
    static const Column columns[] = {{"", COLUMN_TEXT}, {"", COLUMN_TEXT}, {0}};
    const Statistics figures = statistics_of(inspection);
    const int carried = (int)inspection->defects->len - figures.defects;
    const int open = inspection_open_notes(inspection);
    g_autoptr(Table) facts = table_new(columns);
    g_autoptr(Table) rest = table_new(columns);

    facts_add(facts, _("Defects"), _("%d, of which %d major"), figures.defects, figures.majors);
    if (carried > 0)
        facts_add(facts, _("Carried"), _("%d more, from earlier inspections"), carried);
    if (open > 0)
        facts_add(facts, _("Open notes"), _("%d, which the figures leave out"), open);
    if (isnan(figures.density))
        facts_add(facts, _("Defects left"), _("No estimate: no defect has been logged"));
    report_figures(inspection, rest);
    for (guint i = 0, rows = table_rows(rest); i < rows; i++) {
        const guint row =
            isnan(figures.density) ? i : (i + rows - 1) % rows; /* the estimate first */
        table_text(facts, table_cell(rest, row, 0));
        table_text(facts, table_cell(rest, row, 1));
    }
    GtkWidget *view = facts_view_new(facts);
    gtk_widget_add_css_class(view, "card");
    gtk_widget_set_hexpand(view, TRUE);
    gtk_widget_set_valign(view, GTK_ALIGN_START);
    return view;
}

static Verdict likely_verdict(const Inspection *inspection)
{
    if (inspection->verdict != UNSET)
        return inspection->verdict;
    return inspection_count_defects(inspection, DEFECTS_UNSETTLED) > 0 ? VERDICT_REWORK
                                                                       : VERDICT_ACCEPT;
}

/* Returns the button that is chosen. */
static GtkWidget *add_verdicts(FaganForm *form, const Inspection *inspection)
{
    static const char *const meanings[] = {
        [VERDICT_ACCEPT] = N_("The code stands as it is."),
        [VERDICT_REWORK] = N_("The author fixes the defects, and the fixes are verified."),
        [VERDICT_REINSPECT] = N_("The same, and then the changes are inspected in a second round."),
    };
    GtkWidget *chosen = NULL;
    GtkWidget *first = NULL;

    for (Verdict verdict = VERDICT_ACCEPT; verdict <= VERDICT_REINSPECT; verdict++) {
        GtkWidget *button = g_object_new(GTK_TYPE_CHECK_BUTTON, "label",
                                         term_words(&verdict_terms, verdict), "group", first, NULL);

        first = first ? first : button;
        chosen = verdict == likely_verdict(inspection) ? button : chosen;
        fagan_form_add_widget(form, button);
        fagan_form_add_widget(form, column_label_new(_(meanings[verdict]), "meaning"));
        fagan_form_bind(
            form, &(Field){.slot = SLOT(verdict), .initial = term_name(&verdict_terms, verdict)},
            button);
    }
    gtk_check_button_set_active(GTK_CHECK_BUTTON(chosen), TRUE);
    return chosen;
}

static void add_verifier(FaganForm *form, const Inspection *inspection)
{
    const Participant *named = inspection_holder(inspection, ROLE_VERIFIER);
    const Participant *moderator = inspection_holder(inspection, ROLE_MODERATOR);
    FaganChoice *verifier = fagan_choice_new();

    fagan_choice_add(verifier, named ? moderator->person : NULL, moderator->name);
    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        if (participant->roles && participant != moderator && !participant->authored)
            fagan_choice_add(verifier, participant->person, participant->name);
    }
    fagan_form_add_choice(form,
                          &(Field){.label = _("Verifier"),
                                   .slot = SLOT(verifier),
                                   .initial = named ? named->person : NULL},
                          verifier);
}

void ask_verdict(gpointer parent, FaganSession *session)
{
    const Inspection *inspection = fagan_session_record(session)->inspection;
    g_autoptr(GPtrArray) advice = statistics_advice_on_verdict(inspection);
    FaganForm *form =
        form_for_role(parent, session, ROLE_MODERATOR,
                      (Purpose){_("Give the Verdict"), _("Record"), project_verdict}, NULL);
    GtkWidget *columns = g_object_new(GTK_TYPE_BOX, "spacing", 18, NULL);
    GtkWidget *choice = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "spacing", 4, "hexpand", FALSE, NULL);

    gtk_window_set_default_size(GTK_WINDOW(form), FORM_WIDTH, -1);
    gtk_widget_add_css_class(columns, "verdict");
    gtk_box_append(GTK_BOX(columns), choice);
    gtk_box_append(GTK_BOX(columns), figures_new(inspection));
    fagan_form_add_widget(form, columns);
    fagan_form_continue_in(form, GTK_BOX(choice));
    GtkWidget *chosen = add_verdicts(form, inspection);
    add_verifier(form, inspection);
    for (guint i = 0; i < advice->len; i++)
        fagan_form_add_widget(form, column_label_new(advice->pdata[i], "notice"));
    fagan_form_present(form);
    gtk_widget_grab_focus(chosen);
}
