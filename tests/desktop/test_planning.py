"""Planning each kind of inspection in the window, and changing a plan from its summary."""

import pyatspi

import harness
import sample
from desktop import Desktop, text_of, walk, xdotool
from harness import AUTHOR, INSPECTOR, MODERATOR, READER, SCRIBE

TEAM = ("--author", AUTHOR, "--moderator", MODERATOR, "--reader", READER, "--scribe", SCRIBE)
TESTER = "Tester <tester@example.org>"
REQUIREMENTS = "# The <b>ring</b>\n\nA full ring refuses an item & keeps the rest.\n"


class Planning(Desktop):
    def setUp(self):
        super().setUp()
        sample.commit_project(self)

    def record(self):
        return self.fagan_json("show", self.fagan_json("list")[0]["id"])

    def team(self):
        return {person["name"]: person for person in self.record()["participants"]}

    def write(self, name, text):
        (self.home / name).write_text(text)
        return str(self.home / name)

    def make_small(self, window):
        xdotool("windowsize", "--sync", window.focus(), 1024, 600)
        window.wait("a small window", lambda: self.fits(window))

    def fits(self, window):
        width, height = window.top().queryComponent().getSize()
        return width <= 1024 and height <= 600

    def attach(self, window, name, text):
        title = window.top().name
        window.click("Attach…")
        window.dialog("Attach Documents")
        window.press("ctrl+l")
        window.type(self.write(name, text))
        button = window.find("Attach", "push button")  # which does nothing until the path is read
        window.wait("the chooser to close", lambda: window.top().name == title
                    or button.queryAction().doAction(0) and None)


class Form(Planning):
    def open_form(self, *ticked):
        window = self.open_window()
        window.expect("History (")
        self.make_small(window)
        for row in window.rows():
            if row.name in ticked:
                window.point_at(row.tick)
        window.click("Plan an Inspection…")
        window.dialog("Plan an Inspection")
        return window

    def fields(self, window):
        return [node.name for node in walk(window.top())
                if node.getRoleName() in ("text", "entry") and node.name]

    def test_a_desk_check_is_advised_for_code_of_little_risk(self):
        advice = {row["function"]: row["advice"] for row in self.fagan_json("rank")}
        self.assertEqual(advice["ring_empty"], "desk-check")
        window = self.open_form("ring_empty")
        window.expect("4 code lines: about 2 min of reading, and no meeting.")
        self.assertFalse({"Moderator", "Scribe", "Inspector", "When"} & set(self.fields(window)))
        window.screenshot("plan-desk-check")
        window.fill("Author", "")
        window.click("Checklists")
        window.expect("Concurrency (")
        window.press("space", "Tab", "space", "Escape")
        window.expect("C++ · ")
        window.press("ctrl+Return")
        window.expect("Attach whatever the code must meet")
        self.assertEqual((self.record()["kind"], list(self.team())), ("desk-check", ["Moderator"]))
        window.screenshot("summary-desk-check")

    def test_a_walkthrough_of_what_changed_since_a_tag(self):
        self.git("tag", "v1")
        self.commit({"src/ring.c": sample.RING.replace("count > ring", "count >= ring")})
        window = self.open_form()
        window.expect("Add a file or a function")
        window.fill("Reader", READER)  # which a walkthrough then has no use for
        window.press("shift+Tab", "Left")
        window.expect_gone("Moderator")
        window.fill("Changed since", "v0")
        window.expect("v0")
        window.click("Choose the earlier revision")
        window.fill("Search the offers", "v")
        window.expect("Tag · ")
        window.press("Return")
        window.expect("8 code lines: no preparation, and about 4 min in 1 meeting.")
        window.fill("Author", AUTHOR)
        window.click("Plan")
        window.expect("Name the scribe.")
        window.fill("Scribe", SCRIBE)
        window.screenshot("plan-walkthrough")
        window.confirm("Plan")
        window.expect("Your part, as moderator, author and reader")
        record = self.record()
        self.assertEqual((record["kind"], record["title"]), ("walkthrough", "Changes since v1"))
        self.assertEqual([item["function"] for item in record["scope"]], ["ring_push"])
        self.assertEqual(list(self.team()), ["Author", "Scribe"])

    def test_a_large_scope_is_split_and_each_part_has_the_documents(self):
        self.commit({".fagan/config": "max_lines = 12\nmax_complexity = 4\n"})
        window = self.open_form("ring_find", "ring_empty", "main")
        window.expect("17 code lines: about 8 min of preparation each")
        window.click("Remove main")
        window.expect("13 code lines")
        window.fill("Add code", "src/ring.c:ring_push")
        window.click("Add it, and name another")
        window.expect("21 code lines")
        window.expect("more than the 12 lines that policy allows")
        self.attach(window, "ring.md", REQUIREMENTS)
        for name, text in [("Title", "Ring"), ("Reader", READER), ("Scribe", SCRIBE),
                           ("Inspector", INSPECTOR)]:
            window.fill(name, text)
        window.fill("Inspector", TESTER, index=1)
        window.click("Optional", index=1)
        window.click("Split it into 3 inspections")
        window.screenshot("plan-formal")
        self.assertTrue(self.fits(window))
        window.confirm("Plan")
        window.expect("Ring (1 of 3)")
        window.expect("ring.md")
        self.assertEqual(sum(row["lines"] for row in self.fagan_json("list")), 21)
        self.assertEqual([name for name, person in self.team().items() if person["optional"]],
                         ["Tester"])
        for row in self.fagan_json("list"):
            self.assertEqual(self.fagan("document", row["id"], "ring.md"), REQUIREMENTS.strip())


