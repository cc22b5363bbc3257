"""One inspection's report, in each format."""

import datetime
import json
import os
import resource
import signal
import subprocess

import openpyxl

from exports import Exports, check_shape, csv_rows, markdown_page, output_of, pdf_pages, sheets
from harness import AUTHOR, READER, SCRIBE, main
from page import Page
from steps import FIXED, OVERRIDE, PARSE, pick

ENDINGS = ("pdf", "html", "md", "txt", "xlsx", "csv", "json", "sarif", "zip")
HOSTILE = (
    "<script>alert(1)</script> &amp; <!-- x", "=1+1", "@SUM(A1) +1", 'She said "no", and \'yes\'',
    "One\n\n# Two\n- three\n```", "*a* _b_ `c` [d](e) ![f](g) ~~h~~ | i \\ $j$ {0} :tada: #1 !2 @all www.example.org",
    "1. A list", "/close", "_x0041_", "Broken 🙂", "שלום עולם",
)


def squeezed(text):
    return "".join(text.split())


class Content(Exports):
    def setUp(self):
        super().setUp()
        self.to_meeting()
        self.on("meeting start", "--absent", AUTHOR)
        for line, severity, text in (7, "major", "Overrun"), (10, "minor", "Overflow"), (9, "minor", "Unclear"):
            self.on("defect log", f"src/parse.c:{line}", "--severity", severity, text, "--type", "logic", actor=SCRIBE)
        self.on("meeting end", "--minutes", "30")
        self.on("verdict", "rework", "--verifier", READER)
        self.on("advance")
        self.on("due", "2090-01-31")
        self.fix(self.commit({"src/parse.c": FIXED.replace("    int value = 0;", "    int value = !text || !length;")}))
        self.on("defect defer", "D3", "--reason", "Later", "--ticket", "T-7")
        self.on("advance", *OVERRIDE)

    def test_it_opens_with_the_answer_and_who_owes_what(self):
        first, *_ = pages = pdf_pages(self.export("pdf", "--as-of", "2090-02-01"), "-layout")
        self.assertIn("unfinished", first)
        self.assertIn(squeezed("The verdict is rework. 3 defects were found, 1 of them major. 1 is still to be fixed"), squeezed(first))
        self.assertRegex(first, r"D2 +Minor +Overflow +Open +Author +2090-01-31, overdue")
        self.assertRegex(first, r"D1 +Major +Overrun +To verify +Reader")
        self.assertRegex(first, r"D3 +Minor +Unclear +Deferred +Ticket T-7")
        self.assertLess(first.index("Outstanding"), first.index("Participants"))
        self.assertRegex("".join(pages), r"parse +3 +10 +4 ?→ ?5")
        self.assertIn("3 present: Moderator, Reader, Scribe", "".join(pages))
        self.assertEqual([f"Page {n} of {len(pages)}" in page for n, page in enumerate(pages, 1)], [True] * len(pages))
        self.assertNotIn("overdue", self.export("txt", "--as-of", "2090-01-31").read_text())
        for paper, size in ("a4", "595.28 x 841.89"), ("Letter", "612 x 792"):
            self.assertIn(size, output_of("pdfinfo", self.export("pdf", "--paper", paper)))

    def test_data_has_real_types_and_a_documented_shape(self):
        book = sheets(self.export("xlsx"))
        self.assertEqual(pick(book["Defects"], "label", "line", "due", "overdue", "ticket"),
                         [("D1", 7, None, False, None), ("D2", 10, datetime.datetime(2090, 1, 31), False, None),
                          ("D3", 9, None, False, "T-7")])
        report = check_shape(json.loads(self.export("json").read_text()))
        started = datetime.datetime.fromisoformat(report["meetings"][0]["started"]).replace(tzinfo=None)
        self.assertAlmostEqual(book["Meetings"][0]["started"], started, delta=datetime.timedelta(seconds=1))
        self.assertEqual(pick(book["Inspection"], "defects", "defects_per_thousand_lines", "preparation_minutes"), [(3, 300, None)])
        self.assertEqual(pick(report["functions"], "function", "complexity", "reworked_complexity"), [("parse", 4, 5)])
        self.assertEqual(pick(csv_rows(self.export("csv")), "state", "with", "function"),
                         [("fixed", READER, "parse"), ("open", AUTHOR, "parse"), ("deferred", "", "parse")])

    def test_sarif_has_the_open_defects_at_their_current_lines(self):
        def results(*options):
            (run,) = json.loads(self.export("sarif", *options).read_text())["runs"]
            self.assertLessEqual({r["ruleId"] for r in run["results"]}, {rule["id"] for rule in run["tool"]["driver"]["rules"]})
            places = [(r, r["locations"][0]["physicalLocation"]) for r in run["results"]]
            return [(r["properties"]["label"], at["artifactLocation"]["uri"], at["region"]["startLine"], len(r["suppressions"]))
                    for r, at in places]

        self.git("mv", "src/parse.c", "src/a number.c")
        self.commit({"src/a number.c": "/* Moved. */\n\n" + FIXED})
        self.assertEqual(results(), [("D2", "src/parse.c", 10, 0), ("D3", "src/parse.c", 9, 1)])
        self.assertEqual(results("--rev", "HEAD"), [("D2", "src/a%20number.c", 12, 0), ("D3", "src/a%20number.c", 11, 1)])
        self.assertIn("src/a number.c:12", self.export("txt", "--rev", "HEAD").read_text())

    def test_a_sarif_result_always_has_a_location(self):
        self.to_meeting()
        self.on("defect log", "-", "--severity", "major", "No design", actor=SCRIBE)
        (result,) = json.loads(self.export("sarif").read_text())["runs"][0]["results"]
        self.assertEqual(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], ".")

    def test_the_same_record_gives_the_same_bytes(self):
        first = {ending: self.export(ending).read_bytes() for ending in ENDINGS}
        self.commit({"src/parse.c": "\n" + PARSE})
        self.env.update(TZ="Asia/Tokyo", LC_ALL="C")
        for ending in ENDINGS:
            with self.subTest(ending):
                self.assertTrue(self.export(ending, actor=SCRIBE).read_bytes() == first[ending])

    def test_a_failed_export_harms_nothing(self):
        def limit():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))

        folder = self.home / "out"
        folder.mkdir()
        (folder / "kept").write_text("Earlier")
        (folder / "kept").chmod(0o640)
        (folder / "link").symlink_to("kept")
        for form, name in ("html", "new"), ("pdf", "kept"), ("xlsx", "kept"), ("archive", "link"):
            result = subprocess.run([os.environ["FAGAN"], "report", self.key, "--format", form, "-o", folder / name],
                                    cwd=self.repo, env=self.env, preexec_fn=limit, capture_output=True, text=True)
            self.assertEqual(result.returncode, 1, result.stderr)
            self.assertEqual({path.name: path.read_text() for path in folder.iterdir()}, {"kept": "Earlier", "link": "Earlier"})
        self.on("report", "--format", "md", "-o", str(folder / "link"))
        self.assertEqual(((folder / "link").is_symlink(), (folder / "kept").stat().st_mode & 0o777), (True, 0o640))
        self.assertTrue((folder / "kept").read_text().startswith("# Parser"))
        self.refused("no such revision", "report", self.key, "--as-of", "soon", "-o", str(folder / "kept"))
        self.refused("as it is", "report", self.key, "--format", "archive", "--rev", "HEAD")


