"""count-tests.py TESTLOG.JSON passed|failed: totals meson's TAP tests, and a failure to lint."""

import json
import re
import sys

passed, failed = 0, int(sys.argv[2] == "failed")
with open(sys.argv[1], encoding="utf-8") as log:
    for program in map(json.loads, log):
        output = program.get("stdout", "")
        failures = len(re.findall(r"^not ok\b", output, re.MULTILINE))
        passed += len(re.findall(r"^ok\b", output, re.MULTILINE))
        failed += max(failures, program["result"] != "OK")  # a crash reports no test of its own
print(f"{passed} passed, {failed} failed")
