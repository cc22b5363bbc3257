"""What each function's history is, in real repositories, and the cache that holds it."""

import random
import resource
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from harness import Sandbox, main

START = 1_500_000_000
DAY = 24 * 3600
YEAR = 36525 * DAY // 100


def function(name, version=0, body=None, lines=8):
    """Its text depends on `body`, which is its name unless given, and on `version`."""
    steps = "".join(f"    x += {body or name}_{n};\n" for n in range(lines - 4))
    return f"static int {name}(int x)\n{{\n{steps}    return x + {version};\n}}\n\n"


def functions(**versions):
    return "".join(function(name, version) for name, version in versions.items())


class History(Sandbox):
    """Each commit is a day after the last, unless it is given a time."""

    def setUp(self):
        super().setUp()
        self.set_clock(START)

    def set_clock(self, time):
        self.now = time
        self.env["GIT_AUTHOR_DATE"] = self.env["GIT_COMMITTER_DATE"] = f"@{time} +0000"

    def commit(self, files, message="Change the code", at=None):
        """A file whose text is None is removed."""
        self.set_clock(self.now + DAY if at is None else at)
        for path in [path for path in files if files[path] is None]:
            (self.repo / path).unlink()
        return super().commit({path: files[path] for path in files if files[path] is not None},
                              message)

    def merge(self, branch):
        self.set_clock(self.now + DAY)
        self.git("merge", "-q", "--no-ff", "-m", "Merge the fix for a crash", branch)

    def rank(self, *arguments, **options):
        return self.fagan_json("rank", *arguments, **options)

    def column(self, key, *arguments, **options):
        return {row["function"]: row[key] for row in self.rank(*arguments, **options)}

    def changes(self, *arguments, **options):
        return self.column("changes", *arguments, **options)

    def changes_by_path(self):
        return {(row["path"], row["function"]): row["changes"] for row in self.rank()}

    def stories(self, *arguments, **options):
        return {name: why.split("; ")[1]
                for name, why in self.column("why", *arguments, **options).items()}

    def start(self):
        """In a.c, f has been changed three times and g once, counting when they were written."""
        for version in range(3):
            self.commit({"a.c": functions(f=version, g=0)})


