#include "widgets/source-view.h"

#include "inspection/judge.h"
#include "widgets/heat-gutter.h"
#include "widgets/parts.h"
#include "widgets/shaded-text.h"

#include <glib/gi18n.h>

enum { TURN_MILLISECONDS = 8, STILL_TURNS = 8, EDITOR_MARGIN = 8, TEXT_PERCENT = 55 };

struct _FaganSourceView {
    AdwBin parent;
    GtkPaned *panes;
    GtkButton *toggle;
    GtkLabel *caption;
    GtkLabel *path;
    GtkStack *stack;
    GtkLabel *nothing;
    GtkTextView *view;
    GtkTextBuffer *buffer;
    FaganGutter *gutter;
    FaganHeatGutter *heat;
    FaganShadedText *shades; /* the view again */
    GtkOverlay *overlay;
    InlineNotes *notes;

    Source *source;
    guint scrolling;  /* the timeout */
    int still;        /* for how many turns it has had nothing to do */
    char *inspection; /* the baseline_key() of the frozen text on show, or NULL */
    gboolean seeks_cursor;
    gboolean seeks_editor;
    gboolean inline_notes;

    GtkWidget *editor;
    int editor_line;
    char *edited; /* an inline note's id */
};

G_DEFINE_FINAL_TYPE(FaganSourceView, fagan_source_view, ADW_TYPE_BIN)

/* Comments are inspected too, so they are easier to read here than in an editor. Their tag comes
 * with the first comment that is highlighted. */
static void colour_comments(FaganSourceView *self)
{
    const gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    GtkTextTagTable *tags = gtk_text_buffer_get_tag_table(self->buffer);
    GtkTextTag *comment = gtk_text_tag_table_lookup(tags, "gtksourceview:context-classes:comment");

    if (comment)
        g_object_set(comment, "foreground", dark ? "#adacb2" : "#5e5c64", NULL);
}

static void follow_colour_scheme(FaganSourceView *self)
{
    const gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());

    gtk_source_buffer_set_style_scheme(
        GTK_SOURCE_BUFFER(self->buffer),
        gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(),
                                                   dark ? "Adwaita-dark" : "Adwaita"));
    colour_comments(self);
}

static void set_source(FaganSourceView *self, Source *source)
{
    gtk_stack_set_visible_child_name(self->stack, "source");
    if (self->source && g_str_equal(self->source->path, source->path) &&
        g_str_equal(self->source->text, source->text))
        return;
    g_autofree char *path = g_utf8_make_valid(source->path, -1);
    g_clear_pointer(&self->source, source_unref);
    self->source = source_ref(source);
    gtk_label_set_text(self->path, path);
    fagan_gutter_set_source(self->gutter, source);
    fagan_shaded_text_clear(self->shades, SHADE_READ);
    inline_notes_reset(self->notes);
    self->editor_line = 0;
    gtk_widget_queue_allocate(GTK_WIDGET(self->overlay));

    /* The text's last line ending would show as one more line. */
    gtk_text_buffer_set_text(self->buffer, source->text, MAX((int)strlen(source->text) - 1, 0));
    gtk_source_buffer_set_language(GTK_SOURCE_BUFFER(self->buffer),
                                   gtk_source_language_manager_guess_language(
                                       gtk_source_language_manager_get_default(), path, NULL));
}

static gboolean editor_is_inline(FaganSourceView *self)
{
    return self->editor_line > 0 && gtk_widget_get_visible(self->editor);
}

/* A text view lays its lines out bit by bit, and its own scrolling is animated towards a place that
 * has moved by then. So the cursor's line is put in place again and again, until it stays there. */
