"""A window's widgets as they are at one moment. pyatspi asks about each widget with a dozen messages,
so this asks about all at once. That answer lacks some, and keeps hidden ones, so children are asked for."""

import functools

import pyatspi
from gi.repository import Atspi, Gio, GLib

ACCESSIBLE = "org.a11y.atspi.Accessible"
NAME = GLib.Variant("(ss)", (ACCESSIBLE, "Name"))


@functools.cache
def accessibility_bus():
    (address,) = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1, None)
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)


def ask(node, path, method, interface=ACCESSIBLE, arguments=None):
    """Calls a method of the program that `node` belongs to."""
    return accessibility_bus().call_sync(node.app.bus_name, path, interface, method, arguments, None, 0, -1, None)


def children_of(node, path):
    return [child for _, child in ask(node, path, "GetChildren")[0]]


class Seen:
    def __init__(self, parent, index, path, name, role, states):
        self.parent, self.index, self.path, self.name, self.states = parent, index, path, name, states
        self.role = Atspi.role_get_name(Atspi.Role(role))
        self.children = []
        self.found = None

    def has(self, state):
        return bool(self.states >> int(state) & 1)

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def live(self):
        """pyatspi's object for it. LookupError if it has moved since."""
        node = self.found or self.parent.live()[self.index]
        if node is not None and node.path != self.path:
            node = node[0]  # a stack's page, which only pyatspi sees
        if node is None or node.path != self.path:
            raise LookupError(self.path)
        return node


def snapshot(top):
    """Every widget that is on show under `top`, but not the rows of the table of functions, which are many."""
    known = {}
    items = ask(top, "/org/a11y/atspi/cache", "GetItems", "org.a11y.atspi.Cache").get_child_value(0)
    for at in range(items.n_children()):
        field = items.get_child_value(at).get_child_value  # unpacking it all would take most of the time
        path = field(0).get_child_value(1).get_string()
        known[path] = (field(4).get_int32(), field(6).get_string(), field(7).get_uint32(),
                       field(9).get_child_value(0).get_uint32())

    def look(parent, index, path):
        count, *facts = known.get(path) or (None, ask(top, path, "Get", "org.freedesktop.DBus.Properties", NAME)[0],
                                            ask(top, path, "GetRole")[0], ask(top, path, "GetState")[0][0])
        seen = Seen(parent, index, path, *facts)
        if count != 0 and seen.role != "tree table" and seen.has(pyatspi.STATE_VISIBLE):
            seen.children = [child for i, each in enumerate(children_of(top, path))
                             if (child := look(seen, i, each)).has(pyatspi.STATE_VISIBLE)]
        return seen
    root = look(None, 0, top.path)
    root.found = top
    return root
