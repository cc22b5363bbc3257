"""Listing, copying and adding to checklists."""

from harness import main
from steps import TEAM, Steps, pick

SHIPPED = ["c", "concurrency", "cpp", "embedded", "memory", "security", "specifications",
           "tests-black-box", "tests-white-box"]


class Checklists(Steps):
    def setUp(self):
        super().setUp()
        self.team = self.repo / ".fagan/checklists"

    def listed(self, key="title", **options):
        return dict(pick(self.fagan_json("checklists", **options), "name", key))

    def questions(self, name, *keys):
        return pick(self.fagan_json("checklist", "show", name), *keys)

    def test_the_shipped_ones_can_all_be_planned(self):
        self.assertEqual(self.listed("origin"), dict.fromkeys(SHIPPED, "shipped"))
        self.plan(*(f"--checklist={name}" for name in SHIPPED))
        self.assertEqual(len(self.show()["checklist"]), sum(self.listed("questions").values()))
        self.assertIn("\nData\n  4. Is every variable set", self.fagan("checklist", "show", "c"))

    def test_a_teams_checklist_replaces_a_shipped_one_and_is_frozen(self):
        self.commit({".fagan/checklists/C.md": b"\xef\xbb\xbf# Ours\r\n\r\n* [ ] Is it `free`?\r\n",
                     ".fagan/checklists/README.md": "- How to write one\n",
                     ".fagan/checklists/empty.md": "# Nothing\n"})
        self.assertEqual(list(self.listed()), SHIPPED)
        self.assertEqual((self.listed()["c"], self.listed("origin")["c"]), ("Ours", "changed"))
        self.refused("“empty” has no questions", "plan", "--title", "T", *TEAM, "src",
                     "--checklist", "empty")
        self.plan("--checklist", "c")
        self.fagan("checklist", "add", "c", "Is it new?")
        self.assertTrue((self.team / "C.md").read_bytes().endswith(b"?\r\n\r\n- Is it new?\r\n"))
        self.assertEqual(pick(self.show()["checklist"], "number", "text"), [(1, "Is it free?")])
        (self.team / "c.md").write_text("- Another?\n")
        self.refused("Rename one", "checklist", "show", "c")

    def test_a_defect_becomes_a_question_in_the_teams_copy(self):
        self.to_rework()
        add = ("checklist", "add", "c", "Is the last index below the length?")
        cite = ("--inspection", self.key[:6], "--defect")
        self.refused("no defect “D2”", *add, *cite, "D2")
        self.refused("no escaped defect “E1”", *add, *cite, "E1")
        self.refused("both its inspection and its label", *add, "--defect", "D1")
        self.assertIn("Commit .fagan/checklists/c.md", self.run_fagan(*add, *cite, "d1").stderr)
        self.assertEqual(self.questions("c", "number", "section", "text", "source")[-1],
                         (10, "From experience", add[-1],
                          f"From defect D1 of inspection {self.key[:8]}"))
        self.refused("question 10 of “c” already", *add)
        self.refused("Write a question", "checklist", "add", "c", " ")

    def test_an_escaped_defect_becomes_a_question(self):
        self.accept_and_close()
        label = self.on("escape", "src/parse.c:10", "It overflows", "--severity", "major")
        self.fagan("checklist", "add", "security", "Is it bounded?", "--inspection", self.key,
                   "--defect", label)
        self.assertEqual(self.questions("security", "source")[-1],
                         (f"From escaped defect E1 of inspection {self.key[:8]}",))

    def test_copy_and_new(self):
        self.assertEqual(self.fagan("checklist", "copy", "memory", "Our Heap"), "our-heap")
        self.fagan("checklist", "copy", "c", "c")
        self.fagan("checklist", "new", "drivers", "Is it <b>?", "--title", "C# & *more*")
        self.assertEqual(self.questions("our-heap", "text"), self.questions("memory", "text"))
        self.assertEqual(self.questions("drivers", "text"), [("Is it <b>?",)])
        self.assertEqual([self.listed()[name] for name in ("our-heap", "c", "drivers")],
                         ["Memory and pointers (our-heap)", "General C", "C# & *more*"])
        for name in "c", "Drivers.md", "security":
            self.refused("already", "checklist", "copy", "memory", name)
        for name in "../up", "a/b", ".hidden", "", "README", "x" * 51:
            self.refused("cannot name", "checklist", "copy", "c", name)
        self.refused("There is no checklist “rust”", "checklist", "add", "rust", "Why?")

    def test_a_broken_one_names_its_line_and_is_left_alone(self):
        self.commit({".fagan/checklists/c.md": "# Ours\n- A?\n```\n- B?\n"})
        self.assertIn("“c”, line 3", self.run_fagan("checklists").stderr)
        self.refused("“c”, line 3", "checklist", "add", "c", "Why?")

    def test_links_are_not_followed(self):
        outside = self.home / "checklists"
        outside.mkdir()
        (outside / "c.md").write_text("- Private\n")
        for link, target in [(self.team.parent, self.home), (self.team, outside),
                             (self.team / "c.md", outside / "c.md")]:
            link.parent.mkdir(exist_ok=True)
            link.symlink_to(target)
            self.refused("symbolic link", "checklist", "show", "c")
            self.refused("symbolic link", "checklist", "add", "c", "Why?")
            link.unlink()

    def test_bare_and_sparse_clones_read_them_from_head(self):
        self.commit({".fagan/checklists/c.md": "# Ours\n- A?\n"})
        for option, cause in ("--bare", "is bare"), ("--sparse", "not in the work tree"):
            clone = self.home / option.strip("-")
            self.git("clone", "-q", option, ".", clone)
            self.assertEqual(self.listed(cwd=clone)["c"], "Ours")
            self.refused(cause, "checklist", "add", "c", "Why?", cwd=clone)
            self.refused(cause, "checklist", "new", "more", "Why?", cwd=clone)


main()
