#include "project/reports.h"

#include "project/archive.h"
#include "project/calendar.h"
#include "project/explaining.h"
#include "project/gathering.h"
#include "project/testing.h"
#include "report/explanation.h"
#include "report/heat.h"
#include "report/weakness.h"

#include <string.h>

/* One kind of thing that is exported. */
typedef struct {
    const char *name;
    guint formats;
    Format usual;
    gboolean (*write)(Project *project, const Request *request, Format format, Output *output,
                      GError **error);

    /* Or else, for what may have remarks to make. */
    json_t *(*make)(Project *project, const Request *request, Outcome *outcome, GError **error);
    Document *(*compose)(json_t *made);
} Product;

static gboolean names_a_file(const Request *request)
{
    return request->output && strcmp(request->output, "-") != 0;
}

static int choose_format(const Product *product, const Request *request, GError **error)
{
    g_autofree char *name =
        names_a_file(request) ? g_filename_display_basename(request->output) : NULL;
    g_autofree char *choices = terms_join(&format_terms, product->formats, " or ");
    const char *dot = name ? strrchr(name, '.') : NULL;
    int format = dot ? format_of_name(name) : (int)product->usual;

    if (request->format)
        format = g_str_equal(request->format, "table")
                     ? FORMAT_TEXT
                     : term_parse(&format_terms, request->format, NULL);
    if (format != UNSET && product->formats & BIT(format))
        return format;
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                "The %s's format cannot be “%s”. Choose %s.", product->name,
                request->format ? request->format : dot + 1, choices);
    return UNSET;
}

static gboolean produce(const Product *product, Project *project, const Request *request,
                        Format format, Output *output, Outcome *outcome, GError **error)
{
    if (product->write)
        return product->write(project, request, format, output, error);
    g_autoptr(json_t) made = product->make(project, request, outcome, error);
    g_autoptr(Document) document = made ? product->compose(made) : NULL;
    return document && format_write(format, document, output, error);
}

static gboolean export(const Product *product, Project *project, const Request *request,
                       Outcome *outcome, GError **error)
{
    const int format = choose_format(product, request, error);
    const int paper = format != UNSET && request->paper
                          ? term_parse(&paper_terms, request->paper, error)
                          : PAPER_A4;
    g_autoptr(GString) out = g_string_new(NULL);
    Output output = {
        .paper = paper, .out = out, .screen = names_a_file(request) ? (Screen){} : request->screen};

    if (format == UNSET || paper == UNSET ||
        !produce(product, project, request, format, &output, outcome, error))
        return FALSE;
    if (request->dry_run)
        return TRUE;
    if (names_a_file(request) &&
        !save_output(request, format == FORMAT_ARCHIVE ? "archive" : product->name, out->str,
                     out->len, outcome, error))
        return FALSE;
    if (output.unprintable > 0)
        outcome_remark(outcome,
                       "No installed font has some of its characters, which show as boxes. Install "
                       "one for their script, such as Noto.");
    outcome->binary = format_specs[format].binary;
    outcome->written = names_a_file(request) ? NULL : g_steal_pointer(&out);
    return TRUE;
}

static gboolean write_from_the_record(Project *project, const Request *request, Format format,
                                      GString *out, GError **error)
{
    if (request->day || request->revision)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "That format holds the record as it is. Leave out the day and the revision.");
    if (request->dry_run)
        return TRUE;
    if (format == FORMAT_ARCHIVE)
        return archive_write(project, request->inspection, out, error);
    g_autoptr(GString) invitation = project_invitation(project, request, error);
    if (invitation)
        g_string_append(out, invitation->str);
    return invitation != NULL;
}

static gboolean write_report(Project *project, const Request *request, Format format,
                             Output *output, GError **error)
{
    if (format >= FORMAT_ARCHIVE)
        return write_from_the_record(project, request, format, output->out, error);
    g_autofree char *day = request->day ? read_day(project, request->day, NULL, error) : NULL;
    g_autoptr(Record) record =
        day || !request->day ? project_record(project, request, day, error) : NULL;
    g_autoptr(Commit) commit =
        record && request->revision ? repo_resolve(project->repo, request->revision, error) : NULL;

    if (!record || (request->revision && !commit))
        return FALSE;
    if (request->dry_run)
        return TRUE;
    if (commit && !record_follow_to(record, project, commit->id, error))
        return FALSE;
    g_autoptr(Document) document = report_for(record, format);
    return format_write(format, document, output, error);
}

static gboolean write_packet(Project *project, const Request *request, Format format,
                             Output *output, GError **error)
{
    g_autoptr(Record) record = project_record(project, request, NULL, error);

    if (!record || request->dry_run)
        return record != NULL;
    g_autoptr(Document) document = packet_compose(record);
    return format_write(format, document, output, error);
}

static gboolean write_period(Project *project, const Request *request, gboolean follow_up,
                             Format format, Output *output, GError **error)
{
    g_autoptr(Period) period = project_period(project, request, follow_up, NULL, error);

    if (!period || request->dry_run)
        return period != NULL;
    g_autoptr(Document) document = follow_up ? follow_up_compose(period) : trends_compose(period);
    return format_write(format, document, output, error);
}

static gboolean write_trends(Project *project, const Request *request, Format format,
                             Output *output, GError **error)
{
    return write_period(project, request, FALSE, format, output, error);
}

