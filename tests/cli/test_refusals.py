"""Bad input names its cause, exits 1 (or 2 for wrong usage) and changes nothing."""

from harness import AUTHOR, READER, SCRIBE, main
from steps import OVERRIDE, TEAM, Steps

PLAN = ("plan", "--title", "Parser", *TEAM)


class Refusals(Steps):
    def test_not_a_repository(self):
        for command in ("rank",), ("list",), (*PLAN, "a.c"):
            self.refused("is not in a git repository", *command, cwd=self.home)
        self.refused("“nowhere” cannot be entered", "-C", "nowhere", "rank")

    def test_no_commits(self):
        self.git("init", "-q", "../empty")
        for command in ("rank",), ("practice",), (*PLAN, "a.c"):
            self.refused("no commits yet", "-C", "../empty", *command)

    def test_no_c_files(self):
        self.git("rm", "-rq", "src")
        self.commit({})
        for command in ("rank",), ("practice",), ("metrics", "."):
            self.refused("no C or C++ files", *command)
        self.refused("no C or C++ file in “.”", *PLAN, ".")

    def test_unknown_scope(self):
        (self.repo / "new.c").write_text("int f(void) { return 0; }\n")
        for cause, scope in [
                ("no function “pars” in “src/parse.c”", "src/parse.c:pars"),
                ("no file “new.c”", "new.c:f"),
                ("no file “../parse.c”", "../parse.c"),
                ("“src” is a folder", "src:parse"),
                ("its lines are 1 to 18", "src/parse.c:10-19"),
                ("9-4 run backwards", "src/parse.c:9-4"),
                ("no code in the scope", "src/parse.c:2-3"),
                ("is not C or C++", "README:parse")]:
            self.refused(cause, *PLAN, scope)
        self.refused("no checklist “rust”", *PLAN, "--checklist", "rust", "src")
        self.refused("no “lib”", "rank", "lib")
        self.refused("no file or folder “lib”", "metrics", "src", "lib")

    def test_unknown_revision(self):
        for revision in "v9", "HEAD~5", "HEAD:README":
            self.refused(f"no revision “{revision}”", "rank", "--rev", revision)
        self.refused("no revision “v9”", *PLAN, "--rev", "v9", "src")
        self.to_rework()
        self.refused("no revision “v9”", "defect", "fix", self.key, "D1", "--commit", "v9",
                     actor=AUTHOR)
        self.refused("no revision “v9”", "advance", self.key, "--rev", "v9")

    def test_unknown_names(self):
        self.refused("has none yet", "show", "abc")
        self.to_meeting()
        self.refused("no inspection “xyz”", "show", "xyz")
        self.refused("no inspection “”", "advance", "")
        self.refused("no note “abc”", "defect", "accept", self.key, "abc", actor=SCRIBE)
        self.refused("no defect “D4”", "defect", "waive", self.key, "D4", "--reason", "Fine")
        add = ("note", "add", self.key, "--severity", "minor")
        self.refused("“README” is not one of", *add, "README:1", "Text")
        self.refused("has no line 19", *add, "src/parse.c:19", "Text")
        self.refused("has no line 0", *add, "src/parse.c:0", "Text")
        self.refused("“parse” is not a line", *add, "src/parse.c:parse", "Text")
        self.refused("text is missing", *add, "src/parse.c:1", " ")
        self.refused("is not UTF-8", *add, "src/parse.c:1", b"caf\xe9")
        self.refused("its lines are 1 to 18", "source", self.key, "src/parse.c:40")

    def test_wrong_role(self):
        self.refused("Only the moderator", *PLAN, "src", actor=READER)
        self.to_meeting()
        self.refused("Only the moderator, Moderator", "advance", self.key, *OVERRIDE, actor=AUTHOR)
        self.refused("Only the scribe, Scribe", "defect", "log", self.key, "-", "Text",
                     "--severity", "minor", *OVERRIDE)
        self.refused("takes no part", "submit", self.key, actor="outsider@example.org")
        self.refused("“nobody” is not one person", "submit", self.key, actor="nobody")
        self.refused("has no inspector", "submit", self.key, actor="inspector")
        (self.home / ".gitconfig").unlink()
        self.refused("does not know who you are", "submit", self.key)
        self.assertEqual(self.show()["phase"], "meeting")

    def test_a_role_must_name_one_person(self):
        self.to_preparation("--inspector", "one@example.org", "--inspector", "two@example.org")
        self.refused("several inspectors", "submit", self.key, actor="inspector")

    def test_wrong_phase(self):
        self.plan()
        self.refused("is in the planning phase", "submit", self.key, *OVERRIDE)
        self.refused("is in the planning phase", "verdict", self.key, "accept")
        self.refused("only at the end of rework", "advance", self.key, "--rev", "HEAD")
        self.on("cancel", "--reason", "Rewritten")
        self.refused("was cancelled", "advance", self.key)
        self.accept_and_close()
        self.refused("only by an addendum", "verdict", self.key, "rework", *OVERRIDE)
        self.on("addendum", "One escaped")
        self.assertEqual(self.show()["addenda"][0]["text"], "One escaped")

    def test_bad_bookings(self):
        self.assertIn("No meeting is booked", self.run_fagan(*PLAN, "src", "--minutes", "9").stderr)
        self.plan()
        self.env["TZ"] = "CET-1CEST,M3.5.0,M10.5.0/3"
        book = ("schedule", self.key, "--minutes", "30", "--at")
        for time in ("tomorrow", "2090-02-30T10:00", "2090-03-01",
                     "0027-03-01T10:00", "9999-12-31T23:59-12:00", "2090-03-01T10:00+99"):
            self.refused("is not a date and time", *book, time)
        self.refused("clocks go forward", *book, "2090-03-26T02:30")

    def test_report_that_cannot_be_written(self):
        self.plan()
        self.refused("No such file or directory", "report", self.key, "-o", "nowhere/report.html")
        self.refused("“src” is not a file", "report", self.key, "-o", "src")
        self.refused("cannot be “docx”", "report", self.key, "-o", "report.docx")

    def test_wrong_usage(self):
        for cause, words in [
                ("Give a command", ""),
                ("no command “inspect”", "inspect"),
                ("Follow “meeting” with one of: start, end", "meeting"),
                ("--bogus", "list --bogus"),
                ("ID is missing", "show"),
                ("one argument too many", "show a b"),
                ("--format takes table|csv|json", "list --format xml"),
                ("more than once", "rank --rev a --rev b"),
                ("order cannot be “-”", "rank --by -"),
                ("--minutes takes a whole number", "submit a --minutes 1.5"),
                ("verdict cannot be “-”", "verdict a -"),
                ("severity cannot be “huge”", "note add a - Text --severity huge"),
                ("put -- before", "note add a - -1 --severity minor")]:
            self.refused(cause, *words.split(), status=2)

    def test_help(self):
        self.assertRegex(self.fagan("--version"), r"\Afagan \d+\.\d+\.\d+\Z")
        self.assertIn("defect accept", self.fagan("--help", cwd=self.home))
        self.assertIn("major or minor", self.fagan("note", "add", "--help"))
        self.assertEqual(self.fagan("help", "plan"), self.fagan("plan", "-h"))
        self.assertIn("note reject", self.fagan("note", "--help"))

    def test_options_may_come_before_the_command(self):
        self.assertEqual(self.fagan("--format", "json", "list"), "[\n]")


main()
