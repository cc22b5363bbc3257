/* What `fagan-whitebox` is asked. It reads one question from its standard input, as a GVariant,
 * writes one JSON answer, and ends. It frees nothing that lasts for most of that time. */
#pragma once

#define HELPER_FILE "fagan-whitebox"

/* The Asking; the repository's folder; the path of a file in it; the line of a function's name; the
 * folders where headers are likely to be; and the path and text of the file and of its headers. */
#define QUESTION_FORM "(iaysiasa{ss})"

typedef enum {
    ASK_GRAPH,
    ASK_PATHS,
    ASK_FLOW,
    ASK_CASES,
    ASK_EVERY_PATH,  /* that takes no branch twice */
    ASK_EVERY_GRAPH, /* of the function and of the others that the same reading of the file gives */
} Asking;

/* Solving stops after this time, and what is left is unknown. */
constexpr int SOLVING_SECONDS = 10;

/* A function that is more complex has a graph, and nothing else. */
constexpr int MOST_SOLVED_COMPLEXITY = 300;
