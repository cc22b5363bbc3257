"""Holds `fagan cover` against gcov and llvm-cov, and prints each disagreement.

    FAGAN=path/to/fagan python3 tests/bench/agreement.py REPO FILE BUILD TEST

BUILD must compile with `cc`, and TEST must do the same each time. Each peer is compared with a run of Fagan under its
own compiler, on each function's calls, whether each line with a statement ran, and the counts of each condition's
outcomes. The peers put a condition of several lines on different ones, so conditions are paired within their statement.
Switches are left out. In a statement with a macro that has decisions, the peer may have more conditions than Fagan.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

EXPANSION_REGION = 1


@dataclass
class Counts:
    """Summed over every program that holds the file."""
    calls: Counter = field(default_factory=Counter)  # by name
    lines: Counter = field(default_factory=Counter)
    outcomes: dict = field(default_factory=lambda: defaultdict(lambda: (0, 0)))  # by line, and what tells them apart

    def add_outcomes(self, key, true, false):
        self.outcomes[key] = (self.outcomes[key][0] + true, self.outcomes[key][1] + false)


def output(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, **options).stdout


def without_negation(text, true, false):
    """The tools differ on whether a leading `!` is part of the condition."""
    return (false, true) if re.match(r"[\s(!]*", text)[0].count("!") % 2 else (true, false)


def read_gcov(folder, source):
    counts, text = Counts(), source.read_text().split("\n")
    for notes in folder.rglob("*.gcda"):
        report = json.loads(output("gcov", "--branch-probabilities", "--json-format", "--stdout", notes, cwd=folder))
        for file in report["files"]:
            if Path(report["current_working_directory"], file["file"]).resolve() != source:
                continue
            counts.calls.update({function["name"]: function["execution_count"] for function in file["functions"]})
            for line in file["lines"]:
                number, taken = line["line_number"], [branch["count"] for branch in line["branches"]]
                counts.lines.update({number: line["count"]})
                if not re.search(r"\bswitch\b", text[number - 1]):
                    for index, pair in enumerate(zip(taken[::2], taken[1::2])):
                        counts.add_outcomes((number, index), *pair)
    return counts


def read_llvm_branches(function, text, counts):
    """A branch in a macro counts as at its use."""
    uses = {region[6]: region for region in function["regions"] if region[7] == EXPANSION_REGION}
    for branch in function["branches"]:
        (line, column), file = branch[:2], branch[6]
        while file:
            (line, column), file = uses[file][:2], uses[file][5]
        written = text[line - 1][column - 1:]
        if not re.match(r"(case|default)\b", written) and not re.search(r"\bswitch\b", text[line - 1]):
            counts.add_outcomes((line, column, *branch[:4]), *without_negation(written, *branch[4:6]))


def read_llvm_cov(folder, source):
    counts, text = Counts(), source.read_text().split("\n")
    output("llvm-profdata-22", "merge", "-o", folder / "profile", *folder.glob("*.profraw"))
    programs = [f"--object={path}" for path in folder.rglob("*") if path.is_file() and not path.is_symlink()
                and os.access(path, os.X_OK) and b"__llvm_covmap" in path.read_bytes()]
    export = ("llvm-cov-22", "export", f"--instr-profile={folder}/profile", *programs)
    for function in json.loads(output(*export))["data"][0]["functions"]:
        if Path(function["filenames"][0]).resolve() == source:
            counts.calls.update({re.split("[:;]", function["name"])[-1]: function["count"]})
            read_llvm_branches(function, text, counts)
    for line, count in re.findall(r"^DA:(\d+),(\d+)", output(*export, "--format=lcov", "--sources", source), re.M):
        counts.lines.update({int(line): int(count)})
    return counts


# The name, its compiler and flags, its reader, and whether it says which outcome is the true one.
PEERS = [("gcov", "gcc", "-O0 --coverage", read_gcov, False),
         ("llvm-cov", "clang-22", "-O0 -fprofile-instr-generate -fcoverage-mapping", read_llvm_cov, True)]


def with_cc(folder, compiler, flags=""):
    """An environment in which `cc` is that."""
    folder.mkdir()
    (folder / "cc").write_text(f'#!/bin/sh\nexec {shutil.which(compiler)} "$@" {flags}\n')
    (folder / "cc").chmod(0o755)
    return {**os.environ, "PATH": f"{folder}:{os.environ['PATH']}", "CC": "cc"}


def pair_conditions(function, theirs, ordered):
    starts = sorted({row["line"] for row in function["lines"]})
    groups = defaultdict(lambda: ([], []))

    def statement(line):
        return starts[bisect_right(starts, line) - 1]

    macros = {(statement(row["line"]), row["what"].split()[-1]) for row in function["not_measured"]
              if row["what"].startswith("the decisions of")}
    for row in function["conditions"]:
        line = statement(row["line"])
        if not any((line, word) in macros for word in re.findall(r"\w+", row["condition"])):
            groups[line][0].append(without_negation(row["condition"], row["true"], row["false"]))
    for (line, *_), pair in theirs.outcomes.items():
        if function["line"] <= line <= function["end_line"]:
            groups[statement(line)][1].append(pair)
    for line, sides in sorted(groups.items()):
        ours, others = (Counter(pair if ordered else tuple(sorted(pair)) for pair in side) for side in sides)
        if line in dict(macros):
            others &= ours
        yield "conditions", max(ours.total(), others.total()), line, sorted(ours.elements()), sorted(others.elements())


def pair_figures(function, theirs, ordered):
    """For each comparison: its kind, how many things it compares, its line, Fagan's figure and the peer's."""
    yield "calls", 1, function["line"], function["calls"], theirs.calls.get(function["function"])
    for row in function["lines"][1:]:
        if row["line"] in theirs.lines:
            yield "lines", 1, row["line"], row["count"] > 0, theirs.lines[row["line"]] > 0
    yield from pair_conditions(function, theirs, ordered)


def report(peer, functions, theirs, ordered):
    compared, agreed = Counter(), Counter()
    for function in functions:
        if not function["measured"]:
            if function["function"] in theirs.calls:
                print(f"{peer} alone measures {function['function']}: {function['reason']}")
            continue
        for kind, things, line, ours, others in pair_figures(function, theirs, ordered):
            compared[kind] += things
            agreed[kind] += things * (ours == others)
            if ours != others:
                print(f"{function['function']}, line {line}, {kind}: fagan {ours}, {peer} {others}")
    print(f"{peer} agrees on", ", ".join(f"{kind}: {agreed[kind]} of {compared[kind]}" for kind in compared), flush=True)


def main(repo, file, build, test):
    for peer, compiler, flags, read, ordered in PEERS:
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name).resolve()
            copy = scratch / "copy"
            output("git", "clone", "-q", repo, copy)
            environment = with_cc(scratch / "counting", compiler, flags) | {"LLVM_PROFILE_FILE": f"{copy}/%m.profraw"}
            for command in (build, test):
                output("sh", "-c", command, cwd=copy, env=environment)
            ours = output(os.environ.get("FAGAN", "fagan"), "-C", repo, "cover", file, "--build", build, "--test", test,
                          "--format", "json", env=with_cc(scratch / "plain", compiler))
            report(peer, json.loads(ours)["functions"], read(copy, copy / file), ordered)


if len(sys.argv) != 5:
    sys.exit(__doc__)
main(*sys.argv[1:])
