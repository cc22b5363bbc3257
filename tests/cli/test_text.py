"""Source keeps its line numbers, and what people wrote stays text in every format."""

import os
import subprocess

from harness import AUTHOR, SCRIBE, main
from page import Page
from steps import PARSE, Steps, pick, read_csv

MARKUP = "=1+1, \"%s%n\" </p><script>alert('é')</script> &amp; \\ 日本語"
CONTROLS = "\x1b[2J\x07\x9b\u202e"


class Text(Steps):
    def log(self, text, place="src/parse.c:7"):
        self.on("defect log", "--severity", "minor", "--", place, text, actor=SCRIBE)

    def test_line_numbers(self):
        plain = PARSE.encode()
        files = {"bom.c": b"\xef\xbb\xbf" + plain,
                 "cr.c": plain.replace(b"\n", b"\r"),
                 "crlf.c": plain.replace(b"\n", b"\r\n"),
                 "latin1.c": plain.replace(b"number. */", b"n\xfamero \x85\xe9*/"),
                 "unended.c": plain.rstrip()}
        self.commit(files)
        expected = [(path, *row) for path in files for row in [("parse", 4, 13), ("clamp", 15, 18)]]
        for command in ["metrics"], ["rank", "--by", "path"]:
            self.assertEqual(pick(self.fagan_json(*command, *files), "path", "function", "line",
                                  "end_line"), expected)
        self.to_meeting(scope=files)
        for path in files:
            self.log("Overrun", path + ":7")
        self.assertEqual(Page(self.on("report")).marked(), [(7, PARSE.splitlines()[6])] * 5)
        lines = self.on("source").split("\n")
        self.assertEqual(lines.count('     1   #include "parse.h"'), 5)
        self.assertEqual(lines.count("    18   }"), 5)

    def test_markup(self):
        path = "=<b>, \"a\":b.c"
        self.commit({path: "int f(void) { return 1 <2; } // </pre><img src=x>\n"})
        self.to_meeting("--inspector", "=A & 'B' <inspector@example.org>", title=MARKUP,
                        scope=[path + ":f"])
        self.log(MARKUP + "\nSecond line", path + ":1")

        page = Page(self.on("report"))
        self.assertFalse(page.tags & {"script", "img", "b"})
        self.assertEqual(page.texts.count(MARKUP), 2)
        self.assertIn(MARKUP + "\nSecond line", page.texts)
        self.assertIn("=A & 'B' <inspector@example.org>", page.texts)
        self.assertEqual(page.marked(), [(1, "int f(void) { return 1 <2; } // </pre><img src=x>")])

        self.assertEqual(pick(self.show()["defects"], "path", "text"),
                         [(path, MARKUP + "\nSecond line")])
        self.assertEqual(pick(self.fagan_json("list"), "title"), [(MARKUP,)])
        self.assertEqual(pick(read_csv(self.on("show", "--format", "csv")), "path", "text"),
                         [("'" + path, "'" + MARKUP + "\nSecond line")])
        self.assertIn(MARKUP, self.on("show"))

    def test_control_characters_reach_no_screen(self):
        self.commit({"src/parse.c": PARSE.replace("i++) {", "i++) { //" + CONTROLS),
                     f"{CONTROLS}.c": "int f(void) {}\n"})
        self.to_meeting(title="Title" + CONTROLS)
        self.log("Text" + CONTROLS)
        outputs = [self.on("show"), self.on("source"), self.on("report"), self.fagan("list"),
                   self.fagan("rank"), self.refused("no inspection", "show", CONTROLS)]
        for output in outputs:
            self.assertIn("\ufffd[2J\ufffd\ufffd\ufffd", output)
            self.assertNotRegex(output, "[\x1b\x07\x9b\u202e]|&#x1b")
        self.assertEqual(self.show()["defects"][0]["text"], "Text" + CONTROLS)

    def test_csv_is_made_safe_only_on_a_terminal(self):
        self.plan(title="Title" + CONTROLS)
        self.assertIn(CONTROLS, self.fagan("list", "--format", "csv"))
        screen, terminal = os.openpty()
        with open(screen, errors="replace", encoding="utf-8") as lines, open(terminal, "w") as out:
            subprocess.run([os.environ["FAGAN"], "list", "--format", "csv"], cwd=self.repo,
                           env=self.env, stdout=out, check=True)
            lines.readline()
            self.assertIn("Title\ufffd[2J", lines.readline())

    def test_a_text_cannot_pass_for_a_part_of_the_report(self):
        self.to_meeting(title="Title\n== Forged")
        self.log("== Forged\n== Forged")
        self.assertNotRegex(self.on("show"), "(?m)^== Forged")

    def test_a_file_name_that_is_not_utf8(self):
        self.commit({os.fsdecode(b"caf\xe9.c"): "int f(void) { return 0; }\n"})
        self.assertIn(("caf\ufffd.c",), pick(self.fagan_json("rank"), "path"))
        self.refused("its name is not UTF-8", "practice", ".")

    def test_text_is_utf8_in_any_locale(self):
        self.env["LC_ALL"] = "C"
        self.plan(title="Größe", actor=AUTHOR)
        self.assertEqual(self.show()["title"], "Größe")

    def test_a_report_replaces_the_file_behind_a_link_and_keeps_its_mode(self):
        self.plan()
        target, link = self.home / "private.html", self.home / "latest.html"
        target.touch(0o600)
        link.symlink_to(target)
        for name in link, target:
            target.write_text("Old")
            self.on("report", "-o", str(name))
            self.assertTrue(link.is_symlink())
            self.assertIn("<h1>Parser</h1>", target.read_text())
            self.assertEqual(target.stat().st_mode & 0o777, 0o600)


main()
