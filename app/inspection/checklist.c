#include "inspection/checklist.h"

#include "inspection/error.h"

#include <cmark-gfm.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cmark_node, cmark_node_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cmark_iter, cmark_iter_free)

static char *plain_text(cmark_node *block)
{
    g_autoptr(cmark_iter) walk = cmark_iter_new(block);
    GString *text = g_string_new(NULL);

    while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
        cmark_node *node = cmark_iter_get_node(walk);
        const cmark_node_type type = cmark_node_get_type(node);

        if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
            g_string_append_c(text, ' ');
        else if (cmark_node_get_literal(node))
            g_string_append(text, cmark_node_get_literal(node));
    }
    return g_strstrip(g_string_free(text, FALSE));
}

/* Each question keeps a copy of its heading, so a long one is cut short. */
static char *heading_text(cmark_node *heading)
{
    enum { MOST = 200 };
    g_autofree char *text = plain_text(heading);

    if (g_utf8_strlen(text, -1) <= MOST)
        return g_steal_pointer(&text);
    *g_utf8_offset_to_pointer(text, MOST - 1) = '\0';
    return g_strconcat(text, "…", NULL);
}

static void add_question(Checklist *checklist, cmark_node *item, const char *section)
{
    cmark_node *paragraph = cmark_node_first_child(item);

    if (cmark_node_get_type(paragraph) != CMARK_NODE_PARAGRAPH)
        return;
    g_autofree char *text = plain_text(paragraph);
    const gboolean boxed = text[0] == '[' && text[1] && strchr(" xX", text[1]) && text[2] == ']';
    const char *question = g_strchug(text + (boxed ? 3 : 0));
    if (*question) {
        g_ptr_array_add(checklist->questions, g_strdup(question));
        g_ptr_array_add(checklist->sections, g_strdup(section));
    }
}

static void read_blocks(Checklist *checklist, cmark_node *document)
{
    g_autoptr(cmark_iter) walk = cmark_iter_new(document);
    g_autofree char *section = g_strdup(checklist->name);

    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(walk);

        if (event == CMARK_EVENT_ENTER && cmark_node_get_type(node) == CMARK_NODE_HEADING) {
            g_autofree char *heading = heading_text(node);
            if (!*heading)
                continue;
            g_free(section);
            section = g_steal_pointer(&heading);
            if (!checklist->title)
                checklist->title = g_strdup(section);
        } else if (event == CMARK_EVENT_ENTER && cmark_node_get_type(node) == CMARK_NODE_ITEM) {
            add_question(checklist, node, section);
        }
    }
}

Checklist *checklist_parse(const char *name, GBytes *text, GError **error)
{
    g_autoptr(Checklist) checklist = g_new0(Checklist, 1);
    gsize length = 0;
    const char *data = g_bytes_get_data(text, &length);

    checklist->name = g_strdup(name);
    checklist->text = g_bytes_ref(text);
    checklist->questions = g_ptr_array_new_with_free_func(g_free);
    checklist->sections = g_ptr_array_new_with_free_func(g_free);
    if (length > CHECKLIST_MAX_BYTES || !g_utf8_validate_len(data, length, NULL)) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "The checklist “%s” %s.", name,
                    length > CHECKLIST_MAX_BYTES ? "is larger than 200 kB. Split it"
                                                 : "is not UTF-8 text. Save it as UTF-8");
        return NULL;
    }
    g_autoptr(cmark_node) document = cmark_parse_document(length ? data : "", length, 0);
    read_blocks(checklist, document);
    if (checklist->questions->len == 0) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "The checklist “%s” has no questions. Start each on a new line with “- ”.",
                    name);
        return NULL;
    }
    if (!checklist->title)
        checklist->title = g_strdup(name);
    return g_steal_pointer(&checklist);
}

void checklist_free(Checklist *checklist)
{
    g_free(checklist->name);
    g_free(checklist->title);
    g_bytes_unref(checklist->text);
    g_ptr_array_unref(checklist->questions);
    g_ptr_array_unref(checklist->sections);
    g_free(checklist);
}
