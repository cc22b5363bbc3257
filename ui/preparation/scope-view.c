#include "preparation/scope-view.h"

#include "inspection/wording.h"
#include "planning/documents.h"
#include "preparation/forms.h"
#include "preparation/timer.h"
#include "project/preparation.h"
#include "widgets/findings.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

struct _FaganScopeView {
    AdwBin parent;
    FaganCardList *parts;
    GtkWidget *papers;
    GtkBox *documents;
    GtkWidget *reading;
    GtkLabel *left;
    GtkProgressBar *progress;
    FaganTimer *timer;

    FaganSession *session;
    FaganSourceView *source;
    Desk *desk;
    char *whose;             /* which inspection and actor the desk belongs to */
    int marking;             /* how many marks are on their way to the store */
    char *documents_shown;   /* their names */
    const char *marked_path; /* interned: the file whose read lines are on show */
};

G_DEFINE_FINAL_TYPE(FaganScopeView, fagan_scope_view, ADW_TYPE_BIN)

static const Record *record_of(FaganScopeView *self)
{
    return fagan_session_record(self->session);
}

static void add_part(FaganScopeView *self, guint index, gboolean reading)
{
    const ScopeItem *item = record_of(self)->inspection->scope->pdata[index];
    const int left = desk_left(self->desk, record_of(self), item);
    const gboolean measured = item->complexity != UNSET;
    g_autofree char *id = g_strdup_printf("%u", index);
    g_autofree char *place = place_format_briefly(item->place);
    g_autofree char *complexity = g_strdup_printf("%d", item->complexity);
    g_autoptr(GString) footer = g_string_new(NULL);

    if (item->function)
        g_string_append_printf(footer, "%s\n", place);
    if (reading && left == 0)
        g_string_append(footer, _("✓ Read: "));
    else if (reading && left < item->code_lines)
        g_string_append_printf(footer, _("%d left of "), left);
    g_string_append_printf(footer, ngettext("%d code line", "%d code lines", item->code_lines),
                           item->code_lines);
    fagan_card_list_add(
        self->parts,
        &(Card){.id = id,
                .badge = measured ? complexity : NULL,
                .badge_style =
                    measured ? badge_style_of_band(band_of_complexity(item->complexity)) : NULL,
                .heading = item->function ? item->function : place,
                .footer = footer->str,
                .settled = reading && left == 0});
}

static void mark_source(FaganScopeView *self)
{
    self->marked_path = g_intern_string(fagan_source_view_selection(self->source).path);
    fagan_source_view_show_read(self->source, self->desk->read);
}

static void on_moved(FaganScopeView *self)
{
    if (g_strcmp0(self->marked_path, fagan_source_view_selection(self->source).path) != 0)
        mark_source(self);
}

static void show_desk(FaganScopeView *self)
{
    const Record *record = record_of(self);
    const gboolean reading = fagan_session_permits(self->session, ACT_NOTE, NULL);
    const double all = MAX(record->inspection->code_lines, 1);
    g_autofree char *left = desk_describe(self->desk, record);

    if (!reading)
        g_array_set_size(self->desk->read, 0);
    for (guint i = 0; i < record->inspection->scope->len; i++)
        add_part(self, i, reading);
    fagan_card_list_show(self->parts);
    gtk_widget_set_visible(self->reading, reading);
    gtk_label_set_text(self->left, left);
    gtk_progress_bar_set_fraction(self->progress, 1 - desk_left_in_all(self->desk, record) / all);
    mark_source(self);
}

/* While more changes are on their way, the lines on show are ahead of the stored ones. */
static void on_desk(gpointer owner, const Job *job)
{
    FaganScopeView *self = owner;
    const Desk *stored = job->result;

    if (job->error)
        fagan_session_tell(self->session, job->error->message);
    if (!stored || !job_is_current(self->session, job))
        return;
    fagan_timer_show(self->timer, record_of(self), stored);
    if (self->marking > 0)
        return;
    g_array_unref(self->desk->read);
    self->desk->read = g_array_ref(stored->read);
    show_desk(self);
}

static void on_document(FaganScopeView *self, GtkButton *button)
{
    open_document(self, self->session, gtk_button_get_label(button));
}

static void show_documents(FaganScopeView *self, const GPtrArray *attachments)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (guint i = 0; i < attachments->len; i++)
        g_string_append_printf(names, "%s\n", ((const Attachment *)attachments->pdata[i])->name);
    gtk_widget_set_visible(self->papers, attachments->len > 0);
    if (!text_renew(&self->documents_shown, names->str))
        return;
    box_empty(self->documents);
    for (guint i = 0; i < attachments->len; i++) {
        GtkWidget *button = line_button_new(((const Attachment *)attachments->pdata[i])->name);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_document), self);
        gtk_box_append(self->documents, button);
    }
}

