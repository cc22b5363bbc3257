"""Drives the real window as a screen reader and a keyboard would. Run under `on-a-screen`."""

import os
import re
import subprocess
import time
from pathlib import Path

import pyatspi
from gi.repository import GLib

from harness import Sandbox
from manual import TOP
from snapshot import children_of, snapshot

PATIENCE = int(os.environ.get("FAGAN_PATIENCE", 30))  # seconds
AWAY = ("mousemove", 1279, 799)  # where the pointer raises no tooltip
CONTROLS = {"push button", "toggle button", "check box", "radio button", "combo box", "spin button", "slider", "text",
            "entry", "password text", "page tab", "link", "tree table", "table"}
SCALE = int(os.environ.get("GDK_SCALE", 1))
SETTINGS = """[Settings]
gtk-font-name=Cantarell 11
gtk-enable-animations=false
gtk-cursor-blink=false
gtk-double-click-time=150
gtk-decoration-layout=:close
"""


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True,
                          timeout=PATIENCE).stdout.strip()


def walk(node):
    """Every widget that is on show, but not the rows of the table of functions, which are many."""
    yield node
    if node.getRole() == pyatspi.ROLE_TREE_TABLE:
        return
    for child in node:
        if child is not None and child.getState().contains(pyatspi.STATE_VISIBLE):
            yield from walk(child)


def text_of(node):
    try:
        text = node.queryText()
    except NotImplementedError:
        return node.name
    return text.getText(0, text.characterCount)


def unnamed_controls(top):
    """GTK gives a control that nobody named the name of its class."""
    def is_unnamed(seen):
        if seen.role == "menu item":  # which is named by the label in it
            return not any(part.name for part in seen.walk() if part.role == "label")
        return seen.role in CONTROLS and re.fullmatch(r"\s*|(Gtk|Adw|Fagan)[A-Z]\w+", seen.name)

    def describe(seen):
        near = [part.name for part in seen.parent.parent.walk() if part.role == "label"]
        return f"{seen.role} {seen.name} near {near[:3]}"
    return [describe(seen) for seen in snapshot(top).walk() if is_unnamed(seen)]


class Row:
    def __init__(self, node):
        texts = [[part.name for part in walk(cell) if part.getRole() == pyatspi.ROLE_LABEL]
                 for cell in node]
        self.tick, self.cell = node[0][0], node[1]
        self.name, self.path, self.why = texts[1]
        self.figure, self.advice = texts[3][0], " ".join(texts[5])