class Summary(Planning):
    def open_planned(self, *options):
        self.key = self.fagan("plan", "src/ring.c:ring_push", "--title", "Ring", *TEAM, *options)
        return self.open_inspection("Ring")

    def answers(self):
        return [criterion["answer"] for criterion in self.record()["criteria"]]

    def test_criteria_are_ticked_and_a_new_baseline_asks_again(self):
        self.commit({".fagan/config": "entry = It builds without a warning\n"
                                      "entry = Its tests pass\n"})
        window = self.open_planned("--attach", self.write("ring.md", REQUIREMENTS))
        window.expect("Your part, as moderator")
        window.click("Yes")
        window.click("No", index=1)
        window.wait("the answers", lambda: self.answers() == ["yes", "no"])
        window.screenshot("summary")
        ticked = window.find("Yes", "toggle button", "push button")
        self.assertTrue({pyatspi.STATE_CHECKED, pyatspi.STATE_PRESSED}
                        & set(ticked.getState().getStates()))
        fixed = self.commit({"src/ring.c": "\n" + sample.FIXED_RING})
        window.click("New Baseline…")
        window.dialog("Freeze a New Baseline")
        window.screenshot("baseline")
        window.confirm("Freeze")
        window.expect("src/ring.c:4-11")
        self.assertEqual((self.record()["commit"], self.answers()), (fixed, [None, None]))
        self.assertFalse({pyatspi.STATE_CHECKED, pyatspi.STATE_PRESSED}
                         & set(ticked.getState().getStates()))
        window.click("Tick the Criteria…")
        window.dialog("Tick the Entry Criteria")
        window.click("Yes")
        window.click("N/A", index=1)
        window.screenshot("criteria")
        window.confirm("Save")
        window.click("Start Preparation")
        window.expect("read the code, write notes and submit")

    def test_roles_change_and_someone_is_away_and_back(self):
        window = self.open_planned("--inspector", INSPECTOR, "--optional", TESTER)
        window.click("Change Roles…")
        window.dialog("Change the Roles")
        window.fill("Moderator", AUTHOR)
        window.click("Change")
        window.expect("nobody can override that")
        window.fill("Moderator", MODERATOR)
        window.fill("Scribe", "Guest <guest@example.org>")
        window.click("Optional")
        window.click("Leaves", index=1)
        window.screenshot("roles")
        window.confirm("Change")
        window.expect("no longer takes part")
        self.assertEqual(
            {name: (person["roles"], person["optional"]) for name, person in self.team().items()
             if name in ("Scribe", "Guest", "Inspector")},
            {"Scribe": (["inspector"], False), "Guest": (["scribe"], False),
             "Inspector": (["inspector"], True)})
        for offered, done in [("Author is away", "Author is absent"), ("Author is back",) * 2]:
            window.click("Absence…")
            window.dialog("Mark an Absence")
            window.expect(offered)
            window.screenshot("absence")
            window.confirm("Mark")
            window.expect(done)

    def test_documents_are_attached_read_and_withdrawn(self):
        window = self.open_planned()
        self.attach(window, "ring.md", REQUIREMENTS)
        window.click("Open")
        window.dialog("ring.md")
        self.assertEqual(text_of(window.field("ring.md")), REQUIREMENTS)
        window.screenshot("document")
        window.click("Save a Copy…")
        window.dialog("Save the Document")
        window.choose_file(self.home / "copy.md", "Save")
        window.wait("the copy", (self.home / "copy.md").exists)
        self.assertEqual((self.home / "copy.md").read_text(), REQUIREMENTS)
        window.dialog("ring.md")
        window.press("Escape")
        window.click("Withdraw")
        window.expect("None yet.")
        window.click("Undo")
        window.expect_gone("None yet.")

    def test_only_what_cannot_be_run_goes_to_the_desktop(self):
        applications = self.home / ".local/share/applications"
        applications.mkdir(parents=True)
        kinds = ("application/pdf", "application/x-java-archive", "application/java-archive")
        (applications / "viewer.desktop").write_text(
            "[Desktop Entry]\nType=Application\nName=Viewer\n"
            f"Exec=cp -p %f {self.home}/viewed\nMimeType={';'.join(kinds)};\n")
        (self.home / ".config").mkdir(exist_ok=True)
        (self.home / ".config/mimeapps.list").write_text(
            "[Default Applications]\n" + "".join(f"{kind}=viewer.desktop\n" for kind in kinds))
        window = self.open_planned("--attach", self.write("tool.jar", "PK\3\4"),
                                   "--attach", self.write("design.pdf", "%PDF-1.4\n"))
        window.click("Open")
        window.expect("Fagan does not open this kind of file.")
        window.press("Escape")
        viewed = self.home / "viewed"
        self.assertFalse(viewed.exists())
        window.click("Open", index=1)
        window.wait("the viewer", lambda: viewed.exists() and viewed.read_text() == "%PDF-1.4\n")
        self.assertEqual(viewed.stat().st_mode & 0o177, 0)

    def test_a_function_leads_to_its_inspection_and_that_to_its_next_round(self):
        first = self.fagan("plan", "src/ring.c:ring_find", "--title", "Search", *TEAM)
        self.fagan("advance", first)
        self.fagan("advance", first, "--override", "No time")
        self.fagan("verdict", first, "accept")
        self.fagan("advance", first)
        self.fagan("reinspect", first)
        window = self.open_window()
        window.click_text("Priorities")
        window.click("Complexity")
        window.click("Inspections (1)")
        window.expect("This text")
        self.make_small(window)
        window.screenshot("precedents")
        window.click_text("Search", within=window.find("Inspections", "list"))
        window.expect("The record is sealed.")
        window.screenshot("summary-closed")
        window.click("Open the Next Round")
        window.expect("Search, round 2")
        window.click("Open the Round Before")
        window.expect("The record is sealed.")


if __name__ == "__main__":
    harness.main()
