"""The meeting console, by keyboard alone."""

import pyatspi

import harness
import sample
from desktop import Desktop, text_of, walk
from harness import AUTHOR, INSPECTOR, MODERATOR, READER, SCRIBE

TEAM = ("--author", AUTHOR, "--moderator", MODERATOR, "--reader", READER, "--scribe", SCRIBE,
        "--inspector", INSPECTOR)
NOTES = [
    (READER, 5, "major", "A full ring takes one more item."),
    (INSPECTOR, 5, "minor", "When the ring is full, one more item is pushed."),
    (SCRIBE, 5, "minor", "A size of zero divides by zero below."),
    (MODERATOR, 8, "minor", "The count could overflow."),
    (READER, 14, "major", "The loop reads one item past the end."),
    (SCRIBE, 14, "major", "Loop goes past the end by one."),
    (INSPECTOR, 16, "question", "Why are negative values never found?"),
    (MODERATOR, 24, "minor", "This could be a macro."),
    (READER, 3, "typo", "Misspelt."),
]


class Room(Desktop):
    def setUp(self):
        super().setUp()
        sample.commit_project(self)

    def plan(self, *options):
        self.key = self.fagan("plan", "--title", "The ring", *options, "src/ring.c")
        self.on("advance")

    def on(self, command, *arguments, **options):
        return self.fagan(*command.split(), self.key, *arguments, **options)

    def write(self, finder, line, grade, text):
        option = "--severity" if grade in ("major", "minor") else "--kind"
        self.on("note add", f"src/ring.c:{line}", option, grade, text, actor=finder)

    def prepare(self, notes=NOTES):
        self.plan(*TEAM)
        for note in notes:
            self.write(*note)
        for person in (MODERATOR, READER, SCRIBE, INSPECTOR):
            self.on("submit", "--minutes", "12", actor=person)
        self.on("advance")

    def tab_to(self, name):
        def arrived():
            self.window.press("Tab")
            focused = [node for node in walk(self.window.top())
                       if node.getState().contains(pyatspi.STATE_FOCUSED)]
            return any(part.name == name for part in walk(focused[-1]))
        self.window.wait(f"the focus to reach “{name}”", arrived)

    def enter(self):
        self.window = window = self.open_inspection("The ring")
        window.press("alt+3")
        window.expect("Projector")
        return window

    def form(self, key, title):
        self.window.press(key)
        self.window.dialog(title)

    def send(self):
        title = self.window.top().name
        self.window.press("ctrl+Return")
        self.window.wait("the form to close", lambda: self.window.top().name != title)

    def record(self):
        return self.fagan_json("show", self.key)

    def expect_defects(self, keys, *expected):
        def found():
            return [tuple(defect[key] for key in keys.split()) for defect in self.record()["defects"]]
        try:
            self.window.wait("the defects", lambda: found() == list(expected))
        except AssertionError:
            self.assertEqual(found(), list(expected))
            raise

    def states(self):
        return [item["defect"] or item["state"] for item in self.fagan_json("agenda", self.key)]


class Meeting(Room):
    def test_a_whole_meeting_by_keyboard(self):
        self.prepare()
        window = self.enter()
        window.expect("Submitted, 12 min")
        window.screenshot("meeting-1-readiness")
        self.form("b", "Start the Meeting")
        window.screenshot("meeting-2-attendance")
        self.send()
        window.expect("0:00 of 2:00")
        window.expect("Logged in the name of Scribe")
        window.press("space")
        window.expect("Note 1 of 8")
        window.expect("Likely duplicates")
        window.screenshot("meeting-3-duplicates")

        window.press("d", "c", "c", "1", "g", "g", "g", "m")
        self.expect_defects("severity class type origin", ("major", "wrong", "logic", "code"))
        window.expect("5 to go")
        window.press("z")  # that merge was wrong: two defects lie on one line
        window.expect("Undid the merge into D1.")
        window.press("a", "p")
        window.expect("Parked")
        window.press("space", "Down")
        window.screenshot("meeting-4-classified")
        self.assertEqual(self.states(), ["D1", "D1", "D2", "open", "open", "open", "open", "parked"])

        self.form("b", "Adjourn the Meeting")
        place = text_of(window.field("Resume at"))
        self.assertEqual(place, "src/ring.c:10")
        window.type("20")
        self.send()
        window.expect("Adjourned")
        self.assertEqual(window.close(), 0)

        window = self.enter()
        window.expect(f"The reading resumes at {place}")
        self.form("b", "Start the Meeting")
        self.tab_to("Scribe")
        window.press("space")
        self.tab_to("Stand-in scribe")
        window.type("Guest <guest@example.org>")
        self.send()
        window.expect("Logged in the name of Guest")
        window.expect("Coming up in 4 lines")
        window.press("n", "f")
        window.screenshot("meeting-5-projector")
        window.type("amrThey mark empty slots.\rnx")
        window.press("Up", "Up", "shift+Down")
        window.type("lNothing checks for NULL.\rs2ni")
        self.expect_defects("label line severity", ("D1", 5, "major"), ("D2", 5, "minor"),
                            ("D3", 14, "major"), ("D4", 22, "major"))
        window.expect("No note is open")
        window.press("Escape")
        self.form("b", "End the Meeting")
        window.type("10")
        self.send()
        window.expect("Meeting ended")

        self.form("v", "Give the Verdict")
        window.expect("4, of which 3 major")
        window.expect("is only advice")
        window.screenshot("meeting-6-verdict")
        window.press("Down")
        self.send()
        record = self.record()
        self.assertEqual(record["verdict"], "reinspect")
        self.assertEqual([(each["minutes"], each["attendees"]) for each in record["meetings"]],
                         [(20, 5), (10, 5)])
        self.assertEqual(self.states(), ["D1", "D1", "D2", "rejected", "D3", "D3", "rejected", "rejected"])
        self.assertIn("They mark empty slots.", self.on("show"))


if __name__ == "__main__":
    harness.main()
