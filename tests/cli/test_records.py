"""The file that holds the records: its privacy, its damage, and writers who share it."""

import hashlib
import json
from concurrent.futures import ThreadPoolExecutor

from harness import READER, SCRIBE, main
from steps import PARSE, TEAM, Steps, pick


class Records(Steps):
    def all_refused(self, cause):
        for command in (("list",), ("rank",), ("show", self.key), ("advance", self.key),
                        ("plan", "--title", "Another", *TEAM, "src")):
            self.assertIn(str(self.database), self.refused(cause, *command))

    def test_only_the_owner_can_read_them(self):
        self.plan()
        self.assertEqual(self.database.stat().st_mode & 0o777, 0o600)
        self.assertEqual(self.folder.stat().st_mode & 0o777, 0o700)

    def test_xdg_data_home(self):
        self.env["XDG_DATA_HOME"] = str(self.repo / "README")
        self.refused("Not a directory", "practice")
        self.env["XDG_DATA_HOME"] = str(self.home / "data")
        self.plan()
        self.assertEqual(len(list(self.home.glob("data/fagan/*.db"))), 1)

    def test_entries_are_a_chain_of_hashes(self):
        self.to_preparation()
        rows = self.sql("SELECT id, bytes FROM entries ORDER BY rowid")
        firsts = [content.splitlines(keepends=True)[0] for _, content in rows]
        self.assertEqual([name for name, _ in rows], [hashlib.sha256(line).hexdigest() for line in firsts])
        plan, advance = map(json.loads, firsts)
        self.assertEqual(plan["data"]["title"], {"sha256": hashlib.sha256(b"Parser").hexdigest()})
        self.assertIn(b'\n"Parser"\n', rows[0][1])
        self.assertEqual((plan["parents"], advance["parents"]), ([], [self.key]))
        self.assertEqual(plan["data"]["materials"][0], {
            "path": "src/parse.c", "lines": 18, "hash": hashlib.sha256(PARSE.encode()).hexdigest()})

    def test_newer(self):
        self.plan()
        self.sql("PRAGMA user_version = 2")
        self.all_refused("newer Fagan")

    def test_damaged(self):
        self.plan()
        whole = self.database.read_bytes()
        self.database.write_bytes(whole[:len(whole) // 2])
        self.all_refused("are damaged")
        for content in b"", b"Not a database. " * 100:
            self.database.write_bytes(content)
            self.refused("are damaged", "list")

    def test_another_projects_damage_is_no_obstacle(self):
        self.plan()
        (self.folder / "0.db").write_text("Not a database. " * 100)
        self.assertEqual(self.show()["id"], self.key)

    def test_altered_entry(self):
        self.plan()
        self.database.write_bytes(self.database.read_bytes().replace(b'"Parser"', b'"Forged"'))
        self.refused("does not match its hash", "show", self.key)

    def test_lost_entry(self):
        self.to_meeting()
        self.sql("DELETE FROM entries WHERE rowid = 2")
        self.refused("are damaged: an entry is missing", "advance", self.key)

    def test_altered_frozen_file(self):
        self.plan()
        self.sql("UPDATE materials SET bytes = x'20'")
        self.refused("does not match its hash", "report", self.key, "-o", "report.html")

    def at_once(self, function, count):
        with ThreadPoolExecutor(count) as pool:
            return list(pool.map(function, range(count)))

    def test_first_plans_at_once_make_one_project(self):
        ids = self.at_once(lambda _: self.fagan("practice"), 6)
        self.assertCountEqual([row["id"] for row in self.fagan_json("list")], ids)
        self.assertEqual(len(list(self.folder.iterdir())), 1)

    def test_writers_at_once_lose_nothing(self):
        def write(number):
            self.note(f"Note {number}")
            self.on("submit", actor=READER)
            return self.on("defect log", "-", "--severity", "minor", str(number), actor=SCRIBE)

        self.to_meeting()
        labels = self.at_once(write, 8)
        shown = self.show()
        self.assertCountEqual(pick(shown["notes"], "text"), [(f"Note {n}",) for n in range(8)])
        self.assertCountEqual(labels, [f"D{n + 1}" for n in range(8)])
        self.assertCountEqual(pick(shown["defects"], "label", "text"),
                              [(label, str(n)) for n, label in enumerate(labels)])


main()