static void refresh(gpointer widget, const Record *record)
{
    FaganScopeView *self = widget;
    g_autofree char *whose = g_strconcat(record->inspection->plan->id,
                                         record->viewer ? record->viewer->email : "", NULL);

    if (text_renew(&self->whose, whose))
        g_array_set_size(self->desk->read, 0);
    show_documents(self, record->inspection->attachments);
    show_desk(self);
    load_desk(self->session, self, on_desk);
}

static void on_part_selected(FaganScopeView *self)
{
    const char *id = fagan_card_list_selected(self->parts);

    if (id)
        fagan_source_view_show_frozen(
            self->source, record_of(self),
            scope_item_start(
                record_of(self)->inspection->scope->pdata[g_ascii_strtoull(id, NULL, 10)]));
}

static void on_part_activated(FaganScopeView *self)
{
    on_part_selected(self);
    gtk_widget_grab_focus(GTK_WIDGET(fagan_source_view_text(self->source)));
}

static const ScopeItem *part_at(const Inspection *inspection, Place lines)
{
    for (guint i = 0; i < inspection->scope->len; i++) {
        const ScopeItem *item = inspection->scope->pdata[i];
        if (g_str_equal(item->place.path, lines.path) && item->place.first <= lines.last &&
            lines.first <= item->place.last)
            return item;
    }
    return NULL;
}

static void on_marked(gpointer owner, const Job *job)
{
    FaganScopeView *self = owner;

    self->marking--;
    if (job->error)
        fagan_session_tell(self->session, job->error->message);
}

void fagan_scope_view_mark(FaganScopeView *self, gboolean read)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(fagan_source_view_text(self->source));
    Place lines = fagan_source_view_selection(self->source);
    const ScopeItem *part = part_at(record_of(self)->inspection, lines);
    Request request = fagan_session_request(self->session);

    if (!part) {
        fagan_session_tell(self->session,
                           _("These lines are outside the scope, and need no reading."));
        return;
    }
    if (!gtk_text_buffer_get_has_selection(buffer))
        lines = read ? (Place){lines.path, part->place.first, lines.last}
                     : (Place){lines.path, lines.first, part->place.last};
    g_autofree char *place = place_format(lines);
    request.place = place;
    request.undo = !read;
    self->marking++;
    fagan_session_perform(self->session, project_mark_read, &request, self, on_marked);
    desk_mark(self->desk, lines, read);
    show_desk(self);
}

void fagan_scope_view_go_to_unread(FaganScopeView *self)
{
    const Place next =
        desk_next_unread(self->desk, record_of(self), fagan_source_view_selection(self->source));

    if (!next.path) {
        fagan_session_tell(self->session, _("You have read all of the scope."));
        return;
    }
    fagan_card_list_select(self->parts, NULL);
    fagan_source_view_show_frozen(self->source, record_of(self), next);
    gtk_widget_grab_focus(GTK_WIDGET(fagan_source_view_text(self->source)));
}

void fagan_scope_view_toggle_timer(FaganScopeView *self)
{
    fagan_timer_toggle(self->timer);
}

void fagan_scope_view_connect(FaganScopeView *self, FaganSession *session, FaganSourceView *source,
                              GtkWidget *workplace)
{
    self->session = session;
    self->source = source;
    fagan_timer_watch(self->timer, session, workplace);
    fagan_session_watch(session, self, refresh);
    g_signal_connect_object(source, "moved", G_CALLBACK(on_moved), self, G_CONNECT_SWAPPED);
}

static void fagan_scope_view_finalize(GObject *object)
{
    FaganScopeView *self = FAGAN_SCOPE_VIEW(object);

    desk_free(self->desk);
    g_free(self->whose);
    g_free(self->documents_shown);
    G_OBJECT_CLASS(fagan_scope_view_parent_class)->finalize(object);
}

static void fagan_scope_view_class_init(FaganScopeViewClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_scope_view_finalize;
    g_type_ensure(FAGAN_TYPE_TIMER);
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "preparation/scope-view.ui");
    gtk_widget_class_bind_template_child(widget, FaganScopeView, parts);
    gtk_widget_class_bind_template_child(widget, FaganScopeView, papers);
    gtk_widget_class_bind_template_child(widget, FaganScopeView, documents);
    gtk_widget_class_bind_template_child(widget, FaganScopeView, reading);
    gtk_widget_class_bind_template_child(widget, FaganScopeView, left);
    gtk_widget_class_bind_template_child(widget, FaganScopeView, progress);
    gtk_widget_class_bind_template_child(widget, FaganScopeView, timer);
    gtk_widget_class_bind_template_callback(widget, on_part_activated);
    gtk_widget_class_bind_template_callback(widget, on_part_selected);
}

static void fagan_scope_view_init(FaganScopeView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->desk = desk_new();
    fagan_card_list_describe(self->parts, _("Scope"), "");
}
