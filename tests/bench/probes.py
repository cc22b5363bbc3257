"""Prints how many times as much CPU time the tests take with the probes of `fagan cover` as without.

    FAGAN=path/to/fagan python3 tests/bench/probes.py REPO SCOPE BUILD TEST [RUNS]

Fagan tests a plain copy and then a probed one. This script stands in as the test command, and so has both.
"""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path


def seconds(test, folder):
    process = subprocess.Popen(test, shell=True, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"The tests fail in {folder}.")
    return usage.ru_utime + usage.ru_stime


def stand_in(notes, test, runs):
    noted = Path(notes, "plain")
    if not noted.exists():
        noted.write_text(os.getcwd())
        return
    plain, probed = zip(*((seconds(test, noted.read_text()), seconds(test, ".")) for _ in range(int(runs))))
    Path(notes, "result").write_text(
        f"plain {min(plain):.3f} s, probed {min(probed):.3f} s, the best of {runs}: ratio {min(probed) / min(plain):.2f}\n"
        f"the first run, which grows the trace: {probed[0]:.3f} s")


def measure(repo, scope, build, test, runs="9"):
    with tempfile.TemporaryDirectory() as notes:
        command = shlex.join([sys.executable, os.path.abspath(__file__), "--stand-in", notes, test, runs])
        subprocess.run([os.environ.get("FAGAN", "fagan"), "-C", repo, "cover", scope, "--build", build, "--test", command],
                       stdout=subprocess.DEVNULL, check=True)
        print(Path(notes, "result").read_text())


if sys.argv[1:2] == ["--stand-in"]:
    stand_in(*sys.argv[2:])
elif len(sys.argv) in (5, 6):
    measure(*sys.argv[1:])
else:
    sys.exit(__doc__)
