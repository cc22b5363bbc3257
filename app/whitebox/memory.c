/* Each object is the list of what was last put in it or found in it. Pointers that are inputs point
 * to objects of their own, on the proviso that it makes no difference. */
#include "whitebox/machine.h"

static constexpr int MOST_SHOWN =
    24; /* parts of an expression, past which a value goes by a name */

typedef struct Cell Cell;
struct Cell {
    const Cell *older;
    Address address;
    gint64 bits; /* 0 is all of the object */
    Value value; /* with nothing shown, the cell was wiped */
    const char *callee;
    gboolean written; /* and not only found there */
    int time;
};

struct Object {
    const Cell *cells;
    const Variable *variable;
    const char *doubt; /* of what it holds at first */
};

/* A call, or a write that another pointer might see. */
struct Disturbance {
    const Disturbance *older;
    int time;
    Spot spot;
    const char *callee;
};

typedef struct {
    Object *object;
    const Cell *cells;
} Change;

typedef enum { APART, SAME, OVERLAPPING, UNDECIDED } Overlap;

GArray *memory_trail_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Change));
}

void memory_undo(Machine *machine, guint trail)
{
    for (guint i = machine->trail->len; i-- > trail;)
        g_array_index(machine->trail, Change, i).object->cells =
            g_array_index(machine->trail, Change, i).cells;
    g_array_set_size(machine->trail, trail);
}

Object *object_new(const char *doubt)
{
    return g_memdup2(&(Object){.doubt = doubt}, sizeof(Object));
}

Object *object_of_variable(Machine *machine, const Variable *variable)
{
    const gboolean lasting =
        variable->storage == STORAGE_GLOBAL || variable->storage == STORAGE_STATIC;
    Object **object = &machine->variables[variable->id];

    if (!*object) {
        *object = object_new(
            lasting && variable->type.is_const
                ? g_strdup_printf("what the constant “%s” holds is not followed", variable->name)
                : NULL);
        (*object)->variable = variable;
    }
    return *object;
}

static gboolean is_local(const Object *object)
{
    return object->variable && object->variable->storage != STORAGE_GLOBAL &&
           object->variable->storage != STORAGE_STATIC;
}

static void add_cell(Machine *machine, Cell cell)
{
    const Change change = {cell.address.object, cell.address.object->cells};

    cell.older = change.cells;
    cell.time = ++machine->now.clock;
    g_array_append_val(machine->trail, change);
    change.object->cells = g_memdup2(&cell, sizeof cell);
}

static void disturb(Machine *machine, Spot spot, const char *callee)
{
    const Disturbance disturbance = {machine->now.disturbances, ++machine->now.clock, spot, callee};

    machine->now.disturbances = g_memdup2(&disturbance, sizeof disturbance);
}

void memory_note_call(Machine *machine, const char *callee)
{
    disturb(machine, (Spot){0}, callee);
}

void memory_wipe(Machine *machine, Address address, gint64 bits, const char *doubt,
                 const char *callee)
{
    add_cell(machine,
             (Cell){.address = address, .bits = bits, .value.doubt = doubt, .callee = callee});
}

Z3_ast address_position(const Machine *machine, Address address)
{
    Z3_ast fixed = z3_number(machine, address.offset / 8, 64);

    return address.index ? Z3_mk_bvadd(machine->z3, address.index, fixed) : fixed;
}

static void stay_inside(Machine *machine, Spot spot)
{
    const Variable *variable = spot.address.object->variable;
    const gint64 room =
        variable && variable->type.bits ? (variable->type.bits - spot.type.bits) / 8 : G_MAXINT;

    if (spot.address.index ||
        (variable && (spot.address.offset < 0 || spot.address.offset / 8 > room)))
        machine_provide(machine,
                        Z3_mk_bvule(machine->z3, address_position(machine, spot.address),
                                    z3_number(machine, MAX(room, 0), 64)),
                        "an index is out of bounds");
}

void memory_write(Machine *machine, Spot spot, Value value)
{
    if (value.shown->size > MOST_SHOWN && spot.shown->size <= MOST_SHOWN)
        value.shown = expr_name(value.shown->type, g_strdup_printf("%s@%d", expr_spell(spot.shown),
                                                                   machine->node->line));
    stay_inside(machine, spot);
    if (!is_local(spot.address.object))
        disturb(machine, spot, NULL);
    if (type_is_scalar(spot.type))
        add_cell(machine, (Cell){.address = spot.address,
                                 .bits = spot.type.bits,
                                 .value = value,
                                 .written = TRUE});
    else
        memory_wipe(machine, spot.address, spot.type.bits,
                    doubt_at(machine, "the structure or array that is set"), NULL);
}

static Overlap overlap_of(const Cell *cell, Spot spot)
{
    const gint64 distance = spot.address.offset - cell->address.offset;

    if (cell->bits == 0)
        return OVERLAPPING;
    if (cell->address.index != spot.address.index)
        return UNDECIDED;
    if (distance >= cell->bits || -distance >= spot.type.bits)
        return APART;
    return distance == 0 && cell->bits == spot.type.bits && cell->value.shown &&
                   cell->value.shown->type.kind == spot.type.kind
               ? SAME
               : OVERLAPPING;
}

