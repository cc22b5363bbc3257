"""The command on a terminal: help, suggestions, tables, colour, progress and completion."""

import fcntl
import os
import random
import re
import shlex
import struct
import subprocess
import termios
import unicodedata

from harness import Sandbox, main
from manual import TOP

STYLE = re.compile(r"\033\[[0-9]+m")


def width_of(line):
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in line)


class Terminal(Sandbox):
    def setUp(self):
        super().setUp()
        self.env = {key: value for key, value in self.env.items() if key not in ("COLUMNS", "NO_COLOR")}
        self.commit({"src/a.c": "int first(int a)\n{\n    return a ? 1 : 0;\n}\n"})

    def on_terminal(self, *arguments, columns=80, stream="stdout", **env):
        screen, terminal = os.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, stream: terminal}
        with subprocess.Popen([os.environ["FAGAN"], *arguments], cwd=self.repo, stdin=subprocess.DEVNULL,
                              env={**self.env, "TERM": "xterm", **env}, **streams) as process:
            os.close(terminal)
            shown = b""
            try:
                while more := os.read(screen, 65536):
                    shown += more
            except OSError:
                pass  # the other end is closed
        os.close(screen)
        self.assertEqual(process.returncode, 0, shown)
        return shown.decode().replace("\r\n", "\n")

    def plan(self, title):
        return self.fagan("plan", "src/a.c", "--kind", "desk-check", "--title", title)

    def test_each_command_has_an_example_that_it_accepts_and_help_that_fits(self):
        overview = self.fagan("--help")
        names = re.findall(r"^  ([a-z][a-z -]*?)  +[A-Z]", overview, re.MULTILINE)
        self.assertGreater(len(names), 90)
        self.assertLessEqual(max(map(width_of, overview.splitlines())), 80)
        for name in names:
            text = self.fagan(*name.split(), "--help")
            self.assertLessEqual(max(map(width_of, text.splitlines())), 80, text)
            example = shlex.split(text.split("\nExample\n")[1].replace("\\\n", ""))
            self.assertEqual(example[:1 + len(name.split())], ["fagan", *name.split()])
            result = self.run_fagan(*example[1:], cwd=self.home)  # no repository, so it stops once it is read
            self.assertIn(result.returncode, (0, 1), result.stderr)

    def test_a_mistyped_word_suggests_the_nearest(self):
        for typed, meant in [("rnak", "rank"), ("RANK", "rank"), ("sched", "schedule"), ("fix", "defect fix"),
                             ("defcet log", "defect log"), ("defect fx", "defect fix"), ("chekc src", "check"),
                             ("rank --budgt 3", "--budget"), ("list --fromat=csv", "--format")]:
            result = self.run_fagan(*typed.split())
            self.assertEqual(result.returncode, 2)
            self.assertIn(f"Did you mean “{meant}”", result.stderr)
        self.assertNotIn("rank", self.fagan("defect", "--help"))
        for typed in ("note", "xyzzy", "q", "x" * 5000, ""):
            self.assertNotIn("Did you mean", self.run_fagan(typed).stderr)

    def test_tables_fit_any_width_and_lose_nothing(self):
        seeded = random.Random(1)
        for _ in range(4):
            self.plan(" ".join("".join(seeded.choices("abcé漢字", k=seeded.choice([2, 5, 9, 45])))
                               for _ in range(seeded.randint(1, 7))))
        for command in (["list"], ["rank"], ["policy"], ["function", "src/a.c:first"]):
            whole = sorted("".join(self.fagan(*command).split()))
            for columns in (24, 61, 80, 200):
                shown = STYLE.sub("", self.on_terminal(*command, columns=columns))
                self.assertLessEqual(max(map(width_of, shown.splitlines())), columns, shown)
                self.assertEqual(sorted("".join(shown.split())), whole)
        narrowed = STYLE.sub("", self.on_terminal("policy", COLUMNS="50"))
        self.assertLessEqual(max(map(width_of, narrowed.splitlines())), 50)

    def test_only_a_terminal_that_wants_it_gets_colour(self):
        self.assertIn("\033[1mpath\033[0m", self.on_terminal("rank"))
        self.assertIn("\033[1m", self.on_terminal("rank", NO_COLOR=""))
        for plain in (self.on_terminal("rank", NO_COLOR="1"), self.on_terminal("--help", NO_COLOR="1"),
                      self.on_terminal("rank", TERM="dumb"), self.on_terminal("rank", "--format", "csv"),
                      self.fagan("rank")):
            self.assertNotIn("\033", plain)

    def test_a_file_is_not_laid_out_for_the_terminal(self):
        inspection = self.plan("A title")
        self.on_terminal("report", inspection, "-o", "report.txt", columns=30)
        self.assertEqual((self.repo / "report.txt").read_text().strip(),
                         self.fagan("report", inspection, "--format", "text"))

    def test_long_work_shows_progress_and_then_clears_it(self):
        slow = self.home / "bin/dot"
        slow.parent.mkdir()
        slow.write_text(f'#!/bin/sh\nsleep 1\nPATH={shlex.quote(self.env["PATH"])} exec dot "$@"\n')
        slow.chmod(0o755)
        self.env["PATH"] = f"{slow.parent}:{self.env['PATH']}"
        command = ["graph", "src/a.c:first", "-o", "graph.svg"]
        shown = self.on_terminal(*command, stream="stderr")
        self.assertRegex(shown, r"Working… \d+\.\d s")
        self.assertIn("\033[K", shown.rsplit("\r", 1)[1])
        self.assertIn("Reading the history…", self.on_terminal("rank", stream="stderr"))
        self.assertNotIn("…", self.run_fagan(*command).stderr)

    def complete(self, line):
        script = ('source "$1"; COMP_LINE=$2; COMP_POINT=${#2}; _fagan "$FAGAN"; printf "%s\\n" "${COMPREPLY[@]}"')
        return set(subprocess.run(["bash", "-c", script, "-", TOP / "data/fagan.bash", f"fagan {line}"], env=self.env,
                                  cwd=self.repo, capture_output=True, text=True, check=True).stdout.split())

    def test_bash_completes_words_values_and_ids(self):
        inspection = self.plan("A title")[:8]
        self.fagan("advance", inspection)
        note = self.fagan("note", "add", inspection, "src/a.c:1", "Odd", "--severity", "minor")[:8]
        self.git("tag", "v1")
        self.git("tag", "v$(reboot)")
        for line, offered in [
            ("ra", {"rank"}), ("-C . --as reader def", {"defect", "defects", "definition"}), ("help ra", {"rank"}),
            ("meeting ", {"start", "end"}), ("remote ", {"forget"}), ("rank --b", {"--by", "--budget"}),
            ("list --format ", {"table", "csv", "json"}), ("show ", {inspection}), ("rank --rev v", {"v1"}),
            (f"verdict {inspection} re", {"rework", "reinspect"}), (f"note drop {inspection} ", {note}),
            (f"note add {inspection} --severity ma", {"major"}), ("plan --checklist sec", {"security"}),
            ("policy set max_c", {"max_complexity"}), ("rank s", set()), ("-C ", set()), ("-C /nowhere show ", set()),
            ("nonsense ", set()), ("list --format=c", {"csv"}), ("-C ~/project show ", {inspection}),
        ]:
            self.assertEqual(self.complete(line), offered, line)


main()
