#include "rework/unified.h"

#include <gtksourceview/gtksource.h>

/* A line's number in each text; 0 in the one that lacks it. */
typedef struct {
    int old;
    int now;
    gboolean marked;
} Row;

typedef struct {
    const Source *before;
    const Source *after;
    Place marked;
    GString *text;
    GArray *rows;
    GArray *hunks; /* Hunk: the rows that are removed as `old`, and those that are added as `now` */
} Weave;

static void add_row(Weave *weave, int old, int now)
{
    const Row row = {old, now, old && old >= weave->marked.first && old <= weave->marked.last};
    g_autofree char *line = now ? source_line(weave->after, now) : source_line(weave->before, old);
    const char *sign = now ? "+" : "-";

    g_string_append_printf(weave->text, "%s %s\n", old && now ? " " : sign, line);
    g_array_append_val(weave->rows, row);
}

/* The hunks' lines count from the start of `from` and of `to`. */
static void weave_lines(Weave *weave, Place from, Place to, const GArray *hunks)
{
    int old = from.first;
    int now = to.first;

    for (guint i = 0; i < hunks->len; i++) {
        Hunk hunk = g_array_index(hunks, Hunk, i);

        while (old < from.first + hunk.old_first - 1)
            add_row(weave, old++, now++);
        hunk.old_first = (int)weave->rows->len + 1;
        hunk.new_first = hunk.old_first + hunk.old_count;
        for (int k = 0; k < hunk.old_count; k++)
            add_row(weave, old++, 0);
        for (int k = 0; k < hunk.new_count; k++)
            add_row(weave, 0, now++);
        g_array_append_val(weave->hunks, hunk);
    }
    while (old <= from.last && now <= to.last)
        add_row(weave, old++, now++);
}

/* Moves two places past what their lines have in common, towards `*_end`. */
static void skip_common(GtkTextIter *one, const GtkTextIter *one_end, GtkTextIter *other,
                        const GtkTextIter *other_end, int step)
{
    while (!gtk_text_iter_equal(one, one_end) && !gtk_text_iter_equal(other, other_end) &&
           gtk_text_iter_get_char(one) == gtk_text_iter_get_char(other)) {
        gtk_text_iter_forward_chars(one, step);
        gtk_text_iter_forward_chars(other, step);
    }
}

/* One character is easily missed in two lines that are otherwise alike. */
static void stress_difference(GtkTextBuffer *buffer, const int rows[2])
{
    GtkTextIter start[2];
    GtkTextIter end[2];
    GtkTextIter last[2];

    for (int i = 0; i < 2; i++) {
        gtk_text_buffer_get_iter_at_line_offset(buffer, &start[i], rows[i] - 1, 1);
        end[i] = start[i];
        gtk_text_iter_forward_to_line_end(&end[i]);
    }
    skip_common(&start[0], &end[0], &start[1], &end[1], 1);
    for (int i = 0; i < 2; i++) {
        last[i] = start[i];
        gtk_text_iter_backward_char(&last[i]);
        gtk_text_iter_backward_char(&end[i]);
    }
    skip_common(&end[0], &last[0], &end[1], &last[1], -1);
    for (int i = 0; i < 2; i++) {
        gtk_text_iter_forward_char(&end[i]);
        gtk_text_buffer_apply_tag_by_name(buffer, i ? "added" : "removed", &start[i], &end[i]);
    }
}

static void stress_differences(GtkTextBuffer *buffer, const GArray *hunks)
{
    for (guint i = 0; i < hunks->len; i++) {
        const Hunk hunk = g_array_index(hunks, Hunk, i);
        for (int k = 0; hunk.old_count == hunk.new_count && k < hunk.old_count; k++)
            stress_difference(buffer, (int[]){hunk.old_first + k, hunk.new_first + k});
    }
}

