#include "preparation/search-bar.h"

#include "inspection/wording.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

struct _FaganSearchBar {
    AdwBin parent;
    GtkEditable *entry;
    GtkLabel *count;

    FaganSession *session;
    FaganSourceView *source;
    GtkTextBuffer *buffer;
    GtkSourceSearchContext *search;
};

G_DEFINE_FINAL_TYPE(FaganSearchBar, fagan_search_bar, ADW_TYPE_BIN)

static gboolean has_capitals(const char *text)
{
    g_autofree char *small = g_utf8_strdown(text, -1);

    return !g_str_equal(small, text);
}

static gboolean source_holds(const Source *source, const char *text)
{
    if (has_capitals(text))
        return strstr(source->text, text) != NULL;
    g_autofree char *small = in_lower_case(source->text);
    g_autofree char *sought = in_lower_case(text); /* which changes “µ” and “ς” */

    return strstr(small, sought) != NULL;
}

/* The scope's next file in that direction that holds the text, other than the one on show. */
static Source *other_file(FaganSearchBar *self, int direction)
{
    const Record *record = fagan_session_record(self->session);
    const GPtrArray *scope = record->inspection->scope;
    const char *here = fagan_source_view_source(self->source)->path;
    Source *wrapped = NULL;
    const Source *tried = NULL;

    for (guint i = 0; i < scope->len; i++) {
        const ScopeItem *item = scope->pdata[direction > 0 ? i : scope->len - 1 - i];
        Source *source = record_file(record, item->place.path)->frozen;
        const int order = strcmp(source->path, here);
        if (source == tried || order == 0)
            continue;
        tried = source;
        if (!source_holds(source, gtk_editable_get_text(self->entry)))
            continue;
        if ((order > 0) == (direction > 0))
            return source;
        wrapped = wrapped ? wrapped : source;
    }
    return wrapped;
}

static void show_count(FaganSearchBar *self)
{
    const int count = gtk_source_search_context_get_occurrences_count(self->search);
    GtkTextIter start;
    GtkTextIter end;

    if (count < 0 || !fagan_session_record(self->session))
        return;
    gtk_text_buffer_get_selection_bounds(self->buffer, &start, &end);
    const int at = gtk_source_search_context_get_occurrence_position(self->search, &start, &end);
    g_autofree char *words =
        at > 0 ? g_strdup_printf(_("%d of %d"), at, count) : g_strdup_printf(_("%d found"), count);
    if (!*gtk_editable_get_text(self->entry) || !gtk_widget_get_visible(GTK_WIDGET(self)))
        gtk_label_set_text(self->count, "");
    else if (count == 0)
        gtk_label_set_text(self->count,
                           other_file(self, 1) ? _("In another file") : _("Not found"));
    else
        gtk_label_set_text(self->count, words);
}

/* Selects the nearest match, unless that means going round and one `may_wrap` not. */
static gboolean select_match(FaganSearchBar *self, const GtkTextIter *from, int direction,
                             gboolean may_wrap)
{
    gboolean wrapped = FALSE;
    GtkTextIter start;
    GtkTextIter end;

    if (!(direction > 0 ? gtk_source_search_context_forward : gtk_source_search_context_backward)(
            self->search, from, &start, &end, &wrapped) ||
        (wrapped && !may_wrap))
        return FALSE;
    gtk_text_buffer_select_range(self->buffer, &start, &end);
    fagan_source_view_reveal_cursor(self->source);
    return TRUE;
}

void fagan_search_bar_step(FaganSearchBar *self, int direction)
{
    GtkTextIter start;
    GtkTextIter end;

    if (!*gtk_editable_get_text(self->entry))
        return;
    gtk_text_buffer_get_selection_bounds(self->buffer, &start, &end);
    if (!select_match(self, direction > 0 ? &end : &start, direction, FALSE)) {
        Source *other = other_file(self, direction);
        if (other)
            fagan_source_view_show_frozen(self->source, fagan_session_record(self->session),
                                          (Place){other->path, 1, 1});
        gtk_text_buffer_get_bounds(self->buffer, &start, &end);
        select_match(self, direction > 0 ? &start : &end, direction, TRUE);
    }
    show_count(self);
}

static void on_typed(FaganSearchBar *self)
{
    GtkSourceSearchSettings *settings = gtk_source_search_context_get_settings(self->search);
    const char *text = gtk_editable_get_text(self->entry);
    GtkTextIter start;
    GtkTextIter end;

    gtk_source_search_settings_set_case_sensitive(settings, has_capitals(text));
    gtk_source_search_settings_set_search_text(settings, text);
    gtk_text_buffer_get_selection_bounds(self->buffer, &start, &end);
    if (!select_match(self, &start, 1, TRUE))
        gtk_text_buffer_place_cursor(self->buffer, &start);
    show_count(self);
}

static void close_bar(FaganSearchBar *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(fagan_source_view_text(self->source)));
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
    gtk_source_search_context_set_highlight(self->search, FALSE);
}

static void go_forward(FaganSearchBar *self)
{
    fagan_search_bar_step(self, 1);
}

void fagan_search_bar_open(FaganSearchBar *self)
{
    GtkTextIter start;
    GtkTextIter end;

    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    gtk_source_search_context_set_highlight(self->search, TRUE);
    if (gtk_text_buffer_get_selection_bounds(self->buffer, &start, &end) &&
        gtk_text_iter_get_line(&start) == gtk_text_iter_get_line(&end) &&
        gtk_source_search_context_get_occurrence_position(self->search, &start, &end) <= 0) {
        g_autofree char *selected = gtk_text_iter_get_text(&start, &end);
        gtk_editable_set_text(self->entry, selected);
    }
    gtk_widget_grab_focus(GTK_WIDGET(self->entry));
    gtk_editable_select_region(self->entry, 0, -1);
    show_count(self);
}

void fagan_search_bar_connect(FaganSearchBar *self, FaganSession *session, FaganSourceView *source)
{
    self->session = session;
    self->source = source;
    self->buffer = gtk_text_view_get_buffer(fagan_source_view_text(source));
    self->search = gtk_source_search_context_new(GTK_SOURCE_BUFFER(self->buffer), NULL);
    gtk_source_search_settings_set_wrap_around(gtk_source_search_context_get_settings(self->search),
                                               TRUE);
    g_signal_connect_object(self->search, "notify::occurrences-count", G_CALLBACK(show_count), self,
                            G_CONNECT_SWAPPED);
}

static void fagan_search_bar_dispose(GObject *object)
{
    g_clear_object(&FAGAN_SEARCH_BAR(object)->search);
    G_OBJECT_CLASS(fagan_search_bar_parent_class)->dispose(object);
}

static void fagan_search_bar_class_init(FaganSearchBarClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = fagan_search_bar_dispose;
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "preparation/search-bar.ui");
    gtk_widget_class_bind_template_child(widget, FaganSearchBar, entry);
    gtk_widget_class_bind_template_child(widget, FaganSearchBar, count);
    gtk_widget_class_bind_template_callback(widget, close_bar);
    gtk_widget_class_bind_template_callback(widget, go_forward);
    gtk_widget_class_bind_template_callback(widget, on_typed);
}

static void fagan_search_bar_init(FaganSearchBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
