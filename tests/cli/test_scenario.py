"""An invented week, from the ranking to an audit, whose figures agree with each other."""

import json
import zipfile

import icalendar

from exports import check_shape
from harness import AUTHOR, INSPECTOR, MODERATOR, READER, SCRIBE, main
from steps import TEAM, Steps, pick, read_csv
from team import Team

TRAINEE = "Trainee <trainee@example.org>"
PEOPLE = {"M": MODERATOR, "R": READER, "S": SCRIBE, "I": INSPECTOR}
MINUTES = {"M": 170, "R": 180, "S": 160, "I": 165}
FUNCTIONS = ("open_link", "read_frame", "check_frame", "close_link")
FINDERS = "MRSI MRS MR RI SI MI M R R S I I".split()
FAULTS = ("length unchecked", "handle leaks", "sign lost", "lock held", "retry endless",
          "status ignored", "offset stale", "mask narrow", "timer restarts", "order swapped",
          "flag reused", "count wraps", "header missing", "name misleads")

# The line of each defect. D4 and D5 share one, and close_link has only those that are not fixed.
LINES = (10, 24, 38, 52, 52, 91, 105, 119, 172, 186, 200, 214, 255, 269)
STRAY = 140


def source():
    """Four functions of 80 code lines, the nth starting at line 81 n + 2."""
    lines = ['#include "link.h"']
    for name in FUNCTIONS:
        lines += [f"int {name}(int state)", "{",
                  *(f"    state = {name}_step{n}(state);" for n in range(76)),
                  "    return state;", "}", ""]
    return lines


