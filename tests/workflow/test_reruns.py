"""The three promises about reruns. Texts are counted at the server."""

import copy
import os
import random
import shutil

import pytest
from studies import Study, crosswalk, paper_frameworks


class Editor:
    """Changes a study at random, and knows what each run has to compute."""

    def __init__(self, study, seed):
        self.study, self.random = study, random.Random(seed)
        self.history, self.selected = [], set()

    def some_row(self, *frameworks):
        return self.random.choice(self.study.frameworks[self.random.choice(frameworks)])

    def reword_a_source(self):
        self.some_row("east", "west")["text"] += f" Count to {self.random.random()}."

    def reword_a_target(self):
        self.some_row("naep")["text"] += f" Count to {self.random.random()}."

    def rename(self):
        self.some_row(*self.study.frameworks)["id"] += "-new"

    def regrade(self):
        self.some_row(*self.study.frameworks)["grade"] = self.random.choice("34")

    def reorder(self):
        for rows in self.study.frameworks.values():
            self.random.shuffle(rows)

    def remove_a_standard(self):
        name = self.random.choice(list(self.study.frameworks))
        self.study.frameworks[name].remove(self.some_row(name))

    def revert(self):
        self.study.frameworks, self.study.config = copy.deepcopy(self.random.choice(self.history))

    def change_the_picks(self):
        self.study.config["selection"]["picks"] = self.random.randint(1, 4)

    def change_the_sources(self):
        sources = self.random.choice([["east"], ["west"], ["east", "west"]])
        self.study.config["crosswalks"][0]["source"] = sources

    def retitle(self):
        self.study.config["report"] = {"title": f"Draft {self.random.random()}"}

    def delete_a_folder(self):
        name = self.random.choice(["work", "results", "logs", ".snakemake"])
        shutil.rmtree(self.study.folder / name, ignore_errors=True)
        if name == "work":
            self.selected.clear()

    def delete_a_file(self):
        files = [*self.study.folder.glob("work/*/*.zip"), *self.study.folder.glob("results/*.*")]
        for path in self.random.sample(sorted(files), min(3, len(files))):
            path.unlink()

    def newly_selected(self):
        """Count the standards whose text, pool or settings no earlier run has met."""
        frameworks, config = self.study.frameworks, self.study.config
        self.history.append(copy.deepcopy((frameworks, config)))
        before = len(self.selected)
        for row in (row for name in config["crosswalks"][0]["source"] for row in frameworks[name]):
            grade = row["grade"].lstrip("0")[0]
            if pool := frozenset(t["text"] for t in frameworks["naep"] if t["grade"] == grade):
                self.selected.add((row["text"], pool, config["selection"].get("picks", 3)))
        return len(self.selected) - before


EDITS = [
    Editor.reword_a_source,
    Editor.reword_a_target,
    Editor.rename,
    Editor.regrade,
    Editor.reorder,
    Editor.remove_a_standard,
    Editor.revert,
    Editor.change_the_picks,
    Editor.change_the_sources,
    Editor.retitle,
    Editor.delete_a_folder,
    Editor.delete_a_file,
]


@pytest.mark.parametrize("seed", range(int(os.environ.get("CROSSWALK_SEEDS", "2"))))
def test_after_any_edits_only_what_is_new_is_computed_and_results_are_those_of_a_fresh_run(
    graded_study, server, tmp_path, seed
):
    editor = Editor(graded_study, seed)
    assert graded_study.run()["standards_selected"] == editor.newly_selected()
    sent = server.take_texts()
    edits = editor.random.sample(EDITS, len(EDITS))
    for step in range(0, len(edits), 3):
        for edit in edits[step : step + 3]:
            edit(editor)
        summary, new = graded_study.run(), server.take_texts()
        sent += new
        assert len(sent) == len(set(sent))
        assert set(new) <= {
            row["text"] for rows in graded_study.frameworks.values() for row in rows
        }
        assert summary["texts_embedded"] == len(new)
        assert summary["standards_selected"] == editor.newly_selected()
        assert graded_study.results() == graded_study.fresh_results(tmp_path / f"fresh {step}")
        assert server.requests == []


def test_a_reworded_target_reselects_only_the_standards_that_shortlist_it(tmp_path, server):
    def rows(*texts):
        return [{"id": f"n{number}", "text": text} for number, text in enumerate(texts)]

    targets = [f"{topic} {topic} {number}" for topic in ("add", "draw") for number in range(60)]
    frameworks = {"s": rows("add 7", "draw 7"), "t": rows(*targets)}
    study = Study(tmp_path, server, frameworks)
    study.run()
    server.take_texts()
    frameworks["t"][7]["text"] = "add add add 7"
    assert study.run()["standards_selected"] == 1
    assert server.take_texts() == ["add add add 7"]


def test_a_forests_result_ignores_other_standards_and_the_core_count(tmp_path, server):
    ccss, naep = paper_frameworks().values()
    study = Study(tmp_path / "study", server, {"ccss": ccss[:8], "naep": naep})
    study.config["selection"]["method"] = "forest"
    study.run("--cores", 2)
    together = study.table("matches"), study.table("candidates")
    shutil.rmtree(study.folder / "work")
    study.frameworks = {"ccss": ccss[3:4], "naep": naep[::-1]}
    assert study.run("--cores", 1)["standards_selected"] == 1
    for name, rows in zip(("matches", "candidates"), together, strict=True):
        assert study.table(name) == [row for row in rows if row["source_id"] == ccss[3]["id"]]


def test_a_run_with_nothing_to_do_rewrites_nothing(paper_study):
    def times():
        return {path: path.stat().st_mtime_ns for path in paper_study.folder.glob("results/*")}

    paper_study.run()
    before = times()
    summary = paper_study.run()
    assert (summary["texts_embedded"], summary["standards_selected"]) == (0, 0)
    assert times() == before


def test_pruning_keeps_what_the_study_uses_and_spares_vectors_unless_asked(paper_study, server):
    paper_study.run()
    paper_study.frameworks["ccss"][0]["text"] += " Explain why."
    paper_study.run()
    pruned = crosswalk("cache", "prune", paper_study.folder).stdout
    assert "Deleted 1 remembered" in pruned
    assert "and 1 other" in crosswalk("cache", "info", paper_study.folder).stdout
    crosswalk("cache", "prune", paper_study.folder, "--vectors")
    assert "and 0 others" in crosswalk("cache", "info", paper_study.folder).stdout
    summary = paper_study.run()
    assert (summary["texts_embedded"], summary["standards_selected"]) == (0, 0)
