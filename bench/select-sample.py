"""Prints the seconds that the SciPy baseline would take at budget 100, where running it would take many minutes.

Usage: select-sample.py REFERENCE_FOLDER EDGES.csv

The baseline factors once and then solves for every node, in blocks of 64. This times the reading and the factor in
full, scales a sample of those blocks up to all nodes, and leaves out the 200 solves of the picks.
"""

import sys
import time
from pathlib import Path

began = time.perf_counter()
sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])

import numpy as np  # noqa: E402
import selection  # noqa: E402

ids, adjacency = selection.read_graph(Path(sys.argv[2]), None)
solve = selection.sparse_solver(selection.precision(adjacency, "laplacian", None, 1.0))
factored = time.perf_counter()
sample = np.linspace(0, len(ids) - 1, 256).astype(int)
selection.diagonals(solve, len(ids), sample)
print(factored - began + (time.perf_counter() - factored) * len(ids) / len(sample))
