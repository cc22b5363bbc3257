"""An archive answers an audit by itself, and shows any change."""

import hashlib
import json
import shutil
import subprocess
import warnings
import zipfile

from exports import Exports
from harness import READER, main
from steps import FIXED, OVERRIDE, PARSE


class Archive(Exports):
    def members(self):
        with zipfile.ZipFile(self.export("zip")) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def close(self):
        self.to_preparation("--checklist", "c")
        (self.home / "Größe.md").write_text("At most 100.\n")
        self.on("attach", str(self.home / "Größe.md"))
        self.on("advance", *OVERRIDE)
        self.on("defect log", "src/parse.c:7", "--severity", "major", "Overrun", actor="scribe")
        self.on("verdict", "rework")
        self.on("advance")
        self.fix(self.commit({"src/parse.c": FIXED}))
        self.on("advance")
        self.on("defect verify", "D1")
        self.on("advance", *OVERRIDE)
        self.hash = self.show()["closing_hash"]

    def pack(self, members, rehash=False, again=None):
        if rehash:
            members["SHA256SUMS"] = "".join(f"{hashlib.sha256(content).hexdigest()}  {name}\n"
                                            for name, content in members.items() if name != "SHA256SUMS").encode()
        with zipfile.ZipFile(self.home / "other.zip", "w") as archive, warnings.catch_warnings(action="ignore"):
            for name in (*members, *([again] if again else [])):
                archive.writestr(name, members[name])
        return str(self.home / "other.zip")

    def fails(self, cause, path, *options):
        result = self.run_fagan("verify", path, *options, cwd=self.home)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertRegex(result.stderr, cause)
        self.assertNotIn("Sanitizer", result.stderr)

    def test_it_stands_alone(self):
        self.close()
        self.on("addendum", "Later")
        members = self.members()
        shutil.rmtree(self.repo)
        shutil.rmtree(self.folder)
        self.assertEqual([members[f"round-1/{name}"].decode() for name in ("frozen/src/parse.c", "reworked/src/parse.c", "documents/Größe.md")],
                         [PARSE, FIXED, "At most 100.\n"])
        self.assertLessEqual({"round-1/frozen/src/parse.h", "round-1/checklists/c.md", "round-1/report.html"}, set(members))
        self.assertIn(b"max_lines = 400", members["round-1/policy.txt"])
        self.assertEqual(hashlib.sha256(members[f"round-1/journal/{self.hash}"].splitlines(True)[0]).hexdigest(), self.hash)
        shutil.unpack_archive(self.home / "out.zip", self.home / "unpacked")
        checked = subprocess.run(["sha256sum", "-c", "SHA256SUMS"], cwd=self.home / "unpacked", check=True, capture_output=True)
        self.assertEqual(len(checked.stdout.splitlines()), len(members) - 1)
        result = self.run_fagan("verify", "out.zip", "--expect", self.hash.upper(), cwd=self.home)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("all but 1 of its entries", result.stderr)
        self.assertFalse(self.folder.exists())

    def test_any_altered_or_missing_member_fails(self):
        self.close()
        members = self.members()
        self.fagan("verify", self.pack(dict(members), rehash=True), "--expect", self.hash)
        entries = [name for name in members if "/journal/" in name]
        for name in [name for name in members if name not in entries[1:-1]]:
            with self.subTest(name):
                altered, without = {**members, name: members[name] + b"x\n"}, {k: v for k, v in members.items() if k != name}
                self.fails("missing|fault", self.pack(without))
                if name != "SHA256SUMS":
                    self.fails("does not match|is missing or damaged", self.pack(altered))
                    self.fails("missing|fault", self.pack(altered, rehash=True), "--expect", self.hash)
                    self.fails("missing|fault", self.pack(without, rehash=True), "--expect", self.hash)
        self.fails("no part of the record", self.pack({**members, "round-1/frozen/more.c": b""}, rehash=True))
        self.fails("frozen/src/parse.c", self.pack({**members, "round-1/frozen/src/parse.c": b"x"}, rehash=True))
        self.fails("twice", self.pack(members, again="round-1/report.html"))
        self.fails("later release", self.pack({**members, "archive.json": b'{"format": 2}'}))

    def test_another_record_that_is_sound_lacks_the_hash(self):
        self.close()
        self.accept_and_close()
        self.fagan("verify", str(self.export("zip")))
        self.fails("no inspection closed with", "out.zip", "--expect", self.hash)

    def test_what_is_no_archive(self):
        self.plan()
        whole = self.export("zip").read_bytes()
        for content in b"", b"Words", whole[:len(whole) // 2], whole[:900] + bytes(200) + whole[1100:]:
            (self.home / "bad.zip").write_bytes(content)
            self.fails("cannot be read", "bad.zip")
        self.fails("is no file", "nowhere.zip")
        self.fails("no archive of Fagan's", self.pack({"a.txt": b"a"}))

    def test_it_holds_nothing_private_or_redacted(self):
        self.to_preparation()
        (self.home / "keys.txt").write_text("hunter2")
        self.on("attach", str(self.home / "keys.txt"))
        self.note("Submitted early")
        self.on("submit", actor=READER)
        self.note("Only a draft")
        self.on("redact", "keys.txt", "--reason", "A key")
        for phase_words in (b"Only a draft", b"hunter2", b"Submitted early"), (b"Only a draft", b"hunter2"):
            everything = b"".join(self.members().values())
            self.assertEqual([words for words in (b"Only a draft", b"hunter2", b"Submitted early") if words not in everything], [*phase_words])
            self.fagan("verify", str(self.home / "out.zip"))
            if self.show()["phase"] == "preparation":
                self.on("advance", *OVERRIDE)
        self.assertEqual(len(json.loads(self.members()["round-1/report.json"])["redactions"]), 1)


main()
