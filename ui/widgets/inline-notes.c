#include "widgets/inline-notes.h"

#include "inspection/row.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { MARGIN = 8, SPACING = 4, PADDING = 6, STRIPE = 4, RADIUS = 6, TOP_MARGIN = 4 };

typedef struct {
    char *id; /* "" for a survivor */
    int line; /* that it stands under; 0 is above the first */
    char *markup;
    const char *colour;
    PangoLayout *layout; /* NULL until it is laid out */
    int offset;          /* from the foot of its line */
    int height;          /* 0 if it is left out */
} InlineCard;

struct InlineNotes {
    GtkTextView *view;
    GArray *cards;      /* InlineCard, by line */
    GHashTable *spaces; /* line -> the height that is left below it now */
    int room_line;
    int room_height;
    char *without;
    json_t *survivors;

    /* What the cards are laid out for. */
    int width;
    int font_size;
    guint pending;
};

static void card_clear(gpointer data)
{
    InlineCard *card = data;

    g_free(card->id);
    g_free(card->markup);
    g_clear_object(&card->layout);
}

static GArray *cards_new(void)
{
    GArray *cards = g_array_new(FALSE, FALSE, sizeof(InlineCard));

    g_array_set_clear_func(cards, card_clear);
    return cards;
}

static InlineCard *card_at(const GArray *cards, guint index)
{
    return &g_array_index(cards, InlineCard, index);
}

InlineNotes *inline_notes_new(GtkTextView *view)
{
    const InlineNotes fresh = {view, cards_new(), .spaces = g_hash_table_new(NULL, NULL)};

    return g_memdup2(&fresh, sizeof fresh);
}

void inline_notes_free(InlineNotes *self)
{
    g_clear_handle_id(&self->pending, g_source_remove);
    g_array_unref(self->cards);
    g_hash_table_unref(self->spaces);
    g_free(self->without);
    json_decref(self->survivors);
    g_free(self);
}

static int space_of(GHashTable *spaces, int line)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(spaces, GINT_TO_POINTER(line)));
}

static void tag_space(InlineNotes *self, int line, int height, gboolean apply)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->view);
    g_autofree char *name = g_strdup_printf(_("space of %d"), height);
    GtkTextIter start;

    if (line == 0) {
        gtk_text_view_set_top_margin(self->view, TOP_MARGIN + (apply ? height : 0));
        return;
    }
    if (!gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), name))
        gtk_text_buffer_create_tag(buffer, name, "pixels-below-lines", height, NULL);
    gtk_text_buffer_get_iter_at_line(buffer, &start, line - 1);
    GtkTextIter end = start;
    gtk_text_iter_forward_line(&end);
    (apply ? gtk_text_buffer_apply_tag_by_name : gtk_text_buffer_remove_tag_by_name)(buffer, name,
                                                                                     &start, &end);
}

/* Tags, or untags, each line whose space is not the same in `other`. */
static void tag_differences(InlineNotes *self, GHashTable *spaces, GHashTable *other,
                            gboolean apply)
{
    GHashTableIter each;

    g_hash_table_iter_init(&each, spaces);
    for (gpointer line, height; g_hash_table_iter_next(&each, &line, &height);) {
        if (g_hash_table_lookup(other, line) != height)
            tag_space(self, GPOINTER_TO_INT(line), GPOINTER_TO_INT(height), apply);
    }
}

/* Returns where the new part starts. */
static int take_space(GHashTable *spaces, int line, int height)
{
    const int offset = MAX(space_of(spaces, line), SPACING);

    g_hash_table_insert(spaces, GINT_TO_POINTER(line), GINT_TO_POINTER(offset + height + SPACING));
    return offset;
}

static const PangoFontDescription *font_of(gpointer widget)
{
    return pango_context_get_font_description(gtk_widget_get_pango_context(widget));
}

static int padding_of(const InlineCard *card)
{
    return *card->id ? PADDING : 1;
}

