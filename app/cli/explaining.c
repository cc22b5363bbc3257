/* The commands that explain a function. */
#include "cli/command.h"
#include "cli/listing.h"

#include "inspection/row.h"
#include "inspection/wording.h"
#include "project/explaining.h"
#include "project/reports.h"

#define SUBJECT "FUNCTION [--rev REV] [--in ID]"

static gboolean print_findings(Project *project, const Request *request, GString *out,
                               GError **error)
{
    static const Column columns[] = {{"path", COLUMN_TEXT},
                                     {"line", COLUMN_NUMBER},
                                     {"tool", COLUMN_TEXT},
                                     {"level", COLUMN_TEXT},
                                     {"rule", COLUMN_TEXT},
                                     {"message", COLUMN_TEXT},
                                     {0}};
    int unread = 0;
    g_autoptr(json_t) rows = project_findings(project, request, &unread, error);
    g_autoptr(Table) table = table_new(columns);

    if (!rows)
        return FALSE;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        for (const Column *column = columns; column->name; column++) {
            if (column->type == COLUMN_NUMBER)
                table_number(table, row_number(json_array_get(rows, i), column->name));
            else
                table_text(table, row_text(json_array_get(rows, i), column->name));
        }
    }
    if (unread > 0)
        tell("The compiler's warnings are not measured in %d function%s that it cannot follow.",
             unread, plural(unread));
    write_table(table, request, out);
    return TRUE;
}

// clang-format off
static const Command commands[] = {
    {"graph", SUBJECT " [--format table|text|json|dot|svg] [--output FILE]",
     "Show a C function's flow graph",
     "src/frame.c:frame_decode -o graph.svg", .use_case = project_export_graph, .only_reads = TRUE},
    {"paths", SUBJECT " [--all]" TABLES,
     "List its basis paths, with their conditions and inputs that take them",
     "src/frame.c:frame_decode", .use_case = project_export_paths, .only_reads = TRUE},
    {"flow", SUBJECT TABLES,
     "List its def-use pairs and data-flow anomalies",
     "src/frame.c:frame_decode", .use_case = project_export_flow, .only_reads = TRUE},
    {"cases", SUBJECT TABLES,
     "Suggest tests for its decisions, loops and classes, and show its contract",
     "src/frame.c:frame_decode -o cases.xlsx", .use_case = project_export_cases, .only_reads = TRUE},
    {"findings", "[SCOPE...] [--rev REV] [--in ID]" LISTING,
     "List the compiler's warnings and the imported findings in some code",
     "src/frame.c", .printer = print_findings},
    {"import", "FILE... [--rev REV] [--in ID] [--afresh]",
     "Import coverage, mutants or an analyser's findings",
     "found.sarif", .use_case = project_import, .only_reads = TRUE},
    {0},
};

static const Field fields[] = {
    {"FUNCTION", AT(place), "PATH:FUNCTION or PATH:LINE", NULL},
    {"--in", AT(inspection), "an inspection, whose frozen text and record are then used", NULL},
    {"--all", AT(all), "every path that takes no branch twice", NULL},
    {"--afresh", AT(afresh), "forget all that was imported or measured before", NULL},
    {"FILE...", AT(files), "lcov, gcov or llvm-cov JSON, Cobertura, mutation-testing-elements, SARIF or cppcheck's XML; about the files on disk or else --rev", NULL},
    {0},
};
// clang-format on

const CommandGroup explaining_commands = {"Explaining a function", commands, fields};
