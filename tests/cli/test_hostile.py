"""What a remote may hold besides good records. Each is set aside, and the rest syncs."""

import hashlib
import json
import os
import random

from harness import AUTHOR, MODERATOR, READER, SCRIBE, main
from steps import FIXED, pick
from team import BRANCH, Team, cite, entry_file

NOTE = {"id": "n1", "kind": "question", "text": cite("Why?")}


def by_its_hash(content):
    return hashlib.sha256(content.splitlines(keepends=True)[0] if content else b"").hexdigest()


class Hostile(Team):
    def setUp(self):
        super().setUp()
        self.begin(meeting=True)
        self.reader = self.desk(READER)

    def rejects(self, desk):
        return dict(pick(desk.json("remote"), "path", "reason"))

    def assert_set_aside(self, files, *causes):
        """Both an old desktop and a new one list them, and still get a good note."""
        self.tamper(files)
        self.reader.submit("Good")
        self.assertIn("Set aside", self.reader.sync())
        for desk in self.reader, self.desk(SCRIBE):
            self.assertEqual(desk.texts(), ["Good"])
            reasons = "\n".join(self.rejects(desk).values())
            for cause in causes:
                self.assertIn(cause, reasons)
        self.assert_agreement()
        self.tamper(dict.fromkeys(files))
        self.assertNotIn("Set aside", self.reader.sync())

    def test_malformed_entries(self):
        contents = (b"", b"\xff\xfe\n", b"[]\n", b'{"format":1}\n', b"[" * 100000 + b"\n", b'{"a":1,"a":2}\n')
        ((path, sound),) = self.forge("note", READER, NOTE, "Why?").items()
        self.assert_set_aside({**{self.entry_path(by_its_hash(content)): content for content in contents},
                               path: sound.replace(b"Why", b"How"), self.entry_path("0" * 64): sound,
                               self.entry_path("1" * 64 + ".seen"): b"seen\n"},
                              "cut short", "cannot be read", "lacks a sound", "does not match its hash",
                              "hash that it is named by", "no sound receipt")

    def test_a_huge_entry(self):
        self.assert_set_aside({self.entry_path("0" * 64): b"x" * 20_000_000}, "at most 8000000")

    def test_odd_paths(self):
        escape = self.home / "escaped"
        self.assert_set_aside({"../escaped": b"x", ".git/config": b"x", "a\nb\x1b[2J": b"x", os.fsdecode(b"\xff"): b"x",
                               "journals/zz/x": b"x", "materials/00/short": b"x", "commits/file": b"x",
                               self.entry_path("deep/er"): b"x", self.entry_path("2" * 64): ("120000", bytes(escape)),
                               f"journals/00/{self.key}/{self.key}": b"x"}, "no part of Fagan's records")
        self.assertEqual(list(self.home.rglob("escaped")), [])

    def test_entries_that_are_out_of_place(self):
        plan = json.loads(self.files()[self.entry_path(self.key)].splitlines()[0])
        files = {**self.forge("note", READER, NOTE, "Why?", parents=["3" * 64]),
                 **self.forge("note", READER, NOTE, "Why?", inspection="4" * 64),
                 **self.forge("note", READER, NOTE, "Why?", key="SHA256:none")}
        frozen = plan["data"]["materials"][0]
        for change in ({"practice": True}, {"materials": [{**frozen, "hash": "../../project.json"}]},
                       {"materials": [{**frozen, "lines": 5000}]}):
            name, content = entry_file({**plan, "data": {**plan["data"], **change}})
            files[self.entry_path(name, name)] = content
        self.assert_set_aside(files, "follows is missing", "another inspection", "signature", "practice",
                              "missing from the remote, or altered", "misstates")

    def test_a_folder_under_a_million_names(self):
        def tree(lines):
            return self.in_remote("mktree", input="".join(lines).encode()).decode().strip()
        blob = self.in_remote("hash-object", "-w", "--stdin", input=b"x\n").decode().strip()
        files = tree(f"100644 blob {blob}\t{n:064x}\n" for n in range(1000))
        spread = tree(f"040000 tree {files}\tff{n:062x}\n" for n in range(1000))
        self.in_remote("fast-import", "--quiet", input=(
            f"commit refs/heads/{BRANCH}\ncommitter V <v@example.org> 0 +0000\ndata 0\nfrom {self.tip()}\n"
            f"M 040000 {spread} journals/{'fe' if self.key.startswith('ff') else 'ff'}\n").encode())
        self.reader.sync()
        self.assertLess(len(self.rejects(self.reader)), 2001)

    def test_a_forged_act_is_kept_and_changes_nothing(self):
        self.tamper(self.forge("cancel", AUTHOR, {"reason": cite("No")}, "No"))
        self.assertIn("1 entry was set aside", self.reader.sync())
        self.reader.submit("After it")
        self.assert_agreement()
        self.assertEqual(self.moderator.texts(), ["After it"])
        self.assertEqual(pick(self.moderator.asides(), "kind"), [("refused",)])

    def test_an_unknown_entry_is_passed_on_and_blocks_until_dismissed(self):
        unknown = self.forge("vote", READER, {"text": cite("Aye")}, "Aye", format=2)
        self.tamper(unknown)
        self.moderator.sync()
        self.moderator.refused("Upgrade", "verdict", self.key, "accept")
        self.tamper(dict.fromkeys(unknown))
        self.moderator.on("settle dismiss", "--all")
        self.moderator.on("verdict", "accept")
        self.assert_agreement()
        self.assertLessEqual(unknown.items(), self.files().items())

    def test_a_later_layout_is_left_alone(self):
        marker = json.loads(self.files()["project.json"])
        self.tamper({"project.json": json.dumps({**marker, "format": 2}).encode()})
        self.reader.refused("Upgrade", "sync")

    def test_what_is_altered_is_mended_by_a_desktop_that_has_it(self):
        self.reader.submit("Good")
        self.assert_agreement()
        whole = self.files()
        (note,) = [path for path, content in whole.items() if b'"Good"' in content]
        self.tamper({note: whole[note].splitlines(keepends=True)[0], "project.json": b"{"})
        stripped = self.desk(AUTHOR)
        stripped.refused("nobody redacted", "verify")
        self.tamper({path: b"Altered\n" for path in whole if path.startswith("materials/")})
        newcomer = self.desk(SCRIBE)
        self.assertEqual(newcomer.json("list"), [])
        self.reader.sync()
        self.assert_agreement()
        self.assertEqual((stripped.texts(), newcomer.texts(), self.rejects(newcomer)), (["Good"], ["Good"], {}))


