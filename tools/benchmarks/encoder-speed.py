"""The peer of encoder-speed.ts: the steps that sentence-transformers' trainer takes, with its default optimiser."""

import argparse
import json
import os
import resource
import time

os.environ["TOKENIZERS_PARALLELISM"] = "false"
os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"

import torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.losses import CosineSimilarityLoss

WARM_STEPS = 2

parser = argparse.ArgumentParser()
for name in ["model", "pairs", "frozen"]:
    parser.add_argument(f"--{name}")
for name in ["threads", "batch-size"]:
    parser.add_argument(f"--{name}", type=int)
options = parser.parse_args()

torch.set_num_threads(options.threads)
model = SentenceTransformer(options.model, device="cpu").train()
if options.frozen != "none":
    bert = model[0].auto_model
    for part in [bert.embeddings, *bert.encoder.layer[: int(options.frozen)]]:
        part.requires_grad_(False).eval()
weights = [weight for weight in model.parameters() if weight.requires_grad]
optimiser = torch.optim.AdamW(weights, lr=2e-5, weight_decay=0, fused=True)
loss = CosineSimilarityLoss(model)

with open(options.pairs) as file:
    pairs = json.load(file)
warm = WARM_STEPS * options.batch_size
for first in range(0, len(pairs), options.batch_size):
    if first == warm:
        wall, cpu = time.perf_counter(), time.process_time()
    batch = pairs[first : first + options.batch_size]
    features = [model.preprocess([pair[field] for pair in batch]) for field in ["first", "second"]]
    loss(features, torch.tensor([pair["score"] for pair in batch])).backward()
    torch.nn.utils.clip_grad_norm_(weights, 1)
    optimiser.step()
    optimiser.zero_grad()

timed = len(pairs) - warm
print(json.dumps({
    "pairsPerSecond": timed / (time.perf_counter() - wall),
    "pairsPerCpuSecond": timed / (time.process_time() - cpu),
    "peakMB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6,
}))
