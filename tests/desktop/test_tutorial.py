"""docs/tutorial.md, step by step. Its screenshots are taken here."""

from desktop import Desktop, text_of
from harness import AUTHOR, READER, SCRIBE, main
from manual import TOP, blocks_of, run_block


class Tutorial(Desktop):
    def press(self, button, dialog=None, confirm=None, **fields):
        """Each button must be one that the page names."""
        self.assertIn(f"**{button}**", self.page)
        self.window.click(button)
        if dialog:
            self.window.dialog(dialog)
            for name, text in fields.items():
                self.window.fill(name.replace("_", " "), text)
            self.window.confirm(confirm)

    def plan(self, window):
        window.fill("Search functions and files", "queue")
        window.expect("3 of 11 functions")
        for row in range(3):
            window.point_at(window.rows()[row].tick)
        window.expect("3 functions, 19 code lines")
        window.screenshot("tutorial-choose")
        self.press("Plan an Inspection…")
        window.dialog("Plan an Inspection")
        window.click_text("Formal inspection")
        self.assertEqual(text_of(window.field("Author")), AUTHOR)
        window.fill("Reader", READER)
        window.fill("Scribe", SCRIBE)
        window.screenshot("tutorial-plan")
        window.confirm("Plan")
        for criterion in range(2):
            window.click("Yes", index=criterion)
        self.press("Start Preparation")

    def prepare(self, window):
        window.point_at(window.field("As inspected"))
        window.go_to_line(6)
        window.press("m")
        window.fill("Note", "A full queue takes one more frame, and overwrites the oldest.")
        window.press("Escape")
        window.expect("A full queue")
        window.screenshot("tutorial-note")
        self.press("Checklist")
        for question in range(9):
            window.find("Yes", "push button", "toggle button", index=question).queryAction().doAction(0)
        window.wait("the answers", lambda: all(question["answers"] for question in self.fagan_json(
            "show", self.fagan_json("list")[0]["id"])["checklist"]))
        for person in ("Reader", "Scribe", "Moderator"):
            self.press("Submit…", "Submit Your Preparation", "Submit", Minutes_spent="10")
            window.click(f"Act as {person}")
            window.expect(f"Acting as {person}")
        self.press("Go to the Meeting")

    def meet(self, window):
        self.press("Start the Meeting…", "Start the Meeting", "Start")
        window.find("Accept", "push button")
        window.press("a")
        window.expect("D1 · queue.c:6")
        window.screenshot("tutorial-meeting")
        window.click("End the Meeting…")
        window.expect("The reading has not come to the end")
        window.confirm("Cancel")
        window.wait("the end", lambda: window.shows("19 of 19 lines read") or window.press("space"))
        self.press("End the Meeting…", "End the Meeting", "End", Minutes="10")
        self.press("Give the Verdict…", "Give the Verdict", "Record")
        self.press("Start Rework")

    def verify(self, window):
        self.press("Act as Author")
        self.press("Mark Fixed…")
        window.expect("That is “Refuse a frame")
        window.confirm("Mark Fixed")
        self.press("Act as Moderator")
        self.press("Start Follow-up")
        window.field("Changes in the rework")
        window.screenshot("tutorial-verify")
        self.press("Verify")
        self.press("Close the Inspection", "Close the Inspection", "Seal the Record")
        window.find("Export the Report…", "push button")

    def test_a_first_inspection(self):
        self.page = " ".join((TOP / "docs/tutorial.md").read_text().split())
        making, fixing, looking = blocks_of("tutorial.md")
        run_block(self, making, TOP)
        self.repo = self.home / "beacon"
        self.window = window = self.open_window()
        self.plan(window)
        self.prepare(window)
        self.meet(window)
        window.expect("Waiting for Author")
        run_block(self, fixing, self.repo)
        self.verify(window)
        self.assertEqual(run_block(self, looking, self.repo).count(" inspected "), 3)


main()
