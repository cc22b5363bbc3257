"""Invitations, as a parser that shares no code with libical reads them."""

import subprocess
from datetime import datetime, timedelta, timezone

from icalendar import Calendar

from harness import INSPECTOR, READER, main
from steps import Steps


class Invitations(Steps):
    def invitation(self, *options):
        """The method, and the events."""
        self.on("invite", "-o", "meeting.ics", *options)
        self.bytes = (self.repo / "meeting.ics").read_bytes()
        calendar = Calendar.from_ical(self.bytes)
        self.assertEqual([part.errors for part in calendar.walk() if part.errors], [])
        return calendar.get("METHOD"), calendar.walk("VEVENT")

    def state(self, *options):
        method, (event,) = self.invitation(*options)
        return event["UID"], method, event.get("STATUS"), event["SEQUENCE"]

    def test_request(self):
        self.plan("--optional", INSPECTOR, "--at", "2090-03-01 10:00", "--minutes", "90", "--place", "Room 2")
        method, (event,) = self.invitation()
        self.assertEqual((method, event["SUMMARY"], event["LOCATION"], event["ORGANIZER"]),
                         ("REQUEST", "Formal inspection: Parser", "Room 2", "mailto:moderator@example.org"))
        self.assertEqual({each.params["CN"]: each.params["ROLE"] for each in event["ATTENDEE"]},
                         {"Moderator": "CHAIR", "Author": "REQ-PARTICIPANT", "Reader": "REQ-PARTICIPANT",
                          "Scribe": "REQ-PARTICIPANT", "Inspector": "OPT-PARTICIPANT"})
        before = self.bytes
        self.on("advance")
        self.env["TZ"] = "Asia/Tokyo"
        self.invitation()
        self.assertEqual(self.bytes, before)
        self.assertEqual(self.on("report", "--format", "ics"), self.on("invite"))

    def test_zones_and_daylight_saving(self):
        self.plan("--at", "2090-03-01 10:00", "--minutes", "120")
        for zone, typed, utc in [("Europe/Berlin", "2037-03-28 10:00", (3, 28, 9, 0)),
                                 ("Europe/Berlin", "2037-03-29 01:30", (3, 29, 0, 30)),
                                 ("Europe/Berlin", "2037-03-29 10:00", (3, 29, 8, 0)),
                                 ("Europe/Berlin", "2037-03-20 10:00 America/New_York", (3, 20, 14, 0)),
                                 ("Australia/Adelaide", "2037-02-01 09:00", (1, 31, 22, 30))]:
            self.env["TZ"] = zone
            self.on("schedule", "--move", "1", "--at", typed)
            _, (event,) = self.invitation()
            start = datetime(2037, *utc, tzinfo=timezone.utc)
            self.assertEqual((event["DTSTART"].dt, event["DTEND"].dt), (start, start + timedelta(hours=2)))

    def test_each_replaces_the_last(self):
        self.plan("--inspector", INSPECTOR, "--at", "2090-03-01 10:00")
        uid, *first = self.state()
        self.assertEqual(first, ["REQUEST", "CONFIRMED", 0])
        self.on("schedule", "--move", "1", "--at", "2090-03-02 10:00")
        self.assertEqual(self.state(), (uid, "REQUEST", "CONFIRMED", 1))
        self.on("roles", "--remove", INSPECTOR)
        self.assertEqual(self.state("--for", READER), (uid, "REQUEST", "CONFIRMED", 2))
        self.assertNotIn(b"Inspector", self.bytes)
        self.assertEqual(self.state("--for", INSPECTOR), (uid, "CANCEL", None, 2))
        self.assertEqual(self.invitation("--for", INSPECTOR)[1][0]["ATTENDEE"], "mailto:inspector@example.org")
        self.on("unschedule", "1")
        self.assertEqual(self.state(), (uid, "CANCEL", "CANCELLED", 3))
        self.on("schedule", "--move", "1")
        self.assertEqual(self.state(), (uid, "REQUEST", "CONFIRMED", 4))
        self.on("cancel", "--reason", "Rewritten")
        self.assertEqual(self.state(), (uid, "CANCEL", "CANCELLED", 5))

    def test_several_bookings(self):
        self.plan("--at", "2090-03-02 10:00")
        self.on("schedule", "--overview", "--at", "2090-03-01 10:00")
        self.on("unschedule", "1")
        each = [self.state("--booking", number) for number in "12"]
        self.assertEqual([state[1:] for state in each], [("CANCEL", "CANCELLED", 1), ("REQUEST", "CONFIRMED", 0)])
        method, events = self.invitation()
        self.assertIsNone(method)
        self.assertEqual([(event["UID"], event["STATUS"], event["SEQUENCE"]) for event in events],
                         [(uid, *rest) for uid, _, *rest in each])
        self.assertNotEqual(each[0][0], each[1][0])
        self.assertEqual(events[1]["SUMMARY"], "Overview: Parser")

    def test_meeting_that_proved_needless(self):
        self.to_meeting("--at", "2090-03-02 10:00")
        self.on("schedule", "--at", "2090-03-01 10:00")
        self.on("verdict", "accept")
        self.assertIn("Booking 1, on 2090-03-02 10:00 UTC, is off.", self.tells("advance"))
        self.assertEqual([self.state("--booking", number)[1:] for number in "12"],
                         [("CANCEL", "CANCELLED", 1), ("REQUEST", "CONFIRMED", 0)])
        self.assertEqual([event["booking"] for event in self.fagan_json("calendar")], [2])

    def test_text_stays_text(self):
        title = "Größe; a, b: " + "日本語" * 40
        place = "Room\nEND:VEVENT\nATTENDEE:mailto:stranger@example.org"
        self.plan("--inspector", 'Second "Inspector"; ROLE=CHAIR: x, y <über?x@example.org>',
                  "--at", "2090-03-01 10:00", "--place", place + "\x1b\r", title=title)
        _, (event,) = self.invitation()
        self.assertEqual((event["SUMMARY"], event["LOCATION"].strip()), ("Formal inspection: " + title, place))
        last = event["ATTENDEE"][-1]
        self.assertEqual((len(event["ATTENDEE"]), last, last.params["ROLE"]),
                         (5, "mailto:%C3%BCber%3Fx@example.org", "REQ-PARTICIPANT"))
        for line in self.bytes.split(b"\r\n"):
            self.assertLessEqual(len(line), 75)
            self.assertNotRegex(line.decode(), r"[\x00-\x1f]")

    def test_refusals(self):
        self.plan()
        self.refused("No meeting is booked", "invite", self.key)
        self.on("schedule", "--at", "2090-03-01 10:00")
        self.refused("no booking 2", "invite", self.key, "--booking", "2")
        self.refused("never taken part", "invite", self.key, "--for", INSPECTOR)
        self.refused("No such file", "invite", self.key, "-o", "nowhere/meeting.ics")

    def test_libical_is_not_loaded_at_the_start(self):
        self.assertNotIn("libical", subprocess.check_output(["ldd", self.env["FAGAN"]], text=True))


main()
