#!/usr/bin/python3
"""Explains an even sample of a repository's C functions, and counts what comes of it.

    explaining.py FAGAN REPOSITORY graph|paths|flow|cases [COUNT]
    explaining.py FAGAN REPOSITORY speed COUNT COMPILER [OPTION...]

`speed` times `graph` against the compiler on the same file.
Otherwise, whatever wants reading is listed: failures, unexplained differences and anomalies.
"""
import collections
import concurrent.futures
import json
import os
import statistics
import subprocess
import sys
import time


def compare(run, repository, places, compiler):
    ratios = []
    for place in places:
        start = time.monotonic()
        subprocess.run([*compiler, place.split(":")[0]], cwd=repository, capture_output=True)
        seconds = time.monotonic() - start
        ratios.append(run("graph", place)[1] / seconds)
    print(f"{len(ratios)} functions: median {statistics.median(ratios):.2f}x, most {max(ratios):.2f}x")


def main(fagan, repository, command, count="1000000", *compiler):
    def run(*words):
        start = time.monotonic()
        done = subprocess.run([fagan, "-C", repository, *words, "--format", "json"],
                              capture_output=True, text=True)
        return done, time.monotonic() - start

    rows = json.loads(run("rank")[0].stdout)
    places = sorted(f"{row['path']}:{row['line']}" for row in rows if row["path"].endswith(".c"))
    places = places[::max(1, len(places) // int(count))]
    if command == "speed":
        return compare(run, repository, places, compiler)
    tally = collections.Counter()
    times = []
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        for place, (done, seconds) in zip(places, pool.map(lambda p: run(command, p), places)):
            times.append(seconds)
            if done.returncode:
                print(place, done.stderr.strip())
                tally["no graph"] += 1
                continue
            answer = json.loads(done.stdout)
            tally["complete" if answer["complete"] else "incomplete"] += 1
            if answer["complexity"] == answer["complexity_as_written"]:
                tally["equal to the scanner"] += 1
            elif not answer["differs_because"]:
                print(place, "differs for no known cause")
                tally["unexplained"] += 1
            if "passed over" in (answer["incomplete_because"] or ""):
                print(place, answer["incomplete_because"])
            for path in answer.get("paths", []) if answer["complete"] else []:
                tally[f"path feasible: {path['feasible']}"] += 1
            for anomaly in answer.get("anomalies", []):
                print(place, anomaly["kind"], anomaly["message"])
                tally["anomalies"] += 1
    times.sort()
    print(f"{len(places)} functions:", dict(tally))
    print(f"seconds: median {times[len(times) // 2]:.2f}, 90% {times[len(times) * 9 // 10]:.2f},",
          f"most {times[-1]:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
