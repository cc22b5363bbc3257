"""What surrounds a project: the welcome page, preferences, what is remembered, and translations."""

import re
import shutil
import subprocess
from pathlib import Path

import pyatspi

from desktop import Desktop, walk, xdotool
from harness import main
from manual import TOP
from sample import commit_project


def left_of(node):
    return node.queryComponent().getExtents(pyatspi.WINDOW_COORDS).x


class Shell(Desktop):
    def setUp(self):
        super().setUp()
        self.env["GSETTINGS_BACKEND"] = "keyfile"
        commit_project(self)

    def brightness(self):
        return float(subprocess.run(["import", "-window", "root", "-format", "%[fx:p{1100,500}.intensity]", "info:"],
                                    capture_output=True, text=True, check=True).stdout)

    def test_the_size_the_panes_and_the_preferences_are_remembered(self):
        window = self.open_window()
        window.expect_functions("ring_find", "main", "ring_push", "ring_empty")
        xdotool("windowsize", "--sync", window.focus(), 1200, 700)
        source = window.find("Source", "label")
        divider = window.wait("the new size", lambda: left_of(window.find("Explain", "toggle button", "push button"))
                              < 1150 and left_of(source)) - 11
        xdotool("mousemove", "--window", window.focus(), divider, 300, "mousedown", 1, "sleep", 0.1,
                "mousemove_relative", "--", -20, 0, "sleep", 0.1, "mousemove_relative", "--", -20, 0, "sleep", 0.2,
                "mouseup", 1)
        dragged = window.wait("the drag", lambda: left_of(source) < divider - 20 and left_of(source))
        window.press("ctrl+comma")
        window.dialog("Preferences")
        self.assertGreater(self.brightness(), 0.8)
        window.click("Dark")
        window.wait("the dark", lambda: self.brightness() < 0.3)
        window.press("Escape")
        window.wait("the main window", lambda: window.top().name != "Preferences")
        self.assertEqual(window.close(), 0)

        window = self.open_window()
        window.wait("the divider", lambda: left_of(window.find("Source", "label")) == dragged)
        self.assertEqual(window.size(), (1200, 700))
        self.assertLess(self.brightness(), 0.3)

    def test_the_welcome_page_offers_recent_projects(self):
        gone = self.home / "<b>old & moved"
        self.git("clone", "-q", self.repo, gone)
        for folder in (gone, self.repo / "src"):
            window = self.open_window(folder)
            window.expect("4 functions")
            self.assertEqual(window.close(), 0)
        shutil.rmtree(gone)
        self.git("init", "-q", self.home)

        window = self.open_without_folder(self.home)
        window.expect("Welcome to Fagan")
        window.press("ctrl+2", "ctrl+f")

        def listed():
            return [text for text in window.texts() if text.startswith("~/")]
        self.assertEqual(listed(), ["~/project", "~/<b>old & moved"])
        window.click("Remove project from the list")
        window.wait("its removal", lambda: len(listed()) == 1)
        window.click("Undo")
        window.wait("its return", lambda: listed() == ["~/project", "~/<b>old & moved"])
        window.click("<b>old & moved")
        window.expect("There is no folder")
        window.wait("one window", lambda: window.app.childCount == 1)
        window.click("project")
        window.expect("4 functions")
        window.wait("one window", lambda: window.app.childCount == 1)

    def test_all_text_of_the_window_is_marked_for_translation(self):
        marked = {str(file.relative_to(TOP)) for folder in ("app", "ui") for file in (TOP / folder).rglob("*.*")
                  if re.search(r'\bN?_\(|ngettext\(|translatable=', file.read_text())}
        self.assertEqual(marked, {name for name in (TOP / "po/POTFILES").read_text().split() if name[:4] != "data"})
        unmarked = []
        for file in (TOP / "ui").rglob("*.ui"):
            unmarked += re.findall(r'name="(?:label|title|subtitle|description|[a-z]+-text)">(?!Fagan<)[^<]*[a-z]{2}.*',
                                   file.read_text())
        literal = r'"(?:\\.|[^"\\])*"(?:\s*"(?:\\.|[^"\\])*")*'
        for file in (TOP / "ui").rglob("*.c"):
            for text in re.findall(rf"/\*.*?\*/|'\\?.'|_\(\s*{literal}|ngettext\(\s*{literal},\s*{literal}|({literal})",
                                   file.read_text(), re.DOTALL):
                if re.match(r'"[A-Z][a-z]*[ a-z]*[ ….:"]|"[^<]*[a-z]{2} [a-z]{2}', text) and len(text) > 4:
                    unmarked.append(text)
        keys_and_names = {'"Adwaita"', '"Fagan"', '"Delete"', '"Return"', '"Home"', '"Up Down"', '"plus minus"',
                          '"Trying to snapshot GtkGizmo"', 'name="placeholder-text">make</property>',
                          'name="placeholder-text">make check</property>'}
        self.assertEqual(set(unmarked) - keys_and_names, set())

    def test_a_translation_is_shown(self):
        built, copy = Path(self.env["FAGAN_GTK"]).parents[1], self.home / "build"
        for part in ("build.ninja", "ui/fagan-gtk", "data/gschemas.compiled"):
            (copy / part).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(built / part, copy / part)
        (copy / "po/eo/LC_MESSAGES").mkdir(parents=True)
        template = subprocess.run(["xgettext", "-f", "po/POTFILES", "--from-code=UTF-8", "-k_", "-kN_", "-o", "-"],
                                  cwd=TOP, capture_output=True, check=True).stdout
        english = subprocess.run(["msgen", "-"], input=template, capture_output=True, check=True).stdout.decode()
        subprocess.run(["msgfmt", "-o", copy / "po/eo/LC_MESSAGES/fagan.mo", "-"], check=True, input=re.sub(
            r'(?m)^(msgstr\S* ")(?=[^"])', r"\1¡", english.replace("=INTEGER; plural=EXPRESSION", "=2; plural=n != 1")).encode())
        self.env.update(FAGAN_GTK=str(copy / "ui/fagan-gtk"), LANGUAGE="eo")
        window = self.open_window()
        window.expect("¡4 functions")
        labels = {node.name for node in walk(window.top())}
        self.assertLessEqual({"¡Priorities", "¡Complexity", "¡Plan an Inspection…"}, labels)


main()
