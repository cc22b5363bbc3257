"""Who sees a note, in every view that could show it."""

from harness import AUTHOR, READER, SCRIBE, main
from steps import OVERRIDE, Steps, pick

OUTSIDER = "outsider@example.org"
SHOW = [("show", "--format", name) for name in ("table", "json")]
REPORT = [("report", "--format", name) for name in ("html", "text", "json")]


class Privacy(Steps):
    def setUp(self):
        super().setUp()
        self.to_preparation("--checklist", "c")
        self.secret = self.note("Secret finding", "src/parse.h:1")
        self.on("answer", "1", "no", actor=READER)

    def seen_in(self, actor):
        return [view for view in SHOW + REPORT if "Secret finding" in self.on(*view, actor=actor)]

    def answers(self, actor):
        return self.show(actor=actor)["checklist"][0]["answers"]

    def test_a_draft_is_its_writers_alone_and_in_no_report(self):
        self.on("submit", actor=SCRIBE)
        self.assertEqual(self.seen_in(READER), SHOW)
        self.assertEqual(self.seen_in(SCRIBE), [])
        self.assertEqual(self.answers("READER@EXAMPLE.ORG"), {"reader@example.org": "no"})
        self.assertEqual(self.answers(SCRIBE), {})
        self.refused("has no note", "note", "drop", self.key, self.secret, actor=SCRIBE)
        self.on("advance", *OVERRIDE)
        self.assertEqual(self.show(actor=SCRIBE)["notes"], [])
        self.refused("has no note", "defect", "accept", self.key, self.secret, actor=SCRIBE)

    def test_until_the_meeting_only_those_who_submitted_see_notes(self):
        self.on("submit", actor=READER)
        self.assertEqual(self.seen_in(SCRIBE), [])
        self.assertEqual(self.answers(SCRIBE), {})
        self.refused("has no note", "note", "edit", self.key, self.secret, actor=SCRIBE)
        self.on("submit", actor=SCRIBE)
        self.assertEqual(self.seen_in(SCRIBE), SHOW)  # a report may be handed to anyone
        for actor in AUTHOR, OUTSIDER:
            self.assertEqual(self.show(actor=actor)["notes"], [])
        self.on("advance", *OVERRIDE)
        self.assertEqual(pick(self.show(actor=OUTSIDER)["notes"], "id"), [(self.secret,)])
        self.assertEqual(self.seen_in(OUTSIDER), SHOW + REPORT)

    def test_a_view_says_that_it_may_hide_notes(self):
        self.assertIn("only to those who have submitted", self.on("show", actor=SCRIBE))

    def test_a_dropped_draft_leaves_no_trace(self):
        self.on("note drop", self.secret[:6], actor=READER)
        self.assertNotIn(b"Secret finding", self.database.read_bytes())

    def test_a_draft_can_be_dropped_after_its_writer_has_left(self):
        self.on("roles", "--reader", SCRIBE, "--remove", READER)
        self.on("show", actor=READER)
        self.on("cancel", "--reason", "Rewritten")
        self.on("note drop", self.secret, actor=READER)
        self.assertNotIn(b"Secret finding", self.database.read_bytes())

    def test_a_draft_can_change_and_a_submitted_note_cannot(self):
        self.on("note edit", self.secret, "--text", "Reworded", "--place", "-", actor=READER)
        self.on("submit", actor=READER)
        self.assertEqual(pick(self.show(actor=READER)["notes"], "id", "text", "path", "severity"),
                         [(self.secret, "Reworded", None, "major")])
        self.assertNotIn(b"Secret finding", self.database.read_bytes())
        self.refused("is submitted", "note", "drop", self.key, self.secret, actor=READER)


main()