static void label_row(GtkSourceGutterRendererText *gutter, GObject *lines, guint line)
{
    const GArray *rows = g_object_get_data(G_OBJECT(gutter), "rows");
    const Row row = rows && line < rows->len ? g_array_index(rows, Row, line) : (Row){0};
    const int digits = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(gutter), "digits"));
    g_autofree char *text = g_strdup_printf(
        "%s%*.0d %*.0d", row.marked ? "<span color='#e01b24'><b>&gt;</b></span>" : " ", digits,
        row.old, digits, row.now);

    gtk_source_gutter_renderer_text_set_markup(gutter, text, -1);
}

static void number_rows(FaganSourceView *view, const Weave *weave)
{
    GtkSourceGutterRendererText *gutter = g_object_get_data(G_OBJECT(view), "numbers");
    const int digits =
        g_snprintf(NULL, 0, "%d", MAX(weave->before->n_lines, weave->after->n_lines));
    g_autofree char *widest = g_strnfill(2 * digits + 2, '0');
    int width = 0;

    g_object_set_data_full(G_OBJECT(gutter), "rows", g_array_ref(weave->rows),
                           (GDestroyNotify)g_array_unref);
    g_object_set_data(G_OBJECT(gutter), "digits", GINT_TO_POINTER(digits));
    gtk_source_gutter_renderer_text_measure(gutter, widest, &width, NULL);
    gtk_widget_set_size_request(GTK_WIDGET(gutter), width + 8, -1);
    gtk_widget_queue_draw(GTK_WIDGET(gutter));
}

/* The first row of the frozen lines or, where there are none, of the lines that were added. */
static int row_of(const GArray *rows, Place frozen, Place now)
{
    for (guint i = 0; i < rows->len; i++) {
        const Row row = g_array_index(rows, Row, i);
        if (frozen.first == 0 ? !row.old || !row.now
                              : row.marked || (frozen.last < frozen.first && row.now == now.first))
            return (int)i + 1;
    }
    return 1;
}

void unified_show(FaganSourceView *view, const RecordFile *file, Place frozen, Whereabouts now)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_autoptr(GArray) hunks = g_array_new(FALSE, FALSE, sizeof(Hunk));
    Weave weave = {file->frozen, now.source, frozen, g_string_new(NULL), rows, hunks};

    if (now.moved)
        weave_lines(&weave, now.moved->from, now.moved->to, now.moved->hunks);
    else
        weave_lines(&weave, (Place){NULL, 1, file->frozen->n_lines},
                    (Place){NULL, 1, now.source->n_lines}, file->hunks);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(weave.text);
    g_autoptr(Source) source = source_new(now.source->path, bytes);
    g_clear_pointer(&source->scan, scan_free); /* two texts in one have no complexity */

    const int row = row_of(rows, frozen, now.place);
    number_rows(view, &weave);
    fagan_source_view_show(view, source, (Place){NULL, row, row - 1});
    fagan_source_view_show_changes(view, hunks, FALSE);
    fagan_source_view_show_changes(view, hunks, TRUE);
    stress_differences(gtk_text_view_get_buffer(fagan_source_view_text(view)), hunks);
}

void unified_set_up(FaganSourceView *view)
{
    GtkSourceView *text = GTK_SOURCE_VIEW(fagan_source_view_text(view));
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(text));
    GtkSourceGutterRenderer *gutter = gtk_source_gutter_renderer_text_new();
    GtkSourceGutter *margin = gtk_source_view_get_gutter(text, GTK_TEXT_WINDOW_LEFT);

    gtk_source_view_set_show_line_numbers(text, FALSE);
    for (GtkWidget *other = gtk_widget_get_first_child(GTK_WIDGET(margin)); other;
         other = gtk_widget_get_next_sibling(other))
        gtk_widget_set_visible(other, FALSE);
    gtk_source_gutter_renderer_set_xpad(gutter, 4);
    gtk_source_gutter_insert(margin, gutter, 0);
    g_signal_connect(gutter, "query-data", G_CALLBACK(label_row), NULL);
    g_object_set_data(G_OBJECT(view), "numbers", gutter);
    gtk_text_buffer_create_tag(buffer, "removed", "background", "rgba(224,27,36,0.3)", NULL);
    gtk_text_buffer_create_tag(buffer, "added", "background", "rgba(46,194,126,0.4)", NULL);
}