/* Prose is in the window's typeface, at the size of the code. */
static int measure_card(InlineNotes *self, InlineCard *card)
{
    GtkWidget *around = gtk_widget_get_parent(GTK_WIDGET(self->view));
    g_autoptr(PangoFontDescription) font = pango_font_description_copy(font_of(self->view));
    int height = 0;

    if (!card->layout) {
        card->layout = gtk_widget_create_pango_layout(around, NULL);
        pango_layout_set_markup(card->layout, card->markup, -1);
        pango_layout_set_wrap(card->layout, PANGO_WRAP_WORD_CHAR);
    }
    pango_font_description_set_family(font, pango_font_description_get_family(font_of(around)));
    pango_layout_set_font_description(card->layout, font);
    pango_layout_set_width(card->layout,
                           MAX(self->width - 2 * (MARGIN + PADDING) - STRIPE, 1) * PANGO_SCALE);
    pango_layout_get_pixel_size(card->layout, NULL, &height);
    return height + 2 * padding_of(card);
}

static void lay_out(InlineNotes *self)
{
    g_autoptr(GHashTable) former = self->spaces;

    self->spaces = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < self->cards->len && self->width > 0; i++) {
        InlineCard *card = card_at(self->cards, i);
        card->height = g_strcmp0(card->id, self->without) == 0 ? 0 : measure_card(self, card);
        if (card->height > 0)
            card->offset = take_space(self->spaces, card->line, card->height);
    }
    if (self->room_line > 0)
        take_space(self->spaces, self->room_line, self->room_height);
    tag_differences(self, former, self->spaces, FALSE);
    tag_differences(self, self->spaces, former, TRUE);
    gtk_widget_queue_draw(GTK_WIDGET(self->view));
}

static gboolean lay_out_pending(gpointer data)
{
    InlineNotes *self = data;

    self->pending = 0;
    if (gtk_widget_get_root(GTK_WIDGET(self->view))) /* its window may have closed meanwhile */
        lay_out(self);
    return G_SOURCE_REMOVE;
}

/* Tags must not change while the view is being allocated or drawn. */
static void lay_out_soon(InlineNotes *self)
{
    if (!self->pending)
        self->pending = g_idle_add_full(G_PRIORITY_HIGH_IDLE, lay_out_pending, self, NULL);
}

static void add_card(GArray *cards, const char *id, const Finding *finding, const char *heading,
                     const char *standing)
{
    const Place place = finding->place;
    const char *graded = finding->severity == SEVERITY_MAJOR ? "major_color" : "minor_color";
    g_autoptr(GString) about = g_string_new(standing);

    if (place.first == 0)
        g_string_append(about, _(" · the whole file"));
    if (place.last > place.first)
        g_string_append_printf(about, _(" · lines %d–%d"), place.first, place.last);
    if (finding->question != UNSET)
        g_string_append_printf(about, _(" · question %d"), finding->question);
    const InlineCard card = {
        .id = g_strdup(id),
        .line = place.last,
        .markup =
            g_markup_printf_escaped("<b>%s</b>  <span alpha='70%%' size='small'>%s</span>\n%s",
                                    heading, about->str, finding->text),
        .colour = finding->severity == UNSET ? "accent_color" : graded,
    };
    g_array_append_val(cards, card);
}

static void add_findings(GArray *cards, const Inspection *inspection, const char *path)
{
    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        if (g_strcmp0(defect->finding.place.path, path) != 0)
            continue;
        g_autofree char *heading = g_strdup_printf(
            "%s %s", defect->label, term_words(&severity_terms, defect->finding.severity));
        g_autofree char *standing =
            g_strjoin(" · ", term_words(&defect_state_terms, defect->state),
                      defect->carried ? _("carried from an earlier inspection") : NULL, NULL);
        add_card(cards, defect->label, &defect->finding, heading, standing);
    }
    for (guint i = 0; i < inspection->notes->len; i++) {
        const Note *note = inspection->notes->pdata[i];
        if (g_strcmp0(note->finding.place.path, path) == 0 &&
            (note->state == NOTE_DRAFT || note->state == NOTE_OPEN))
            add_card(cards, note->id, &note->finding, note_kind_label(note),
                     note->state == NOTE_DRAFT ? note_outcome(note) : note->by->name);
    }
}

