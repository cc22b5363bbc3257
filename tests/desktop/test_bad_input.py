"""What the window says to bad input, and that it changes and loses nothing."""

import sqlite3

import harness
import sample
from desktop import Desktop, text_of
from harness import AUTHOR, READER


class BadInput(Desktop):
    def test_not_a_repository(self):
        sample.commit_project(self)
        folder = self.home / "a <b> & c"
        folder.mkdir()
        window = self.open_window(folder)
        window.expect("a <b> & c")
        window.expect("git repository")
        window.click("Choose a Folder…")
        window.dialog("Open a Repository")
        window.choose_file(self.repo, "Open")
        window.dialog("project – Fagan")
        window.expect("4 functions")

    def test_no_commits_then_no_c_then_c(self):
        window = self.open_window()
        window.expect("no commits")
        self.commit({"README": "Nothing yet.\n"})
        window.expect("There are no C or C++ files")
        self.commit({"a.c": "int a(void) { return 1; }\n", "b.c": "int b;".encode("utf-16")})
        window.expect_functions("a")
        window.expect("1 file not fully measured")

    def test_unknown_revision(self):
        head = sample.commit_project(self)
        window = self.open_window()
        window.expect(f"HEAD · {head[:8]}")
        window.click("HEAD")
        window.fill("Revision", "nowhere")
        window.press("Return")
        window.expect("“nowhere”")
        window.click("HEAD")
        window.fill("Revision", "main")
        window.press("Return")
        window.expect("4 functions")

    def check_unreadable_records(self, spoil, cause):
        sample.commit_project(self)
        self.fagan("practice")
        [records] = self.home.glob(".local/share/fagan/*.db")
        spoil(records)
        before = records.read_bytes()
        window = self.open_window()
        window.expect(cause)
        window.click_text("Inspections")
        window.expect("The Records Cannot Be Read")
        window.expect(cause)
        self.assertEqual(window.close(), 0)
        self.assertEqual(records.read_bytes(), before)

    def test_damaged_records(self):
        self.check_unreadable_records(lambda file: file.write_bytes(b"junk" * 2000), "damaged")

    def test_newer_records(self):
        def spoil(file):
            database = sqlite3.connect(file)
            database.execute("PRAGMA user_version = 99")
            database.close()
        self.check_unreadable_records(spoil, "newer Fagan")

    def test_a_refused_plan_keeps_what_was_typed(self):
        sample.commit_project(self)
        window = self.open_window()
        window.expect("4 functions")
        window.point_at(window.rows()[0].tick)
        window.click("Plan an Inspection…")
        window.dialog("Plan an Inspection")
        window.click("Plan")
        window.expect("Name the reader.")
        window.fill("Reader", READER)
        window.fill("Scribe", AUTHOR)
        window.fill("Moderator", AUTHOR)
        window.click("Plan")
        window.expect("The author cannot moderate")
        self.assertFalse(window.shows("may override"))
        window.fill("Moderator", READER)
        window.click("Plan")
        window.expect("The author is also the scribe")
        window.screenshot("gate")
        self.assertEqual(self.fagan_json("list"), [])
        window.fill("Reason for the override", "A team of two")
        window.confirm("Plan")
        window.expect("Acting as Reader")
        record = self.fagan_json("show", self.fagan_json("list")[0]["id"])
        self.assertEqual({departure["reason"] for departure in record["departures"]}, {"A team of two"})

    def test_wrong_phase_and_wrong_role_say_so(self):
        sample.commit_project(self)
        inspection = self.fagan("practice")
        window = self.open_inspection("Practice inspection")
        window.click("Code")
        window.expect("You can write notes only in the preparation or meeting phase")
        self.fagan("advance", inspection, actor="moderator")
        self.fagan("advance", inspection, "--override", "Nobody came", actor="moderator")
        window.click("Start the Meeting…")
        window.dialog("Start the Meeting")
        window.confirm("Start")
        window.act_as("Practice author")
        window.expect("Practice scribe keeps the log")

    def test_long_files_in_quick_succession(self):
        body = "".join(f"int f{i}(int a)\n{{\n    return a + {i};\n}}\n" for i in range(500))
        self.commit({f"{name}.c": f"{body}int {name}(int a) {{ return a ? 1 : 0; }}\n" for name in "xyz"})
        window = self.open_window()
        window.expect("1503 functions")
        window.click("Complexity")
        window.wait("that order", lambda: window.rows()[0].name == "x")
        window.point_at(window.rows()[0].cell)
        window.press("--delay", 120, *["Down", "Down", "Up", "Up"] * 5, "Down")
        window.wait("the last file", lambda: "int y(" in text_of(window.field("Source")))
        bar = window.field("Source").parent[2][0].queryValue()
        window.wait("its end", lambda: bar.currentValue > 0.9 * bar.maximumValue > 10000)
        self.assertEqual(window.close(), 0)

    def test_line_numbers_survive_encodings(self):
        text = b"\xef\xbb\xbf/* caf\xe9 */\r\nint one(int a)\r\n{\r\n  return a ? 1 : 2;\r\n}\r\n"
        self.commit({"odd.c": text})
        inspection = self.fagan("practice")
        self.fagan("advance", inspection, actor="moderator")
        window = self.open_inspection("Practice inspection")
        window.expect("odd.c:2-5")
        self.assertEqual(text_of(window.field("As inspected")).split("\n"),
                         ["/* caf\ufffd */", "int one(int a)", "{", "  return a ? 1 : 2;", "}"])


if __name__ == "__main__":
    harness.main()
