#include "preparation/code-view.h"

#include "inspection/wording.h"
#include "preparation/checklist-view.h"
#include "preparation/forms.h"
#include "widgets/findings.h"
#include "widgets/parts.h"
#include "widgets/source-view.h"

struct _FaganCodeView {
    AdwBin parent;
    FaganCardList *scope;
    FaganSourceView *source;
    GtkStack *side;
    FaganCardList *notes;
    GtkWidget *draft_buttons;
    GtkLabel *cannot_write;
    GtkWidget *composer;
    GtkLabel *place;
    GtkButton *move;
    GtkTextView *text;
    FaganChoice *grade;
    AdwBin *checklist;

    FaganSession *session;
    Place pinned; /* of the note being typed, so that one can read on; it owns its path */
};

G_DEFINE_FINAL_TYPE(FaganCodeView, fagan_code_view, ADW_TYPE_BIN)

static const Note *selected_draft(FaganCodeView *self)
{
    const Record *record = fagan_session_record(self->session);
    const Note *note = findings_selected_note(self->notes, record->inspection);

    return note && note->state == NOTE_DRAFT ? note : NULL;
}

static void show_draft_buttons(FaganCodeView *self)
{
    gtk_widget_set_visible(self->draft_buttons,
                           selected_draft(self) &&
                               fagan_session_permits(self->session, ACT_NOTE, NULL));
}

static void on_scope_selected(FaganCodeView *self)
{
    const Record *record = fagan_session_record(self->session);
    const char *index = fagan_card_list_selected(self->scope);

    if (!index)
        return;
    const ScopeItem *item = record->inspection->scope->pdata[g_ascii_strtoull(index, NULL, 10)];
    fagan_card_list_select(self->notes, NULL);
    fagan_source_view_show_frozen(self->source, record, scope_item_start(item));
}

static void on_note_selected(FaganCodeView *self)
{
    const Record *record = fagan_session_record(self->session);
    const Note *note = findings_selected_note(self->notes, record->inspection);

    show_draft_buttons(self);
    if (!note)
        return;
    fagan_card_list_select(self->scope, NULL);
    fagan_source_view_show_frozen(self->source, record, note->finding.place);
}

static void show_place(FaganCodeView *self)
{
    const Place selection = fagan_source_view_selection(self->source);
    const Place place = self->pinned.path ? self->pinned : selection;
    g_autofree char *words = place_format_briefly(place);
    g_autofree char *text = g_strconcat("Note on ", words, NULL);

    gtk_label_set_text(self->place, text);
    gtk_widget_set_visible(GTK_WIDGET(self->move),
                           place_compare(place, selection) != 0 || place.last != selection.last);
}

static void pin(FaganCodeView *self, Place place)
{
    g_free((char *)self->pinned.path);
    self->pinned = (Place){g_strdup(place.path), place.first, place.last};
    show_place(self);
}

static void move_note(FaganCodeView *self)
{
    pin(self, fagan_source_view_selection(self->source));
}

static void on_typed(FaganCodeView *self, GtkTextBuffer *buffer)
{
    if (gtk_text_buffer_get_char_count(buffer) == 0)
        pin(self, (Place){0});
    else if (!self->pinned.path)
        move_note(self);
}

/* The text leaves the composer at once. If it is refused, the note's form appears with it. */
static void add_note(FaganCodeView *self)
{
    g_autofree char *text = text_view_text(self->text);
    Note note = {.finding = {self->pinned, UNSET, text, UNSET}};

    if (!*text)
        return;
    note_set_grade(&note, fagan_choice_get(self->grade));
    fagan_form_attempt(note_form_new(self, self->session, &note));
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(self->text), "", 0);
}

/* If someone else ends the time for notes, the form shows why, and the text to copy. */
static void on_shown(FaganCodeView *self)
{
    if (fagan_session_record(self->session) &&
        !fagan_session_permits(self->session, ACT_NOTE, NULL))
        add_note(self);
}

static void add_and_go_on(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganCodeView *self = FAGAN_CODE_VIEW(widget);
    g_autofree char *text = text_view_text(self->text);

    add_note(self);
    if (*text)
        gtk_widget_child_focus(GTK_WIDGET(self->source), GTK_DIR_TAB_FORWARD);
    else
        gtk_widget_grab_focus(GTK_WIDGET(self->text));
}

static void start_note(GtkWidget *widget, const char *action, GVariant *parameter)
{
    gtk_stack_set_visible_child_name(FAGAN_CODE_VIEW(widget)->side, "notes");
    gtk_widget_grab_focus(GTK_WIDGET(FAGAN_CODE_VIEW(widget)->text));
}

