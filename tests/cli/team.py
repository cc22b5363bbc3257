"""Several desktops, each with a home and a clone of its own, and the remote that they share."""

import hashlib
import json
import os
import sqlite3
import subprocess
from contextlib import closing

from harness import AUTHOR, MODERATOR, READER, SCRIBE
from steps import OVERRIDE, TEAM, Steps

BRANCH = "fagan-records"


class Desk:
    def __init__(self, test, person, name):
        self.test, self.person, self.home = test, person, test.home / name
        self.repo = self.home / "code"
        self.env = {**test.env, "HOME": str(self.home)}
        self.env.pop("SSH_AUTH_SOCK", None)
        self.home.mkdir()
        name, _, email = person.rstrip(">").rpartition("<")
        (self.home / ".gitconfig").write_text(f"[user]\nname = {name}\nemail = {email}\n")
        test.git("clone", "-q", "--no-local", str(test.repo), str(self.repo))

    def start(self, *words, **options):
        return subprocess.Popen([os.environ["FAGAN"], *map(str, words)], cwd=self.repo, env=self.env,
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                text=True, errors="replace", **options)

    def run(self, *words, **options):
        process = self.start(*words, **options)
        out, err = process.communicate(timeout=120)
        self.test.assertNotIn("Sanitizer", err)
        return subprocess.CompletedProcess(words, process.returncode, out, err)

    def tells(self, *words):
        result = self.run(*words)
        self.test.assertEqual(result.returncode, 0, result.stderr)
        return result.stderr

    def fagan(self, *words):
        result = self.run(*words)
        self.test.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout.strip()

    def refused(self, cause, *words, **options):
        result = self.run(*words, **options)
        self.test.assertEqual(result.returncode, 1, result.stderr)
        self.test.assertIn(cause, result.stderr)
        return result.stderr

    def json(self, *words):
        return json.loads(self.fagan(*words, "--format", "json"))

    def on(self, command, *words):
        return self.fagan(*command.split(), self.test.key, *words)

    def show(self):
        return self.json("show", self.test.key)

    def asides(self):
        return self.json("asides", self.test.key)

    def texts(self):
        return sorted(note["text"] for note in self.show()["notes"])

    def note(self, text, *options):
        return self.on("note add", "src/parse.c:7", "--severity", "major", text, *options)

    def submit(self, *texts):
        notes = [self.note(text) for text in texts]
        self.on("submit", "--minutes", "10")
        return notes

    def sync(self):
        return self.tells("sync")

    def join(self):
        return self.tells("sync", self.test.remote)

    def make_key(self, name="id_ed25519"):
        """Returns the path of the public half."""
        path = self.home / ".ssh" / name
        path.parent.mkdir(exist_ok=True)
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
        return f"{path}.pub"

    @property
    def data(self):
        return self.home / ".local/share/fagan"

    @property
    def database(self):
        (path,) = self.data.glob("*.db")
        return path

    def sql(self, statement, *parameters):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(statement, parameters).fetchall()


def entry_file(head, *texts):
    """The id and the bytes of an entry. `cite` gives what stands for a text in `head`."""
    line = json.dumps(head, separators=(",", ":"), sort_keys=True).encode() + b"\n"
    return hashlib.sha256(line).hexdigest(), line + b"".join(json.dumps(text).encode() + b"\n" for text in texts)


def cite(text):
    return {"sha256": hashlib.sha256(text.encode()).hexdigest()}


class Team(Steps):
    """`self.repo` is where the code is published. Nobody works in it."""

    def setUp(self):
        super().setUp()
        self.remote = self.home / "records.git"
        self.git("init", "-q", "--bare", str(self.remote))
        self.desks = []

    def desk(self, person, join=True):
        self.desks.append(Desk(self, person, f"desk{len(self.desks)}"))
        if join:
            self.desks[-1].join()
        return self.desks[-1]

    def begin(self, *options, meeting=False):
        """The moderator shares an inspection in preparation, or in its meeting."""
        self.moderator = self.desk(MODERATOR, join=False)
        self.key = self.moderator.fagan("plan", "--title", "Parser", *TEAM, *options, "src/parse.c:parse")
        self.moderator.on("advance")
        if meeting:
            self.moderator.on("advance", *OVERRIDE)
        self.moderator.join()
        return self.moderator

    def everyone(self):
        return self.moderator, self.desk(AUTHOR), self.desk(READER), self.desk(SCRIBE)

    def assert_agreement(self, *desks):
        """After a sync all round, each has sound records and the same report, and has no more to send."""
        desks = desks or self.desks
        for desk in (*desks, *desks[:-1]):
            desk.sync()
        tip = self.tip()
        reports = {desk.fagan("--as", MODERATOR, "report", self.key) for desk in desks}
        self.assertEqual(len(reports), 1)
        for desk in desks:
            self.assertIn("Up to date", desk.sync())
            desk.fagan("verify")
        self.assertEqual(self.tip(), tip)

    def in_remote(self, *words, input=None):
        return subprocess.run(["git", "--git-dir", self.remote, *words], env=self.env, input=input,
                              stdout=subprocess.PIPE, check=True).stdout

    def tip(self):
        return self.in_remote("for-each-ref", "--format=%(objectname)", f"refs/heads/{BRANCH}").decode().strip()

    def all_of_the_remote(self):
        return self.in_remote("cat-file", "--batch-all-objects", "--batch")

    def files(self, under=""):
        """{path: bytes} at the remote's tip."""
        paths = self.in_remote("ls-tree", "-r", "-z", "--name-only", BRANCH).split(b"\0")[:-1]
        return {path.decode(): self.in_remote("cat-file", "blob", f"{BRANCH}:".encode() + path)
                for path in paths if path.startswith(under.encode())}

    def entry_path(self, name, journal=None):
        journal = journal or self.key
        return f"journals/{journal[:2]}/{journal}/{name}"

    def heads(self):
        entries = {path[-64:]: json.loads(content.splitlines()[0])
                   for path, content in self.files(self.entry_path("")).items() if not path.endswith(".seen")}
        return sorted(set(entries) - {parent for entry in entries.values() for parent in entry["parents"]})

    def forge(self, kind, actor, data, *texts, **head):
        """{path: bytes} of an entry after the remote's latest."""
        name, content = entry_file({"format": 1, "kind": kind, "inspection": self.key, "actor": actor, "data": data,
                                    "time": "2027-03-01T10:00:00Z", "parents": head.get("parents") or self.heads(),
                                    **head}, *texts)
        return {self.entry_path(name): content}

    def tamper(self, files):
        """Commits {path: bytes, or (mode, bytes), or None to delete} to the remote."""
        stream = f"commit refs/heads/{BRANCH}\ncommitter V <v@example.org> 0 +0000\ndata 0\nfrom {self.tip()}\n".encode()
        for path, content in files.items():
            mode, content = content if isinstance(content, tuple) else ("100644", content)
            quoted = '"' + "".join(f"\\{byte:03o}" for byte in os.fsencode(path)) + '"'
            stream += (f"D {quoted}\n".encode() if content is None else
                       f"M {mode} inline {quoted}\ndata {len(content)}\n".encode() + content + b"\n")
        self.in_remote("fast-import", "--quiet", input=stream)
