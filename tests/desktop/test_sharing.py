"""The window on one desktop of a team."""

import threading
from concurrent.futures import ThreadPoolExecutor

from gi.repository import Gio, GLib

import harness
from desktop import Window
from harness import AUTHOR, MODERATOR, READER, SCRIBE
from steps import OVERRIDE, TEAM, pick
from team import Team

NOTIFICATIONS = """<node><interface name="org.freedesktop.Notifications"><method name="Notify">
%s<arg type="u" direction="out"/></method></interface></node>""" % "".join(
    f'<arg type="{kind}" direction="in"/>' for kind in "s u s s s as a{sv} i".split())


def serve_notifications():
    """Stands in for the desktop's daemon, and returns the list that it fills with (title, body)."""
    seen, ready = [], threading.Event()

    def notify(bus, sender, path, interface, method, arguments, call):
        seen.append(arguments.unpack()[3:5])
        call.return_value(GLib.Variant("(u)", (len(seen),)))

    def serve():
        context = GLib.MainContext()
        context.push_thread_default()
        bus = Gio.bus_get_sync(Gio.BusType.SESSION)
        bus.register_object("/org/freedesktop/Notifications", Gio.DBusNodeInfo.new_for_xml(NOTIFICATIONS).interfaces[0], notify)
        Gio.bus_own_name_on_connection(bus, "org.freedesktop.Notifications", 0, lambda *_: ready.set(), None)
        GLib.MainLoop(context).run()

    threading.Thread(target=serve, daemon=True).start()
    assert ready.wait(30)
    return seen


