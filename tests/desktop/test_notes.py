"""Writing notes, in a practice inspection."""

import harness
import sample
from desktop import Desktop, text_of


class Notes(Desktop):
    def setUp(self):
        super().setUp()
        sample.commit_project(self)
        self.window = self.open_window()
        self.window.press("ctrl+2")
        self.window.click("Start a Practice Inspection")
        self.window.click("Start Preparation")
        self.window.expect("Note on ring.c:12")
        self.inspection = self.fagan_json("list")[0]["id"]

    def notes_of(self, role):
        notes = self.fagan_json("show", self.inspection, actor=role)["notes"]
        return [(note["line"], note["end_line"], note["severity"], note["text"]) for note in notes]

    def test_keyboard_alone_and_undo(self):
        window = self.window
        window.point_at(window.field("As inspected"))
        window.press("ctrl+Home", "Down", "Down", "shift+Down", "shift+Down", "ctrl+n")
        window.type("<b>Twice</b> & %s")
        window.press("ctrl+Return")
        window.expect("<b>Twice</b> & %s")
        self.assertEqual(self.notes_of("moderator"), [(3, 4, "minor", "<b>Twice</b> & %s")])

        window.click_text("<b>Twice</b> & %s")
        window.click("Edit…")
        window.dialog("Edit the Note")
        window.fill("Place", "")
        window.click("Typo")
        window.confirm("Save")
        window.expect("Missing")
        window.click("Delete")
        window.expect("Deleted the note.")
        self.assertEqual(self.notes_of("moderator"), [])
        window.click("Undo")
        window.expect("<b>Twice</b> & %s")
        self.assertEqual(self.notes_of("moderator"), [(None, None, None, "<b>Twice</b> & %s")])

    def test_half_a_note_stays_its_writers(self):
        window = self.window
        window.fill("New note", "Half a tho")
        window.go_to_line(17)
        window.expect("Move It to the Selected Lines")
        window.act_as("Practice reader")
        self.assertEqual(text_of(window.field("New note")), "")
        self.assertFalse(window.shows("Half a tho"))
        window.fill("New note", "And anoth")
        self.assertEqual(window.close(), 0)
        self.assertEqual(self.notes_of("moderator"), [(12, 12, "minor", "Half a tho")])
        self.assertEqual(self.notes_of("reader"), [(17, 17, "minor", "And anoth")])

    def test_half_a_note_survives_the_phase_ending_elsewhere(self):
        window = self.window
        window.fill("New note", "Too late")
        self.fagan("cancel", self.inspection, "--reason", "Called off", actor="moderator")
        window.dialog("Add a Note")
        window.expect("This inspection was cancelled.")
        self.assertEqual(text_of(window.field("Text")), "Too late")

    def test_an_edit_keeps_what_was_changed_elsewhere(self):
        window = self.window
        note = self.fagan("note", "add", self.inspection, "src/ring.c:14", "First words",
                          "--severity", "minor", actor="moderator")
        window.click_text("First words")
        window.click("Edit…")
        window.dialog("Edit the Note")
        self.fagan("note", "edit", self.inspection, note, "--text", "Better words", actor="moderator")
        window.click("Major")
        window.confirm("Save")
        self.assertEqual(self.notes_of("moderator"), [(14, 14, "major", "Better words")])

    def test_typos_reach_the_author(self):
        self.fagan("note", "add", self.inspection, "src/ring.c:14", "Misspelt", "--kind", "typo",
                   actor="moderator")
        self.fagan("submit", self.inspection, actor="moderator")
        self.window.press("alt+4")
        self.window.expect("Typo: Misspelt")


if __name__ == "__main__":
    harness.main()
