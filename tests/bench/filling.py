"""Records of many inspections, each with 100 notes."""

import itertools
import json
import os
import random
import sqlite3
import subprocess
from contextlib import closing

NOTES = 100
TEAM = [f"--{role}={role}@example.org" for role in ("author", "moderator", "reader", "scribe")]
COMMON = "the is not a of when buffer length pointer error checked freed returns null leak".split()


class Records:
    def __init__(self, repo, folder, count):
        self.repo, self.folder = repo, folder
        self.env = {**os.environ, "XDG_DATA_HOME": str(folder), "XDG_CACHE_HOME": str(folder)}
        if not folder.exists():
            self.fill(count)
        self.key = next(row["id"] for row in self.json("list") if row["phase"] == "meeting")
        self.place = "{path}:{line}".format(**self.json("show", self.key)["scope"][0])

    def fagan(self, *words, actor="moderator@example.org"):
        return subprocess.check_output([os.environ["FAGAN"], "-C", self.repo, "--as", actor, *words],
                                       env=self.env, text=True, stderr=subprocess.DEVNULL).strip()

    def json(self, *words):
        return json.loads(self.fagan(*words, "--format", "json"))

    def fill(self, count):
        """The drafts are written with SQL, since a command for each would take half an hour."""
        rng = random.Random(1)
        rows = self.json("rank")
        names = [row["function"] for row in rows]
        rows = [row for row in rows if row["code_lines"] <= 400][:count]
        for number, row in zip(reversed(range(count)), itertools.cycle(rows)):
            row = row if number else rows[0]  # the one that is timed is the same in both
            key = self.fagan("plan", "{path}:{function}".format(**row), "--title", row["function"], *TEAM)
            self.fagan("advance", key)
            with closing(sqlite3.connect(next(self.folder.glob("fagan/*.db")))) as db, db:
                for _ in range(NOTES):
                    name, line = f"{rng.getrandbits(64):016x}", rng.randint(row["line"], row["end_line"])
                    data = {"id": name, "kind": "defect", "severity": "minor", "path": row["path"],
                            "first": line, "last": line,
                            "text": " ".join(rng.choices(COMMON, k=12) + rng.choices(names, k=2))}
                    db.execute("INSERT INTO drafts VALUES (?, 'reader@example.org', ?, 'note', ?)",
                               (key, name, json.dumps(data)))
            self.fagan("submit", key, actor="reader")
            self.fagan("advance", key, "--override", "A benchmark")
            if number % 20:
                self.fagan("verdict", key, "accept", "--override", "A benchmark")
                self.fagan("advance", key)
