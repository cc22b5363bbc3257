#include "report/format.h"

#include "report/html.h"
#include "report/json.h"
#include "report/markdown.h"
#include "report/module.h"
#include "report/sarif.h"
#include "report/text.h"

#include <glib/gi18n.h>
#include <string.h>

// clang-format off
static const Term formats[N_FORMATS] = {
    {"pdf", "PDF"}, {"html", "HTML"}, {"md", N_("Markdown")}, {"text", N_("Plain text")}, {"xlsx", N_("Workbook")},
    {"csv", "CSV"}, {"json", "JSON"}, {"sarif", "SARIF"}, {"archive", N_("Archive")}, {"ics", N_("Invitation")},
    {"svg", "SVG"}, {"dot", N_("Graphviz")},
};
static const Term papers[] = {{"a4", "A4"}, {"letter", N_("Letter")}};

const FormatSpec format_specs[N_FORMATS] = {
    [FORMAT_PDF] = {"pdf", N_("For signing and filing."), TRUE},
    [FORMAT_HTML] = {"html", N_("For mail and browsing: one file, which fetches nothing."), FALSE},
    [FORMAT_MARKDOWN] = {"md", N_("For a merge request or a wiki."), FALSE},
    [FORMAT_TEXT] = {"txt", N_("For a terminal or a plain mail."), FALSE},
    [FORMAT_XLSX] = {"xlsx", N_("For a spreadsheet: a sheet for each list."), TRUE},
    [FORMAT_CSV] = {"csv", N_("The main list, for a tracker."), FALSE},
    [FORMAT_JSON] = {"json", N_("For scripts."), FALSE},
    [FORMAT_SARIF] = {"sarif", N_("The open defects, for an editor or code scanning."), FALSE},
    [FORMAT_ARCHIVE] = {"zip", N_("For an audit: report, source, documents and journal."), TRUE},
    [FORMAT_ICS] = {"ics", N_("For a calendar."), FALSE},
    [FORMAT_SVG] = {"svg", N_("A picture, for a page or a slide."), FALSE},
    [FORMAT_DOT] = {"dot", N_("For Graphviz and other tools."), FALSE},
};
// clang-format on

const Terms format_terms = {"format", formats, N_FORMATS};
const Terms paper_terms = {"paper", papers, G_N_ELEMENTS(papers)};

int format_of_name(const char *path)
{
    const char *dot = strrchr(path, '.');

    for (int format = 0; dot && format < N_FORMATS; format++) {
        if (g_ascii_strcasecmp(dot + 1, format_specs[format].ending) == 0)
            return format;
    }
    if (dot && g_ascii_strcasecmp(dot, ".htm") == 0)
        return FORMAT_HTML;
    return dot ? term_parse(&format_terms, dot + 1, NULL) : UNSET;
}

static void write_csv(const Document *document, GString *out)
{
    table_write_csv(document->sheets->pdata[0], out);
}

static void write_json(const Document *document, GString *out)
{
    json_write_file(document->data, out);
}

static void write_sarif(const Document *document, GString *out)
{
    sarif_write(document->sheets->pdata[0], out);
}

gboolean format_write(Format format, const Document *document, Output *output, GError **error)
{
    static void (*const writers[N_FORMATS])(const Document *,
                                            GString *) = {[FORMAT_HTML] = html_write,
                                                          [FORMAT_MARKDOWN] = markdown_write,
                                                          [FORMAT_CSV] = write_csv,
                                                          [FORMAT_JSON] = write_json,
                                                          [FORMAT_SARIF] = write_sarif};

    if (format == FORMAT_TEXT) {
        text_write(document, output->screen, output->out);
        return TRUE;
    }
    if (writers[format]) {
        writers[format](document, output->out);
        return TRUE;
    }
    const Module *module = module_load(error);
    return module &&
           (format == FORMAT_PDF ? module->write_pdf : module->write_xlsx)(document, output, error);
}
