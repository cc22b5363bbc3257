"""The pane that explains a function, in Priorities, preparation and the meeting."""
import pathlib

import harness
from desktop import xdotool
from preparing import Preparing

EXAMPLES = pathlib.Path(__file__).parent.parent / "fixtures/whitebox"


class Explaining(Preparing):
    def setUp(self):
        super().setUp()
        self.commit({name: (EXAMPLES / name).read_text() for name in ("tens.c", "anomalies.c")})

    def test_a_path_is_walked_and_noted(self):
        window = self.start(scope=("tens.c:p",))
        window.press("F9")
        window.expect("= 5 by conditions, and 4 by decisions")
        window.click_text("Paths")
        window.click_text("Path 2: 4T 6T 9F")
        for _ in range(4):
            window.click("Next Step")
        self.expect_cursor_on("break;")
        window.screenshot("explain-path")
        window.click_text("Data")
        window.expect("No anomalies")
        self.put_cursor_in(" y + 20")
        window.expect("defined on 2, 10, 12")
        window.click_text("Cases")
        window.click_text("T gives true (MC/DC)")
        window.press("Return", "Escape")
        window.wait("the note", lambda: self.notes("text"))
        self.assertIn("Decision on line 4: x > 10. T gives true", self.notes("text")[0][0])

    def test_findings_are_imported_and_a_graph_is_exported(self):
        found, picture = self.repo.parent / "found.xml", self.repo.parent / "p.svg"
        found.write_text('<results><cppcheck/><error id="odd" severity="style" msg="Odd test">'
                         '<location file="tens.c" line="6"/></error></results>')
        window = self.start(scope=("tens.c:p",))
        window.press("F9")
        window.expect("by conditions")
        window.click("Export…")
        window.dialog("Export the Graph")
        window.click("Choose a File…")
        window.choose_file(picture, "Export")
        window.wait("the picture", lambda: picture.exists() and "x == 10" in picture.read_text())
        window.click_text("Findings")
        window.click("Import…")
        window.open_file(found, "Import")
        window.click_text("Odd test")
        self.expect_cursor_on("x == 10")

    def test_a_short_file_is_shown_from_its_top(self):
        window = self.start(scope=("tens.c:p",))
        window.expect("13 code lines")
        xdotool("sleep", 1, "mousemove", 600, 190, "click", 1)
        self.expect_cursor_on("{")

    def test_an_anomaly_is_logged_in_the_meeting(self):
        self.plan(scope=("anomalies.c:ur",))
        self.on("advance", "--override", "A trial")
        self.on("meeting start", "--override", "A trial")
        window = self.open_inspection("Ring")
        window.press("alt+3")
        window.click_text("Explain")
        window.click_text("Data")
        window.click_text("ur: “v”, declared on line 40, can be read on line 43 before it has a value.")
        window.screenshot("explain-meeting")
        window.press("Return")
        window.dialog("Log a Defect")
        window.confirm("Log")
        self.assertEqual([(row["line"], row["text"][:3]) for row in self.fagan_json("show", self.key)["defects"]],
                         [(43, "ur:")])

    def test_what_cannot_be_explained_leaves_the_window_working(self):
        for result in "abc":
            self.commit({"big.c": "int big(int a, int b, int c)\n{\n" + "if (a & 1) a--; " * 499
                                  + f"return {result};\n}}\n"}, "Fix it")
        window = self.open_window()
        window.point_at(window.wait("its row", lambda: [r for r in window.rows() if r.name == "big"])[0].cell)
        window.click_text("Explain")
        window.expect("draws graphs only up to")
        window.point_at(next(row for row in window.rows() if row.name != "big").cell)
        window.expect_gone("draws graphs only up to")
        window.expect("by conditions")


harness.main()
