"""What desktops and `man` read, by their own validators."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from harness import main
from manual import TOP

BUILT = Path(os.environ["FAGAN"]).parents[1] / "data"


class Validators(unittest.TestCase):
    def run_quietly(self, *words):
        result = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.assertEqual(result.returncode, 0, result.stdout)
        return result.stdout

    def test_the_desktop_file(self):
        self.assertEqual(self.run_quietly("desktop-file-validate", BUILT / "org.fagan.Fagan.desktop"), "")

    def test_the_metainfo(self):
        self.run_quietly("appstreamcli", "validate", "--no-net", BUILT / "org.fagan.Fagan.metainfo.xml")

    def test_the_schema(self):
        self.assertEqual(self.run_quietly("glib-compile-schemas", "--strict", "--dry-run", TOP / "data"), "")

    def test_the_manual_pages(self):
        self.assertEqual(self.run_quietly("mandoc", "-Tlint", BUILT / "fagan.1", TOP / "data/fagan-gtk.1"), "")
        page = re.sub(".\x08", "", self.run_quietly("mandoc", "-Tutf8", BUILT / "fagan.1"))
        self.assertIn('Example: fagan cancel 3f2a --reason "The code was removed"', page)

    def test_the_packages_have_the_programs_version(self):
        version = self.run_quietly("dpkg-parsechangelog", "-l", TOP / "debian/changelog", "-S", "Version")
        self.assertEqual(self.run_quietly(os.environ["FAGAN"], "--version"), f"fagan {version}")


main()
