#include "report/dot.h"

#include "inspection/row.h"
#include "report/explanation.h"
#include "report/heat.h"

static constexpr int MOST_LETTERS = 34;
static constexpr int MOST_LABEL = 22;
static constexpr guint MOST_LINES = 5;
static constexpr double INCH = 72;
static constexpr guint QUICK_FROM = 120; /* edges, past which Graphviz is told to try less hard */

static void append_cut(GString *out, const char *text, int most)
{
    const gboolean cut = g_utf8_strlen(text, -1) > most;

    g_string_append_len(out, text, cut ? g_utf8_offset_to_pointer(text, most - 1) - text : -1);
    g_string_append(out, cut ? "…" : "");
}

char *arrow_text(const json_t *edge)
{
    GString *text = g_string_new(NULL);

    append_cut(text, row_text(edge, "label"), MOST_LABEL);
    return g_string_free(text, FALSE);
}

static char *box_text(const json_t *node, int most_letters, guint most_lines)
{
    g_auto(GStrv) lines = g_strsplit(row_text(node, "text"), "\n", 0);
    const guint count = g_strv_length(lines);
    GString *text = g_string_new(NULL);
    const int indent = snprintf(NULL, 0, "%d", row_number(node, "line"));

    g_string_printf(text, "%d ", row_number(node, "line"));
    for (guint i = 0; i < count; i++) {
        if (count > most_lines && i >= most_lines - 1 && i + 1 < count)
            continue;
        if (i > 0)
            g_string_append_printf(text, "\n%*s ", indent, "");
        append_cut(text, count > most_lines && i == most_lines - 2 ? "…" : lines[i], most_letters);
    }
    return g_string_free(text, FALSE);
}

/* Graphviz reads both backslashes and HTML's entities in a label. */
static void append_quoted(GString *out, const char *text, const char *ending)
{
    g_autoptr(GString) quoted = g_string_new(text);

    g_string_replace(quoted, "\\", "\\\\", 0);
    g_string_replace(quoted, "\"", "\\\"", 0);
    g_string_replace(quoted, "&", "&amp;", 0);
    g_string_replace(quoted, "\n", "\\l", 0);
    g_string_append_printf(out, "\"%s%s\"", quoted->str, ending);
}

static GString *dot_new(const json_t *answer)
{
    GString *out = g_string_new("digraph flow {\n  graph [nodesep=0.25, ranksep=0.2];\n");

    if (row_count(answer, "edges") > QUICK_FROM)
        g_string_append(out, "  graph [nslimit=2, mclimit=0.2];\n");
    return out;
}

/* What never ran is red, and the rest is greener the more it did. */
static void append_heat(GString *out, gint64 count, gint64 most)
{
    g_autofree char *label = count >= 0 ? count_abridge(count) : NULL;
    const int shade = 0xf0 - (int)(0x60 * count_heat(count, most));

    if (count == 0)
        g_string_append(out,
                        ", style=\"rounded,filled\", fillcolor=\"#f9d0d0\", color=\"#c01c28\"");
    else if (count > 0)
        g_string_append_printf(out, ", style=\"rounded,filled\", fillcolor=\"#%02xf0%02x\"",
                               shade - 0x10, shade - 0x08);
    if (label)
        g_string_append_printf(out, ", xlabel=\"%s×\"", label);
}

char *dot_of_graph(const json_t *answer)
{
    GString *out = dot_new(answer);
    g_autofree char *summary = explanation_summary(answer);
    g_autofree char *caption = g_strdup_printf("%s:%s\n%s", row_text(answer, "path"),
                                               row_text(answer, "function"), summary);
    const gint64 most = count_most(json_object_get(answer, "nodes"));

    g_string_append(out, "  graph [fontname=\"sans-serif\", fontsize=11, labelloc=t, label=");
    append_quoted(out, caption, "\\l");
    g_string_append(out, "];\n  node [shape=box, fontname=monospace, fontsize=10, height=0.3];\n  "
                         "edge [fontname=monospace, fontsize=9, arrowsize=0.7];\n");
    for (size_t i = 0; i < row_count(answer, "nodes"); i++) {
        const json_t *node = row_item(answer, "nodes", i);
        const char *kind = row_text(node, "kind");
        g_autofree char *text = box_text(node, 2 * MOST_LETTERS, G_MAXUINT);

        g_string_append_printf(out, "  %zu [label=", i);
        append_quoted(out, text, "\\l");
        if (!g_str_equal(kind, "statements"))
            g_string_append(out, *kind == 'e'
                                     ? ", style=\"rounded,bold\""
                                     : ", style=\"rounded,filled\", fillcolor=\"#e4eefb\"");
        append_heat(out, count_of(node), most);
        g_string_append(out, "];\n");
    }
    for (size_t i = 0; i < row_count(answer, "edges"); i++) {
        const json_t *edge = row_item(answer, "edges", i);

        g_string_append_printf(out, "  %d -> %d [label=", row_number(edge, "from"),
                               row_number(edge, "to"));
        append_quoted(
            out, g_str_equal(row_text(edge, "kind"), "stop") ? "stops" : row_text(edge, "label"),
            "");
        g_string_append(out, count_of(edge) == 0 ? ", color=\"#c01c28\"" : "");
        g_string_append(out, g_str_equal(row_text(edge, "kind"), "false") ? ", style=dashed];\n"
                                                                          : "];\n");
    }
    return g_string_free(g_string_append(out, "}\n"), FALSE);
}

