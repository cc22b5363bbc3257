#include "widgets/document-view.h"

#include "widgets/chart-view.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { MOST_ROWS = 60 };

static GtkWidget *grid_new(void)
{
    return g_object_new(GTK_TYPE_GRID, "column-spacing", 24, "row-spacing", 6, NULL);
}

static void attach(GtkWidget *grid, const char *text, const char *style, ColumnType type,
                   guint column, guint row)
{
    enum { SHORT_TEXT = 28 };
    GtkLabel *label = GTK_LABEL(label_new(text, style));

    gtk_label_set_wrap(label, text && g_utf8_strlen(text, -1) > SHORT_TEXT);
    gtk_label_set_xalign(label, type == COLUMN_NUMBER ? 1 : 0);
    gtk_label_set_yalign(label, 0);
    gtk_label_set_selectable(label, !style);
    gtk_widget_set_focusable(GTK_WIDGET(label), FALSE);
    gtk_grid_attach(GTK_GRID(grid), GTK_WIDGET(label), (int)column, (int)row, 1, 1);
}

GtkWidget *facts_view_new(const Table *facts)
{
    GtkWidget *grid = grid_new();

    for (guint row = 0; row < table_rows(facts); row++) {
        attach(grid, table_cell(facts, row, 0), "dim-label", COLUMN_TEXT, 0, row);
        attach(grid, table_cell(facts, row, 1), NULL, COLUMN_TEXT, 1, row);
    }
    return grid;
}

static GtkWidget *table_view_new(const Table *table)
{
    GtkWidget *grid = grid_new();
    const guint rows = MIN(table_rows(table), MOST_ROWS);

    for (guint column = 0; column < table->n_columns; column++) {
        const Column *spec = &table->columns[column];
        attach(grid, spec->name, "dim-label", spec->type, column, 0);
        for (guint row = 0; row < rows; row++)
            attach(grid, table_cell(table, row, column), NULL, spec->type, column, row + 1);
    }
    if (rows < table_rows(table)) {
        g_autofree char *rest =
            g_strdup_printf(_("and %u more, which the report lists"), table_rows(table) - rows);
        gtk_grid_attach(GTK_GRID(grid), label_new(rest, "dim-label"), 0, (int)rows + 1,
                        (int)table->n_columns, 1);
    }
    return grid;
}

static GtkWidget *as_card(GtkWidget *widget)
{
    gtk_widget_add_css_class(widget, "card");
    return widget;
}

GtkWidget *block_view_new(const Block *block)
{
    switch (block->type) {
    case BLOCK_HEADING:
        return label_new(block->text, "title-4");
    case BLOCK_SUBHEADING:
        return label_new(block->text, "heading");
    case BLOCK_NOTICE:
        return label_new(block->text, "notice");
    case BLOCK_FACTS:
        return as_card(facts_view_new(block->table));
    case BLOCK_TABLE:
        return as_card(table_view_new(block->table));
    case BLOCK_CHART:
        return as_card(chart_view_new(block));
    case BLOCK_LEAD:
    case BLOCK_FORM:
    case BLOCK_PARAGRAPH:
    case BLOCK_CODE:
        break;
    }
    return label_new(block->text, NULL);
}

static const Block *find_heading(const Document *document, Topic topic)
{
    for (guint i = 0; i < document->blocks->len; i++) {
        const Block *block = document->blocks->pdata[i];
        if (block->topic == topic && block->type == BLOCK_HEADING)
            return block;
    }
    return NULL;
}

const char *document_heading(const Document *document, Topic topic)
{
    const Block *heading = find_heading(document, topic);

    return heading ? heading->text : NULL;
}

void document_view_add(GtkBox *box, const Document *document, Topic topic)
{
    const Block *heading = find_heading(document, topic);

    for (guint i = 0; i < document->blocks->len; i++) {
        const Block *block = document->blocks->pdata[i];
        if (block->topic == topic && block != heading)
            gtk_box_append(box, block_view_new(block));
    }
}
