#include "rework/standing.h"

#include "inspection/statistics.h"
#include "inspection/wording.h"
#include "project/rework.h"
#include "rework/forms.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

static void take_step(GtkWidget *button, FaganSession *session)
{
    Step *const *step = g_object_get_data(G_OBJECT(button), "step");

    (*step)(button, session);
}

static GtkWidget *add_step(GtkBox *box, FaganSession *session, const char *label, Step *step)
{
    GtkWidget *button = gtk_button_new_with_label(label);

    g_object_set_data_full(G_OBJECT(button), "step", g_memdup2(&step, sizeof step), g_free);
    g_signal_connect(button, "clicked", G_CALLBACK(take_step), session);
    gtk_box_append(box, button);
    return button;
}

/* Takes the text. */
static void add_text(GtkBox *box, char *text, const char *style)
{
    gtk_box_append(box, label_new(text, style));
    g_free(text);
}

static void add_progress(GtkBox *box, const Inspection *inspection)
{
    const gboolean verifying = inspection->phase == PHASE_FOLLOW_UP;
    const int all = inspection_count_defects(inspection, DEFECTS_UNSETTLED | BIT(DEFECT_VERIFIED));
    const int done = inspection_count_defects(inspection, BIT(DEFECT_VERIFIED) |
                                                              (verifying ? 0 : BIT(DEFECT_FIXED)));

    if (all > 0 && (verifying || inspection->phase == PHASE_REWORK))
        add_text(
            box,
            g_strdup_printf(verifying ? _("%d of %d verified") : _("%d of %d fixed"), done, all),
            "heading");
}

static void add_mentioned(GtkBox *box, FaganSession *session, const GPtrArray *commits)
{
    const GPtrArray *defects = fagan_session_record(session)->inspection->defects;
    g_autoptr(GPtrArray) labels = g_ptr_array_new();

    for (guint i = 0; commits && i < defects->len; i++) {
        if (candidates_mentioning(commits, defects->pdata[i]))
            g_ptr_array_add(labels, (char *)((const Defect *)defects->pdata[i])->label);
    }
    if (labels->len == 0) {
        add_text(box,
                 g_strdup(_("Put a defect's label in its commit's message, and it is found here.")),
                 "aside");
        return;
    }
    g_autofree char *list = words_for_list(labels);
    add_text(box, g_strdup_printf(_("New commits mention %s."), list), NULL);
    add_step(box, session, ngettext("Mark It Fixed", "Mark Them Fixed", labels->len),
             ask_fix_mentioned);
}

static void add_rounds(GtkBox *box, FaganSession *session, const Inspection *inspection)
{
    g_autofree char *advice = statistics_advise_second_round(inspection);
    const gboolean owed = inspection->verdict == VERDICT_REINSPECT;

    if (inspection->reworked_commit)
        add_text(box,
                 g_strdup_printf(ngettext("Rework changed %d of %d line: %.1f%%.",
                                          "Rework changed %d of %d lines: %.1f%%.",
                                          inspection->code_lines),
                                 inspection->reworked_lines, inspection->code_lines,
                                 statistics_of(inspection).reworked_percent),
                 NULL);
    if (second_round_of(session)) {
        add_step(box, session, _("Open the Second Round"), ask_second_round);
    } else if ((advice || owed) && inspection->phase != PHASE_CANCELLED) {
        add_text(box,
                 owed ? g_strdup(_("The verdict asks for a second round."))
                      : g_strdup_printf(_("⚠ Above %d%%, a second round is advised."),
                                        inspection->policy.value[POLICY_REINSPECT_PERCENT]),
                 NULL);
        if (inspection->phase >= PHASE_FOLLOW_UP)
            add_step(box, session, _("Plan a Second Round…"), ask_second_round);
    }
}

void standing_show(GtkBox *box, FaganSession *session, const GPtrArray *commits)
{
    const Inspection *inspection = fagan_session_record(session)->inspection;

    box_empty(box);
    add_progress(box, inspection);
    if (fagan_session_permits(session, ACT_FIX, NULL) &&
        inspection_count_defects(inspection, BIT(DEFECT_OPEN)) > 0)
        add_mentioned(box, session, commits);
    add_rounds(box, session, inspection);
    if (inspection->phase == PHASE_CLOSED)
        add_step(box, session, _("Link an Escaped Defect…"), ask_escape);
    gtk_widget_set_visible(GTK_WIDGET(box), gtk_widget_get_first_child(GTK_WIDGET(box)) != NULL);
}
