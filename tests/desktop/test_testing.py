"""Running the tests from the window, and what their results show."""

import shutil
import subprocess

import harness
from preparing import Preparing
from tens import DRIVER, RESULTS, TENS


class Testing(Preparing):
    def setUp(self):
        super().setUp()
        self.commit({"tens.c": TENS, "tests/test.c": DRIVER})

    def test_a_survivor_is_noted_and_another_is_equivalent(self):
        window = self.start(scope=("tens.c:p",))
        window.press("F9")
        window.click_text("Tests")
        window.expect("Not measured. Run your tests")
        window.click("Run…")
        window.dialog("Run the Tests")
        window.fill("Build", "cc -I. tests/test.c")
        window.fill("Test", "echo Broken; false")
        window.click_text("Mutants, with a test run for each")
        window.click("Run")
        window.expect("fails before any change")
        window.expect("Broken")
        window.screenshot("tests-failed")
        window.fill("Test", "./a.out")
        window.click("Run")
        window.wait("the results", lambda: len(self.fagan_json("show", self.key)["results"]) == 2)
        window.expect("mcdc 4/4 (100%)")
        window.click_text("- while (x > 10) {\n+ while (x >= 10) {")
        self.expect_cursor_on("while (x > 10)")
        window.screenshot("tests-survivors")
        window.click("Equivalent…")
        window.dialog("Equivalent Mutant")
        window.fill("Reason", "Ten is never given")
        window.confirm("Mark")
        window.expect("equivalent: Ten is never given (Moderator)")
        window.click_text("- while (x > 10) {\n+ while (x >= 10) {")
        window.press("Return", "Escape")
        self.expect_notes("line text", (4, "No test fails if `while (x > 10) {` becomes `while (x >= 10) {`"))
        window.click("Criteria")
        window.expect("relational\n4/6")
        window.screenshot("tests-chart")
        window.press("Escape", "alt+1")
        window.expect("Mutants by Fagan, of the inspected text")
        window.screenshot("tests-summary")

    def test_priorities_show_an_import_and_a_run_is_cancelled(self):
        window = self.open_window()
        window.expect("5 functions")
        self.fagan("import", shutil.copy(RESULTS / "lcov-2.info", self.home))
        table = window.find("Functions", "tree table")
        window.click_text("Tested", within=table[0])
        window.wait("p first", lambda: window.rows()[0].name == "p")
        window.click_text("67%", within=table[1][0])
        window.screenshot("tests-priorities")
        window.press("F9")
        window.click_text("Tests")
        window.click_text("Line 6 never ran")
        window.click("Run…")
        window.dialog("Run the Tests")
        started = self.home / "started"
        window.fill("Build", f"touch {started}; exec tail -f {started}")
        window.fill("Test", "true")
        window.click("Run")
        window.expect("Building the code as it is")
        window.wait("the build", started.exists)
        window.screenshot("tests-running")
        window.click("Cancel")
        window.expect_gone("Run the Tests")
        window.expect("Line 6 never ran")
        self.assertEqual(subprocess.run(["pgrep", "-f", str(started)]).returncode, 1)


if __name__ == "__main__":
    harness.main()
