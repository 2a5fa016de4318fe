"""Growing one regression tree on a bootstrap sample, in compiled code.

The sample is carried as a weight for each case. A node's candidate predictors sit side by side
in lanes, and are searched together. Loops over cases count rather than branch, as no processor
can guess which way a case goes, and indexes are unsigned to spare numba's test for negative ones.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.np.unsafe.ndarray import to_fixed_tuple
from numpy import float32, int32, uint64
from numpy.typing import NDArray

from standards_crosswalk.selection.compiling import inlined
from standards_crosswalk.selection.lanes import ROW, at_peak, full, load, store, where

MTRY = 6  # Predictors tried at each node; no more than a row has lanes.
LEAF_SIZE = 5  # A node of this many cases or fewer, counting repeats, is not split.
BLOCK = 4  # Rows that `_cut_by_pairs` takes at once.
PAIRS_PER_RANK = 8  # Comparing this many pairs of cases takes as long as passing one rank.
NO_CUT = -1

Floats = NDArray[np.float32]
Indexes = NDArray[np.uint32]
Records = Any  # Structured arrays, whose fields compiled code reads as attributes.
Index = Any  # An integer of whichever width and sign is quickest.

# The children are nodes `left` and `left + 1`. A leaf's `left` is 0, which is the root.
NODE = np.dtype([("predictor", "u4"), ("threshold", "f4"), ("left", "u4"), ("mean", "f4")])
# A node that waits to be split. It holds cases[start:stop], whose responses add up to `total`.
BUD = np.dtype([("total", "f8"), ("weight", "f4"), ("node", "u4"), ("start", "u4"), ("stop", "u4")])


class Tree(NamedTuple):
    """The data, the latest tree, and the room in which to grow the next."""

    values: Floats  # By predictor and case.
    ordered: Floats  # By predictor and rank.
    ranks: NDArray[np.int32]  # By predictor and case: how many values are smaller.
    response: Floats
    random_state: NDArray[np.uint64]
    nodes: Records
    weights: Floats  # How often each case was drawn.
    totals: Floats  # Each case's weight times its response.
    cases: Indexes  # Those drawn, node by node, and then those left out of the bag.
    buds: Records
    predictors: Indexes  # Shuffled at each node, whose candidates are the first few.
    spare: Indexes
    node_ranks: NDArray[np.int32]  # A row for each of a node's cases. Idle lanes stay zero.
    bins: Floats  # For each rank, a row of weights and a row of totals. Zero between uses.


def new_tree(predictors: Floats, response: Floats, seed: int) -> Tree:
    """Rank the predictors (rows) once, for all the trees to come."""
    n = len(response)
    # Constant rows, which never split, stand in for missing candidates.
    values = np.zeros((max(len(predictors), MTRY), n), float32)
    values[: len(predictors)] = predictors
    ordered = np.sort(values)
    return Tree(
        values=values,
        ordered=ordered,
        ranks=np.array(list(map(np.searchsorted, ordered, values)), int32),
        response=(response - response.mean(dtype=np.float64)).astype(float32),
        random_state=np.random.PCG64(seed).random_raw(1),
        nodes=np.zeros(2 * n, NODE),
        weights=np.zeros(n, float32),
        totals=np.zeros(n, float32),
        cases=np.zeros(n, np.uint32),
        buds=np.zeros(n + 1, BUD),
        predictors=np.arange(len(values), dtype=np.uint32),
        spare=np.zeros(n, np.uint32),
        node_ranks=np.zeros((n + BLOCK) * ROW, int32),
        bins=np.zeros(2 * n * ROW, float32),
    )


@inlined
def grow(tree: Tree) -> Index:
    """Replace the tree with one grown on a new sample; return how many distinct cases it has."""
    n = len(tree.response)
    drawn, total = _bootstrap(tree)
    size, done = np.intp(1), 0
    waiting = _add_node(tree, size - 1, size - 1, size - 1, drawn, float32(n), total)
    while done < waiting:
        bud = tree.buds[uint64(done)]
        done += 1
        node, cases = tree.nodes[bud.node], tree.cases[bud.start : bud.stop]
        shuffle(tree.predictors, MTRY, tree.random_state)
        candidates = to_fixed_tuple(tree.predictors, MTRY)
        if len(cases) * len(cases) < PAIRS_PER_RANK * n:
            lane, cut = _cut_by_pairs(tree, cases, candidates, bud.weight, node.mean)
        else:
            lane, cut = _cut_by_ranks(tree, cases, candidates, bud.weight, node.mean)
        if cut == NO_CUT:
            continue
        node.predictor, node.left = tree.predictors[lane % ROW], size
        left, weight, total, node.threshold = _partition(tree, cases, node.predictor, cut)
        start, middle, stop = np.intp(bud.start), bud.start + left, np.intp(bud.stop)
        waiting = _add_node(
            tree, size, waiting, start, middle, bud.weight - weight, bud.total - total
        )
        waiting = _add_node(tree, size + 1, waiting, middle, stop, weight, total)
        size += 2
    return drawn


@inlined
def shuffle(items: Indexes, count: int, state: NDArray[np.uint64]) -> None:
    """Bring a random `count` of the items to the front, in random order."""
    for i in range(count):
        j = uint64(i) + _random_below(len(items) - i, state)
        items[i], items[j] = items[j], items[i]


@inlined
def _random_below(bound: int, state: NDArray[np.uint64]) -> Index:
    """Scale the high bits of Knuth's 64-bit linear congruential generator."""
    state[0] = state[0] * uint64(6364136223846793005) + uint64(1442695040888963407)
    return (state[0] >> uint64(32)) * uint64(bound) >> uint64(32)