class Week(Steps):
    def write(self, message):
        return self.commit({self.path: "\n".join(self.lines)}, message)

    def edit(self, first, count, call="checked"):
        for line in range(first, first + count):
            self.lines[line - 1] = self.lines[line - 1].replace("(state)", f"({call}(state))")

    def invitation(self):
        events = icalendar.Calendar.from_ical(self.on("report", "--format", "ics")).walk("VEVENT")
        return {str(e["UID"]): (e["DTSTART"].dt.isoformat(), int(e["SEQUENCE"])) for e in events}

    def plan_the_week(self):
        self.path, self.lines = "src/link.c", source()
        self.configure("entry = It compiles without warnings", "entry = The design is approved")
        self.git("checkout", "-q", "-b", "feature")
        self.commit({"src/link.h": "".join(f"#define LINK_{n} {n}\n" for n in range(20))})
        self.frozen = self.write("Add the link")
        ranked = [f"{row['path']}:{row['function']}" for row in self.fagan_json("rank", self.path)]
        plan = ("plan", "--title", "The link", *ranked, "src/link.h", "--checklist", "c")
        others = ("--author", AUTHOR, "--scribe", SCRIBE)
        self.refused("nobody can override", *plan, *others, "--moderator", AUTHOR, "--reader", READER,
                     "--override", "Why not", actor=AUTHOR)
        self.refused("policy asks", *plan, *others, "--moderator", MODERATOR, "--reader", AUTHOR)
        result = self.run_fagan(*plan, *TEAM, "--inspector", INSPECTOR, "--optional", TRAINEE)
        self.assertIn("340 code lines: about 2 h 43 min of preparation each, and 2 meetings",
                      result.stderr)
        self.key = result.stdout.strip()
        (self.home / "requirements.md").write_text("A frame has at most 256 bytes.\n")
        self.on("attach", str(self.home / "requirements.md"))
        self.on("tick", "1", "yes")
        self.on("tick", "2", "no")
        self.refused("The design is approved", "advance", self.key)
        self.on("advance", "--override", "It is signed on Friday")

    def book(self):
        other = [f"--{role}={role}2@example.org" for role in ("author", "moderator", "scribe")]
        self.fagan("plan", "--title", "Another", "src/parse.c", *other, "--reader", INSPECTOR,
                   "--at", "2090-03-02 10:30", "--minutes", "60", actor="moderator2@example.org")
        self.assertNotIn("Another", self.tells("schedule", "--at", "2090-03-01 10:00", "--minutes", "120"))
        self.assertRegex(self.tells("schedule", "--at", "2090-03-02 10:00", "--minutes", "60"),
                         "Inspector.*Another")
        before = self.invitation()
        self.assertNotIn("Another", self.tells("schedule", "--move", "2", "--at", "2090-03-02 14:00",
                                               "--minutes", "60"))
        after = self.invitation()
        self.assertEqual(before.keys(), after.keys())
        (moved,) = [uid for uid in after if after[uid][0] != before[uid][0]]
        self.assertEqual(after[moved][0], "2090-03-02T14:00:00+00:00")
        self.assertGreater(after[moved][1], before[moved][1])

    def prepare(self):
        def note(who, line, text, *grade):
            return self.on("note add", f"src/link.c:{line}", text, *grade, actor=PEOPLE[who])

        self.finds = [[note(who, LINES[n], f"The {FAULTS[n]}", "--severity", "major" if n < 4 else "minor")
                       for who in finders] for n, finders in enumerate(FINDERS)]
        self.no_defects = [note(who, 130 + 8 * n, f"Doubt {n}", "--severity", "minor")
                           for n, who in enumerate("MSI")]
        self.no_defects += [note(who, 290 + 9 * n, f"Why {n}?", "--kind", "question")
                            for n, who in enumerate("RS")]
        for question in self.show()["checklist"]:
            self.on("answer", str(question["number"]), "yes")

        self.rewrite_history()
        for who, person in PEOPLE.items():
            self.assertEqual({n["by"] for n in self.show(actor=person)["notes"]}, {person[:-1].split("<")[1]})
            self.assertIn("open_link_step75", self.on("source", actor=person))
            self.on("submit", "--minutes", str(MINUTES[who]), actor=person)
        self.on("absent", TRAINEE, "--reason", "Ill")
        self.on("advance")

    def rewrite_history(self):
        self.git("checkout", "-q", "main")
        self.commit({"README": "A parser, and a link.\n"})
        self.git("checkout", "-q", "feature", "--", "src")
        self.git("mv", self.path, "src/wire.c")
        self.path = "src/wire.c"
        self.write("Add the wire")
        self.git("branch", "-q", "-D", "feature")
        self.git("reflog", "expire", "--expire=now", "--all")
        self.git("gc", "-q", "--prune=now")
        self.assertNotIn(self.frozen, self.git("cat-file", "--batch-all-objects", "--batch-check"))

    def meet(self):
        agenda = self.fagan_json("agenda", self.key)
        self.assertEqual(len(agenda), 26)
        self.assertEqual([row["line"] for row in agenda], sorted(row["line"] for row in agenda))
        groups = {row["id"]: row["group"] for row in agenda}
        self.assertEqual([len({groups[note] for note in notes}) for notes in self.finds], [1] * 12)
        self.assertNotEqual(groups[self.finds[3][0]], groups[self.finds[4][0]])

        self.on("meeting start")
        for notes in self.finds[:4]:
            self.on("defect accept", *notes, actor=SCRIBE)
        self.on("defect amend", "D4", self.finds[4][0], actor=SCRIBE)
        self.on("note restore", self.finds[4][0], actor=SCRIBE)
        for notes in self.finds[4:8]:
            self.on("defect accept", *notes, actor=SCRIBE)
        self.on("meeting end", "--minutes", "120", "--place", "src/link.c:125")
        self.assertEqual(self.show()["meetings"][0]["adjourned"]["line"], 125)

        stand_in = "stand-in@example.org"
        self.on("meeting start", "--absent", SCRIBE, "--scribe", stand_in)
        for notes in self.finds[8:]:
            self.on("defect accept", *notes, actor=stand_in)
        for note in self.no_defects:
            self.on("note reject", note, "--reason", "It is as designed", actor=stand_in)
        for n, severity in ((12, "major"), (13, "minor")):
            self.on("defect log", f"src/link.c:{LINES[n]}", FAULTS[n], "--severity", severity, actor=stand_in)
        self.on("meeting end", "--minutes", "44")
        self.on("verdict", "rework", "--verifier", READER)
        self.on("advance")

    def check_figures(self):
        shown = self.show()
        figures = shown["statistics"]
        self.assertEqual(pick(shown["meetings"], "minutes", "attendees"), [(120, 5), (44, 5)])
        self.assertEqual([len(defect["finders"]) for defect in shown["defects"]],
                         [*map(len, FINDERS), 0, 0])
        self.assertEqual(pick([figures], "lines", "preparation_minutes", "meeting_person_minutes",
                              "defects", "majors", "estimated_total", "estimated_left"),
                         [(340, 675, 820, 14, 5, 16.5, 2.5)])
        self.assertEqual(round(figures["preparation_pace"]), 121)
        self.assertEqual(round(figures["defects_per_thousand_lines"], 1), 41.2)

    def rework(self):
        """Eleven places of 3 lines, and one of 8 that belongs to no defect: 41 lines."""
        for n in range(12):
            if n == 8:
                self.edit(STRAY, 8)
            else:
                self.edit(LINES[n], 3, f"fix{n}")
            commit = self.write(f"Fix D{n + 1}")
            self.assertEqual(self.fagan_json("commits", self.key, f"D{n + 1}")[0]["commit"], commit)
            self.fix(commit, f"D{n + 1}")
        self.on("defect defer", "D13", "--reason", "It changes the protocol", "--ticket", "LINK-7")
        self.on("defect waive", "D14", "--reason", "The name is public")
        self.assertIn("“src/link.c” is now “src/wire.c”", self.tells("advance"))

        self.assertEqual([d["label"] for d in self.show()["defects"] if d["doubt"]], ["D9"])
        self.on("defect reopen", "D9", "--reason", "Nothing changed there", actor=READER)
        self.on("advance")
        self.edit(LINES[8], 3)
        self.fix(self.write("Fix D9 at last"), "D9")
        self.assertIn("12.1%", self.tells("advance"))
        self.assertEqual(pick(self.fagan_json("edits", self.key), "path", "line"), [("src/wire.c", STRAY)])
        for n in range(12):
            self.on("defect verify", f"D{n + 1}", actor=READER)

    def second_round(self):
        first, self.key = self.key, self.on("reinspect")
        closed = self.fagan_json("show", first)
        self.assertEqual(pick(closed["verdicts"], "verdict"), [("rework",), ("reinspect",)])
        self.assertEqual(pick(closed["departures"], "rule"), [("entry",)])
        self.assertEqual((closed["phase"], round(closed["statistics"]["reworked_percent"], 1)), ("closed", 12.1))
        self.assertEqual([item["function"] for item in self.show()["scope"]], list(FUNCTIONS[:3]))
        self.assertEqual(pick(self.show()["defects"], "label", "state", "line"), [("C1", "deferred", LINES[12])])
        self.assertNotIn("inspected", self.status().values())

        self.on("tick", "all")
        self.on("advance")
        for person in PEOPLE.values():
            self.on("submit", "--minutes", "115", actor=person)
        self.on("advance")
        for question in self.show()["checklist"]:
            self.on("answer", str(question["number"]), "yes")
        self.on("verdict", "accept")
        self.on("advance")
        self.assertEqual(pick(self.fagan_json("list"), "title", "defects"),
                         [("The link, round 2", 0), ("Another", 0), ("The link", 14)])
        self.key = first
        self.assertEqual(len(read_csv(self.on("show", "--format", "csv"))), 14)
        self.assertIn("LINK-7", self.on("report"))
        self.assertEqual(self.status(self.path), dict.fromkeys(FUNCTIONS, "inspected"))

    def a_month_later(self):
        self.edit(300, 1)
        self.write("Close the link twice")
        self.assertEqual(self.status(self.path), {**dict.fromkeys(FUNCTIONS, "inspected"), "close_link": "changed"})
        checklist = self.show()["checklist"]
        self.assertEqual(self.on("escape", "src/wire.c:310", "Closed twice", "--severity", "major"), "E1")
        self.assertEqual(pick(self.show()["escapes"], "path", "line"), [("src/link.c", 310)])
        self.fagan("checklist", "add", "c", "Is each link closed once?")
        self.assertEqual(self.show()["checklist"], checklist)
        self.plan("--checklist", "c", scope=("src/wire.c:close_link",))
        self.assertIn(("Is each link closed once?",), pick(self.show()["checklist"], "text"))
        self.assertEqual(pick(self.show()["defects"], "label", "line"), [("C1", LINES[12])])

    def a_year_later(self):
        (second,) = [row["id"] for row in self.fagan_json("list") if row["title"] == "The link, round 2"]
        closing = check_shape(self.fagan_json("show", second))["closing_hash"]
        self.fagan("report", second, "-o", str(self.home / "audit.zip"))
        checked = self.run_fagan("verify", str(self.home / "audit.zip"), "--expect", closing)
        self.assertEqual(checked.returncode, 0, checked.stderr)
        self.assertIn("covers all but 1 of its entries", checked.stderr)  # the escape
        with zipfile.ZipFile(self.home / "audit.zip") as archive:
            rounds = [check_shape(json.loads(archive.read(f"round-{n}/report.json"))) for n in (1, 2)]
            self.assertEqual(archive.read("round-1/frozen/src/link.c").decode(), "\n".join(source()))
            self.assertIn(b"256 bytes", archive.read("round-1/documents/requirements.md"))
        self.assertEqual([d["state"] for d in rounds[0]["defects"] if d["severity"] == "major"], ["verified"] * 4 + ["deferred"])
        self.assertEqual([(d["state"], d["carried"]["ticket"]) for d in rounds[1]["defects"]], [("deferred", "LINK-7")])

    def test_the_week(self):
        for step in (self.plan_the_week, self.book, self.prepare, self.meet, self.check_figures,
                     self.rework, self.second_round, self.a_month_later, self.a_year_later):
            step()


