#!/usr/bin/python3
"""Times `fagan import` of an lcov tracefile against a peer that reads the same file.

    FAGAN=build/app/fagan tests/bench/importing.py REPO TRACEFILE PEER [OPTION...]

The tracefile's name is added to the peer's command, as in `lcov --summary`.
"""

import os
import subprocess
import sys
import tempfile
import time


def measure(name, command, **options):
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, **options)
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{name} failed.")
    print(f"{name}: {seconds:.2f} s, {usage.ru_utime + usage.ru_stime:.2f} s of CPU, {usage.ru_maxrss // 1024} MB")
    return seconds


def main(repo, tracefile, *peer):
    tracefile = os.path.abspath(tracefile)
    with tempfile.TemporaryDirectory() as data:
        own = measure("fagan import", [os.environ.get("FAGAN", "fagan"), "-C", repo, "import", tracefile],
                      env={**os.environ, "XDG_DATA_HOME": data})
    print(f"{os.path.getsize(tracefile) / 1e6:.0f} MB; speed {measure(peer[0], [*peer, tracefile]) / own:.1f}")


if len(sys.argv) < 4:
    sys.exit(__doc__)
main(*sys.argv[1:])
