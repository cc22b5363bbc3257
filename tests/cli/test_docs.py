"""The manual: its commands run, and its links lead somewhere."""

import re
import shutil
import subprocess

from harness import Sandbox, main
from manual import TOP, blocks_of, run_block

PAGES = sorted((TOP / "docs").rglob("*.md")) + [TOP / "README.md"]
FIX = "sed -i 's/> QUEUE_SIZE/>= QUEUE_SIZE/' src/queue.c"


class Manual(Sandbox):
    def start(self):
        """In the tutorial's repository, with two releases, and a folder that stands for the team's host."""
        run_block(self, blocks_of("tutorial.md")[0], TOP)
        self.repo = self.home / "beacon"
        self.git("tag", "v1.0")
        self.git("tag", "v2.0")
        self.git("init", "-q", "--bare", self.home / "host/team/records.git")
        self.git("config", "--global", f"url.{self.home}/host/.insteadOf", "git@example.org:")

    def follow(self, page, **variables):
        blocks = blocks_of(page)
        self.assertTrue(blocks)
        return run_block(self, "".join(blocks).replace("/media/stick", f"{self.home}/stick"), self.repo, **variables)

    def hold_the_example(self, until=None):
        script = blocks_of("commands.md")[0]
        run_block(self, script[:script.index(until)] if until else script, self.repo)
        return self.fagan_json("list")[0]["id"]

    def test_no_page_has_commands_that_no_test_runs(self):
        here = {name.removeprefix("test_page_") + ".md" for name in dir(self) if name.startswith("test_page_")}
        elsewhere = {"tutorial.md", "installing.md"}  # in the suites desktop and install
        by_hand = {"performance.md", "README.md"}  # benchmarks of other projects' code, and this very run
        self.assertEqual({page.name for page in PAGES if "```sh" in page.read_text()}, here | elsewhere | by_hand)

    def test_page_commands(self):
        self.start()
        self.follow("commands.md")
        self.assertEqual(self.fagan_json("list")[0]["phase"], "closed")
        self.assertTrue((self.repo / "report.pdf").read_bytes().startswith(b"%PDF"))

    def test_page_planning(self):
        self.start()
        run_block(self, FIX + "; git commit -qam Fix", self.repo)
        self.follow("planning.md")
        self.assertEqual(self.fagan_json("list")[0]["title"], "New since 2.0")

    def test_page_explaining(self):
        self.start()
        self.assertIn("byte == START", self.follow("explaining.md"))
        self.assertIn("<svg", (self.repo / "graph.svg").read_text())

    def test_page_coverage(self):
        self.start()
        said = self.follow("coverage.md")
        self.assertIn("`millivolts > 3700` was never true", said)
        self.assertIn("+ if (millivolts > 4100)", said)

    def test_page_rework(self):
        self.start()
        inspection = self.hold_the_example(until="fagan meeting end")
        run_block(self, 'fagan --as scribe defect log $id src/queue.c:9 "No barrier" --severity minor;'
                  f"fagan meeting end $id --minutes 9; fagan verdict $id rework; fagan advance $id; {FIX}",
                  self.repo, id=inspection)
        self.follow("rework.md", id=inspection)
        self.assertEqual([defect["state"] for defect in self.fagan_json("show", inspection)["defects"]],
                         ["verified", "deferred"])

    def test_page_reports(self):
        self.start()
        inspection = self.hold_the_example()
        closing = self.fagan_json("show", inspection)["closing_hash"]
        self.assertIn(": OK", self.follow("reports.md", id=inspection, hash=closing))
        (query,) = blocks_of("records.md", "sql")
        (records,) = (self.home / ".local/share/fagan").glob("*.db")
        self.assertEqual(subprocess.run(["sqlite3", records, query], capture_output=True, text=True).stdout, "|1\n")

    def test_page_sharing(self):
        self.start()
        inspection = self.hold_the_example(until="for role in")
        run_block(self, 'echo secret >keys.txt; fagan attach $id keys.txt;'
                  'fagan note add $id src/queue.c:6 "Try hunter2" --kind question; fagan submit $id --minutes 9',
                  self.repo, id=inspection)
        self.follow("sharing.md", id=inspection)
        self.assertNotIn("hunter2", self.fagan("show", inspection))

    def test_page_ci(self):
        self.start()
        self.fagan("policy", "add", "must_inspect", "src/battery.c")
        self.git("commit", "-qam", "Require an inspection")
        self.fagan("waive", "src/battery.c", "--reason", "Bought in")
        self.fagan("sync", "git@example.org:team/records.git")
        shutil.rmtree(self.home / ".local/share/fagan")
        self.assertEqual(self.run_fagan("check").returncode, 1)
        before = self.git("rev-parse", "fagan-records", cwd=self.home / "host/team/records.git")
        run_block(self, blocks_of("ci.md")[0], self.repo)
        self.assertEqual(self.git("rev-parse", "fagan-records", cwd=self.home / "host/team/records.git"), before)
        self.follow("ci.md")
        self.assertTrue((self.repo / "defects.sarif").exists())

    def test_each_command_in_the_text_exists_with_its_options(self):
        helps = {}
        for page in PAGES:
            for name, rest in re.findall(r"`fagan ((?:[a-z][a-z-]+ ?){1,2})([^`]*)`", page.read_text()):
                if name not in helps:
                    helps[name] = self.fagan("help", *name.split())
                for option in re.findall(r"--[a-z-]+", rest):
                    self.assertIn(option, helps[name], f"{page.name}: fagan {name}{rest}")
        self.assertGreater(len(helps), 30)

    def test_each_link_leads_somewhere(self):
        shown = set()
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = (page.parent / path).resolve() if path else page
                shown.add(target)
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings],
                                  page.name)
        self.assertEqual({file for file in (TOP / "docs").rglob("*.*")} - shown, set())


main()
