"""The pages for the team's checklists and policy."""

import harness
import sample
from desktop import Desktop, text_of
from harness import AUTHOR, MODERATOR, READER, SCRIBE

TEXT = "Text of the file"


class Page(Desktop):
    def setUp(self):
        super().setUp()
        sample.commit_project(self)

    def open_page(self, name):
        self.window = self.open_window()
        self.window.click_text(name)
        return self.window

    def expect_text(self, field, words):
        self.window.wait(f"“{words}” in {field}", lambda: words in text_of(self.window.field(field)))

    def expect_file(self, path, content):
        file = self.repo / ".fagan" / path
        self.window.wait(f"{path} to be {content}",
                         lambda: (file.read_bytes() if file.exists() else None) == content)


class Checklists(Page):
    def test_copy_edit_delete_and_undo(self):
        window = self.open_page("Checklists")
        self.expect_text("Questions", "4.\tIs every variable set")
        window.screenshot("checklists")
        window.click_text("Embedded")
        self.expect_text("Questions", "watchdog")
        window.press("alt+c")
        window.dialog("Copy the Checklist")
        window.fill("Name", "drivers")
        window.confirm("Copy")
        self.expect_text(TEXT, "# Embedded (drivers)")
        window.screenshot("checklist-editor")

        window.fill(TEXT, "# Drivers\n\n    - Is it <b> & %s?\n")
        window.expect("line 3: It is indented")
        window.screenshot("checklist-mistake")
        window.fill(TEXT, "# Drivers\n")
        window.press("ctrl+End")
        window.type("Is it &amp; %s?")
        self.expect_text("Questions", "1.\tIs it & %s?")
        window.press("ctrl+s")
        window.expect("Commit .fagan/checklists/drivers.md")
        window.click("Delete")
        self.expect_file("checklists/drivers.md", None)
        window.click("Undo")
        self.expect_file("checklists/drivers.md", b"# Drivers\nIs it &amp; %s?")

    def test_edits_outlast_the_window_and_overwrite_nothing_unasked(self):
        self.commit({".fagan/checklists/c.md": b"# Ours\r\n- A?\r\n"})
        file = self.repo / ".fagan/checklists/c.md"
        window = self.open_page("Checklists")
        window.click("Edit")
        file.write_bytes(b"# Ours\r\n- B?\r\n")
        self.expect_text(TEXT, "- B?")
        window.press("ctrl+End", "M", "question", "ctrl+w")
        self.assertEqual(window.process.wait(30), 0)

        file.write_bytes(b"# Theirs\r\n- C?\r\n")
        window = self.open_page("Checklists")
        window.expect("Unsaved")
        window.click("Edit")
        window.expect("changed on disk")
        window.screenshot("checklist-conflict")
        window.press("ctrl+s")
        window.click("Discard Edits")
        self.expect_text(TEXT, "# Theirs")
        window.press("ctrl+z")
        self.expect_text(TEXT, "- B?\nM?")
        file.write_bytes(b"# Theirs\r\n- D?\r\n")
        window.click("Overwrite the File")
        self.expect_file("checklists/c.md", b"# Ours\r\n- B?\r\nM?")
        window.expect_gone("Unsaved")

    def test_edits_outlast_their_file(self):
        window = self.open_page("Checklists")
        window.click("New…")
        window.dialog("New Checklist")
        window.fill("Name", "Ours")
        window.fill("First question", "A?")
        window.confirm("Create")
        self.expect_text(TEXT, "# Ours\n\n- A?")
        window.fill(TEXT, "- B?")
        window.press("Escape")
        window.expect("Unsaved")
        (self.repo / ".fagan/checklists/ours.md").unlink()
        window.expect("Deleted on disk")
        window.click("Edit")
        window.click("Overwrite the File")
        self.expect_file("checklists/ours.md", b"- B?")

    def test_a_defect_becomes_a_question(self):
        key = self.fagan("plan", "--title", "The ring", "--author", AUTHOR, "--moderator", MODERATOR,
                         "--reader", READER, "--scribe", SCRIBE, "--checklist", "memory", "src/ring.c")
        self.fagan("advance", key)
        self.fagan("advance", key, "--override", "No time")
        self.fagan("meeting", "start", key, "--override", "No time")
        self.fagan("defect", "log", key, "src/ring.c:5", "--severity", "major", "A full ring grows",
                   actor=SCRIBE)
        window = self.open_inspection("The ring")
        window.press("alt+3")
        window.expect("A full ring grows")
        window.press("q")
        window.dialog("Add a Question from D1")
        window.type("Does a full container refuse more?")
        window.screenshot("checklist-question")
        window.confirm("Add")
        last = self.fagan_json("checklist", "show", "memory")[-1]
        self.assertEqual((last["text"], last["source"]), ("Does a full container refuse more?",
                                                          f"From defect D1 of inspection {key[:8]}"))


class Policy(Page):
    def test_numbers_and_lists(self):
        self.commit({".fagan/config": "# Ours\npace = 100 # slow\nexclude = old, *.md\n"})
        window = self.open_page("Policy")
        self.expect_text("Planned pace", "100")
        window.screenshot("policy")
        window.point_at(window.field("Planned pace"))
        window.press("ctrl+a", "5", "Return")
        window.expect("from 10 to 100000")
        window.press("End", "0", "Tab")
        self.expect_file("config", b"# Ours\npace = 50 # slow\nexclude = old, *.md\n")
        window.click("Undo")
        self.expect_text("Planned pace", "100")
        window.click("Reset Planned pace")
        self.expect_text("Planned pace", "125")

        window.press(*["Tab"] * 6)
        window.type("No #if 0, <b> or &")
        window.press("Return")
        window.expect("No #if 0, <b> or &")
        window.find("Remove old", "push button").queryAction().doAction(0)
        self.expect_file("config", b"# Ours\n# slow\nexclude = *.md\nentry = No #if 0, <b> or &\n")
        window.press("Tab", "Tab", "Tab")
        window.screenshot("policy-lists")

    def test_a_number_that_is_typed_outlasts_the_window(self):
        window = self.open_page("Policy")
        window.point_at(window.field("Fewest participants"))
        window.press("ctrl+a", "4")
        self.assertEqual(window.close(), 0)
        self.assertEqual((self.repo / ".fagan/config").read_text(), "min_participants = 4\n")

    def test_a_broken_file_is_repaired(self):
        self.commit({".fagan/config": b"# Caf\xe9\nspeed = <100>\n"})
        window = self.open_page("Policy")
        window.expect("line 2: There is no setting “speed”")
        window.screenshot("policy-broken")
        window.click("Repair the File")
        window.field(TEXT)
        window.screenshot("policy-repair")
        window.press("shift+End")
        window.type("pace = 100")
        window.press("ctrl+s")
        window.expect("Line 1 has")
        window.press("ctrl+Home", "End", "BackSpace", "e", "ctrl+s")
        self.expect_text("Planned pace", "100")
        self.expect_file("config", b"# Cafe\npace = 100\n")


harness.main()
