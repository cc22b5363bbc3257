"""Each function's status at any revision, and the share that is inspected."""

from harness import main
from steps import FIXED, OVERRIDE, PARSE, Steps, function, pick

CHANGED = PARSE.replace("> LIMIT", ">= LIMIT")


class Status(Steps):
    def places(self, *options):
        return sorted(pick(self.fagan_json("rank", *options), "path", "line", "status"))

    def desk_check(self, scope):
        self.key = self.fagan("plan", "--title", "Alone", "--kind", "desk-check", scope)
        for _ in "preparation", "rework", "closed":
            self.on("advance", *OVERRIDE)

    def test_comments_layout_and_moves_do_not_expire_it(self):
        self.accept_and_close(scope=["src/parse.c"])
        self.git("mv", "src/parse.c", "src/moved.c")
        self.commit({"src/moved.c": PARSE.replace("    ", "\t").replace("= 0;", "=\n0; /* ! */")})
        self.assertEqual(self.status(), {"parse": "inspected", "clamp": "inspected"})

    def test_a_change_expires_one_function_at_its_revision(self):
        self.accept_and_close(scope=["src/parse.c"])
        self.commit({"src/parse.c": CHANGED})
        self.assertEqual(self.status(), {"parse": "inspected", "clamp": "changed"})
        self.assertEqual(self.status("--rev", "HEAD~"),
                         {"parse": "inspected", "clamp": "inspected"})

    def test_an_older_text_was_never_inspected(self):
        self.commit({"src/parse.c": CHANGED})
        self.accept_and_close(scope=["src/parse.c"])
        self.commit({"src/parse.c": CHANGED.replace(": value", ": -value")})
        self.accept_and_close(scope=["src/parse.c"])
        self.assertEqual(self.status("--rev", self.base), {"parse": "inspected", "clamp": "never"})

    def test_part_of_a_function_does_not_count_but_neighbouring_parts_do(self):
        self.accept_and_close(scope=["src/parse.c:5-16", "src/parse.c:17-18"])
        self.assertEqual(self.status(), {"parse": "never", "clamp": "inspected"})

    def test_the_reworked_text_counts(self):
        self.to_rework()
        self.fix(self.commit({"src/parse.c": FIXED}))
        self.on("advance")
        self.on("defect verify", "D1")
        self.assertEqual(self.status()["parse"], "never")
        self.on("advance", *OVERRIDE)
        self.assertEqual(self.status()["parse"], "inspected")
        self.assertEqual(self.status("--rev", "HEAD~")["parse"], "changed")

    def test_moved_and_changed(self):
        self.accept_and_close(scope=["src/parse.c"])
        start, rest = CHANGED.split("int clamp")
        self.commit({"src/parse.c": start, "other.c": "int clamp" + rest})
        self.assertEqual(self.status(), {"parse": "inspected", "clamp": "changed"})

    def test_changed_in_a_renamed_file_although_its_name_is_common(self):
        self.commit({"other.c": function("clamp", 2)})
        self.accept_and_close(scope=["src/parse.c"])
        self.git("mv", "src/parse.c", "src/moved.c")
        self.commit({"src/moved.c": CHANGED})
        self.assertEqual(self.places(), [("other.c", 1, "never"), ("src/moved.c", 4, "inspected"),
                                         ("src/moved.c", 15, "changed")])

    def test_renamed_whether_long_or_short(self):
        self.accept_and_close(scope=["src/parse.c"])
        self.commit({"src/parse.c": PARSE.replace("parse(", "read(").replace("clamp(", "cap(")})
        self.assertEqual(self.status(), {"read": "changed", "cap": "changed"})

    def test_an_overload_or_a_twin_outside_the_scope_has_not_changed(self):
        self.commit({"a.cpp": function("f", 6) + function("f", 2) + function("twin", 6),
                     "b.c": function("other_twin", 6)})
        self.accept_and_close(scope=["a.cpp:1-9"])
        self.assertEqual([status for _, _, status in self.places("a.cpp", "b.c")],
                         ["inspected", "never", "never", "never"])

    def test_a_namesake_of_a_left_out_function_has_not_changed(self):
        self.commit({"tests/run.c": function("main", 2), "main.c": function("main", 3)})
        self.accept_and_close(scope=["tests/run.c"])
        self.assertEqual(self.status("main.c"), {"main": "never"})

    def test_reviewed_gives_way_to_inspected(self):
        self.desk_check("src/parse.c")
        self.accept_and_close()
        self.desk_check("src/parse.c")
        self.assertEqual(self.status(), {"parse": "inspected", "clamp": "reviewed"})

    def test_shares_of_code_and_of_risk(self):
        self.assertIn("None of this code is inspected.", self.run_fagan("rank").stderr)
        self.accept_and_close()
        self.desk_check("src/parse.c:clamp")
        rows = self.fagan_json("rank")
        self.assertEqual(pick(rows, "function", "advice")[-1], ("parse", None))
        self.assertRegex(self.run_fagan("rank").stderr, r"Inspected: 71% of the code, and "
                         r"[5-9]\d% of the risk. Reviewed: 29% of the code.")
        self.accept_and_close(scope=["src/parse.c:clamp"])
        self.assertIn("100% of the code, and 100% of the risk", self.run_fagan("rank").stderr)


main()
