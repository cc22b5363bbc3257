"""Measuring, ranking and choosing code."""

import os
import random

from harness import AUTHOR, main
from steps import OVERRIDE, PARSE, TEAM, Steps, function, pick, read_csv


class Choosing(Steps):
    def test_metrics_needs_no_repository(self):
        (self.home / "a.c").write_text("static int\nf(int x)\n{\n    return x && x;\n}\n")
        self.assertEqual(read_csv(self.fagan("metrics", "a.c", "--format", "csv", cwd=self.home)), [
            {"path": "a.c", "function": "f", "line": "2", "end_line": "5", "complexity": "2",
             "code_lines": "5", "cognitive": "1", "nesting": "0", "comment_lines": "0",
             "parameters": "1", "returns": "1", "gotos": "0", "calls": "0", "callers": "0"}])

    def test_metrics_lists_a_file_once(self):
        rows = self.fagan_json("metrics", ".", "src/", "./src/parse.c", str(self.repo / "src"))
        self.assertEqual(pick(rows, "function"), [("parse",), ("clamp",)])

    def test_metrics_names_what_it_could_not_measure(self):
        (self.repo / "binary.c").write_bytes(b"\0\1\2")
        (self.repo / "dangling.c").symlink_to("nowhere")
        (self.repo / "loop").symlink_to(".")
        os.mkfifo(self.repo / "src/pipe.c")
        for paths, names in [(["."], ["binary.c", "dangling.c", "src/pipe.c"]),
                             (["README", "src/parse.c", "src/pipe.c"], ["README", "src/pipe.c"])]:
            result = self.run_fagan("metrics", *paths, "--format", "csv")
            self.assertEqual((result.returncode, len(read_csv(result.stdout))), (0, 2))
            self.assertEqual([line.split(": not measured: ")[0]
                              for line in result.stderr.splitlines()], names)

    def test_a_table_shows_the_top_and_csv_everything(self):
        self.commit({f"many/{n}.c": f"int f{n}(int x) {{ return x{' && x' * n}; }}\n"
                     for n in range(40)})
        rows = read_csv(self.fagan("rank", "many", "--by", "complexity", "--format", "csv"))
        self.assertEqual([int(row["complexity"]) for row in rows], list(range(40, 0, -1)))
        self.assertIn("and 15 more", self.fagan("rank", "many").splitlines()[26])
        lines = self.fagan("metrics", "many/2.c").splitlines()
        self.assertEqual([line.split() for line in lines], [
            "path function line end_line complexity code_lines cognitive nesting".split(),
            "many/2.c f2 1 1 3 1 1 0".split()])
        self.configure("must_inspect = many")
        self.assertIn("and 15 more", self.run_fagan("check").stdout.splitlines()[26])

    def test_rank_reads_a_commit_not_the_work_tree(self):
        self.commit({"src/parse.c": "int other(void) { return 0; }\n"})
        (self.repo / "src/parse.c").write_text("int uncommitted(void) { return 0; }\n")
        self.assertEqual(list(self.status()), ["other"])
        self.assertEqual(list(self.status("--rev", "HEAD~", "--by", "name")), ["clamp", "parse"])

    def test_a_plan_warns_of_uncommitted_changes(self):
        plan = ("plan", "--title", "Parser", *TEAM, "src/parse.c")
        (self.repo / "src/parse.c").write_text(PARSE, newline="\r\n")
        self.assertNotIn("not committed", self.run_fagan(*plan).stderr)
        (self.repo / "src/parse.c").write_text("\n" + PARSE)
        self.assertIn("“src/parse.c” has changes that are not committed",
                      self.run_fagan(*plan).stderr)

    def test_paths_from_a_subfolder_and_overlapping_scope(self):
        self.plan(scope=["parse.c:parse", "src/parse.c:10-15", "../README"], cwd=self.repo / "src")
        self.assertEqual(pick(self.show()["scope"], "path", "line", "end_line", "code_lines"),
                         [("README", 1, 1, 1), ("src/parse.c", 4, 13, 10),
                          ("src/parse.c", 14, 15, 1)])

    def test_risk_is_the_same_fraction_in_csv_and_json(self):
        written = [float(row["risk"]) for row in read_csv(self.fagan("rank", "--format", "csv"))]
        self.assertEqual([row["risk"] for row in self.fagan_json("rank")], written)
        self.assertNotEqual(written, [int(risk) for risk in written])

    def test_the_count_of_callers_is_the_length_of_their_list(self):
        self.commit({
            "a.c": "static int own(int n) { return n ? own(n - 1) : 0; }\n"
                   "int a(void) { return own(1) + own(2) + clamp(1); }\n",
            "b.c": "static int own(void) { return 2; }\nint b(void) { return own() + a(); }\n",
            "c.c": "int c(void) { return own() + clamp(a()); }\n",
            "tests/d.c": "int d(void) { return a(); }\n"})
        found = {}
        for row in self.fagan_json("rank"):
            name = f"{row['path']}:{row['function']}"
            (dossier,) = self.fagan_json("function", name)
            found[name] = "".join(caller["function"] for caller in dossier["callers"])
            self.assertEqual([row["callers"], dossier["figures"][0]["callers"]],
                             [len(dossier["callers"])] * 2)
        self.assertEqual(found, {"a.c:own": "ownac", "a.c:a": "bc", "b.c:own": "bc", "b.c:b": "",
                                 "c.c:c": "", "src/parse.c:parse": "", "src/parse.c:clamp": "ac"})

    def test_a_function_is_found_by_a_line_or_refused(self):
        self.assertEqual(self.fagan("function", "src/parse.c:7").splitlines()[0], "parse")
        for name in "src/parse.c", "src/parse.c:1", "src/parse.c:nothing", "parse":
            self.refused("names no function", "function", name)

    def test_another_language_is_inspected_but_not_measured(self):
        self.commit({"tool.py": "import sys\n\nprint(sys.argv)\n"})
        self.refused("Other languages are not measured", "rank", "tool.py")
        self.accept_and_close(scope=["tool.py"])
        self.assertEqual(pick(self.show()["scope"], "code_lines", "complexity"), [(2, None)])
        self.assertIn("not measured", self.on("report", "--format", "text"))

    def propose(self, lines, *paths):
        return self.fagan_json("rank", "--budget", str(lines), *paths)

    def test_any_budget_is_kept_in_sittings_that_policy_allows(self):
        for seed in range(6):
            chance = random.Random(seed)
            most = chance.randint(20, 60)
            self.commit({".fagan/config": f"max_lines = {most}\n"} | {
                f"lib/{n}.c": "".join(function(f"f{n}_{k}", chance.randint(1, 40))
                                      for k in range(chance.randint(1, 6))) for n in range(8)})
            fitting = {row["function"]: row["code_lines"] for row in self.fagan_json("rank")
                       if row["code_lines"] <= most}
            for budget in 0, chance.randint(1, 60), chance.randint(60, 400), 2**31 - 1:
                with self.subTest(seed=seed, budget=budget):
                    self.check_proposal(self.propose(budget), budget, most, dict(fitting))

    def check_proposal(self, rows, spare, most, fitting):
        for row in rows:
            self.assertIn(row["function"], fitting)
            spare -= fitting.pop(row["function"])
        self.assertGreaterEqual(spare, 0)
        self.assertEqual([name for name, lines in fitting.items() if lines <= spare], [])
        for group in {row["group"] for row in rows}:
            members = [row for row in rows if row["group"] == group]
            self.assertLessEqual(sum(row["code_lines"] for row in members), most)
            self.assertEqual(pick(members, "path", "line"), sorted(pick(members, "path", "line")))
        for path in {row["path"] for row in rows}:
            neighbours = [row for row in rows if row["path"] == path]
            if sum(row["code_lines"] for row in neighbours) <= most:
                self.assertEqual(len({row["group"] for row in neighbours}), 1)

    def test_a_budget_in_hours_joins_a_folders_files_first(self):
        def of_lines(name, count):
            return f"int {name}(int x)\n{{\n" + "    x++;\n" * (count - 3) + "}\n"
        self.commit({".fagan/config": "max_lines = 100\npace = 100\n",
                     "p/u/a.c": of_lines("a", 40), "p/u/b.c": of_lines("b", 90),
                     "p/u/c.c": of_lines("c", 50), "p/w/d.c": of_lines("d", 30)})
        groups = {row["function"]: row["group"] for row in self.propose("2.1h", "p")}
        self.assertEqual((len(groups), len(set(groups.values())), groups["a"]), (4, 3, groups["c"]))
        self.assertLess(len(self.propose("2 hours", "p")), 4)

    def test_a_budget_skips_the_inspected_and_names_the_too_long(self):
        self.commit({"long.c": function("endless", 400)})
        self.accept_and_close()
        self.assertEqual(pick(self.propose(1000), "function"), [("clamp",)])
        self.assertIn("not proposed: long.c:endless.",
                      self.run_fagan("rank", "--budget", "1000").stderr)
        self.refused("whole number", "rank", "--budget", "-1", status=2)
        self.refused("spent by risk", "rank", "--budget", "9", "--by", "lines")

    def test_practice_is_never_counted(self):
        self.key = self.fagan("practice")
        for step in ["advance"], ["advance"], ["verdict", "accept"], ["advance"]:
            self.on(*step, *OVERRIDE, actor="moderator")
        self.assertEqual(pick(self.fagan_json("list"), "practice", "phase"), [(True, "closed")])
        self.assertEqual(pick(self.show()["scope"], "function"), [("parse",)])
        self.assertIn("This is practice", self.on("report"))
        self.assertEqual(self.status(), {"parse": "never", "clamp": "never"})

    def test_people_are_offered_by_mailmap_and_scope(self):
        for _ in range(2):
            self.commit({".mailmap": "Reader <reader@example.org> <old@example.org>\n"},
                        author="Old <old@example.org>")
        self.assertEqual(pick(self.fagan_json("people", "src"), "person", "commits", "in_scope"),
                         [(AUTHOR, 1, 1), ("Reader <reader@example.org>", 2, 0)])


main()