class Window:
    def __init__(self, directory, env, **options):
        settings = Path(env["HOME"], ".config/gtk-4.0/settings.ini")
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(SETTINGS)
        env = dict(env, XDG_RUNTIME_DIR=os.environ["XDG_RUNTIME_DIR"], GDK_BACKEND="x11",
                   GSK_RENDERER="cairo", GDK_DEBUG="gl-disable", G_DEBUG="fatal-warnings",
                   # GTK and fontconfig keep memory to the end.
                   ASAN_OPTIONS=os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0")
        xdotool(*AWAY)
        self.windows = {}
        self.process = subprocess.Popen([env["FAGAN_GTK"], *([directory] if directory else [])], env=env, **options)
        self.app = self.wait("the window", lambda: next(
            (app for app in pyatspi.Registry.getDesktop(0)
             if app and app.get_process_id() == self.process.pid and app.childCount), None))

    def wait(self, what, probe):
        """Polls until `probe` gives something."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            assert self.process.poll() is None, f"The program ended before {what}."
            try:
                found = probe()
                if found is not None and found is not False:
                    return found
            except (GLib.Error, LookupError, TypeError, ValueError):
                pass  # a widget went away under the walk
            time.sleep(0.04)
        shown = self.texts() if hasattr(self, "app") else []
        raise AssertionError(f"Gave up waiting for {what}. The window shows: {shown}")

    def top(self):
        """The dialog if there is one, and else the main window."""
        # Asked for a window by a number that has just gone, GTK 4.8 can abort. So each is asked for once.
        path = children_of(self.app, self.app.path)[-1]
        if path not in self.windows:
            self.windows.update((window.path, window) for window in self.app if window)
        return self.windows[path]

    def texts(self):
        return [seen.name if seen.role == "label" else text_of(seen.live())
                for seen in snapshot(self.top()).walk() if seen.role in ("label", "alert")]

    def find(self, name, *roles, within=None, index=0):
        plain = name.replace("_", "")  # GTK names a button with a mnemonic twice over

        def probe():
            return [seen for seen in snapshot(within or self.top()).walk()
                    if seen.name.replace("_", "") in (plain, f"{plain} {plain}") and seen.role in roles
                    and seen.has(pyatspi.STATE_SENSITIVE)][index].live()
        return self.wait(f"{roles[0]} “{name}”", probe)

    def shows(self, words):
        return any(words in text for text in self.texts())

    def expect(self, words):
        self.wait(f"“{words}”", lambda: self.shows(words))

    def expect_gone(self, words):
        self.wait(f"“{words}” to go", lambda: not self.shows(words))

    def focus(self):
        """There is no window manager to hand the keyboard to the top window."""
        def probe():
            ids = xdotool("search", "--onlyvisible", "--pid", self.process.pid).split()
            return next((id for id in ids if xdotool("getwindowname", id) == self.top().name), None)
        window = self.wait("the top window", probe)
        if xdotool("getwindowfocus", "-f") != window:
            xdotool("windowfocus", "--sync", window)
        return window

    def point_at(self, node, times=1):
        def probe():
            box = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
            return box if box.width > 0 else None
        box = self.wait(f"“{node.name}” to be laid out", probe)
        xdotool("mousemove", "--window", self.focus(), (box.x + box.width // 2) * SCALE,
                (box.y + box.height // 2) * SCALE, "click", "--repeat", times, "--delay", 80, 1,
                "sleep", 0.1, *AWAY)  # so the next is no double click

    def click(self, name, **where):
        self.point_at(self.find(name, "push button", "toggle button", "check box", "page tab", **where))

    def click_text(self, text, **where):
        self.point_at(self.find(text, "label", **where))

    def field(self, name, **where):
        return self.find(name, "text", "entry", **where)

    def fill(self, name, text, **where):
        self.field(name, **where).queryEditableText().setTextContents(text)

    def press(self, *keys):
        self.focus()
        xdotool("key", *keys)

    def type(self, text):
        self.focus()
        xdotool("type", "--", text)

    def dialog(self, title):
        """Each dialog that a test opens is also checked, unless it is GTK's file chooser."""
        self.wait(f"the dialog “{title}”", lambda: self.top().name == title)
        if self.top().getRoleName() == "frame":
            unnamed = self.wait("the walk", lambda: unnamed_controls(self.top()))
            assert not unnamed, f"“{title}” has controls with no name: {unnamed}"

    def confirm(self, button):
        """Presses a dialog's button, and waits until the dialog has gone."""
        title = self.top().name
        self.click(button)
        self.wait(f"“{title}” to close", lambda: self.top().name != title)

    def choose_file(self, path, button):
        self.press("ctrl+l")
        entry = self.wait("the chooser's entry", lambda: next(
            (node for node in walk(self.top()) if node.getRoleName() in ("text", "entry")), None))
        entry.queryEditableText().setTextContents(str(path))
        self.confirm(button)

    def open_file(self, path, button):
        title = self.top().name
        self.press("ctrl+l")
        self.type(str(path))
        pressed = self.find(button, "push button")  # which does nothing until the path is read
        self.wait("the chooser to close", lambda: self.top().name != title
                  or pressed.queryAction().doAction(0) and None)

    def rows(self):
        """The first rows of the table of functions."""
        rows = self.find("Functions", "tree table")[1]
        return [Row(rows[i]) for i in range(min(rows.childCount, 10))]

    def expect_functions(self, *names):
        self.wait(f"the functions {names}", lambda: tuple(row.name for row in self.rows()) == names)

    def pick_first_card(self, name):
        """In a popover, whose widgets do not know where they are on the screen."""
        cards = self.find(name, "list")
        self.wait("a card", lambda: cards.childCount > 0)
        self.press("Tab", "Return")

    def go_to_line(self, line):
        source = self.field("As inspected")
        lines = text_of(source).split("\n")
        source.queryText().setCaretOffset(sum(len(text) + 1 for text in lines[:line - 1]))

    def act_as(self, name):
        self.point_at(self.wait("the chooser of actors", lambda: next(
            (seen.live() for seen in snapshot(self.top()).walk() if seen.role == "push button"
             and seen.name.startswith(("Acting as", "Just looking"))), None)))
        self.choose_from_menu(f"{name} (")
        self.expect(f"Acting as {name}")

    def choose_from_menu(self, start):
        item = self.wait(f"the menu item “{start}”", lambda: next(
            (seen.live() for seen in snapshot(self.top()).walk() if seen.role == "menu item"
             and any(part.name.startswith(start) for part in seen.walk())), None))
        item.queryAction().doAction(0)

    def size(self):
        return tuple(map(int, re.search(r"(\d+)x(\d+)", xdotool("getwindowgeometry", self.focus())).groups()))

    def act(self, name):
        """Activates one of the window's actions."""
        actions = self.top().queryAction()
        actions.doAction([actions.getName(i) for i in range(actions.nActions)].index(name))

    def screenshot(self, name):
        """Saves one for people to look at, if FAGAN_SCREENSHOTS names a folder."""
        folder = os.environ.get("FAGAN_SCREENSHOTS")
        if folder:
            self.expect_gone("Now in the")  # a toast
            time.sleep(0.5)  # for the frame to be drawn
            subprocess.run(["import", "-window", "root", f"{folder}/{name}.png"], check=True)

    def close(self):
        self.press("ctrl+w")
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Desktop(Sandbox):
    def open_window(self, directory=None):
        window = Window(directory or self.repo, self.env)
        self.addCleanup(window.kill)
        return window

    def open_demo(self, shared=False):
        demo = self.home / "demo"
        subprocess.run([TOP / "scripts/demo", demo], env=dict(self.env, DISPLAY=""), check=True, capture_output=True)
        self.env.update(XDG_DATA_HOME=str(demo / "data"))
        if shared:
            self.git("init", "-q", "--bare", demo / "records.git")
            self.fagan("sync", demo / "records.git", cwd=demo / "beacon")
        return self.open_window(demo / "beacon")

    def open_without_folder(self, cwd):
        window = Window(None, self.env, cwd=cwd)
        self.addCleanup(window.kill)
        return window

    def open_inspection(self, title):
        window = self.open_window()
        window.click_text("Inspections")
        window.click_text(title)
        window.expect("Planning")
        return window
