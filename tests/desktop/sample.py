"""A small project with two planted defects, and the commit that fixes them."""

from harness import INSPECTOR, READER, SCRIBE

RING = """#include "ring.h"

int ring_push(struct ring *ring, int value)
{
    if (ring->count > ring->size)
        return -1;
    ring->items[(ring->head + ring->count) % ring->size] = value;
    ring->count++;
    return 0;
}

int ring_find(const struct ring *ring, int value, int from_end)
{
    for (int i = 0; i <= ring->count; i++) {
        int at = from_end ? ring->count - 1 - i : i;
        if (value >= 0 && ring->items[(ring->head + at) % ring->size] == value)
            return at;
    }
    return -1;
}

int ring_empty(const struct ring *ring)
{
    return ring->count == 0;
}
"""
FIXED_RING = RING.replace("count > ring", "count >= ring").replace("i <= ring", "i < ring")


def commit_project(sandbox):
    for person in (READER, SCRIBE, INSPECTOR):
        sandbox.commit({"NOTES": person}, author=person)
    return sandbox.commit({"src/ring.c": RING,
                           "src/ring.h": "struct ring { int *items, head, count, size; };\n",
                           "main.c": "int main(int argc, char **argv)\n{\n"
                                     "    return argc > 1 || !argv || !*argv;\n}\n"})
