"""Out-of-bag permutation importance, tree by tree, in compiled code.

Permuting a predictor gives each out-of-bag case another's value of it: its donor's. The case's
path changes only from the first node at which that value turns the other way, so only such
detours are followed. All cases take one step before any takes the next, so that the processor
can overlap them.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from standards_crosswalk.selection.compiling import cached, inlined
from standards_crosswalk.selection.trees import (
    Floats,
    Index,
    Indexes,
    Records,
    Tree,
    grow,
    new_tree,
    shuffle,
)

STEP = np.dtype([("case", "u4"), ("node", "u4")])
DETOUR = np.dtype([("case", "u4"), ("node", "u4"), ("predictor", "u4"), ("value", "f4")])


class Paths(NamedTuple):
    """Where a tree's out-of-bag cases go."""

    donors: Indexes  # By case.
    leaves: Indexes  # By case, with nothing permuted.
    steps: Records  # Of the cases that have not reached a leaf.
    forks: Records  # Those steps that depend on a permuted predictor.
    detours: Records
    unfinished: Indexes  # The detours that have not reached a leaf.
    turned: NDArray[np.bool_]  # By predictor and case: has it a detour? False between trees.


class Forest:
    """An endless sequence of trees, which the data and the seed alone decide."""

    def __init__(self, predictors: Floats, response: Floats, seed: int) -> None:
        self.tree = new_tree(predictors, response, seed)
        p, n = self.tree.values.shape
        self.paths = Paths(
            donors=np.zeros(n, np.uint32),
            leaves=np.zeros(n, np.uint32),
            steps=np.zeros(n, STEP),
            forks=np.zeros(n, STEP),
            detours=np.zeros(p * n, DETOUR),
            unfinished=np.zeros(p * n, np.uint32),
            turned=np.zeros((p, n), np.bool_),
        )

    def rises(self, trees: int, predictors: NDArray[np.intp]) -> NDArray[np.float64]:
        """Grow more trees; return the rise in each one's (row's) mean squared error out of bag
        when each of these predictors (columns) is permuted. The trees split on all predictors.
        """
        permuted = np.zeros(len(self.tree.values), np.bool_)
        permuted[predictors] = True
        rises = np.zeros((trees, len(permuted)))
        _measure_trees(self.tree, self.paths, permuted, rises)
        return rises[:, predictors]


@cached
def _measure_trees(
    tree: Tree, paths: Paths, permuted: NDArray[np.bool_], rises: NDArray[np.float64]
) -> None:
    for row in range(len(rises)):
        cases = tree.cases[grow(tree) :]
        _draw_donors(tree, paths, cases)
        detours = paths.detours[: _find_detours(tree, paths, cases, permuted)]
        _follow_detours(tree, paths, detours)
        share = 1 / len(cases)
        for i in range(len(detours)):
            detour = detours[i]
            error = tree.response[detour.case] - tree.nodes[paths.leaves[detour.case]].mean
            worse = tree.response[detour.case] - tree.nodes[detour.node].mean
            rises[row, detour.predictor] += share * (worse * worse - error * error)
            paths.turned[detour.predictor, detour.case] = False


@inlined
def _draw_donors(tree: Tree, paths: Paths, cases: Indexes) -> None:
    donors = tree.spare[: len(cases)]
    for i in range(len(cases)):
        donors[i] = cases[i]
    shuffle(donors, len(donors), tree.random_state)
    for i in range(len(cases)):
        paths.donors[cases[i]] = donors[i]


@inlined
def _find_detours(tree: Tree, paths: Paths, cases: Indexes, permuted: NDArray[np.bool_]) -> Index:
    """Take each case to its leaf, and return how many detours leave its path and the others'."""
    for i in range(len(cases)):
        paths.steps[i].case, paths.steps[i].node = cases[i], 0
    walking = len(cases) if tree.nodes[0].left else 0
    detours = 0
    while walking:
        kept = forks = 0
        for i in range(walking):
            case, index = paths.steps[i].case, paths.steps[i].node
            node = tree.nodes[index]
            child = np.uint32(node.left + (tree.values[node.predictor, case] > node.threshold))
            fork, step = paths.forks[uint64(forks)], paths.steps[uint64(kept)]
            forks += permuted[node.predictor]
            kept += tree.nodes[child].left > 0
            fork.case, fork.node = case, index
            step.case, step.node = case, child
            paths.leaves[case] = child
        walking = kept
        for i in range(forks):
            case, node = paths.forks[i].case, tree.nodes[paths.forks[i].node]
            value = tree.values[node.predictor, paths.donors[case]]
            right = value > node.threshold
            turns = right != (tree.values[node.predictor, case] > node.threshold)
            turned = paths.turned[node.predictor, case]
            paths.turned[node.predictor, case] = turned | turns
            detour = paths.detours[uint64(detours)]
            detour.case, detour.node = case, node.left + right
            detour.predictor, detour.value = node.predictor, value
            detours += turns > turned
    return detours


@inlined
def _follow_detours(tree: Tree, paths: Paths, detours: Records) -> None:
    """Take each detour to its leaf."""
    walking = 0
    for i in range(len(detours)):
        paths.unfinished[uint64(walking)] = i
        walking += tree.nodes[detours[i].node].left > 0
    while walking:
        kept = 0
        for i in range(walking):
            index = paths.unfinished[uint64(kept)] = paths.unfinished[i]
            detour = detours[index]
            node = tree.nodes[detour.node]
            own = tree.values[node.predictor, detour.case] > node.threshold
            lent = detour.value > node.threshold
            right = own ^ ((own ^ lent) & (node.predictor == detour.predictor))
            detour.node = node.left + right
            kept += tree.nodes[detour.node].left > 0
        walking = kept
