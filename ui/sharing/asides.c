#include "sharing/asides.h"

#include "forms/form.h"
#include "inspection/person.h"
#include "inspection/reach.h"
#include "inspection/settling.h"
#include "inspection/wording.h"
#include "widgets/document-view.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { MOST_CARDS = 30 };

/* With no id, all that wait are dismissed. */
static void warn_of_withdrawals(FaganForm *form, const Inspection *inspection, const char *id)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new();

    for (guint i = 0; i < inspection->asides->len; i++) {
        const Aside *aside = inspection->asides->pdata[i];
        const Defect *twin = aside->kind == ASIDE_TWIN && aside_awaits(aside)
                                 ? inspection_defect_of(inspection, aside->entry)
                                 : NULL;
        if (twin && (!id || g_str_equal(id, aside->entry->id)))
            g_ptr_array_add(labels, twin->label);
    }
    g_autofree char *list = words_for_list(labels);
    g_autofree char *text = g_strdup_printf(_("This withdraws %s from the defect log."), list);
    if (labels->len > 0)
        fagan_form_add_text(form, text, "notice");
}

static void on_settled(GtkWidget *button, FaganSession *session)
{
    const gboolean apply = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "apply"));
    const char *id = g_object_get_data(G_OBJECT(button), "entry");
    const char *const ids[] = {id, NULL};
    Request request = fagan_session_request(session);

    if (fagan_session_is_busy(session))
        return;
    request.words = ids;
    request.all = !id;
    FaganForm *form =
        fagan_form_new(button, session,
                       apply ? (Purpose){_("Apply"), _("Apply"), project_apply_asides}
                             : (Purpose){id ? _("Dismiss the Entry") : _("Dismiss All"),
                                         _("Dismiss"), project_dismiss_asides},
                       &request);
    if (apply) {
        fagan_form_attempt(form);
        return;
    }
    fagan_form_add_text(form, _("What is dismissed stays on record, and has no effect."), NULL);
    warn_of_withdrawals(form, fagan_session_record(session)->inspection, id);
    fagan_form_add_entry(
        form, &(Field){.label = _("Reason"), .slot = SLOT(reason), .hint = _("Optional")});
    fagan_form_present(form);
}

/* With no aside, it is for all that wait. */
static void add_button(GtkWidget *row, FaganSession *session, const Aside *aside, const char *label,
                       gboolean apply)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_START, NULL);

    g_object_set_data(G_OBJECT(button), "apply", GINT_TO_POINTER(apply));
    g_object_set_data_full(G_OBJECT(button), "entry", aside ? g_strdup(aside->entry->id) : NULL,
                           g_free);
    g_signal_connect(button, "clicked", G_CALLBACK(on_settled), session);
    gtk_box_append(GTK_BOX(row), button);
}

static GtkWidget *heading_row_new(const char *text, const char *style)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *label = label_new(text, style);

    gtk_widget_set_hexpand(label, TRUE);
    gtk_box_append(GTK_BOX(row), label);
    ignore_double_clicks(row);
    return row;
}

static GtkWidget *card_new(FaganSession *session, const Inspection *inspection, const Aside *aside,
                           gboolean may_settle)
{
    GtkWidget *card = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);
    g_autofree char *words = words_for_aside(inspection, aside);
    g_autoptr(Document) document = document_new("", NULL);
    Table *facts = document_add_facts(document);
    GtkWidget *row = heading_row_new(words, NULL);
    GtkWidget *badge = g_object_new(GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, NULL);

    badge_show(GTK_LABEL(badge), term_words(&aside_terms, aside->kind),
               aside_awaits(aside) ? "minor" : NULL);
    gtk_box_prepend(GTK_BOX(row), badge);
    if (may_settle && aside_may_be_applied(inspection, aside))
        add_button(row, session, aside, words_for_applying(inspection, aside), TRUE);
    if (may_settle && aside_awaits(aside))
        add_button(row, session, aside, _("Dismiss…"), FALSE);
    report_aside_facts(inspection, aside, facts);
    gtk_box_append(GTK_BOX(card), row);
    gtk_box_append(GTK_BOX(card), facts_view_new(facts));
    gtk_widget_set_css_classes(card, (const char *[]){"card", "set-aside", NULL});
    return card;
}

void asides_add_cards(GtkBox *box, FaganSession *session, const Inspection *inspection,
                      gboolean waiting)
{
    const gboolean may_settle = fagan_session_permits(session, ACT_SETTLE, NULL);
    const int awaiting = inspection_count_awaiting(inspection);
    const int count = waiting ? awaiting : (int)inspection->asides->len - awaiting;
    int shown = 0;

    if (count == 0)
        return;
    GtkWidget *top = heading_row_new(waiting ? _("To be settled") : _("Set aside"), "title-4");
    gtk_widget_set_margin_top(top, 12);
    if (waiting && may_settle && count > 1) {
        add_button(top, session, NULL, _("Apply All"), TRUE);
        add_button(top, session, NULL, _("Dismiss All…"), FALSE);
    }
    gtk_box_append(box, top);
    for (guint i = 0; i < inspection->asides->len && shown < MOST_CARDS; i++) {
        const Aside *aside = inspection->asides->pdata[i];
        if (aside_awaits(aside) != waiting)
            continue;
        gtk_box_append(box, card_new(session, inspection, aside, may_settle));
        shown++;
    }
    g_autofree char *rest =
        g_strdup_printf(_("And %d more, which the report lists."), count - shown);
    if (count > shown)
        gtk_box_append(box, label_new(rest, "dim-label"));
}

static void refresh_bar(gpointer holder, const Record *record)
{
    const int count = inspection_count_awaiting(record->inspection);
    const gboolean mine = record->viewer && record->viewer->roles & BIT(ROLE_MODERATOR);
    GtkWidget *bar = adw_bin_get_child(holder);
    g_autofree char *text = g_strdup_printf(
        mine ? ngettext("%d entry is late or in conflict, for you to settle.",
                        "%d entries are late or in conflict, for you to settle.", count)
             : ngettext("%d entry is late or in conflict, for the moderator to settle.",
                        "%d entries are late or in conflict, for the moderator to settle.", count),
        count);
    gboolean barred = FALSE;

    for (guint i = 0; i < record->inspection->asides->len; i++) {
        const Aside *aside = record->inspection->asides->pdata[i];
        barred |= aside->kind == ASIDE_UNSIGNED && record->viewer &&
                  record->inspection->phase < PHASE_CLOSED &&
                  person_same(aside->entry->says.actor, record->viewer->person);
    }
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(bar)),
                       count > 0
                           ? text
                           : _("Entries in your name are not signed. They count once a keeper "
                               "accepts them, on the Team page."));
    gtk_widget_set_visible(bar, count > 0 || barred);
}

GtkWidget *asides_bar_new(FaganSession *session)
{
    GtkWidget *bar = heading_row_new(NULL, NULL);
    GtkWidget *holder = g_object_new(ADW_TYPE_BIN, "child", bar, NULL);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", _("Show Them"), "action-name", "view.summary", NULL);

    gtk_widget_add_css_class(bar, "asides-bar");
    gtk_widget_set_visible(bar, FALSE);
    gtk_box_append(GTK_BOX(bar), button);
    g_object_bind_property(button, "sensitive", button, "visible", G_BINDING_DEFAULT);
    fagan_session_watch(session, holder, refresh_bar);
    return holder;
}
