"""Measuring, ranking and choosing code, and checklists."""

import os

from harness import AUTHOR, main
from steps import OVERRIDE, PARSE, TEAM, Steps, pick, read_csv


class Choosing(Steps):
    def test_metrics_needs_no_repository(self):
        (self.home / "a.c").write_text("static int\nf(int x)\n{\n    return x && x;\n}\n")
        self.assertEqual(read_csv(self.fagan("metrics", "a.c", "--format", "csv", cwd=self.home)), [
            {"path": "a.c", "function": "f", "line": "2", "end_line": "5", "complexity": "2",
             "code_lines": "5"}])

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
        rows = read_csv(self.fagan("rank", "many", "--format", "csv"))
        self.assertEqual([int(row["complexity"]) for row in rows], list(range(40, 0, -1)))
        self.assertIn("and 15 more", self.fagan("rank", "many").splitlines()[26])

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

    def test_status_follows_the_tokens(self):
        self.accept_and_close(scope=["src/parse.c"])
        self.git("mv", "src/parse.c", "src/moved.c")
        self.commit({"src/moved.c": PARSE.replace("    ", "\t").replace("= 0;", "= 0; /* ! */")})
        self.assertEqual(self.status(), {"parse": "inspected", "clamp": "inspected"})
        self.git("mv", "src/moved.c", "src/parse.c")
        self.commit({"src/parse.c": PARSE.replace("> LIMIT", ">= LIMIT")})
        self.assertEqual(self.status(), {"parse": "inspected", "clamp": "changed"})

    def test_part_of_a_function_does_not_count(self):
        self.accept_and_close(scope=["src/parse.c:5-18"])
        self.assertEqual(self.status(), {"parse": "never", "clamp": "inspected"})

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

    def checklists(self):
        return dict(pick(self.fagan_json("checklists"), "name", "title"))

    def test_a_teams_checklist_replaces_a_shipped_one_and_is_frozen(self):
        self.commit({".fagan/checklists/C.md": b"\xef\xbb\xbf# Ours\r\n\r\n* [ ] Is it `free`?\r\n",
                     ".fagan/checklists/empty.md": "# Nothing\n"})
        self.assertEqual(list(self.checklists()), ["c", "memory", "security"])
        self.assertEqual(self.checklists()["c"], "Ours")
        self.refused("“empty” has no questions", "plan", "--title", "T", *TEAM, "src",
                     "--checklist", "empty")
        self.plan("--checklist", "c")
        self.commit({".fagan/checklists/C.md": "- Another question?\n"})
        self.assertEqual(pick(self.show()["checklist"], "number", "text"), [(1, "Is it free?")])

    def test_checklists_are_not_read_through_links(self):
        (self.home / "checklists").mkdir()
        (self.home / "checklists/diary.md").write_text("- Private\n")
        team = self.repo / ".fagan/checklists"
        team.parent.symlink_to(self.home)
        self.assertNotIn("diary", self.checklists())
        team.parent.unlink()
        team.parent.mkdir()
        team.symlink_to(self.home / "checklists")
        self.assertNotIn("diary", self.checklists())
        team.unlink()
        team.mkdir()
        (team / "diary.md").symlink_to(self.home / "checklists/diary.md")
        self.assertNotIn("diary", self.checklists())


main()
