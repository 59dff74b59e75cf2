"""Reads a file of the import benchmark with NetworkX or igraph, and prints its number of edges."""
import csv
import sys

library, path = sys.argv[1:]

if library == "networkx":
    import networkx

    if path.endswith(".graphml"):
        graph = networkx.read_graphml(path)
    else:
        with open(path, encoding="utf-8") as lines:
            next(lines)
            graph = networkx.parse_edgelist(lines, delimiter=",", data=[("weight", float)])
    # Counted as Sonde does: distinct pairs of different nodes.
    print(sum(len(ends) - (node in ends) for node, ends in graph._adj.items()) // 2)
else:
    import igraph

    if path.endswith(".graphml"):
        graph = igraph.Graph.Read_GraphML(path)
    else:
        with open(path, encoding="utf-8", newline="") as lines:
            rows = csv.reader(lines)
            next(rows)
            graph = igraph.Graph.TupleList(((a, b, float(weight)) for a, b, weight in rows), weights=True)
    print(graph.ecount())
