"""What the command's and the window's tests share: a home of their own, a repository, and TAP."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

MODERATOR = "Moderator <moderator@example.org>"
AUTHOR = "Author <author@example.org>"
READER = "Reader <reader@example.org>"
SCRIBE = "Scribe <scribe@example.org>"
INSPECTOR = "Inspector <inspector@example.org>"


class Sandbox(unittest.TestCase):
    """Each test has an empty home, and an empty repository whose git user is MODERATOR."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="fagan-", ignore_cleanup_errors=True)
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name).resolve()
        self.repo = self.home / "project"
        self.env = {key: value for key, value in os.environ.items()
                    if not key.startswith(("GIT_", "XDG_"))}
        self.env.update(HOME=str(self.home), LC_ALL="C.UTF-8", TZ="UTC", GIT_CONFIG_NOSYSTEM="1",
                        G_DEBUG="fatal-warnings")
        (self.home / ".gitconfig").write_text(
            "[user]\nname = Moderator\nemail = moderator@example.org\n"
            "[init]\ndefaultBranch = main\n")
        self.repo.mkdir()
        self.git("init", "-q")

    def git(self, *arguments, cwd=None):
        return subprocess.run(["git", *arguments], cwd=cwd or self.repo, env=self.env, check=True,
                              stdout=subprocess.PIPE, text=True).stdout.strip()

    def commit(self, files, message="Change the code", author=AUTHOR):
        """Writes and commits {path: text or bytes}, and returns the commit's id."""
        for path, content in files.items():
            file = self.repo / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "--author", author, "-m", message)
        return self.git("rev-parse", "HEAD")

    def run_fagan(self, *arguments, actor=None, cwd=None):
        words = [os.environ["FAGAN"], *(["--as", actor] if actor else []), *arguments]
        return subprocess.run(words, cwd=cwd or self.repo, env=self.env, capture_output=True,
                              text=True, errors="replace", timeout=120)

    def fagan(self, *arguments, **options):
        """Runs a command that must succeed, and returns what it printed."""
        result = self.run_fagan(*arguments, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout.strip()

    def fagan_json(self, *arguments, **options):
        return json.loads(self.fagan(*arguments, "--format", "json", **options))


def main():
    """Runs the calling script's tests, or those whose names hold one of its arguments."""
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{word}*" for word in sys.argv[1:]] or None
    tests = [test for suite in loader.loadTestsFromModule(sys.modules["__main__"]) for test in suite]
    failed = 0
    print(f"1..{len(tests)}", flush=True)
    for number, test in enumerate(tests, 1):
        result = unittest.TestResult()
        test.run(result)
        for case, trace in result.errors + result.failures:
            print(case, trace, sep="\n", file=sys.stderr)
        failed += not result.wasSuccessful()
        print("ok" if result.wasSuccessful() else "not ok", number, test.id().split(".", 1)[1],
              flush=True)
    sys.exit(1 if failed else 0)
