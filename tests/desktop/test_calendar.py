"""The calendar, one's work, and the forms that book, in the real window."""

from datetime import datetime, timedelta, timezone

import pyatspi

from desktop import Desktop, text_of, walk
from harness import AUTHOR, INSPECTOR, MODERATOR, READER, SCRIBE, main
from sample import commit_project

TEAM = ("--author", AUTHOR, "--moderator", MODERATOR, "--reader", READER, "--scribe", SCRIBE)
OVERRIDE = ("--override", "No time")


class Calendar(Desktop):
    def setUp(self):
        super().setUp()
        commit_project(self)
        self.today = datetime.now(timezone.utc).date()

    def day(self, ahead):
        return self.today + timedelta(days=ahead)

    def said(self, ahead):
        return f"{self.day(ahead):%A %-d %B %Y}"

    def plan(self, title, *options):
        return self.fagan("plan", "--title", title, *TEAM, *options, "src/ring.c")

    def book(self, key, ahead, time, *options):
        self.fagan("schedule", key, "--at", f"{self.day(ahead)} {time}", "--minutes", "60", *options)

    def fill_the_week(self):
        ring = self.plan("Ring <b>buffer</b> & wrap", "--inspector", INSPECTOR)
        self.book(ring, 1, "09:00", "--overview")
        self.book(ring, 2, "10:00", "--place", "Room 2")
        search = self.plan("Search")
        self.book(search, 2, "10:30")
        self.fagan("advance", search)
        for hour in (9, 11, 13, 15):
            self.book(search, 9, f"{hour}:00")
        late = self.plan("Start-up")
        for step in (["advance"], ["advance", *OVERRIDE]):
            self.fagan(*step, late)
        self.fagan("defect", "log", late, "src/ring.c:5", "--severity", "major", "Overrun", actor=SCRIBE)
        self.fagan("verdict", late, "rework")
        self.fagan("advance", late)
        self.fagan("due", late, "yesterday")
        return ring

    def take_step(self, window, action):
        def perform():
            for node in walk(window.top()):
                try:
                    actions = node.queryAction()
                except NotImplementedError:
                    continue
                for i in range(actions.nActions):
                    if actions.getName(i) == action:
                        return actions.doAction(i)
        window.wait(action, perform)

    def bookings(self):
        return [(event["kind"], event["at"][:16], event["place"]) for event in self.fagan_json("calendar")]

    def test_month_by_keyboard(self):
        ring = self.fill_the_week()
        window = self.open_window()
        window.click_text("Calendar")
        window.click(f"{self.said(0)}, today")
        window.expect(f"Next: {self.day(1):%-d %B}")
        window.press("Escape", "Right", "Right")
        window.find(f"{self.said(2)}, 2 events, with a clash", "push button")
        window.expect("are double-booked: the meeting of “Search”")
        window.expect("Ring <b>buffer</b> & wrap")
        window.screenshot("calendar")
        window.press("Next", "Next", "Next")
        window.expect("Nothing on this day, or after it.")
        window.press("Home", "Left")
        window.expect("Rework due")
        window.press("Right", "Right", "Return", "Tab", "Return")
        window.dialog("Save the Invitation")
        window.choose_file(self.home / "overview.ics", "Save")
        window.expect("Wrote the invitation")
        self.assertEqual((self.home / "overview.ics").read_text().strip(),
                         self.fagan("invite", ring, "--booking", "1"))
        self.book(ring, 1, "15:00", "--move", "1")
        window.expect("15:00–16:00")
        window.click("Open")
        window.expect("Acting as Moderator")

    def test_work(self):
        window = self.open_window()
        window.click_text("My Work")
        window.expect("Nothing Is Waiting")
        self.fill_the_week()
        window.expect(f"By {self.said(1)}, 09:00")
        window.expect("Attend the meeting: Room 2")
        window.expect("Moderator is double-booked")
        window.screenshot("work")
        window.click("Whose Work")
        window.choose_from_menu("Author")
        window.expect("Overdue")
        window.click_text("Start-up")
        window.expect("Acting as Author")

    def test_book_move_and_call_off(self):
        self.book(self.plan("Search"), 2, "10:30")
        self.plan("Ring")
        other = self.bookings()
        window = self.open_inspection("Ring")
        self.take_step(window, "step.schedule")
        window.dialog("Book a Meeting")
        window.type("3/4/2090 10:00")
        window.expect("is ambiguous")
        window.fill("When", "in 2 days 10.30")
        window.expect(f"{self.said(2)}, 10:30 UTC")
        window.expect("are double-booked")
        window.screenshot("booking")
        window.fill("When", "in 2 days noon")
        window.expect_gone("double-booked")
        window.fill("Where", "Room 2")
        window.click("The author presents the code first")
        window.confirm("Book")
        self.assertEqual(self.bookings(), [*other, ("overview", f"{self.day(2)}T12:00", "Room 2")])

        def choose_the_booking():
            self.take_step(window, "step.schedule")
            window.dialog("Book a Meeting")
            window.press("shift+Tab", "shift+Tab", "Return")
            window.wait("the list", lambda: any(node.getRole() == pyatspi.ROLE_LIST for node in walk(window.top())))
            window.press("Down", "Return")
            window.find("Call It _Off", "push button")

        choose_the_booking()
        self.assertEqual(text_of(window.field("Where")), "Room 2")
        window.screenshot("moving")
        window.fill("When", "in 3 days 2pm")
        window.fill("Where", "")
        window.confirm("Book")
        moved = [*other, ("overview", f"{self.day(3)}T14:00", None)]
        self.assertEqual(self.bookings(), moved)
        choose_the_booking()
        window.confirm("Call It _Off")
        window.expect("Cancelled the booking")
        self.assertEqual(self.bookings(), other)
        window.click("Undo")
        window.wait("the booking to be back", lambda: self.bookings() == moved)

    def test_due_date_and_invitation(self):
        key = self.plan("Ring")
        self.book(key, 1, "10:00")
        self.book(key, 2, "10:00")
        window = self.open_inspection("Ring")
        self.take_step(window, "step.invitation")
        window.expect("Which Invitation?")
        window.screenshot("invitation")
        window.click_text("Save As…")
        window.dialog("Save the Invitation")
        window.choose_file(self.home / "first.ics", "Save")
        window.expect("Wrote the invitation")
        self.assertIn("METHOD:REQUEST", (self.home / "first.ics").read_text())
        self.fagan("advance", key)
        self.fagan("advance", key, *OVERRIDE)
        self.take_step(window, "step.due")
        window.dialog("Set the Due Date")
        window.type("in 10 days")
        window.expect(self.said(10))
        window.confirm("Set")
        self.assertEqual(self.bookings()[-1], ("due", str(self.day(10)), None))


main()
