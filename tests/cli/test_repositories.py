"""Each form of repository, and how a clone finds its records."""

import os
import shutil

from harness import main
from steps import FIXED, TEAM, Steps, pick


class Repositories(Steps):
    def setUp(self):
        super().setUp()
        # libgit2 1.5 leaks its regular expression's matches when it reads `extensions.*`.
        suppressions = self.home / "leaks"
        suppressions.write_text("leak:libpcre2-8\n")
        self.env["LSAN_OPTIONS"] = f"suppressions={suppressions}:print_suppressions=0"

    def clone(self, *options):
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("clone", "-q", *options, self.repo.as_uri(), "../clone")
        return self.home / "clone"

    def ids(self, folder):
        return [row["id"] for row in self.fagan_json("list", cwd=folder)]

    def check_works(self, folder):
        self.assertEqual(list(self.status(cwd=folder)), ["parse", "clamp"])
        self.assertEqual(self.fagan_json("check", cwd=folder), [])
        self.assertEqual(len(self.fagan_json("people", "src", cwd=folder)), 1)
        self.plan(cwd=folder)
        self.assertIn("int parse(", self.on("source", cwd=folder))

    def test_moved_clone(self):
        self.plan()
        self.assertEqual(self.ids(self.repo.rename(self.home / "moved")), [self.key])

    def test_new_clone(self):
        self.plan()
        self.commit({"src/parse.c": FIXED})
        clone = self.clone()
        shutil.rmtree(self.repo)
        self.on("advance", cwd=clone)
        self.assertEqual(self.show(cwd=clone)["phase"], "preparation")

    def test_new_clone_that_lacks_the_inspected_branch(self):
        self.git("checkout", "-qb", "topic")
        self.commit({"src/parse.c": FIXED})
        self.plan()
        self.assertEqual(self.ids(self.clone("--single-branch", "-b", "main")), [self.key])

    def test_new_clone_of_a_rewritten_history(self):
        self.plan()
        self.git("commit", "-q", "--amend", "-m", "Rewritten")
        self.on("advance")
        self.assertEqual(self.ids(self.clone()), [self.key])

    def test_another_repository_has_its_own_records(self):
        first = self.plan()
        self.repo = self.home / "other"
        self.git("init", "-q", "other", cwd=self.home)
        self.commit({"a.c": "int a;\n"})
        self.assertEqual(self.ids(self.repo), [])
        self.plan(scope=["a.c"])
        self.assertEqual((self.ids(self.repo), self.ids(self.home / "project")),
                         ([self.key], [first]))

    def test_worktree(self):
        self.git("config", "core.repositoryFormatVersion", "1")
        self.git("config", "extensions.worktreeConfig", "true")
        self.git("worktree", "add", "-q", "../tree")
        self.check_works(self.home / "tree")
        self.on("advance")
        self.assertEqual(len(self.sql("SELECT * FROM clones")), 1)

    def test_bare(self):
        self.check_works(self.clone("--bare"))

    def test_shallow(self):
        self.commit({"src/parse.c": FIXED})
        clone = self.clone("--depth", "1")
        self.check_works(clone)
        self.refused("clone is shallow", "rank", "--rev", "HEAD~", cwd=clone)
        self.refused("clone is shallow", "check", "--since", "HEAD~", cwd=clone)

    def test_blobless(self):
        self.commit({"src/parse.c": FIXED})
        clone = self.clone("--filter=blob:none")
        self.check_works(clone)
        self.refused("partial clone", "plan", "--title", "Old", *TEAM, "--rev", "HEAD~", "src",
                     cwd=clone)
        self.assertIn("partial clone", self.run_fagan("rank", "--rev", "HEAD~", cwd=clone).stderr)
        result = self.run_fagan("check", "--rev", "HEAD~", cwd=clone)
        self.assertEqual(result.returncode, 1)
        self.assertIn("partial clone", result.stdout)
        self.assertIn("count as new", self.run_fagan("check", "--since", "HEAD~", cwd=clone).stderr)

    def test_settings_that_are_not_checked_out_still_hold(self):
        self.configure("max_complexity = 2")
        self.git("sparse-checkout", "set", "--cone", "--sparse-index", "src")
        for folder in self.repo, self.clone("--bare"):
            self.assertIn("is above 2", self.run_fagan("check", cwd=folder).stdout)

    def test_unusual_indexes(self):
        self.to_rework()
        self.git("mv", "src/parse.c", "src/number.c")
        self.fix(self.commit({"src/number.c": FIXED, "docs/manual": "Text\n"}))
        self.git("config", "feature.manyFiles", "true")
        self.git("update-index", "--index-version", "4", "--split-index")
        self.assertEqual(list(self.status()), ["parse", "clamp"])
        self.assertEqual(self.fagan_json("check"), [])
        self.git("update-index", "--no-split-index")
        self.git("sparse-checkout", "set", "--cone", "--sparse-index", "docs")
        self.on("advance")
        self.assertIn("After rework: src/number.c:7", self.on("report", "--format", "text"))

    def test_the_user_is_the_one_that_git_names(self):
        (self.home / "work").write_text("[user]\nname = At Work\nemail = moderator@example.org\n")
        self.git("config", "--global", "user.email", "home@example.org")
        self.git("config", "--global", "includeIf.hasconfig:remote.*.url:/srv/**.path", str(self.home / "work"))
        self.git("remote", "add", "origin", "/srv/code")
        self.git("config", "core.repositoryformatversion", "1")
        self.git("config", "extensions.preciousObjects", "true")
        self.fagan("waive", "src/parse.c:parse", "--reason", "Flat")
        self.assertIn("At Work", self.fagan("waivers", "--format", "json"))

    def test_tests_run_on_the_whole_commit_or_not_at_all(self):
        self.git("checkout", "-qb", "topic")
        self.commit({"m.c": "int main(void)\n{\n    return 0;\n}\n", "data/big": "Not fetched\n"})
        self.git("checkout", "-q", "main")
        cover = "cover", "m.c", "--build", "cc m.c", "--test", "./a.out"
        shallow = self.clone("--depth=1", "--no-single-branch")
        self.assertEqual(self.fagan_json(*cover, "--rev", "origin/topic", cwd=shallow)["functions"][0]["calls"], 1)
        shutil.rmtree(shallow)
        result = self.run_fagan(*cover, cwd=self.clone("--filter=blob:none", "--sparse", "-b", "topic"))
        self.assertIn("has not fetched “data/big”", result.stderr)

    def test_sha256(self):
        self.git("init", "-q", "--object-format=sha256", "../new")
        for command in "rank", "check":
            self.refused("SHA-256", "-C", "../new", command)

    def test_reftable(self):
        with open(self.repo / ".git/config", "a") as config:
            config.write("[core]\nrepositoryformatversion = 1\n"
                         "[extensions]\nrefstorage = reftable\n")
        for command in "rank", "check":
            self.refused("uses reftable", command)

    def test_links_and_submodules_are_not_source(self):
        (self.repo / "link.c").symlink_to("src/parse.c")
        self.git("add", "link.c")
        self.git("update-index", "--add", "--cacheinfo", f"160000,{self.base},module.c")
        self.git("commit", "-qm", "Add a link and a submodule")
        self.assertEqual(pick(self.fagan_json("rank"), "path"), [("src/parse.c",)] * 2)
        self.assertEqual(self.fagan_json("check"), [])

    if os.geteuid() == 0:  # nobody else can give a folder away

        def test_another_users_repository(self):
            for folder in self.repo, self.repo / ".git":
                os.chown(folder, 12345, 12345)
            for command in "rank", "check":
                self.refused("safe.directory", command)
            self.git("config", "--global", "safe.directory", str(self.repo), cwd=self.home)
            self.assertEqual(list(self.status()), ["parse", "clamp"])


main()
