"""The baseline for `sonde select --method variance`: SciPy factors Ω₀ once, and solves for every node.

Usage: select-peer.py EDGES.csv BUDGET [SAMPLE]

Prints the objective after the last pick. With SAMPLE it solves for only so many nodes, leaves out the picks, and prints
the seconds that all nodes would take.
"""

import csv
import sys
import time

started = time.perf_counter()

import numpy as np  # noqa: E402
from scipy import sparse  # noqa: E402
from scipy.sparse import csgraph, linalg  # noqa: E402

NOISE_VARIANCE = 0.1**2
BLOCK = 64


def default_prior(path):
    with open(path, newline="", encoding="utf-8") as file:
        _, *edges = csv.reader(file)
    numbers = {}
    sources, targets = zip(*([numbers.setdefault(end, len(numbers)) for end in edge[:2]] for edge in edges))
    weights = np.array([float(edge[2]) if edge[2:] else 1 for edge in edges])
    arcs = sparse.coo_array((weights / np.median(weights), (sources, targets)), shape=(len(numbers),) * 2)
    _, components = csgraph.connected_components(arcs, directed=False)
    anchors = sparse.diags_array(1 / np.bincount(components)[components])
    return (csgraph.laplacian(arcs + arcs.T) + anchors).tocsc()


def columns_of(nodes):
    right = np.zeros((size, len(nodes)), order="F")
    right[nodes, np.arange(len(nodes))] = 1
    return factor.solve(right)


path, budget, *sample = sys.argv[1:]
factor = linalg.splu(default_prior(path), "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
size = factor.shape[0]
factored = time.perf_counter()

# d = diag Σ and q = diag Σ²
d, q = np.zeros(size), np.zeros(size)
solved = np.linspace(0, size - 1, int(sample[0])).astype(int) if sample else np.arange(size)
for first in range(0, len(solved), BLOCK):
    nodes = solved[first : first + BLOCK]
    columns = columns_of(nodes)
    d[nodes], q[nodes] = columns[nodes, np.arange(len(nodes))], np.einsum("ij,ij->j", columns, columns)
if sample:
    print(factored - started + (time.perf_counter() - factored) * size / len(solved))
    sys.exit()

# After k picks, Σ = Ω₀⁻¹ − CᵀC for the first k rows of C.
C = np.zeros((int(budget), size))
for k in range(len(C)):
    node = np.argmax(q / (NOISE_VARIANCE + d))
    column = columns_of([node])[:, 0] - C[:k, node] @ C[:k]
    c = C[k] = column / np.sqrt(NOISE_VARIANCE + column[node])
    q += c * (c * (c @ c) - 2 * (factor.solve(c) - (C[:k] @ c) @ C[:k]))
    d -= c**2
    q[node] = -np.inf
print(d.sum())
