#include "testing/criteria-chart.h"

#include "inspection/row.h"
#include "metrics/criteria.h"

#include <glib/gi18n.h>

// clang-format off
static const struct {
    const char *label; /* or else its name */
    int column;
    int row;
} places[N_CRITERIA] = {
    [COVER_PATHS] = {NULL, 2, 0},
    [COVER_DU_PATHS] = {NULL, 1, 1},
    [COVER_BASIS] = {NULL, 3, 1},
    [COVER_USES] = {NULL, 1, 2},
    [COVER_C_SOME_P] = {"all-c/some-p", 0, 3},
    [COVER_P_SOME_C] = {"all-p/some-c", 2, 3},
    [COVER_C_USES] = {NULL, 0, 4},
    [COVER_DEFS] = {NULL, 1, 4},
    [COVER_P_USES] = {NULL, 2, 4},
    [COVER_MULTIPLE] = {NULL, 4, 2},
    [COVER_MCDC] = {NULL, 4, 3},
    [COVER_DECISION_CONDITION] = {"decision/cond.", 4, 4},
    [COVER_CONDITION] = {NULL, 4, 5},
    [COVER_DECISION] = {NULL, 3, 5},
    [COVER_STATEMENT] = {NULL, 3, 6},
    [COVER_FUNCTION] = {NULL, 3, 7},
    [COVER_RELATIONAL] = {NULL, 0, 6},
    [COVER_LOOP] = {NULL, 1, 6},
    [COVER_CLASSES] = {NULL, 0, 7},
    [COVER_BOUNDARIES] = {NULL, 1, 7},
};

static const Criterion subsumes[][2] = {
    {COVER_PATHS, COVER_DU_PATHS}, {COVER_PATHS, COVER_BASIS}, {COVER_DU_PATHS, COVER_USES},
    {COVER_USES, COVER_C_SOME_P}, {COVER_USES, COVER_P_SOME_C},
    {COVER_C_SOME_P, COVER_C_USES}, {COVER_C_SOME_P, COVER_DEFS},
    {COVER_P_SOME_C, COVER_DEFS}, {COVER_P_SOME_C, COVER_P_USES},
    {COVER_P_USES, COVER_DECISION}, {COVER_BASIS, COVER_DECISION},
    {COVER_MULTIPLE, COVER_MCDC}, {COVER_MCDC, COVER_DECISION_CONDITION},
    {COVER_DECISION_CONDITION, COVER_CONDITION}, {COVER_DECISION_CONDITION, COVER_DECISION},
    {COVER_DECISION, COVER_STATEMENT}, {COVER_STATEMENT, COVER_FUNCTION},
};
// clang-format on

static graphene_rect_t bounds_of(GtkGrid *grid, Criterion criterion)
{
    graphene_rect_t bounds = {};

    return gtk_widget_compute_bounds(
               gtk_grid_get_child_at(grid, places[criterion].column, places[criterion].row),
               GTK_WIDGET(grid), &bounds)
               ? bounds
               : (graphene_rect_t){};
}

static void draw_lines(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer grid)
{
    GdkRGBA ink;

    gtk_style_context_get_color(gtk_widget_get_style_context(grid), &ink);
    cairo_set_source_rgba(cairo, ink.red, ink.green, ink.blue, 0.55);
    cairo_set_line_width(cairo, 1.2);
    for (gsize i = 0; i < G_N_ELEMENTS(subsumes); i++) {
        const graphene_rect_t above = bounds_of(grid, subsumes[i][0]);
        const graphene_rect_t below = bounds_of(grid, subsumes[i][1]);

        cairo_move_to(cairo, above.origin.x + above.size.width / 2,
                      above.origin.y + above.size.height);
        cairo_line_to(cairo, below.origin.x + below.size.width / 2, below.origin.y);
    }
    cairo_stroke(cairo);
}

static GtkWidget *badge_new(Criterion criterion, const json_t *figure)
{
    const int covered = row_number(figure, "covered");
    const int total = row_number(figure, "total");
    const char *nothing =
        json_is_integer(json_object_get(figure, "total")) ? _("none") : _("not measured");
    g_autofree char *share =
        total ? g_strdup_printf("%d/%d%s", covered, total, covered == total ? " ✓" : "")
              : g_strdup(nothing);
    g_autofree char *text = g_strjoin(
        "\n", places[criterion].label ? places[criterion].label : criterion_names[criterion], share,
        NULL);
    const char *unmet = covered ? "minor" : "major";

    return g_object_new(
        GTK_TYPE_LABEL, "label", text, "justify", GTK_JUSTIFY_CENTER, "tooltip-text",
        *row_text(figure, "reason") ? row_text(figure, "reason") : criterion_names[criterion],
        "css-classes",
        (const char *[]){"badge", !total ? NULL : (covered == total ? "good" : unmet), NULL}, NULL);
}

GtkWidget *criteria_chart_new(const json_t *criteria)
{
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 10, "column-spacing", 8,
                                   "column-homogeneous", TRUE, NULL);
    GtkWidget *lines = g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role",
                                    GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", lines, NULL);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);

    for (Criterion criterion = 0; criterion < N_CRITERIA; criterion++)
        gtk_grid_attach(GTK_GRID(grid),
                        badge_new(criterion, json_object_get(criteria, criterion_names[criterion])),
                        places[criterion].column, places[criterion].row, 1, 1);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(lines), draw_lines, grid, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), grid);
    gtk_overlay_set_measure_overlay(GTK_OVERLAY(overlay), grid, TRUE);
    gtk_widget_add_css_class(box, "criteria-chart");
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_LABEL, "label",
                                _("Meeting a criterion meets those that hang from it."),
                                "css-classes", (const char *[]){"aside", NULL}, NULL));
    gtk_box_append(GTK_BOX(box), overlay);
    return box;
}
