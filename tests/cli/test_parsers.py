"""A seeded fuzz of what the command parses. FAGAN_FUZZ_SEED and FAGAN_FUZZ_RUNS widen it."""

import os
import random

from harness import main
from steps import OVERRIDE, TEAM, Steps

RUNS = int(os.environ.get("FAGAN_FUZZ_RUNS", 20))
PIECES = [":", "-", "--", "..", "/", ".", " ", "\n", "0", "1", "9", "99", "2147483647",
          "4294967297", "%s%n", "<", ">", "@", "@{", "^", "~", "=", "T", "Z", "+", "é", "٣",
          os.fsdecode(b"\xff"), os.fsdecode(b"\xe2\x80"), "x" * 300]


class Parsers(Steps):
    def setUp(self):
        super().setUp()
        self.random = random.Random(os.environ.get("FAGAN_FUZZ_SEED", "1"))

    def mutate(self, *samples):
        text = self.random.choice(samples)
        for _ in range(self.random.randint(1, 2)):
            start = self.random.randint(0, len(text))
            end = start + self.random.choice([0, 1, 1, 2, 50])
            text = text[:start] + self.random.choice(["", *PIECES]) + text[end:]
        return text

    def fuzz(self, command, runs=RUNS):
        for _ in range(runs):
            words = command()
            result = self.run_fagan(*words)
            with self.subTest(words=ascii(words)):
                self.assertIn(result.returncode, (0, 1, 2), result.stderr)
                self.assertNotRegex(result.stderr, r"Sanitizer|runtime error|\(null\)|GLib")
                if result.returncode:
                    self.assertEqual((result.stdout, result.stderr[:7]), ("", "fagan: "))
        self.assertNotIn("not applied", self.on("show"))

    def test_arguments(self):
        def command():
            words = self.random.choice(samples).split()
            for _ in range(self.random.randint(1, 2)):
                at = self.random.randrange(len(words))
                words[at:at + self.random.randint(0, 1)] = self.random.choice(
                    [[self.mutate(words[at])], [self.random.choice(words)], [""], ["--help"]])
            return words

        self.to_meeting("--checklist", "c")
        samples = [sample.replace("ID", self.key[:4]) for sample in [
            "-C . rank src --rev HEAD --by lines --format csv", "help defect log",
            "--as scribe defect log ID - Text --severity major --type logic --question 1",
            "--as=reader@example.org submit ID --minutes 5", "answer ID 1 yes",
            "show ID --as scribe", "verdict ID rework --verifier reader --override Why",
            "meeting start ID --absent author", "note add ID -- src/parse.c:3 Text"]]
        self.fuzz(command, 2 * RUNS)

    def test_scope(self):
        self.plan()
        self.fuzz(lambda: ["plan", "--title", "T", *TEAM, *OVERRIDE, "--",
                           self.mutate("src/parse.c:4-13", "src/parse.c:parse", "src")])

    def test_place(self):
        self.to_preparation()
        places = "src/parse.c:4-13", "src/parse.h:1"
        self.fuzz(lambda: ["source", self.key, "--", self.mutate(*places)], RUNS // 2)
        self.fuzz(lambda: ["note", "add", self.key, "--kind", "typo", "--", self.mutate(*places),
                           "Text"])

    def test_time(self):
        self.plan()
        self.fuzz(lambda: ["schedule", self.key, "--minutes", "5", "--at",
                           self.mutate("2090-03-01T10:00:00+01:00", "9999-12-31 23:59")])


main()