class WeekApart(Week, Team):
    """The same week, signed, with a desktop and a clone for each person. Only the moderator and the
    author ever fetch the code that is inspected."""

    def setUp(self):
        super().setUp()
        people = (MODERATOR, AUTHOR, READER, SCRIBE, INSPECTOR, "stand-in@example.org", "moderator2@example.org")
        self.at = {person: self.desk(person, join=False) for person in people}
        self.fetched = {}
        keeper = self.at[MODERATOR]
        keys = {person: desk.make_key() for person, desk in self.at.items()}
        keeper.fagan("signers", "start")
        for person in people[1:]:
            keeper.fagan("signers", "add", person, keys[person])
        for desk in self.desks:
            desk.join()
        self.synced = {}

    def run_fagan(self, *words, actor=None, cwd=None):
        desk, head = self.at[actor or MODERATOR], self.git("rev-parse", "HEAD")
        if desk.person in (MODERATOR, AUTHOR) and self.fetched.get(desk) != head:
            self.git("fetch", "-q", "--prune", "origin", cwd=desk.repo)
            self.git("checkout", "-q", "--detach", head, cwd=desk.repo)
            self.fetched[desk] = head
        for other in self.desks:
            if other is not desk and self.synced.pop((other, "owes"), False):
                other.sync()
        if self.synced.get(desk) != self.tip():
            desk.sync()
            self.synced[desk] = self.tip()
        result = desk.run(*words)
        if "fagan sync" in result.stderr:
            self.synced[desk, "owes"] = True
        return result

    def snapshot(self):
        return {}  # a refused command has synced first

    def test_the_week(self):
        super().test_the_week()
        (self.key,) = [row["id"] for row in self.fagan_json("list") if row["title"] == "The link"]
        self.assert_agreement()
        self.assertIn("every entry is signed", self.at[READER].on("report"))


main()
