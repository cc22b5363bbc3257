"""Writing notes."""

import harness
from desktop import text_of
from harness import MODERATOR, READER
from preparing import Preparing


class Notes(Preparing):
    def test_keyboard_alone_and_undo(self):
        window = self.start()
        window.press("Down", "Down", "shift+Down", "shift+Down", "n")
        window.type("<b>Twice</b> & %s, no more")
        window.press("Escape")
        window.expect("<b>Twice</b> & %s")
        self.expect_notes("line end_line severity text", (3, 4, "minor", "<b>Twice</b> & %s, no more"))

        window.press("e")
        window.type("!")
        window.click("Typo")
        window.press("ctrl+Return")
        typo = ("typo", 3, "<b>Twice</b> & %s, no more!")
        self.expect_notes("kind line text", typo)
        window.expect("no more!")
        window.press("Delete")
        window.expect("Deleted the note.")
        self.assertEqual(self.notes("text"), [])
        window.click("Undo")
        self.expect_notes("kind line text", typo)

    def test_a_key_for_each_kind_and_place_and_a_blank_is_no_note(self):
        window = self.start()
        for key in "mqwo":
            window.press(key)
            window.type(key)
            window.press("Escape")
        window.press("n", "Escape", "t")
        window.type("x")
        window.expect("Saved")
        window.press("BackSpace", "space")
        window.click("Submit…")
        window.dialog("Submit Your Preparation")
        window.confirm("Submit")
        self.assertCountEqual(self.notes("text", "kind", "severity", "path", "line", "state"), [
            ("m", "defect", "major", "src/ring.c", 1, "open"),
            ("q", "question", None, "src/ring.c", 1, "open"),
            ("w", "defect", "minor", "src/ring.c", None, "open"),
            ("o", "defect", "minor", None, None, "open")])

    def test_a_kill_in_mid_sentence_loses_nothing(self):
        window = self.start()
        window.go_to_line(14)
        window.press("m")
        window.type("This reads one past the e")
        self.expect_notes("text", ("This reads one past the e",))
        window.kill()

        window = self.open()
        window.expect("This reads one past the e")
        window.go_to_line(14)
        window.press("e")
        window.type("nd of the ri")
        self.expect_notes("text", ("This reads one past the end of the ri",))
        window.kill()
        self.assertEqual(self.notes("line", "severity", "text"),
                         [(14, "major", "This reads one past the end of the ri")])

    def test_half_a_note_stays_its_writers(self):
        window = self.start(scope=("main.c", "src/ring.c"))
        window.press("n")
        window.type("Half a")
        window.click_text("ring.c:1-25")
        window.fill("Note", "Half a tho")
        window.act_as("Reader")
        self.assertFalse(window.shows("Half a tho"))
        window.go_to_line(17)
        window.press("n")
        window.type("And anoth")
        self.assertEqual(window.close(), 0)
        self.assertEqual(self.notes("path", "line", "text"), [("main.c", 1, "Half a tho")])
        self.assertEqual(self.notes("line", "text", actor=READER), [(17, "And anoth")])

    def test_what_cannot_be_saved_stays_in_sight(self):
        window = self.start()
        window.press("n")
        window.fill("Note", "long " * 4001)
        window.expect("longer than 20000 characters")
        self.on("cancel", "--reason", "Called off")
        window.dialog("Save the Note")
        window.expect("This inspection was cancelled.")
        self.assertEqual(text_of(window.field("Text")), ("long " * 4001).strip())

    def test_an_edit_keeps_what_was_changed_elsewhere(self):
        self.plan()
        note = self.on("note add", "src/ring.c:1", "First words", "--severity", "minor")
        window = self.open()
        window.press("e")
        window.field("Note")
        self.on("note edit", note, "--text", "Better words")
        window.click("Major")
        window.click("Done")
        self.expect_notes("severity text", ("major", "Better words"))

    def test_a_no_offers_a_note_in_a_desk_check(self):
        window = self.start("--kind", "desk-check", "--checklist", "c", team=("--author", MODERATOR))
        window.go_to_line(5)
        window.click("Checklist")
        window.click("No", index=1)
        window.click("Write a Note on What Is Wrong…")
        window.type("Off by one")
        window.press("Escape")
        window.expect("ring.c:5 · Off by one")
        self.assertEqual(self.notes("line", "question"), [(5, 2)])
        window.screenshot("checklist-note")

    def test_the_menus_move_a_note_and_link_it(self):
        window = self.start("--checklist", "c")
        window.press("n")
        window.type("Stale")
        window.click("Note on ring.c:1")
        window.choose_from_menu("Move to the Whole File")
        window.click("Checklist", within=window.field("Note").parent.parent)
        window.choose_from_menu("3. ")
        self.expect_notes("path line question", ("src/ring.c", None, 3))
        window.click("Delete the note")
        self.expect_notes("text")

    def test_typos_reach_the_author(self):
        window = self.start()
        self.on("note add", "src/ring.c:14", "Misspelt", "--kind", "typo")
        self.on("submit")
        window.press("alt+4")
        window.expect("Misspelt")


if __name__ == "__main__":
    harness.main()
