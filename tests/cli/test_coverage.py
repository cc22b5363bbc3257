"""`fagan cover`, with real compilers. FAGAN_ROUNDS asks for more of the confirmed figures."""

import os
import random
import signal
import subprocess
import time
from collections import defaultdict

from harness import Sandbox, main
from manual import TOP

EXAMPLES = TOP / "tests/fixtures/whitebox"
SOURCES = ("tens.c two_decisions.c both_42.c three_conditions.c hierarchy.c loops.c path_predicate.c def_use.c "
           "contracts.c").split()
STRICT = "-std=c89 -pedantic-errors -Wall -Wextra -Wno-parentheses -Werror -O2"


def figures(function, *names):
    return ["{covered}/{total}".format(**function["criteria"][name]) for name in names]


class Coverage(Sandbox):
    def cover(self, build, test, *scope):
        found = self.fagan_json("cover", "--build", build, "--test", test, *scope)["functions"]
        return {function["function"]: function for function in found}

    def test_the_confirmed_figures(self):
        """A run covers one row of each function, as all of them are apart."""
        self.commit({path.name: path.read_text() for path in EXAMPLES.iterdir()})
        rows = defaultdict(list)
        for line in (TOP / "tests/fixtures/coverage.txt").read_text().splitlines()[1:]:
            name, calls, expected = line.split("; ")
            rows[name].insert(0, (calls, dict(pair.split("=") for pair in expected.split())))
        home = {name: file for file in SOURCES for name in rows if f" {name}(" in (EXAMPLES / file).read_text()}
        for turn in range(int(os.environ.get("FAGAN_ROUNDS", 2))):
            chosen = {name: own[turn] for name, own in rows.items() if turn < len(own)}
            found = chosen and self.cover(f"cc run.c {' '.join(SOURCES)} -o run",
                                          "; ".join(f"./run {name} {calls}" for name, (calls, _) in chosen.items()),
                                          *(f"{home[name]}:{name}" for name in chosen))
            for name, (calls, expected) in chosen.items():
                run, all_lines = expected.pop("lines", "/").split("/")
                self.assertEqual(figures(found[name], *expected), list(expected.values()), f"{name} {calls}")
                if all_lines:
                    missed = sum(line["count"] == 0 for line in found[name]["lines"])
                    self.assertEqual(missed, int(all_lines) - int(run), f"{name} {calls}")

    def test_a_loop_that_is_left_by_break_is_not_taken_to_have_ended(self):
        self.commit({"a.c": "int f(int n, int stop)\n{\n    while (n > 1 && n < 5) {\n        if (!stop || n > 1)\n            break;\n    }\n"
                            "    return n;\n}\nint main(void) { return f(2, 0) != 2; }\n"})
        (gap,) = [gap for gap in self.cover("cc a.c", "./a.out", "a.c:f")["f"]["gaps"] if gap["text"].endswith("n < 5` was never false") and "&&" in gap["text"]]
        self.assertNotIn(gap["inputs"]["n"], range(2, 5))

    def test_what_counters_cannot_show(self):
        self.commit({"same.c": (EXAMPLES / "same_counts.c").read_text()})
        scope = [f"same.c:{name}" for name in ("spin", "below_ten", "pick", "pairs")]
        one, other = (self.cover("clang-22 same.c", f"./a.out {k}", *scope) for k in (0, 1))
        self.assertEqual([one[name]["lines"] for name in one], [other[name]["lines"] for name in one])
        self.assertEqual([figures(run["spin"], "loop") + [run["spin"]["loops"][0]["most"]] for run in (one, other)],
                         [["3/3", 5], ["1/3", 2]])
        self.assertEqual([figures(run["pairs"], "multiple") for run in (one, other)], [["7/7"], ["5/7"]])
        (gap,) = [gap for gap in other["below_ten"]["gaps"] if gap["criterion"] == "relational"]
        self.assertEqual((gap["text"], gap["inputs"]), ("`x < 10` was never tried with x equal to 10", {"x": 10}))
        self.assertNotEqual(*({gap["text"] for gap in run["pick"]["gaps"] if gap["criterion"] == "all-uses"}
                              for run in (one, other)))

    def test_probes_keep_the_meaning_of_awkward_code_under_strict_flags(self):
        self.commit({"awkward.c": (TOP / "tests/fixtures/awkward.c").read_text()})
        for compiler in ("cc", "clang-22"):
            found = self.cover(f"{compiler} {STRICT} -DCHOSEN awkward.c", "./a.out", "awkward.c")
            self.assertEqual(figures(found["branches"], "decision", "statement"), ["5/6", "8/9"])
            self.assertEqual([line["count"] for line in found["dies"]["lines"]], [1, 1, 0])
            self.assertIn("the decisions of CHECK", [row["what"] for row in found["guarded"]["not_measured"]])
            self.assertEqual(figures(found["guarded"], "statement"), ["1/4"])
            self.assertEqual(figures(found["chosen"], "decision"), ["1/2"])
            self.assertEqual(found["unbuilt"]["reason"], "An #if leaves it out of the build.")
            self.assertEqual(found["by_compiler"]["measured"], compiler != "cc")
            self.assertEqual(found["jumps"]["criteria"]["all-uses"]["total"], None)

    def test_counts_agree_with_gcov_on_random_code(self):
        seeded = random.Random(9)

        def condition(depth=2):
            if depth and seeded.random() < 0.5:
                return f"{seeded.choice(['', '!'])}({condition(depth - 1)} {seeded.choice(['&&', '||'])} {condition(depth - 1)})"
            return f"{seeded.choice('abc')} % 7 {seeded.choice(['<', '>=', '=='])} {seeded.randrange(1, 6)}"

        def block(depth, looping):
            for _ in range(seeded.randint(1, 2)):
                kind = seeded.random() if depth else 1
                if kind < 0.5:
                    yield from (f"if ({condition()}) {{", *block(depth - 1, looping), "}")
                elif kind < 0.7:
                    yield from (f"for (int i = 0; i < (int)({seeded.choice('abc')} % 3); i++) {{", *block(depth - 1, True), "}")
                yield f"{seeded.choice('abc')} += {seeded.choice('abc')} + 1;"
            if depth < 2 and seeded.random() < 0.3:
                yield from (f"if ({condition(0)})", seeded.choice(["break;", "continue;"]) if looping else "return a;")
        lines = [line for n in range(6) for line in
                 (f"unsigned f{n}(unsigned a, unsigned b, unsigned c)", "{", *block(2, False), "return a + b + c;", "}")]
        calls = "".join(f"f{n}(i, i / 3, i / 7);" for n in range(6))
        self.commit({"r.c": "\n".join(lines) + f"\nint main(void) {{ for (int i = 0; i < 40; i++) {{ {calls} }} }}\n"})
        found = self.cover("cc r.c", "./a.out", f"r.c:1-{len(lines)}")
        report = subprocess.run("cc --coverage r.c -o r && ./r && gcov -t r*.gcda", shell=True,
                                cwd=self.repo, env=self.env, capture_output=True, text=True, check=True).stdout
        theirs = {int(line.split(":")[1]): line.split(":")[0].strip(" *").replace("#####", "0") for line in report.splitlines()}
        ours = {line["line"]: str(line["count"]) for function in found.values() for line in function["lines"]
                if " += " in lines[line["line"] - 1]}
        self.assertGreater(len(ours), 15)
        self.assertEqual(ours, {line: theirs[line] for line in ours})

    def test_a_run_that_cannot_be_trusted_stops_with_its_output(self):
        self.commit({"a.c": "int main(void)\n{\n    return 0;\n}\n", "README": "Text\n"})
        for build, test, scope, cause in [
            ("echo no compiler; false", "true", "a.c", "fails before any change, in a fresh copy of the committed code. "
             "Its output ends:\nno compiler"),
            ("cc a.c", "exit 3", "a.c", "The test command fails before any change. It printed nothing."),
            ("cc a.c", "! grep -c fagan a.c", "a.c", "fails with them"),
            ("cc a.c", "true", "README", "no C function"),
        ]:
            result = self.run_fagan("cover", "--build", build, "--test", test, scope)
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertIn(cause, result.stderr)
        self.assertEqual(self.git("status", "--porcelain", "--ignored"), "")

    def test_nothing_outlives_a_cancel(self):
        self.commit({"a.c": "int main(void)\n{\n    return 0;\n}\n"})
        scratch, noted = self.home / "scratch", self.home / "pid"
        scratch.mkdir()
        for how in (signal.SIGINT, signal.SIGKILL):
            noted.write_text("")
            build = f"""(setsid sh -c 'trap "" TERM; echo $$ >{noted}; exec sleep 100' &); sleep 100"""
            with subprocess.Popen([os.environ["FAGAN"], "cover", "--build", build, "--test", "true", "a.c"], cwd=self.repo,
                                  env={**self.env, "TMPDIR": str(scratch)}, stderr=subprocess.DEVNULL) as process:
                while not noted.read_text():
                    self.assertIsNone(process.poll())
                    time.sleep(0.02)
                process.send_signal(how)
            deadline = time.monotonic() + (10 if how == signal.SIGKILL else 0)
            while os.path.exists(f"/proc/{noted.read_text().strip()}"):
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.02)
            if how == signal.SIGINT:
                self.assertEqual((process.returncode, list(scratch.iterdir())), (1, []))


main()
