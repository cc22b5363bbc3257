"""The project's follow-up report, and its trends."""

import datetime
import json

from exports import Exports, csv_rows, markdown_page, pdf_pages, sheets
from harness import READER, SCRIBE, main
from page import Page
from steps import OVERRIDE, PARSE, function, pick


class Project(Exports):
    def hold(self, name, defects, minutes=60):
        """An inspection of that function, up to its verdict."""
        self.to_preparation("--checklist", "c", scope=(f"src/all.c:{name}",), title=f"Of {name}")
        self.on("submit", "--minutes", str(minutes), actor=READER)
        self.on("advance", *OVERRIDE)
        for _ in range(defects):
            self.on("defect log", "-", "--severity", "minor", "Wrong", "--type", "data", "--question", "2", actor=SCRIBE)
        self.on("verdict", "rework" if defects else "accept")

    def test_density_pace_types_and_questions(self):
        self.commit({"src/all.c": "".join(function(f"f{n}", 97) for n in range(6))})
        for n, (defects, minutes) in enumerate(((0, 10), (1, 60), (0, 60), (1, 60), (0, 60), (10, 60))):
            self.hold(f"f{n}", defects, minutes)
        self.fagan("practice", "src/parse.c")
        text = self.fagan("trends")
        # 12 defects in 600 lines: 20 + 3 * sqrt(20 / 0.1) is 62.4.
        self.assertRegex(text, r"Of f1 \S+ +10\.0 +0\.0 to 62\.4\n")
        self.assertRegex(text, r"Of f5 \S+ +100\.0 +0\.0 to 62\.4: outside")
        self.assertIn("The 5 read at up to 200 lines an hour found 24.0 defects per thousand lines. The 1 read faster found 0.0.", text)
        trends = self.fagan_json("trends")
        self.assertEqual(len(trends["inspections"]), 6)
        self.assertIn({"type": "data", "defects": 12, "majors": 0}, trends["types"])
        self.assertEqual(pick(trends["questions"], "asked", "defects"), [(6, 12)] + [(6, 0)] * (len(trends["questions"]) - 1))
        self.assertEqual(trends["questions"][0]["text"], self.show()["checklist"][1]["text"])
        page = self.export("html", command=("trends",)).read_text()
        self.assertEqual(page.count("<svg"), 3)
        self.assertFalse([text for text in Page(page).texts if "Reader" in text or "Author" in text])
        self.assertIn("Defect density", "".join(pdf_pages(self.export("pdf", command=("trends",)))))
        self.assertEqual(self.fagan_json("trends", "--since", "2090-01-01", "--until", "2090-12-31")["questions"], [])

    def test_what_is_owed_and_how_the_code_stands(self):
        self.commit({"src/all.c": "".join(function(name, 7) for name in "abcd")})
        for name in "ab":
            self.hold(name, 0)
            self.on("advance", *OVERRIDE)
        self.on("escape", "src/all.c:b", "It got out", "--severity", "major")
        self.fagan("waive", "src/all.c:c", "--reason", "Generated")
        self.to_rework(defects=2)
        self.on("defect defer", "D1", "--reason", "Later", "--ticket", "T-1")
        self.on("defect waive", "D2", "--reason", "Harmless")
        self.on("advance")
        self.on("advance")
        self.to_rework(title="Again")  # which carries the deferred one
        self.on("due", "2090-01-31")
        self.commit({"src/parse.c": "\n\n" + PARSE, "src/all.c": function("a", 8) + "".join(function(name, 7) for name in "bcd")})
        self.git("tag", "v2")

        report = self.fagan_json("follow-up", "--until", "2090-02-01")
        self.assertEqual(pick(report["defects"], "title", "label", "state", "overdue", "now_line", "ticket"),
                         [("Again", "D1", "open", True, 9, None), ("Again", "C1", "deferred", False, 9, "T-1")])
        self.assertEqual(pick(report["functions"], "function", "status", "reason"),
                         [("a", "changed", None), ("b", "inspected", None), ("c", "never", "Generated"), ("parse", "inspected", None)])
        self.assertEqual(pick(report["escapes"], "text", "title"), [("It got out", "Of b")])
        self.assertEqual(pick(report["shares"][-1:], "code_lines", "inspected_lines"), [(55, 20)])
        self.assertEqual(pick(self.fagan_json("follow-up", "--until", "v2")["defects"], "overdue"), [(False,), (False,)])
        later = self.fagan_json("follow-up", "--since", "2090-01-01", "--until", "2090-02-01")
        self.assertEqual((pick(later["inspections"], "title"), len(later["defects"]), later["escapes"]), ([("Again",)], 2, []))

        command = ("follow-up", "--until", "2090-02-01")
        self.assertRegex(pdf_pages(self.export("pdf", command=command), "-layout")[0], r"Overdue\n.*\n+ *Again \S+ +D1, major +Overrun +Author +2090-01-31")
        self.assertEqual(len(csv_rows(self.export("csv", command=command))), 2)
        self.assertEqual(len(sheets(self.export("xlsx", command=command))["Functions"]), 4)
        self.assertEqual(len(json.loads(self.export("sarif", command=command).read_text())["runs"][0]["results"]), 2)
        self.assertIn("Changed since it was inspected or reviewed", markdown_page(self.export("md", command=command)).texts)

    def test_a_period_is_not_credited_with_later_work_or_charged_with_cancelled_work(self):
        self.to_rework()
        self.on("cancel", "--reason", "Rewritten")
        self.env["TZ"] = "Etc/GMT-14"
        self.accept_and_close()
        self.fagan("waive", "src/parse.c:clamp", "--reason", "Short")
        before = datetime.date.fromisoformat(self.show()["as_of"]) - datetime.timedelta(1)
        self.assertEqual(self.fagan_json("follow-up", "--until", str(before), "--rev", "HEAD")["functions"], [])
        today = self.fagan_json("follow-up")
        self.assertEqual((len(today["functions"]), today["defects"]), (2, []))

    def test_nothing_yet_and_bad_periods(self):
        self.assertIn("No inspection reached", self.fagan("trends"))
        self.assertEqual(self.fagan_json("follow-up")["defects"], [])
        self.assertIn("Not measured", self.fagan("follow-up", "--until", "1990-01-01"))
        self.assertFalse(self.folder.exists())
        self.refused("after its end", "trends", "--since", "2090-01-02", "--until", "2090-01-01")
        self.refused("no such revision", "follow-up", "--since", "v9")
        self.refused("cannot be “zip”", "trends", "-o", "trends.zip")


main()
