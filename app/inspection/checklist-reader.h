/* What the parts that read a checklist share. Private to this folder. */
#pragma once

#include "inspection/checklist.h"
#include "inspection/markdown.h"

typedef struct {
    Checklist *checklist;
    const Markdown *markdown;
    GStringChunk *headings;
    const char *section;
    gboolean headed;  /* there has been a heading that is marked as one */
    gboolean fresh;   /* no question has followed the last such heading, which is not the title */
    const char *asks; /* the last heading, if it may yet turn out to be a question */
    const char *above_asks;
    int asks_line;
    GRegex *mark;   /* a bullet, number or box that Markdown does not know */
    GRegex *ending; /* of a question */
    int line;       /* of the error */
    GError *error;
} Reader;

/* checklist.c. The first refusal sticks. */
void reader_refuse(Reader *reader, int line, const char *message);
void reader_add_question(Reader *reader, const char *text, const char *source, int line);
void reader_add_heading(Reader *reader, const char *text, int level, int line);
void reader_set_section(Reader *reader, const char *text);

/* checklist-blocks.c */
void read_paragraph(Reader *reader, cmark_node *paragraph);
void leave_item(Reader *reader, cmark_node *item);
void read_table(Reader *reader, cmark_node *table);
