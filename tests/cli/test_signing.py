"""Proof of who wrote what."""

import json
import subprocess

from harness import AUTHOR, MODERATOR, READER, SCRIBE, main
from steps import OVERRIDE, TEAM, pick
from team import Team, cite


class Signing(Team):
    def setUp(self):
        super().setUp()
        self.begin(meeting=True)
        self.reader, self.scribe = self.desk(READER), self.desk(SCRIBE)
        self.keys = {desk: desk.make_key() for desk in self.desks}

    def start(self):
        self.moderator.sync()
        self.moderator.fagan("signers", "start")
        self.moderator.fagan("signers", "add", READER, self.keys[self.reader])
        self.moderator.fagan("signers", "add", SCRIBE, open(self.keys[self.scribe]).read())
        self.moderator.sync()

    def sync_all(self):
        for desk in self.desks:
            desk.sync()

    def test_names_are_claims_until_they_are_signed(self):
        self.reader.submit("Before")
        self.reader.sync()
        self.assertIn("As claimed", self.reader.on("report"))
        self.start()
        self.assertIn("entries are signed", self.reader.sync())
        self.reader.submit("After", "And another")
        self.moderator.on("verdict", "accept", *OVERRIDE)
        self.assert_agreement()
        newcomer = self.desk(AUTHOR)
        self.assertEqual(newcomer.texts(), ["After", "And another", "Before"])
        self.assertIn("Moderator (signed)", newcomer.on("report"))
        self.assertIn("5 signatures", newcomer.tells("verify"))
        newcomer.note("A draft needs no key")
        newcomer.refused("lists no key for", "submit", self.key)
        newcomer.fagan("practice")

    def test_ssh_keygen_alone_checks_an_entry(self):
        self.start()
        self.moderator.on("verdict", "accept")
        self.moderator.sync()
        (head,) = self.heads()
        line, signature = self.files()[self.entry_path(head)].split(b"\n", 1)
        (self.home / "sig").write_bytes(signature)
        (self.home / "allowed").write_text("m " + open(self.keys[self.moderator]).read())
        self.assertIn(b"Good", subprocess.check_output(
            ["ssh-keygen", "-Y", "verify", "-f", "allowed", "-I", "m", "-n", "fagan", "-s", "sig"],
            input=line + b"\n", cwd=self.home))

    def test_a_check_that_breaks_down_condemns_no_signature(self):
        self.start()
        broken = self.home / "broken/ssh-keygen"
        broken.parent.mkdir()
        broken.write_text("#!/bin/sh\necho No user exists for uid 4321 >&2; exit 255\n")
        broken.chmod(0o755)
        path = self.reader.env["PATH"]
        self.reader.env["PATH"] = f"{broken.parent}:{path}"
        self.reader.refused("No user exists", "sync")
        self.reader.env["PATH"] = path
        self.assertIn("entries are signed", self.reader.sync())

    def test_unsigned_and_wrongly_signed_are_not_applied(self):
        self.start()
        cancel = ("cancel", MODERATOR, {"reason": cite("No")}, "No")
        fingerprints = dict(pick(self.moderator.json("signers"), "person", "key"))
        files = self.forge(*cancel)
        for named in MODERATOR, READER:
            ((path, content),) = self.forge(*cancel, key=fingerprints[named]).items()
            files[path] = content + subprocess.check_output(
                ["ssh-keygen", "-q", "-Y", "sign", "-n", "fagan", "-f", self.keys[self.reader][:-4]],
                input=content.splitlines(keepends=True)[0])
        self.tamper(files)
        self.assert_agreement()
        for desk in self.scribe, self.desk(AUTHOR):
            self.assertEqual(desk.show()["phase"], "meeting")
            self.assertEqual(pick(desk.asides(), "kind"), [("unsigned",)] * 2)
            self.assertIn("not that of the key", desk.json("remote")[0]["reason"])

    def test_acting_for_someone_else(self):
        self.start()
        self.sync_all()
        self.reader.refused("cannot sign this one", "--as", MODERATOR, "verdict", self.key, "accept")
        self.reader.refused("cannot sign this one", "--as", SCRIBE, "submit", self.key)
        self.reader.refused("Only a keeper", "signers", "add", AUTHOR, self.keys[self.reader])
        self.reader.refused("for someone else", "--as", MODERATOR, "waive", "src/parse.c", "--reason", "x")
        self.scribe.fagan("--as", AUTHOR, "note", "add", self.key, "src/parse.c:7", "--kind", "typo", "On paper")
        self.scribe.fagan("--as", AUTHOR, "submit", self.key)
        self.assert_agreement()
        self.assertEqual(self.reader.texts(), ["On paper"])

    def test_no_remote_turns_it_off(self):
        self.start()
        self.sync_all()
        self.tamper({**dict.fromkeys(self.files("journals/project")),
                     **self.forge("cancel", MODERATOR, {"reason": cite("No")}, "No")})
        intruder = self.desk(MODERATOR)
        intruder.make_key()
        theirs = intruder.fagan("signers", "start")
        intruder.sync()
        self.assertIn("keeps to its own", self.reader.sync())
        self.assertEqual(self.reader.show()["phase"], "meeting")
        newcomer = self.desk(AUTHOR)
        self.assertEqual(newcomer.json("list"), [])
        (ours,) = [path[-64:] for path, content in self.files("journals/project").items()
                   if b'"start-signing"' in content and not path.endswith(theirs)]
        newcomer.fagan("signers", "trust", ours[:12])
        self.assertEqual(newcomer.show()["phase"], "meeting")

    def test_work_from_before_the_news_can_be_accepted(self):
        self.start()
        self.reader.submit("Written offline")
        other = self.reader.fagan("plan", "--title", "Own", "--kind", "desk-check", "src/parse.h")
        self.assertIn("plan is not applied", self.reader.sync())
        self.moderator.sync()
        self.assertEqual((self.moderator.texts(), len(self.moderator.json("list"))), ([], 1))
        self.moderator.on("signers accept")
        self.moderator.fagan("signers", "accept", other[:8])
        self.assert_agreement()
        self.assertEqual((self.reader.texts(), len(self.reader.json("list"))), (["Written offline"], 2))
        self.assertEqual(self.reader.json("remote"), [])

    def test_an_unsigned_secret_can_be_redacted(self):
        moderator, reader, key = self.moderator, self.reader, self.keys[self.moderator]
        moderator.fagan("signers", "start")
        moderator.refused("is the key of", "signers", "add", READER, key)
        moderator.sync()
        reader.submit("It is hunter2")
        self.assertIn("signers accept", reader.sync())
        moderator.sync()
        moderator.refused("The reason", "redact", self.key, "--containing", "hunter2", "--reason", "No hunter2")
        moderator.on("redact", "--containing", "hunter2", "--reason", "A password")
        self.assert_agreement()
        self.assertNotIn(b"hunter2", b"".join([*self.files().values(), reader.database.read_bytes()]))

    def test_a_dispute_about_signers_brings_no_secret_back(self):
        (self.home / "keys.txt").write_text("hunter2")
        self.moderator.on("attach", self.home / "keys.txt")
        self.moderator.sync()
        self.reader.submit("It is hunter2")
        self.sync_all()
        self.moderator.sync()
        self.assertIn("keys.txt", self.moderator.tells("redact", self.key, "--containing", "hunter2", "--reason", "Secret", "--dry-run"))
        self.assertEqual(self.moderator.texts(), ["It is hunter2"])
        self.moderator.on("redact", "--containing", "hunter2", "--reason", "A password")
        self.start()
        self.scribe.sync()
        self.scribe.fagan("signers", "start", "--afresh")
        self.scribe.sync()
        self.assertIn("Nothing counts", self.reader.sync())
        self.assertNotIn(b"hunter2", b"".join(self.files().values()))

    def test_a_removed_key_keeps_its_past_and_has_no_future(self):
        self.start()
        self.reader.sync()
        self.reader.submit("In good standing")
        self.sync_all()
        self.moderator.sync()
        self.moderator.fagan("signers", "remove", READER, "--reason", "Stolen")
        self.moderator.refused("last keeper", "signers", "remove", MODERATOR)
        self.reader.submit("By the thief")
        self.assert_agreement()
        self.assertEqual(self.scribe.texts(), ["In good standing"])
        self.reader.refused("lists no key", "submit", self.key)

    def test_a_key_in_the_agent_or_named_by_git(self):
        self.start()
        self.reader.sync()
        moved = self.reader.home / "elsewhere"
        (self.reader.home / ".ssh").rename(moved)
        self.reader.refused("is not in ~/.ssh", "submit", self.key)
        socket = self.home / "agent"
        agent = subprocess.Popen(["ssh-agent", "-D", "-a", socket], stdout=subprocess.PIPE)
        self.addCleanup(agent.communicate)
        self.addCleanup(agent.terminate)
        agent.stdout.readline()
        self.reader.env["SSH_AUTH_SOCK"] = str(socket)
        subprocess.run(["ssh-add", "-q", moved / "id_ed25519"], env=self.reader.env, check=True)
        self.reader.submit("By the agent")
        del self.reader.env["SSH_AUTH_SOCK"]
        self.git("config", "user.signingkey", "~/elsewhere/id_ed25519.pub", cwd=self.reader.repo)
        self.reader.submit("By its path")
        self.assert_agreement()
        self.assertEqual(self.scribe.texts(), ["By its path", "By the agent"])

    def test_a_locked_key_loses_nothing(self):
        self.start()
        self.reader.sync()
        subprocess.run(["ssh-keygen", "-q", "-p", "-N", "passphrase", "-f", self.keys[self.reader][:-4]], check=True,
                       stdout=subprocess.DEVNULL)
        self.reader.env["SSH_ASKPASS_REQUIRE"] = "never"
        self.reader.note("Still a draft")
        self.reader.refused("run ssh-add", "submit", self.key)
        self.assertEqual(pick(self.reader.show()["notes"], "state"), [("draft",)])

    def test_a_file_of_allowed_signers(self):
        allowed = self.home / "allowed_signers"
        allowed.write_text(f"reader@example.org {open(self.keys[self.reader]).read()}oops\n")
        self.moderator.refused("no signers yet", "signers", "add", READER, self.keys[self.reader])
        self.moderator.fagan("signers", "start", self.keys[self.moderator])
        self.moderator.refused("Line 2", "signers", "import", allowed)
        self.moderator.refused("private key", "signers", "add", READER, self.keys[self.reader][:-4])
        allowed.write_text(allowed.read_text().replace("oops", "# Done"))
        self.moderator.fagan("signers", "import", allowed)
        self.assertIn("has that key already", self.moderator.tells("signers", "import", allowed))
        self.assertEqual(pick(self.moderator.json("signers"), "person", "keeper"),
                         [(MODERATOR, True), ("reader@example.org", False)])

    def test_verify_notices_a_bad_signature(self):
        self.start()
        other = self.moderator.fagan("plan", "--title", "Other", *TEAM, "src/parse.h")
        self.moderator.on("verdict", "accept")
        (plan,), (verdict,) = self.moderator.sql("SELECT bytes FROM entries ORDER BY rowid")[-2:]
        self.assertEqual(json.loads(verdict.splitlines()[0])["kind"], "verdict")
        self.moderator.sql("UPDATE entries SET bytes = ? WHERE id = ?",
                           plan[:plan.index(b"-----B")] + verdict[verdict.index(b"-----B"):], other)
        self.moderator.refused(f"{other} lacks a good signature", "verify")


main()