class Extremes(Exports):
    def test_each_phase_in_each_format(self):
        self.plan("--checklist", "c")
        for step in ((), ("advance",), ("advance", *OVERRIDE), ("verdict", "accept"), ("advance", *OVERRIDE)):
            if step:
                self.on(*step)
            check_shape(json.loads(self.export("json").read_text()))
            text = "".join(pdf_pages(self.export("pdf")))
            self.assertEqual("unfinished" in text, self.show()["phase"] != "closed")
            self.assertEqual(sheets(self.export("xlsx"))["Defects"], [])
            self.fagan("verify", str(self.export("zip")))
        self.assertIn("No defect was found.", " ".join(text.split()))
        self.assertIn(self.show()["closing_hash"], text)
        self.assertEqual(json.loads(self.export("sarif").read_text())["runs"][0]["results"], [])

    def test_as_of_an_earlier_day(self):
        self.env["TZ"] = "Etc/GMT+12"
        self.to_meeting()
        then = self.show()["as_of"]
        self.env["TZ"] = "Etc/GMT-14"
        self.on("verdict", "accept")
        self.on("advance")
        self.assertEqual(pick([self.fagan_json("report", self.key, "--as-of", then)], "phase", "verdict"), [("meeting", None)])
        self.assertGreater(self.show()["as_of"], then)
        self.refused("planned after", "report", self.key, "--as-of", "2001-01-01")

    def test_hostile_text_stays_text(self):
        long = "".join(f"w{n:04}" for n in range(1000)) + " and" * 1250
        everything = " ".join(" ".join(HOSTILE[:-1]).split())
        self.commit({"src/<b>&`.c": "/* ``` </pre><script> */\nint odd(void) { return 0; }\n"})
        self.to_preparation("--inspector", "=cmd|*x* <odd@example.org>", title=everything[:200], scope=("src/<b>&`.c",))
        notes = [self.on("note add", "src/<b>&`.c:1", "--severity", "major", "--", text, actor=READER) for text in (*HOSTILE, long)]
        self.on("submit", actor=READER)
        self.on("advance", "--override", everything)
        for note in notes:
            self.on("defect accept", note, actor=SCRIBE)
        self.on("defect defer", "D1", "--reason", everything, "--ticket", "=HYPERLINK(1)")
        texts = [*HOSTILE, long]

        html = Page(self.export("html").read_text())
        self.assertLessEqual({*texts, everything}, set(html.texts))
        self.assertFalse(html.tags & {"script", "a", "img", "b", "link"})
        markdown = markdown_page(self.export("md"))
        self.assertLessEqual(markdown.tags, {*"h1 h2 h3 p blockquote ul li strong br pre code table thead tbody tr th td".split()})
        printed = squeezed("".join(pdf_pages(self.export("pdf"), "-raw")))
        for text in (*HOSTILE, everything):
            self.assertIn(squeezed(text), squeezed("".join(markdown.texts)))
        for text in (*HOSTILE[:-2], "w0000w0001", "w0999"):
            self.assertIn(squeezed(text), printed)
        self.assertIn(HOSTILE[-1], "".join(pdf_pages(self.home / "out.pdf")))
        self.assertRegex(self.export("md").read_text(), r"@<!-- -->all")

        book = openpyxl.load_workbook(self.export("xlsx"))
        self.assertNotIn("f", {cell.data_type for sheet in book for row in sheet.rows for cell in row})
        self.assertEqual([row["text"] for row in sheets(self.home / "out.xlsx")["Defects"]], texts)
        rows = csv_rows(self.export("csv"))
        self.assertEqual([row["text"].removeprefix("'") for row in rows], texts)
        self.assertFalse([cell for row in rows for cell in row.values() if cell[:1] in tuple("=+-@")])
        self.assertEqual([d["text"] for d in check_shape(json.loads(self.export("json").read_text()))["defects"]], texts)
        self.assertIn("{{0}}", json.loads(self.export("sarif").read_text())["runs"][0]["results"][5]["message"]["text"])
        self.fagan("verify", str(self.export("zip")))
        for command in ("follow-up",), ("packet", self.key):
            self.assertIn("alert(1)", "".join(pdf_pages(self.export("pdf", command=command))))
            self.assertNotIn("script", Page(self.export("html", command=command).read_text()).tags)

    def test_long_tables_repeat_their_header_and_lose_no_word(self):
        self.to_preparation()
        words = [f"w{n}" for n in range(3000)]
        self.note(" ".join(words))
        self.on("submit", actor=READER)
        self.on("advance", *OVERRIDE)
        pages = [page for page in pdf_pages(self.export("pdf"), "-layout") if set(page.split()) & set(words)]
        self.assertGreater(len(pages), 2)
        for page in pages:
            self.assertRegex(page, "Note +Place +By +Kind +Outcome +Text")
        self.assertEqual([word for word in "".join(pdf_pages(self.home / "out.pdf", "-layout")).split() if word in set(words)], words)

    def test_characters_that_no_format_may_hold(self):
        self.plan(title="a\uffffb\ufdd0c\U0001ffff")
        self.assertEqual(sheets(self.export("xlsx"))["Inspection"][0]["title"], "a\ufffdb\ufffdc\ufffd")
        self.assertIn("a\ufffdb", pdf_pages(self.export("pdf"))[0])

    def test_what_was_withdrawn_or_regraded_is_shown(self):
        self.to_meeting()
        for text in "Taken back", "Played down", "Reworded":
            self.on("defect log", "-", "--severity", "major", text, actor=SCRIBE)
        self.on("defect withdraw", "D1", actor=SCRIBE)
        self.on("defect amend", "D2", "--severity", "minor", actor=SCRIBE)
        self.on("defect amend", "D3", "--text", "Anew", actor=SCRIBE)
        section = self.export("txt").read_text().split("Corrections to the defect log")[1].split("==")[0]
        self.assertRegex(section, r"D1 +Withdrawn, as major +Taken back +Scribe.*\nD2 +From major to minor +Played down.*\n\n")
        self.assertIn("Played down", "".join(pdf_pages(self.export("pdf", command=("packet", self.key)))))

    def test_the_packet(self):
        self.to_preparation("--checklist", "c")
        self.note("Submitted")
        self.on("submit", actor=READER)
        self.note("A draft")
        text = "".join(pdf_pages(self.export("pdf", command=("packet", self.key), actor=READER), "-layout"))
        self.assertIn("parse() · src/parse.c:3-13 · complexity 4", text)
        self.assertRegex(text, r"8 \+2 +if \(text\[i\] < '0'")
        self.assertIn(squeezed(self.show()["checklist"][0]["text"]), squeezed(text))
        self.assertNotIn("A draft", text)
        self.assertNotIn("from Reader", text)
        self.on("advance", *OVERRIDE)
        self.assertIn("Major, from Reader: Submitted", "".join(pdf_pages(self.export("pdf", command=("packet", self.key)))))


main()
