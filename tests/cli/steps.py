"""A small C project, and the steps that bring an inspection of it to each phase."""

import csv
import io
import sqlite3
from contextlib import closing

from harness import AUTHOR, MODERATOR, READER, SCRIBE, Sandbox

PARSE = """\
#include "parse.h"

/* Reads a decimal number. */
int parse(const char *text, int length)
{
    int value = 0;
    for (int i = 0; i <= length; i++) {
        if (text[i] < '0' || text[i] > '9')
            return -1;
        value = value * 10 + text[i] - '0';
    }
    return value;
}

int clamp(int value)
{
    return value > LIMIT ? LIMIT : value;
}
"""
FIXED = PARSE.replace("i <= length", "i < length")
FILES = {"src/parse.c": PARSE, "src/parse.h": "#define LIMIT 100\n", "README": "A parser.\n"}
TEAM = ("--author", AUTHOR, "--moderator", MODERATOR, "--reader", READER, "--scribe", SCRIBE)
OVERRIDE = ("--override", "No time")


def function(name, complexity):
    """A function of that complexity, and of three code lines more."""
    tests = "".join(f"    if (x == {n}) x++;\n" for n in range(1, complexity))
    return f"int {name}(int x)\n{{\n{tests}    return x;\n}}\n"


def pick(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


class Steps(Sandbox):
    """FILES are committed as `self.base`. The steps act on `self.key`, the latest plan's id."""

    def setUp(self):
        super().setUp()
        self.base = self.commit(FILES, "Add the parser")
        self.key = None

    def plan(self, *options, scope=("src/parse.c:parse",), title="Parser", **how):
        self.key = self.fagan("plan", "--title", title, *TEAM, *options, *scope, **how)
        return self.key

    def on(self, command, *arguments, **options):
        return self.fagan(*command.split(), self.key, *arguments, **options)

    def tells(self, command, *arguments, **options):
        """Like on(), but returns the messages."""
        result = self.run_fagan(*command.split(), self.key, *arguments, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stderr

    def show(self, **options):
        return self.fagan_json("show", self.key, **options)

    def note(self, text, place="src/parse.c:7", actor=READER):
        return self.on("note add", place, "--severity", "major", text, actor=actor)

    def to_preparation(self, *options, **how):
        self.plan(*options, **how)
        self.on("advance")

    def to_meeting(self, *options, **how):
        self.to_preparation(*options, **how)
        self.on("advance", *OVERRIDE)

    def to_rework(self, defects=1, **how):
        self.to_meeting(**how)
        for _ in range(defects):
            self.on("defect log", "src/parse.c:7", "--severity", "major", "Overrun", actor=SCRIBE)
        self.on("verdict", "rework")
        self.on("advance")

    def fix(self, commit, label="D1"):
        return self.tells("defect fix", label, "--commit", commit, actor=AUTHOR)

    def accept_and_close(self, **how):
        self.to_meeting(**how)
        self.on("verdict", "accept")
        self.on("advance")

    def configure(self, *lines):
        return self.commit({".fagan/config": "".join(line + "\n" for line in lines)})

    def status(self, *arguments, **options):
        return dict(pick(self.fagan_json("rank", *arguments, **options), "function", "status"))

    @property
    def folder(self):
        return self.home / ".local/share/fagan"

    @property
    def database(self):
        (path,) = self.folder.iterdir()
        return path

    def sql(self, statement, *parameters):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(statement, parameters).fetchall()

    def snapshot(self):
        return {path: path.read_bytes() for path in self.home.rglob("*")
                if path.is_file() and self.home / ".cache" not in path.parents}

    def refused(self, cause, *arguments, status=1, **options):
        """The command must fail, name the cause, print no result and change no file."""
        before = self.snapshot()
        result = self.run_fagan(*arguments, **options)
        self.assertEqual((result.returncode, result.stdout), (status, ""), result.stderr)
        self.assertIn(cause, result.stderr)
        self.assertNotIn("Sanitizer", result.stderr)
        self.assertEqual(self.snapshot(), before)
        return result.stderr