/* What could have changed the spot since that time, unseen; or NULL. */
static const char *disturbed_by(const Machine *machine, Spot spot, int time, const char **callee)
{
    const Object *object = spot.address.object;

    if (spot.type.is_volatile)
        return g_strdup_printf("%s, which is volatile, changes", expr_spell(spot.shown));
    if (is_local(object) && !object->variable->address_taken)
        return NULL;
    for (const Disturbance *each = machine->now.disturbances; each && each->time > time;
         each = each->older) {
        const Spot other = each->spot;

        *callee = each->callee;
        if (each->callee)
            return g_strdup_printf("%s() changes %s", each->callee, expr_spell(spot.shown));
        if (other.address.object != object &&
            !(other.address.object->variable && object->variable) &&
            (!is_local(object) || other.address.object->doubt) &&
            (!other.field || !spot.field || g_str_equal(other.field, spot.field)))
            return g_strdup_printf("%s is also %s", expr_spell(other.shown),
                                   expr_spell(spot.shown));
    }
    return NULL;
}

/* The same value on a proviso, and any without it. */
static Value loosen(Machine *machine, Value old, const char *otherwise)
{
    Value value = value_fresh(machine, old.shown->type, old.shown, old.doubt);

    value.address = old.address;
    machine_provide(
        machine,
        Z3_mk_eq(machine->z3, value.bits ? value.bits : value.null, old.bits ? old.bits : old.null),
        otherwise);
    return value;
}

static const Expr *name_after(Spot spot, const char *callee)
{
    return expr_name(spot.type, g_strdup_printf("%s after %s()", expr_spell(spot.shown), callee));
}

static Value first_value(Machine *machine, Spot spot, const Cell *cell, Z3_ast used)
{
    const Object *object = spot.address.object;
    const char *doubt = cell ? cell->value.doubt : object->doubt;

    if (cell && cell->callee)
        return value_input(machine, spot.type, name_after(spot, cell->callee), used);
    if (cell && cell->value.shown)
        doubt = doubt_at(machine, "memory that is read as another type");
    if (!cell && is_local(object) && object->variable->storage != STORAGE_PARAMETER &&
        !machine->midway)
        doubt = "a variable is read before it has a value";
    return doubt ? value_fresh(machine, spot.type, spot.shown, doubt)
                 : value_input(machine, spot.type, spot.shown, used);
}

/* `used` is whether no newer cell is the spot. Lowers `time` to that of the oldest cell it needs.
 */
static Value look_up(Machine *machine, Spot spot, const Cell *cell, Z3_ast used, int *time)
{
    Z3_context z3 = machine->z3;

    while (cell && overlap_of(cell, spot) == APART)
        cell = cell->older;
    if (!cell || overlap_of(cell, spot) == OVERLAPPING)
        return first_value(machine, spot, cell, used);
    *time = MIN(*time, cell->time);
    if (overlap_of(cell, spot) == SAME)
        return value_convert(machine, cell->value, spot.type, NULL);
    Z3_ast here = address_position(machine, spot.address);
    Z3_ast there = address_position(machine, cell->address);
    if (!cell->value.bits || spot.type.kind != TYPE_INTEGER || cell->bits != spot.type.bits ||
        cell->bits % 8) {
        const char *otherwise = "two elements are the same one";
        machine_provide(machine,
                        z3_or(machine,
                              Z3_mk_bvsge(z3, Z3_mk_bvsub(z3, here, there),
                                          z3_number(machine, (cell->bits + 7) / 8, 64)),
                              Z3_mk_bvsge(z3, Z3_mk_bvsub(z3, there, here),
                                          z3_number(machine, (spot.type.bits + 7) / 8, 64))),
                        otherwise);
        return loosen(machine, look_up(machine, spot, cell->older, used, time), otherwise);
    }
    Z3_ast same = Z3_mk_eq(z3, here, there);
    const Value older =
        look_up(machine, spot, cell->older, z3_and(machine, used, Z3_mk_not(z3, same)), time);
    Expr *shown = cell->written
                      ? expr_name(spot.type, g_strdup_printf("%s@%d", expr_spell(spot.shown),
                                                             machine->node->line))
                      : expr_new(*spot.shown);
    shown->type = spot.type;
    return (Value){.bits = Z3_mk_ite(z3, same, cell->value.bits, older.bits),
                   .shown = shown,
                   .doubt = older.doubt ? older.doubt : cell->value.doubt};
}

Value memory_read(Machine *machine, Spot spot)
{
    const Cell *newest = spot.address.object->cells;
    const int before = machine->now.clock;
    int time = G_MAXINT;

    if (!type_is_scalar(spot.type))
        return value_fresh(machine, spot.type, spot.shown, NULL);
    stay_inside(machine, spot);
    Value value = look_up(machine, spot, newest, NULL, &time);
    const char *callee = NULL;
    const char *cause = time < G_MAXINT ? disturbed_by(machine, spot, time, &callee) : NULL;
    if (cause)
        value = loosen(machine, value, cause);
    if (cause && callee && value.bits)
        g_array_append_val(machine->inputs,
                           ((Input){name_after(spot, callee), spot.type, value.bits, TRUE, NULL}));
    if (!value.doubt)
        value.doubt = spot.doubt;
    if (machine->now.clock != before)
        add_cell(machine, (Cell){.address = spot.address, .bits = spot.type.bits, .value = value});
    return value;
}
