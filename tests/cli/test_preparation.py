"""Read marks, the timer, and reading around the scope."""

from harness import READER, SCRIBE, main
from steps import OVERRIDE, Steps, pick


class Desk(Steps):
    def setUp(self):
        super().setUp()
        self.to_preparation(scope=("src/parse.c:parse", "src/parse.c:clamp"))

    def left(self, *arguments, actor=READER):
        return pick(self.fagan_json("read", self.key, *arguments, actor=actor), "left", "next")

    def minutes(self):
        return dict(pick(self.show()["participants"], "name", "minutes"))["Reader"]

    def test_marks_count_code_lines_and_can_be_undone(self):
        self.assertEqual(self.left(), [(10, 4), (4, 15)])
        self.assertEqual(self.left("src/parse.c:1-8"), [(5, 9), (4, 15)])
        self.assertEqual(self.left("--all"), [(0, None), (0, None)])
        self.assertIn("All of the scope is read", self.tells("read", actor=READER))
        self.assertEqual(self.left("src/parse.c:12-16", "--undo"), [(2, 12), (2, 15)])
        self.assertEqual(self.left("src/parse.c", "--undo"), [(10, 4), (4, 15)])

    def test_a_desk_is_private(self):
        self.left("--all")
        self.on("timer", "--minutes", "41", actor=READER)
        for other in SCRIBE, "outsider@example.org":
            self.assertEqual(self.left(actor=other), [(10, 4), (4, 15)])
            self.assertEqual(self.on("timer", actor=other), "0")
        self.assertIsNone(self.minutes())

    def test_the_timer_gives_the_minutes_once(self):
        self.assertEqual(self.on("timer", "--minutes", "40", actor=READER), "40")
        self.assertIn("Your timer gave 40 min", self.tells("submit", actor=READER))
        self.on("submit", actor=READER)
        self.assertEqual(self.minutes(), 40)
        self.on("timer", "--minutes", "30", actor=READER)
        self.on("submit", "--minutes", "5", actor=READER)
        self.assertEqual((self.minutes(), self.on("timer", actor=READER)), (45, "0"))

    def test_refusals(self):
        self.refused("has no line 99", "read", self.key, "src/parse.c:99")
        self.refused("Say which lines", "read", self.key, "--undo")
        self.refused("from 0 to 10000", "timer", self.key, "--minutes", "10001")
        self.refused("takes no part", "read", self.key, "--all", actor="outsider@example.org")
        self.left("--all")
        self.sql("UPDATE desks SET data = '[[1]]'")
        self.refused("marked as read", "read", self.key, actor=READER)


class Browsing(Steps):
    def setUp(self):
        super().setUp()
        self.commit({"src/parse.h": "#define LIMIT 100\nint shared(void);\n",
                     "lib/one.c": "static int clamp, own;\nint shared(void) { return own; }\n",
                     "lib/types.h": "struct box { int value; };\n", "logo.png": b"\0\1"})
        self.plan()

    def found(self, *arguments):
        return pick(self.fagan_json("definition", self.key, *arguments), "path", "line", "kind")

    def test_the_likeliest_definitions_of_the_frozen_revision(self):
        self.commit({"lib/one.c": "\n", "src/parse.h": "\n"})
        self.assertEqual(self.found("LIMIT"), [("src/parse.h", 1, "macro")])
        self.assertEqual(self.found("shared"), [("lib/one.c", 2, "function")])
        self.assertEqual(self.found("clamp"), [("src/parse.c", 15, "function")])
        self.assertEqual(self.found("own"), [("lib/one.c", 1, "variable")])
        self.assertEqual(self.found("value", "--from", "src/parse.c:10"), [("src/parse.c", 6, "local")])
        self.assertEqual(self.found(".value", "--from", "src/parse.c:10"), [("lib/types.h", 1, "member")])
        self.refused("No definition of “strlen”", "definition", self.key, "strlen")
        self.refused("Give a name", "definition", self.key, "")

    def test_any_file_can_be_read_but_not_noted(self):
        self.commit({"lib/one.c": "\n"})
        self.assertIn("return own", self.on("source", "lib/one.c"))
        self.assertNotIn("static", self.on("source", "one.c:2", cwd=self.repo / "lib"))
        self.refused("has no line 3", "source", self.key, "lib/one.c:3")
        self.refused("binary", "source", self.key, "logo.png")
        self.refused("not a file of the frozen revision", "source", self.key, "lib")
        self.on("advance", *OVERRIDE)
        self.refused("frozen files", "note", "add", self.key, "lib/one.c:1", "Why?", "--kind", "question")

    def test_without_the_commit_the_record_still_answers(self):
        self.git("reset", "-q", "--hard", self.base)
        self.git("reflog", "expire", "--expire=now", "--all")
        self.git("gc", "-q", "--prune=now")
        self.assertEqual(self.found("shared"), [("src/parse.h", 2, "declaration")])
        self.assertIn("no longer in this repository", self.tells("definition", "shared"))
        self.refused("no longer in this repository", "definition", self.key, "box")
        self.refused("no longer in this repository", "source", self.key, "lib/one.c")
        self.assertIn("LIMIT", self.on("source", "src/parse.h"))


main()
