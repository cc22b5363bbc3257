/* What an inspector needs to prepare on paper. */
#include "report/sections.h"

#include "inspection/wording.h"

enum { BLANK_NOTES = 10 };

/* A defect or an open note, in words. */
typedef struct {
    Place place;
    char *text;
    gboolean shown; /* below a line of the listing */
} Remark;

static void remark_clear(gpointer remark)
{
    g_free(((Remark *)remark)->text);
}

static GArray *list_remarks(const Inspection *inspection)
{
    GArray *remarks = g_array_new(FALSE, FALSE, sizeof(Remark));

    g_array_set_clear_func(remarks, remark_clear);
    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        const Finding *finding = &defect->finding;
        const Remark remark = {
            finding->place,
            .text = g_strdup_printf("%s, %s, %s: %s", defect->label,
                                    term_name(&severity_terms, finding->severity),
                                    term_name(&defect_state_terms, defect->state), finding->text)};
        g_array_append_val(remarks, remark);
    }
    for (guint i = 0; i < inspection->notes->len; i++) {
        const Note *note = inspection->notes->pdata[i];
        if (note->state != NOTE_OPEN)
            continue;
        const Remark remark = {note->finding.place,
                               .text = g_strdup_printf("%s, from %s: %s", note_kind_label(note),
                                                       note->by->name, note->finding.text)};
        g_array_append_val(remarks, remark);
    }
    return remarks;
}

static void place_remarks(Block *block, GArray *remarks)
{
    for (guint i = 0; i < remarks->len; i++) {
        Remark *remark = &g_array_index(remarks, Remark, i);
        const int line = remark->place.first;

        if (line < block->shown.first || line > block->shown.last ||
            g_strcmp0(remark->place.path, block->source->path) != 0)
            continue;
        const char *earlier = block_remark(block, line);
        g_hash_table_insert(
            block->remarks, GINT_TO_POINTER(line),
            g_strconcat(earlier ? earlier : "", earlier ? "\n" : "", remark->text, NULL));
        remark->shown = TRUE;
    }
}

static void add_other_remarks(Document *document, const GArray *remarks)
{
    static const Column columns[] = {{"Place", COLUMN_TEXT}, {"Note or defect", COLUMN_TEXT}, {0}};
    Table *table = NULL;

    for (guint i = 0; i < remarks->len; i++) {
        const Remark *remark = &g_array_index(remarks, Remark, i);

        if (remark->shown)
            continue;
        if (!table) {
            document_add(document, BLOCK_HEADING, "At no line of the listing");
            table = document_add_table(document, columns);
        }
        table_take(table, place_format(remark->place));
        table_text(table, remark->text);
    }
}

static void add_lines(Document *document, GArray *remarks, Source *source, Place lines,
                      const Function *function)
{
    if (lines.first > lines.last)
        return;
    Block *block = document_add_listing(document, source, lines);
    g_autofree char *place = block->text;

    block->remarks = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    block->text = function ? g_strdup_printf("%s() · %s · complexity %d, %s · %d code line%s",
                                             function->name, place, function->complexity,
                                             band_name(band_of_complexity(function->complexity)),
                                             function->code_lines, plural(function->code_lines))
                           : g_strdup(place);
    place_remarks(block, remarks);
}

/* Each function gets a listing and a caption of its own, with whatever stands before it. */
static void add_listings(Document *document, const Record *record, const ScopeItem *item,
                         GArray *remarks)
{
    Source *source = record_file(record, item->place.path)->frozen;
    Place rest = item->place.first ? item->place : (Place){source->path, 1, source->n_lines};
    const Function *whole = item->function ? function_holding(source, rest) : NULL;

    if (whole)
        rest.first = function_extent(source, whole).first;
    for (guint i = 0; source->scan && i < source->scan->functions->len; i++) {
        const Function *function = scan_function(source->scan, i);

        if (function->last_line < rest.first || function->first_line > rest.last)
            continue;
        add_lines(document, remarks, source,
                  (Place){rest.path, rest.first, MIN(function->last_line, rest.last)}, function);
        rest.first = function->last_line + 1;
    }
    add_lines(document, remarks, source, rest, NULL);
}

static void add_questions(Document *document, const Inspection *inspection)
{
    static const Column columns[] = {{"#", COLUMN_NUMBER}, {"Question", COLUMN_TEXT},
                                     {"Yes", COLUMN_TEXT}, {"No", COLUMN_TEXT},
                                     {"N/A", COLUMN_TEXT}, {0}};
    g_autofree char *titles = words_for_list(inspection->checklists);

    if (inspection->questions->len == 0)
        return;
    document_add(document, BLOCK_HEADING, "Checklist: %s", titles);
    Table *table = document_add_table(document, columns);
    for (guint i = 0; i < inspection->questions->len; i++) {
        table_number(table, (int)i + 1);
        table_text(table, ((const Question *)inspection->questions->pdata[i])->text);
        for (Answer answer = ANSWER_YES; answer <= ANSWER_NOT_APPLICABLE; answer++)
            table_text(table, "☐");
    }
}

static void add_blank_notes(Document *document)
{
    static const Column columns[] = {{"File and line", COLUMN_TEXT},
                                     {"Major or minor", COLUMN_TEXT},
                                     {"Question", COLUMN_TEXT},
                                     {"Note", COLUMN_TEXT},
                                     {0}};

    document_add(document, BLOCK_HEADING, "Your notes");
    document_add(document, BLOCK_PARAGRAPH,
                 "Name: ________________________     Minutes spent: ________");
    Table *form = document_add_form(document, columns);
    for (guint i = 0; i < BLANK_NOTES * form->n_columns; i++)
        table_text(form, NULL);
}

Document *packet_compose(const Record *record)
{
    const Inspection *inspection = record->inspection;
    Document *document = document_about(record);
    g_autoptr(GArray) remarks = list_remarks(inspection);

    g_free(document->subtitle);
    g_free(document->foot);
    document->subtitle =
        g_strdup_printf("Preparation packet · %s %.*s", term_label(&kind_terms, inspection->kind),
                        SHORT_ID, inspection->plan->id);
    document->foot = g_strdup_printf("Inspection %.*s · As frozen at commit %s", SHORT_ID,
                                     inspection->plan->id, inspection->commit);
    document_add(
        document, BLOCK_LEAD,
        "Read the listing against the checklist, and write down what you find. Enter your notes "
        "before the meeting, or give them to the scribe.");
    add_scope(document, record);
    add_participants(document, record);
    add_meetings(document, record);
    add_documents(document, record);
    document_add(document, BLOCK_HEADING, "Listing");
    document_add(document, BLOCK_PARAGRAPH,
                 "+1 beside a line is what it adds to its function's complexity.");
    for (guint i = 0; i < inspection->scope->len; i++)
        add_listings(document, record, inspection->scope->pdata[i], remarks);
    add_other_remarks(document, remarks);
    add_questions(document, inspection);
    add_blank_notes(document);
    return document;
}
