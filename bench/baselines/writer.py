"""Times neo4j-graphrag's writer on a whole graph in one call, which is the only way that it joins documents.

Reads {"login", "nodes", "relationships"} on standard input, and prints the chunks that it writes a second.
"""

import asyncio
import json
import sys
import time

import neo4j
import neo4j_graphrag
from neo4j_graphrag.components.kg_writer import Neo4jWriter
from neo4j_graphrag.components.types import LexicalGraphConfig, Neo4jGraph

job = json.load(sys.stdin)
login = job["login"]
graph = Neo4jGraph(nodes=job["nodes"], relationships=job["relationships"])
# Labels of its own, so that it does not pay for Spangraph's indexes.
labels = LexicalGraphConfig(document_node_label="PeerDocument", chunk_node_label="PeerChunk")

with neo4j.GraphDatabase.driver(login["uri"], auth=(login["user"], login["password"])) as driver:
    writer = Neo4jWriter(driver)
    start = time.perf_counter()
    result = asyncio.run(writer.run(graph, labels))
    seconds = time.perf_counter() - start

assert result.status == "SUCCESS", result.metadata
chunks = sum(node.label == "PeerChunk" for node in graph.nodes)
print(json.dumps({f"neo4j-graphrag {neo4j_graphrag.__version__}": chunks / seconds}))
