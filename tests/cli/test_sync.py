"""Sharing the records through a remote, and what may happen to a desktop or to the remote."""

import os
import pty
import shutil
import subprocess
import time

from harness import AUTHOR, MODERATOR, READER, SCRIBE, main
from steps import OVERRIDE, TEAM, pick
from team import BRANCH, Team


class Joining(Team):
    def test_a_colleague_sees_the_inspection_and_its_frozen_source(self):
        reader = self.desk(READER, join=False)
        moderator = self.desk(MODERATOR, join=False)
        (moderator.repo / "src/new.c").write_text("int unpublished(void) { return 1; }\n")
        self.git("add", "-A", cwd=moderator.repo)
        self.git("commit", "-qm", "Not pushed", cwd=moderator.repo)
        self.key = moderator.fagan("plan", "--title", "New", *TEAM, "src/new.c", "--attach", "README")
        moderator.on("advance")
        told = moderator.join()
        self.assertRegex(told, f"through “{self.remote}”(.|\n)*1 inspection: 3 entries.* 2 frozen")
        self.assertIn("needs you to read the code", reader.join())
        self.assertIn("unpublished", reader.on("source"))
        self.assertEqual(reader.on("document", "README"), "A parser.")
        self.assertNotIn("will be shared", reader.join())
        self.assert_agreement()

    def test_nothing_is_sent_without_a_url_or_a_yes(self):
        moderator = self.desk(MODERATOR, join=False)
        moderator.fagan("plan", "--title", "Parser", *TEAM, "src")
        moderator.refused("not shared yet", "sync")
        moderator.refused("git init --bare", "sync", self.home / "typo.git")
        self.assertIn("1 inspection", moderator.tells("sync", self.remote, "--dry-run"))
        self.assertIn("this clone's code", moderator.tells("sync", self.repo, "--dry-run"))
        for answer, status in (b"\n", 1), (b"y\n", 0):
            self.assertEqual(self.tip(), "")
            ours, theirs = pty.openpty()
            os.write(ours, answer)
            self.assertEqual(subprocess.run([os.environ["FAGAN"], "sync", "../../records.git"], stdin=theirs,
                                            stderr=theirs, cwd=moderator.repo, env=moderator.env).returncode, status)
            os.close(ours), os.close(theirs)
        self.assertNotEqual(self.tip(), "")

    def test_another_projects_remote_is_refused_before_anything_is_sent(self):
        self.begin()
        before = self.all_of_the_remote()
        self.git("checkout", "-q", "--orphan", "other")
        self.commit({"other.c": "int other;\n"})
        self.git("branch", "-q", "-D", "main")
        stranger = self.desk(MODERATOR, join=False)
        stranger.refused("another project", "sync", self.remote)
        stranger.fagan("plan", "--title", "Other", *TEAM, "other.c")
        stranger.refused("another project", "sync", self.remote)
        self.git("init", "-q", "--bare", str(self.home / "own.git"))
        stranger.tells("sync", self.home / "own.git")
        stranger.refused("another project", "sync", self.remote)
        self.assertEqual(self.all_of_the_remote(), before)
        self.assertEqual(pick(stranger.json("list"), "title"), [("Other",)])
        self.assertIn("own.git", stranger.tells("remote"))

    def test_two_who_planned_before_their_first_sync(self):
        self.begin()
        author = self.desk(AUTHOR, join=False)
        author.fagan("plan", "--title", "Header", *TEAM, "src/parse.h")
        author.fagan("waive", "src/parse.c:clamp", "--reason", "Trivial")
        author.join()
        self.assert_agreement()
        self.assertEqual(len(self.moderator.json("list")), 2)
        self.assertEqual(pick(self.moderator.json("waivers"), "reason"), [("Trivial",)])

    def test_drafts_and_practice_never_leave(self):
        self.begin("--checklist", "c")
        reader = self.desk(READER)
        reader.submit("Said aloud")
        reader.note("Half a thought")
        reader.fagan("practice", "README")
        reader.sync()
        self.git("--git-dir", str(self.remote), "update-ref", "-d", f"refs/heads/{BRANCH}")
        reader.sync()
        self.assertIn(b"Said aloud", self.all_of_the_remote())
        for private in b"Half a thought", b"Practice inspection", b"A parser.":
            self.assertNotIn(private, self.all_of_the_remote())
        self.assertNotIn("Half a thought", reader.on("report") + reader.on("report", "--format", "json"))
        self.assertEqual(self.desk(SCRIBE).texts(), [])

    def test_saved_submitted_and_shared(self):
        self.begin()
        reader = self.desk(READER)
        reader.note("A note")
        states = [reader.show()["notes"][0]["sharing"]]
        self.assertIn("fagan sync", reader.tells("submit", self.key))
        states.append(reader.show()["notes"][0]["sharing"])
        self.assertIn("2 entries are yet to be sent", reader.tells("remote"))
        reader.sync()
        self.assertEqual([*states, reader.show()["notes"][0]["sharing"]], ["saved", "submitted", "shared"])

    def test_a_stick_carries_work_between_two_remotes(self):
        moderator, stick = self.begin(), self.home / "stick.git"
        self.git("init", "-q", "--bare", str(stick))
        moderator.tells("sync", stick)
        lab = self.desk(READER, join=False)
        lab.tells("sync", stick)
        lab.submit("From the lab")
        stick.rename(self.home / "pocket")
        lab.refused("the next sync will send it", "sync")
        (self.home / "pocket").rename(stick)
        lab.sync()
        moderator.sync()
        moderator.join()
        self.assertIn(b"From the lab", self.all_of_the_remote())

    def test_a_remote_that_hangs_or_asks_is_given_up(self):
        moderator = self.begin()
        moderator.env.update(GIT_SSH_COMMAND="sleep 100 #", GIT_SSH_VARIANT="simple", FAGAN_SYNC_TIMEOUT="1")
        started = time.monotonic()
        told = moderator.refused("No answer came", "sync", "ssh://me:hunter2@records.invalid/r.git")
        self.assertNotIn("hunter2", told)
        self.assertLess(time.monotonic() - started, 60)
        moderator.env["GIT_SSH_COMMAND"] = "read password </dev/tty #"
        moderator.refused("cannot be reached", "sync", "ssh://records.invalid/r.git")
        self.assertIn("Up to date", moderator.sync())

    def test_a_remote_that_refuses_the_push_says_why(self):
        moderator = self.begin()
        hook = self.remote / "hooks/pre-receive"
        hook.write_text("#!/bin/sh\necho Read-only today >&2\nexit 1\n")
        hook.chmod(0o755)
        moderator.submit("Kept")
        moderator.refused("Read-only today", "sync")
        hook.unlink()
        self.assertIn("sent 2", moderator.sync())

    def test_five_desktops_push_at_once(self):
        self.begin(meeting=True)
        desks = [*self.everyone(), self.desk(READER)]
        for number, desk in enumerate(desks):
            desk.note(f"Note {number}")
            desk.on("submit", "--minutes", str(number + 1))
        for process in [desk.start("sync") for desk in desks]:
            self.assertEqual(process.wait(), 0, process.communicate()[1])
        self.assertEqual(self.desk(AUTHOR).texts(), [f"Note {number}" for number in range(5)])


