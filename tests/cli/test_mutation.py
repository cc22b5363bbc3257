"""`fagan mutate`, with real compilers."""

import random
import subprocess

from harness import Sandbox, main
from manual import TOP
from mutants import apply_mutant
from tens import DRIVER


class Mutation(Sandbox):
    def mutate(self, build, test, scope, *options):
        (file,) = self.fagan_json("mutate", "--build", build, "--test", test, scope, *options)["files"].values()
        return file["source"], file["mutants"]

    def test_the_confirmed_mutants(self):
        self.commit({"tens.c": (TOP / "tests/fixtures/whitebox/tens.c").read_text(), "test.c": DRIVER})
        changes = [(9, "y < 20 || x % 2 == 0"), (10, "y - 20"), (4, "x >= 10"), (9, "y <= 20"), (6, "0")]
        for test, expected in [("./a.out", "Killed Killed Survived Survived Survived"),
                               ("./a.out more", "Killed Killed Killed Killed Survived")]:
            _, mutants = self.mutate("cc test.c", test, "tens.c")
            statuses = {(mutant["location"]["start"]["line"], mutant["replacement"]): mutant["status"] for mutant in mutants}
            self.assertEqual([statuses[change] for change in changes], expected.split())
        self.assertEqual([(mutant["location"]["start"]["line"], mutant["replacement"]) for mutant in mutants
                          if mutant["mutatorName"] == "condition"], [(4, "0"), (6, "0"), (9, "0"), (9, "1"), (9, "1")])
        self.assertRegex(self.fagan("mutate", "--build", "cc test.c", "--test", "./a.out", "tens.c", "--format", "text"),
                         r"tens.c:4 +- while \(x > 10\) \{\n\w+ +\+ while \(x >= 10\) \{")

    def test_verdicts_equal_those_of_rebuilding_awkward_code(self):
        self.commit({"awkward.c": (TOP / "tests/fixtures/awkward.c").read_text()})
        source, mutants = self.mutate("cc -std=c89 -pedantic-errors -Wall -Wno-parentheses -Werror -DCHOSEN awkward.c", "./a.out", "awkward.c")
        self.assertEqual({mutant["mutatorName"] for mutant in mutants},
                         {"boundary", "relational", "logical", "arithmetic", "negation", "condition", "constant", "removal"})
        for mutant in random.Random(3).sample(mutants, 25):
            (self.home / "mutant.c").write_text(apply_mutant(source, mutant))
            subprocess.run("cc -w -std=c89 -DCHOSEN mutant.c", shell=True, cwd=self.home, check=True)
            passes = subprocess.run(["timeout", "2", "./a.out"], cwd=self.home).returncode == 0
            self.assertEqual(passes, mutant["status"] in ("Survived", "NoCoverage"), mutant)

    def test_hangs_and_hunger_are_kills_and_no_run_sees_another(self):
        self.commit({"a.c": """#include <stdlib.h>
#include <string.h>
int main(int count, char **words)
{
    while (count < 1) ;
    while (count > 1) memset(malloc(1 << 20), 1, 1 << 20);
    return 0;
}
"""})
        build = 'cc a.c && echo "set -e; test ! -e $PWD/left; touch $PWD/left; $PWD/a.out; rm $PWD/check" >check'
        _, mutants = self.mutate(build, "sh check", "a.c", "--memory", "100", "--timeout", "1")
        verdicts = {mutant["replacement"]: (mutant["status"], mutant.get("statusReason")) for mutant in mutants}
        self.assertIn(("Killed", "It passed the limit on memory."), verdicts.values())
        self.assertIn("Timeout", [mutant["status"] for mutant in mutants])
        self.assertEqual(verdicts["21"][0], "NoCoverage")
        self.assertIn("Survived", [mutant["status"] for mutant in mutants])


main()