static void edit_note(FaganCodeView *self)
{
    const Note *note = selected_draft(self);

    if (note)
        fagan_form_present(note_form_new(self, self->session, note));
}

static void drop_note(FaganCodeView *self)
{
    const Note *note = selected_draft(self);

    if (note && !fagan_session_is_busy(self->session))
        fagan_form_attempt(drop_form_new(self, self->session, note));
}

static void show_scope(FaganCodeView *self, const Inspection *inspection)
{
    for (guint i = 0; i < inspection->scope->len; i++) {
        const ScopeItem *item = inspection->scope->pdata[i];
        g_autofree char *index = g_strdup_printf("%u", i);
        g_autofree char *place = place_format_briefly(item->place);
        g_autofree char *complexity = g_strdup_printf("%d", item->complexity);
        g_autofree char *footer =
            g_strdup_printf("%s%s%d code line%s", item->function ? place : "",
                            item->function ? "\n" : "", item->code_lines, plural(item->code_lines));
        const gboolean measured = item->complexity != UNSET;

        fagan_card_list_add(
            self->scope,
            &(Card){.id = index,
                    .badge = measured ? complexity : NULL,
                    .badge_style =
                        measured ? badge_style_of_band(band_of_complexity(item->complexity)) : NULL,
                    .heading = item->function ? item->function : place,
                    .footer = footer});
    }
    fagan_card_list_show(self->scope);
}

static void refresh(gpointer widget, const Record *record)
{
    FaganCodeView *self = widget;
    const gboolean can_write = fagan_session_permits(self->session, ACT_NOTE, self->cannot_write);

    show_scope(self, record->inspection);
    fagan_card_list_describe(self->notes, "Notes",
                             can_write ? "Click a line, or select several, and write a note below. "
                                         "Nobody sees it until you submit."
                                       : "There are no notes that you may see.");
    findings_show_notes(self->notes, record->inspection);
    fagan_source_view_show_frozen(self->source, record, (Place){0});
    gtk_widget_set_visible(self->composer, can_write);
    show_draft_buttons(self);
    show_place(self);
}

void fagan_code_view_show_checklist(FaganCodeView *self)
{
    gtk_stack_set_visible_child_name(self->side, "checklist");
}

GtkWidget *fagan_code_view_new(FaganSession *session)
{
    FaganCodeView *self = g_object_new(FAGAN_TYPE_CODE_VIEW, NULL);

    self->session = session;
    adw_bin_set_child(self->checklist, fagan_checklist_view_new(session));
    fagan_session_watch(session, self, refresh);
    g_signal_connect_object(session, "leaving", G_CALLBACK(add_note), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "shown", G_CALLBACK(on_shown), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void fagan_code_view_finalize(GObject *object)
{
    g_free((char *)FAGAN_CODE_VIEW(object)->pinned.path);
    G_OBJECT_CLASS(fagan_code_view_parent_class)->finalize(object);
}

static void fagan_code_view_class_init(FaganCodeViewClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_code_view_finalize;
    gtk_widget_class_install_action(widget, "note.start", NULL, start_note);
    gtk_widget_class_install_action(widget, "note.add", NULL, add_and_go_on);
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "preparation/code-view.ui");
    gtk_widget_class_bind_template_child(widget, FaganCodeView, scope);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, source);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, side);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, notes);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, draft_buttons);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, cannot_write);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, composer);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, place);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, move);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, text);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, grade);
    gtk_widget_class_bind_template_child(widget, FaganCodeView, checklist);
    gtk_widget_class_bind_template_callback(widget, drop_note);
    gtk_widget_class_bind_template_callback(widget, edit_note);
    gtk_widget_class_bind_template_callback(widget, move_note);
    gtk_widget_class_bind_template_callback(widget, on_note_selected);
    gtk_widget_class_bind_template_callback(widget, on_scope_selected);
    gtk_widget_class_bind_template_callback(widget, show_place);
}

static void fagan_code_view_init(FaganCodeView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_object(gtk_text_view_get_buffer(self->text), "changed", G_CALLBACK(on_typed),
                            self, G_CONNECT_SWAPPED);
    fagan_card_list_describe(self->scope, "Scope", "");
    fagan_source_view_set_caption(self->source, "As inspected");
    fagan_source_view_set_inline_notes(self->source, TRUE);
    note_grades_add(self->grade);
    fagan_choice_offer(self->grade, "Kind of note");
    fagan_choice_set(self->grade, term_name(&severity_terms, SEVERITY_MINOR));
}