static gboolean settle_scrolling(gpointer data)
{
    enum { LINES_ABOVE = 5 };
    FaganSourceView *self = data;
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view));
    GtkAdjustment *across = gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(self->view));
    const double page = gtk_adjustment_get_page_size(across);
    GtkTextMark *mark = gtk_text_buffer_get_insert(self->buffer);
    const double before = gtk_adjustment_get_value(scroll);
    GtkTextIter cursor;
    const int margin = gtk_text_view_get_top_margin(self->view);
    double wanted = before;
    GdkRectangle letter;
    int y = 0;
    int height = 0;

    gtk_text_buffer_get_iter_at_mark(self->buffer, &cursor, mark);
    gtk_text_view_get_line_yrange(self->view, &cursor, &y, &height);
    gtk_text_view_get_iter_location(self->view, &cursor, &letter);
    const double above = MIN(LINES_ABOVE * letter.height, gtk_adjustment_get_page_size(scroll) / 4);
    if (self->seeks_cursor)
        wanted = gtk_text_iter_is_start(&cursor) ? 0 : margin + y - above;
    if (self->seeks_editor && editor_is_inline(self))
        wanted = MAX(wanted, margin + inline_notes_room_top(self->notes) + EDITOR_MARGIN +
                                 gtk_widget_get_allocated_height(self->editor) -
                                 gtk_adjustment_get_page_size(scroll));
    if (height == 0)
        gtk_text_view_scroll_to_mark(self->view, mark, 0, TRUE, 0, 0);
    else
        gtk_adjustment_set_value(scroll, wanted);

    /* GTK 4.8 can leave a text that fits scrolled, while its adjustment says that it is not. */
    g_signal_emit_by_name(scroll, "value-changed");
    if (self->seeks_cursor)
        gtk_adjustment_set_value(across, letter.x < page || page == 0 ? 0 : letter.x - page / 2);
    self->still = height > 0 && gtk_adjustment_get_value(scroll) == before ? self->still + 1 : 0;
    if (self->still < STILL_TURNS && gtk_widget_get_mapped(GTK_WIDGET(self->view)))
        return G_SOURCE_CONTINUE;
    self->scrolling = 0;
    self->seeks_cursor &= self->still < STILL_TURNS;
    return G_SOURCE_REMOVE;
}

static void resume_scrolling(FaganSourceView *self)
{
    if (!self->scrolling && self->still < STILL_TURNS)
        self->scrolling = g_timeout_add(TURN_MILLISECONDS, settle_scrolling, self);
}

static void seek_cursor(FaganSourceView *self)
{
    self->seeks_cursor = TRUE;
    self->seeks_editor = FALSE;
    self->still = 0;
    resume_scrolling(self);
}

static void go_to_line(FaganSourceView *self, int line)
{
    GtkTextIter start;

    gtk_text_buffer_get_iter_at_line(self->buffer, &start, MAX(line - 1, 0));
    gtk_text_buffer_place_cursor(self->buffer, &start);
    seek_cursor(self);
}

void fagan_source_view_reveal_cursor(FaganSourceView *self)
{
    GdkRectangle sight;
    GdkRectangle cursor;

    gtk_text_view_get_visible_rect(self->view, &sight);
    gtk_text_view_get_cursor_locations(self->view, NULL, &cursor, NULL);
    if (cursor.y < sight.y || cursor.y + cursor.height > sight.y + sight.height ||
        cursor.x < sight.x || cursor.x > sight.x + sight.width)
        seek_cursor(self);
}

static void tint(FaganSourceView *self, Place place)
{
    fagan_shaded_text_clear(self->shades, SHADE_PLACE);
    fagan_shaded_text_add(self->shades, SHADE_PLACE, place.first, place.last);
}

void fagan_source_view_show(FaganSourceView *self, Source *source, Place place)
{
    set_source(self, source);
    go_to_line(self, place.first);
    tint(self, place);
}

