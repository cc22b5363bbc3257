/* What leaves Fagan as a file. docs/reports.md says what each holds.
 *
 * Each use case reads `format`, or else takes it from the ending of `output`; and `paper`. With no
 * output, or "-", the outcome holds the file. With `dry_run`, it only checks the request. */
#pragma once

#include "project/progress.h"
#include "project/project.h"

/* The sets of BIT(Format) that each can be written in. */
#define REPORT_FORMATS (BIT(FORMAT_SVG) - 1)
#define PACKET_FORMATS (BIT(FORMAT_PDF) | BIT(FORMAT_HTML))
#define TRENDS_FORMATS (BIT(FORMAT_SARIF) - 1)
#define TABLE_FORMATS (BIT(FORMAT_SARIF) - 1)
#define GRAPH_FORMATS (BIT(FORMAT_SVG) | BIT(FORMAT_DOT) | BIT(FORMAT_JSON) | BIT(FORMAT_TEXT))
#define FOLLOW_UP_FORMATS (BIT(FORMAT_ARCHIVE) - 1)

/* Of an inspection. The report also reads `revision`, and `day`: the one that it is as of. */
UseCase project_export, project_export_packet;

/* Of the project, from `since` to `until`: each a day, or a revision that stands for its day. The
 * code is that of `revision`; by default of `until`. */
UseCase project_export_trends, project_export_follow_up;
Document *project_trends(Project *project, const Request *request, const Progress *progress,
                         GError **error);

/* Of a function, named as for project_subject(). With `all`, the paths are not only a basis. */
UseCase project_export_graph, project_export_paths, project_export_flow, project_export_cases;

/* Checks the archive `file`, and that it has the closing `hash` if one is given. It needs no
 * project. */
UseCase project_check_archive;
