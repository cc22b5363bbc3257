"""An inspection's summary: its guide, and changing the plan from it."""

import pyatspi

import harness
import sample
from desktop import text_of
from harness import AUTHOR, INSPECTOR, MODERATOR, READER, SCRIBE
from test_planning import REQUIREMENTS, TESTER, Planning

TEAM = ("--author", AUTHOR, "--moderator", MODERATOR, "--reader", READER, "--scribe", SCRIBE)


class Summary(Planning):
    def open_planned(self, *options):
        self.key = self.fagan("plan", "src/ring.c:ring_push", "--title", "Ring", *TEAM, *options)
        return self.open_inspection("Ring")

    def answers(self):
        return [criterion["answer"] for criterion in self.record()["criteria"]]

    def test_criteria_are_ticked_and_a_new_baseline_asks_again(self):
        self.commit({".fagan/config": "entry = It builds without a warning\n"
                                      "entry = Its tests pass\n"})
        window = self.open_planned("--attach", self.write("ring.md", REQUIREMENTS))
        window.expect("Your part, as moderator")
        window.click("Yes")
        window.click("No", index=1)
        window.wait("the answers", lambda: self.answers() == ["yes", "no"])
        window.screenshot("summary")
        ticked = window.find("Yes", "toggle button", "push button")
        self.assertTrue({pyatspi.STATE_CHECKED, pyatspi.STATE_PRESSED}
                        & set(ticked.getState().getStates()))
        fixed = self.commit({"src/ring.c": "\n" + sample.FIXED_RING})
        window.click("New Baseline…")
        window.dialog("Freeze a New Baseline")
        window.screenshot("baseline")
        window.confirm("Freeze")
        window.expect("src/ring.c:4-11")
        self.assertEqual((self.record()["commit"], self.answers()), (fixed, [None, None]))
        self.assertFalse({pyatspi.STATE_CHECKED, pyatspi.STATE_PRESSED}
                         & set(ticked.getState().getStates()))
        window.click("Tick the Criteria…")
        window.dialog("Tick the Entry Criteria")
        window.click("Yes")
        window.click("N/A", index=1)
        window.screenshot("criteria")
        window.confirm("Save")
        window.click("Start Preparation")
        window.expect("read the code, write notes and submit")

    def test_roles_change_and_someone_is_away_and_back(self):
        window = self.open_planned("--inspector", INSPECTOR, "--optional", TESTER)
        window.click("Change Roles…")
        window.dialog("Change the Roles")
        window.fill("Moderator", AUTHOR)
        window.click("Change")
        window.expect("nobody can override that")
        window.fill("Moderator", MODERATOR)
        window.fill("Scribe", "Guest <guest@example.org>")
        window.click("Optional")
        window.click("Leaves", index=1)
        window.screenshot("roles")
        window.confirm("Change")
        window.expect("no role now")
        self.assertEqual(
            {name: (person["roles"], person["optional"]) for name, person in self.team().items()
             if name in ("Scribe", "Guest", "Inspector")},
            {"Scribe": (["inspector"], False), "Guest": (["scribe"], False),
             "Inspector": (["inspector"], True)})
        for offered, done in [("Author is away", "Author is absent"), ("Author is back",) * 2]:
            window.click("Absence…")
            window.dialog("Mark an Absence")
            window.expect(offered)
            window.screenshot("absence")
            window.confirm("Mark")
            window.expect(done)

    def test_documents_are_attached_read_and_withdrawn(self):
        window = self.open_planned()
        self.attach(window, "ring.md", REQUIREMENTS)
        window.click("Open")
        window.dialog("ring.md")
        self.assertEqual(text_of(window.field("ring.md")), REQUIREMENTS)
        window.screenshot("document")
        window.click("Save a Copy…")
        window.dialog("Save the Document")
        window.choose_file(self.home / "copy.md", "Save")
        window.wait("the copy", (self.home / "copy.md").exists)
        self.assertEqual((self.home / "copy.md").read_text(), REQUIREMENTS)
        window.dialog("ring.md")
        window.press("Escape")
        window.click("Withdraw")
        window.expect("None yet.")
        window.click("Undo")
        window.expect_gone("None yet.")

    def test_only_what_cannot_be_run_goes_to_the_desktop(self):
        applications = self.home / ".local/share/applications"
        applications.mkdir(parents=True)
        kinds = ("application/pdf", "application/x-java-archive", "application/java-archive")
        (applications / "viewer.desktop").write_text(
            "[Desktop Entry]\nType=Application\nName=Viewer\n"
            f"Exec=cp -p %f {self.home}/viewed\nMimeType={';'.join(kinds)};\n")
        (self.home / ".config").mkdir(exist_ok=True)
        (self.home / ".config/mimeapps.list").write_text(
            "[Default Applications]\n" + "".join(f"{kind}=viewer.desktop\n" for kind in kinds))
        window = self.open_planned("--attach", self.write("tool.jar", "PK\3\4"),
                                   "--attach", self.write("design.pdf", "%PDF-1.4\n"))
        window.click("Open")
        window.expect("Fagan does not open this kind of file.")
        window.press("Escape")
        viewed = self.home / "viewed"
        self.assertFalse(viewed.exists())
        window.click("Open", index=1)
        window.wait("the viewer", lambda: viewed.exists() and viewed.read_text() == "%PDF-1.4\n")
        self.assertEqual(viewed.stat().st_mode & 0o177, 0)

    def test_a_function_leads_to_its_inspection_and_that_to_its_next_round(self):
        first = self.fagan("plan", "src/ring.c:ring_find", "--title", "Search", *TEAM)
        self.fagan("advance", first)
        self.fagan("advance", first, "--override", "No time")
        self.fagan("verdict", first, "accept")
        self.fagan("advance", first)
        self.fagan("reinspect", first)
        window = self.open_window()
        window.click_text("Priorities")
        window.click("Complexity")
        window.click("Inspections (1)")
        window.expect("This text")
        self.make_small(window)
        window.screenshot("precedents")
        window.click_text("Search", within=window.find("Inspections", "list"))
        window.expect("The record is sealed.")
        window.screenshot("summary-closed")
        window.click("Open the Next Round")
        window.expect("Search, round 2")
        window.click("Open the Round Before")
        window.expect("The record is sealed.")


if __name__ == "__main__":
    harness.main()
