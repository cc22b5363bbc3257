"""The manual's screenshots that are not the tutorial's. scripts/screenshots runs this."""

import os

from desktop import Desktop
from harness import main


class Pictures(Desktop):
    def test_demo(self):
        window = self.open_demo()
        for keys, words, name in [("ctrl+4", "Mon", "calendar"), ("ctrl+6", "Defect density", "trends")]:
            window.press(keys)
            window.expect(words)
            window.screenshot(name)
        window.press("ctrl+2")
        window.click_text("Framing")
        window.expect("Read On")
        window.press("n", "space")
        window.screenshot("meeting")

    def test_curl(self):
        window = self.open_window(os.environ["CURL"])
        window.wait("the history", lambda: "this year" in window.rows()[0].why)
        for row in (0, 1):
            window.point_at(window.rows()[row].tick)
        window.expect("2 functions")
        window.screenshot("priorities")
        window.click("Map")
        window.expect("below average")
        window.screenshot("map")


main()
