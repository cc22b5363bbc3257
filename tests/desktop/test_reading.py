"""Reading in preparation: what is left, the timer, searching and definitions."""

import sqlite3
from contextlib import closing

import harness
from desktop import text_of
from harness import MODERATOR, SCRIBE
from preparing import Preparing


class Reading(Preparing):
    def seconds(self):
        (path,) = (self.home / ".local/share/fagan").glob("*")
        with closing(sqlite3.connect(path)) as records:
            return records.execute("SELECT total(seconds) FROM desks").fetchone()[0]

    def test_marks_show_what_is_left_and_are_private(self):
        window = self.start(scope=("src/ring.c:ring_push", "src/ring.c:ring_empty"))
        window.expect("12 of 12 code lines left")
        window.go_to_line(7)
        window.press("r")
        window.expect("3 left of 8 code lines")
        window.press("u")
        self.expect_cursor_on("ring->count++")
        window.press("shift+Down", "shift+Down", "shift+Down", "r", "u")
        window.expect("✓ Read: 8 code lines")
        self.expect_cursor_on("int ring_empty")
        window.go_to_line(10)
        window.press("R")
        window.expect("5 of 12 code lines left")
        window.act_as("Reader")
        window.expect("12 of 12 code lines left")
        self.assertEqual([part["left"] for part in self.fagan_json("read", self.key)], [1, 4])

    def test_the_timer_runs_pauses_is_corrected_and_fills_in_the_minutes(self):
        window = self.start()
        window.expect("Timing")
        window.wait("time to be stored", lambda: window.press("Down") or self.seconds() > 0)
        window.press("p")
        window.expect("Paused")
        window.click("0 min")
        window.dialog("Correct the Timer")
        window.fill("Minutes", "75")
        window.confirm("Set")
        window.expect("1 h 15 min")
        window.kill()
        self.assertEqual(self.seconds(), 75 * 60)

        window = self.open()
        window.expect("1 h 15 min")
        window.click("Submit…")
        window.dialog("Submit Your Preparation")
        window.wait("the minutes", lambda: text_of(window.field("Minutes spent")) == "75")
        window.confirm("Submit")
        window.expect("Paused")
        self.assertIn(75, [one["minutes"] for one in self.fagan_json("show", self.key)["participants"]])
        self.assertEqual(self.on("timer"), "0")

    def test_a_search_goes_through_the_scopes_files(self):
        window = self.start(scope=("main.c", "src/ring.c"))
        window.press("ctrl+f")
        window.type("return")
        window.expect("1 of 1")
        window.press("Return")
        window.expect("1 of 5")
        self.expect_cursor_on("return -1")
        window.press("shift+Return")
        self.expect_cursor_on("return argc")
        window.type("X")
        window.expect("Not found")
        window.press("Escape", "n")
        window.expect("Note on main.c:3")

    def test_definitions_a_choice_and_the_way_back(self):
        self.commit({"use.c": '#include "src/ring.h"\nint use(struct ring *it)\n{\n'
                              "    return twice(ring_empty(it)) + abs(it->head);\n}\n",
                     "fast.c": "int twice(int x) { return x << 1; }\n",
                     "slow.c": "int twice(int x) { return x + x; }\n"})
        window = self.start(scope=("use.c",))
        for use, definition in ("ring_empty", "int ring_empty("), ("head", "*items, head"):
            self.put_cursor_in(use)
            window.press("d")
            self.expect_cursor_on(definition)
            window.expect("outside the scope")
            window.press("b")
            self.expect_cursor_on("return twice")
        self.put_cursor_in("abs")
        window.press("d")
        window.expect("No definition of “abs”")
        self.put_cursor_in("twice")
        window.press("d")
        window.expect("several definitions")
        window.press("Down", "Return")
        self.expect_cursor_on("x + x")
        window.expect_gone("several definitions")
        window.press("n")
        window.expect("Note on something missing")

    def test_a_walkthrough_has_its_documents_and_takes_notes(self):
        (self.home / "design.txt").write_text("It wraps around.\n")
        self.plan("--kind", "walkthrough", team=("--author", MODERATOR, "--scribe", SCRIBE))
        self.on("attach", str(self.home / "design.txt"))
        window = self.open()
        window.find("design.txt", "push button")
        window.expect("Timing")
        window.press("q")
        window.type("Why?")
        self.expect_notes("text", ("Why?",))


if __name__ == "__main__":
    harness.main()
