#include "preparation/composer.h"

#include "forms/findings.h"
#include "inspection/error.h"
#include "preparation/forms.h"
#include "project/preparation.h"
#include "widgets/findings.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { SAVE_MILLISECONDS = 150, RETRY_MILLISECONDS = 2000 };

/* Only what was touched here is saved, so that an edit keeps what was changed elsewhere. */
typedef enum { TEXT = 1, PLACE = 2, GRADE = 4, QUESTION = 8, EVERYTHING = 15 } Touched;

struct _FaganComposer {
    AdwBin parent;
    GtkMenuButton *place_button;
    GtkMenuButton *question_button;
    GMenu *questions;
    GtkLabel *status;
    GtkTextView *text;
    GtkLabel *refusal;
    FaganChoice *grade;

    FaganSession *session;
    FaganSourceView *source;

    Request *about; /* the inspection, the actor and the note; NULL while it is closed */
    char *latest;   /* the id of the note that the widgets hold */
    Place place;    /* its path is interned */
    int question;
    Touched touched;
    gboolean unsent; /* there is a change that no save has taken */
    int saving;      /* how many saves are under way */
    guint timeout;
};

G_DEFINE_FINAL_TYPE(FaganComposer, fagan_composer, ADW_TYPE_BIN)

/* It borrows the text. */
static Note note_in_hand(FaganComposer *self, const char *text)
{
    Note note = {.id = self->about->note, .finding = {self->place, UNSET, text, self->question}};

    note_set_grade(&note, fagan_choice_get(self->grade));
    return note;
}

static Request *changes_of(FaganComposer *self)
{
    g_autofree char *text = text_view_text(self->text);
    const Note note = note_in_hand(self, text);
    g_autoptr(Request) whole = note_request(self->about, &note);
    Request changes = *whole;

    if (!(self->touched & TEXT))
        changes.text = NULL;
    if (!(self->touched & PLACE))
        changes.place = NULL;
    if (!(self->touched & GRADE))
        changes.kind = changes.severity = NULL;
    if (!(self->touched & QUESTION))
        changes.question = NULL;
    return request_copy(&changes);
}

static gpointer save_in_turn(Project *project, const Job *job, GError **error)
{
    return project_perform(project, project_save_note, job->request, error);
}

static gboolean save(gpointer data);

static void save_soon(FaganComposer *self)
{
    if (self->unsent && !self->timeout && self->saving == 0)
        self->timeout = g_timeout_add(SAVE_MILLISECONDS, save, self);
}

static void on_saved(gpointer owner, const Job *job)
{
    FaganComposer *self = owner;

    self->saving--;
    save_soon(self);
    if (!self->about || !g_str_equal(job->request->note, self->about->note))
        return;
    label_show(self->refusal, job->error ? job->error->message : NULL);
    if (g_error_matches(job->error, FAGAN_ERROR, FAGAN_ERROR_FAILED) && !self->timeout)
        self->timeout = g_timeout_add(RETRY_MILLISECONDS, save, self); /* the disk may be mended */
    if (job->error)
        gtk_label_set_text(self->status, _("Not saved"));
    else if (!self->unsent)
        gtk_label_set_text(self->status, g_strcmp0(job->request->text, "") == 0 ? "" : _("Saved"));
}

static gboolean save(gpointer data)
{
    FaganComposer *self = data;
    g_autoptr(Request) changes = changes_of(self);

    self->timeout = 0;
    self->unsent = FALSE;
    self->saving++;
    fagan_session_write(self->session, &(Job){.work = save_in_turn,
                                              .free_result = (GDestroyNotify)outcome_free,
                                              .request = changes,
                                              .reply = on_saved,
                                              .owner = self});
    return G_SOURCE_REMOVE;
}

static void touch(FaganComposer *self, Touched part)
{
    g_autofree char *text = text_view_text(self->text);

    if (!self->about)
        return;
    self->touched |= *text ? part : EVERYTHING; /* a blank note is dropped, and may come back */
    self->unsent = TRUE;
    gtk_label_set_text(self->status, "");
    save_soon(self);
}

static void on_typed(FaganComposer *self)
{
    touch(self, TEXT);
}

static void on_graded(FaganComposer *self)
{
    touch(self, GRADE);
}

static void put_away(FaganComposer *self)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));

    g_clear_pointer(&self->about, request_free);
    g_clear_handle_id(&self->timeout, g_source_remove);
    self->unsent = FALSE;
    if (focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(self)))
        gtk_widget_grab_focus(GTK_WIDGET(fagan_source_view_text(self->source)));
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

