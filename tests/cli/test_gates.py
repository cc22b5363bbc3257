"""Policy gates say why they block, and an override passes them; hard rules yield to nobody."""

import hashlib
import json

from harness import AUTHOR, MODERATOR, READER, SCRIBE, main
from page import Page
from steps import OVERRIDE, TEAM, Steps, pick


def plan_with(moderator=MODERATOR, reader=READER):
    return ("plan", "--title", "Parser", "--author", AUTHOR, "--moderator", moderator,
            "--reader", reader, "--scribe", SCRIBE, "src")


class Gates(Steps):
    def pass_gate(self, cause, *arguments):
        self.assertIn("--override", self.refused(cause, *arguments))
        return self.fagan(*arguments, *OVERRIDE)

    def rules(self):
        return [departure["rule"] for departure in self.show()["departures"]]

    def test_the_author_never_moderates_or_verifies(self):
        message = self.refused("author cannot moderate", *plan_with(moderator="AUTHOR@example.org"),
                               *OVERRIDE, actor=AUTHOR)
        self.assertNotIn("--override", message)
        self.to_meeting()
        self.refused("author cannot verify", "verdict", self.key, "rework", "--verifier", AUTHOR,
                     *OVERRIDE)

    def test_only_the_moderator_overrides_and_only_with_a_reason(self):
        plan = plan_with(reader=AUTHOR)
        self.refused("Only the moderator", *plan, *OVERRIDE, actor=AUTHOR)
        self.refused("needs a reason", *plan, "--override", " ")
        self.key = self.pass_gate("author is also the reader", *plan)
        self.assertEqual(pick(self.show()["departures"], "rule", "reason", "by"),
                         [("participants", "No time", "moderator@example.org")])

    def test_size(self):
        self.commit({"big.c": "int x;\n\n/* no code */\n" * 401})
        self.plan(scope=["big.c:1-1200"])
        self.key = self.pass_gate("401 code lines", "plan", "--title", "Big", *TEAM, "big.c")
        self.assertEqual(self.rules(), ["size"])

    def test_an_override_that_passes_nothing_is_not_recorded(self):
        self.plan(*OVERRIDE)
        self.fagan(*OVERRIDE, "advance", self.key)
        self.assertEqual(self.rules(), [])
        self.assertNotIn(b"No time", self.database.read_bytes())

    def test_a_meeting_that_was_left_running(self):
        self.to_meeting()
        self.on("meeting start")
        ((name, content),) = self.sql("SELECT id, bytes FROM entries ORDER BY rowid DESC LIMIT 1")
        earlier = json.dumps({**json.loads(content), "time": "2020-01-01T10:00:00Z"}).encode() + b"\n"
        self.sql("DELETE FROM entries WHERE id = ?", name)
        self.sql("INSERT INTO entries VALUES (?, ?, ?)", hashlib.sha256(earlier).hexdigest(),
                 self.key, earlier)
        self.refused("give its length (--minutes)", "meeting", "end", self.key)
        self.on("meeting end", "--minutes", "50")
        self.assertEqual(pick(self.show()["meetings"], "minutes"), [(50,)])

    def test_every_gate_on_the_way_to_a_close(self):
        self.to_preparation("--checklist", "c")
        self.note("Overrun")
        self.on("submit", actor=READER)
        self.assertEqual(pick(self.show()["obstacles"], "rule"), [("preparation",)])
        self.pass_gate("Moderator and Scribe have not submitted", "advance", self.key)
        self.on("meeting start", "--absent", "author")
        self.refused("still running", "advance", self.key, *OVERRIDE)
        self.on("defect log", "-", "--severity", "major", "No tests", actor=SCRIBE)
        self.pass_gate("121 minutes", "meeting", "end", self.key, "--minutes", "121")
        self.refused("no verdict", "advance", self.key, *OVERRIDE)
        self.pass_gate("accept or reject 1 note", "verdict", self.key, "accept")
        self.pass_gate("D1 is not verified", "advance", self.key)
        self.assertEqual(self.rules(),
                         ["preparation", "meeting-length", "notes", "defects", "checklist"])

        page = Page(self.on("report"))
        self.assertEqual(page.texts.count("No time"), 5)
        self.assertIn("Does not count as inspected", page.fact("The code"))
        self.assertEqual(self.status()["parse"], "never")


main()
