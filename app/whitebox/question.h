/* What `fagan-whitebox` is asked. It reads one question from its standard input, as a GVariant,
 * writes one JSON answer, and ends. It frees nothing that lasts for most of that time. */
#pragma once

#define HELPER_FILE "fagan-whitebox"

/* The Asking; the repository's folder; the path of a file in it; the line of a function's name; the
 * folders where headers are likely to be; the path and text of the file and of its headers; and for
 * a run of the tests, a job as JSON: the "folder" of the traces, and "functions" by "index" and
 * "number". */
#define QUESTION_FORM "(iaysiasa{ss}s)"

typedef enum {
    ASK_GRAPH,
    ASK_PATHS,
    ASK_FLOW,
    ASK_CASES,
    ASK_EVERY_PATH,  /* that takes no branch twice */
    ASK_EVERY_GRAPH, /* of the function and of the others that the same reading of the file gives */
    ASK_PROBES,      /* these three are about a run of the tests */
    ASK_COVERAGE,
    ASK_MUTANTS,
} Asking;

/* Solving stops after this time, and what is left is unknown. */
constexpr int SOLVING_SECONDS = 10;

/* The same for the classes of one function, and again for the gaps in its coverage. */
constexpr int GAP_SECONDS = 2;

/* A function that is more complex has a graph, and nothing else. */
constexpr int MOST_SOLVED_COMPLEXITY = 300;
