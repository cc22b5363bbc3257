"""Choosing a scope, and changing a plan: its team, its baseline, its documents and its criteria."""

import random

from harness import AUTHOR, INSPECTOR, MODERATOR, READER, SCRIBE, main
from steps import FIXED, OVERRIDE, PARSE, TEAM, Steps, function, pick

NEWCOMER = "newcomer@example.org"


class Planning(Steps):
    def scope(self, key=None):
        return pick(self.fagan_json("show", key or self.key)["scope"], "path", "function")

    def roles(self):
        return {who["email"].split("@")[0]: who["roles"] for who in self.show()["participants"]}

    def test_changed_functions_ignore_layout_moves_and_tests(self):
        kept, moved = function("kept", 2), function("moved", 3)
        self.commit({"src/a.c": kept + moved + function("edited", 2)})
        self.git("tag", "v1")
        self.commit({"src/a.c": "/* A remark */\n" + kept.replace("    ", "\t") + function("edited", 4),
                     "lib/b.c": moved + function("added", 2), "tests/t.c": function("test", 2)})
        self.plan("--since", "v1", scope=())
        self.assertEqual(self.scope(), [("lib/b.c", "added"), ("src/a.c", "edited")])
        self.plan("--since", "v1", scope=("tests", "lib"))
        self.assertEqual(self.scope(), [("lib/b.c", "added"), ("tests/t.c", "test")])
        self.commit({"NEWS": "More.\n"})
        self.plan("--since", "v1", scope=("NEWS", "README"))
        self.assertEqual(self.scope(), [("NEWS", None)])
        plan = ("plan", "--title", "T", *TEAM)
        self.refused("No function differs", *plan, "--since", "HEAD")
        self.refused("is later than", *plan, "--since", "HEAD", "--rev", "v1")
        self.refused("no code in the scope", *plan)

    def test_splitting_keeps_every_line_once_and_every_function_whole(self):
        rng = random.Random(7)
        for round_ in range(4):
            most = rng.randrange(30, 90)
            self.configure(f"max_lines = {most}")
            text = "".join(f"/* Remark */\nint v{n};\n\n" + function(f"f{round_}_{n}", rng.randrange(1, 25))
                           for n in range(20))
            self.commit({"big.c": text, "notes.txt": "words\n" * 100})
            plan = ("plan", "--title", "Big", *TEAM, "big.c", "notes.txt")
            self.refused("can be split into", *plan)
            parts = [self.fagan_json("show", key) for key in self.fagan(*plan, "--split").split()]
            self.assertIn(f"(2 of {len(parts)})", parts[1]["title"])
            self.assertLessEqual(max(part["statistics"]["lines"] for part in parts), most)
            ranges = [item for part in parts for item in pick(part["scope"], "path", "line", "end_line")]
            for path, count in (("big.c", text.count("\n")), ("notes.txt", 100)):
                self.assertEqual([n for at, first, last in ranges if at == path
                                  for n in range(first, last + 1)], list(range(1, count + 1)))
            for first, last in pick(self.fagan_json("metrics", "big.c"), "line", "end_line"):
                self.assertTrue(any(a <= first and last <= b for at, a, b in ranges if at == "big.c"))
            self.assertEqual(self.fagan("forecast", "big.c", "notes.txt").count("\n  "), len(parts))

    def test_a_split_plans_all_parts_or_none(self):
        self.plan()
        self.configure("max_lines = 20")
        self.commit({"big.c": function("small", 10) + function("huge", 40)})
        self.refused("policy allows 20", "plan", "--title", "Big", *TEAM, "big.c", "--split")

    def test_baseline_follows_a_rename_and_asks_for_the_criteria_again(self):
        self.configure("entry = It compiles, without warnings", "entry = The tests pass")
        self.plan(scope=("src/parse.c:parse", "src/parse.c:clamp", "src/parse.h"))
        self.refused("is the baseline already", "baseline", self.key)
        self.on("tick", "all")
        self.git("mv", "src/parse.c", "src/read.c")
        new = self.commit({"src/read.c": "\n\n" + FIXED[:FIXED.index("int clamp")],
                           "src/parse.h": "#define LIMIT 9\n#define BASE 10\n"})
        self.assertIn("“clamp” is no longer there", self.tells("baseline", actor=AUTHOR))
        self.assertEqual(pick(self.show()["scope"], "path", "line", "end_line"),
                         [("src/parse.h", 1, 2), ("src/read.c", 6, 15)])
        self.assertEqual(self.show()["commit"], new)
        self.refused("“It compiles, without warnings”, is not ticked", "advance", self.key)
        self.on("tick", "1", "no")
        self.on("tick", "all")
        self.refused("is not met", "advance", self.key)
        self.on("advance", *OVERRIDE)
        self.assertEqual(pick(self.show()["departures"], "rule"), [("entry",)])
        self.refused("only in the planning", "baseline", self.key, "src/read.c")

    def test_documents_are_kept_byte_for_byte(self):
        first, data = self.home / "needs.pdf", bytes(range(256)) * 9
        first.write_bytes(data)
        self.plan("--attach", str(first))
        first.write_bytes(b"")
        self.on("document", "needs.pdf", "-o", "copy")
        self.assertEqual((self.repo / "copy").read_bytes(), data)
        self.assertIn("attached anew", self.tells("attach", str(first), actor=AUTHOR))
        self.assertEqual(pick(self.show()["documents"], "name", "size"), [("needs.pdf", 0)])
        self.refused("it is not a file", "attach", self.key, "src")
        self.refused("No such file", "attach", self.key, "README", "missing")
        self.refused("Two of the documents", "attach", self.key, "README", "./README")
        self.refused("Only the moderator", "attach", self.key, "README", actor=READER)
        self.on("detach", "needs.pdf")
        self.refused("no document", "document", self.key, "needs.pdf")
        self.assertIn("“needs.pdf” was withdrawn", self.on("show"))
        self.on("detach", "needs.pdf", "--back")
        self.assertEqual(pick(self.show()["documents"], "name", "size"), [("needs.pdf", 0)])

    def test_roles_change_hands(self):
        self.to_preparation("--inspector", INSPECTOR)
        self.note("From the first reader")
        self.on("submit", actor=READER)
        self.on("roles", "--reader", "scribe", "--scribe", "reader")
        self.assertEqual((self.roles()["reader"], self.roles()["scribe"]), (["scribe"], ["reader"]))
        for option in ("--remove", "--optional"):
            self.refused("Reader is the scribe", "roles", self.key, option, READER)
        self.refused("Nothing would change", "roles", self.key, "--scribe", READER, "--inspector", INSPECTOR)
        self.on("roles", "--scribe", NEWCOMER, "--remove", READER, "--moderator", INSPECTOR)
        self.assertEqual(self.roles(), {
            "moderator": ["inspector"], "author": ["author"], "reader": [], "scribe": ["reader"],
            "inspector": ["moderator"], "newcomer": ["scribe"]})
        self.refused("Only the moderator", "advance", self.key, actor=MODERATOR)
        self.refused("takes no part", "submit", self.key, actor=READER)
        self.on("advance", *OVERRIDE, actor=INSPECTOR)
        self.assertEqual(pick(self.show()["notes"], "text"), [("From the first reader",)])

    def test_no_change_of_roles_lets_an_author_moderate_or_verify(self):
        self.plan()
        self.refused("nobody can override", "roles", self.key, "--moderator", AUTHOR, *OVERRIDE)
        self.refused("nobody can override", "roles", self.key, "--author", MODERATOR, *OVERRIDE)
        self.refused("policy asks that others read", "roles", self.key, "--reader", AUTHOR)
        self.on("roles", "--author", NEWCOMER)
        for role in ("--moderator", "--verifier"):
            self.refused("nobody can override", "roles", self.key, role, AUTHOR, *OVERRIDE)

    def test_absence(self):
        self.to_preparation("--optional", INSPECTOR)
        self.on("absent", INSPECTOR, "--reason", "Ill")
        self.refused("without its moderator", "absent", self.key, "moderator")
        self.refused("required participant", "absent", self.key, SCRIBE)
        self.on("absent", SCRIBE, *OVERRIDE)
        self.assertNotIn("Scribe", self.show()["waiting"])
        self.on("absent", SCRIBE, "--back")
        self.assertIn("Scribe", self.show()["waiting"])
        self.assertIn("Inspector is absent: Ill", self.on("show"))