/* The line above it is the other half of its diff. */
static char *mark_up_survivor(const json_t *survivor)
{
    const char *before = row_text(survivor, "before");
    const char *after = row_text(survivor, "after");
    const char *start = after;
    const char *end = after + strlen(after);
    const char *old_end = before + strlen(before);

    for (; *before && *before == *start; before++)
        start++;
    for (; end > start && old_end > before && end[-1] == old_end[-1]; old_end--)
        end--;
    while (start > after && start[-1] != ' ')
        start--;
    end += strcspn(end, " ");
    g_autofree char *head = g_strndup(after, start - after);
    g_autofree char *changed = g_strndup(start, end - start);
    return g_markup_printf_escaped(
        "<tt>+ %s<b>%s</b>%s</tt>  <span alpha='70%%' size='small'>%s</span>", head, changed, end,
        json_is_object(json_object_get(survivor, "equivalent")) ? _("equivalent") : _("survives"));
}

static void add_survivors(GArray *cards, const json_t *survivors)
{
    enum { MOST = 300 };

    for (size_t i = MIN(json_array_size(survivors), MOST); i-- > 0;) {
        const json_t *survivor = json_array_get(survivors, i);
        const InlineCard card = {.id = g_strdup(""),
                                 .line = row_number(survivor, "line"),
                                 .markup = mark_up_survivor(survivor),
                                 .colour = json_is_object(json_object_get(survivor, "equivalent"))
                                               ? "simple_color"
                                               : "mutant_color"};

        g_array_prepend_val(cards, card);
    }
}

static int compare_lines(gconstpointer one, gconstpointer other)
{
    return ((const InlineCard *)one)->line - ((const InlineCard *)other)->line;
}

void inline_notes_show(InlineNotes *self, const Inspection *inspection, const char *path)
{
    g_autoptr(GArray) former = self->cards;
    g_autoptr(GHashTable) by_markup = g_hash_table_new(g_str_hash, g_str_equal);

    self->cards = cards_new();
    if (inspection)
        add_findings(self->cards, inspection, path);
    add_survivors(self->cards, self->survivors);
    g_array_sort(self->cards, compare_lines);

    /* Shaping text is the costly part, and few cards change at a time. */
    for (guint i = 0; i < former->len; i++)
        g_hash_table_insert(by_markup, card_at(former, i)->markup, card_at(former, i)->layout);
    for (guint i = 0; i < self->cards->len; i++) {
        InlineCard *card = card_at(self->cards, i);
        g_set_object(&card->layout, g_hash_table_lookup(by_markup, card->markup));
    }
    lay_out(self);
}

void inline_notes_show_survivors(InlineNotes *self, json_t *survivors)
{
    if (survivors == self->survivors)
        return;
    json_decref(self->survivors);
    self->survivors = json_incref(survivors);
    for (guint i = self->cards->len; i-- > 0;) {
        if (!*card_at(self->cards, i)->id)
            g_array_remove_index(self->cards, i);
    }
    add_survivors(self->cards, survivors);
    g_array_sort(self->cards, compare_lines);
    lay_out_soon(self);
}

void inline_notes_reset(InlineNotes *self)
{
    json_decref(g_steal_pointer(&self->survivors));
    self->room_line = 0;
    inline_notes_show(self, NULL, NULL);
}