class Mishaps(Team):
    def setUp(self):
        super().setUp()
        self.begin(meeting=True)
        self.reader = self.desk(READER)
        self.early = self.tip()

    def assert_notes(self, *texts):
        self.assert_agreement()
        self.assertEqual(self.desk(SCRIBE).texts(), list(texts))

    def test_a_copied_data_folder_doubles_nothing(self):
        self.reader.note("Before the copy")
        laptop = self.desk(READER, join=False)
        shutil.copytree(self.reader.data, laptop.data)
        laptop.env["TZ"] = "Asia/Tokyo"
        self.reader.submit()
        laptop.submit()
        laptop.sync()
        self.assert_notes("Before the copy")
        self.assertEqual([p["minutes"] for p in self.moderator.show()["participants"] if p["submitted"]], [10])
        self.assertEqual({row["kind"] for row in self.moderator.asides()}, {"repeat"})

    def test_a_restored_backup_catches_up(self):
        reader, backup = self.reader, self.home / "backup.db"
        reader.note("Then a draft")
        edited = reader.note("First wording")
        reader.fagan("backup", backup)
        reader.on("note edit", edited, "--text", "Second wording")
        reader.submit()
        reader.sync()
        reader.submit("Never shared")
        kept = reader.tells("restore", backup).split("“")[-1].split("”")[0]
        self.assertEqual(pick(reader.show()["notes"], "state"), [("draft",), ("draft",)])
        reader.sync()
        self.assertEqual(sorted(pick(reader.show()["notes"], "text", "state")),
                         [("First wording", "draft"), ("Second wording", "open"), ("Then a draft", "open")])
        reader.fagan("restore", kept)
        self.assert_notes("Never shared", "Second wording", "Then a draft")

    def test_a_restored_backup_keeps_to_the_remote_of_today(self):
        moderator = self.begin()
        moderator.fagan("backup", self.home / "backup")
        self.git("init", "-q", "--bare", str(self.home / "new.git"))
        moderator.tells("sync", self.home / "new.git")
        moderator.submit("Since")
        moderator.sync()
        self.assertIn("new.git", moderator.tells("restore", self.home / "backup"))
        moderator.sync()
        self.assertEqual(moderator.texts(), ["Since"])
        moderator.fagan("remote", "forget")
        moderator.fagan("restore", self.home / "backup")
        moderator.refused("not shared", "sync")

    def test_a_url_that_fails_is_not_kept(self):
        moderator = self.desk(MODERATOR, join=False)
        for url in ".", ".git":
            moderator.refused("this clone itself", "sync", url)
        self.assertNotIn("next sync", moderator.refused("not kept", "sync", self.home))

    def test_a_deleted_clone_or_cache_loses_nothing(self):
        self.reader.submit("Not shared yet")
        shutil.rmtree(self.reader.repo)
        shutil.rmtree(self.reader.home / ".cache")
        self.reader.repo = self.reader.home / "again"
        self.git("clone", "-q", str(self.repo), str(self.reader.repo))
        self.assert_notes("Not shared yet")

    def test_a_damaged_cache_is_made_anew(self):
        self.reader.env["LANGUAGE"] = "de"  # which git speaks
        for number, pattern in enumerate(("objects/??/*", "refs/heads/*", "HEAD")):
            for path in self.reader.home.glob(f".cache/fagan/*.git/{pattern}"):
                path.chmod(0o600)
                path.write_bytes(b"")
            self.reader.submit(f"Note {number}")
            self.reader.sync()
        self.assert_notes("Note 0", "Note 1", "Note 2")

    def test_what_was_shared_survives_the_desktop(self):
        self.reader.submit("Shared")
        self.reader.sync()
        shutil.rmtree(self.desks.pop().home)
        self.desks.append(self.moderator)
        self.assert_notes("Shared")

    def test_a_rewound_remote_is_mended_by_one_sync(self):
        self.reader.submit("Shared")
        self.reader.sync()
        self.in_remote("update-ref", f"refs/heads/{BRANCH}", self.early)
        self.moderator.submit("Meanwhile")
        self.moderator.sync()
        self.reader.sync()
        self.assertEqual(self.desk(AUTHOR).texts(), ["Meanwhile", "Shared"])

    def test_an_emptied_remote_is_filled_again(self):
        self.reader.submit("Shared")
        self.reader.sync()
        self.moderator.sync()
        whole = self.files()
        shutil.rmtree(self.remote)
        self.git("init", "-q", "--bare", str(self.remote))
        self.moderator.sync()
        self.reader.sync()
        self.assertEqual(self.files(), whole)
        self.tamper(dict.fromkeys(whole))
        self.reader.sync()
        self.assertEqual(self.files(), whole)
        self.in_remote("update-ref", "-d", f"refs/heads/{BRANCH}")
        self.desk(AUTHOR)  # who knows nothing, and comes first
        self.assert_notes("Shared")

    def test_a_forks_records_are_another_projects(self):
        fork, theirs = self.desk(MODERATOR, join=False), self.home / "fork.git"
        self.git("init", "-q", "--bare", str(theirs))
        fork.fagan("plan", "--title", "Of the fork", *TEAM, "src")
        fork.tells("sync", theirs)
        fork.refused("another project", "sync", self.remote)
        fork.fagan("remote", "forget")
        fork.refused("not shared yet", "sync")
        fork.join()
        self.assertEqual(len(fork.json("list")), 2)


