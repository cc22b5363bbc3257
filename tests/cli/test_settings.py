"""The team's settings, and which files are left out."""

from concurrent.futures import ThreadPoolExecutor

from harness import main
from steps import TEAM, Steps, function, pick

PATHS = ["a.c", "lib/a.c", "lib/net/a.c", "lib/net/x/b.c", "lib/gen/b.c", "other/lib/b.c"]


class Settings(Steps):
    def write(self, text):
        (self.repo / ".fagan").mkdir(exist_ok=True)
        content = text if isinstance(text, bytes) else text.encode()
        (self.repo / ".fagan/config").write_bytes(content)

    def left_out(self):
        return dict(pick(self.fagan_json("excluded"), "path", "reason"))

    def test_a_pattern_that_names_no_file_is_pointed_out(self):
        self.commit({"lib/a.c": "int a;\n"})
        self.write("exclude = lib src\ninclude = README\n")
        told = self.run_fagan("rank").stderr
        self.assertIn("“lib src” names no file", told)
        self.assertNotIn("README", told)

    def test_a_list_in_brackets(self):
        self.commit({path: "int a;\n" for path in PATHS})
        self.write('exclude = ["lib/net", "other"]\n')
        self.assertEqual(set(self.left_out()), {"lib/net/a.c", "lib/net/x/b.c", "other/lib/b.c"})

    def test_what_is_left_out_by_default(self):
        left = {"tests/a.c": "tests", "lib/Test/a.c": "tests", "t/a.c": "tests",
                "db_test.cc": "tests", "testutil.cc": "tests", "oss-fuzz/a.c": "tests",
                "third_party/a.c": "vendored", "deps/z/test/a.c": "vendored",
                "extern/a.c": "vendored", "a.pb.cc": "generated"}
        kept = ["attest.c", "latest/a.c", "testament.c", "net/t/a.c", "vendor.c", "docs.c"]
        self.commit({path: "int a;\n" for path in [*left, *kept]} | {
            "table.c": "/* Generated from table.txt. DO NOT EDIT. */\n",
            "licensed.c": "/* Do not edit or remove this licence. */\n"})
        self.assertEqual(self.left_out(), left | {"table.c": "generated"})
        self.assertIn("11 files are left out: 6 test or example, 3 vendored and 2 generated.",
                      self.run_fagan("rank").stderr)

    def test_patterns(self):
        self.commit({path: "int a;\n" for path in PATHS})
        for text, indexes in [
                ("exclude = lib", "12345"), ("exclude = lib/", "12345"), ("exclude = /lib", "1234"),
                ("exclude = ./lib", "1234"), ("exclude = lib\\net", "23"), ("exclude = li", ""),
                ("exclude = lib/*.c", "1"), ("exclude = lib/**/a.c", "12"),
                ("exclude = **/lib/*.c", "15"), ("exclude = lib/**/net/**/?.c", "23"),
                ("exclude = \"gen, /a.c\"", "04"), ("exclude = 'gen'; 'x'\nexclude = /a.c", "034"),
                ("exclude = lib\ninclude = lib/net", "145"),
                ("include = lib\nexclude = lib/gen", "4"),
                ("exclude = *\ninclude = src, /lib", "05"), ("exclude = gen\ninclude = gen", "")]:
            with self.subTest(text):
                self.write(text)
                self.assertEqual(self.left_out(), {PATHS[int(n)]: "excluded" for n in indexes})

    def test_a_left_out_path_is_ranked_when_named_or_included(self):
        self.commit({"tests/t.c": function("t", 1),
                     "src/g.c": "// @generated\n" + function("g", 1)})
        for options, names in [(["src"], ""), (["tests"], "t"), (["src/g.c"], "g"),
                               (["--all"], "gt")]:
            self.assertEqual(set(self.status(*options)) - {"parse", "clamp"}, set(names))
        self.write("include = tests, g.c")
        self.assertEqual(set(self.status()), {"parse", "clamp", "g", "t"})

    def test_when_everything_is_left_out(self):
        self.git("mv", "src", "examples")
        self.commit({})
        for command in "rank", "check":
            self.refused("include = PATH", command)
        self.key = self.fagan("practice")
        self.assertEqual(pick(self.show()["scope"], "function"), [("parse",)])

    def test_policy_reaches_a_plan_which_keeps_it(self):
        plan = ("plan", "--title", "T", *TEAM, "src/parse.c")
        self.write("max_lines = 13")
        self.refused("policy allows 13", *plan)
        self.write("min_participants = 5")
        self.refused("at least 5", *plan)
        self.write("pace = 14\nmax_meeting_minutes = 30")
        result = self.run_fagan(*plan)
        self.assertRegex(result.stderr, "15 code lines: about 1 h 4 min .* 3 meetings")
        self.write("")
        self.refused("30", "schedule", result.stdout.strip(), "--at", "2099-03-01T10:00",
                     "--minutes", "31")

    def test_as_people_and_editors_write_it(self):
        for text in ["\ufeff[policy]\r\nmax_complexity=2\r\n", "; Ours\r\tMax-Complexity = '2'",
                     "max complexity = 2  # strict\nmax_complexity = 2\n",
                     "max_complexity\u00a0=\u00a02\n"]:
            with self.subTest(text):
                self.write(text)
                self.assertIn("is above 2", self.run_fagan("check").stdout)

    def test_a_mistake_names_its_line(self):
        for line, cause in [
                (b"max_complexty = 2", "There is no setting"),
                (b"pace: 100", "“pace: 100” is not"),
                (b"max_lines = 1,000", "max_lines takes a whole"), (b"max_lines = 0", "max_lines"),
                (b"pace = 50", "pace has another value"), (b"exclude = caf\xe9", "It is not UTF-8"),
                (b"exclude = !src", "“!src” is not a pattern"),
                (b"include = ../a", "“../a” is not")]:
            self.write(b"# Ours\r\npace = 100\r\n" + line)
            self.refused(f".fagan/config, line 3: {cause}", "check")

    def test_settings_that_cannot_be_read_stop_the_check(self):
        self.write("pace = 100".encode("utf-16"))
        self.refused("UTF-16", "check")
        config = self.repo / ".fagan/config"
        config.unlink()
        config.mkdir()
        self.refused("cannot be read", "check")
        config.rmdir()
        config.symlink_to("../README")
        self.refused("symbolic link", "check")

    def policy(self, name, **options):
        return [row["value"] for row in self.fagan_json("policy", **options) if row["name"] == name]

    def test_changing_a_setting_keeps_the_rest(self):
        self.assertEqual((self.policy("pace"), self.policy("entry")), (["125"], [None]))
        self.write("# Ours\r\npace = 100  # slow\r\nexclude = a, b\r\n")
        config = self.repo / ".fagan/config"
        config.chmod(0o640)
        told = self.run_fagan("policy", "set", "pace", "90").stderr
        self.assertRegex(told, "Commit .fagan/config.*keep their own copy")
        self.fagan("policy", "add", "entry", 'No #if 0, or "TODO", is left')
        self.fagan("policy", "remove", "exclude", "a")
        self.assertEqual(config.read_bytes(), b"# Ours\r\npace = 90  # slow\r\nexclude = b\r\n"
                                              b'entry = No #if 0, or "TODO", is left\r\n')
        self.assertEqual(config.stat().st_mode & 0o777, 0o640)
        self.assertEqual(self.policy("entry"), ['No #if 0, or "TODO", is left'])
        self.fagan("policy", "reset", "pace")
        self.assertEqual(self.policy("pace"), ["125"])

    def test_a_wrong_change_is_refused(self):
        self.write("exclude = a")
        for cause, *words in [
                ("from 10 to 100000", "set", "pace", "9"), ("not “”", "set", "pace", ""),
                ("not “50 max_lines = 1”", "set", "pace", "50\nmax_lines = 1"),
                ("rework_days, max_complexity, exclude, include, must_inspect, entry",
                 "set", "speed", "9"),
                ("not a list", "add", "pace", "50"), ("already", "add", "exclude", "a"),
                ("has no “b”", "remove", "exclude", "b"), ("not a pattern", "add", "exclude", "!b"),
                ("remark", "add", "exclude", "b #c"), ("at most 500", "add", "entry", "x" * 501)]:
            self.refused(cause, "policy", *words)

    def test_a_change_can_mend_a_mistake_but_not_pass_one(self):
        self.write("# Ours\npace = fast")
        self.refused("line 2", "policy", "set", "max_lines", "300")
        self.fagan("policy", "set", "pace", "100")
        self.assertEqual(self.policy("pace"), ["100"])

    def test_where_nothing_is_written(self):
        change = ("policy", "set", "pace", "50")
        (self.repo / ".fagan").symlink_to(self.home)
        self.refused("symbolic link", *change)
        (self.repo / ".fagan").unlink()
        self.configure("pace = 100")
        self.git("clone", "-q", "--bare", ".", "../bare")
        self.assertEqual(self.policy("pace", cwd=self.home / "bare"), ["100"])
        self.refused("is bare", *change, cwd=self.home / "bare")

    def test_changes_at_one_time_are_made_or_refused(self):
        def add(number):
            return self.run_fagan("policy", "add", "entry", f"N{number}").returncode == 0
        with ThreadPoolExecutor(8) as threads:
            made = {f"N{n}" for n, done in enumerate(threads.map(add, range(16))) if done}
        self.assertEqual(set(self.policy("entry")), made)


main()