void fagan_source_view_show_nothing(FaganSourceView *self, const char *reason)
{
    g_clear_pointer(&self->source, source_unref);
    gtk_label_set_text(self->path, "");
    gtk_label_set_text(self->nothing, reason);
    gtk_stack_set_visible_child_name(self->stack, "nothing");
    if (gtk_paned_get_end_child(self->panes) &&
        gtk_widget_get_mapped(gtk_paned_get_end_child(self->panes)))
        g_signal_emit_by_name(self, "moved");
}

/* The scope is in reading order. A file that is wholly outside it says so, and stays easy to read.
 */
static void veil_outside_scope(FaganSourceView *self, const Inspection *inspection)
{
    int next = 1;

    fagan_shaded_text_clear(self->shades, SHADE_OUTSIDE);
    for (guint i = 0; i < inspection->scope->len; i++) {
        const Place place = ((const ScopeItem *)inspection->scope->pdata[i])->place;
        if (g_strcmp0(place.path, self->source->path) != 0)
            continue;
        fagan_shaded_text_add(self->shades, SHADE_OUTSIDE, next, place.first - 1);
        next = MAX(next, place.last + 1);
    }
    g_autofree char *path = g_utf8_make_valid(self->source->path, -1);
    g_autofree char *title = g_strjoin(" · ", path, next > 1 ? NULL : _("outside the scope"), NULL);
    gtk_label_set_text(self->path, title);
    if (next > 1)
        fagan_shaded_text_add(self->shades, SHADE_OUTSIDE, next, self->source->n_lines);
}

static void mark_finding(FaganSourceView *self, const Finding *finding)
{
    const Dot graded = finding->severity == SEVERITY_MAJOR ? DOT_MAJOR : DOT_MINOR;

    if (g_strcmp0(finding->place.path, self->source->path) == 0)
        fagan_gutter_add_dot(self->gutter, finding->place.first,
                             finding->severity == UNSET ? DOT_REMARK : graded);
}

static void mark_findings(FaganSourceView *self, const Inspection *inspection)
{
    fagan_gutter_clear_dots(self->gutter);
    for (guint i = 0; i < inspection->notes->len; i++) {
        const Note *note = inspection->notes->pdata[i];
        if (note->state == NOTE_DRAFT || note->state == NOTE_OPEN)
            mark_finding(self, &note->finding);
    }
    for (guint i = 0; i < inspection->defects->len; i++)
        mark_finding(self, &((const Defect *)inspection->defects->pdata[i])->finding);
    inline_notes_show(self->notes, self->inline_notes ? inspection : NULL, self->source->path);
}

Place scope_item_start(const ScopeItem *item)
{
    return (Place){item->place.path, item->place.first, item->place.first};
}

char *baseline_key(const Inspection *inspection)
{
    const GPtrArray *revisions = inspection->revisions;
    const Entry *latest = inspection->plan;

    for (guint i = 0; i < revisions->len; i++) {
        if (act_of_entry(revisions->pdata[i]) == ACT_BASELINE)
            latest = revisions->pdata[i];
    }
    return g_strdup(latest->id);
}

void fagan_source_view_show_in(FaganSourceView *self, const Inspection *inspection, Source *source,
                               Place place)
{
    if (source)
        fagan_source_view_show(self, source, place);
    g_return_if_fail(self->source);
    g_free(self->inspection);
    self->inspection = baseline_key(inspection);
    veil_outside_scope(self, inspection);
    mark_findings(self, inspection);
}

void fagan_source_view_show_frozen(FaganSourceView *self, const Record *record, Place place)
{
    const Inspection *inspection = record->inspection;
    g_autofree char *key = baseline_key(inspection);

    if (!place.path && (!self->source || g_strcmp0(self->inspection, key) != 0))
        place = scope_item_start(inspection->scope->pdata[0]);
    fagan_source_view_show_in(self, inspection,
                              place.path ? record_file(record, place.path)->frozen : NULL, place);
}

void fagan_source_view_set_inline_notes(FaganSourceView *self, gboolean shown)
{
    self->inline_notes = shown;
}

