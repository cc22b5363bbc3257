"""`graph`, `paths`, `flow` and `cases`, against answers that were worked out by other means."""
import json
import os
import pathlib
import shutil
import subprocess
from xml.etree import ElementTree

from harness import main
from steps import Steps, read_csv

EXAMPLES = pathlib.Path(__file__).parent.parent / "fixtures/whitebox"

# Complexity by decisions and by conditions, and how many of a basis are feasible.
SHAPES = {
    "tens.c:p": (4, 5, 5), "two_decisions.c:foo": (3, 5, 5), "both_42.c:both_42": (2, 3, 3),
    "three_conditions.c:all3": (2, 4, 4), "three_conditions.c:any3": (2, 4, 4),
    "three_conditions.c:and_or": (2, 4, 4), "three_conditions.c:or_and": (2, 4, 4),
    "hierarchy.c:two_ifs": (3, 3, 3), "hierarchy.c:if_else": (2, 2, 2), "loops.c:nested": (3, 3, 3),
    "loops.c:countdown": (3, 3, 3), "loops.c:gapped": (3, 6, 6), "loops.c:search": (3, 4, 4),
    "loops.c:fixed": (2, 2, 1), "path_predicate.c:shifted": (2, 2, 2),
    "path_predicate.c:chained": (3, 3, 3), "def_use.c:larger": (3, 3, 3),
    "contracts.c:sort": (4, 5, 5), "control.c:falls": (4, 4, 4), "control.c:jumps": (2, 2, 2),
    "control.c:chooses": (3, 4, 3), "control.c:stops": (4, 5, 3), "control.c:hides": (2, 2, 2),
    "control.c:computed": (2, 2, 0), "control.c:skipped": (2, 2, 2),
}
PAIRS = {
    "def_use.c:larger": "x2>6T x2>6F x2>7 x2>10T x2>10F y3>6T y3>6F y3>9 z7>11 z7>12 z9>11 z9>12 "
                        "z11>12",
    "two_decisions.c:foo": "a2>4T a2>4F a2>5 a2>6T a2>6F b2>4T b2>4F x2>5 x2>6T x2>6F x2>7 x2>8 "
                           "x5>6T x5>6F x5>7 x5>8 x7>8",
    "tens.c:p": "x2>4T x2>4F x2>5 x2>9T x2>9F x2>13 x5>4T x5>4F x5>5 x5>6T x5>6F x5>9T x5>9F "
                "x5>13 y2>9T y2>9F y2>10 y2>12 y10>13 y12>13",
}


