#include "preparation/code-view.h"

#include "explaining/pane.h"
#include "preparation/checklist-view.h"
#include "preparation/composer.h"
#include "preparation/definitions-view.h"
#include "preparation/forms.h"
#include "preparation/scope-view.h"
#include "preparation/search-bar.h"
#include "widgets/findings.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

struct _FaganCodeView {
    AdwBin parent;
    FaganScopeView *scope;
    FaganSourceView *source;
    FaganSearchBar *search;
    GMenuModel *context_menu;
    GtkStack *side;
    FaganCardList *notes;
    GtkWidget *draft_buttons;
    GtkLabel *cannot_write;
    AdwBin *checklist;
    FaganDefinitionsView *definitions;

    FaganSession *session;
    FaganComposer *composer;
    gboolean following; /* the list's selection follows the source, and must not move it */
};

G_DEFINE_FINAL_TYPE(FaganCodeView, fagan_code_view, ADW_TYPE_BIN)

static const Inspection *inspection_of(FaganCodeView *self)
{
    return fagan_session_record(self->session)->inspection;
}

static const Note *selected_draft(FaganCodeView *self)
{
    const Note *note = findings_selected_note(self->notes, inspection_of(self));

    return note && note->state == NOTE_DRAFT && fagan_session_permits(self->session, ACT_NOTE, NULL)
               ? note
               : NULL;
}

static void on_note_selected(FaganCodeView *self)
{
    const Note *note = findings_selected_note(self->notes, inspection_of(self));

    gtk_widget_set_visible(self->draft_buttons, selected_draft(self) != NULL);
    if (note && !self->following)
        fagan_source_view_show_frozen(self->source, fagan_session_record(self->session),
                                      note->finding.place);
}

static void select_in_place(FaganCodeView *self, const char *id)
{
    self->following = TRUE;
    fagan_card_list_select(self->notes, id);
    self->following = FALSE;
}

/* The selected draft if it is at the cursor, and else the latest one there. */
static void select_at_cursor(FaganCodeView *self)
{
    const GPtrArray *notes = inspection_of(self)->notes;
    const Note *selected = selected_draft(self);
    const Place cursor = fagan_source_view_selection(self->source);
    const Note *found = NULL;

    if (!gtk_widget_is_focus(GTK_WIDGET(fagan_source_view_text(self->source))))
        return;
    for (guint i = 0; i < notes->len && !(found && found == selected); i++) {
        const Note *note = notes->pdata[i];
        const Place place = note->finding.place;
        if (note->state == NOTE_DRAFT && g_strcmp0(place.path, cursor.path) == 0 &&
            place.first <= cursor.last && cursor.first <= place.last)
            found = note;
    }
    select_in_place(self, found ? found->id : NULL);
}

static void edit_selected(FaganCodeView *self)
{
    const Note *note = selected_draft(self);

    if (note)
        fagan_composer_open(self->composer, note);
}

static void on_chosen(FaganCodeView *self, const char *id, int presses)
{
    select_in_place(self, id);
    edit_selected(self);
}

static void start_note(FaganCodeView *self, const char *extent, const char *grade, int question)
{
    Note note = {
        .finding = {place_for_note(self->session, self->source, extent), .question = question}};

    note_set_grade(&note, grade);
    fagan_composer_open(self->composer, &note);
}

static void note_insight(FaganCodeView *self, const char *text)
{
    if (!fagan_session_permits(self->session, ACT_NOTE, NULL)) {
        fagan_session_tell(self->session, gtk_label_get_text(self->cannot_write));
        return;
    }
    start_note(self, "lines", "minor", UNSET);
    fagan_composer_type(self->composer, text);
}

static void write_note(FaganCodeView *self, const char *grade)
{
    start_note(self, "lines", grade, UNSET);
}

static void write_note_on(FaganCodeView *self, const char *extent)
{
    start_note(self, extent, "minor", UNSET);
}

static void edit_note(FaganCodeView *self, const char *unused)
{
    select_at_cursor(self);
    edit_selected(self);
}

static void delete_note(FaganCodeView *self, const char *unused)
{
    select_at_cursor(self);
    if (selected_draft(self))
        fagan_composer_delete(self->composer, selected_draft(self));
}

static void mark(FaganCodeView *self, const char *undo)
{
    fagan_scope_view_mark(self->scope, !undo);
}

static void go_to_unread(FaganCodeView *self, const char *unused)
{
    fagan_scope_view_go_to_unread(self->scope);
}