void fagan_source_view_show_read(FaganSourceView *self, const GArray *read)
{
    fagan_gutter_tick(self->gutter, read);
    fagan_shaded_text_clear(self->shades, SHADE_READ);
    for (guint i = 0; self->source && i < read->len; i++) {
        const Place place = g_array_index(read, Place, i);
        if (g_str_equal(place.path, self->source->path))
            fagan_shaded_text_add(self->shades, SHADE_READ, place.first, place.last);
    }
}

/* The editor lies over the text view. Inside it, it would share the view's keys and its font. */
static gboolean position_editor(FaganSourceView *self, GtkWidget *editor, GdkRectangle *area)
{
    const int foot = gtk_widget_get_height(GTK_WIDGET(self->overlay)) - EDITOR_MARGIN;
    const int right = gtk_widget_get_width(GTK_WIDGET(self->overlay)) - EDITOR_MARGIN;
    GdkRectangle sight;
    int least = 0;

    gtk_text_view_get_visible_rect(self->view, &sight);
    gtk_widget_measure(editor, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
    area->width = MAX(sight.width - 2 * EDITOR_MARGIN, least);
    area->x = MAX(right - area->width, 0);
    gtk_widget_measure(editor, GTK_ORIENTATION_VERTICAL, area->width, NULL, &area->height, NULL,
                       NULL);
    inline_notes_make_room(self->notes, self->editor_line, area->height, self->edited);
    area->y = self->editor_line ? inline_notes_room_top(self->notes) - sight.y : foot;
    area->y = MAX(MIN(area->y, foot - area->height), 0);
    return TRUE;
}

static void move_editor(FaganSourceView *self)
{
    if (editor_is_inline(self))
        gtk_widget_queue_allocate(GTK_WIDGET(self->overlay));
}

static void give_room_back(FaganSourceView *self)
{
    inline_notes_make_room(self->notes, 0, 0, NULL);
}

void fagan_source_view_place_editor(FaganSourceView *self, GtkWidget *editor, int line,
                                    const char *id)
{
    if (!self->editor) {
        self->editor = editor;
        gtk_overlay_add_overlay(self->overlay, editor);
        g_signal_connect_swapped(editor, "hide", G_CALLBACK(give_room_back), self);
    }
    self->editor_line = line;
    g_free(self->edited);
    self->edited = g_strdup(id);
    gtk_widget_queue_allocate(GTK_WIDGET(self->overlay));
    self->seeks_editor = TRUE;
    self->still = 0;
    resume_scrolling(self);
}

void fagan_source_view_put_cursor(FaganSourceView *self, int line)
{
    GtkTextIter start;

    gtk_text_buffer_get_iter_at_line(self->buffer, &start, MAX(line - 1, 0));
    gtk_text_buffer_place_cursor(self->buffer, &start);
    fagan_source_view_reveal_cursor(self);
}

/* Once the aside is laid out, since the page may give more room for it. */
static gboolean share_width(GtkWidget *widget, GdkFrameClock *clock, gpointer first_frame)
{
    if (gdk_frame_clock_get_frame_counter(clock) <= (gint64)GPOINTER_TO_SIZE(first_frame))
        return G_SOURCE_CONTINUE;
    gtk_paned_set_position(FAGAN_SOURCE_VIEW(widget)->panes,
                           gtk_widget_get_width(widget) * TEXT_PERCENT / 100);
    return G_SOURCE_REMOVE;
}

static void on_aside_shown(GtkWidget *widget)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);

    if (clock)
        gtk_widget_add_tick_callback(widget, share_width,
                                     GSIZE_TO_POINTER(gdk_frame_clock_get_frame_counter(clock) + 1),
                                     NULL);
}