class Rounds(Steps):
    def defer_and_close(self):
        self.to_rework()
        self.on("defect defer", "D1", "--reason", "Frozen interface", "--ticket", "BUG-7")
        self.on("advance")
        self.on("advance")
        return self.key

    def carried(self):
        return pick(self.show()["defects"], "label", "state", "path", "line")

    def test_a_deferred_defect_comes_back_with_its_code_until_it_is_settled(self):
        origin = self.defer_and_close()
        self.plan(scope=("src/parse.c:clamp",))
        self.assertEqual(self.carried(), [])
        self.git("mv", "src/parse.c", "src/read.c")
        self.commit({"src/read.c": "\n" * 3 + PARSE})
        scope = {"scope": ("src/read.c:parse",)}
        self.plan(**scope)
        self.on("cancel", "--reason", "No time")
        self.accept_and_close(**scope)
        self.to_meeting(**scope)
        self.assertEqual(self.carried(), [("C1", "deferred", "src/read.c", 10)])
        self.assertEqual(self.show()["defects"][0]["carried"], {
            "inspection": origin, "label": "D1", "reason": "Frozen interface", "ticket": "BUG-7"})
        self.assertEqual(self.show()["statistics"]["defects"], 0)
        self.on("defect reopen", "c1", "--reason", "It can change now")
        self.on("verdict", "rework")
        self.on("advance")
        self.fix(self.commit({"src/read.c": FIXED}), "C1")
        self.on("advance")
        self.on("defect verify", "C1")
        self.on("advance")
        self.plan(**scope)
        self.assertEqual(self.carried(), [])

    def test_it_comes_back_when_its_lines_are_gone(self):
        self.defer_and_close()
        self.commit({"src/parse.c": "int parse(const char *s)\n{\n    return atoi(s);\n}\n"})
        self.plan()
        self.assertEqual([row[:3] for row in self.carried()], [("C1", "deferred", "src/parse.c")])

    def test_second_round_covers_the_changes_and_then_both_count(self):
        self.to_rework(scope=("src/parse.c",))
        self.refused("when the rework is done", "reinspect", self.key)
        self.fix(self.commit({"src/parse.c": FIXED + function("helper", 2)}))
        self.on("advance")
        self.refused("D1 is not verified", "reinspect", self.key)
        self.on("defect verify", "D1")
        self.refused("no file", "reinspect", self.key, "missing.c")
        first, self.key = self.key, self.on("reinspect")
        self.refused("planned already", "reinspect", first)
        self.assertEqual(pick(self.show()["scope"], "function"), [("parse",), ("helper",)])
        self.assertEqual((self.show()["follows"], self.show()["title"]), (first, "Parser, round 2"))
        self.assertEqual(self.fagan_json("show", first)["next_round"], self.key)
        self.assertEqual(set(self.status().values()), {"never"})
        self.on("baseline", "src/parse.c:helper")
        self.on("advance")
        self.on("advance", *OVERRIDE)
        self.on("verdict", "accept")
        self.on("advance")
        self.assertEqual(self.status(), {"parse": "changed", "clamp": "inspected", "helper": "inspected"})


main()
