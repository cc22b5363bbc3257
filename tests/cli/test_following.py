"""Where a defect's code goes, and the way back from today's code to the inspection."""

import random

from harness import SCRIBE, main
from steps import FIXED, PARSE, Steps, pick

HEAD = PARSE[:PARSE.index("/* Reads")]
CLAMP = PARSE[PARSE.index("int clamp"):]
PARSER = PARSE[len(HEAD):-len(CLAMP)]
LONG = "int other(int x)\n{\n" + "".join(f"    x += other_{n}(x);\n" for n in range(20)) + "    return x;\n}\n\n"
LOOP = "    for (int i = 0; i <= length; i++) {\n"


class Following(Steps):
    def now(self, *options):
        return pick(self.fagan_json("defects", self.key, *options), "path", "line", "fate")

    def check(self, files, path, line, fate):
        self.commit(files)
        self.assertEqual(self.now(), [(path, line, fate)])

    def forget_history(self):
        self.git("checkout", "-q", "--orphan", "rewritten")
        self.commit({}, "Start again")
        self.git("branch", "-M", "main")
        self.git("reflog", "expire", "--expire=now", "--all")
        self.git("gc", "-q", "--prune=now")

    def test_edits(self):
        self.to_rework()
        self.check({"src/parse.c": "\n\n" + PARSE}, "src/parse.c", 9, "same")
        self.check({"src/parse.c": FIXED}, "src/parse.c", 7, "changed")
        self.check({"src/parse.c": PARSE.replace(LOOP, "").replace("    }\n", "")}, "src/parse.c", 7, "deleted")
        self.assertEqual(self.now("--rev", self.base), [("src/parse.c", 7, "same")])

    def test_a_function_that_is_moved_renamed_or_wrapped(self):
        self.commit({"src/parse.c": HEAD + PARSER + LONG + CLAMP})
        self.to_rework()
        fixed = PARSER.replace("<= length", "< length")
        self.check({"src/parse.c": HEAD + LONG + fixed + CLAMP}, "src/parse.c", 32, "changed")
        renamed = fixed.replace("parse(", "parse_digits(")
        self.check({"src/parse.c": HEAD + LONG + renamed}, "src/parse.c", 32, "changed")
        wrapper = "int parse(const char *text, int length)\n{\n    return parse_digits(text, length);\n}\n\n"
        self.check({"src/parse.c": HEAD + wrapper + renamed + LONG}, "src/parse.c", 12, "changed")

    def test_a_function_in_another_file_is_frozen_with_the_rework(self):
        self.to_rework()
        moved = {"src/parse.c": HEAD + CLAMP, "src/number.c": LONG + PARSER.replace("<= length", "< length")}
        self.check(moved, "src/number.c", 30, "changed")
        self.fix("HEAD")
        told = self.tells("advance")
        self.assertIn("parse() is now in “src/number.c”", told)
        self.assertNotIn("no defect", told)
        self.assertNotIn("D1:", told)
        self.assertEqual(self.show()["statistics"]["reworked_percent"], 10)
        self.forget_history()
        self.assertEqual(self.now(), [("src/number.c", 30, "changed")])
        self.assertIn("After rework: src/number.c:30", self.on("report", "--format", "text"))
        self.on("defect verify", "D1")
        self.on("advance")
        self.assertEqual(self.status()["parse"], "inspected")

    def test_no_guess_is_made(self):
        self.commit({"src/twin.c": PARSER})
        self.to_rework()
        self.check({"src/parse.c": HEAD + LONG + CLAMP, "src/twin.c": "\n" + PARSER}, None, None, "lost")
        self.assertIn("not found; was src/parse.c:7", self.on("defects"))
        self.check({"src/a.c": PARSER, "src/b.c": PARSER}, None, None, "lost")

    def test_lines_moved_in_a_file_that_is_not_c(self):
        steps = [f"run_the_step_number({n})\n" for n in range(30)]
        self.commit({"build.py": "".join(steps)})
        self.to_meeting(scope=("build.py",))
        self.on("defect log", "build.py:2", "--severity", "minor", "Too early", actor=SCRIBE)
        self.check({"build.py": "".join(steps[5:] + steps[:5])}, "build.py", 27, "same")
        self.check({"build.py": "".join([f"else_{n}()\n" for n in range(20)] + steps[20:])}, None, None, "lost")

    def test_shuffled_functions_keep_their_defects(self):
        """Most lines are the same in every function, so a plain diff would mix them up."""
        def function(n, extra=""):
            return f"int f{n}(int x)\n{{\n{extra}    if (x < 0)\n        return -1;\n    x *= {n} + step(x);\n" \
                   "    log_the_result(x);\n    return x;\n}\n\n"
        self.commit({"src/all.c": "".join(map(function, range(8)))})
        self.to_meeting(scope=("src/all.c",))
        for n in range(8):
            self.on("defect log", f"src/all.c:{9 * n + 4}", "--severity", "minor", "Why -1?", actor=SCRIBE)
        for seed in range(15):
            chance = random.Random(seed)
            files, expected = {"src/all.c": "", "src/more.c": ""}, [(None, None, "lost")] * 8
            for n in chance.sample(range(8), chance.randint(5, 8)):
                path, extra = chance.choice([*files, "src/all.c"]), "    x++;\n" * chance.randint(0, 2)
                expected[n] = (path, files[path].count("\n") + extra.count("\n") + 4, "same")
                files[path] += function(n, extra)
            self.commit(files)
            self.assertEqual(self.now(), expected, seed)

    def escape(self, place, *options, actor="Outsider <outsider@example.org>"):
        self.on("escape", place, "Overflows", "--severity", "major", *options, actor=actor)
        return pick(self.show()["escapes"], "label", "path", "line")[-1]

    def test_an_escape_is_mapped_back(self):
        self.to_rework()
        self.refused("only in the closed phase", "escape", self.key, "-", "Early", "--severity", "major")
        self.accept_and_close()
        closing = [line for line in self.on("report", "--format", "text").splitlines() if "Closing hash" in line]
        self.commit({"src/parse.c": HEAD + CLAMP,
                     "lib/number.c": LONG + PARSER.replace("    return value", "    check();\n    return value")})
        self.forget_history()
        self.assertEqual(pick(self.fagan_json("inspected", "lib/number.c:33"), "id", "frozen_line", "fate"),
                         [(self.key, 10, "same")])
        self.assertEqual(pick(self.fagan_json("inspected", "lib/number.c:parse"), "fate"), [("changed",)])
        self.assertEqual(self.fagan_json("inspected", "src/parse.c:clamp"), [])
        self.assertEqual(self.escape("lib/number.c:33", "--ticket", "BUG-9"), ("E1", "src/parse.c", 10))
        self.assertEqual(self.escape("lib/number.c:35"), ("E2", "src/parse.c", 11))
        self.assertEqual(self.escape("src/parse.c:8", "--rev", self.base), ("E3", "src/parse.c", 8))
        self.assertEqual(self.escape("-"), ("E4", None, None))
        report = self.on("report", "--format", "text")
        for words in ("E1 · Major · Escaped", "BUG-9", "lib/number.c:33, in commit", *closing):
            self.assertIn(words, report)
        for place, cause in (("lib/number.c:3", "not found in this inspection's scope"),
                             ("lib/number.c:999", "has no line 999"), ("lib/number.c:nil", "no function"),
                             ("gone.c:1", "in no file"), ("src", "in no file")):
            self.refused(cause, "escape", self.key, place, "Text", "--severity", "minor")


main()