class Explaining(Steps):
    def setUp(self):
        super().setUp()
        self.commit({path.name: path.read_text() for path in EXAMPLES.iterdir()})

    def ask(self, *words):
        return json.loads(self.fagan(*words, "--format", "json"))

    def paths(self, name, *options):
        return self.ask("paths", name, *options)["paths"]

    def test_a_basis_has_as_many_paths_as_the_graph_is_complex(self):
        for name, expected in SHAPES.items():
            answer = self.ask("paths", name)
            feasible = sum(path["feasible"] is True for path in answer["paths"])
            self.assertEqual((answer["complexity_by_decisions"], answer["complexity"], feasible),
                             expected, name)
            self.assertEqual(len(answer["edges"]) - len(answer["nodes"]) + 2, expected[1], name)
            self.assertEqual(len(answer["paths"]), expected[1], name)
            self.assertTrue(answer["complete"], name)

    def test_infeasible_paths(self):
        for name, route in ("tens.c:p", "4T 6T 9T 9F"), ("two_decisions.c:foo", "4F 6T"):
            paths = self.paths(name, "--all")
            self.assertEqual(len(paths), 9)
            self.assertEqual([path["route"] for path in paths if not path["feasible"]], [route])

    def test_conditions_are_in_terms_of_the_inputs(self):
        self.assertCountEqual([p["condition"] for p in self.paths("path_predicate.c:shifted")],
                              ["x > 15", "x <= 15"])
        self.assertEqual([p["condition"] for p in self.paths("path_predicate.c:chained", "--all")],
                         ["z < 0 && z > x + 3", "z < 0 && z <= x + 3", "z >= 0 && z > x",
                          "z >= 0 && z <= x"])

    def test_pointers_fields_enums_and_calls_are_inputs(self):
        paths = self.paths("control.c:fields", "--all")
        self.assertGreater(paths[0]["inputs"].pop("l->next->size"), 40)
        self.assertEqual(paths[0]["inputs"], {"l": "non-null", "l->next": "non-null",
                                              "l->ready": 1, "l->mode": 70})
        self.assertIn("l->mode = FAST", paths[0]["given"])
        self.assertEqual(paths[-1]["inputs"], {"l": None})
        self.assertEqual(self.paths("control.c:calls", "--all")[0]["inputs"],
                         {"fetch()": 3, "n after fetch()": 8, "fetch()#2": 4})

    def test_what_a_call_must_leave_alone_is_shown(self):
        self.assertEqual(self.paths("control.c:changed")[0]["inputs"],
                         {"l": "non-null", "l->size after touch()": 0})

    def test_what_is_unknown_says_why(self):
        for name, reason in [("changed", "touch() changes l->size"), ("floats", "floating point"),
                             ("wraps", "overflows"), ("lost", "incomplete"),
                             ("wiped", "what the call writes"), ("same", "point to the same thing")]:
            path = self.paths("control.c:" + name, "--all")[0]
            self.assertIsNone(path["feasible"], name)
            self.assertIn(reason, path["reason"])

    def test_a_graph_says_how_it_differs_from_the_text(self):
        self.assertIn("As written it is 1: macros add 1.", self.fagan("graph", "control.c:hides"))
        self.assertIn("UNKNOWN_NAME", self.ask("graph", "control.c:lost")["incomplete_because"])
        self.assertEqual([node["text"] for node in self.ask("graph", "control.c:parts")["nodes"]
                          if node["kind"] == "condition"], ["i < 3", "for (;;)", "i < 2"])

    def test_def_use_pairs(self):
        for name, expected in PAIRS.items():
            self.assertCountEqual([f"{p['variable']}{p['def']}>{p['use']}{p.get('outcome', '')}"
                                   for p in self.ask("flow", name)["pairs"]], expected.split())

    def test_anomalies(self):
        for name, lines in [("dd", (7, 8)), ("dk", (16, 16)), ("kk", (23, 24)), ("ku", (34, 35)),
                            ("ur", (40, 43)), ("clean_default", None), ("clean_correlated", None)]:
            found = self.ask("flow", "anomalies.c:" + name)["anomalies"]
            self.assertEqual([(a["kind"], a["first_line"], a["line"]) for a in found],
                             [(name, *lines)] if lines else [])
            if name == "ur":
                self.assertLessEqual(found[0]["inputs"]["a"], 0)

    def test_freeing_null_is_no_anomaly_but_jumping_past_a_declaration_is(self):
        self.assertEqual(self.ask("flow", "control.c:nothing")["anomalies"], [])
        self.assertEqual([a["kind"] for a in self.ask("flow", "control.c:passed")["anomalies"]], ["ur"])

    def test_the_smallest_mcdc_sets(self):
        for name, rows in ("all3", 4), ("any3", 4), ("and_or", 5), ("or_and", 5):
            table = self.ask("cases", "three_conditions.c:" + name)["decisions"][0]["rows"]
            self.assertEqual((len(table), sum(row["mcdc"] for row in table)), (rows, 4), name)

    def test_loops_classes_and_relations(self):
        gapped = self.ask("cases", "loops.c:gapped")
        loop = gapped["loops"][0]
        self.assertEqual((loop["min"], loop["max"], loop["excluded"]), (1, 20, [7, 8, 9]))
        self.assertEqual([row["inputs"]["n"] for row in gapped["classes"]
                          if (row["subject"], row["role"]) == ("n", "boundary")],
                         [0, 1, 6, 7, 9, 10, 20, 21])
        self.assertEqual([(row["line"], row["order"]) for row in gapped["relations"]
                          if not row["feasible"]], [(29, "greater")])
        self.assertEqual(self.ask("cases", "control.c:hundred")["loops"][0]["max"], 100)
        self.assertIn("0", [row["class"] for row in self.ask("cases", "control.c:flagged")["classes"]])
        fixed = self.ask("cases", "loops.c:fixed")["loops"][0]
        self.assertEqual((fixed["min"], fixed["max"]), (21, 21))
        inner = self.ask("cases", "loops.c:nested")["loops"][1]
        self.assertEqual((inner["within"], inner["max"], inner["tests"][-1]["inputs"]),
                         (5, None, {"m": 2, "n": 2}))

    def test_contracts(self):
        def contract(name):
            return [(row["kind"], row["clause"]) for row in self.ask("cases", name)["contract"]]
        self.assertEqual(contract("contracts.c:sort"), [
            ("validated", "n > 0"), ("assumed", "in != NULL"), ("assumed", "out != NULL")])
        self.assertEqual(contract("control.c:promises"), [
            ("assumed", "p != NULL"), ("assumed", "n > 0"), ("postcondition", "*p > n")])
        self.assertEqual(contract("contracts.c:is_negative") + contract("control.c:grades"), [])
        self.assertEqual(contract("control.c:aborts"), [("validated", "x >= 0")])
        self.assertEqual(contract("control.c:checked"), [("validated", "f == 0 || p != NULL")])
        self.assertEqual(contract("control.c:doubled"), [("postcondition", "s >= 0")])

    def test_exports_keep_code_as_text(self):
        self.commit({"odd.c": 'int f(char *s, int a) { if (a && s) s = "\\l<b>&lt;\\""; return !s; }\n'})
        picture = ElementTree.fromstring(self.fagan("graph", "odd.c:f", "--format", "svg"))
        self.assertIn('s = "\\l<b>&lt;\\""', "".join(picture.itertext()))
        self.assertIn("digraph", self.fagan("graph", "odd.c:f", "--format", "dot"))
        self.assertIn("T F gives false (MC/DC)",
                      [row["item"] for row in read_csv(self.fagan("cases", "odd.c:f", "--format", "csv"))])

    def test_each_answer_is_written_in_each_format(self):
        self.commit({"sign.c": "int sign(int a)\n{\n    return a < 0 ? -1 : 1;\n}\n"})
        for command, endings in [("paths", "pdf csv"), ("flow", "xlsx html"), ("cases", "pdf xlsx md txt")]:
            for ending in endings.split():
                self.fagan(command, "sign.c:sign", "-o", f"../answer.{ending}")
                self.assertGreater((self.home / f"answer.{ending}").stat().st_size, 40)

    def test_an_inspection_is_explained_as_it_was_frozen(self):
        self.commit({"include/limit.h": "#define LIMIT 12\n",
                     "a.c": "#include <limit.h>\nint f(int a) { return a == LIMIT ? 1 : 0; }\n"})
        inspection = self.fagan("plan", "a.c:f", "--title", "F", "--kind", "desk-check").strip()
        self.commit({"include/limit.h": "#define LIMIT 30\n"})
        (self.repo / "include/limit.h").write_text("#define LIMIT 99\n")
        self.assertEqual(self.paths("a.c:f", "--all")[0]["inputs"], {"a": 30})
        self.assertEqual(self.paths("a.c:f", "--all", "--in", inspection)[0]["inputs"], {"a": 12})

    def test_a_compile_database_gives_only_harmless_flags(self):
        self.commit({"a.c": "int f(int a) { return a == LIMIT ? 1 : 0; }\n"})
        database = self.repo / "build/compile_commands.json"
        database.parent.mkdir()
        database.write_text(json.dumps([{"directory": str(database.parent), "file": "../a.c",
                                         "command": "cc -DLIMIT=7 -MD -MF made.d -c ../a.c"}]))
        self.assertEqual(self.paths("a.c:f", "--all")[0]["inputs"], {"a": 7})
        self.assertEqual(os.listdir(database.parent), [database.name])
        database.write_text("[{")
        self.assertIn("compile_commands.json", self.ask("graph", "a.c:f")["remark"])

    def test_code_is_read_as_its_compiler_reads_it(self):
        def feasible(name, command):
            database = self.repo / "compile_commands.json"
            database.write_text(json.dumps([{"directory": str(self.repo), "file": "a.c", "command": f"{command} -c a.c"}]))
            return [path["feasible"] for path in self.paths(name)]

        self.commit({"a.c": "#include <most.h>\nint f(char c) { return c > MOST ? 1 : 0; }\n", "c++/most.h": "#define MOST 200\n",
                     "b.c": "int f(long n) { auto m = n; return m > 5000000000 ? 1 : 0; }\n",
                     "c.c": "int f(int n) { return n > 1'000 ? 1 : 0; }\n"})
        for name in "b.c:f", "c.c:f":
            self.assertEqual([path["feasible"] for path in self.paths(name)], [True, True])
        self.assertIn(False, feasible("a.c:f", "cc -fsigned-char -Ic++ -Xclang -include -Xclang c++/most.h"))
        for compiler in "clang --target=aarch64-linux-gnu", "clang -target riscv32", "/opt/bin/arm-none-eabi-gcc":
            self.assertEqual(feasible("a.c:f", compiler + " -Ic++"), [True, True], compiler)
        self.assertEqual(feasible("a.c:f", "odd-gcc -funsigned-char -Ic++"), [True, True])

    def test_refusals(self):
        self.commit({"big.c": "int f(int a)\n{\n" + "    if (a & 1) a--;\n" * 499 + "return a;\n}\n",
                     "a.cpp": "int f() { return 1; }\n"})
        self.assertEqual(self.ask("graph", "big.c:f")["complexity"], 500)
        self.refused("complexity is 500", "paths", "big.c:f")
        self.refused("complexity is 500", "graph", "big.c:f", "--format", "svg")
        self.refused("C++ is not supported here", "graph", "a.cpp:f")
        self.refused("not one function", "graph", "tens.c")

    def test_a_hang_or_a_crash_gives_a_message(self):
        os.mkfifo(self.repo / "never.h")
        (self.repo / "a.c").write_text('#include "never.h"\nint f(void) { return 1; }\n')
        self.git("add", "a.c")
        self.git("commit", "-m", "Wait")
        self.env["FAGAN_EXPLAIN_TIMEOUT"] = "1"
        self.refused("took too long", "graph", "a.c:f")
        build = self.repo.parent / "build"
        (build / "app").mkdir(parents=True)
        (build / "build.ninja").touch()
        shutil.copy(os.environ["FAGAN"], build / "app")
        (build / "app/fagan-whitebox").write_text("#!/bin/sh\nkill -SEGV $$\n")
        (build / "app/fagan-whitebox").chmod(0o755)
        done = subprocess.run([build / "app/fagan", "graph", "tens.c:p"], cwd=self.repo, env=self.env,
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("“p” crashed", done.stderr)


main()