/* The last save goes through a form, which appears with the text if it is refused. */
static void finish(FaganComposer *self)
{
    if (!self->about)
        return;
    g_autoptr(Request) changes = changes_of(self);
    if (self->touched) {
        FaganForm *form =
            fagan_form_new(self->source, self->session,
                           (Purpose){_("Save the Note"), _("Save"), project_save_note}, changes);
        if (changes->text)
            fagan_form_add_paragraph(form, &(Field){.label = _("Text"),
                                                    .slot = SLOT(text),
                                                    .initial = changes->text,
                                                    .if_empty = ""});
        fagan_form_attempt(form);
    }
    put_away(self);
}

/* Another program may drop the draft, submit it, or end the time for notes. */
static void on_shown(FaganComposer *self)
{
    const Record *record = fagan_session_record(self->session);

    if (!self->about)
        return;
    const Note *stored =
        record ? inspection_find_note(record->inspection, self->about->note, NULL) : NULL;
    if (!stored)
        self->touched = EVERYTHING;
    if (record && fagan_session_permits(self->session, ACT_NOTE, NULL) &&
        (!stored || stored->state == NOTE_DRAFT))
        return;
    g_autofree char *text = text_view_text(self->text);
    if (!*text || (stored && g_str_equal(stored->finding.text, text)))
        self->touched = 0;
    finish(self);
}

static void delete_note(FaganComposer *self)
{
    g_autofree char *text = text_view_text(self->text);
    Note note = note_in_hand(self, text);
    g_autofree char *id = g_strdup(note.id);

    note.id = id;
    if (!*text) {
        finish(self);
        return;
    }
    put_away(self);
    drop_note(self->source, self->session, &note);
}

static gboolean is_open(FaganComposer *self, const char *id)
{
    return self->about && g_strcmp0(self->about->note, id) == 0;
}

void fagan_composer_delete(FaganComposer *self, const Note *note)
{
    if (is_open(self, note->id))
        delete_note(self);
    else
        drop_note(self->source, self->session, note);
}

static void set_place(FaganComposer *self, Place place)
{
    const Source *shown = fagan_source_view_source(self->source);
    g_autofree char *words = place_format_briefly(place);
    g_autofree char *label = place.path ? g_strdup_printf(_("Note on %s"), words)
                                        : g_strdup(_("Note on something missing"));

    self->place = (Place){g_intern_string(place.path), place.first, place.last};
    gtk_label_set_text(GTK_LABEL(gtk_menu_button_get_child(self->place_button)), label);
    widget_name(GTK_WIDGET(self->place_button), label);
    widget_name(GTK_WIDGET(self->place_button), label);
    fagan_source_view_place_editor(self->source, GTK_WIDGET(self),
                                   g_strcmp0(shown->path, place.path) == 0 ? place.last : 0,
                                   self->about->note);
}

static void move_note(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganComposer *self = FAGAN_COMPOSER(widget);

    set_place(self,
              place_for_note(self->session, self->source, g_variant_get_string(parameter, NULL)));
    touch(self, PLACE);
}

static void set_question(FaganComposer *self, int question)
{
    g_autofree char *label =
        question == UNSET ? g_strdup(_("Checklist")) : g_strdup_printf(_("Question %d"), question);

    self->question = question;
    menu_button_show(self->question_button, label);
}

static void link_note(GtkWidget *widget, const char *action, GVariant *parameter)
{
    set_question(FAGAN_COMPOSER(widget), g_variant_get_int32(parameter));
    touch(FAGAN_COMPOSER(widget), QUESTION);
}

static void offer_question(FaganComposer *self, int question, const char *label)
{
    enum { MOST_LETTERS = 70 };
    g_autofree char *start =
        g_utf8_substring(label, 0, MIN(g_utf8_strlen(label, -1), MOST_LETTERS));
    g_autoptr(GString) plain =
        g_string_append(g_string_new(start), label[strlen(start)] ? "…" : "");

    g_string_replace(plain, "_", "__", 0); /* one alone marks a mnemonic */
    g_autoptr(GMenuItem) item = g_menu_item_new(plain->str, NULL);
    g_menu_item_set_action_and_target(item, "draft.link", "i", question);
    g_menu_append_item(self->questions, item);
}

