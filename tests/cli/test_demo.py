"""The demonstration fills its own records with an inspection in each phase."""

import subprocess
from pathlib import Path

from harness import Sandbox, main


class Demo(Sandbox):
    def test_every_phase_is_there(self):
        script = Path(__file__).resolve().parents[2] / "scripts/demo"
        env = {**self.env, "DISPLAY": "", "WAYLAND_DISPLAY": ""}
        subprocess.run([script, self.home / "demo"], env=env, check=True, stdout=subprocess.DEVNULL)
        self.assertFalse((self.home / ".local").exists())
        self.env["XDG_DATA_HOME"] = str(self.home / "demo/data")
        self.assertEqual([row["phase"] for row in self.fagan_json("list", cwd=self.home / "demo/beacon")],
                         ["planning", "preparation", "meeting", "rework", "follow-up", "closed"])


main()
