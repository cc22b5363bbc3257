"""Finding an inspection, a note or a defect again."""

import harness
import sample
from desktop import Desktop
from harness import AUTHOR, MODERATOR, READER, SCRIBE


class Finding(Desktop):
    def plan(self, title):
        return self.fagan("plan", "--title", title, "--author", AUTHOR, "--moderator", MODERATOR,
                          "--reader", READER, "--scribe", SCRIBE, "src/ring.c")

    def test_the_filter_and_the_search(self):
        sample.commit_project(self)
        self.plan("Another look")
        key = self.plan("The ring")
        self.fagan("advance", key)
        self.fagan("advance", key, "--override", "No time")
        for line, text in (5, "A full ring overflows"), (14, "The loop overshoots"):
            self.fagan("defect", "log", key, f"src/ring.c:{line}", "--severity", "major", text, actor=SCRIBE)
        window = self.open_window()
        window.click_text("Inspections")
        window.expect("Another look")
        window.press("ctrl+f")
        window.type("meeting")
        window.expect_gone("Another look")
        window.expect("The ring")

        window.click_text("Search")
        window.expect("Type words")
        window.type("oversh")
        window.expect("D2 · src/ring.c:14")
        window.expect_gone("A full ring")
        window.screenshot("search")
        window.press("Return")
        window.expect("D2: ")
        window.click("Code")
        window.point_at(window.field("As inspected"))
        window.press("alt+Left")
        window.expect("D2 · src/ring.c:14")


if __name__ == "__main__":
    harness.main()
