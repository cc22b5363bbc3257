#include "widgets/shaded-text.h"

#include "shell/preferences.h"

struct _FaganShadedText {
    GtkSourceView parent;
    GArray *runs[N_SHADES]; /* Place */
    InlineNotes *notes;
};

G_DEFINE_FINAL_TYPE(FaganShadedText, fagan_shaded_text, GTK_SOURCE_TYPE_VIEW)

void fagan_shaded_text_clear(FaganShadedText *self, Shade shade)
{
    g_array_set_size(self->runs[shade], 0);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

InlineNotes *fagan_shaded_text_notes(FaganShadedText *self)
{
    return self->notes;
}

void fagan_shaded_text_add(FaganShadedText *self, Shade shade, int first, int last)
{
    const Place run = {NULL, first, last};

    if (first > 0 && last >= first)
        g_array_append_val(self->runs[shade], run);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static int line_at(GtkTextView *view, int y)
{
    GtkTextIter start;

    gtk_text_view_get_line_at_y(view, &start, y, NULL);
    return gtk_text_iter_get_line(&start) + 1;
}

static int edge_of(GtkTextView *view, int line, gboolean bottom)
{
    GtkTextIter start;
    int y = 0;
    int height = 0;

    gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &start, line - 1);
    gtk_text_view_get_line_yrange(view, &start, &y, &height);
    return bottom ? y + height : y;
}

static void paint(FaganShadedText *self, Shade shade, GtkSnapshot *snapshot)
{
    static const char *const colours[N_SHADES] = {"read_color",    "path_color",  "place_color",
                                                  "removed_color", "added_color", "outside_color"};
    GtkTextView *view = GTK_TEXT_VIEW(self);
    GdkRectangle sight;
    GdkRGBA colour;

    gtk_style_context_lookup_color(gtk_widget_get_style_context(GTK_WIDGET(self)), colours[shade],
                                   &colour);
    gtk_text_view_get_visible_rect(view, &sight);
    const int top_line = line_at(view, sight.y);
    const int bottom_line = line_at(view, sight.y + sight.height);
    for (guint i = 0; i < self->runs[shade]->len; i++) {
        const Place run = g_array_index(self->runs[shade], Place, i);
        if (run.last < top_line || run.first > bottom_line)
            continue;
        const int top = edge_of(view, MAX(run.first, top_line), FALSE);
        const int bottom = edge_of(view, MIN(run.last, bottom_line), TRUE);
        gtk_snapshot_append_color(snapshot, &colour,
                                  &GRAPHENE_RECT_INIT(sight.x, top, sight.width, bottom - top));
    }
}

static void snapshot_layer(GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot)
{
    GTK_TEXT_VIEW_CLASS(fagan_shaded_text_parent_class)->snapshot_layer(view, layer, snapshot);
    for (Shade shade = 0; shade < N_SHADES; shade++) {
        if ((shade == SHADE_OUTSIDE) == (layer == GTK_TEXT_VIEW_LAYER_ABOVE_TEXT))
            paint(FAGAN_SHADED_TEXT(view), shade, snapshot);
    }
    if (layer == GTK_TEXT_VIEW_LAYER_ABOVE_TEXT)
        inline_notes_paint(FAGAN_SHADED_TEXT(view)->notes, snapshot);
}

static void fagan_shaded_text_finalize(GObject *object)
{
    for (Shade shade = 0; shade < N_SHADES; shade++)
        g_array_unref(FAGAN_SHADED_TEXT(object)->runs[shade]);
    inline_notes_free(FAGAN_SHADED_TEXT(object)->notes);
    G_OBJECT_CLASS(fagan_shaded_text_parent_class)->finalize(object);
}

static void fagan_shaded_text_class_init(FaganShadedTextClass *class)
{
    G_OBJECT_CLASS(class)->finalize = fagan_shaded_text_finalize;
    GTK_TEXT_VIEW_CLASS(class)->snapshot_layer = snapshot_layer;
}

static void fagan_shaded_text_init(FaganShadedText *self)
{
    g_settings_bind(preferences(), "tab-width", self, "tab-width",
                    G_SETTINGS_BIND_GET | G_SETTINGS_BIND_NO_SENSITIVITY);
    self->notes = inline_notes_new(GTK_TEXT_VIEW(self));
    for (Shade shade = 0; shade < N_SHADES; shade++)
        self->runs[shade] = g_array_new(FALSE, FALSE, sizeof(Place));
}
