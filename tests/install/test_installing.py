"""docs/installing.md, from a fresh clone, which is deleted before the programs run.
They are built unoptimised, for time, and no package is put on this machine."""

import os
import shutil
import subprocess

from desktop import Desktop
from harness import main
from manual import TOP, blocks_of, run_block

BUILDING, INSTALLING, PREFIX = blocks_of("installing.md")


class Installing(Desktop):
    def setUp(self):
        super().setUp()
        for name in ("FAGAN", "LD_LIBRARY_PATH", "MALLOC_PERTURB_"):
            self.env.pop(name, None)
        files = self.git("ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=TOP).split("\0")
        for name in filter(lambda name: (TOP / name).is_file(), files):
            (self.repo / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(TOP / name, self.repo / name)
        self.commit({})
        self.clone = self.home / "clone"
        self.git("clone", "-q", self.repo.as_uri(), self.clone)

    def stand_in(self, name, script):
        program = self.home / "stand-ins" / name
        program.parent.mkdir(exist_ok=True)
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
        self.env["PATH"] = f"{program.parent}:{os.environ['PATH']}"

    def do_the_main_job(self, prefix):
        """The manual's own example, and what needs the helper and the checklists."""
        for folder in (self.clone, self.repo, self.home / "beacon", self.home / ".local/share/fagan"):
            shutil.rmtree(folder, ignore_errors=True)
        self.env["FAGAN"] = str(prefix / "bin/fagan")
        run_block(self, blocks_of("tutorial.md")[0], prefix / "share/doc/fagan")
        self.repo = self.home / "beacon"
        said = run_block(self, blocks_of("commands.md")[0] + "fagan list; fagan checklists; "
                         "fagan paths src/queue.c:queue_push", self.repo)
        for words in ("closed", "concurrency", "Path 2"):
            self.assertIn(words, said)
        self.assertTrue((self.repo / "report.pdf").read_bytes().startswith(b"%PDF"))
        self.assertNotIn("libgtk", run_block(self, 'ldd "$FAGAN"', self.repo))

    def open_the_window(self, prefix):
        self.env["FAGAN_GTK"] = str(prefix / "bin/fagan-gtk")
        window = self.open_window()
        window.click("Explain")
        window.expect("V(G)")
        self.assertEqual(window.close(), 0)

    def make_packages(self):
        run_block(self, BUILDING, self.clone, DEB_BUILD_OPTIONS="noopt noautodbgsym", DEB_CFLAGS_APPEND="-g0")
        run_block(self, "lintian --fail-on error,warning fagan_*.changes", self.home)
        self.stand_in("sudo", 'exec "$@" --simulate')
        self.assertIn("Inst fagan-gtk", run_block(self, INSTALLING, self.clone))
        self.assertNotRegex(run_block(self, "dpkg-deb --field fagan_*.deb Depends", self.home), "gtk|adwaita")

    def install_under_prefixes(self, other):
        """The packages' build is used again, so that the source is compiled only once."""
        again = PREFIX.replace("build/mine", "obj-*").replace("setup", "setup --reconfigure").replace("release", "plain")
        run_block(self, again.replace("~/.local", '"$other"'), self.clone, other=other)
        run_block(self, again.replace("-Dtests", "-Dgui=false -Dtests"), self.clone)
        self.assertEqual([file.name for file in (self.home / ".local/bin").iterdir()], ["fagan"])

    def test_the_packages_and_prefixes(self):
        prefix = self.home / "any where"
        self.make_packages()
        self.install_under_prefixes(prefix)
        run_block(self, "dpkg-deb -x fagan_*.deb root", self.home)
        self.do_the_main_job(self.home / "root/usr")
        run_block(self, "dpkg-deb -x fagan-gtk_*.deb root", self.home)
        refused = subprocess.run([self.home / "root/usr/bin/fagan-gtk"], env=self.env, capture_output=True, text=True)
        self.assertIn("glib-compile-schemas", refused.stderr)  # which dpkg would have run
        self.do_the_main_job(self.home / ".local")
        self.do_the_main_job(prefix)
        self.open_the_window(prefix)

    def test_the_command_alone_asks_for_no_gtk(self):
        self.stand_in("pkg-config", 'case "$*" in *gtk* | *adwaita*) exit 1 ;; esac; exec /usr/bin/pkg-config "$@"')
        said = run_block(self, "CC=$(scripts/compiler) meson setup build -Dgui=false", self.clone,
                         PKG_CONFIG=self.home / "stand-ins/pkg-config")
        self.assertIn("stand-ins/pkg-config", said)


main()