void fagan_source_view_set_aside(FaganSourceView *self, GtkWidget *aside, const char *label)
{
    GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());

    gtk_paned_set_end_child(self->panes, aside);
    g_signal_connect_swapped(aside, "show", G_CALLBACK(on_aside_shown), self);
    g_object_set(self->toggle, "label", label, "visible", TRUE, NULL);
    g_object_bind_property(self->toggle, "active", aside, "visible", G_BINDING_SYNC_CREATE);
    gtk_shortcut_controller_set_scope(keys, GTK_SHORTCUT_SCOPE_MANAGED);
    gtk_shortcut_controller_add_shortcut(keys,
                                         gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_F9, 0),
                                                          g_object_ref(gtk_activate_action_get())));
    gtk_widget_add_controller(GTK_WIDGET(self->toggle), GTK_EVENT_CONTROLLER(keys));
}

void fagan_source_view_sign(FaganSourceView *self, int line, Sign sign)
{
    fagan_gutter_add_sign(self->gutter, line, sign);
    if (sign != SIGN_FINDING)
        fagan_shaded_text_add(self->shades, SHADE_PATH, line, line);
}

void fagan_source_view_clear_signs(FaganSourceView *self)
{
    fagan_gutter_clear_signs(self->gutter);
    fagan_shaded_text_clear(self->shades, SHADE_PATH);
}

void fagan_source_view_show_results(FaganSourceView *self, json_t *results)
{
    fagan_heat_gutter_show(self->heat, results);
}

void fagan_source_view_show_survivors(FaganSourceView *self, json_t *survivors)
{
    inline_notes_show_survivors(self->notes, survivors);
}

Source *fagan_source_view_source(FaganSourceView *self)
{
    return self->source;
}

GtkTextView *fagan_source_view_text(FaganSourceView *self)
{
    return self->view;
}

static void on_pressed(FaganSourceView *self, int presses, double x, double y, GtkGesture *click)
{
    const GdkModifierType keys =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(click));
    GtkTextIter at;
    int across = 0;
    int down = 0;

    gtk_text_view_window_to_buffer_coords(self->view, GTK_TEXT_WINDOW_WIDGET, (int)x, (int)y,
                                          &across, &down);
    g_autofree char *id = g_strdup(inline_notes_at(self->notes, down));
    if (!id && !(keys & GDK_CONTROL_MASK &&
                 gtk_text_view_get_iter_at_location(self->view, &at, across, down)))
        return;
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
    if (!id)
        gtk_text_buffer_place_cursor(self->buffer, &at);
    g_signal_emit_by_name(self, id ? "chosen" : "followed", id, presses);
}

void fagan_source_view_show_changes(FaganSourceView *self, const GArray *hunks, gboolean added)
{
    const Shade shade = added ? SHADE_ADDED : SHADE_REMOVED;

    fagan_shaded_text_clear(self->shades, shade);
    for (guint i = 0; hunks && i < hunks->len; i++) {
        const Hunk *hunk = &g_array_index(hunks, Hunk, i);
        const int first = added ? hunk->new_first : hunk->old_first;
        fagan_shaded_text_add(self->shades, shade, first,
                              first + (added ? hunk->new_count : hunk->old_count) - 1);
    }
}

void fagan_source_view_set_caption(FaganSourceView *self, const char *caption)
{
    label_show(self->caption, caption);
    widget_name(GTK_WIDGET(self->view), caption);
}

Place fagan_source_view_selection(FaganSourceView *self)
{
    GtkTextIter start;
    GtkTextIter end;

    if (!self->source)
        return (Place){0};
    if (gtk_text_buffer_get_selection_bounds(self->buffer, &start, &end) &&
        gtk_text_iter_starts_line(&end))
        gtk_text_iter_backward_char(&end);
    return (Place){self->source->path, gtk_text_iter_get_line(&start) + 1,
                   gtk_text_iter_get_line(&end) + 1};
}

