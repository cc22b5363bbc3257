"""Times `fagan mutate`, and holds a sample of its verdicts and its speed against rebuilding for each mutant.

    python3 tests/bench/mutants.py FAGAN REPO SCOPE BUILD TEST [SAMPLE]

BUILD must be incremental, and must not fail on a warning. The sample is of the mutants that were reached.
"""

import json
import os
import queue
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
from mutants import apply_mutant

fagan, repo, scope, build, test = sys.argv[1:6]
start = time.monotonic()
result = json.loads(subprocess.run([fagan, "-C", repo, "mutate", scope, "--build", build, "--test", test,
                                    "--format", "json"], stdout=subprocess.PIPE, check=True).stdout)
ours = time.monotonic() - start
reached = [(path, file["source"], mutant) for path, file in result["files"].items() for mutant in file["mutants"]
           if mutant["status"] != "NoCoverage"]
sample = random.Random(1).sample(reached, min(int(sys.argv[6]) if sys.argv[6:] else 100, len(reached)))
seconds = result["config"]["milliseconds"] / 1000
copies = queue.Queue()


def shell(command, folder, *limit):
    return subprocess.run([*limit, "sh", "-c", command], cwd=folder, capture_output=True).returncode == 0


def rebuild(item):
    path, source, mutant = item
    folder = copies.get()
    (folder / path).write_text(apply_mutant(source, mutant))
    verdict = "does not build" if not shell(build, folder) else (
        "Survived" if shell(f"ulimit -v 2000000; {test}", folder, "timeout", "-s9", str(seconds)) else "Killed")
    (folder / path).write_text(source)
    copies.put(folder)
    return verdict


with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
    for number in range(os.cpu_count()):
        folder = Path(scratch, str(number))
        subprocess.run(["git", "clone", "-q", repo, folder], check=True)
        assert shell(build, folder)
        copies.put(folder)
    start = time.monotonic()
    verdicts = list(pool.map(rebuild, sample))
    theirs = time.monotonic() - start

differing = [(mutant, verdict) for (_, _, mutant), verdict in zip(sample, verdicts)
             if verdict != mutant["status"].replace("Timeout", "Killed")]
for mutant, verdict in differing:
    print(verdict, mutant)
timeouts = sum(mutant["status"] == "Timeout" for _, _, mutant in reached)
print(f"{len(sample) - len(differing)} of {len(sample)} verdicts agree")
print(f"fagan: {len(reached)} reached mutants ({timeouts} timeouts) in {ours:.1f} s, {len(reached) / ours:.1f} a second")
print(f"rebuilding: {len(sample) / theirs:.2f} a second; ratio {len(reached) / ours / (len(sample) / theirs):.0f}")
