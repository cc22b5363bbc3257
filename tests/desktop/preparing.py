"""An inspection of the sample project, open in the window at its Code tab."""

import sample
from desktop import Desktop, text_of
from harness import AUTHOR, MODERATOR, READER, SCRIBE

FORMAL = ("--author", AUTHOR, "--moderator", MODERATOR, "--reader", READER, "--scribe", SCRIBE)


class Preparing(Desktop):
    def setUp(self):
        super().setUp()
        sample.commit_project(self)

    def plan(self, *options, team=FORMAL, scope=("src/ring.c",)):
        self.key = self.fagan("plan", "--title", "Ring", *team, *options, *scope)
        self.on("advance")

    def open(self):
        self.window = self.open_inspection("Ring")
        self.window.press("alt+2")
        self.window.field("As inspected")
        return self.window

    def start(self, *options, **how):
        self.plan(*options, **how)
        return self.open()

    def on(self, command, *arguments, **options):
        return self.fagan(*command.split(), self.key, *arguments, **options)

    def notes(self, *keys, actor=MODERATOR):
        notes = self.fagan_json("show", self.key, actor=actor)["notes"]
        return [tuple(note[key] for key in keys) for note in notes]

    def expect_notes(self, keys, *notes, **who):
        self.window.wait(f"the notes {notes}", lambda: self.notes(*keys.split(), **who) == list(notes))

    def expect_cursor_on(self, words):
        def line():
            source = self.window.field("As inspected")
            text, at = text_of(source), source.queryText().caretOffset
            return text[text.rfind("\n", 0, at) + 1:].split("\n")[0]
        self.window.wait(f"the cursor on “{words}”", lambda: words in line())

    def put_cursor_in(self, words):
        source = self.window.field("As inspected")
        source.queryText().setCaretOffset(text_of(source).index(words) + 1)