class Sharing(Team):
    def open(self, desk, title=None):
        window = Window(desk.repo, desk.env)
        self.addCleanup(window.kill)
        if title:
            window.click_text("Inspections")
            window.click_text(title)
            window.expect("Planning")
        return window

    def expect_shared(self, window, words):
        window.wait(f"“{words}” in the remote", lambda: words.encode() in self.all_of_the_remote())

    def test_joining_preparing_and_working_offline(self):
        notifications = serve_notifications()
        self.begin()
        window = self.open(self.desk(READER, join=False))
        window.click_text("Team")
        window.expect("On this desktop only")
        window.fill("The URL of the remote", str(self.home / "typo"))
        window.click("Share…")
        window.expect("There is no repository at")
        window.fill("The URL of the remote", str(self.remote))
        window.click("Share…")
        window.expect("Drafts and practice never leave")
        window.screenshot("sharing-1-notice")
        window.confirm("Share")
        window.expect("The last sync was at")
        window.wait("a notification", lambda: notifications == [("Parser", "You are to read the code, write notes and submit.")])

        window.click_text("Inspections")
        window.click_text("Parser")
        window.field("As inspected")
        self.remote.rename(self.home / "away")
        window.press("n")
        window.type("On the train")
        window.press("Escape")
        window.expect("Saved here")
        window.click("Submit…")
        window.dialog("Submit Your Preparation")
        window.confirm("Submit")
        window.expect("Offline")
        window.expect("Submitted")
        window.screenshot("sharing-2-offline")
        (self.home / "away").rename(self.remote)
        window.click("Offline")
        window.wait("the note and the button to say so", lambda: window.texts().count("Shared") == 2)
        self.expect_shared(window, "On the train")

    def test_the_log_grows_while_commands_write_too(self):
        moderator = self.begin(meeting=True)
        moderator.on("meeting start")
        moderator.sync()
        scribe, reader = self.desk(SCRIBE), self.desk(READER)
        window = self.open(reader, "Parser")
        scribe.on("defect log", "src/parse.c:7", "--severity", "major", "Seen from afar")
        scribe.sync()
        window.expect("Seen from afar")
        window.expect("Open · shared")
        window.screenshot("sharing-3-meeting")

        window.press("alt+2")
        window.field("As inspected")
        with ThreadPoolExecutor(3) as pool:
            commands = [pool.submit(lambda n=n: (reader.note(f"Command {n}"), reader.sync())) for n in range(6)]
            for number in range(3):
                window.press("n")
                window.type(f"Window {number}")
                window.press("Escape")
            for command in commands:
                command.result()
        window.wait("all nine", lambda: len(reader.texts()) == 9 and reader.texts()[-1] == "Window 2")
        reader.on("submit")
        self.assertEqual(window.close(), 0)  # which sends what is left
        self.assertEqual(self.desk(AUTHOR).texts(), [f"Command {n}" for n in range(6)] + [f"Window {n}" for n in range(3)])

    def test_a_remote_that_hangs_holds_nothing_up(self):
        moderator = self.begin()
        moderator.sql("UPDATE remote SET url = 'ssh://records.invalid/r.git'")
        moderator.env.update(GIT_SSH_COMMAND=f"touch {self.home}/called; sleep 100 #", GIT_SSH_VARIANT="simple")
        window = self.open(moderator, "Parser")
        window.wait("the call", (self.home / "called").exists)
        window.field("As inspected")
        window.press("n")
        window.type("Meanwhile")
        window.expect("Saved")
        self.assertEqual(window.close(), 0)
        self.assertEqual(moderator.texts(), ["Meanwhile"])

    def test_settling_redacting_and_closing(self):
        moderator = self.begin()
        reader = self.desk(READER)
        reader.submit("The password is hunter2", "Off the point")
        moderator.on("advance", *OVERRIDE)
        reader.sync()
        window = self.open(moderator, "Parser")
        window.expect("3 entries are late or in conflict, for you to settle.")
        window.expect("Off the point")
        window.screenshot("sharing-4-settling")
        window.click("Dismiss…", index=1)
        window.dialog("Dismiss the Entry")
        window.confirm("Dismiss")
        window.expect("2 entries are late")
        window.click("Apply All")
        window.expect_gone("To be settled")
        self.assertEqual(moderator.texts(), ["The password is hunter2"])

        window.click("More steps")
        window.choose_from_menu("Redact")
        window.dialog("Redact")
        window.fill("Words", "hunter2")
        window.fill("Reason", "A password")
        window.expect("This would remove the whole of a note by Reader.")
        window.screenshot("sharing-5-redact")
        window.confirm("Remove for Good")
        window.expect("A password")
        self.assertEqual(moderator.texts(), ["[removed]"])

        moderator.fagan("--as", SCRIBE, "note", "reject", self.key, moderator.show()["notes"][0]["id"], "--reason", "Gone")
        moderator.on("verdict", "accept")
        window.click("Close the Inspection")
        window.dialog("Close the Inspection")
        window.expect("Synced just now. Not heard from since the meeting phase began: Author, Reader and Scribe.")
        window.screenshot("sharing-6-close")
        window.confirm("Seal the Record")
        self.expect_shared(window, '"unheard"')

    def test_signers_and_the_care_of_the_records(self):
        moderator = self.begin()
        moderator.make_key()
        key = self.desk(READER).make_key()
        self.tamper({"notes.txt": b"x"})
        window = self.open(moderator)
        window.press("ctrl+9")
        window.expect("It is no part of Fagan's records.")
        window.click("Require Signatures…")
        window.dialog("Require Signatures")
        window.confirm("Require")
        window.click("Add a Signer…")
        window.dialog("Add a Signer")
        window.fill("Person", READER)
        window.fill("Public key", open(key).read().strip())
        window.confirm("Add")
        window.expect(f"{MODERATOR} · keeper")
        self.expect_shared(window, "add-signer")
        window.find("Verify", "push button").queryAction().doAction(0)
        window.expect("The records are sound")
        window.screenshot("sharing-7-team")

        window.find("Back Up…", "push button").queryAction().doAction(0)
        window.dialog("Back Up the Records")
        window.choose_file(self.home / "backup", "Back Up")
        window.expect("Wrote the backup")
        window.click("Stop Sharing…")
        window.dialog("Stop Sharing")
        window.confirm("Stop")
        window.expect("On this desktop only")
        moderator.fagan("plan", "--title", "After the backup", *TEAM, "src")
        window.find("Restore…", "push button").queryAction().doAction(0)
        window.dialog("Choose a Backup")
        window.open_file(self.home / "backup", "Choose")
        window.dialog("Restore the Records")
        window.confirm("Restore")
        window.expect("Restored the records")
        self.assertEqual(pick(moderator.json("list"), "title"), [("Parser",)])


if __name__ == "__main__":
    harness.main()
