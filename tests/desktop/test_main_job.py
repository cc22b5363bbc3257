"""One formal inspection, from the repository to its report, through the window alone."""

import harness
import sample
from desktop import Desktop, text_of
from harness import AUTHOR, INSPECTOR, READER, SCRIBE


class MainJob(Desktop):
    def test_six_steps(self):
        self.inspected = sample.commit_project(self)
        self.window = self.open_window()
        self.browse()
        self.plan()
        self.prepare()
        self.meet()
        self.restart()
        self.follow_up()
        self.export()
        self.assertEqual(self.window.close(), 0)

    def record(self):
        return self.fagan_json("show", self.fagan_json("list")[0]["id"])

    def browse(self):
        window = self.window
        window.click("Complexity")
        window.expect_functions("ring_find", "main", "ring_push", "ring_empty")
        self.assertEqual([row.figure for row in window.rows()], ["5", "3", "2", "1"])
        window.wait("the source", lambda: text_of(window.field("Source")) == sample.RING.rstrip())
        window.click_text("Function", within=window.find("Functions", "tree table")[0])
        window.expect_functions("main", "ring_empty", "ring_find", "ring_push")
        window.wait("the other source", lambda: "argc" in text_of(window.field("Source")))
        window.press("ctrl+f")
        window.type("RING_")
        window.expect_functions("ring_empty", "ring_find", "ring_push")

    def plan(self):
        window = self.window
        window.point_at(window.rows()[2].tick)
        window.press("ctrl+f", "Down", "Down", "Up", "Return")
        window.expect("2 functions, 17 code lines: about 8 min of preparation each")
        window.screenshot("1-priorities")
        window.click("Plan an Inspection…")
        window.dialog("Plan an Inspection")
        self.assertEqual(text_of(window.field("Author")), AUTHOR)
        window.fill("Title", "The ring <buffer>")
        window.click("Choose the reader")
        window.fill("Search the offers", "read")
        window.press("Return")
        window.wait("the reader", lambda: text_of(window.field("Reader")) == READER)
        window.fill("Scribe", SCRIBE)
        window.fill("Inspector", INSPECTOR)
        window.fill("When", "2099-03-01 10:00")
        window.screenshot("2-plan")
        window.confirm("Plan")
        window.expect("Waiting for you to start preparation.")
        window.expect("2099-03-01 10:00")
        window.screenshot("3-planned")
        window.click("Start Preparation")

    def write_note(self, line, key, text):
        window = self.window
        window.point_at(window.field("As inspected"))
        window.go_to_line(line)
        window.press(key)
        window.field("Note")
        window.type(text)
        window.press("Escape")
        window.expect(text)

    def submit(self):
        self.window.click("Submit…")
        self.window.dialog("Submit Your Preparation")
        self.window.fill("Minutes spent", "10")
        self.window.confirm("Submit")

    def prepare(self):
        window = self.window
        self.write_note(5, "m", "A full ring takes one more item.")
        self.write_note(16, "q", "Why are negative values never found?")
        window.screenshot("4-notes")
        window.click("Checklist")
        window.expect("1. Does each function")
        for question in range(3):
            window.click("Yes", index=question)
        window.screenshot("5-checklist")
        for question in range(3, 9):
            window.find("N/A", "push button", "toggle button", index=question).queryAction().doAction(0)
        window.wait("the answers", lambda: all(
            question["answers"] for question in self.record()["checklist"]))
        window.click("Notes")
        self.submit()

        window.click("Act as Reader")
        window.expect("Acting as Reader")
        self.assertFalse(window.shows("A full ring"))
        self.write_note(5, "m", "Should be >=, or the oldest item is overwritten.")
        self.submit()
        window.expect("A full ring")

        window.click("Act as Scribe")
        window.expect("Acting as Scribe")
        self.submit()

        window.act_as("Moderator")
        window.click("Override…")
        window.dialog("Go to the Meeting")
        window.expect("Inspector has not submitted.")
        window.fill("Reason for the override", "Away this week")
        window.screenshot("6-override")
        window.confirm("Go On")

    def meet(self):
        window = self.window
        window.click("Start the Meeting…")
        window.dialog("Start the Meeting")
        window.click("Inspector")
        window.confirm("Start")
        window.point_at(window.find("Accept", "push button"), times=2)
        window.click("Merge into D1")
        window.expect("1 to go")
        window.press("r")
        window.field("Answer")
        window.type("They mark empty slots.")
        window.press("Return")
        window.expect("Answered")
        window.go_to_line(14)
        window.click("Log…")
        window.field("New defect")
        window.type("The loop reads one item too many.")
        window.press("Return")
        window.expect("D2 · ring.c:14")
        window.screenshot("8-meeting")

        window.click("End the Meeting…")
        window.dialog("End the Meeting")
        window.fill("Minutes", "9")
        window.confirm("End")
        window.click("Give the Verdict…")
        window.dialog("Give the Verdict")
        window.screenshot("8-verdict")
        window.confirm("Record")
        window.click("Start Rework")
        window.expect("Waiting for Author to fix")

    def restart(self):
        self.assertEqual(self.window.close(), 0)
        self.window = self.open_window()
        self.window.click_text("Inspections")
        self.window.expect("2 defects, 2 to fix or verify")
        self.window.screenshot("9-inspections")
        self.window.click_text("The ring <buffer>")

    def follow_up(self):
        window = self.window
        self.fix = self.commit({"src/ring.c": sample.FIXED_RING}, "Keep within the ring")
        window.click("Act as Author")
        for label in ("D1", "D2"):
            window.expect(f"{label}: ")
            window.click("Mark Fixed…")
            window.dialog(f"Mark {label} Fixed")
            window.wait("the newest commit", lambda: text_of(window.field("Commit")) == self.fix[:12])
            window.expect("That is “Keep within the ring”.")
            window.confirm("Mark Fixed")
        window.click("Act as Moderator")
        window.click("Start Follow-up")
        window.expect("Waiting for you to verify")
        window.field("Changes in the rework")
        for tab, name, text in (("Before", "As inspected", sample.RING),
                                ("After", "After rework", sample.FIXED_RING)):
            window.click(tab)
            window.wait(name, lambda: text_of(window.field(name)) == text.rstrip())
        window.screenshot("10-follow-up")
        for label in ("D1", "D2"):
            window.expect(f"{label}: ")
            window.point_at(window.find("Verify", "push button"), times=2 if label == "D1" else 1)
            window.expect(f"Verified {label}.")
        window.click("Close the Inspection")
        window.dialog("Close the Inspection")
        window.confirm("Seal the Record")
        window.expect("Counts as inspected")
        window.screenshot("11-closed")

        record = self.record()
        self.assertEqual(record["phase"], "closed")
        self.assertEqual(
            [(d["label"], d["state"], d["line"], d["severity"], len(d["finders"])) for d in record["defects"]],
            [("D1", "verified", 5, "major", 2), ("D2", "verified", 14, "minor", 0)])
        self.assertEqual([d["reason"] for d in record["departures"]], ["Away this week"])

    def export(self):
        window = self.window
        report = self.home / "report.html"
        window.click("Export the Report…")
        window.dialog("Export the Report")
        window.click("Choose a File…")
        window.expect("Name:")
        window.choose_file(report, "Export")
        window.expect("Wrote the report")
        html = report.read_text()
        for words in ("The ring &lt;buffer&gt;", "The loop reads one item too many.",
                      "project", "; absent: Inspector", self.inspected, self.fix):
            self.assertIn(words, html)

        window.press("ctrl+1")
        window.wait("the statuses", lambda: {row.name for row in window.rows() if row.advice == "Inspected"}
                    == {"ring_push", "ring_find"})
        window.expect("Inspected: 68% of the code")


if __name__ == "__main__":
    harness.main()