void inline_notes_make_room(InlineNotes *self, int line, int height, const char *without)
{
    if (line == self->room_line && height == self->room_height &&
        g_strcmp0(without, self->without) == 0)
        return;
    self->room_line = line;
    self->room_height = height;
    g_free(self->without);
    self->without = g_strdup(without);
    lay_out_soon(self);
}

/* Where the space below a line starts. */
static int foot_of(InlineNotes *self, int line)
{
    GdkRectangle letter;
    GtkTextIter start;

    if (line == 0)
        return -space_of(self->spaces, 0);
    gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(self->view), &start, line - 1);
    gtk_text_view_get_iter_location(self->view, &start, &letter);
    return letter.y + letter.height;
}

int inline_notes_room_top(InlineNotes *self)
{
    const int space = space_of(self->spaces, self->room_line);

    return foot_of(self, self->room_line) + MAX(space - self->room_height - SPACING, SPACING);
}

/* Above the first line, it is 0. */
static int line_at(InlineNotes *self, int y)
{
    GtkTextIter start;

    gtk_text_view_get_line_at_y(self->view, &start, y, NULL);
    return y < 0 ? 0 : gtk_text_iter_get_line(&start) + 1;
}

const char *inline_notes_at(InlineNotes *self, int y)
{
    const int line = line_at(self, y);
    const int below = y - foot_of(self, line);

    for (guint i = 0; i < self->cards->len; i++) {
        const InlineCard *card = card_at(self->cards, i);
        if (card->line == line && below >= card->offset && below < card->offset + card->height)
            return *card->id ? card->id : NULL;
    }
    return NULL;
}

static GdkRGBA colour_named(InlineNotes *self, const char *name)
{
    GdkRGBA colour = {0};

    gtk_style_context_lookup_color(gtk_widget_get_style_context(GTK_WIDGET(self->view)), name,
                                   &colour);
    return colour;
}

static void paint_card(InlineNotes *self, const InlineCard *card, GtkSnapshot *snapshot,
                       const GdkRectangle *sight)
{
    const int top = foot_of(self, card->line) + card->offset;
    const graphene_rect_t area = GRAPHENE_RECT_INIT(0, 0, self->width - 2 * MARGIN, card->height);
    const GdkRGBA paper = colour_named(self, "view_bg_color");
    const GdkRGBA ink = colour_named(self, "view_fg_color");
    GdkRGBA colour = colour_named(self, card->colour);
    GskRoundedRect outline;

    if (top > sight->y + sight->height || top + card->height < sight->y)
        return;
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(sight->x + MARGIN, top));
    gtk_snapshot_push_rounded_clip(snapshot,
                                   gsk_rounded_rect_init_from_rect(&outline, &area, RADIUS));
    gtk_snapshot_append_color(snapshot, &paper, &area);
    gtk_snapshot_append_color(snapshot, &colour, &GRAPHENE_RECT_INIT(0, 0, STRIPE, card->height));
    colour.alpha = 0.14F;
    gtk_snapshot_append_color(snapshot, &colour, &area);
    gtk_snapshot_pop(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(STRIPE + PADDING, padding_of(card)));
    gtk_snapshot_append_layout(snapshot, card->layout, &ink);
    gtk_snapshot_restore(snapshot);
}

void inline_notes_paint(InlineNotes *self, GtkSnapshot *snapshot)
{
    const int font_size = pango_font_description_get_size(font_of(self->view));
    GdkRectangle sight;

    gtk_text_view_get_visible_rect(self->view, &sight);
    if (sight.width != self->width || font_size != self->font_size) {
        self->width = sight.width;
        self->font_size = font_size;
        lay_out_soon(self);
    }
    const int first = line_at(self, sight.y);
    const int last = line_at(self, sight.y + sight.height);
    for (guint i = 0; i < self->cards->len; i++) {
        const InlineCard *card = card_at(self->cards, i);
        if (card->height > 0 && card->line >= first && card->line <= last)
            paint_card(self, card, snapshot, &sight);
    }
}
