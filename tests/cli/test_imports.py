"""Importing coverage and mutants. gcov, lcov, gcovr and llvm-cov wrote the fixtures, of the calls
p(20, 10) and p(15, 30); lcov-2.info and mutants.json are typed."""

import gzip
import json
import os
import subprocess
import time

from harness import main
from steps import Steps, pick
from tens import RESULTS, TENS


class Imports(Steps):
    def setUp(self):
        super().setUp()
        self.commit({"tens.c": TENS})

    def write(self, name, data=None):
        (self.home / name).write_bytes((RESULTS / name).read_bytes() if data is None else data)
        return str(self.home / name)

    def known(self, *options):
        return self.fagan_json("results", "show", "tens.c", *options)["functions"][0]

    def figures(self):
        return {measure["tool"]: {name: (each["covered"], each["total"]) for name, each in measure["figures"].items()}
                for measure in self.known()["measures"]}

    def test_each_format_gives_its_tools_figures(self):
        self.assertEqual(self.known()["measures"], [])
        self.fagan("import", *map(self.write, ["lcov.info", "gcov.json", "llvm-cov.json", "cobertura.xml", "mutants.json"]))
        plain = {"line": (9, 9), "branch": (7, 8)}
        self.assertEqual(self.figures(), {
            "lcov": plain, "Cobertura": plain, "gcov": {**plain, "gcov-mcdc": (7, 8)},
            "llvm-cov": {"line": (12, 12), "branch": (7, 8), "llvm-cov-mcdc": (1, 2)}, "Mull": {"mutants": (1, 3)}})
        self.assertEqual(pick(self.known()["survivors"], "before", "after"), [("while (x > 10) {", "while (x >= 10) {")])
        rows = self.fagan_json("rank", "--by", "untested")
        self.assertEqual(pick(rows, "function", "tested"), [("p", 100), ("parse", None), ("clamp", None)])
        self.fagan("import", "--afresh", self.write("lcov.info"))
        self.assertEqual(list(self.figures()), ["lcov"])

    def test_this_compilers_gcov_shows_on_the_graph(self):
        (self.home / "main.c").write_text("int p(int, int); int main(void) { return p(10, 30) != 30; }")
        subprocess.run("gcc --coverage project/tens.c main.c && ./a.out && gcov -b -j a-tens.gcda", shell=True,
                       cwd=self.home, check=True, capture_output=True)
        self.fagan("import", *map(str, self.home.glob("*.json.gz")))
        self.assertEqual(self.figures(), {"gcov": {"line": (5, 9), "branch": (2, 8)}})
        self.assertIn("Lines 5 to 7 never ran", [gap["text"] for gap in self.known()["gaps"]])
        counts = {node["text"]: node.get("count") for node in self.fagan_json("graph", "tens.c:p")["nodes"]}
        self.assertEqual([counts[text] for text in ("x > 10", "x == 10", "y < 20", "x % 2 == 0")], [1, 0, 1, None])

    def test_a_branch_in_a_macro_counts_where_that_is_used(self):
        report = json.loads((RESULTS / "llvm-cov.json").read_text())
        report["data"][0]["files"][0]["expansions"] = [{"source_region": [5, 9, 5, 10], "branches": [[90, 1, 90, 9, 2, 0]] * 2}]
        self.fagan("import", self.write("macro.json", json.dumps(report).encode()))
        self.assertEqual(self.figures()["llvm-cov"]["branch"], (7 + 2, 8 + 4))

    def test_the_traps_of_lcov(self):
        self.fagan("import", self.write("lcov-2.info"))
        self.assertEqual(self.known()["lines"], [
            {"line": 2, "count": 2**32 + 2},
            {"line": 4, "count": 2**63 - 1, "branches": 2, "taken": 2, "effects": 2, "shown": 1},
            {"line": 6, "count": 0, "branches": 1, "taken": 0}])

    def test_a_file_as_people_save_it(self):
        clean = (RESULTS / "lcov.info").read_bytes()
        for data in [b"\xef\xbb\xbfCoverage of Monday\r\n" + clean.replace(b"\n", b" \r\n\r\n"), gzip.compress(clean.rstrip())]:
            self.fagan("import", "--afresh", self.write("saved", data))
            self.assertEqual(self.figures(), {"lcov": {"line": (9, 9), "branch": (7, 8)}})
        summary = {"type": "llvm.coverage.json.export", "data": [{"files": [{"filename": "tens.c"}]}]}
        for cause, data in {"cut short": clean[:clean.index(b"DA:9")], "line 3 is not": b"SF:tens.c\nDA:2,1\nDA:x\n",
                            "UTF-16": clean.decode().encode("utf-16"), "damaged": gzip.compress(clean)[:60],
                            "too deep": b"<coverage><packages>" + b"<line>" * 40 + b"</line>" * 40 + b"</packages></coverage>",
                            "-summary-only": json.dumps(summary).encode(),
                            "the first is about": clean.replace(b"tens.c", b"other.c")}.items():
            self.refused(cause, "import", self.write("bad", data))

    def test_results_are_never_drawn_on_another_text(self):
        early = self.write("lcov.info")
        self.fagan("import", early)
        tested = self.git("rev-parse", "HEAD")
        self.commit({"tens.c": "\n" + TENS})
        self.assertEqual(self.known()["measures"], [])
        self.assertEqual(len(self.known("--rev", tested)["measures"]), 1)
        for name, cause in {"gcov.json": "p does not", "llvm-cov.json": "p does not", "cobertura.xml": "have no code",
                            "mutants.json": "holds another text"}.items():
            self.refused(cause, "import", self.write(name))
        self.commit({"tens.c": TENS.replace("y < 20", "y < 21")})
        self.refused("line 9 has another checksum", "import", self.write("lcov.info"))
        written = self.write("gcov.json")
        self.env["GIT_COMMITTER_DATE"] = f"{int(time.time()) + 100} +0000"
        self.commit({"tens.c": TENS.replace("y < 20", "y < 22")})
        os.utime(self.repo / "tens.c", (time.time() + 100,) * 2)
        self.refused("has changed since the results were written", "import", written)
        self.fagan("import", written, "--rev", tested)


if __name__ == "__main__":
    main()
