#include "rework/fixes-view.h"

#include "checklists/question.h"
#include "inspection/phases.h"
#include "project/rework.h"
#include "rework/forms.h"
#include "rework/items.h"
#include "rework/standing.h"
#include "widgets/document-view.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

static const struct {
    const char *action;
    ActKind act;
    DefectState becomes;
} moves[] = {
    {"fixes.fix", ACT_FIX, DEFECT_FIXED},      {"fixes.verify", ACT_VERIFY, DEFECT_VERIFIED},
    {"fixes.reopen", ACT_REOPEN, DEFECT_OPEN}, {"fixes.defer", ACT_DEFER, DEFECT_DEFERRED},
    {"fixes.waive", ACT_WAIVE, DEFECT_WAIVED},
};

struct _FaganFixesView {
    AdwBin parent;
    GtkStack *stack;
    GtkWidget *escape;
    FaganCardList *list;
    GtkBox *standing;
    GtkLabel *text;
    AdwBin *facts;
    GtkLabel *doubt;
    GtkLabel *cannot;
    GtkWidget *buttons;
    FaganComparison *code;

    FaganSession *session;
    Record *record; /* that the items are of */
    GPtrArray *items;
    char *turn; /* the inspection, phase and actor that a defect was last chosen for */

    char *basis;        /* what these two were last asked for */
    Record *head;       /* the inspection's files at HEAD, once they are read */
    GPtrArray *commits; /* Candidate, likewise */
};

G_DEFINE_FINAL_TYPE(FaganFixesView, fagan_fixes_view, ADW_TYPE_BIN)

static const Item *item_in_hand(FaganFixesView *self, guint *index)
{
    const char *id = fagan_card_list_selected(self->list);

    for (*index = 0; id && *index < self->items->len; ++*index) {
        const Item *item = self->items->pdata[*index];
        if (g_str_equal(item->id, id))
            return item;
    }
    *index = 0;
    return NULL;
}

static void enable_moves(FaganFixesView *self, const Item *item)
{
    const Defect *defect = item->defect;
    gboolean any = FALSE;

    for (gsize i = 0; i < G_N_ELEMENTS(moves); i++) {
        const gboolean possible = defect && defect_may_become(defect, moves[i].becomes) &&
                                  fagan_session_permits(self->session, moves[i].act, NULL);
        gtk_widget_action_set_enabled(GTK_WIDGET(self), moves[i].action, possible);
        any |= possible;
    }
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "fixes.question", defect || item->escape);
    label_show(self->cannot, NULL);
    if (defect && !any && BIT(defect->state) & DEFECTS_UNSETTLED &&
        self->record->inspection->phase < PHASE_CLOSED)
        fagan_session_permits(self->session, defect->state == DEFECT_OPEN ? ACT_FIX : ACT_VERIFY,
                              self->cannot);
}

static void show_selected(FaganFixesView *self)
{
    const Item *item = item_in_hand(self, &(guint){0});

    if (!item || !fagan_session_record(self->session))
        return;
    g_autoptr(Document) document = document_new("", NULL);
    Table *facts = document_add_facts(document);
    g_autofree char *text = g_strdup_printf("%s: %s", item->name, item->text);
    item_add_facts(item, facts);
    gtk_label_set_text(self->text, text);
    adw_bin_set_child(self->facts, facts_view_new(facts));
    label_show(self->doubt, item_warning(item));
    enable_moves(self, item);
    fagan_comparison_show(self->code, &item->code);
}

static void on_verified(FaganFixesView *self, const Job *job)
{
    g_autofree char *verified = g_strdup_printf(_("Verified %s."), job->request->label);
    Request undo = *job->request;

    undo.undo = TRUE;
    fagan_session_offer_undo(self->session, verified, project_verify, &undo);
}

static void move_defect(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganFixesView *self = FAGAN_FIXES_VIEW(widget);
    const Item *item = item_in_hand(self, &(guint){0});
    gsize i = 0;

    while (!g_str_equal(moves[i].action, action))
        i++;
    if (!item || !item->defect || fagan_session_is_busy(self->session))
        return;
    FaganForm *form = defect_form_new(self, self->session, item->defect, moves[i].act);
    if (moves[i].act != ACT_VERIFY) {
        fagan_form_present(form);
        return;
    }
    g_signal_connect_object(form, "done", G_CALLBACK(on_verified), self, G_CONNECT_SWAPPED);
    fagan_form_attempt(form);
}

