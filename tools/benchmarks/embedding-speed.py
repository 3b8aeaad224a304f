"""Times sentence-transformers on the models and texts that embedding-speed.ts gives it.

Usage: python embedding-speed.py JOB.json

The result is one JSON object on stdout. A weak peer would flatter kbqa, so this one gets the best of three batch
sizes, and does not pay for E5's prefixes.
"""

import json
import resource
import sys
from pathlib import Path
from time import perf_counter


def milliseconds(run, *values):
    start = perf_counter()
    run(*values)
    return 1000 * (perf_counter() - start)


def load():
    global system, encoder, reranker
    import sentence_transformers
    import torch

    torch.set_num_threads(job["threads"])
    system = f"sentence-transformers {sentence_transformers.__version__}"
    encoder = sentence_transformers.SentenceTransformer(job["encoder"], device="cpu")
    reranker = sentence_transformers.CrossEncoder(job["reranker"], device="cpu")


job = json.loads(Path(sys.argv[1]).read_text())
passages, questions = job["passages"], job["questions"]
pairs = [(questions[0], candidate) for candidate in job["candidates"]]
loading = milliseconds(load)
sizes = [1, 4, 32]
embedding = {size: milliseconds(lambda: encoder.encode(passages, batch_size=size)) / len(passages) for size in sizes}
asking = [milliseconds(lambda: [encoder.encode(text) for text in questions]) / len(questions) for _ in range(3)]
reranking = {size: milliseconds(lambda: reranker.predict(pairs, batch_size=size)) for size in sizes}
figures = {
    "system": system,
    "load": loading,
    "embedPassage": min(embedding.values()),
    "embedQuestion": min(asking),
    "rerank20": min(reranking.values()),
    "atDefaultBatchSize": {"embedPassage": embedding[32], "rerank20": reranking[32]},
    "peakMB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6,
}
print(json.dumps(figures))
