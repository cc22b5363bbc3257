"""The manual's own commands, for the tests that run them."""

import re
import subprocess
from pathlib import Path

TOP = Path(__file__).resolve().parents[1]


def blocks_of(page, language="sh"):
    return re.findall(rf"^```{language}\n(.*?)^```", (TOP / "docs" / page).read_text(), re.MULTILINE | re.DOTALL)


def run_block(test, block, cwd, **variables):
    """As a user's shell would, but it stops at the first command that fails. Returns what was printed."""
    env = {**test.env, **variables}
    if "FAGAN" in env:
        env["PATH"] = f"{Path(env['FAGAN']).parent}:{env['PATH']}"
    result = subprocess.run(["bash", "-ec", block], cwd=cwd, env=env, stdin=subprocess.DEVNULL, capture_output=True,
                            text=True, errors="replace")
    test.assertEqual(result.returncode, 0, f"{block}\n{result.stdout[-3000:]}\n{result.stderr[-3000:]}")
    return result.stdout