static void add_question(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganFixesView *self = FAGAN_FIXES_VIEW(widget);
    const Item *item = item_in_hand(self, &(guint){0});

    if (item)
        ask_question(self, self->session, item->id, item->text);
}

static void turn_code(GtkWidget *widget, const char *action, GVariant *parameter)
{
    fagan_comparison_turn(FAGAN_FIXES_VIEW(widget)->code);
}

static void select_at(FaganFixesView *self, guint index)
{
    fagan_card_list_select(self->list, ((const Item *)self->items->pdata[index])->id);
}

static void step(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganFixesView *self = FAGAN_FIXES_VIEW(widget);
    guint index = 0;

    if (item_in_hand(self, &index))
        select_at(self,
                  CLAMP((int)index + g_variant_get_int32(parameter), 0, (int)self->items->len - 1));
}

/* Its buttons are made anew, and the keys would go nowhere if one of them had the focus. */
static void show_standing(FaganFixesView *self)
{
    if (gtk_widget_get_focus_child(GTK_WIDGET(self->standing)))
        gtk_widget_child_focus(GTK_WIDGET(self->list), GTK_DIR_TAB_FORWARD);
    standing_show(self->standing, self->session, self->commits);
}

static void show_items(FaganFixesView *self)
{
    const Record *record = fagan_session_record(self->session);
    const Inspection *inspection = record->inspection;
    g_autoptr(Record) former = self->record;
    g_autofree char *former_turn = self->turn;

    self->turn = g_strdup_printf("%s %d %s", inspection->plan->id, inspection->phase,
                                 record->viewer ? record->viewer->email : "");
    self->record = record_ref((Record *)record);
    g_ptr_array_unref(self->items);
    self->items = items_new(record, self->head);
    items_show(self->items, self->list);
    gtk_stack_set_visible_child_name(self->stack, self->items->len ? "defects" : "empty");
    gtk_widget_set_visible(self->escape, inspection->phase == PHASE_CLOSED);
    if (self->items->len == 0)
        return;
    const gboolean verifies = fagan_session_permits(self->session, ACT_VERIFY, NULL);
    guint index = 0;
    const gboolean goes_on = g_strcmp0(former_turn, self->turn) == 0 && item_in_hand(self, &index);
    const guint next = goes_on ? items_after_moves(self->items, index, former, verifies)
                               : items_next_waiting(self->items, 0, verifies);
    if (!goes_on || next != index)
        select_at(self, next);
    show_standing(self);
    show_selected(self);
}

static gpointer read_head(Project *project, const Job *job, GError **error)
{
    return project_follow(project, job->request, error);
}

static gpointer read_commits(Project *project, const Job *job, GError **error)
{
    return project_commits(project, job->request, error);
}

static void on_head(gpointer owner, const Job *job)
{
    FaganFixesView *self = owner;

    if (!job->result || g_strcmp0(job->data, self->basis) != 0)
        return;
    g_autoptr(Record) former = self->head;
    self->head = record_ref(job->result);
    if (fagan_session_record(self->session) == self->record)
        show_items(self);
}

static void on_commits(gpointer owner, const Job *job)
{
    FaganFixesView *self = owner;

    if (!job->result || g_strcmp0(job->data, self->basis) != 0)
        return;
    g_clear_pointer(&self->commits, g_ptr_array_unref);
    self->commits = g_ptr_array_ref(job->result);
    if (fagan_session_record(self->session) == self->record)
        show_standing(self);
}