class Counting(History):
    def test_changes_and_fixes_are_counted_for_each_function(self):
        self.commit({"a.c": functions(f=0, g=0, h=0)})
        self.commit({"a.c": functions(f=0, g=1, h=1)})
        self.commit({"a.c": functions(f=0, g=1, h=2)}, "Fix an overflow")
        self.commit({"a.c": functions(f=0, g=1, h=3)}, "Check the length\n\nFixes #12")
        self.commit({"a.c": functions(f=0, g=2, h=3)}, "Fix a compiler warning")
        self.assertEqual([(row["function"], row["changes"], row["fixes"]) for row in self.rank()],
                         [("h", 4, 2), ("g", 3, 0), ("f", 1, 0)])
        self.assertEqual(self.stories(), {"h": "changed 4 times this year, 2 of them fixes",
                                          "g": "changed 3 times this year",
                                          "f": "written this year"})

    def test_comments_layout_order_and_mode_are_not_changes(self):
        text = functions(f=0, g=0)
        for variant in [text, text.replace("{\n", "{ /* Why */\n"), text.replace("\n", "\r\n"),
                        text.replace("\n", " "), "int global;\n" + functions(g=0, f=0)]:
            self.commit({"a.c": variant}, "Fix a crash")
        (self.repo / "a.c").chmod(0o755)
        self.commit({}, "Fix a crash")
        self.assertEqual(self.changes(), {"f": 1, "g": 1})
        self.assertEqual(self.column("fixes"), {"f": 0, "g": 0})

    def test_both_branches_count_and_their_merge_does_not(self):
        self.start()
        self.git("checkout", "-q", "-b", "unmerged")
        self.commit({"a.c": functions(f=7, g=7)})
        self.git("checkout", "-q", "-b", "side", "main")
        self.commit({"a.c": functions(f=2, g=1)})
        self.git("checkout", "-q", "main")
        self.commit({"a.c": functions(f=3, g=0)})
        self.merge("side")
        self.assertEqual(self.changes(), {"f": 4, "g": 2})
        self.assertEqual(self.column("fixes"), {"f": 0, "g": 0})

    def test_a_revision_knows_nothing_later_and_counts_ages_from_itself(self):
        self.start()
        then = self.rank()
        self.commit({"a.c": functions(f=2, g=1)}, "Fix a leak", at=self.now + 2 * YEAR)
        self.assertEqual(self.stories(), {"f": "changed 3 times in the two years before this one",
                                          "g": "fixed once this year"})
        self.assertEqual(self.rank("--rev", "HEAD~"), then)

    def test_history_ends_three_years_back(self):
        self.commit({"a.c": functions(f=0, g=0, h=0, k=0)}, at=START - 1)
        self.commit({"a.c": functions(f=0, g=1, h=0, k=0)}, at=START)
        self.commit({"a.c": functions(f=0, g=1, h=1, k=0)}, at=START + 2 * YEAR)
        self.commit({"a.c": functions(f=0, g=1, h=1, k=1)}, at=START + 2 * YEAR + 1)
        self.commit({}, at=START + 3 * YEAR)
        self.rank("--rev", "HEAD~")  # the cache now holds what is too old
        self.assertEqual(self.stories(), {"f": "unchanged for three years",
                                          "g": "changed once in the two years before this one",
                                          "h": "changed once in the two years before this one",
                                          "k": "changed once this year"})

    def test_a_wrong_clock_does_not_hide_what_came_before(self):
        self.start()
        self.commit({"a.c": None, "b.c": functions(f=2, g=1)}, at=1)
        self.commit({"b.c": functions(f=2, g=2)}, at=2)
        self.commit({"b.c": functions(f=3, g=2)}, at=START + 50 * YEAR)
        self.commit({}, at=START + 9 * DAY)
        for _ in "read", "cached":
            self.assertEqual(self.changes(), {"f": 4, "g": 3})

    def test_changes_to_code_that_has_left_a_function_weigh_less(self):
        for version in range(6):
            self.commit({"a.c": function("split", version, lines=200)
                         + functions(busy=version // 2)})
        self.commit({"a.c": functions(split=0, busy=2)})
        self.assertEqual(list(self.changes().items()), [("busy", 3), ("split", 7)])


class Following(History):
    def test_a_renamed_file(self):
        self.start()
        self.commit({"a.c": None, "src/b.c": functions(f=2, g=1)})
        self.commit({"src/b.c": None, "src/b.cpp": functions(f=2, g=1)})
        self.assertEqual(self.changes(), {"f": 3, "g": 2})

    def test_a_moved_folder_of_namesakes(self):
        def driver(n, version):
            return function("probe", version, f"probe{n}") + function("stop")

        paths = [f"{n}/driver.c" if n % 2 else f"driver{n}.c" for n in range(40)]
        for version in range(4):
            self.commit({f"old/{path}": driver(n, min(version, n % 4))
                         for n, path in enumerate(paths)})
        shutil.rmtree(self.repo / "old")
        self.commit({f"new/{path}": driver(n, 9 if n % 3 else n % 4)
                     for n, path in enumerate(paths)})
        self.assertEqual(self.changes_by_path(), {
            (f"new/{path}", name): count for n, path in enumerate(paths)
            for name, count in [("probe", 1 + n % 4 + (n % 3 > 0)), ("stop", 1)]})

    def test_a_function_moved_between_files(self):
        self.start()
        self.commit({"a.c": functions(g=0), "b.c": functions(f=2)})
        self.commit({"b.c": "", "c.c": functions(f=3)})
        self.assertEqual(self.changes(), {"f": 4, "g": 1})

    def test_a_copy_starts_afresh(self):
        self.start()
        self.commit({"b.c": functions(f=2)})
        self.assertEqual(self.changes_by_path(),
                         {("a.c", "f"): 3, ("a.c", "g"): 1, ("b.c", "f"): 1})

    def test_a_renamed_function_whose_name_is_used_again(self):
        self.start()
        self.commit({"a.c": function("renamed", 2, "f") + function("g")})
        self.commit({"a.c": function("renamed", 2, "f") + function("g") + function("f", 0, "new")})
        self.assertEqual(self.changes(), {"renamed": 3, "g": 1, "f": 1})
        self.commit({"a.c": function("renamed", 2, "f") + function("g") + function("f", 1, "new")})
        self.commit({"a.c": function("renamed", 2, "f") + function("g")})
        self.assertEqual(self.changes(), {"renamed": 3, "g": 1})

    def test_neighbours_renamed_and_changed_at_once(self):
        self.start()
        self.commit({"a.c": functions(lib_f=0, lib_g=0)})
        self.assertEqual(self.changes(), {"lib_f": 4, "lib_g": 2})

    def test_a_function_that_takes_the_name_of_a_removed_one(self):
        self.start()
        self.commit({"a.c": functions(g=0)})
        self.commit({"a.c": function("f", 0, "g")})
        self.assertEqual(self.changes(), {"f": 1})

    def test_a_reverted_removal(self):
        self.start()
        self.commit({"a.c": functions(g=0)})
        self.commit({"a.c": functions(f=2, g=0)})
        self.assertEqual(self.changes(), {"f": 4, "g": 1})

    def test_swapped_names(self):
        self.start()
        self.commit({"a.c": function("g", 2, "f") + function("f", 0, "g")})
        self.assertEqual(self.changes(), {"g": 3, "f": 1})

    def test_an_unrelated_stub_inherits_nothing(self):
        for version in 2, 1, 0:
            self.commit({"a.c": function("old", version, lines=4)})
        self.commit({"a.c": "", "b.c": function("new", lines=4)})
        self.assertEqual(self.changes(), {"new": 1})

    def test_variants_under_if(self):
        def variants(**versions):
            bodies = [f"if {system}\n" + function("f", version, system)
                      for system, version in versions.items()]
            return {"a.c": "#" + "#el".join(bodies) + "#endif\n"}

        def in_order():
            return [row["changes"] for row in self.rank("--by", "path")]

        for version in range(3):
            self.commit(variants(BSD=0, LINUX=version))
        self.commit(variants(SUN=0, BSD=0, LINUX=2))
        self.commit(variants(SUN=0, BSD=1, LINUX=2))
        self.assertEqual(in_order(), [1, 2, 3])
        self.commit(variants(BSD=1, LINUX=2))
        self.assertEqual(in_order(), [2, 3])

    def test_a_branch_that_still_uses_the_old_name(self):
        self.start()
        base = self.git("rev-parse", "HEAD")
        for side_day, main_day in (10, 20), (20, 10), (10, 10):
            self.git("checkout", "-q", "-B", "side", base)
            self.commit({"a.c": functions(f=3, g=0)}, at=START + side_day * DAY)
            self.git("checkout", "-q", "-B", "main", base)
            self.commit({"a.c": None, "b.c": functions(f=2, g=0)}, at=START + main_day * DAY)
            self.commit({"b.c": None, "c.c": functions(f=2, g=0)}, at=self.now)
            self.merge("side")
            self.assertEqual(self.changes(), {"f": 4, "g": 1}, (side_day, main_day))

    def test_commits_with_equal_or_backward_dates(self):
        for n, day in enumerate([5, 5, 5, 4, 3, 9, 9, 2]):
            self.commit({f"{n}.c": functions(f=n), **({f"{n - 1}.c": None} if n else {})},
                        at=START + day * DAY)
        self.assertEqual(self.changes(), {"f": 8})


class OddRepositories(History):
    def clone(self, option):
        # libgit2 1.5 leaks its regular expression's matches when it reads `extensions.*`.
        (self.home / "leaks").write_text("leak:libpcre2-8\n")
        self.env["LSAN_OPTIONS"] = f"suppressions={self.home}/leaks:print_suppressions=0"
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("clone", "-q", option, self.repo.as_uri(), "clone", cwd=self.home)
        return self.home / "clone"

    def test_a_shallow_clone_says_so_until_it_is_deepened(self):
        self.start()
        clone = self.clone("--depth=2")
        for _ in "read", "cached":
            self.assertIn("shallow", self.run_fagan("rank", cwd=clone).stderr)
            self.assertEqual(self.changes(cwd=clone), {"f": 1, "g": None})
        self.assertIsNone(self.column("fixes", cwd=clone)["g"])
        self.assertEqual(self.stories(cwd=clone), {"f": "changed at least once this year",
                                                   "g": "history not measured"})
        self.git("fetch", "-q", "--unshallow", cwd=clone)
        self.assertNotIn("shallow", self.run_fagan("rank", cwd=clone).stderr)
        self.assertEqual(self.rank(cwd=clone), self.rank())

    def test_a_shallow_clone_of_over_three_years_lacks_nothing(self):
        self.start()
        self.commit({"a.c": functions(f=3, g=0)}, at=START + 4 * YEAR)
        clone = self.clone("--depth=2")
        self.assertNotIn("shallow", self.run_fagan("rank", cwd=clone).stderr)
        self.assertEqual(self.changes(cwd=clone), {"f": 1, "g": 0})

    def test_a_partial_clone_says_so_until_it_has_the_files(self):
        self.start()
        for option in "--filter=blob:none", "--filter=tree:0":
            clone = self.clone(option)
            for _ in "read", "cached":
                self.assertIn("partial clone", self.run_fagan("rank", cwd=clone).stderr)
                self.assertEqual(self.changes(cwd=clone), {"f": None, "g": None})
            self.git("log", "-p", cwd=clone)
            self.assertEqual(self.changes(cwd=clone), {"f": 3, "g": 1})
            shutil.rmtree(clone)
            shutil.rmtree(self.home / ".cache")

    def test_a_path_that_is_in_turn_a_file_folder_link_and_submodule(self):
        self.start()
        self.commit({"x.c": functions(h=0)})
        self.commit({"x.c": None, "x.c/y.c": functions(h=1), "x.c.c": "", "x.c0.c": ""})
        shutil.rmtree(self.repo / "x.c")
        self.commit({"x.c": functions(h=2)})
        self.assertEqual(self.changes()["h"], 3)
        (self.repo / "x.c").unlink()
        (self.repo / "x.c").symlink_to("a.c")
        self.commit({})
        self.git("update-index", "--cacheinfo", f"160000,{'1' * 40},x.c")
        self.git("commit", "-q", "-m", "Add a submodule")
        self.assertEqual(self.changes(), {"f": 3, "g": 1})

    def test_a_malformed_tree_is_a_gap(self):
        self.start()
        good = self.git("rev-parse", "HEAD^{tree}")
        for stored in b"100644 a.c", b"100644 a.c\0short", b"1\0" + bytes(20), b"x a\0" + bytes(20):
            (self.home / "tree").write_bytes(stored)
            bad = self.git("hash-object", "-w", "--literally", "-t", "tree", self.home / "tree")
            parent = self.git("commit-tree", "-p", "HEAD", "-m", "Break it", bad)
            tip = self.git("commit-tree", "-p", parent, "-m", "Mend it", good)
            self.assertIn("incomplete", self.run_fagan("rank", "--rev", tip).stderr)
            self.assertEqual(self.changes("--rev", tip), {"f": 3, "g": 1})

    def test_odd_names_and_messages(self):
        names = ["a b.c", "-a.c", 'q"\\.c', "new\nline.c", "é.c", "\udcff.c", "d/" * 200 + ".c"]
        for version in range(2):
            self.commit({name: function(f"f{n}", version) for n, name in enumerate(names)},
                        "Fix \udcfe " + "x" * 100_000)
        self.assertEqual(self.column("fixes"), {f"f{n}": 1 for n in range(len(names))})

    def test_binary_huge_and_tangled_files_in_the_past(self):
        self.start()
        for version in range(2):
            self.commit({"binary.c": random.Random(version).randbytes(100_000),
                         "braces.c": "int f()" + "{\n" * 100_000 + "}\n" * 100_000 * version})
        self.commit({"binary.c": None, "braces.c": None})
        self.rank()
        usual = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        for version in range(2):
            with open(self.repo / "huge.c", "w") as huge:
                huge.writelines(functions(big=version) * 1000 for _ in range(460))
            self.commit({})
        self.commit({"huge.c": None})
        self.assertEqual(self.changes(), {"f": 3, "g": 1})
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss - usual, 200_000)


class Cache(History):
    def setUp(self):
        super().setUp()
        for n in range(70):  # enough for several threads
            self.commit({f"{n % 35}.c": function(f"f{n % 35}", n) + functions(g=n % 2)},
                        "Fix a leak" if n % 3 else "Add a feature")
        self.first = self.rank()
        (self.file,) = (self.home / ".cache/fagan").iterdir()

    def assert_rebuilt(self):
        """The next run is right, and leaves a cache that can stand in for the oldest file."""
        self.assertEqual(self.rank(), self.first)
        self.rank()  # what was read before the damage was found went with the old file
        blob = self.git("rev-parse", "HEAD~69:0.c")
        stored = self.repo / ".git/objects" / blob[:2] / blob[2:]
        stored.rename(self.home / "hidden")
        self.assertEqual(self.rank(), self.first)
        (self.home / "hidden").rename(stored)

    def test_cached_runs_equal_fresh_ones(self):
        self.assert_rebuilt()
        self.commit({"0.c": None, "tests/moved.c": functions(f0=7)})
        self.commit({"tests/moved.c": functions(f0=8)})
        for arguments in ["--all"], [], ["--rev", "HEAD~30"]:
            cached = self.rank(*arguments)
            shutil.rmtree(self.file.parent)
            self.assertEqual(self.rank(*arguments), cached)

    def test_a_damaged_or_deleted_cache_is_rebuilt(self):
        good = self.file.read_bytes()
        chance = random.Random(1)
        places = [*range(16, 32), 47, 59, *chance.sample(range(len(good)), 30)]
        flipped = [good[:at] + bytes([good[at] ^ 1 << at % 7]) + good[at + 1:] for at in places]
        for n, damaged in enumerate([b"", chance.randbytes(9000), good[:50], good[:len(good) // 2],
                                     good.replace(b"checksum", b"checksun"), *flipped]):
            with self.subTest(n):
                self.file.write_bytes(damaged)
                self.assert_rebuilt()
        self.file.unlink()
        self.assert_rebuilt()

    def test_a_cache_whose_header_forbids_writing_is_replaced(self):
        shutil.rmtree(self.file.parent)
        self.fagan("rank", "--rev", "HEAD~69")
        with open(self.file, "r+b") as file:
            file.seek(18)  # the format that a writer must know
            file.write(b"\x09")
        self.rank()
        self.assertEqual(self.file.read_bytes()[18], 1)
        self.assert_rebuilt()

    def test_a_cache_that_cannot_be_used_is_bypassed(self):
        with closing(sqlite3.connect(self.file)) as holder:
            holder.execute("BEGIN EXCLUSIVE")
            self.assertEqual(self.rank(), self.first)
            self.assertGreater(self.file.stat().st_size, 0)
        self.file.write_bytes(b"garbage" * 100)
        self.file.chmod(0o400)
        self.file.parent.chmod(0o500)
        self.assertEqual(self.rank(), self.first)
        self.file.parent.chmod(0o700)
        self.file.unlink()
        self.file.mkdir()
        self.assertEqual(self.rank(), self.first)
        self.env["XDG_CACHE_HOME"] = str(self.repo / "0.c")
        self.assertEqual(self.rank(), self.first)

    def test_runs_at_once(self):
        for start in b"", b"garbage" * 100:
            self.file.write_bytes(start)
            with ThreadPoolExecutor(4) as pool:
                self.assertEqual(list(pool.map(lambda _: self.rank(), range(4))), [self.first] * 4)
            self.assert_rebuilt()


main()
