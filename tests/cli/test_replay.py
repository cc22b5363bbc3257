"""Seeded random functions are compiled and run on the inputs that were made for their paths.

FAGAN_ROUNDS sets how many. Each condition is on a line of its own, and its twin prints its way.
"""
import json
import os
import random
import re
import subprocess

from harness import Sandbox, main

TYPES = ["int", "int", "unsigned", "short", "unsigned char", "long", "_Bool"]
HEAD = "struct box { int size; unsigned char tag; signed low : 4; };\n"


class Writer:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.types = [self.chance.choice(TYPES) for _ in "abc"]
        self.loops = 0

    def place(self):
        return self.chance.choice(["a", "b", "c", "x", "x", "p->size", "p->tag", "p->low", "t[a & 1]", "t[0]"])

    def value(self, depth=2):
        pick = self.chance.choice
        if depth == 0 or self.chance.random() < 0.3:
            return pick([self.place(), self.place(), str(self.chance.randint(0, 12))])
        left, right = self.value(depth - 1), self.value(depth - 1)
        return pick([f"({left} {pick('+-+-&|^')} {right})", f"({left} {pick(['*', '/', '%', '>>'])} {pick('235')})",
                     f"{pick('-~!')}({left})", f"({pick(TYPES)}){left}"])

    def decision(self):
        pick = self.chance.choice
        text = ""
        for i in range(pick([1, 1, 2, 3])):
            text += f"{pick(['&&', '||']) if i else ''}\nWAY({self.place()} {pick(['<', '<=', '==', '!=', '>'])} {self.value(1)})\n"
        return text

    def statement(self, depth):
        pick = self.chance.choice
        kind = pick(["set", "if", "else", "loop", "choice", "leave"]) if depth else "set"
        if kind == "set":
            return pick([f"{self.place()} {pick(['=', '+=', '-=', '^='])} {self.value()};", "x++;", "--b;"])
        if kind == "choice":
            return f"x = ({self.decision()}) ? {self.value()} : {self.value()};"
        if kind == "leave":
            return f"if ({self.decision()}) {pick(['goto end;', 'return 1;'])}"
        if kind == "loop":
            self.loops += 1
            i = f"i{self.loops}"
            return (f"for (int {i} = 0;\nWAY({i} < (c & 3))\n; {i}++) {{ {self.statement(depth - 1)} "
                    f"if ({self.decision()}) {pick(['break', 'continue'])}; x--; }}")
        otherwise = f" else {{ {self.statement(depth - 1)} }}" if kind == "else" else ""
        return f"if ({self.decision()}) {{ {self.statement(depth - 1)} }}{otherwise}"

    def function(self):
        parameters = ", ".join(f"{kind} {name}" for kind, name in zip(self.types, "abc"))
        return (f"{HEAD}long f({parameters}, struct box *p, int *t) {{ int x = a;\n"
                + "\n".join(self.statement(2) for _ in range(3)) + "\nend: return x; }\n")


def call(inputs):
    settings = "".join(f"{name} = {value};" for name, value in inputs.items() if re.search("->|\\[", name))
    pointers = [name if inputs[name] else "0" for name in "pt"]
    arguments = ", ".join([f"{inputs[name]}L" for name in "abc"] + pointers)
    return f'{{ struct box p[1] = {{0}}; int t[2] = {{0}}; {settings} printf("%ld\\n", f({arguments})); }}\n'


class Replay(Sandbox):
    def test_inputs_take_the_paths_they_were_made_for(self):
        replayed = 0
        for seed in range(int(os.environ.get("FAGAN_ROUNDS", "5"))):
            text = Writer(seed).function()
            self.commit({"f.c": text.replace("WAY", "")})
            answer = json.loads(self.fagan("paths", "f.c:f", "--format", "json"))
            self.assertEqual((answer["complexity"], len(answer["paths"])), (answer["complexity_as_written"],) * 2)
            paths = [path for path in answer["paths"] if path["feasible"]]
            twin = self.repo.parent / "twin.c"
            twin.write_text('#include <stdio.h>\nint way(int line, int truth) { printf("%d%c ", line, "FT"[truth]); return truth; }\n'
                            f"#define WAY(x) way(__LINE__, x)\n#line 1\n{text}"
                            f"int main(void) {{ {''.join(call(path['inputs']) for path in paths)} }}\n")
            subprocess.run(["cc", "-w", "-fsanitize=undefined", "-fno-sanitize-recover", twin, "-o", twin.with_suffix("")], check=True)
            ran = subprocess.run([twin.with_suffix("")], capture_output=True, text=True)
            self.assertEqual(ran.stderr, "", f"seed {seed}")
            expected = []
            for path in paths:
                edges = [answer["edges"][index] for index in path["edges"]]
                expected.append("".join(f"{answer['nodes'][edge['from']]['line']}{edge['label']} "
                                        for edge in edges if "label" in edge) + path["returns"])
            self.assertEqual(ran.stdout.splitlines(), expected, f"seed {seed}")
            replayed += len(paths)
        print(f"# {replayed} paths replayed")
        self.assertGreater(replayed, 15)


main()