static void toggle_timer(FaganCodeView *self, const char *unused)
{
    fagan_scope_view_toggle_timer(self->scope);
}

static void find(FaganCodeView *self, const char *unused)
{
    fagan_search_bar_open(self->search);
}

static void find_again(FaganCodeView *self, const char *backwards)
{
    fagan_search_bar_step(self->search, backwards ? -1 : 1);
}

static void follow(FaganCodeView *self, const char *unused)
{
    fagan_definitions_view_follow(self->definitions);
}

static void go_back(FaganCodeView *self, const char *unused)
{
    fagan_definitions_view_go_back(self->definitions);
}

// clang-format off
static const struct {
    const char *action;
    void (*run)(FaganCodeView *self, const char *argument);
    const char *argument;
    gboolean writes;
    const char *key;   /* works wherever no text is being typed */
    const char *chord; /* works anywhere */
} commands[] = {
    {"code.note", write_note, "minor", TRUE, "n", "<Control>n"},
    {"code.major", write_note, "major", TRUE, "m", NULL},
    {"code.question", write_note, "question", TRUE, "q", NULL},
    {"code.typo", write_note, "typo", TRUE, "t", NULL},
    {"code.whole-file", write_note_on, "file", TRUE, "w", NULL},
    {"code.omission", write_note_on, "nothing", TRUE, "o", NULL},
    {"code.edit", edit_note, NULL, TRUE, "e", NULL},
    {"code.delete", delete_note, NULL, TRUE, "Delete", NULL},
    {"code.read", mark, NULL, TRUE, "r", NULL},
    {"code.unread", mark, "undo", TRUE, "<Shift>r", NULL},
    {"code.next-unread", go_to_unread, NULL, TRUE, "u", NULL},
    {"code.pause", toggle_timer, NULL, TRUE, "p", NULL},
    {"code.find", find, NULL, FALSE, "slash", "<Control>f"},
    {"code.find-next", find_again, NULL, FALSE, NULL, "<Control>g"},
    {"code.find-previous", find_again, "backwards", FALSE, NULL, "<Control><Shift>g"},
    {"code.definition", follow, NULL, FALSE, "d", "F12"},
    {"code.back", go_back, NULL, FALSE, "b|BackSpace", NULL},
};
// clang-format on

static void run_command(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganCodeView *self = FAGAN_CODE_VIEW(widget);

    for (gsize i = 0; i < G_N_ELEMENTS(commands) && fagan_session_record(self->session); i++) {
        if (g_str_equal(commands[i].action, action))
            commands[i].run(self, commands[i].argument);
    }
}

static gboolean on_plain_key(GtkWidget *widget, GVariant *arguments, gpointer action)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(widget));

    if (focus && (GTK_IS_TEXT(focus) || gtk_widget_get_ancestor(focus, FAGAN_TYPE_COMPOSER)))
        return FALSE;
    return gtk_widget_activate_action(widget, action, NULL);
}

static void add_keys(GtkWidget *widget)
{
    GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());

    gtk_shortcut_controller_set_scope(keys, GTK_SHORTCUT_SCOPE_MANAGED);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(keys), GTK_PHASE_CAPTURE);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (commands[i].key)
            gtk_shortcut_controller_add_shortcut(
                keys, gtk_shortcut_new(
                          gtk_shortcut_trigger_parse_string(commands[i].key),
                          gtk_callback_action_new(on_plain_key, (char *)commands[i].action, NULL)));
        if (commands[i].chord)
            gtk_shortcut_controller_add_shortcut(
                keys, gtk_shortcut_new(gtk_shortcut_trigger_parse_string(commands[i].chord),
                                       gtk_named_action_new(commands[i].action)));
    }
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(keys));
}

static void note_question(GtkWidget *widget, const char *action, GVariant *parameter)
{
    start_note(FAGAN_CODE_VIEW(widget), "lines", "minor", g_variant_get_int32(parameter));
}

static void show_note(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganCodeView *self = FAGAN_CODE_VIEW(widget);

    select_in_place(self, g_variant_get_string(parameter, NULL));
    on_note_selected(self);
    edit_selected(self);
}

static void on_sought(FaganCodeView *self, const char *id)
{
    if (!g_hash_table_contains(inspection_of(self)->notes_by_id, id))
        return;
    gtk_stack_set_visible_child_name(self->side, "notes");
    select_in_place(self, id);
    on_note_selected(self);
}

