"""Choosing code: the ranking, its history, the map, proposals, and the release check."""

import os

import harness
import sample
from desktop import Desktop, text_of
from harness import READER, SCRIBE

USER = "int fill(struct ring *ring)\n{\n    return ring_push(ring, 1) + abs(2);\n}\n"


class Priorities(Desktop):
    def setUp(self):
        super().setUp()
        sample.commit_project(self)
        self.git("tag", "v1")
        self.commit({"src/fill.c": USER, "tests/check.c": "int check(void) { return 0; }\n"})
        for size in (2, 3, 4):
            self.commit({"src/ring.c": sample.RING.replace("count++", f"count += {size}")},
                        f"Fix the count, try {size}")
        self.window = self.open_window()
        self.window.expect("History (4)")

    def test_rows_say_why_and_any_figure_sorts(self):
        window = self.window
        top = window.rows()[0]
        self.assertEqual((top.name, top.path, top.advice), ("ring_push", "src/ring.c", "Formal"))
        self.assertEqual(top.why, "complexity 2; changed 4 times this year, 3 of them fixes")
        window.expect_functions(*(row["function"] for row in self.fagan_json("rank")))
        window.expect("Fix the count, try 4")
        window.click("Parameters")
        window.wait("that order", lambda: [row.figure for row in window.rows()] == list("32211"))
        window.click_text("Lines", within=window.find("Functions", "tree table")[0])
        window.wait("the longest first", lambda: window.rows()[0].name == "ring_find")

    def test_callers_and_calls_lead_to_their_functions(self):
        window = self.window
        window.click("Callers (1)")
        window.click_text("fill")
        window.wait("its source", lambda: text_of(window.field("Source")) == USER.rstrip())
        window.click("Calls (2)")
        window.expect("abs")

    def test_the_map_is_entered_by_pointer_and_by_keys(self):
        window = self.window
        window.click("Map")
        window.expect("All files")
        window.point_at(window.find("Treemap", "image"))
        window.expect_gone("All files")
        window.find("src/", "label")
        window.press("Return", "Return")  # into the largest file, and tick its largest function
        window.expect("1 function, 9 code lines")
        window.click("Status")
        window.expect("inspected")
        window.click("Go back out")
        window.click("Go back out")
        window.expect("All files")

    def test_a_proposal_is_the_commands(self):
        window = self.window
        self.commit({".fagan/config": "pace = 10\n"})
        window.expect(self.git("rev-parse", "--short=8", "HEAD"))
        window.click("Propose")
        window.press("ctrl+a", "1", "Return")
        [row] = self.fagan_json("rank", "--budget", "10")
        window.expect("8 code lines: about 48 min")
        window.find(row["function"], "label")
        window.pick_first_card("Propose")
        window.expect("1 function, 8 code lines")

    def test_check_waive_and_revoke(self):
        window = self.window
        (self.repo / ".fagan").mkdir()
        (self.repo / ".fagan/config").write_text("max_complexity = 4\n")
        window.wait("the new policy", lambda: any(
            row.name == "ring_find" and row.advice == "Formal" for row in window.rows()))
        window.click("Release Check")
        window.expect("1 more function")
        window.expect("There are no records")
        window.pick_first_card("Release Check")
        window.expect("Policy requires an inspection: complexity 5 is above 4.")
        window.click("Waive…")
        window.dialog("Waive the Inspection")
        window.type("Proved correct")
        window.confirm("Waive")
        window.expect("Waived by Moderator: Proved correct")
        self.assertEqual(self.run_fagan("check").returncode, 0)
        window.click("Revoke…")
        window.dialog("Revoke the Waiver")
        window.type("The proof was wrong")
        window.confirm("Revoke")
        window.expect("Policy requires an inspection")
        self.assertEqual(self.run_fagan("check").returncode, 1)

    def test_what_is_left_out_and_other_revisions(self):
        window = self.window
        window.click("1 file left out")
        window.expect("tests/check.c")
        window.press("space")
        window.expect("6 functions")
        window.press("Escape")
        window.click("HEAD")
        window.fill("Revision", "v")
        window.expect("Tag · ")
        window.press("Return")
        window.expect("4 functions")
        window.expect("v1 · ")

    def test_a_file_in_another_language_is_planned(self):
        window = self.window
        head = self.commit({"build.py": "import os\n\nprint(os.name)\n"})
        window.expect(head[:8])
        window.click("Plan an Inspection…")
        window.dialog("Plan an Inspection")
        for name, text in [("Title", "The build"), ("Add code", "build.py"), ("Author", harness.AUTHOR),
                           ("Reader", READER), ("Scribe", SCRIBE)]:
            window.fill(name, text)
        window.confirm("Plan")
        window.expect("build.py:1-3")
        window.expect("not measured")


class History(Desktop):
    def test_reading_it_can_be_stopped_and_resumed(self):
        """An old version of a file is a pipe at first, so the reading waits for the test."""
        sample.commit_project(self)
        blob = self.git("rev-parse", "HEAD:src/ring.c")
        self.commit({"src/ring.c": sample.FIXED_RING})
        stored = self.repo / ".git/objects" / blob[:2] / blob[2:]
        aside = stored.rename(self.home / "blob")
        os.mkfifo(stored)
        window = self.open_window()
        window.expect("Reading the history")
        self.assertIn("history not measured", window.rows()[0].why)
        window.click("Stop")
        window.expect("Without the history")
        with open(stored, "wb"):
            aside.rename(stored)
        window.click("Read the History")
        window.expect("History (2)")
        window.expect_gone("Without the history")

    def test_a_shallow_clone_says_so(self):
        sample.commit_project(self)
        self.git("clone", "-q", "--depth=1", self.repo.as_uri(), self.home / "shallow")
        window = self.open_window(self.home / "shallow")
        window.expect("The history is short")
        window.click("Changes")
        window.wait("no false zero", lambda: window.rows()[0].figure == "not measured")


if __name__ == "__main__":
    harness.main()
