"""Regression trees and their out-of-bag permutation importance, compiled by numba.

Every compiled function is in this one file, as numba's cache notices edits to no other.
Indexes are unsigned where it matters, which spares numba's check for negative ones.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

MTRY = 6  # Predictors tried at each split.
LEAF_SIZE = 5  # A node of this many cases or fewer, counting repeats, is not split.
SMALL_NODE = 24  # Up to this many distinct cases, comparing all pairs beats ordering them.
LANES = 32

Floats = NDArray[np.float32]
Indexes = NDArray[np.uint32]
Records = NDArray[np.void]

# A node holds cases[start:stop]. Its children are `left` and `left + 1`; a leaf's `left` is 0.
NODE = np.dtype(
    [
        ("threshold", "f8"),
        ("mean", "f8"),
        ("predictor", "u4"),
        ("left", "u4"),
        ("start", "u4"),
        ("stop", "u4"),
    ]
)
DETOUR = np.dtype([("case", "u4"), ("node", "u4"), ("predictor", "u4"), ("value", "f4")])

kernel = njit(cache=True, error_model="numpy", _nrt=False)
step = njit(error_model="numpy", _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True)
u = np.uint64


class Data(NamedTuple):
    predictors: Floats
    ranks: Indexes
    response: Floats


class Work(NamedTuple):
    nodes: Records
    weights: Floats
    residuals: Floats
    cases: Indexes
    donors: Indexes
    candidates: Indexes
    keys: Indexes
    left_weight: Floats
    left_sum: Floats
    ring_weight: Floats
    ring_sum: Floats
    bitmap: NDArray[np.uint64]
    bins: Floats
    gains: Floats
    gain_bits: Indexes
    detours: Records
    errors: NDArray[np.float64]


def prepare(predictors, response):
    p, n = predictors.shape
    ranks = np.array([np.unique(row, return_inverse=True)[1] for row in predictors], np.uint32)
    data = Data(np.array(predictors, np.float32, order="C"), ranks, np.array(response, np.float32))
    cuts = MTRY * max(n, 2 * SMALL_NODE) + LANES
    f = lambda k: np.zeros(k, np.float32)
    i = lambda k: np.zeros(k, np.uint32)
    gains = f(cuts)
    return data, Work(np.zeros(2 * n, NODE), f(n), f(n), i(n), i(n), np.arange(p, dtype=np.uint32), i(cuts), f(cuts), f(cuts), f(cuts), f(cuts),
        np.zeros(n // 64 + 1, np.uint64), f(2 * n), gains, gains.view(np.uint32), np.zeros(n * p + 1, DETOUR), np.zeros(n))


@step
def shuffle_front(items, count, rng):
    for i in range(count):
        j = u(i + int(rng.random() * (len(items) - i)))
        items[i], items[j] = items[j], items[i]


@step
def bootstrap(work, rng):
    n = len(work.weights)
    for case in range(n):
        work.weights[case] = 0
    for _ in range(n):
        work.weights[u(rng.random() * n)] += 1
    inside, outside = 0, n - 1
    for case in range(n):
        work.cases[u(inside)] = work.cases[u(outside)] = case
        drawn = work.weights[case] > 0
        inside += drawn
        outside -= not drawn
    return inside


@step
def cuts_by_pairs(data, work, cases, candidates):
    n, width = len(data.response), len(candidates)
    count = len(cases) * width
    for i in range(len(cases)):
        case = cases[i]
        weight, residual = work.weights[case], work.residuals[case]
        for c in range(width):
            at, again = u(i * width + c), u(i * width + c + count)
            work.keys[at] = work.keys[again] = candidates[c] * n + data.ranks[candidates[c], case]
            work.ring_weight[at] = work.ring_weight[again] = weight
            work.ring_sum[at] = work.ring_sum[again] = residual
    padded = (count + LANES - 1) // LANES * LANES
    for cut in range(padded):
        work.left_weight[cut] = work.left_sum[cut] = 0
    for shift in range(0, count, width):
        for cut in range(padded):
            other = u(cut + shift)
            below = np.float32(work.keys[other] <= work.keys[cut])
            work.left_weight[cut] += below * work.ring_weight[other]
            work.left_sum[cut] += below * work.ring_sum[other]
    return count


@step
def cuts_by_rank(data, work, cases, candidates):
    count = 0
    for c in range(len(candidates)):
        predictor = candidates[c]
        for i in range(len(cases)):
            case = cases[i]
            rank = u(data.ranks[predictor, case])
            work.bitmap[rank >> u(6)] |= u(1) << (rank & u(63))
            work.bins[u(2) * rank] += work.weights[case]
            work.bins[u(2) * rank + u(1)] += work.residuals[case]
        weight = total = np.float32(0)
        for word in range(len(work.bitmap)):
            bits = work.bitmap[word]
            work.bitmap[word] = 0
            while bits:
                rank = u(64 * word) + trailing_zeros(bits)
                bits &= bits - u(1)
                weight += work.bins[u(2) * rank]
                total += work.bins[u(2) * rank + u(1)]
                work.bins[u(2) * rank] = work.bins[u(2) * rank + u(1)] = 0
                work.keys[u(count)] = u(predictor * len(data.response)) + rank
                work.left_weight[u(count)] = weight
                work.left_sum[u(count)] = total
                count += 1
    return count


@step
def best_cut(work, count, weight):
    for cut in range(count):
        left, total = work.left_weight[cut], work.left_sum[cut]
        work.gains[cut] = total * total / (left * (weight - left)) if left < weight else np.float32(0)
    best = u(0)
    for cut in range(count):
        best = max(best, u(work.gain_bits[cut]) << u(32) | u(work.keys[cut]) & u(0) | u(count - cut))
    return count - int(best & u(0xFFFFFFFF)) if best >> u(32) else -1


@step
def partition(data, cases, predictor, rank):
    left = 0
    low, high = np.float32(-np.inf), np.float32(np.inf)
    for i in range(len(cases)):
        case = cases[i]
        goes_left = data.ranks[predictor, case] <= rank
        cases[i] = cases[u(left)]
        cases[u(left)] = case
        left += goes_left
    for i in range(left):
        low = max(low, data.predictors[predictor, cases[i]])
    for i in range(left, len(cases)):
        high = min(high, data.predictors[predictor, cases[u(i)]])
    return left, (np.float64(low) + np.float64(high)) / 2


@step
def grow(data, work, drawn, rng):
    nodes = work.nodes
    nodes[0].start, nodes[0].stop = 0, drawn
    candidates = work.candidates[:MTRY]
    index, size = 0, 1
    while index < size:
        node = nodes[u(index)]
        index += 1
        cases = work.cases[node.start : node.stop]
        weight, total = np.float32(0), 0.0
        for i in range(len(cases)):
            case = cases[i]
            weight += work.weights[case]
            total += work.weights[case] * np.float64(data.response[case])
        node.mean, node.left = total / weight, 0
        if weight <= LEAF_SIZE:
            continue
        for i in range(len(cases)):
            case = cases[i]
            work.residuals[case] = work.weights[case] * (data.response[case] - node.mean)
        shuffle_front(work.candidates, len(candidates), rng)
        if len(cases) <= SMALL_NODE:
            count = cuts_by_pairs(data, work, cases, candidates)
        else:
            count = cuts_by_rank(data, work, cases, candidates)
        cut = best_cut(work, count, weight)
        if cut < 0:
            continue
        node.predictor, rank = divmod(work.keys[cut], len(data.response))
        left, node.threshold = partition(data, cases, node.predictor, rank)
        node.left = size
        nodes[size].start, nodes[size].stop = node.start, node.start + left
        nodes[size + 1].start, nodes[size + 1].stop = node.start + left, node.stop
        size += 2


@step
def find_detours(data, work, cases, donors, permuted):
    count = 0
    for i in range(len(cases)):
        case, donor = cases[i], donors[i]
        waiting = permuted
        node = work.nodes[0]
        while node.left:
            value = data.predictors[node.predictor, donor]
            right = data.predictors[node.predictor, case] > node.threshold
            detour = work.detours[u(count)]
            detour.case, detour.node = case, node.left + (not right)
            detour.predictor, detour.value = node.predictor, value
            turns = (waiting >> u(node.predictor)) & u(right != (value > node.threshold))
            waiting ^= turns << u(node.predictor)
            count += np.int64(turns)
            node = work.nodes[u(node.left + right)]
        work.errors[case] = (data.response[case] - node.mean) ** 2
    return count


@step
def follow_detours(data, work, count, rises):
    for i in range(count):
        detour = work.detours[i]
        node = work.nodes[detour.node]
        while node.left:
            value = data.predictors[node.predictor, detour.case]
            value = detour.value if node.predictor == detour.predictor else value
            node = work.nodes[u(node.left + (value > node.threshold))]
        rises[detour.predictor] += (data.response[detour.case] - node.mean) ** 2 - work.errors[detour.case]


@kernel
def grow_trees(data, work, permuted, rng, rises):
    for tree in range(len(rises)):
        drawn = bootstrap(work, rng)
        grow(data, work, drawn, rng)
        cases = work.cases[drawn:]
        donors = work.donors[: len(cases)]
        for i in range(len(cases)):
            donors[i] = cases[i]
        shuffle_front(donors, len(donors), rng)
        follow_detours(data, work, find_detours(data, work, cases, donors, permuted), rises[tree])
        for predictor in range(rises.shape[1]):
            rises[tree, predictor] /= max(len(cases), 1)


class Forest:
    def __init__(self, predictors, response, seed):
        self.data, self.work = prepare(predictors, response)
        self.rng = np.random.default_rng(seed)

    def grow(self, trees, permuted):
        rises = np.zeros((trees, len(self.data.predictors)))
        grow_trees(self.data, self.work, u(sum(1 << int(j) for j in permuted)), self.rng, rises)
        return rises[:, permuted]