class Mutations(Team):
    """Sound files whose data is not what Fagan writes. FAGAN_ROUNDS asks for a longer run."""

    ODD = (None, True, -1, 0, 1, 19, 2**31 - 1, 2**62, 1.5, "", " ", "x", "D1", "src/parse.c", "\u202e%s%n", [], [1], {},
           {"sha256": "0" * 64}, [{}], [[]], AUTHOR)

    def mutate(self, rng, value):
        keys = list(value) if isinstance(value, dict) else range(len(value))
        key = rng.choice(keys)
        if isinstance(value[key], (dict, list)) and value[key] and rng.random() < 0.8:
            self.mutate(rng, value[key])
        elif rng.random() < 0.2:
            del value[key]
        else:
            value[key] = rng.choice(self.ODD)

    def whole_inspection(self):
        moderator = self.begin("--checklist", "c", "--at", "2090-01-01 10:00", "--minutes", "60", meeting=True)
        (note,) = moderator.submit("Overrun")
        moderator.on("meeting start", "--absent", READER, "--reader", SCRIBE)
        moderator.fagan("--as", SCRIBE, "defect", "accept", self.key, note, "--type", "logic")
        moderator.fagan("--as", SCRIBE, "defect", "amend", self.key, "D1", "--question", "1")
        moderator.on("meeting end", "--minutes", "30", "--place", "src/parse.c:7")
        moderator.on("verdict", "rework", "--verifier", READER)
        moderator.on("advance")
        self.commit({"src/parse.c": FIXED})
        self.git("pull", "-q", cwd=moderator.repo)
        moderator.fagan("--as", AUTHOR, "defect", "fix", self.key, "D1", "--commit", "HEAD")
        moderator.on("advance")
        moderator.on("defect verify", "D1")
        moderator.on("advance", "--override", "No time")
        moderator.on("escape", "src/parse.c:8", "Missed", "--severity", "minor")
        moderator.on("redact", "E1", "--reason", "Rude")
        moderator.sync()
        return [bytes(content).splitlines() for (content,) in moderator.sql("SELECT bytes FROM entries ORDER BY rowid")]

    def variant(self, rng, originals, number):
        """The same chain under new ids, with a few values changed."""
        files, names = {}, {}
        changed = rng.sample(range(len(originals)), 2)
        for index, (line, *texts) in enumerate(originals):
            text = line.decode()
            for old, new in names.items():
                text = text.replace(old, new)
            head = json.loads(text)
            head["data"]["nonce"] = number
            if index in changed:
                self.mutate(rng, head["data"])
            texts = [words for words in map(json.loads, texts) if cite(words)["sha256"] in json.dumps(head)]
            name, content = entry_file(head, *texts)
            names[hashlib.sha256(line + b"\n").hexdigest()] = name
            files[self.entry_path(name, names[self.key])] = content
        return files

    def test_no_value_breaks_a_view(self):
        rng, originals = random.Random(1), self.whole_inspection()
        self.tamper({path: content for number in range(int(os.environ.get("FAGAN_ROUNDS", 25)))
                     for path, content in self.variant(rng, originals, number).items()})
        desk = self.desk(MODERATOR)
        rows = desk.json("list")
        self.assertGreater(len(rows), 10)
        for row in rows:
            for form in "html", "json":
                desk.fagan("report", row["id"], "--format", form)
        for command in ("rank",), ("calendar", "--all"), ("work",), ("search", "Overrun"), ("inspected", "src/parse.c:7"):
            desk.fagan(*command)
        self.assertNotIn("table", desk.run("verify").stderr.split("\n", 1)[0])


main()
