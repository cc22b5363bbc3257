"""Test results in an inspection: attached, shared, reported, and as targets."""

import shutil

from harness import AUTHOR, MODERATOR, READER, SCRIBE, main
from steps import OVERRIDE, TEAM, pick
from team import Team
from tens import DRIVER, RESULTS, TENS

RUN = ("--build", "cc test.c", "--test", "./a.out")


class Results(Team):
    def test_a_run_reaches_the_team_and_its_targets_hold(self):
        self.commit({"tens.c": TENS, "test.c": DRIVER, ".fagan/config": "entry_tests = MC/DC 100%\nexit_tests = mutants 95\n"})
        moderator = self.desk(MODERATOR)
        self.key = moderator.fagan("plan", "--title", "Tens", *TEAM, "tens.c:p")
        moderator.refused("must reach mcdc 100%", "advance", self.key)
        self.assertIn("Attached the coverage", moderator.tells("cover", "--in", self.key, *RUN))
        moderator.on("advance")
        moderator.fagan("mutate", "--in", self.key, *RUN)
        self.assertIn("attached already", moderator.tells("results", "attach", self.key))
        moderator.fagan("sync")

        reader = self.desk(READER)
        (function,) = reader.json("results", "show", "--in", self.key)["functions"]
        self.assertEqual(pick(function["measures"], "kind", "attached"), [("mutants", True), ("coverage", True)])
        self.assertIn("`y < 20` was never tried with y equal to 20", [gap["text"] for gap in function["gaps"]])
        survivors = {each["after"]: each["id"] for each in function["survivors"]}
        equivalent = survivors["if (0)"]
        reader.refused("reason is missing", "results", "equivalent", self.key, equivalent)
        reader.on("results equivalent", equivalent[:6], "--reason", "The loop stops at <10> anyway")
        reader.fagan("sync")

        moderator.fagan("sync")
        total = function["measures"][0]["figures"]["mutants"]["total"]
        self.assertEqual(moderator.show()["results"][1]["functions"][0]["figures"]["mutants"]["total"], total - 1)
        self.assertEqual(pick(moderator.show()["targets"], "at", "met"), [("entry", True), ("exit", False)])
        moderator.on("advance", *OVERRIDE)
        moderator.on("verdict", "accept")
        moderator.refused(f"/{total - 1} (", "advance", self.key)
        moderator.on("advance", *OVERRIDE)
        page = moderator.on("report", "--format", "html")
        for words in ["At exit: mutants 95%", "while (x &gt;= 10) {", "with 1 more marked equivalent", "The loop stops at &lt;10&gt; anyway (Reader)", "cc test.c"]:
            self.assertIn(words, page)
        moderator.on("report", "-o", self.home / "tens.zip")
        moderator.fagan("verify", self.home / "tens.zip")

    def test_the_exit_target_is_of_the_text_with_the_fixes(self):
        self.commit({"tens.c": TENS, "test.c": DRIVER, ".fagan/config": "exit_tests = line 100\n"})
        self.plan("--kind", "walkthrough", scope=["tens.c"])
        self.fagan("import", shutil.copy(RESULTS / "lcov.info", self.home), "--in", self.key)
        self.on("advance")
        self.on("defect log", "tens.c:9", "--severity", "major", "Wrong limit", actor=SCRIBE)
        self.on("verdict", "rework")
        self.on("advance")
        fixed = self.commit({"tens.c": "\n" + TENS.replace("y < 20", "y <= 20")})
        self.on("defect fix", "D1", "--commit", fixed, actor=AUTHOR)
        self.on("defect verify", "D1")
        self.refused(f"line 100% at commit {fixed[:8]}. No attached result", "advance", self.key)
        self.refused("has no results", "results", "attach", self.key, "--rev", "HEAD~")
        self.fagan("cover", "--in", self.key, *RUN, actor=AUTHOR)
        self.on("advance")
        self.assertEqual(pick([self.show()], "phase", "departures"), [("closed", [])])

    def test_runs_on_single_functions_add_up_and_the_rest_is_not_measured(self):
        self.commit({"two.c": TENS + "int one(void)\n{\n    return 1;\n}\n",
                     "test.c": DRIVER.replace("tens.c", "two.c"), ".fagan/config": "entry_tests = statement 50\n"})
        self.plan(scope=["two.c"])
        self.assertNotIn("not committed", self.run_fagan("cover", "two.c:p", *RUN).stderr)
        (self.repo / "test.c").write_text("A test that is half written")
        self.on("results attach")
        self.refused("not measured in one", "advance", self.key)
        self.assertIn("“test.c” has changes that are not committed", self.run_fagan("cover", "two.c:one", *RUN).stderr)
        self.assertEqual(pick(self.fagan_json("rank", "two.c", "--by", "untested"), "function", "tested"), [("one", 0), ("p", 100)])
        self.on("results attach")
        self.on("advance")
        self.fagan("cover", "two.c:one", "--build", "cc test.c", "--test", "./a.out more")
        (kept, _) = self.fagan_json("results", "show", "two.c")["functions"]
        self.assertEqual({line["line"]: line["count"] for line in kept["lines"]}[4], 5)  # the loop's test
        self.on("results attach")
        self.assertEqual(["figures" in row for row in self.show()["results"][0]["functions"]], [False, True])
        self.plan(scope=["two.c:p"])
        self.refused("no-such", "results", "attach", self.key, "--rev", "no-such")
        self.on("results attach")

    def test_tests_that_are_committed_during_follow_up_count(self):
        self.commit({"tens.c": TENS, ".fagan/config": "exit_tests = line 100\n"})
        self.to_meeting(scope=["tens.c"])
        for place in "tens.c:9", "tens.c:4":
            self.on("defect log", place, "--severity", "major", "Wrong limit", actor=SCRIBE)
        self.on("verdict", "rework")
        self.on("advance")
        first, second = self.commit({"tens.c": "\n" + TENS}), self.commit({"README": "Fixed twice"})
        self.fix(second, "D2")
        self.fix(first)
        self.assertEqual(self.fagan_json("results", "show", "--in", self.key)["commit"], second)
        self.on("advance")
        self.commit({"test.c": DRIVER})
        self.fagan("cover", "--in", self.key, "--rev", "HEAD", *RUN)
        self.assertTrue(self.show()["targets"][0]["met"])


if __name__ == "__main__":
    main()
