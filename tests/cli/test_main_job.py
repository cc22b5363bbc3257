"""One formal inspection, from the ranking to its report."""

import hashlib

from harness import AUTHOR, INSPECTOR, MODERATOR, READER, SCRIBE, main
from page import Page
from steps import FIXED, Steps, pick, read_csv


class MainJob(Steps):
    def choose(self):
        self.assertEqual(pick(self.fagan_json("rank"), "path", "function", "line", "end_line",
                              "complexity", "code_lines", "changes", "status"),
                         [("src/parse.c", "parse", 4, 13, 4, 10, 1, "never"),
                          ("src/parse.c", "clamp", 15, 18, 2, 4, 1, "never")])
        self.assertEqual(self.fagan_json("people", "src/parse.c:parse"),
                         [{"commits": 1, "in_scope": 1, "person": AUTHOR}])
        self.assertFalse(self.folder.exists())

    def plan_and_book(self):
        self.plan("--inspector", INSPECTOR, "--checklist", "team",
                  scope=("src/parse.c:clamp", "src/parse.c:parse"))
        self.assertRegex(self.key, r"\A[0-9a-f]{64}\Z")
        self.on("schedule", "--at", "2090-03-01T10:00", "--minutes", "60", "--place", "Room 2")
        shown = self.show()
        self.assertEqual(shown["phase"], "planning")
        self.assertEqual(pick(shown["scope"], "function", "line", "end_line", "code_lines"),
                         [("parse", 4, 13, 10), ("clamp", 15, 18, 4)])
        self.assertEqual(shown["bookings"], [
            {"at": "2090-03-01T10:00:00+00:00", "minutes": 60, "place": "Room 2",
             "overview": False,
             "cancelled": False}])
        self.on("advance")

    def prepare(self):
        notes = [
            self.note("Reads one past the end"),
            self.on("note add", "src/parse.c:7-8", "--severity", "minor", "Off by one?",
                    actor=INSPECTOR),
            self.on("note add", "src/parse.h", "--severity", "minor", "No guard", actor=SCRIBE),
            self.on("note add", "-", "--kind", "question", "Are there tests?", actor=INSPECTOR),
        ]
        self.on("answer", "1", "no", actor=READER)
        self.on("answer", "2", "yes", actor=SCRIBE)
        for person in MODERATOR, READER, SCRIBE, INSPECTOR:
            self.assertEqual(self.on("submit", "--minutes", "15", actor=person), "")
        self.on("advance")
        return notes

    def meet(self, notes):
        self.on("meeting start")
        self.assertEqual(self.on("defect accept", notes[0], notes[1][:10], "--type", "logic",
                                 actor=SCRIBE), "D1")
        self.assertEqual(self.on("defect accept", notes[2], actor=SCRIBE), "D2")
        self.assertEqual(self.on("defect log", "src/parse.c:10", "--severity", "major",
                                 "May overflow", actor=SCRIBE), "D3")
        self.on("note reject", notes[3], "--reason", "Not yet", actor=SCRIBE)
        self.on("meeting end", "--minutes", "12")
        self.on("verdict", "rework")
        self.on("advance")

    def rework(self):
        commit = self.commit({"src/parse.c": FIXED}, "Stop at the end")
        self.fix("HEAD")
        self.on("defect waive", "D2", "--reason", "Included once")
        self.on("defect defer", "D3", "--reason", "Needs a new interface", "--ticket", "T-7")
        self.on("advance")
        self.assertEqual(self.show()["phase"], "follow-up")
        self.on("defect verify", "D1")
        self.on("advance")
        return commit

    def check_json(self, notes, commit):
        shown = self.show()
        self.assertEqual(pick([shown], "id", "title", "kind", "phase", "commit", "reworked_commit"),
                         [(self.key, "Parser", "formal", "closed", self.base, commit)])
        self.assertCountEqual(pick(shown["notes"], "id", "path", "line", "severity", "text"), [
            (notes[0], "src/parse.c", 7, "major", "Reads one past the end"),
            (notes[1], "src/parse.c", 7, "minor", "Off by one?"),
            (notes[2], "src/parse.h", None, "minor", "No guard"),
            (notes[3], None, None, None, "Are there tests?")])
        self.assertEqual(
            pick(shown["defects"], "label", "state", "path", "line", "severity", "text", "finders"),
            [("D1", "verified", "src/parse.c", 7, "major", "Reads one past the end",
              ["reader@example.org", "inspector@example.org"]),
             ("D2", "waived", "src/parse.h", None, "minor", "No guard", ["scribe@example.org"]),
             ("D3", "deferred", "src/parse.c", 10, "major", "May overflow", [])])
        self.assertEqual(pick(shown["defects"][0]["history"], "act", "by", "entered_by"),
                         [("fix", "author@example.org", "moderator@example.org"),
                          ("verify", "moderator@example.org", None)])
        self.assertEqual(shown["departures"], [])
        self.assertEqual(shown["statistics"], {
            "lines": 14, "defects": 3, "majors": 2, "defects_per_thousand_lines": 214.29,
            "preparation_minutes": 60, "preparation_pace": 56.0, "meeting_minutes": 12,
            "meeting_person_minutes": 60, "meeting_pace": 70.0, "rework_minutes": None,
            "hours_per_major": 1.0, "reworked_percent": 7.14, "estimated_total": 2.75,
            "estimated_left": 0.0})
        self.assertEqual(self.fagan_json("report", self.key), shown)

    def check_listings(self):
        self.assertEqual(pick(read_csv(self.on("show", "--format", "csv")), "label", "state"),
                         [("D1", "verified"), ("D2", "waived"), ("D3", "deferred")])
        self.assertEqual(pick(self.fagan_json("list"), "id", "phase", "defects", "unsettled"),
                         [(self.key, "closed", 3, 0)])
        self.assertEqual(self.status(), {"parse": "inspected", "clamp": "inspected"})

    def check_report(self, commit):
        file = self.home / "report.html"
        self.assertEqual(self.on("report", "--format", "html", "-o", str(file)), "")
        html = file.read_text()
        page = Page(html)
        self.assertEqual(page.open, [])
        self.assertEqual(page.fact("The code"), "Counts as inspected")
        self.assertEqual(page.fact("Defects"), "3 (2 major): 1 verified, 1 deferred and 1 waived")
        self.assertEqual(page.fact("Reworked commit"), commit)
        self.assertEqual(page.fact("Found by"), "Reader and Inspector")
        self.assertEqual(page.marked(), [
            (7, "    for (int i = 0; i <= length; i++) {"),
            (7, "    for (int i = 0; i < length; i++) {"),
            (10, "        value = value * 10 + text[i] - '0';")])
        ((last,),) = self.sql("SELECT bytes FROM entries ORDER BY rowid DESC LIMIT 1")
        self.assertEqual(page.fact("Closing hash"), hashlib.sha256(last).hexdigest())

        # Self-contained: nothing in it can name another file.
        self.assertFalse(page.tags & {"script", "link", "img", "iframe", "object", "embed", "a"})
        self.assertLessEqual({name for name, _ in page.attributes},
                             {"lang", "charset", "name", "content", "http-equiv", "class",
                              "viewbox", "d", "x", "y", "text-anchor"})
        self.assertIn(("content", "default-src 'none'; style-src 'unsafe-inline'"),
                      page.attributes)
        self.assertIn("prefers-color-scheme", page.style)
        self.assertNotRegex(page.style, r"url\(|@import")

        self.env["TZ"] = "JST-9"
        self.assertEqual(self.on("report", actor="outsider@example.org"), html.strip())

    def test_six_steps(self):
        team = self.repo / ".fagan/checklists/team.md"
        team.parent.mkdir(parents=True)
        team.write_text("# Ours\n\n- Are the bounds right?\n- Are the names clear?\n")
        self.choose()
        self.plan_and_book()
        notes = self.prepare()
        self.meet(notes)
        commit = self.rework()
        self.check_json(notes, commit)
        self.check_listings()
        self.check_report(commit)
        self.assertEqual(self.git("status", "--porcelain"), "")

    def test_desk_check(self):
        self.key = self.fagan("plan", "--kind", "desk-check", "--title", "Mine",
                              "src/parse.c:parse")
        self.on("advance")
        note = self.note("Overrun", actor=MODERATOR)
        self.on("submit")
        self.on("defect accept", note)
        self.on("advance")
        self.on("defect fix", "D1", "--commit", self.commit({"src/parse.c": FIXED}))
        self.on("defect verify", "D1")
        self.on("advance")
        self.assertEqual(self.status(), {"parse": "reviewed", "clamp": "never"})

    def test_walkthrough(self):
        self.key = self.fagan("plan", "--kind", "walkthrough", "--title", "Ours", "--scribe",
                              SCRIBE, "src/parse.c:clamp")
        self.assertIn("Now in the meeting phase", self.tells("advance"))
        self.on("verdict", "accept")
        self.on("advance")
        self.assertEqual(self.status(), {"parse": "never", "clamp": "reviewed"})

    def test_overview_and_moved_booking(self):
        self.plan("--at", "2090-03-02 9:30", "--minutes", "30")
        self.on("schedule", "--overview", "--at", "2090-03-01T10:00+01:00", "--minutes", "20")
        self.on("schedule", "--move", "1", "--at", "2090-03-03t09:30z", "--minutes", "45")
        self.on("advance")
        shown = self.show()
        self.assertEqual(shown["phase"], "overview")
        self.assertEqual(pick(shown["bookings"], "at", "minutes", "overview"),
                         [("2090-03-03T09:30:00+00:00", 45, False),
                          ("2090-03-01T10:00:00+01:00", 20, True)])

    def test_undoing_a_merge_frees_the_notes_but_not_the_label(self):
        self.to_meeting()
        one, other = self.note("One"), self.note("Other")
        self.on("submit", actor=READER)
        self.on("defect accept", one, other, actor=SCRIBE)
        self.on("defect withdraw", "D1", actor=SCRIBE)
        self.on("defect accept", one, actor=SCRIBE)
        self.on("defect amend", "d2", "--severity", "minor", "--text", "Reworded", actor=SCRIBE)
        shown = self.show()
        self.assertEqual(pick(shown["defects"], "label", "severity", "text", "line"),
                         [("D2", "minor", "Reworded", 7)])
        self.assertEqual(pick(shown["notes"], "text", "defect"), [("One", "D2"), ("Other", None)])


main()
