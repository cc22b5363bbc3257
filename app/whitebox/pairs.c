/* Each variable's definitions and uses, and the pairs of them. */
#include "whitebox/answers.h"
#include "whitebox/events.h"

static void add_once(json_t *list, json_t *item)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_equal(json_array_get(list, i), item)) {
            json_decref(item);
            return;
        }
    }
    json_array_append_new(list, item);
}

/* A predicate use makes a pair for each outcome of its decision. */
static void add_pairs(json_t *pairs, const Event *definition, const Event *use)
{
    const Node *node = use->node;

    for (guint i = 0; i < (node->fork ? node->out->len : 1); i++)
        add_once(pairs,
                 json_pack("{ss si si ss ss*}", "variable", use->variable->name, "def",
                           definition->line, "use", node->fork ? node->fork->line : use->line,
                           "kind", node->fork ? "p-use" : "c-use", "outcome",
                           node->fork ? node_edge(node, i)->label : NULL));
}

static json_t *describe_variable(const Routine *routine, const GPtrArray *events,
                                 const GPtrArray *all, const Variable *variable, json_t *pairs)
{
    json_t *row = json_pack("{ss si s[] s[] s[]}", "variable", variable->name, "line",
                            variable->line, "definitions", "c_uses", "p_uses");

    for (guint i = 0; i < all->len; i++) {
        const Event *event = all->pdata[i];

        if (event->variable == variable && event->kind == EVENT_USE)
            add_once(json_object_get(row, event->node->fork ? "p_uses" : "c_uses"),
                     json_integer(event->line));
        if (event->variable != variable || !event_defines(event))
            continue;
        add_once(json_object_get(row, "definitions"), json_integer(event->line));
        g_autoptr(GPtrArray) later = events_after(routine, events, event);
        json_auto_t *own = json_array();
        for (guint k = 0; k < later->len; k++) {
            if (((const Event *)later->pdata[k])->kind == EVENT_USE)
                add_pairs(own, event, later->pdata[k]);
        }
        json_array_extend(pairs, own);
    }
    return row;
}

void answer_pairs(const Routine *routine, json_t *answer)
{
    g_autoptr(GPtrArray) events = events_new(routine);
    g_autoptr(GPtrArray) all = events_flatten(events);
    json_t *variables = answer_list(answer, "variables");
    json_t *pairs = answer_list(answer, "pairs");

    for (guint i = 0; i < routine->variables->len; i++) {
        const Variable *variable = routine->variables->pdata[i];
        if (variable->storage != STORAGE_TEMPORARY && variable->storage != STORAGE_GLOBAL &&
            *variable->name)
            json_array_append_new(variables,
                                  describe_variable(routine, events, all, variable, pairs));
    }
}
