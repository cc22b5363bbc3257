/* Two things done to a variable that should not follow each other. Each is reported only with
 * inputs that show it, and only for a variable all of whose uses can be seen. */
#include "whitebox/answers.h"
#include "whitebox/events.h"

typedef struct {
    Machine *machine;
    const GPtrArray *events;
    const GPtrArray *all;
    json_t *rows;
} Hunt;

/* With no `second`, the path goes to the exit. */
static gboolean report(const Hunt *hunt, const char *kind, const Event *first, const Event *second,
                       const char *wording)
{
    const Routine *routine = hunt->machine->routine;
    const Waypoint route[] = {{first->node, NULL}, {second ? second->node : routine->exit, NULL}};
    const gboolean together = second && second->node == first->node && second->index > first->index;
    g_autoptr(GHashTable) barred = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < hunt->all->len; i++) {
        const Event *event = hunt->all->pdata[i];
        if (event->variable == first->variable &&
            (event->kind == EVENT_DEFINE || event->kind == EVENT_DECLARE))
            g_hash_table_add(barred, (gpointer)event->node);
    }
    hunt->machine->freeing = first->kind == EVENT_FREE ? first->node : NULL;
    const Witness witness = search_for(hunt->machine, &(Goal){.route = route + together,
                                                              .length = 2 - together,
                                                              .barred = barred,
                                                              .stops = TRUE});
    if (witness.feasibility != FEASIBLE)
        return FALSE;
    const int line = second ? second->line : first->line;
    json_object_del(witness.row, "returns");
    witness_add(hunt->rows,
                json_pack("{ss ss si si so}", "kind", kind, "variable", first->variable->name,
                          "line", line, "first_line", first->line, "message",
                          json_sprintf(wording, first->variable->name, first->line, line)),
                witness);
    return TRUE;
}

/* A value that is used on some path is a default, and no anomaly. */
static void check_definition(const Hunt *hunt, const Event *event, const GPtrArray *later)
{
    for (guint i = 0; i < later->len; i++) {
        if (((const Event *)later->pdata[i])->kind == EVENT_USE)
            return;
    }
    for (guint i = 0; i < later->len; i++) {
        const Event *next = later->pdata[i];
        if (next->kind == EVENT_DEFINE && next->node->kind != NODE_DECLARATION && next != event &&
            report(
                hunt, "dd", event, next,
                "“%s” is given a value on line %d, and another on line %d, with no use between."))
            return;
    }
    report(hunt, "dk", event, NULL, "The value that “%s” is given on line %d is never used.");
}

static void check_event(const Hunt *hunt, const Event *event)
{
    g_autoptr(GPtrArray) later = events_after(hunt->machine->routine, hunt->events, event);
    gboolean found = FALSE;

    if (event->kind == EVENT_DEFINE)
        check_definition(hunt, event, later);
    for (guint i = 0; !found && i < later->len; i++) {
        const Event *next = later->pdata[i];

        if (event->kind == EVENT_DECLARE && next->kind == EVENT_USE)
            found =
                report(hunt, "ur", event, next,
                       "“%s”, declared on line %d, can be read on line %d before it has a value.");
        else if (event->kind == EVENT_FREE && next->kind == EVENT_FREE)
            found =
                report(hunt, "kk", event, next, "“%s” is freed on line %d, and again on line %d.");
        else if (event->kind == EVENT_FREE && (next->follows || next->hands_on))
            found =
                report(hunt, "ku", event, next, "“%s” is freed on line %d, and used on line %d.");
    }
}

void answer_anomalies(Machine *machine, json_t *answer)
{
    g_autoptr(GPtrArray) events = events_new(machine->routine);
    g_autoptr(GPtrArray) all = events_flatten(events);
    const Hunt hunt = {machine, events, all, answer_list(answer, "anomalies")};

    for (guint i = 0; !machine->routine->gap && i < all->len; i++) {
        const Event *event = all->pdata[i];
        const Variable *variable = event->variable;

        if (event->kind != EVENT_USE && (event->kind != EVENT_DEFINE || !event->excused) &&
            !variable->address_taken && !variable->hidden && !variable->type.is_volatile &&
            variable->storage != STORAGE_STATIC &&
            (type_is_scalar(variable->type) || variable->type.kind == TYPE_FLOATING))
            check_event(&hunt, event);
    }
    json_object_set_new(
        answer, "anomalies_checked",
        json_boolean(!machine->routine->gap && g_get_monotonic_time() < machine->deadline));
}
