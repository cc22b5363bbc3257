"""Search finds what was written, and only for those who may see it."""

import random

from harness import AUTHOR, MODERATOR, READER, SCRIBE, main
from steps import OVERRIDE, Steps, read_csv


class Search(Steps):
    def found(self, *words, **options):
        result = self.fagan("search", "--format", "csv", "--", *words, **options)
        return [row["text"] for row in read_csv(result)]

    def test_others_notes_stay_hidden_until_one_submits(self):
        self.to_preparation()
        self.note("A leak in the loop")
        for person in (MODERATOR, SCRIBE, AUTHOR):
            self.assertEqual(self.found("leak", actor=person), [])
        self.assertEqual(self.found("leak", actor=READER), ["A leak in the loop"])
        self.on("submit", actor=READER)
        self.assertEqual(self.found("leak", actor=READER), ["A leak in the loop"])
        for words in ("leak", "a"):
            self.assertEqual(self.found(words, actor=SCRIBE), [])
        self.on("submit", actor=SCRIBE)
        self.note("A leak that is still a draft", actor=SCRIBE)
        self.assertEqual(len(self.found("leak", actor=SCRIBE)), 2)
        self.assertEqual(self.found("leak", actor="outsider@example.org"), [])
        self.on("advance", *OVERRIDE)
        self.assertEqual(self.found("leak", actor="outsider@example.org"), ["A leak in the loop"])

    def test_follows_the_defect_log(self):
        self.to_meeting()
        self.on("defect log", "src/parse.c:7", "--severity", "minor", "Overrun", actor=SCRIBE)
        self.on("defect amend", "D1", "--text", "Off by one", "--severity", "major", actor=SCRIBE)
        self.assertEqual(self.found("overrun"), [])
        self.on("defect defer", "D1", "--reason", "Frozen interface", "--ticket", "BUG-71")
        self.assertEqual(self.fagan_json("search", "bug-71", "parse.c"), [
            {"inspection": self.key, "kind": "defect", "id": "D1", "grade": "major",
             "state": "deferred", "path": "src/parse.c", "line": 7, "text": "Off by one"}])
        self.on("defect withdraw", "D1", actor=SCRIBE)
        self.assertEqual(self.found("one"), [])
        self.sql("INSERT INTO findings_index (findings_index, rank) VALUES ('integrity-check', 1)")

    def test_any_text_is_found_as_a_scan_would_find_it(self):
        rng = random.Random(4)
        words = ["xmalloc", "p->next", "NEAR(", "a*b", "Größe", "i++", "OR", "100%", "x_y", "'", "境界値"]
        texts = [" ".join(rng.sample(words, 3)) for _ in range(12)]
        self.to_meeting()
        for text in texts:
            self.on("defect log", "-", "--severity", "minor", "--", text, actor=SCRIBE)
        for _ in range(40):
            terms = [word[rng.randrange(len(word)):] for word in rng.sample(words, rng.choice((1, 2)))]
            terms = [term if "ß" in term else term.swapcase() for term in terms]
            expected = [text for text in reversed(texts)
                        if all(term.lower() in text.lower() for term in terms)]
            self.assertEqual(self.found(*terms), expected, terms)
        phrase = " ".join(texts[0].split()[:2])
        self.assertEqual(self.found(f'"{phrase}"'), [t for t in reversed(texts) if phrase in t])
        self.assertEqual(self.found('un"closed'), [])

    def test_limits(self):
        self.assertEqual(self.fagan_json("search", "anything"), [])
        self.refused("1 to 50 words", "search", " ")
        self.refused("1 to 50 words", "search", *["word"] * 51)


main()
