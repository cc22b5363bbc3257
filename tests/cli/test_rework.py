"""Fixes, the reworked text, and what history may do meanwhile."""

import subprocess

from harness import AUTHOR, READER, SCRIBE, main
from page import Page
from steps import FILES, FIXED, PARSE, Steps, pick

BEFORE = "    for (int i = 0; i <= length; i++) {"
AFTER = "    for (int i = 0; i < length; i++) {"


class Rework(Steps):
    def rewrite_history(self, files):
        """Leaves one new commit, and no object of the old ones."""
        self.git("checkout", "-q", "--orphan", "rewritten")
        self.git("rm", "-rqf", ".")
        commit = self.commit(files, "Start again")
        self.git("branch", "-M", "main")
        if self.git("remote"):
            self.git("push", "-qf", "origin", "main")
        self.git("reflog", "expire", "--expire=now", "--all")
        self.git("gc", "-q", "--prune=now")
        with self.assertRaises(subprocess.CalledProcessError):
            self.git("cat-file", "-e", self.base)
        return commit

    def verify_and_close(self):
        self.on("defect verify", "D1")
        self.on("advance")

    def test_frozen_text_survives_a_force_push_and_gc(self):
        self.git("clone", "-q", "--bare", ".", "../origin.git")
        self.git("remote", "add", "origin", "../origin.git")
        self.to_rework()
        source, report = self.on("source"), self.on("report")
        self.rewrite_history({"other.c": "int other;\n"})
        self.assertIn(BEFORE, source)
        self.assertEqual((self.on("source"), self.on("report")), (source, report))
        self.assertIn("#define LIMIT 100", self.on("source", "src/parse.h"))

    def check_followed_rename(self):
        self.fix("HEAD")
        self.on("advance")
        page = Page(self.on("report"))
        self.assertIn("After rework: lib/number.c:9", page.texts)
        self.assertEqual(page.marked(), [(7, BEFORE), (9, AFTER)])
        self.verify_and_close()
        self.assertEqual(self.status(), {"parse": "inspected", "clamp": "never"})

    def test_rename(self):
        self.to_rework()
        self.git("rm", "-q", "src/parse.c")
        self.commit({"lib/number.c": "/* Numbers. */\n\n" + FIXED})
        self.check_followed_rename()

    def test_rename_when_the_inspected_commit_is_gone(self):
        self.to_rework()
        self.rewrite_history({"lib/number.c": "/* Numbers. */\n\n" + FIXED,
                              "lib/other.c": "int other;\n"})
        self.check_followed_rename()

    def test_the_report_shows_a_fix_that_lies_beside_its_defect(self):
        self.to_rework()
        self.fix(self.commit({"src/parse.c": PARSE.replace("{\n", "{\n    length--;\n\n\n\n", 1)}))
        self.on("advance")
        lines = self.on("report", "--format", "text").splitlines()
        self.assertIn("     6  +    length--;", lines)
        self.assertIn("    11 > " + BEFORE, lines)

    def test_deleted_file(self):
        self.to_rework()
        self.git("rm", "-q", "src/parse.c")
        self.fix(self.commit({}))
        self.on("advance")
        self.assertIn("no longer has this file", self.on("show"))

    def test_squashed_fix(self):
        self.to_rework()
        self.fix(self.commit({"src/parse.c": FIXED}))
        rebased = self.rewrite_history({**FILES, "src/parse.c": FIXED})
        self.assertIn("--rev", self.refused("is not in this clone", "advance", self.key))
        self.assertIn("does not descend from the fix", self.tells("advance", "--rev", "main"))
        self.assertEqual(self.show()["reworked_commit"], rebased)

    def test_the_fix_that_holds_the_others_is_frozen(self):
        self.to_rework(defects=2)
        first = self.commit({"src/parse.c": FIXED})
        second = self.commit({"README": "Fixed.\n"})
        self.commit({"README": "Later work.\n"})
        self.fix(second)
        self.fix(first, "D2")
        self.on("advance")
        self.assertEqual(self.show()["reworked_commit"], second)

    def test_fixes_on_two_branches_need_their_merge(self):
        self.to_rework(defects=2)
        self.fix(self.commit({"src/parse.c": FIXED}))
        self.git("checkout", "-qb", "side", self.base)
        self.fix(self.commit({"README": "Fixed.\n"}), "D2")
        self.refused("holds all the fixes", "advance", self.key)
        self.git("merge", "-q", "--no-edit", "main")
        self.assertNotIn("does not descend", self.tells("advance", "--rev", "HEAD"))

    def test_a_fix_older_than_the_inspected_text_warns_and_does_not_turn_it_back(self):
        inspected = self.commit({"src/parse.c": PARSE.replace("return -1", "return -2")})
        self.to_rework()
        self.assertIn("already has commit", self.fix(self.base))
        self.on("advance")
        self.assertEqual(self.show()["reworked_commit"], inspected)
        self.assertIn("changed nothing near this defect", self.on("show"))

    def test_reopen_loop(self):
        self.to_rework()
        self.on("verdict", "rework", "--verifier", READER)
        self.fix(self.commit({"README": "Not a fix.\n"}))
        self.on("advance")
        self.refused("Only the moderator", "defect", "verify", self.key, "D1", actor=AUTHOR)
        self.on("defect reopen", "D1", "--reason", "Still there", actor=READER)
        self.assertIn("Now in the rework phase", self.tells("advance"))
        commit = self.commit({"src/parse.c": FIXED})
        self.fix(commit)
        self.on("advance")
        self.verify_and_close()
        shown = self.show()
        self.assertEqual((shown["phase"], shown["reworked_commit"]), ("closed", commit))
        self.assertEqual(pick(shown["defects"][0]["history"], "act"),
                         [("fix",), ("reopen",), ("fix",), ("verify",)])
        self.assertEqual(self.status()["parse"], "inspected")
        self.commit({"src/parse.c": PARSE})
        self.assertEqual(self.status()["parse"], "changed")

    def rebase(self):
        """Puts the branch `work` on a newer main, and drops its old commits."""
        self.git("checkout", "-q", "main")
        self.commit({"src/parse.c": "/* Numbers. */\n" + PARSE}, "Other work")
        self.git("rebase", "-q", "main", "work")
        self.git("reflog", "expire", "--expire=now", "--all")
        self.git("gc", "-q", "--prune=now")

    def test_a_rebased_fix_is_found_again_on_any_branch(self):
        self.to_rework()
        self.git("checkout", "-qb", "work")
        self.fix(self.commit({"src/parse.c": FIXED}, "Stop in time"))
        self.rebase()
        self.git("commit", "-q", "--amend", "-m", "Stop at the length")
        rebased = self.git("rev-parse", "HEAD")
        self.git("checkout", "-q", "main")
        told = self.tells("advance")
        self.assertIn("Found 1 rebased fix commit again", told)
        self.assertNotIn("D1:", told)
        self.assertEqual(self.show()["reworked_commit"], rebased)
        self.assertIn(f"Rebased as {rebased[:8]}", self.on("show"))

    def test_a_fix_with_two_copies_is_not_chosen(self):
        self.to_rework()
        self.git("checkout", "-qb", "work")
        self.fix(self.commit({"src/parse.c": FIXED}, "Stop in time"))
        self.rebase()
        self.git("checkout", "-qb", "release", self.base)
        self.commit({"README": "Released.\n"})
        self.git("cherry-pick", "work")
        self.git("checkout", "-q", "main")
        self.refused("--rev", "advance", self.key)
        self.assertNotIn("does not descend", self.tells("advance", "--rev", "work"))

    def log_two_in_one_function(self):
        self.to_meeting(scope=("src/parse.c",))
        for line in (7, 12):
            self.on("defect log", f"src/parse.c:{line}", "--severity", "major", "Wrong", actor=SCRIBE)
        self.on("verdict", "rework")
        self.on("advance")

    def test_commits_are_offered_best_first(self):
        self.log_two_in_one_function()
        self.refused("No new commit mentions", "defect", "match", self.key, actor=AUTHOR)
        lines = self.commit({"src/parse.c": FIXED}, "Stop in time")
        self.git("mv", "src/parse.c", "src/number.c")
        self.commit({}, "Rename it for 3D1 and D12")
        named = self.commit({"README": "Stops.\n"}, "Say so\n\nFixes: D1.")
        near = self.commit({"src/number.c": FIXED.replace("return value;", "return +value;")}, "D2: sign")
        self.assertEqual(pick(self.fagan_json("commits", self.key, "d1"), "commit", "reason"), [
            (named, "mentions D1"), (lines, "changes the lines of D1"), (near, "changes code near D1")])
        self.assertEqual(self.fagan_json("commits", self.key)[0]["reason"],
                         "mentions D2; changes the lines of D2; changes code near D1")
        self.on("defect match", actor=AUTHOR)
        self.assertEqual(pick(self.show()["defects"], "commit"), [(named,), (near,)])
        self.on("defect reopen", "D1", "--reason", "Only the README")
        self.refused("No new commit mentions", "defect", "match", self.key, actor=AUTHOR)
        self.git("rebase", "-q", "--force-rebase", "--signoff", self.base)
        self.refused("No new commit mentions", "defect", "match", self.key, actor=AUTHOR)
        self.assertIn("D1 is still open", self.tells("advance"))

    def test_the_fix_of_an_omission_names_its_files(self):
        self.to_meeting()
        self.on("defect log", "-", "--severity", "major", "No test", actor=SCRIBE)
        self.assertIn("No meeting is on record", self.tells("verdict", "rework"))
        self.on("advance")
        self.fix(self.commit({"tests/a.c": "int a;\n", "tests/b.c": "int b;\n"}))
        self.assertIn("Changes tests/a.c and tests/b.c", self.on("show"))

    def test_several_are_marked_at_once_or_none(self):
        self.log_two_in_one_function()
        fix = self.commit({"src/parse.c": FIXED})
        self.refused("D9", "defect", "fix", self.key, "D1", "D9", "--commit", fix, actor=AUTHOR)
        self.on("defect fix", "D1", "D2", "--commit", fix, "--minutes", "30", actor=AUTHOR)
        self.assertEqual(self.show()["statistics"]["rework_minutes"], 30)
        told = self.tells("advance")
        self.assertIn("D2: Its lines are unchanged", told)
        self.assertNotIn("D1:", told)

    def test_another_fix_in_the_function_does_not_hide_an_empty_one(self):
        self.log_two_in_one_function()
        self.fix(self.commit({"src/parse.c": FIXED.replace("return value;", "return +value;")}))
        self.fix(self.commit({"README": "Not a fix.\n"}), "D2")
        self.assertIn("D2: The commit named as its fix changed nothing", self.tells("advance"))

    def test_an_edit_that_belongs_to_no_defect(self):
        self.to_rework(scope=("src/parse.c:parse", "src/parse.h"))
        self.refused("--rev HEAD", "edits", self.key)
        self.commit({"src/parse.h": "#define LIMIT 200\n"}, "Allow more")
        self.fix(self.commit({"src/parse.c": "\n" + FIXED.replace("value > LIMIT", "value >= LIMIT")}))
        self.assertIn("2 edits belong to no defect: src/parse.h:1 and src/parse.c:18.", self.tells("advance"))
        self.assertEqual(pick(self.fagan_json("edits", self.key), "function", "in_scope", "came_with"),
                         [(None, True, None), ("clamp", False, "D1")])
        self.assertIn("in clamp(), outside the scope, by the commit that fixes D1.", self.on("show"))
        self.assertIn("1 >+#define LIMIT 200", self.on("report", "--format", "text"))

    def test_a_verification_can_be_taken_back(self):
        self.to_rework()
        self.fix(self.commit({"src/parse.c": FIXED}))
        self.on("advance")
        self.refused("no verification", "defect", "verify", self.key, "D1", "--undo")
        self.on("defect verify", "D1")
        self.on("defect verify", "D1", "--undo")
        self.refused("D1 is not verified", "advance", self.key)
        self.verify_and_close()


main()