/* A menu is slow to build, so this waits until it is wanted. */
static void offer_questions(GtkMenuButton *button, gpointer data)
{
    FaganComposer *self = data;
    const GPtrArray *questions = fagan_session_record(self->session)->inspection->questions;

    g_menu_remove_all(self->questions);
    offer_question(self, UNSET, _("No question"));
    for (guint i = 0; i < questions->len; i++) {
        g_autofree char *label =
            g_strdup_printf("%u. %s", i + 1, ((const Question *)questions->pdata[i])->text);
        offer_question(self, (int)i + 1, label);
    }
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(self->questions));
}

void fagan_composer_type(FaganComposer *self, const char *text)
{
    gtk_text_buffer_insert_at_cursor(gtk_text_view_get_buffer(self->text), text, -1);
}

void fagan_composer_open(FaganComposer *self, const Note *note)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->text);
    g_autofree char *id = note->id ? g_strdup(note->id) : note_id_new();
    Request about = fagan_session_request(self->session);

    /* What is typed here is newer than the record. */
    if (is_open(self, id)) {
        gtk_widget_grab_focus(GTK_WIDGET(self->text));
        return;
    }
    finish(self);

    /* So is a note that was closed a moment ago, and that the record does not show yet. */
    const gboolean resumed =
        g_strcmp0(self->latest, id) == 0 && fagan_session_is_busy(self->session);
    if (!resumed) {
        gtk_text_buffer_begin_irreversible_action(buffer);
        gtk_text_buffer_set_text(buffer, note->id ? note->finding.text : "", -1);
        gtk_text_buffer_end_irreversible_action(buffer);
        fagan_choice_set(self->grade, note_grade(note));
        set_question(self, note->finding.question);
    }
    text_renew(&self->latest, id);
    about.note = id;
    self->about = request_copy(&about);
    self->touched = note->id ? 0 : EVERYTHING;
    set_place(self, resumed ? self->place : note->finding.place);
    gtk_label_set_text(self->status, "");
    label_show(self->refusal, NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->question_button),
                           fagan_session_record(self->session)->inspection->questions->len > 0);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    gtk_widget_grab_focus(GTK_WIDGET(self->text));
}

FaganComposer *fagan_composer_new(FaganSession *session, FaganSourceView *source)
{
    FaganComposer *self = g_object_new(FAGAN_TYPE_COMPOSER, NULL);

    self->session = session;
    self->source = source;
    fagan_source_view_place_editor(source, GTK_WIDGET(self), 0, NULL);
    g_signal_connect_object(session, "leaving", G_CALLBACK(finish), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "shown", G_CALLBACK(on_shown), self, G_CONNECT_SWAPPED);
    return self;
}

static void on_done(GtkWidget *widget, const char *action, GVariant *parameter)
{
    finish(FAGAN_COMPOSER(widget));
}

static void fagan_composer_finalize(GObject *object)
{
    FaganComposer *self = FAGAN_COMPOSER(object);

    g_clear_pointer(&self->about, request_free);
    g_clear_handle_id(&self->timeout, g_source_remove);
    g_object_unref(self->questions);
    g_free(self->latest);
    G_OBJECT_CLASS(fagan_composer_parent_class)->finalize(object);
}

static void fagan_composer_class_init(FaganComposerClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_composer_finalize;
    gtk_widget_class_install_action(widget, "draft.done", NULL, on_done);
    gtk_widget_class_install_action(widget, "draft.move", "s", move_note);
    gtk_widget_class_install_action(widget, "draft.link", "i", link_note);
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "preparation/composer.ui");
    gtk_widget_class_bind_template_child(widget, FaganComposer, place_button);
    gtk_widget_class_bind_template_child(widget, FaganComposer, question_button);
    gtk_widget_class_bind_template_child(widget, FaganComposer, status);
    gtk_widget_class_bind_template_child(widget, FaganComposer, text);
    gtk_widget_class_bind_template_child(widget, FaganComposer, refusal);
    gtk_widget_class_bind_template_child(widget, FaganComposer, grade);
    gtk_widget_class_bind_template_callback(widget, delete_note);
    gtk_widget_class_bind_template_callback(widget, on_graded);
}

static void fagan_composer_init(FaganComposer *self)
{
    g_type_ensure(FAGAN_TYPE_CHOICE);
    gtk_widget_init_template(GTK_WIDGET(self));
    self->questions = g_menu_new();
    gtk_menu_button_set_create_popup_func(self->question_button, offer_questions, self, NULL);
    note_grades_add(self->grade);
    fagan_choice_offer(self->grade, _("Kind of note"));
    g_signal_connect_object(gtk_text_view_get_buffer(self->text), "changed", G_CALLBACK(on_typed),
                            self, G_CONNECT_SWAPPED);
}
