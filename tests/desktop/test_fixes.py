"""The Fixes tab: from the author's commits to a second round and an escaped defect."""

import harness
import sample
from desktop import Desktop, text_of
from harness import AUTHOR, MODERATOR, READER, SCRIBE

PUSH_FIXED = sample.RING.replace("count > ring", "count >= ring")
DEFECTS = ((5, "major", "A full ring takes one more item, and overwrites the oldest."),
           (14, "major", "The loop reads one item too many."),
           (16, "minor", "Negative values can be pushed, but never found."))


class Fixes(Desktop):
    def setUp(self):
        super().setUp()
        sample.commit_project(self)
        self.key = self.fagan("plan", "--title", "The ring", "--author", AUTHOR, "--moderator", MODERATOR,
                              "--reader", READER, "--scribe", SCRIBE, "src/ring.c")
        for _ in range(2):
            self.on("advance", "--override", "No time")
        for line, severity, text in DEFECTS:
            self.on("defect log", f"src/ring.c:{line}", "--severity", severity, text, actor=SCRIBE)
        self.on("verdict", "rework")
        self.on("advance")

    def on(self, command, *arguments, **options):
        return self.fagan(*command.split(), self.key, *arguments, **options)

    def test_a_fix_that_is_not_pulled_says_so(self):
        self.on("defect fix", "D1", "--commit", self.commit({"src/ring.c": PUSH_FIXED}), actor=AUTHOR)
        self.git("reset", "-q", "--hard", "HEAD~")
        window = self.open_inspection("The ring")
        window.click_text(DEFECTS[0][2])
        window.expect("Your HEAD does not have this fix")

    def states(self):
        return [defect["state"] for defect in self.fagan_json("show", self.key)["defects"]]

    def test_the_author_sees_head_and_marks_several_fixed(self):
        window = self.open_inspection("The ring")
        window.click("Act as Author")
        window.expect("D1 · ring.c:5")
        self.git("mv", "src/ring.c", "src/queue.c")
        self.commit({"src/queue.c": "/* A queue. */\n\n" + PUSH_FIXED}, "Refuse a push when full (D1)")
        window.expect("D1 · queue.c:7")
        window.expect("New commits mention D1.")
        window.screenshot("fixes-author")
        window.click("Mark It Fixed")
        window.expect("1 of 3 fixed")

        self.commit({"src/queue.c": "/* A queue. */\n\n" + sample.FIXED_RING}, "Stop at the count")
        fix = self.commit({"src/queue.c": sample.FIXED_RING.replace("value >= 0 && ", "")}, "Fix D2 and D3")
        self.commit({"README": "Later work.\n"})
        window.expect("New commits mention D2 and D3.")
        window.expect("D2: The loop")
        window.press("n")
        window.expect("D3: Negative")
        window.press("p", "f")
        window.dialog("Mark D2 Fixed")
        window.wait("the best commit", lambda: text_of(window.field("Commit")) == fix[:12])
        window.expect("It mentions D2")
        window.screenshot("fixes-form")
        window.confirm("Mark Fixed")
        window.expect("3 of 3 fixed")

    def test_code_that_is_gone_stays_in_view(self):
        start, end = sample.RING.index("int ring_push"), sample.RING.index("int ring_find")
        self.commit({"src/ring.c": sample.RING[:start] + sample.RING[end:]})
        window = self.open_inspection("The ring")
        window.expect("This code was not found again")
        window.expect("D2 · ring.c:5")
        self.assertEqual(text_of(window.field("As inspected")), sample.RING.rstrip())

    def test_verify_by_keys_then_a_second_round(self):
        fix = self.commit({"src/ring.c": PUSH_FIXED.replace("count == 0", "count <= 0")
                           .replace("value >= 0 && ", "")}, "Keep within the ring")
        self.on("defect fix", "D1", "D2", "D3", "--commit", fix, actor=AUTHOR)
        self.on("advance")
        window = self.open_inspection("The ring")
        window.expect("Rework changed 3 of 22 lines: 13.6%.")
        self.assertIn("-     if (ring->count > ring->size)\n+     if (ring->count >= ring->size)\n",
                      text_of(window.field("Changes in the rework")))
        window.screenshot("fixes-verify")
        window.press("c")
        self.assertEqual(text_of(window.field("As inspected")), sample.RING.rstrip())
        window.press("c", "c", "v")
        window.expect("Verified D1.")
        window.click("Undo")
        window.expect("0 of 3 verified")
        window.expect("D1: A full")
        window.press("j")
        window.expect("nearer to other defects")
        window.screenshot("fixes-doubt")
        window.press("d")
        window.dialog("Defer D2")
        window.type("Not in this release\tRING-7")
        window.confirm("Defer")
        for label, verified in (("D3", 0), ("D1", 1)):
            window.expect(f"{label}: ")
            window.expect(f"{verified} of 2 verified")
            window.press("v")
        window.expect("An edit that belongs to no defect: 1 line removed and 1 added in ring_empty()")
        self.assertEqual(self.states(), ["verified", "deferred", "verified"])
        window.screenshot("fixes-stray")

        window.click("Plan a Second Round…")
        window.dialog("Plan a Second Round")
        window.screenshot("fixes-round")
        window.confirm("Plan")
        window.expect("The ring, round 2")
        window.press("alt+4")
        window.expect(f"Inspection {self.key[:8]} as D2")
        window.expect("Not in this release · Ticket RING-7")
        window.screenshot("fixes-carried")

    def test_an_escape_becomes_a_question(self):
        self.on("advance")
        self.on("advance", "--override", "No time")
        self.commit({"src/ring.c": "/* A ring. */\n\n" + sample.RING})
        window = self.open_inspection("The ring")
        window.press("alt+4")
        window.click("Link an Escaped Defect…")
        window.dialog("Link an Escaped Defect")
        window.type("A size of 0 divides by zero.\tsrc/ring.c:9")
        window.screenshot("fixes-escape-form")
        window.confirm("Link")
        window.expect("E1: A size of 0")
        window.expect("E1 · ring.c:7")
        window.screenshot("fixes-escape")
        main = window.top().name
        window.press("q")
        window.wait("the question's form", lambda: window.top().name != main)


if __name__ == "__main__":
    harness.main()
