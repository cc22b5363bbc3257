#include "report/module/type.h"

#include "report/drawing.h"
#include "report/text.h"

#include <string.h>

#define PROSE "Noto Sans,Liberation Sans,DejaVu Sans,sans-serif"
#define CODE "DejaVu Sans Mono,Noto Sans Mono,Liberation Mono,monospace"

enum { SURELY_TOO_LONG = 1000, TAB_COLUMNS = 4 };

static const struct {
    double size;
    gboolean bold;
} fonts[N_FONTS] = {
    [FONT_TITLE] = {21, TRUE},
    [FONT_FIGURE] = {15, TRUE},
    [FONT_HEADING] = {12.5, TRUE},
    [FONT_SUBHEADING] = {10, TRUE},
    [FONT_LEAD] = {11, FALSE},
    [FONT_BODY] = {9.5, FALSE},
    [FONT_CELL] = {8.75, FALSE},
    [FONT_HEADER] = {8, TRUE},
    [FONT_SMALL] = {7.5, FALSE},
    [FONT_CODE] = {7.5, FALSE},
    [FONT_CHART] = {DRAWING_TEXT, FALSE},
};

struct Typecase {
    PangoFontMap *map;
    PangoLayout *models[N_FONTS];
    GHashTable *whole[N_FONTS]; /* a text -> its Text, with no line broken */
    GPtrArray *broken;
    int unknown;
};

static void text_free(gpointer text)
{
    g_object_unref(((Text *)text)->layout);
    g_free(text);
}

/* Nothing depends on a screen or on the locale. */
static PangoLayout *model_new(PangoFontMap *map, Font font)
{
    PangoContext *context = pango_font_map_create_context(map);
    g_autoptr(PangoFontDescription) description = pango_font_description_new();
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    cairo_font_options_t *options = cairo_font_options_create();
    const double tab = fonts[font].size * 0.602 * TAB_COLUMNS;
    g_autoptr(PangoTabArray) tabs =
        pango_tab_array_new_with_positions(1, FALSE, PANGO_TAB_LEFT, pango_units_from_double(tab));

    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_context_set_language(context, pango_language_from_string("en"));
    pango_context_set_base_dir(context, PANGO_DIRECTION_LTR);
    pango_font_description_set_family(description, font == FONT_CODE ? CODE : PROSE);
    pango_font_description_set_absolute_size(description, fonts[font].size * PANGO_SCALE);
    pango_font_description_set_weight(description,
                                      fonts[font].bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_context_set_font_description(context, description);

    /* A hyphen that nobody typed would alter a name or a path. */
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_tabs(layout, tabs);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    /* A cell may start with a name and go on in Fagan's own words. */
    pango_layout_set_auto_dir(layout, font == FONT_BODY || font == FONT_TITLE);
    return layout;
}

Typecase *typecase_new(void)
{
    Typecase *typecase = g_new0(Typecase, 1);

    typecase->map = pango_cairo_font_map_new();
    typecase->broken = g_ptr_array_new_with_free_func(text_free);
    for (Font font = 0; font < N_FONTS; font++) {
        typecase->models[font] = model_new(typecase->map, font);
        typecase->whole[font] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, text_free);
    }
    return typecase;
}

void typecase_free(Typecase *typecase)
{
    g_ptr_array_unref(typecase->broken);
    for (Font font = 0; font < N_FONTS; font++) {
        g_hash_table_unref(typecase->whole[font]);
        g_object_unref(typecase->models[font]);
    }
    g_object_unref(typecase->map);
    g_free(typecase);
}

PangoLayout *typecase_layout(Typecase *typecase, Font font)
{
    return pango_layout_copy(typecase->models[font]);
}

/* A width of -1 breaks no line. */
static Text *text_new(Typecase *typecase, Font font, const char *typed, int width)
{
    PangoLayout *layout = typecase_layout(typecase, font);
    g_autoptr(GString) safe = g_string_new(NULL);

    text_append_safely(safe, typed);
    pango_layout_set_text(layout, safe->str, (int)safe->len);
    pango_layout_set_width(layout, width);
    const guint count = pango_layout_get_line_count(layout);
    Text *text = g_malloc0(sizeof *text + count * sizeof(TextLine));
    PangoLayoutIter *each = pango_layout_get_iter(layout);

    text->layout = layout;
    text->n_lines = count;
    for (guint i = 0; i < count; i++, pango_layout_iter_next_line(each)) {
        PangoRectangle extent;

        pango_layout_iter_get_line_extents(each, NULL, &extent);
        text->width = MAX(text->width, pango_units_to_double(extent.x + extent.width));
        text->height = pango_units_to_double(extent.y + extent.height);
        text->lines[i] =
            (TextLine){pango_layout_iter_get_line_readonly(each), pango_units_to_double(extent.x),
                       pango_units_to_double(pango_layout_iter_get_baseline(each)), text->height};
    }
    pango_layout_iter_free(each);
    typecase->unknown += pango_layout_get_unknown_glyphs_count(layout);
    return text;
}

const Text *typecase_set(Typecase *typecase, Font font, const char *text, double width)
{
    text = text ? text : "";
    Text *set = g_hash_table_lookup(typecase->whole[font], text);

    if (!set && strlen(text) < SURELY_TOO_LONG)
        g_hash_table_insert(typecase->whole[font], g_strdup(text),
                            set = text_new(typecase, font, text, -1));
    if (!set || set->width > width)
        g_ptr_array_add(typecase->broken,
                        set = text_new(typecase, font, text, pango_units_from_double(width)));
    return set;
}

int typecase_unknown(const Typecase *typecase)
{
    return typecase->unknown;
}
