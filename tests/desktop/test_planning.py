"""Planning each kind of inspection in the window."""

import harness
import sample
from desktop import Desktop, walk, xdotool
from harness import AUTHOR, INSPECTOR, READER, SCRIBE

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
        window.click("Attach…")
        window.dialog("Attach Documents")
        window.open_file(self.write(name, text), "Attach")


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


if __name__ == "__main__":
    harness.main()