class Settling(Team):
    def test_late_notes_wait_for_the_moderator(self):
        moderator = self.begin()
        reader = self.desk(READER)
        reader.submit("Found on the train")
        moderator.on("advance", *OVERRIDE)
        moderator.sync()
        self.assertIn("2 entries are late", reader.sync())
        self.assertIn("needs you to settle", moderator.sync())
        self.assertEqual(moderator.texts(), [])
        self.assertIn("Found on the train", moderator.on("show"))
        reader.refused("Only the moderator", "settle", "apply", self.key, "--all")
        moderator.on("settle apply", "--all")
        self.assert_agreement()
        self.assertEqual(reader.texts(), ["Found on the train"])
        self.assertEqual(pick(reader.asides(), "kind", "outcome"), [("late", "Applied")] * 2)

    def test_two_of_one_label_and_two_edits(self):
        moderator = self.begin(meeting=True)
        scribe, laptop = self.desk(SCRIBE), self.desk(SCRIBE)
        scribe.on("defect log", "src/parse.c:7", "--severity", "minor", "Agreed")
        self.assert_agreement()
        for desk, words in (scribe, "Here"), (laptop, "There"):
            desk.on("defect amend", "D1", "--text", words)
            self.assertEqual(desk.on("defect log", "src/parse.c:8", "--severity", "major", words), "D2")
        self.assert_agreement()
        self.assertEqual(pick(moderator.show()["defects"], "label"), [("D1",), ("D2a",), ("D2b",)])
        scribe.refused("Add its letter", "defect", "amend", self.key, "D2", "--text", "Which?")
        conflict, twin = moderator.asides()
        self.assertEqual((conflict["kind"], twin["kind"]), ("conflict", "twin"))
        moderator.on("verdict", "rework")
        moderator.refused("2 late or conflicting entries", "advance", self.key)
        moderator.on("settle apply", conflict["id"][:8])
        moderator.on("settle dismiss", twin["id"], "--reason", "The same defect")
        moderator.on("advance")
        self.assert_agreement()
        self.assertEqual(pick(laptop.show()["defects"], "label"), [("D1",), ("D2a",)])
        self.assertIn(laptop.show()["defects"][0]["text"], conflict["text"])

    def test_a_rejection_that_an_acceptance_did_not_see_is_shown_in_either_order(self):
        moderator = self.begin(meeting=True)
        notes = moderator.submit("One", "Two")
        moderator.sync()
        scribe, laptop = self.desk(SCRIBE), self.desk(SCRIBE)
        for note, ahead in zip(notes, (scribe, laptop)):
            ahead.submit()  # which puts its next entry later in the order
            scribe.on("defect accept", note)
            laptop.on("note reject", note, "--reason", "As designed")
            self.assert_agreement()
        self.assertEqual(len(moderator.show()["defects"]), 2)
        self.assertEqual([(row["kind"], "As designed" in row["text"]) for row in moderator.asides()], [("conflict", True)] * 2)
        moderator.on("settle apply", "--all")
        self.assertEqual(pick(moderator.show()["notes"], "state"), [("rejected",)] * 2)

    def test_an_applied_amendment_changes_only_what_it_changed(self):
        moderator = self.begin(meeting=True)
        scribe, laptop = self.desk(SCRIBE), self.desk(SCRIBE)
        scribe.on("defect log", "src/parse.c:7", "--severity", "major", "Agreed")
        self.assert_agreement()
        scribe.on("defect amend", "D1", "--text", "Reworded", "--type", "logic")
        laptop.on("defect amend", "D1", "--severity", "minor", "--place", "src/parse.c:8")
        self.assert_agreement()
        moderator.on("settle apply", "--all")
        self.assertEqual(pick(moderator.show()["defects"], "text", "type", "severity", "line"), [("Reworded", "logic", "minor", 8)])

    def test_only_a_close_replaces_a_close(self):
        moderator = self.begin(meeting=True)
        laptop = self.desk(MODERATOR)
        laptop.on("cancel", "--reason", "Dropped")
        moderator.on("verdict", "accept")
        moderator.on("advance")
        self.assert_agreement()
        moderator.refused("by name", "settle", "apply", self.key, "--all")
        moderator.refused("The record is closed", "settle", "apply", self.key, moderator.asides()[0]["id"])
        moderator.on("settle dismiss", "--all")
        self.assertEqual(moderator.show()["phase"], "closed")

    def test_two_closes(self):
        moderator = self.begin(meeting=True)
        laptop = self.desk(MODERATOR)
        self.remote.rename(self.home / "away")
        laptop.submit()
        for desk, verdict in (moderator, "accept"), (laptop, "accept"):
            desk.on("verdict", verdict)
            self.assertIn("There was no sync", desk.tells("advance", self.key))
        hashes = [desk.on("report", "--format", "text").split("Closing hash")[1].split()[0] for desk in self.desks]
        (self.home / "away").rename(self.remote)
        self.assert_agreement()
        self.assertEqual(laptop.json("rank", "src/parse.c")[0]["status"], "never")
        laptop.refused("another close stands", "verify", "--expect", hashes[1])
        (close,) = [row["id"] for row in laptop.asides() if row["kind"] == "conflict"]
        laptop.on("settle apply", close)
        self.assert_agreement()
        moderator.fagan("verify", "--expect", hashes[1])
        self.assertIn(("parse", "inspected"), pick(moderator.json("rank"), "function", "status"))

    def test_a_close_syncs_first_and_says_who_is_silent(self):
        moderator = self.begin()
        _, author, reader, scribe = self.everyone()
        moderator.on("advance", *OVERRIDE)
        moderator.on("verdict", "accept")
        moderator.sync()
        author.sync()
        reader.submit("Too late?")
        reader.sync()
        self.assertIn("Received 2", moderator.refused("not settled", "advance", self.key))
        moderator.on("settle dismiss", "--all")
        self.assertIn("began: Scribe.", moderator.tells("advance", self.key))
        closed = moderator.show()
        scribe.submit("After the close")
        self.assert_agreement()
        moderator.on("settle apply", "--all")
        after = moderator.show()
        self.assertEqual(pick(after["escapes"], "text"), [("After the close",)])
        for part in "notes", "defects", "participants", "statistics":
            self.assertEqual(after[part], closed[part])
        self.assertRegex(moderator.on("report", "--format", "text"), "Not heard from +Scribe")


main()
