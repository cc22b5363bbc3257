#include "planning/fields.h"

#include "forms/chooser.h"
#include "inspection/guide.h"
#include "widgets/offers.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

GtkEditable *form_add_offered(FaganForm *form, const Field *field, GPtrArray *offers,
                              const char *name)
{
    GtkEditable *entry = fagan_form_add_entry(form, field);

    fagan_form_add_beside(entry, offers_button_new(entry, offers, name));
    return entry;
}

GtkEditable *form_add_role(FaganForm *form, Kind kind, Role role, const char *person,
                           GPtrArray *people)
{
    static const gsize slots[] = {
        [ROLE_MODERATOR] = SLOT(moderator),  [ROLE_AUTHOR] = SLOT(author),
        [ROLE_READER] = SLOT(reader),        [ROLE_SCRIBE] = SLOT(scribe),
        [ROLE_INSPECTOR] = SLOT(inspectors), [ROLE_VERIFIER] = SLOT(verifier),
    };
    g_autofree char *name = g_strdup_printf(_("Choose the %s"), term_name(&role_terms, role));
    g_autofree char *tip = g_strdup_printf(_("%s.\nName <email>"), guide_role(kind, role));
    GtkEditable *entry = form_add_offered(form,
                                          &(Field){.label = term_words(&role_terms, role),
                                                   .slot = slots[role],
                                                   .initial = person,
                                                   .hint = guide_role(kind, role)},
                                          people, name);

    gtk_widget_set_tooltip_text(GTK_WIDGET(entry), tip);
    return entry;
}

static FaganForm *form_of(gpointer widget)
{
    return FAGAN_FORM(gtk_widget_get_root(widget));
}

static void on_optional(GtkCheckButton *optional, GtkEditable *entry)
{
    fagan_form_redirect(form_of(entry), entry,
                        gtk_check_button_get_active(optional) ? SLOT(optional) : SLOT(inspectors));
}

static void add_inspector(GtkBox *group, GtkEditable *previous)
{
    FaganForm *form = form_of(group);
    GtkBox *column = fagan_form_continue_in(form, group);
    GtkEditable *entry = form_add_role(form, KIND_FORMAL, ROLE_INSPECTOR, NULL,
                                       g_object_get_data(G_OBJECT(group), "people"));
    GtkWidget *optional =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Optional"), "tooltip-text",
                     _("The meeting does not wait for them to prepare"), NULL);

    if (previous)
        g_signal_handlers_disconnect_by_data(previous, group);
    gtk_box_append(GTK_BOX(fagan_form_row_of(entry)), optional);
    g_signal_connect_object(optional, "toggled", G_CALLBACK(on_optional), entry, 0);
    g_signal_connect_object(entry, "changed", G_CALLBACK(add_inspector), group, G_CONNECT_SWAPPED);
    fagan_form_continue_in(form, column);
}

GtkWidget *form_add_inspectors(FaganForm *form, GPtrArray *people)
{
    GtkBox *group = fagan_form_add_group(form);

    g_object_set_data_full(G_OBJECT(group), "people", g_ptr_array_ref(people),
                           (GDestroyNotify)g_ptr_array_unref);
    add_inspector(group, NULL);
    return GTK_WIDGET(group);
}

/* Chips are the items of a list, each a button that takes itself out. Their row is hidden while
 * there are none. */
static GtkFlowBox *add_chips(FaganForm *form, const char *label)
{
    GtkWidget *chips = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                    "max-children-per-line", 3, "valign", GTK_ALIGN_START, NULL);
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", chips, "hscrollbar-policy",
                     GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height", 84,
                     "vscrollbar-policy", GTK_POLICY_EXTERNAL, NULL);
    GtkWidget *row = fagan_form_add_row(form, label, scroller);

    gtk_widget_add_css_class(chips, "chips");
    gtk_widget_set_visible(row, FALSE);
    g_object_set_data(G_OBJECT(chips), "row", row);
    return GTK_FLOW_BOX(chips);
}

static void on_chips_changed(GtkFlowBox *chips)
{
    enum { FEW = 3 };
    GtkWidget *scroller = gtk_widget_get_ancestor(GTK_WIDGET(chips), GTK_TYPE_SCROLLED_WINDOW);

    /* A scroll bar is taller than one line of chips, even while it is not shown. */
    g_object_set(scroller, "vscrollbar-policy",
                 gtk_flow_box_get_child_at_index(chips, FEW) ? GTK_POLICY_AUTOMATIC
                                                             : GTK_POLICY_NEVER,
                 NULL);
    gtk_widget_set_visible(g_object_get_data(G_OBJECT(chips), "row"),
                           gtk_flow_box_get_child_at_index(chips, 0) != NULL);
    fagan_form_changed(form_of(chips));
}

static void remove_chip(GtkWidget *chip, GtkFlowBox *chips)
{
    GtkWidget *row = g_object_get_data(G_OBJECT(chips), "row");

    gtk_widget_child_focus(gtk_widget_get_next_sibling(row), GTK_DIR_TAB_FORWARD);
    gtk_flow_box_remove(chips, gtk_widget_get_parent(chip));
    on_chips_changed(chips);
}

