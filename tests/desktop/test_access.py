"""A tour of every page, tab and main dialog on a small screen: all fits, and every control has a name.
That is 1024x600; or with GDK_SCALE=2 and FAGAN_SCREEN=1920x1080, a usual one at 200%."""

import os

from desktop import Desktop, unnamed_controls
from harness import main

PAGES = [("Inspections", "Framing"), ("Work", "Retransmission"), ("Calendar", "Mon"), ("Search", "Type words"),
         ("Trends", "Defect density"), ("Checklists", "Security"), ("Policy", "Largest inspection"), ("Team", "Sharing")]


class Tour(Desktop):
    def look(self, name):
        self.window.screenshot(f"tour-{name}")
        size = self.window.wait("a size", self.window.size)
        self.faults += [f"{name}: {control}" for control in self.window.wait(
            "the walk", lambda: unnamed_controls(self.window.top()))]
        if any(length > int(most) for length, most in zip(size, os.environ["FAGAN_SCREEN"].split("x"))):
            self.faults.append(f"{name}: it is {size}")

    def look_at_dialog(self, title):
        window = self.window
        window.wait(f"“{title}”", lambda: window.top().name == title)
        self.look(title.replace(" ", "-"))
        window.press("Escape")
        window.wait("the dialog to close", lambda: window.top().name != title)

    def tour_priorities(self, window):
        window.expect("Add the beacon")
        self.look("priorities")
        window.click("Explain")
        window.find("Paths", "toggle button", "push button")
        self.look("explain")
        window.click("Explain")
        window.click("Map")
        window.expect("below average")
        self.look("map")
        window.press("ctrl+n")
        self.look_at_dialog("Plan an Inspection")

    def tour_inspection(self, window, title, tabs):
        window.press("ctrl+2")
        window.fill("Filter the inspections", title)
        window.expect_gone("The battery gauge")
        window.click_text(title)
        window.find("Summary", "page tab")
        for number, words in tabs:
            window.press(f"alt+{number}")
            window.expect(words)
            self.look(f"{title.split()[-1]}-{number}")

    def test_everything_fits_and_has_a_name(self):
        self.faults = []
        self.window = window = self.open_demo(shared=True)
        self.tour_priorities(window)
        for number, (name, words) in enumerate(PAGES, 2):
            window.press(f"ctrl+{number}")
            window.expect(words)
            self.look(name)
        for action, title in [("preferences", "Preferences"), ("shortcuts", "Keyboard Shortcuts"), ("about", "About")]:
            window.act(f"win.{action}")
            self.look_at_dialog(title)
        self.tour_inspection(window, "The queue, for two cores", [(1, "Planning")])
        self.tour_inspection(window, "Retransmission", [(2, "link.c")])
        window.press("m")
        window.expect("Note on")
        self.look("note")
        self.tour_inspection(window, "Framing", [(3, "Read On")])
        self.tour_inspection(window, "Reading the configuration", [(4, "verified")])
        self.tour_inspection(window, "The frame queue", [(1, "Closed")])
        window.act("win.welcome")
        window.expect("Recent Projects")
        self.look("welcome")
        self.assertEqual(self.faults, [], "\n".join(self.faults))


main()