static gboolean write_follow_up(Project *project, const Request *request, Format format,
                                Output *output, GError **error)
{
    return write_period(project, request, TRUE, format, output, error);
}

static gboolean write_answer(Project *project, const Request *request, Asking asking, Format format,
                             Output *output, GError **error)
{
    g_autoptr(Subject) subject = project_subject(project, request, error);

    if (!subject || request->dry_run)
        return subject != NULL;
    g_autoptr(json_t) answers = subject_ask(subject, subject->line, asking, NULL, error);
    g_autoptr(Document) document = answers ? explanation_compose(json_array_get(answers, 0)) : NULL;
    return document && format_write(format, document, output, error);
}

static gboolean write_paths(Project *project, const Request *request, Format format, Output *output,
                            GError **error)
{
    return write_answer(project, request, request->all ? ASK_EVERY_PATH : ASK_PATHS, format, output,
                        error);
}

static gboolean write_flow(Project *project, const Request *request, Format format, Output *output,
                           GError **error)
{
    return write_answer(project, request, ASK_FLOW, format, output, error);
}

static gboolean write_cases(Project *project, const Request *request, Format format, Output *output,
                            GError **error)
{
    return write_answer(project, request, ASK_CASES, format, output, error);
}

static gboolean write_graph(Project *project, const Request *request, Format format, Output *output,
                            GError **error)
{
    g_autoptr(Subject) subject = project_subject(project, request, error);

    if (!subject || request->dry_run)
        return subject != NULL;
    g_autoptr(json_t) results = project_results_of(project, request, subject->source, error);
    g_autoptr(json_t) answers =
        results ? subject_ask(subject, subject->line, ASK_GRAPH, NULL, error) : NULL;
    g_autoptr(json_t) graph =
        graph_with_counts(json_array_get(answers, 0), results_at(results, subject->line));
    if (!graph)
        return FALSE;
    if (format != FORMAT_DOT && format != FORMAT_SVG) {
        g_autoptr(Document) document = explanation_compose(graph);
        return format_write(format, document, output, error);
    }
    g_autofree char *text = graph_draw(graph, format == FORMAT_SVG, error);
    if (text)
        g_string_append(output->out, text);
    return text != NULL;
}

gboolean project_export_coverage(Project *project, const Request *request, Outcome *outcome,
                                 GError **error)
{
    return export(&(Product){"listing", TABLE_FORMATS, FORMAT_TEXT, .make = project_cover,
                             .compose = coverage_compose},
                  project, request, outcome, error);
}

gboolean project_export_mutants(Project *project, const Request *request, Outcome *outcome,
                                GError **error)
{
    return export(&(Product){"listing", TABLE_FORMATS, FORMAT_TEXT, .make = project_mutate,
                             .compose = mutation_compose},
                  project, request, outcome, error);
}

gboolean project_export_results(Project *project, const Request *request, Outcome *outcome,
                                GError **error)
{
    return export(&(Product){"listing", TABLE_FORMATS, FORMAT_TEXT, .make = project_results,
                             .compose = results_compose},
                  project, request, outcome, error);
}

gboolean project_export_graph(Project *project, const Request *request, Outcome *outcome,
                              GError **error)
{
    return export(&(Product){"graph", GRAPH_FORMATS, FORMAT_TEXT, .write = write_graph}, project,
                  request, outcome, error);
}

gboolean project_export_paths(Project *project, const Request *request, Outcome *outcome,
                              GError **error)
{
    return export(&(Product){"table", TABLE_FORMATS, FORMAT_TEXT, .write = write_paths}, project,
                  request, outcome, error);
}

gboolean project_export_flow(Project *project, const Request *request, Outcome *outcome,
                             GError **error)
{
    return export(&(Product){"table", TABLE_FORMATS, FORMAT_TEXT, .write = write_flow}, project,
                  request, outcome, error);
}

gboolean project_export_cases(Project *project, const Request *request, Outcome *outcome,
                              GError **error)
{
    return export(&(Product){"table", TABLE_FORMATS, FORMAT_TEXT, .write = write_cases}, project,
                  request, outcome, error);
}

gboolean project_export(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    return export(&(Product){"report", REPORT_FORMATS, FORMAT_HTML, .write = write_report}, project,
                  request, outcome, error);
}

gboolean project_export_packet(Project *project, const Request *request, Outcome *outcome,
                               GError **error)
{
    return export(&(Product){"packet", PACKET_FORMATS, FORMAT_PDF, .write = write_packet}, project,
                  request, outcome, error);
}

gboolean project_export_trends(Project *project, const Request *request, Outcome *outcome,
                               GError **error)
{
    return export(&(Product){"report", TRENDS_FORMATS, FORMAT_TEXT, .write = write_trends}, project,
                  request, outcome, error);
}

gboolean project_export_follow_up(Project *project, const Request *request, Outcome *outcome,
                                  GError **error)
{
    return export(&(Product){"report", FOLLOW_UP_FORMATS, FORMAT_TEXT, .write = write_follow_up},
                  project, request, outcome, error);
}

Document *project_trends(Project *project, const Request *request, const Progress *progress,
                         GError **error)
{
    g_autoptr(Period) period = project_period(project, request, FALSE, progress, error);

    return period ? trends_compose(period) : NULL;
}