static void add_chip(GtkFlowBox *chips, gsize slot, const char *value, const char *shown)
{
    g_autofree char *text = g_utf8_make_valid(shown, -1);
    g_autofree char *tip = g_utf8_make_valid(value, -1);
    g_autofree char *name = g_strdup_printf(_("Remove %s"), text);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    GtkWidget *chip = g_object_new(GTK_TYPE_BUTTON, "child", content, "tooltip-text", tip, NULL);

    gtk_box_append(GTK_BOX(content),
                   g_object_new(GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                "width-chars", MIN((int)g_utf8_strlen(text, -1), 14),
                                "max-width-chars", 16, "hexpand", TRUE, "xalign", 0.0F, NULL));
    gtk_box_append(GTK_BOX(content), gtk_image_new_from_icon_name("window-close-symbolic"));
    widget_name(chip, name);
    gtk_flow_box_append(chips, chip);
    gtk_widget_set_focusable(gtk_widget_get_parent(chip), FALSE);
    g_signal_connect(chip, "clicked", G_CALLBACK(remove_chip), chips);
    fagan_form_bind(form_of(chips), &(Field){.slot = slot, .initial = value}, chip);
    on_chips_changed(chips);
}

static void add_typed(GtkEditable *entry)
{
    g_autofree char *typed = g_strstrip(g_strdup(gtk_editable_get_text(entry)));

    gtk_editable_set_text(entry, "");
    if (*typed)
        add_chip(g_object_get_data(G_OBJECT(entry), "chips"), SLOT(scope), typed, typed);
    gtk_widget_grab_focus(GTK_WIDGET(entry));
}

/* What is typed counts before it is added, so that one file needs no second step. */
void form_add_scope(FaganForm *form, const Request *request, GPtrArray *code)
{
    GtkFlowBox *chips = add_chips(form, _("Code"));
    GtkEditable *entry = form_add_offered(form,
                                          &(Field){.label = _("Add code"),
                                                   .slot = SLOT(scope),
                                                   .hint = _("file, file:function or file:10-40")},
                                          code, _("Choose a file or a function"));
    GtkWidget *add = gtk_button_new_from_icon_name("list-add-symbolic");

    for (guint i = 0; request->scope && request->scope[i]; i++)
        add_chip(chips, SLOT(scope), request->scope[i],
                 request->words ? request->words[i] : request->scope[i]);
    widget_name(add, _("Add it, and name another"));
    gtk_widget_set_tooltip_text(add, _("Add it, and name another (Enter)"));
    fagan_form_add_beside(entry, add);
    gtk_entry_set_activates_default(GTK_ENTRY(entry), FALSE);
    g_object_set_data(G_OBJECT(entry), "chips", chips);
    g_signal_connect_swapped(add, "clicked", G_CALLBACK(add_typed), entry);
    g_signal_connect(entry, "activate", G_CALLBACK(add_typed), NULL);
}

static void add_files(gpointer chips, const char *const *paths)
{
    for (; *paths; paths++) {
        g_autofree char *name = g_filename_display_basename(*paths);
        add_chip(chips, SLOT(files), *paths, name);
    }
}

static void choose_documents(GtkWidget *button, FaganSession *session)
{
    choose_files(g_object_get_data(G_OBJECT(button), "chips"), session,
                 (Purpose){_("Attach Documents"), _("Attach"), NULL}, add_files);
}

void form_add_documents(FaganForm *form, FaganSession *session)
{
    GtkFlowBox *chips = add_chips(form, _("Attached"));
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
    GtkWidget *button = gtk_button_new_with_label(_("Attach…"));
    GtkWidget *hint = gtk_label_new(_("Requirements, design, standards"));

    gtk_widget_add_css_class(hint, "aside");
    gtk_box_append(GTK_BOX(box), button);
    gtk_box_append(GTK_BOX(box), hint);
    fagan_form_add_row(form, _("Documents"), box);
    g_object_set_data(G_OBJECT(button), "chips", chips);
    g_signal_connect(button, "clicked", G_CALLBACK(choose_documents), session);
}

static char *answer_value(guint index, int answer)
{
    return answer == UNSET ? NULL
                           : g_strdup_printf("%u=%s", index + 1, term_name(&answer_terms, answer));
}

void criterion_show_answer(FaganChoice *answers, const Inspection *inspection, guint index)
{
    g_autofree char *value =
        answer_value(index, ((const Criterion *)inspection->criteria->pdata[index])->answer);

    fagan_choice_set(answers, value);
}

GtkWidget *criterion_row_new(const Inspection *inspection, guint index, FaganChoice **answers)
{
    const Criterion *criterion = inspection->criteria->pdata[index];
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    GtkWidget *text = label_new(criterion->text, NULL);

    *answers = fagan_choice_new();
    for (int answer = 0; answer < answer_terms.count; answer++) {
        g_autofree char *value = answer_value(index, answer);
        fagan_choice_add(*answers, value, term_words(&answer_terms, answer));
    }
    fagan_choice_offer(*answers, criterion->text);
    criterion_show_answer(*answers, inspection, index);
    g_object_set(text, "hexpand", TRUE, "max-width-chars", 30, NULL);
    gtk_widget_set_valign(GTK_WIDGET(*answers), GTK_ALIGN_CENTER);
    gtk_widget_add_css_class(row, "criterion");
    gtk_box_append(GTK_BOX(row), text);
    gtk_box_append(GTK_BOX(row), GTK_WIDGET(*answers));
    return row;
}