@inlined
def _bootstrap(tree: Tree) -> tuple[Index, float]:
    """Draw n cases; return how many are distinct, and the total of their responses."""
    n = len(tree.response)
    for case in range(n):
        tree.weights[case] = 0
    for _ in range(n):
        tree.weights[_random_below(n, tree.random_state)] += float32(1)
    drawn, total = 0, 0.0
    for case in range(n):
        tree.totals[case] = tree.weights[case] * tree.response[case]
        total += tree.totals[case]
        tree.cases[uint64(drawn)] = tree.cases[uint64(n - 1 - case + drawn)] = case
        drawn += tree.weights[case] > 0
    return drawn, total


@inlined
def _add_node(
    tree: Tree, index: Index, waiting: Index, start: Index, stop: Index, weight: Any, total: float
) -> Index:
    """Add a leaf, and queue it if it is large enough to split. Return the queue's length."""
    node, bud = tree.nodes[uint64(index)], tree.buds[uint64(waiting)]
    node.mean, node.left = total / weight, 0
    bud.node, bud.start, bud.stop, bud.weight, bud.total = index, start, stop, weight, total
    return waiting + (weight > LEAF_SIZE)


@inlined
def _cut_by_pairs(
    tree: Tree, cases: Indexes, candidates: tuple[int, ...], weight: float, mean: float
) -> tuple[Index, Index]:
    """Return the best cut's lane and rank, by comparing every case with every other.

    In a small node that is quicker than putting the cases in order.
    """
    for i in range(len(cases)):
        case = cases[i]
        for lane in range(MTRY):
            tree.node_ranks[uint64(i * ROW + lane)] = tree.ranks[candidates[lane], case]
    store(tree.node_ranks, len(cases), full(int32(0), BLOCK))  # Fills the last block.
    best_cuts = full(int32(NO_CUT), BLOCK)
    best = zero = full(float32(0), BLOCK)
    for row in range(0, len(cases), BLOCK):
        cuts = load(tree.node_ranks, row, BLOCK)
        left_weight = left_total = zero
        for i in range(len(cases)):
            goes_left = load(tree.node_ranks, i, 1) <= cuts
            left_weight = left_weight + where(goes_left, tree.weights[cases[i]], zero)
            left_total = left_total + where(goes_left, tree.totals[cases[i]], zero)
        gain = _gain(left_weight, left_total, weight, mean)
        best_cuts, best = where(best < gain, cuts, best_cuts), where(best < gain, gain, best)
    lane, cut = at_peak(best, best_cuts)
    return lane, cut


@inlined
def _cut_by_ranks(
    tree: Tree, cases: Indexes, candidates: tuple[int, ...], weight: float, mean: float
) -> tuple[Index, Index]:
    """Return the best cut's lane and rank, by binning the cases and passing over every rank."""
    for i in range(len(cases)):
        case = cases[i]
        case_weight, case_total = tree.weights[case], tree.totals[case]
        for lane in range(MTRY):
            at = 2 * ROW * np.uint32(tree.ranks[candidates[lane], case]) + lane
            tree.bins[at] += case_weight
            tree.bins[at + ROW] += case_total
    best_cuts = full(int32(NO_CUT), 1)
    best = left_weight = left_total = full(float32(0), 1)
    for cut in range(len(tree.response)):
        left_weight = left_weight + load(tree.bins, 2 * cut, 1)
        left_total = left_total + load(tree.bins, 2 * cut + 1, 1)
        store(tree.bins, 2 * cut, full(float32(0), 2))
        gain = _gain(left_weight, left_total, weight, mean)
        best_cuts, best = where(best < gain, cut, best_cuts), where(best < gain, gain, best)
    lane, cut = at_peak(best, best_cuts)
    return lane, cut


@inlined
def _gain(left_weight: Any, left_total: Any, weight: float, mean: float) -> Any:
    """Return each cut's fall in mean squared error, which is 0 if it leaves a side empty."""
    excess = left_total - left_weight * mean
    balance = left_weight * (weight - left_weight)
    return where(balance > 0, excess * excess / balance, balance)


@inlined
def _partition(
    tree: Tree, cases: Indexes, predictor: Index, cut: Index
) -> tuple[Index, float32, float, float32]:
    """Move the cases that rank above the cut to the end.

    Return how many stay, the weight and total of those moved, and the value midway between them.
    """
    left = 0
    for i in range(len(cases)):
        case = cases[uint64(left)] = tree.spare[uint64(i - left)] = cases[i]
        left += tree.ranks[predictor, case] <= cut
    weight, total, above = float32(0), 0.0, int32(len(tree.response))
    for i in range(len(cases) - left):
        case = cases[uint64(left + i)] = tree.spare[i]
        weight += tree.weights[case]
        total += tree.totals[case]
        above = min(above, tree.ranks[predictor, case])
    ends = tree.ordered[predictor, uint64(cut)] + tree.ordered[predictor, uint64(above)]
    return left, weight, total, ends / float32(2)