static void on_offered(FaganCodeView *self)
{
    GtkWidget *definitions = GTK_WIDGET(self->definitions);
    const gboolean offered = gtk_widget_get_visible(definitions);

    gtk_stack_page_set_visible(gtk_stack_get_page(self->side, definitions), offered);
    if (offered)
        gtk_stack_set_visible_child(self->side, definitions);
}

static const char *words_for_no_notes(const Inspection *inspection, gboolean can_write)
{
    if (!can_write)
        return _("There are no notes that you may see.");
    return inspection->kind == KIND_DESK_CHECK
               ? _("Select lines, press N and type. When you have read it all, submit, and decide "
                   "which notes are defects.")
               : _("Select lines, press M for a major defect or N for a minor one, and type. "
                   "Nobody sees your notes until you submit.");
}

static void refresh(gpointer widget, const Record *record)
{
    FaganCodeView *self = widget;
    const gboolean can_write = fagan_session_permits(self->session, ACT_NOTE, self->cannot_write);

    fagan_card_list_describe(self->notes, _("Notes"),
                             words_for_no_notes(record->inspection, can_write));
    findings_show_notes(self->notes, record->inspection);
    fagan_source_view_show_frozen(self->source, record, (Place){0});
    gtk_widget_set_visible(self->draft_buttons, selected_draft(self) != NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        gtk_widget_action_set_enabled(widget, commands[i].action, can_write || !commands[i].writes);
}

static gboolean focus_source(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    gtk_widget_grab_focus(GTK_WIDGET(fagan_source_view_text(FAGAN_CODE_VIEW(widget)->source)));
    return G_SOURCE_REMOVE;
}

/* A stack moves the focus on after it has mapped its page. */
static void on_map(GtkWidget *widget)
{
    gtk_widget_add_tick_callback(widget, focus_source, NULL, NULL);
}

void fagan_code_view_show_checklist(FaganCodeView *self)
{
    gtk_stack_set_visible_child_name(self->side, "checklist");
}

GtkWidget *fagan_code_view_new(FaganSession *session)
{
    FaganCodeView *self = g_object_new(FAGAN_TYPE_CODE_VIEW, NULL);

    self->session = session;
    self->composer = fagan_composer_new(session, self->source);
    g_signal_connect_swapped(fagan_explain_pane_new(session, self->source), "noted",
                             G_CALLBACK(note_insight), self);
    adw_bin_set_child(self->checklist, fagan_checklist_view_new(session));
    fagan_session_watch(session, self, refresh);
    g_signal_connect_object(session, "sought", G_CALLBACK(on_sought), self,
                            G_CONNECT_AFTER | G_CONNECT_SWAPPED);
    g_signal_connect(self, "map", G_CALLBACK(on_map), NULL);
    fagan_scope_view_connect(self->scope, session, self->source, GTK_WIDGET(self));
    fagan_search_bar_connect(self->search, session, self->source);
    fagan_definitions_view_connect(self->definitions, session, self->source);
    return GTK_WIDGET(self);
}

static void fagan_code_view_class_init(FaganCodeViewClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        gtk_widget_class_install_action(widget, commands[i].action, NULL, run_command);
    gtk_widget_class_install_action(widget, "code.note-question", "i", note_question);
    gtk_widget_class_install_action(widget, "code.show-note", "s", show_note);
    g_type_ensure(FAGAN_TYPE_SCOPE_VIEW);
    g_type_ensure(FAGAN_TYPE_SEARCH_BAR);
    g_type_ensure(FAGAN_TYPE_DEFINITIONS_VIEW);
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "preparation/code-view.ui");
    gtk_widget_class_bind_template_child(widget, FaganCodeView, scope);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, source);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, search);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, context_menu);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, side);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, notes);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, draft_buttons);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, cannot_write);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, checklist);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, definitions);
    gtk_widget_class_bind_template_callback(widget, edit_selected);
    gtk_widget_class_bind_template_callback(widget, on_chosen);
    gtk_widget_class_bind_template_callback(widget, on_note_selected);
    gtk_widget_class_bind_template_callback(widget, on_offered);
}

static void fagan_code_view_init(FaganCodeView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    add_keys(GTK_WIDGET(self));
    on_offered(self);
    fagan_source_view_set_caption(self->source, _("As inspected"));
    fagan_source_view_set_inline_notes(self->source, TRUE);
    gtk_text_view_set_extra_menu(fagan_source_view_text(self->source), self->context_menu);
}
