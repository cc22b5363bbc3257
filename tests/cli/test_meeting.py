"""Stand-ins, absence, the agenda, and undoing what the scribe did."""

import harness
from harness import AUTHOR, INSPECTOR, MODERATOR, READER, SCRIBE
from steps import OVERRIDE, Steps, pick

GUEST = "Guest <guest@example.org>"


class Meeting(Steps):
    def meet(self, *notes):
        """Each note is (finder, line, severity, text). Returns their ids."""
        self.to_preparation("--inspector", INSPECTOR, "--checklist", "c")
        ids = [self.on("note add", f"src/parse.c:{line}", "--severity", severity, *text, actor=finder)
               for finder, line, severity, *text in notes]
        for person in (MODERATOR, READER, SCRIBE, INSPECTOR):
            self.on("submit", "--minutes", "10", actor=person)
        self.on("advance")
        return ids

    def scribe(self, command, *arguments):
        return self.on(command, *arguments, actor="scribe")

    def defects(self, *keys):
        return pick(self.show()["defects"], *keys)

    def test_a_guest_scribes_for_one_meeting(self):
        (note,) = self.meet((READER, 7, "major", "Overrun"))
        self.refused("nobody stands in", "meeting", "start", self.key, "--absent", SCRIBE)
        self.refused("author stands in", "meeting", "start", self.key, "--scribe", AUTHOR)
        self.refused("not one person", "meeting", "start", self.key, "--scribe", "somebody")
        self.on("meeting start", "--absent", SCRIBE, "--scribe", GUEST)
        self.refused("Only the scribe, Guest", "defect", "accept", self.key, note, actor=SCRIBE)
        self.on("defect accept", note, actor=GUEST)
        self.on("meeting end", "--minutes", "20")
        self.refused("Only the scribe, Scribe", "defect", "withdraw", self.key, "D1", actor=GUEST)
        self.on("meeting start")
        self.assertEqual(pick(self.show()["meetings"], "attendees"), [(5,), (5,)])

    def test_the_reading_resumes_where_it_stopped(self):
        first, _ = self.meet((READER, 7, "major", "Overrun"), (READER, 10, "minor", "Overflow"))
        self.on("meeting start")
        self.refused("src/parse.c", "meeting", "end", self.key, "--place", "src/other.c:1")
        self.on("meeting end", "--place", "src/parse.c:8")
        self.assertIn("resumes at src/parse.c:8.", self.tells("meeting start"))
        self.scribe("defect accept", first)
        self.on("meeting end")
        self.assertIn("resumes at src/parse.c:10.", self.tells("meeting start"))

    def test_the_agenda(self):
        ids = self.meet((READER, 7, "major", "The loop reads past the end of text"),
                        (SCRIBE, 7, "minor", "A negative length is not refused"),
                        (INSPECTOR, 8, "major", "Reads one past the end"),
                        (READER, 4, "minor", "The name is vague"))
        self.scribe("note park", ids[3])
        self.assertEqual(pick(self.fagan_json("agenda", self.key), "id", "group", "state"),
                         [(ids[0], 1, "open"), (ids[2], 1, "open"), (ids[1], None, "open"),
                          (ids[3], None, "parked")])

    def test_the_agenda_keeps_preparation_private(self):
        self.to_preparation()
        self.note("Overrun")
        self.assertEqual(self.fagan_json("agenda", self.key, actor=READER), [])
        self.on("submit", actor=READER)
        self.assertEqual(self.fagan_json("agenda", self.key, actor=SCRIBE), [])
        self.assertEqual(len(self.fagan_json("agenda", self.key, actor=READER)), 1)

    def test_a_wrong_merge_leaves_nothing_behind(self):
        minor, major = self.meet((READER, 4, "minor", "Vague"),
                                 (SCRIBE, 7, "major", "Overrun", "--question", "2"))
        keys = ("severity", "text", "line", "question")
        for order in ((minor, major), (major, minor)):
            self.scribe("defect accept", *order)
            self.scribe("note restore", major)
            self.assertEqual(self.defects(*keys), [("minor", "Vague", 4, None)])
            self.assertIn("is withdrawn", self.tells("note restore", minor, actor=SCRIBE))
            self.assertEqual(self.defects(*keys), [])
        self.refused("nothing to undo", "note", "restore", self.key, minor, actor=SCRIBE)

    def test_what_the_scribe_chose_outlasts_a_merge(self):
        minor, major = self.meet((READER, 4, "minor", "Vague"), (SCRIBE, 7, "major", "Overrun"))
        self.scribe("defect accept", minor, "--severity", "major")
        self.scribe("defect log", "src/parse.c:9", "--severity", "minor", "Found here")
        for label in ("D1", "D2"):
            self.scribe("defect amend", label, major)
            self.scribe("note restore", major)
            self.assertEqual(self.defects("severity", "text"),
                             [("major", "Vague"), ("minor", "Found here")])

    def test_a_parked_note_holds_up_the_verdict(self):
        (note,) = self.meet((READER, 7, "major", "Overrun"))
        self.scribe("note reject", note, "--reason", "It is fine")
        self.refused("Restore it first", "note", "park", self.key, note, actor=SCRIBE)
        self.scribe("note restore", note)
        self.scribe("note park", note)
        self.refused("1 note", "verdict", self.key, "accept")
        self.on("verdict", "accept", *OVERRIDE)


if __name__ == "__main__":
    harness.main()
