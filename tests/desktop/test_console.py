"""The meeting console under quick keys, refusals and other kinds of inspection."""

import harness
from desktop import text_of
from harness import MODERATOR, READER, SCRIBE
from test_meeting import Room


class Console(Room):
    def test_undo_goes_all_the_way_back(self):
        self.prepare()
        self.on("meeting start")
        window = self.enter()
        window.press("--delay", 0, *"n p a s 3 m x Delete n a Left u".split())
        window.press("--delay", 0, *["z"] * 8, "ctrl+z", "l")
        window.type("Still listening\r")
        self.expect_defects("label text", ("D5", "Still listening"))  # D1 and D2 each came back once
        self.assertEqual(self.states(), ["open"] * 8)

    def test_quick_keys_act_on_the_right_notes(self):
        self.prepare([(READER, line, "minor", f"Note {line}") for line in range(1, 25)])
        self.on("meeting start")
        window = self.enter()
        window.press("--delay", 0, *"a s x a".split() * 8)
        self.expect_defects("text severity", *[
            pair for line in range(1, 25, 3)
            for pair in ((f"Note {line}", "major"), (f"Note {line + 2}", "minor"))])

    def test_others_follow_but_cannot_log(self):
        self.prepare()
        self.on("meeting start")
        window = self.enter()
        window.act_as("Reader")
        window.expect("Scribe keeps the log")
        window.press("n", "a", "Right")
        window.expect("Note 2 of 8")
        self.assertEqual(self.states(), ["open"] * 8)

    def test_a_walkthrough_needs_no_preparation(self):
        self.plan("--kind", "walkthrough", "--author", MODERATOR, "--scribe", SCRIBE)
        window = self.enter()
        window.expect("Is Everyone Ready?")
        self.assertFalse(window.shows("submitted"))
        self.form("b", "Start the Meeting")
        self.send()
        window.expect("Read on with Space")
        window.type(" lThe header is not needed.\r")
        self.expect_defects("line finders", (12, []))

    def test_a_desk_check_has_no_meeting(self):
        self.plan("--kind", "desk-check", "--author", MODERATOR)
        self.write(MODERATOR, 5, "major", "One too many")
        self.on("submit")
        window = self.enter()
        window.expect("One too many")
        self.assertFalse(window.shows("Begin") or window.shows("Verdict") or window.shows("name of"))
        window.press("a")
        self.expect_defects("text", ("One too many",))

    def test_a_defect_is_edited_and_becomes_a_question(self):
        self.prepare()
        self.on("meeting start")
        window = self.enter()
        window.press("n", "a", "e")
        window.dialog("Edit D1")
        window.expect("In the name of Scribe, the scribe.")
        window.fill("Text", "<b>Better</b> & %s")
        self.send()
        window.expect("D1 · <b>Better</b> & %s")
        window.press("z")
        self.expect_defects("text", ("A full ring takes one more item.",))
        window.press("q")
        window.wait("the question's form", lambda: "Question" in window.top().name)

    def test_a_refusal_keeps_what_was_typed(self):
        self.prepare()
        self.on("meeting start")
        window = self.enter()
        window.type("nrIt is checked")
        window.expect("Enter records it")
        self.on("defect accept", self.fagan_json("agenda", self.key)[0]["id"], actor=SCRIBE)
        window.expect("7 to go")
        window.press("Return")
        window.expect("is part of D1 already")
        self.assertEqual(text_of(window.field("Reason")), "It is checked")
        self.assertEqual(self.states(), ["D1"] + ["open"] * 7)

    def test_a_fast_pace_is_pointed_out(self):
        self.prepare([])
        self.on("meeting start")
        self.on("meeting end", "--minutes", "5", "--place", "src/ring.c:22")
        self.on("meeting start")
        window = self.enter()
        window.expect("an hour, plan 125")
        window.expect("Above 200 lines an hour")
        window.screenshot("meeting-7-pace")


if __name__ == "__main__":
    harness.main()
