"""Bookings, clashes, the calendar and one's work."""

from datetime import date, datetime, timedelta, timezone

from harness import AUTHOR, INSPECTOR, MODERATOR, READER, SCRIBE, main
from steps import OVERRIDE, Steps, pick

OTHERS = ("--author", "a@example.org", "--moderator", "m@example.org", "--reader", "r@example.org",
          "--scribe", "s@example.org")


class Scheduling(Steps):
    def book(self, at, *options, **how):
        return self.tells("schedule", "--at", at, "--minutes", "60", *options, **how)

    def calendar(self, *options):
        return self.fagan_json("calendar", *options)

    def work(self, actor=None):
        return pick(self.fagan_json("work", actor=actor), "task", "due", "overdue")

    def book_elsewhere(self, at):
        """Another team's inspection, which shares only INSPECTOR."""
        return self.fagan("plan", "--title", "Lexer", *OTHERS, "--inspector", INSPECTOR.upper(), "src",
                          "--at", at, "--minutes", "60", actor="m@example.org")

    def test_time_is_said_back(self):
        self.env["TZ"] = "America/New_York"
        self.plan()
        self.assertIn("Wednesday 1 March 2090, 10:00 +01:00 (04:00 here), for 1 h.",
                      self.book("March 1, 2090 10am Europe/Paris"))
        self.assertIn("has passed", self.book("yesterday 10:00"))
        self.assertEqual(self.on("schedule", "--at", "1.7.2090 10.30"), "3")
        self.assertEqual(pick(self.calendar(), "at", "minutes"),
                         [("2090-03-01T10:00:00+01:00", 60), ("2090-07-01T10:30:00-04:00", 15)])
        self.assertIn("2090-03-01 04:00–05:00", self.fagan("calendar"))
        self.refused("Wednesday 1 February 2090, or Monday 2 January 2090",
                     "schedule", self.key, "--at", "01/02/2090 10:00")
        self.refused("needs its date and time", "schedule", self.key)

    def test_move_cancel_and_restore(self):
        self.plan()
        self.book("2090-03-01 10:00", "--place", "Room 2")
        self.on("schedule", "--move", "1", "--at", "2090-03-02 10:00")
        moved = [("2090-03-02T10:00:00+00:00", 60, "Room 2")]
        self.assertEqual(pick(self.calendar(), "at", "minutes", "place"), moved)
        self.refused("Only the moderator", "unschedule", self.key, "1", actor=READER)
        self.refused("no booking 2", "unschedule", self.key, "2")
        self.refused("no booking x", "schedule", self.key, "--move", "x")
        self.refused("stays one", "schedule", self.key, "--move", "1", "--overview")
        self.on("unschedule", "1")
        self.assertEqual(self.calendar(), [])
        self.refused("cancelled already", "unschedule", self.key, "1")
        self.on("schedule", "--move", "1")
        self.assertEqual(pick(self.calendar(), "at", "minutes", "place"), moved)
        self.on("schedule", "--move", "1", "--place", "-")
        self.assertIsNone(self.calendar()[0]["place"])

    def test_clash_names_who_what_and_when(self):
        other = self.book_elsewhere("2090-03-01 10:00")
        self.plan("--inspector", INSPECTOR)
        self.assertIn(f"Inspector is double-booked: the meeting of “Lexer” ({other[:8]}) is on "
                      "2090-03-01, 10:00–11:00.", self.book("2090-03-01 11:30 +01:00"))
        self.assertEqual(pick(self.calendar(), "title", "clash"), [("Lexer", True), ("Parser", True)])
        self.assertEqual(pick(self.calendar("--person", READER), "title", "clash"), [("Parser", False)])
        self.assertIn("is double-booked", self.fagan("work", actor=INSPECTOR))
        self.assertNotIn("double-booked", self.book("2090-03-01 11:00", "--move", "1"))
        self.assertIn("are double-booked: booking 1 of this inspection", self.book("2090-03-01 11:59"))

    def test_clash_comes_with_a_new_inspector(self):
        self.book_elsewhere("2090-03-01 10:00")
        self.plan("--at", "2090-03-01 10:00")
        told = self.tells("roles", "--inspector", INSPECTOR)
        self.assertIn("Inspector is double-booked", told)
        self.assertIn("A new invitation replaces the old one", told)

    def test_clash_over_midnight_and_in_a_plan(self):
        self.book_elsewhere("2090-03-01 23:30")
        self.assertIn("double-booked", self.run_fagan(
            "plan", "--title", "Again", *OTHERS, "src", "--at", "2090-03-02 00:15",
            actor="m@example.org").stderr)
        self.assertEqual(pick(self.calendar("--from", "2090-03-02"), "title", "clash"), [("Again", True)])
        self.assertEqual(pick(self.calendar("--until", "2090-03-01"), "title", "clash"), [("Lexer", True)])

    def test_who_does_not_clash(self):
        other = self.book_elsewhere("2090-03-01 10:00")

        def clash_ends(end):
            self.to_meeting("--optional", INSPECTOR)
            self.assertIn("double-booked", self.book("2090-03-01 10:00"))
            end()
            self.assertNotIn(True, [event["clash"] for event in self.calendar()])
            if self.show()["phase"] == "meeting":
                self.on("cancel", "--reason", "Done")

        clash_ends(lambda: self.on("absent", INSPECTOR))
        clash_ends(lambda: self.on("roles", "--remove", INSPECTOR))
        clash_ends(lambda: (self.on("verdict", "accept"), self.on("advance")))
        clash_ends(lambda: self.fagan("cancel", other, "--reason", "No", actor="m@example.org"))

    def test_desk_check_has_no_meeting(self):
        plan = ("plan", "--kind", "desk-check", "--title", "Alone", "src")
        self.refused("no meeting to book", *plan, "--at", "tomorrow 10:00")
        self.refused("no meeting to book", "schedule", self.fagan(*plan), "--at", "tomorrow 10:00")

    def test_practice_does_not_clash(self):
        self.key = self.fagan("practice", "src")
        for _ in range(2):
            self.assertNotIn("double-booked", self.book("2090-03-01 10:00", actor="moderator"))

    def test_work_follows_the_inspection(self):
        self.assertEqual(self.work(), [])
        self.plan()
        self.assertEqual(self.work(), [("start preparation", None, False)])
        first, second = "2090-03-01T10:00:00+00:00", "2090-03-02T10:00:00+00:00"
        self.book(second)
        self.book(first)
        self.on("advance")
        attend = [("attend the meeting", at, False) for at in (first, second)]
        self.assertEqual(self.work(READER), [("read the code, write notes and submit", first, False), *attend])
        self.assertEqual(self.work(AUTHOR), attend)
        self.on("submit", "--minutes", "10", actor=READER)
        self.assertEqual(self.work(READER), attend)
        self.book("2020-03-01 10:00", "--move", "2")
        self.assertEqual([overdue for _, _, overdue in self.work(SCRIBE)], [True, False])
        self.on("advance", *OVERRIDE)
        self.assertEqual(self.work(MODERATOR)[0], ("start the meeting", "2020-03-01T10:00:00+00:00", True))
        self.on("cancel", "--reason", "Rewritten")
        self.assertEqual((self.work(), self.calendar("--all")), ([], []))

    def test_rework_is_due(self):
        self.to_rework()
        began = datetime.fromisoformat(self.sql(
            "SELECT bytes ->> 'time' FROM (SELECT CAST(bytes AS TEXT) AS bytes FROM entries"
            " ORDER BY rowid DESC LIMIT 1)")[0][0])
        due = (began + timedelta(days=7)).date().isoformat()
        self.assertEqual(pick(self.calendar(), "kind", "at"), [("due", due)])
        self.assertEqual([row[1:] for row in self.work(AUTHOR)], [(due, False)])
        self.assertIn("Sunday 1 March 2020, which has passed", self.tells("due", "1 March 2020"))
        self.assertEqual([row[1:] for row in self.work(AUTHOR)], [("2020-03-01", True)])
        self.on("due", "tomorrow")
        ((_, day, overdue),) = self.work(AUTHOR)
        self.assertEqual((date.fromisoformat(day) >= datetime.now(timezone.utc).date(), overdue), (True, False))
        self.refused("ambiguous", "due", self.key, "3/4/2090")
        self.refused("Only the moderator", "due", self.key, "tomorrow", actor=AUTHOR)

    def test_policy_may_set_no_day(self):
        self.configure("[policy]", "rework_days = 0")
        self.to_rework()
        self.assertEqual((self.calendar(), self.work(AUTHOR)[0][1]), ([], None))

    def test_bad_listings(self):
        self.refused("is not a date", "calendar", "--from", "soon")
        self.refused("is after the last", "calendar", "--from", "2090-03-02", "--until", "2090-03-01")
        self.refused("not one person", "calendar", "--person", "someone")


main()
