"""The release gate, and waivers."""

import json
import os

from harness import MODERATOR, main
from steps import OVERRIDE, Steps, function, pick, read_csv

HARD = function("hard", 16)
WHY = ("--reason", "A flat table")


class Check(Steps):
    def obstacles(self, *options):
        """What stands in the way, as PATH:FUNCTION or PATH. The exit status must agree."""
        result = self.run_fagan("check", *options, "--format", "json")
        rows = json.loads(result.stdout)
        self.assertEqual(result.returncode, 1 if rows else 0, result.stderr)
        self.assertNotIn("Sanitizer", result.stderr)
        return sorted(":".join(filter(None, place)) for place in pick(rows, "path", "function"))

    def test_the_limit_itself_passes(self):
        self.commit({"a.c": function("easy", 15) + HARD})
        self.assertEqual((self.obstacles(), self.obstacles("--rev", "HEAD~")), (["a.c:hard"], []))
        result = self.run_fagan("check", "--format", "csv")
        self.assertEqual((result.returncode, read_csv(result.stdout)), (1, [
            {"path": "a.c", "function": "hard", "line": "19", "complexity": "16",
             "status": "never", "why": "complexity 16 is above 15"}]))
        self.configure("max_complexity = 16")
        self.assertEqual(self.obstacles(), [])

    def test_only_a_formal_inspection_of_this_text_passes(self):
        self.commit({"a.c": HARD})
        self.key = self.fagan("plan", "--title", "Alone", "--kind", "desk-check", "a.c")
        for step in ["advance"], ["advance"], ["advance"]:
            self.on(*step, *OVERRIDE)
        self.assertEqual((self.status()["hard"], self.obstacles()), ("reviewed", ["a.c:hard"]))
        self.accept_and_close(scope=["a.c"])
        self.assertEqual(self.obstacles(), [])
        self.commit({"a.c": HARD.replace("return x", "return -x")})
        self.assertEqual(self.obstacles(), ["a.c:hard"])

    def test_a_named_path_needs_every_function(self):
        self.commit({"src/tests/t.c": function("t", 1), "srcs/s.c": function("s", 1)})
        self.configure("must_inspect = src")
        self.assertEqual(self.obstacles(),
                         ["src/parse.c:clamp", "src/parse.c:parse", "src/tests/t.c:t"])
        self.configure("must_inspect = src", "exclude = src/tests")
        self.accept_and_close()
        self.assertEqual(self.obstacles(), ["src/parse.c:clamp"])

    def test_a_named_path_that_is_not_there_fails(self):
        for lines in ["must_inspect = scr"], ["must_inspect = src", "exclude = parse.*"]:
            self.commit({"a.c": function("a", 1)})
            self.configure(*lines)
            self.refused("names no file", "check")
            self.refused("names no file", "check", "--since", "HEAD")

    def test_another_language_in_a_named_path_is_needed_whole(self):
        self.commit({"boot/a.S": "nop\nret\n", "boot/b.py": "pass\n", "boot/logo.png": b"\0",
                     "boot/.keep": ""})
        self.configure("must_inspect = boot", "exclude = *.png")
        self.accept_and_close(scope=["boot/a.S:1-1"])
        self.assertEqual(self.obstacles(), ["boot/a.S", "boot/b.py"])
        self.accept_and_close(scope=["boot/a.S"])
        self.fagan("waive", "boot/b.py", *WHY)
        self.assertEqual(self.obstacles(), [])
        self.commit({"boot/a.S": "ret\n", "boot/b.py": "exit()\n"})
        self.assertEqual(self.obstacles("--since", "HEAD~"), ["boot/a.S", "boot/b.py"])
        self.assertEqual(self.obstacles("--since", "HEAD"), [])

    def test_a_file_that_cannot_be_followed_may_hide_anything(self):
        self.commit({"open.c": "/* never ends\n" + HARD, "wide.c": HARD.encode("utf-16"),
                     "huge.c": "int a;\n" * 7_200_000})
        self.assertEqual(self.obstacles(), ["huge.c", "open.c", "wide.c"])
        self.assertEqual(self.run_fagan("rank").stderr.count("not measured"), 3)
        self.fagan("waive", "open.c", *WHY)
        self.configure("exclude = wide.c, huge.c")
        self.assertEqual(self.obstacles(), [])

    def test_odd_names(self):
        names = ["-x.c", "a b.c", "a:b.c", "new\nline.c", "[x].c", "é.c"]
        self.commit({name: function(f"f{n}", 16) for n, name in enumerate(names)})
        self.fagan("waive", *WHY, "--", *names)
        self.assertEqual(self.obstacles(), [])
        self.commit({os.fsdecode(b"\xff.c"): HARD})
        self.assertEqual((self.obstacles(), self.status()["hard"]), (["\ufffd.c:hard"], "never"))

    def test_since_looks_at_changes_not_at_comments_or_moves(self):
        old = self.commit({"a.c": HARD + function("other", 17)})
        self.git("mv", "a.c", "b.c")
        self.commit({"b.c": "/* Moved. */\n" + HARD + function("other", 18)})
        self.assertEqual(self.obstacles("--since", old), ["b.c:other"])
        self.assertEqual(self.obstacles("--since", self.base, "--rev", old),
                         ["a.c:hard", "a.c:other"])

    def test_since_takes_a_copy_for_new(self):
        self.commit({"m.c": HARD, "vendor/v.c": function("theirs", 16), "m2.c": "/* open"})
        self.commit({"a.c": HARD, "z.c": HARD + function("theirs", 16), "a2.c": "/* open"})
        self.assertEqual(self.obstacles("--since", "HEAD~"),
                         ["a.c:hard", "a2.c", "z.c:hard", "z.c:theirs"])

    def test_since_must_be_an_earlier_revision(self):
        self.commit({"a.c": HARD})
        self.commit({})
        self.refused("is later than", "check", "--rev", "HEAD~", "--since", "HEAD")
        for revision in "", "nowhere":
            self.refused("no revision", "check", "--since", revision)

    def test_settings_that_are_not_committed_are_pointed_out(self):
        self.configure("max_complexity = 2")
        self.assertNotIn("as it is now", self.run_fagan("check").stderr)
        (self.repo / ".fagan/config").write_text("max_complexity = 99\n")
        self.assertIn("as it is now", self.run_fagan("check").stderr)

    def test_a_waiver_holds_until_the_code_changes(self):
        self.commit({"a.c": HARD + function("other", 17)})
        waiver = self.fagan("waive", "a.c:hard", *WHY)
        self.assertEqual(pick(self.fagan_json("waivers"), "id", "end_line", "by", "reason"),
                         [(waiver, 19, MODERATOR, "A flat table")])
        self.commit({"a.c": function("other", 17), "b.c": "// Moved\n" + HARD})
        self.assertEqual((self.obstacles(), self.status()["hard"]), (["a.c:other"], "never"))
        self.commit({"b.c": HARD.replace("return x", "return -x")})
        self.assertEqual(self.obstacles(), ["a.c:other", "b.c:hard"])

    def test_a_revoked_waiver_does_not_hold(self):
        self.commit({"a.c": HARD})
        waiver = self.fagan("waive", "a.c", *WHY)
        self.refused("No waiver", "revoke", "", *WHY)
        self.refused("reason", "revoke", waiver, "--reason", " ")
        self.assertEqual(self.fagan("revoke", waiver[:6].upper(), *WHY), "")
        self.assertEqual((self.obstacles(), self.fagan_json("waivers")), (["a.c:hard"], []))
        self.refused("No waiver", "revoke", waiver, *WHY)

    def test_overlapping_lines_waive_the_function_that_they_hold(self):
        self.commit({"a.c": "\n" + HARD})
        self.fagan("waive", "a.c:1-5", "a.c:hard", *WHY)
        self.assertEqual(self.obstacles(), [])

    def test_a_waiver_of_nothing_is_refused(self):
        self.commit({"tool.py": "a\nb\n"})
        self.refused("no whole function", "waive", "src/parse.c:5-16", *WHY)
        self.refused("no whole function", "waive", "src/parse.c", "tool.py:1-1", *WHY)
        self.refused("no function there", "waive", "src/parse.h", *WHY)
        self.refused("reason", "waive", "src/parse.c", "--reason", " ")

    def test_a_waiver_is_not_trusted_once_its_text_is_damaged(self):
        self.commit({"a.c": HARD})
        self.fagan("waive", "a.c", *WHY)
        self.sql("UPDATE materials SET bytes = x'00'")
        self.refused("damaged", "check")


main()
