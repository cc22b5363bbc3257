/* The figures of each inspected function, before and after rework. */
#include "report/sections.h"

#include "report/sheets.h"

// clang-format off
const Column function_columns[] = {
    {"function", COLUMN_TEXT}, {"path", COLUMN_TEXT}, {"line", COLUMN_NUMBER}, {"defects", COLUMN_NUMBER},
    {"code_lines", COLUMN_NUMBER}, {"complexity", COLUMN_NUMBER}, {"cognitive", COLUMN_NUMBER},
    {"nesting", COLUMN_NUMBER}, {"rework", COLUMN_TEXT},
    {"reworked_code_lines", COLUMN_NUMBER}, {"reworked_complexity", COLUMN_NUMBER},
    {"reworked_cognitive", COLUMN_NUMBER}, {"reworked_nesting", COLUMN_NUMBER}, {"at_revision", COLUMN_TEXT},
    {0},
};
// clang-format on

/* Where they are among those columns. */
static constexpr guint N_FIGURES = 4;
static constexpr guint DEFECTS = 3;
static constexpr guint BEFORE = DEFECTS + 1;
static constexpr guint REWORK = BEFORE + N_FIGURES;
static constexpr guint AFTER = REWORK + 1;
static constexpr guint AT_REVISION = AFTER + N_FIGURES;

static void add_figures_of(Table *sheet, const Function *function)
{
    table_number(sheet, function ? function->code_lines : UNSET);
    table_number(sheet, function ? function->complexity : UNSET);
    table_number(sheet, function ? function->cognitive : UNSET);
    table_number(sheet, function ? function->nesting : UNSET);
}

static const Function *heir_in(const RecordFile *file, const Function *function)
{
    const Heir *heir = record_file_heir(file, function->line);

    return heir ? heir->now : NULL;
}

static const char *fate_between(const Function *was, const Function *now)
{
    if (!now)
        return term_name(&fate_terms, FATE_LOST);
    return term_name(&fate_terms,
                     was && was->fingerprint == now->fingerprint ? FATE_SAME : FATE_CHANGED);
}

/* A Function -> how many of the defects that were found here are in it. */
static GHashTable *count_defects(const Record *record)
{
    GHashTable *counts = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < record->inspection->defects->len; i++) {
        const Defect *defect = record->inspection->defects->pdata[i];
        const RecordFile *file = record_file(record, defect->finding.place.path);
        gpointer function = file && !defect->carried
                                ? (gpointer)function_holding(file->frozen, defect->finding.place)
                                : NULL;

        g_hash_table_insert(
            counts, function,
            GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(counts, function)) + 1));
    }
    return counts;
}

static void add_function(Table *sheet, const Record *record, const RecordFile *file,
                         const Function *function, int defects)
{
    const gboolean reworked = record->inspection->reworked_commit != NULL;
    const Function *after = reworked ? heir_in(file, function) : NULL;
    const RecordFile *later =
        record->later ? g_hash_table_lookup(record->later, file->frozen->path) : NULL;

    table_text(sheet, function->name);
    table_text(sheet, file->frozen->path);
    table_number(sheet, function->line);
    table_number(sheet, defects);
    add_figures_of(sheet, function);
    table_text(sheet, reworked ? fate_between(function, after) : NULL);
    add_figures_of(sheet, after);
    table_text(sheet,
               later ? fate_between(reworked ? after : function, heir_in(later, function)) : NULL);
}

void sheet_add_functions(Table *sheet, const Record *record)
{
    const Inspection *inspection = record->inspection;
    g_autoptr(GPtrArray) paths = inspection_cited_paths(inspection);
    g_autoptr(GHashTable) counts = count_defects(record);
    const gboolean counted = inspection->phase >= PHASE_MEETING || inspection->defects->len > 0;

    for (guint i = 0; i < paths->len; i++) {
        const RecordFile *file = record_file(record, paths->pdata[i]);
        const Scan *scan = file ? file->frozen->scan : NULL;

        for (guint k = 0; scan && k < scan->functions->len; k++) {
            const Function *function = scan_function(scan, k);
            if (inspection_covers(inspection, (Place){paths->pdata[i], function->first_line,
                                                      function->last_line}))
                add_function(sheet, record, file, function,
                             counted ? GPOINTER_TO_INT(g_hash_table_lookup(counts, function))
                                     : UNSET);
        }
    }
}

static char *words_for_change(const char *before, const char *after)
{
    if (!before)
        return g_strdup("not measured");
    return after && !g_str_equal(before, after) ? g_strconcat(before, " → ", after, NULL)
                                                : g_strdup(before);
}

static const char *words_for_fate(const char *name)
{
    return name ? term_label(&fate_terms, term_parse(&fate_terms, name, NULL)) : NULL;
}

void add_functions(Document *document, const Record *record)
{
    // clang-format off
#define FIGURES {"Function", COLUMN_TEXT}, {"Defects", COLUMN_NUMBER}, {"Code lines", COLUMN_NUMBER}, \
    {"Complexity", COLUMN_NUMBER}, {"Cognitive", COLUMN_NUMBER}, {"Nesting", COLUMN_NUMBER}
    static const Column columns[2][2][9] = {
        {{FIGURES}, {FIGURES, {"Since", COLUMN_TEXT}}},
        {{FIGURES, {"By rework", COLUMN_TEXT}}, {FIGURES, {"By rework", COLUMN_TEXT}, {"Since", COLUMN_TEXT}}},
    };
    // clang-format on
    const gboolean reworked = record->inspection->reworked_commit != NULL;
    g_autoptr(Table) sheet = table_new(function_columns);

    sheet_add_functions(sheet, record);
    if (table_rows(sheet) == 0)
        return;
    document_add(document, BLOCK_HEADING,
                 reworked ? "Functions, before and after rework" : "Functions");
    Table *table = document_add_table(document, columns[reworked][record->later != NULL]);
    for (guint row = 0; row < table_rows(sheet); row++) {
        table_text(table, table_named(sheet, row, "function"));
        table_text(table, table_cell(sheet, row, DEFECTS));
        for (guint i = 0; i < N_FIGURES; i++)
            table_take(table, words_for_change(table_cell(sheet, row, BEFORE + i),
                                               table_cell(sheet, row, AFTER + i)));
        if (reworked)
            table_text(table, words_for_fate(table_cell(sheet, row, REWORK)));
        if (record->later)
            table_text(table, words_for_fate(table_cell(sheet, row, AT_REVISION)));
    }
}