static Point size_of_text(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    glong widest = 0;

    for (GStrv line = lines; *line; line++)
        widest = MAX(widest, g_utf8_strlen(*line, -1));
    return (Point){(double)widest * GRAPH_LETTER + 18, g_strv_length(lines) * GRAPH_LINE + 8};
}

/* Sizes are in thousandths, since a locale may write a fraction with a comma. An edge's number goes
 * as its colour, which the plain format gives back. */
char *dot_of_shapes(const json_t *answer)
{
    GString *out = dot_new(answer);

    g_string_append(out,
                    "  node [shape=box, fixedsize=true, label=\"\"];\n  edge [arrowsize=0.7];\n");
    for (size_t i = 0; i < row_count(answer, "nodes"); i++) {
        g_autofree char *text = box_text(row_item(answer, "nodes", i), MOST_LETTERS, MOST_LINES);
        const Point size = size_of_text(text);

        g_string_append_printf(out, "  %zu [width=\"%de-3\", height=\"%de-3\"];\n", i,
                               (int)(size.x * 1000 / INCH), (int)(size.y * 1000 / INCH));
    }
    for (size_t i = 0; i < row_count(answer, "edges"); i++) {
        const json_t *edge = row_item(answer, "edges", i);
        g_autofree char *text = arrow_text(edge);

        g_string_append_printf(out, "  %d -> %d [color=\"#%06zx\"", row_number(edge, "from"),
                               row_number(edge, "to"), i);
        if (*text)
            g_string_append_printf(out,
                                   ", label=<<table border=\"0\" fixedsize=\"true\" width=\"%d\" "
                                   "height=\"14\"><tr><td></td></tr></table>>",
                                   (int)size_of_text(text).x - 10);
        g_string_append(out, "];\n");
    }
    return g_string_free(g_string_append(out, "}\n"), FALSE);
}

static Point point_at(const Layout *layout, GStrv words)
{
    return (Point){g_ascii_strtod(words[0], NULL) * INCH,
                   layout->size.y - g_ascii_strtod(words[1], NULL) * INCH};
}

/* edge TAIL HEAD N X1 Y1 ... [LABEL X Y] STYLE COLOUR */
static void read_arrow(const Layout *layout, GStrv words, guint count)
{
    const guint64 points = g_ascii_strtoull(words[3], NULL, 10);
    const guint64 index =
        g_ascii_strtoull(words[count - 1] + strspn(words[count - 1], "\"#"), NULL, 16);

    if (index >= layout->arrows->len || points > (count - 6) / 2)
        return;
    GraphArrow *arrow = &g_array_index(layout->arrows, GraphArrow, index);
    for (guint i = 0; i < points; i++) {
        const Point point = point_at(layout, words + 4 + 2 * (gsize)i);
        g_array_append_val(arrow->points, point);
    }
    arrow->label = point_at(layout, words + count - 4);
}

Layout *layout_read(const json_t *answer, const char *plain)
{
    g_autoptr(GString) whole = g_string_new(plain);
    Layout *layout = g_atomic_rc_box_new0(Layout);

    layout->boxes = g_array_new(FALSE, FALSE, sizeof(GraphBox));
    layout->arrows = g_array_new(FALSE, FALSE, sizeof(GraphArrow));
    for (size_t i = 0; i < row_count(answer, "nodes"); i++) {
        GraphBox box = {.text = box_text(row_item(answer, "nodes", i), MOST_LETTERS, MOST_LINES)};
        box.size = size_of_text(box.text);
        g_array_append_val(layout->boxes, box);
    }
    for (size_t i = 0; i < row_count(answer, "edges"); i++)
        g_array_append_val(layout->arrows,
                           ((GraphArrow){.points = g_array_new(FALSE, FALSE, sizeof(Point))}));
    g_string_replace(whole, "\\\n", "", 0);
    g_auto(GStrv) lines = g_strsplit(whole->str, "\n", 0);
    for (GStrv line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", 0);
        const guint count = g_strv_length(words);

        if (count == 4 && g_str_equal(words[0], "graph"))
            layout->size = (Point){g_ascii_strtod(words[2], NULL) * INCH,
                                   g_ascii_strtod(words[3], NULL) * INCH};
        else if (count > 4 && g_str_equal(words[0], "node") &&
                 g_ascii_strtoull(words[1], NULL, 10) < layout->boxes->len)
            g_array_index(layout->boxes, GraphBox, g_ascii_strtoull(words[1], NULL, 10)).centre =
                point_at(layout, words + 2);
        else if (count > 6 && g_str_equal(words[0], "edge"))
            read_arrow(layout, words, count);
    }
    return layout;
}

static void layout_clear(gpointer data)
{
    const Layout *layout = data;

    for (guint i = 0; i < layout->boxes->len; i++)
        g_free(g_array_index(layout->boxes, GraphBox, i).text);
    for (guint i = 0; i < layout->arrows->len; i++)
        g_array_unref(g_array_index(layout->arrows, GraphArrow, i).points);
    g_array_unref(layout->boxes);
    g_array_unref(layout->arrows);
}

Layout *layout_ref(Layout *layout)
{
    return g_atomic_rc_box_acquire(layout);
}

void layout_unref(Layout *layout)
{
    g_atomic_rc_box_release_full(layout, layout_clear);
}
