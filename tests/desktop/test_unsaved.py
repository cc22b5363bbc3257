"""When the disk will not take a note, the editor keeps it and says so."""

import ctypes
import resource

import harness
from desktop import Window, text_of
from preparing import Preparing

PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


def obey_permissions():
    """Even as root."""
    ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE)


class Unsaved(Preparing):
    def open_window(self):
        # Python ignores SIGXFSZ, and so will the window: a write past the limit then just fails.
        window = Window(self.repo, self.env, preexec_fn=obey_permissions, restore_signals=False)
        self.addCleanup(window.kill)
        return window

    def room(self, size):
        resource.prlimit(self.window.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def test_a_read_only_folder_and_a_full_disk(self):
        window, folder = self.start(), self.home / ".local/share/fagan"
        window.press("n")
        window.type("One")
        window.expect("Saved")
        for word, spoil, mend in ((" two", lambda: folder.chmod(0o500), lambda: folder.chmod(0o700)),
                                  (" three", lambda: self.room(2000), lambda: self.room(resource.RLIM_INFINITY))):
            spoil()
            window.type(word)
            window.expect("Not saved")
            window.expect("permissions and free space")
            window.screenshot("unsaved")
            mend()
            window.expect_gone("Not saved")
        self.expect_notes("text", ("One two three",))

        folder.chmod(0o500)
        window.type(" four")
        window.press("ctrl+w")
        window.dialog("Save the Note")
        self.assertEqual(text_of(window.field("Text")), "One two three four")
        folder.chmod(0o700)
        window.confirm("Save")
        self.assertEqual(window.close(), 0)
        self.assertEqual(self.notes("text"), [("One two three four",)])


if __name__ == "__main__":
    harness.main()
