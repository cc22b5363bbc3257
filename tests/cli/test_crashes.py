"""What was acknowledged is never lost or doubled: not by a kill, a bad disk, or other writers.

FAGAN_ROUNDS asks for a longer run of the kills.
"""

import os
import random
import resource
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from harness import AUTHOR, READER, SCRIBE, main
from steps import pick
from team import Team


class Crashes(Team):
    def setUp(self):
        super().setUp()
        self.begin(meeting=True)
        self.reader = self.desk(READER)

    def killed(self, rng, desk, *words):
        """Runs a command, and may kill it and all its group. Returns whether it said it was done."""
        usual = self.durations.setdefault(words[0], 1.0)
        started = time.monotonic()
        process = desk.start(*words, start_new_session=True)
        deadline = started + rng.uniform(0.2, 1.2) * usual
        while process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.0002)
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        _, told = process.communicate()
        self.assertIn(process.returncode, (0, -signal.SIGKILL), told)
        self.durations[words[0]] = time.monotonic() - started if process.returncode == 0 else usual * 1.05
        self.kills[words[0]] += process.returncode != 0
        return process.returncode == 0

    def test_kills_at_random_moments(self):
        rng, desks = random.Random(1), (self.reader, self.desk(SCRIBE))
        self.durations, self.kills = {}, {"note": 0, "submit": 0, "sync": 0}
        stages = {desk: {"saved": set(), "submitted": set(), "shared": set()} for desk in desks}
        number = 0
        while sum(self.kills.values()) < int(os.environ.get("FAGAN_ROUNDS", 30)) or 0 in self.kills.values():
            desk, text, number = rng.choice(desks), f"Note {number}", number + 1
            own = stages[desk]
            if self.killed(rng, desk, "note", "add", self.key, "src/parse.c:7", "--severity", "minor", text):
                own["saved"].add(text)
            if self.killed(rng, desk, "submit", self.key):
                own["submitted"] |= own["saved"]
            if self.killed(rng, desk, "sync"):
                own["shared"] |= own["submitted"]
            notes = pick(desk.show()["notes"], "text", "sharing")
            self.assertEqual(len(notes), len(dict(notes)))
            self.assertLessEqual(own["saved"], set(dict(notes)))
            self.assertLessEqual(own["submitted"], {text for text, state in notes if state != "saved"})
        self.assertLessEqual(set().union(*(own["shared"] for own in stages.values())), set(self.desk(AUTHOR).texts()))
        for desk in desks:
            desk.on("submit")
        self.assert_agreement()
        texts = self.moderator.texts()
        self.assertEqual(len(texts), len(set(texts)))
        self.assertLessEqual(set().union(*(own["saved"] for own in stages.values())), set(texts))
        print(f"Kills: {self.kills}; {len(texts)} notes", file=sys.stderr)

    def test_writes_that_fail_part_of_the_way(self):
        """A limit on the size of files stands for a disk that fills at each of several points."""
        reader = self.reader

        def with_room_for(size):
            def limit():
                signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
                resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
            return {"preexec_fn": limit}

        reader.note("x" * 15000)
        self.moderator.submit("y" * 15000)
        self.moderator.sync()
        for size in 1000, 9000, reader.database.stat().st_size // 2, reader.database.stat().st_size:
            before = reader.show()
            for words in ("note", "add", self.key, "-", "--kind", "typo", "z" * 19000), ("submit", self.key), ("sync",):
                reader.refused("free space", *words, **with_room_for(size))
            self.assertEqual(reader.show(), before)
        reader.on("submit")
        self.assert_agreement()
        self.assertEqual([text[0] for text in reader.texts()], ["x", "y"])

    def test_commands_and_syncs_at_once(self):
        def work(number):
            desk = self.reader if number % 2 else self.moderator
            desk.note(f"Note {number:02}")
            desk.on("submit")
            desk.sync()

        with ThreadPoolExecutor(6) as pool:
            list(pool.map(work, range(12)))
        self.assert_agreement()
        self.assertEqual(self.reader.texts(), [f"Note {number:02}" for number in range(12)])
        self.assertEqual(self.reader.asides(), [])


main()