/* Takes `basis`. */
static void read_repository(FaganFixesView *self, char *basis, gboolean with_commits)
{
    const Request request = fagan_session_request(self->session);
    Job job = {.work = read_head,
               .free_result = (GDestroyNotify)record_unref,
               .request = &request,
               .data = g_strdup(basis),
               .free_data = g_free,
               .reply = on_head,
               .owner = self};

    g_free(self->basis);
    self->basis = basis;
    fagan_session_read(self->session, &job);
    if (!with_commits)
        return;
    job.work = read_commits;
    job.free_result = (GDestroyNotify)g_ptr_array_unref;
    job.data = g_strdup(basis);
    job.reply = on_commits;
    fagan_session_read(self->session, &job);
}

static void refresh(gpointer widget, const Record *record)
{
    FaganFixesView *self = widget;
    const Inspection *inspection = record->inspection;
    const gboolean fixes = fagan_session_permits(self->session, ACT_FIX, NULL);
    g_autofree char *text = g_strconcat(inspection->plan->id, inspection->commit, NULL);
    g_autofree char *basis = g_strdup_printf(
        "%s %u %d %u %d %s", text, inspection->defects->len,
        inspection_count_defects(inspection, BIT(DEFECT_FIXED)), g_hash_table_size(record->files),
        fixes, fagan_session_overview(self->session)->basis);

    if (self->basis && !g_str_has_prefix(self->basis, text)) {
        g_clear_pointer(&self->head, record_unref);
        g_clear_pointer(&self->commits, g_ptr_array_unref);
        g_clear_pointer(&self->basis, g_free);
    }
    if (inspection->phase < PHASE_CLOSED && g_strcmp0(basis, self->basis) != 0)
        read_repository(self, g_steal_pointer(&basis), fixes);
    show_items(self);
}

static void on_sought(FaganFixesView *self, const char *name)
{
    for (guint i = 0; i < self->items->len; i++) {
        if (g_str_equal(((const Item *)self->items->pdata[i])->id, name))
            select_at(self, i);
    }
}

GtkWidget *fagan_fixes_view_new(FaganSession *session)
{
    FaganFixesView *self = g_object_new(FAGAN_TYPE_FIXES_VIEW, NULL);

    self->session = session;
    fagan_comparison_follow_results(self->code, session);
    fagan_session_watch(session, self, refresh);
    g_signal_connect_object(session, "sought", G_CALLBACK(on_sought), self,
                            G_CONNECT_AFTER | G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void fagan_fixes_view_finalize(GObject *object)
{
    FaganFixesView *self = FAGAN_FIXES_VIEW(object);

    g_ptr_array_unref(self->items);
    g_clear_pointer(&self->commits, g_ptr_array_unref);
    g_clear_pointer(&self->record, record_unref);
    g_clear_pointer(&self->head, record_unref);
    g_free(self->turn);
    g_free(self->basis);
    G_OBJECT_CLASS(fagan_fixes_view_parent_class)->finalize(object);
}

static void fagan_fixes_view_class_init(FaganFixesViewClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_fixes_view_finalize;
    g_type_ensure(FAGAN_TYPE_COMPARISON);
    for (gsize i = 0; i < G_N_ELEMENTS(moves); i++)
        gtk_widget_class_install_action(widget, moves[i].action, NULL, move_defect);
    gtk_widget_class_install_action(widget, "fixes.question", NULL, add_question);
    gtk_widget_class_install_action(widget, "fixes.turn", NULL, turn_code);
    gtk_widget_class_install_action(widget, "fixes.step", "i", step);
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "rework/fixes-view.ui");
    gtk_widget_class_bind_template_child(widget, FaganFixesView, stack);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, escape);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, list);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, standing);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, text);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, facts);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, doubt);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, cannot);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, buttons);
    gtk_widget_class_bind_template_child(widget, FaganFixesView, code);
    gtk_widget_class_bind_template_callback(widget, show_selected);
}

static void fagan_fixes_view_init(FaganFixesView *self)
{
    self->items = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    ignore_double_clicks(self->buttons);
    fagan_card_list_describe(self->list, _("Defects"), "");
    for (GtkWidget *child = gtk_widget_get_first_child(self->buttons); child;
         child = gtk_widget_get_next_sibling(child)) {
        if (GTK_IS_BUTTON(child))
            g_object_bind_property(child, "sensitive", child, "visible", G_BINDING_SYNC_CREATE);
    }
}