static void on_mark_set(FaganSourceView *self, GtkTextIter *at, GtkTextMark *mark)
{
    if (!self->source || (mark != gtk_text_buffer_get_insert(self->buffer) &&
                          mark != gtk_text_buffer_get_selection_bound(self->buffer)))
        return;
    tint(self, fagan_source_view_selection(self));
    if (self->inline_notes && gtk_text_iter_is_start(at) &&
        !gtk_text_buffer_get_has_selection(self->buffer))
        seek_cursor(self); /* the view itself would stop short of the notes on the whole file */
    g_signal_emit_by_name(self, "moved");
}

static void fagan_source_view_finalize(GObject *object)
{
    FaganSourceView *self = FAGAN_SOURCE_VIEW(object);

    g_clear_pointer(&self->source, source_unref);
    g_clear_handle_id(&self->scrolling, g_source_remove);
    g_free(self->inspection);
    g_free(self->edited);
    G_OBJECT_CLASS(fagan_source_view_parent_class)->finalize(object);
}

static void fagan_source_view_class_init(FaganSourceViewClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_source_view_finalize;
    g_signal_new("moved", FAGAN_TYPE_SOURCE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("followed", FAGAN_TYPE_SOURCE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("chosen", FAGAN_TYPE_SOURCE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_INT);
    g_type_ensure(FAGAN_TYPE_SHADED_TEXT);
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "widgets/source-view.ui");
    gtk_widget_class_bind_template_child(widget, FaganSourceView, panes);
    gtk_widget_class_bind_template_child(widget, FaganSourceView, toggle);
    gtk_widget_class_bind_template_child(widget, FaganSourceView, caption);
    gtk_widget_class_bind_template_child(widget, FaganSourceView, path);
    gtk_widget_class_bind_template_child(widget, FaganSourceView, stack);
    gtk_widget_class_bind_template_child(widget, FaganSourceView, nothing);
    gtk_widget_class_bind_template_child(widget, FaganSourceView, view);
    gtk_widget_class_bind_template_child(widget, FaganSourceView, overlay);
    gtk_widget_class_bind_template_callback(widget, on_pressed);
    gtk_widget_class_bind_template_callback(widget, position_editor);
}

/* A number stands beside its line's text, and not in the middle of the space below that. */
static void raise_line_numbers(GtkSourceGutter *gutter)
{
    for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(gutter)); child;
         child = gtk_widget_get_next_sibling(child))
        gtk_source_gutter_renderer_set_yalign(GTK_SOURCE_GUTTER_RENDERER(child), 0);
}

static void fagan_source_view_init(FaganSourceView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->buffer = gtk_text_view_get_buffer(self->view);
    gtk_text_buffer_set_enable_undo(self->buffer, FALSE);
    self->shades = FAGAN_SHADED_TEXT(self->view);
    self->gutter = g_object_new(FAGAN_TYPE_GUTTER, NULL);
    self->notes = fagan_shaded_text_notes(self->shades);
    GtkSourceGutter *gutter =
        gtk_source_view_get_gutter(GTK_SOURCE_VIEW(self->view), GTK_TEXT_WINDOW_LEFT);
    gtk_source_gutter_insert(gutter, GTK_SOURCE_GUTTER_RENDERER(self->gutter), 0);
    self->heat = g_object_new(FAGAN_TYPE_HEAT_GUTTER, NULL);
    gtk_source_gutter_insert(gutter, GTK_SOURCE_GUTTER_RENDERER(self->heat), 1);
    raise_line_numbers(gutter);
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view));
    g_signal_connect_object(scroll, "value-changed", G_CALLBACK(move_editor), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(scroll, "changed", G_CALLBACK(move_editor), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(gtk_text_buffer_get_tag_table(self->buffer), "tag-added",
                            G_CALLBACK(colour_comments), self, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->view, "map", G_CALLBACK(resume_scrolling), self);
    g_signal_connect_object(self->buffer, "mark-set", G_CALLBACK(on_mark_set), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(follow_colour_scheme), self, G_CONNECT_SWAPPED);
    follow_colour_scheme(self);
}
