"""Redaction, verification, and backups."""

import subprocess

from harness import AUTHOR, main
from steps import TEAM, Steps, pick
from team import BRANCH, Team

SECRET = "zqxjkvhunter2"


class Redaction(Team):
    def setUp(self):
        super().setUp()
        self.begin(meeting=True)
        _, self.author, self.reader, self.scribe = self.everyone()

    def purge(self):
        """As the manual has it."""
        self.git("clone", "-q", "--branch", BRANCH, str(self.remote), "purge", cwd=self.home)
        fresh = self.git("commit-tree", "-m", "Purge", "HEAD^{tree}", cwd=self.home / "purge")
        self.git("push", "-q", "--force-with-lease", "origin", f"{fresh}:{BRANCH}", cwd=self.home / "purge")
        self.in_remote("gc", "-q", "--prune=now")

    def assert_gone(self):
        self.assertNotIn(SECRET.encode(), self.all_of_the_remote())
        for desk in self.desks:
            for piece in SECRET, SECRET[:3]:
                self.assertNotIn(piece.encode(), desk.database.read_bytes())
            (mirror,) = desk.home.glob(".cache/fagan/*.git")
            self.assertNotIn(SECRET.encode(), subprocess.check_output(
                ["git", "--git-dir", mirror, "cat-file", "--batch-all-objects", "--batch"]))

    def test_a_note_and_the_defect_that_was_made_of_it(self):
        (note,) = self.reader.submit(f"The password is {SECRET}")
        self.assert_agreement()
        self.author.refused("Only its writer", "redact", self.key, note, "--reason", "Mine now")
        self.reader.on("redact", note[:8], "--reason", "A password")
        self.reader.sync()
        self.scribe.on("defect accept", note)  # who has not heard yet
        self.scribe.sync()
        self.purge()
        self.assert_agreement()
        self.assert_gone()
        shown = self.desk(AUTHOR).show()
        self.assertEqual(pick(shown["notes"] + shown["defects"], "text"), [("[removed]",)] * 2)
        self.assertEqual(pick(shown["redactions"], "by", "reason"), [("reader@example.org", "A password")])

    def test_a_document_of_a_closed_record(self):
        (self.home / "keys.txt").write_text(SECRET)
        self.moderator.on("attach", self.home / "keys.txt")
        self.moderator.on("verdict", "accept")
        self.moderator.on("advance")
        closing = self.moderator.on("report", "--format", "text").split("Closing hash")[1].split()[0]
        self.assert_agreement()
        self.reader.fagan("backup", self.home / "old.db")
        before = self.tip()
        self.moderator.on("redact", "keys.txt", "--reason", "Attached by mistake")
        self.moderator.sync()
        self.in_remote("update-ref", f"refs/heads/{BRANCH}", before)
        self.moderator.sync()
        self.purge()
        self.reader.fagan("restore", self.home / "old.db")
        self.assert_agreement()
        self.assert_gone()
        newcomer = self.desk(AUTHOR)
        newcomer.refused("was redacted", "document", self.key, "keys.txt")
        newcomer.fagan("verify", "--expect", closing)
        self.assertRegex(newcomer.on("report", "--format", "text"), "keys.txt” +Attached by mistake +Moderator")

    def test_by_its_words_wherever_they_are(self):
        (note,) = self.scribe.submit("Harmless")
        self.scribe.on("note reject", note, "--reason", f"Log in with {SECRET}")
        self.scribe.on("defect log", "-", "--severity", "minor", f"{SECRET} is weak")
        self.scribe.refused("holds those words", "redact", self.key, "--containing", "none", "--reason", "x")
        self.scribe.on("redact", "--containing", SECRET, "--reason", "A password")
        self.assert_agreement()
        self.assert_gone()
        self.assertEqual(self.reader.texts(), ["Harmless"])

    def test_the_same_file_elsewhere_is_pointed_out_and_stays(self):
        other = self.moderator.fagan("plan", "--title", "Other", *TEAM, "README")
        self.moderator.on("attach", "README")
        self.assertIn(other[:8], self.moderator.tells("redact", self.key, "README", "--reason", "Wrong file"))
        self.assert_agreement()
        self.assertIn("A parser.", self.reader.fagan("source", other))


class Keeping(Steps):
    def setUp(self):
        super().setUp()
        self.to_rework()
        self.backup = self.home / "backup.db"

    def test_verify_finds_each_kind_of_damage(self):
        whole = self.database.read_bytes()
        self.assertIn("are sound", self.run_fagan("verify").stderr)
        for statement, cause, mendable in (
                ("UPDATE defects SET state = 'verified'", "table defects", True),
                ("UPDATE inspections SET confers = 'inspected'", "table inspections", True),
                ("DELETE FROM participants WHERE roles = 'scribe'", "table participants", True),
                ("INSERT INTO findings_index (rowid, words) VALUES (99, 'stray')", "search index", True),
                ("UPDATE materials SET bytes = x'00'", "does not match its hash", False),
                ("DELETE FROM materials", "which is missing", False),
                ("DELETE FROM entries WHERE rowid = 2", "an entry is missing", False),
                ("DELETE FROM entries WHERE rowid = (SELECT max(rowid) FROM entries)", "table inspections", True)):
            with self.subTest(statement):
                self.database.write_bytes(whole)
                self.sql(statement)
                self.refused(cause, "verify")
                self.assertEqual(self.run_fagan("verify", "--repair").returncode == 0, mendable)

    def test_verify_in_another_time_zone(self):
        self.to_preparation("--at", "2090-03-01T23:30:00+01:00", "--minutes", "60")
        self.env["TZ"] = "Pacific/Kiritimati"
        self.fagan("verify")

    def test_a_backup_replaces_only_a_backup(self):
        self.refused("no backup of these records", "backup", "README")
        self.refused("no backup of these records", "backup", str(self.database))
        self.refused("No such file", "backup", "nowhere/backup.db")
        self.fagan("backup", str(self.backup))
        self.fagan("backup", str(self.backup))
        self.assertEqual(self.backup.stat().st_mode & 0o777, 0o600)

    def test_restore_after_damage_or_loss(self):
        self.fagan("backup", str(self.backup))
        report = self.on("report")
        self.database.write_bytes(b"Not a database. " * 100)
        self.refused("fagan restore", "list")
        self.fagan("restore", str(self.backup))
        self.assertEqual(self.on("report"), report)
        self.env["XDG_DATA_HOME"] = str(self.home / "new-disk")
        self.fagan("restore", str(self.backup))
        self.assertEqual(self.on("report"), report)

    def test_restore_refuses_what_is_no_backup_of_this_project(self):
        self.fagan("backup", str(self.backup))
        self.refused("There is no file", "restore", "nothing.db")
        self.refused("is no backup", "restore", "README")
        (self.home / "half.db").write_bytes(self.backup.read_bytes()[:50000])
        self.refused("is damaged", "restore", str(self.home / "half.db"))
        other = self.home / "other"
        self.git("init", "-q", str(other))
        self.refused("another project", "restore", str(self.backup), cwd=other)


main()
