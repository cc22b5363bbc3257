#include "checklists/questions-view.h"

#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { MARGIN = 24, HANG = 34 };

/* Where a question is in the Markdown, and in the view. */
typedef struct {
    int source_line;
    int line;
} Anchor;

static void add_tags(GtkTextBuffer *buffer)
{
    g_autoptr(PangoTabArray) tabs =
        pango_tab_array_new_with_positions(1, TRUE, PANGO_TAB_LEFT, HANG);

    gtk_text_buffer_create_tag(buffer, "title", "scale", 1.6, "weight", PANGO_WEIGHT_ULTRABOLD,
                               "pixels-below-lines", 6, NULL);
    gtk_text_buffer_create_tag(buffer, "heading", "scale", 1.1, "weight", PANGO_WEIGHT_BOLD,
                               "pixels-above-lines", 20, NULL);
    gtk_text_buffer_create_tag(buffer, "question", "indent", -HANG, "tabs", tabs,
                               "pixels-above-lines", 9, NULL);
    gtk_text_buffer_create_tag(buffer, "source", "left-margin", MARGIN + HANG, "scale", 0.85,
                               "style", PANGO_STYLE_ITALIC, NULL);
}

GtkTextView *questions_view_new(void)
{
    GtkTextView *view =
        g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "cursor-visible", FALSE, "accepts-tab",
                     FALSE, "wrap-mode", GTK_WRAP_WORD_CHAR, "left-margin", MARGIN, "right-margin",
                     MARGIN, "top-margin", MARGIN, "bottom-margin", MARGIN, NULL);

    widget_name(GTK_WIDGET(view), _("Questions"));
    add_tags(gtk_text_view_get_buffer(view));
    gtk_text_buffer_set_enable_undo(gtk_text_view_get_buffer(view), FALSE);
    g_object_set_data_full(G_OBJECT(view), "anchors", g_array_new(FALSE, FALSE, sizeof(Anchor)),
                           (GDestroyNotify)g_array_unref);
    return view;
}

static void append(GtkTextBuffer *buffer, const char *text, const char *tag)
{
    g_autofree char *line = text && *text ? g_strconcat(text, "\n", NULL) : NULL;
    GtkTextIter end;

    gtk_text_buffer_get_end_iter(buffer, &end);
    if (line)
        gtk_text_buffer_insert_with_tags_by_name(buffer, &end, line, -1, tag, NULL);
}

void questions_view_show(GtkTextView *view, const Checklist *checklist)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    GArray *anchors = g_object_get_data(G_OBJECT(view), "anchors");

    gtk_text_buffer_set_text(buffer, "", 0);
    g_array_set_size(anchors, 0);
    if (!checklist)
        return;
    append(buffer, checklist->title, "title");
    append(buffer, checklist->about, NULL);
    for (guint i = 0; i < checklist->questions->len; i++) {
        g_autofree char *question =
            g_strdup_printf("%u.\t%s", i + 1, (const char *)checklist->questions->pdata[i]);

        append(buffer, checklist_heading_before(checklist, i), "heading");
        const Anchor anchor = {g_array_index(checklist->lines, int, i),
                               gtk_text_buffer_get_line_count(buffer) - 1};
        g_array_append_val(anchors, anchor);
        append(buffer, question, "question");
        append(buffer, checklist->sources->pdata[i], "source");
    }
    questions_view_follow(view, 0);
}

void questions_view_follow(GtkTextView *view, int line)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    const GArray *anchors = g_object_get_data(G_OBJECT(view), "anchors");
    int shown = 0;
    GtkTextIter place;

    for (guint i = 0; i < anchors->len && g_array_index(anchors, Anchor, i).source_line <= line;
         i++)
        shown = g_array_index(anchors, Anchor, i).line;
    gtk_text_buffer_get_iter_at_line(buffer, &place, shown);
    gtk_text_buffer_place_cursor(buffer, &place);
    gtk_text_view_scroll_to_mark(view, gtk_text_buffer_get_insert(buffer), 0.2, FALSE, 0, 0);
}
