"""The compiler's warnings, and what real analysers write."""
import json
import subprocess

from harness import main
from steps import Steps

CODE = "#include <stdlib.h>\nint f(int *p)\n{\n    int idle;\n    free(p);\n    free(p);\n    return 0;\n}\n"
PATH = "my src/a b.c"


class Findings(Steps):
    def setUp(self):
        super().setUp()
        self.commit({PATH: CODE})
        self.file = self.repo.parent / "found"

    def analyse(self, *words):
        subprocess.run(words, cwd=self.repo, check=True, capture_output=True)

    def cppcheck(self):
        self.analyse("cppcheck", "--xml", f"--output-file={self.file}", PATH)

    def found(self, *options):
        rows = self.fagan_json("findings", PATH, *options)
        return sorted((row["tool"], row["line"]) for row in rows)

    def test_each_tool_is_read_once_however_often_it_is_imported(self):
        self.assertEqual(self.found(), [("compiler", 4)])
        self.cppcheck()
        self.fagan("import", self.file)
        self.file.write_bytes(b"\xef\xbb\xbf" + self.file.read_bytes().replace(b"\n", b"\r\n"))
        self.fagan("import", self.file)
        self.analyse("clang-22", "--analyze", "--analyzer-output", "sarif", PATH, "-o", self.file)
        self.fagan("import", self.file)
        self.assertEqual(sorted(set(self.found()) - {("clang", 4)}), [("clang", 6), ("compiler", 4), ("cppcheck", 6)])
        if int(subprocess.check_output(["cc", "-dumpversion"]).split(b".")[0]) >= 16:  # Debian 12's writes no SARIF
            self.analyse("cc", "-fanalyzer", f"-fdiagnostics-add-output=sarif:file={self.file}", "-c", PATH, "-o", "/dev/null")
            self.fagan("import", self.file)
            self.assertIn(("GNU C23", 6), self.found())

    def test_findings_stay_with_the_text_that_was_analysed(self):
        self.cppcheck()
        self.fagan("import", self.file)
        self.commit({PATH: "\n" + CODE})
        self.assertEqual(self.found(), [("compiler", 5)])
        self.assertIn(("cppcheck", 6), self.found("--rev", "HEAD~"))
        self.file.write_text('<results><cppcheck version="2.10"/></results>')
        self.fagan("import", self.file, "--afresh")
        self.assertEqual(self.found("--rev", "HEAD~"), [("compiler", 4)])

    def test_sarif_from_another_machine(self):
        place = {"artifactLocation": {"uri": "a%20b.c", "uriBaseId": "SRC"}, "region": {"startLine": 5}}
        result = {"ruleId": "R", "message": {"id": "m", "arguments": ["p"]}, "locations": [{"physicalLocation": place}]}
        rule = {"id": "R", "defaultConfiguration": {"level": "note"}, "messageStrings": {"m": {"text": "{0} is freed in {{{0}}}"}}}
        self.file.write_text(json.dumps({"version": "2.1.0", "runs": [{
            "tool": {"driver": {"name": "T"}, "extensions": [{"name": "pack", "rules": [rule]}]},
            "originalUriBaseIds": {"SRC": {"uri": "file:///C:/ci/job/my%20src/"}},
            "results": [result, {**result, "ruleId": "S", "suppressions": [{"kind": "inSource"}]}]}]}))
        self.fagan("import", self.file)
        self.assertEqual([(row["level"], row["message"]) for row in self.fagan_json("findings", PATH + ":5")],
                         [("note", "p is freed in {p}")])

    def test_bad_files_are_refused(self):
        for text, cause in [("", "empty"), ("{", "broken on line 1"), ("{}", "of no known kind"), ("<a/>", "neither Cobertura"),
                            ("<results>", "broken"), ("a.c:1: warning", "not JSON or XML")]:
            self.file.write_text(text)
            self.refused(cause, "import", self.file)

    def test_findings_are_offered_as_entry_criteria(self):
        self.cppcheck()
        self.fagan("import", self.file)
        self.plan("--findings", scope=(PATH,))
        self.assertEqual([row["text"] for row in self.show()["criteria"]], [
            "What the compiler finds in the scope is fixed or explained (1 finding)",
            "What cppcheck finds in the scope is fixed or explained (1 finding)"])


main()
