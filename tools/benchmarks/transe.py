"""Trains and scores PyKEEN's TransE on the split and with the settings that transe.ts gives it.

Usage: python transe.py JOB.json

The result is one JSON object on stdout. It requires pykeen. A weak peer would flatter kbqa, so this one uses
PyTorch's fused AdaGrad, flushes denormals, and has no progress bars, memory probing or checkpoints.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
import pykeen
import torch
from pykeen.evaluation import RankBasedEvaluator
from pykeen.losses import MarginRankingLoss
from pykeen.metrics.ranking import ArithmeticMeanRank, HitsAtK, InverseHarmonicMeanRank
from pykeen.models import TransE
from pykeen.training import SLCWATrainingLoop
from pykeen.triples import TriplesFactory

METRICS = {
    "meanReciprocalRank": InverseHarmonicMeanRank(),
    "meanRank": ArithmeticMeanRank(),
    **{f"hitsAt{k}": HitsAtK(k) for k in (1, 3, 10)},
}


def train(facts: TriplesFactory, settings: dict) -> TransE:
    """PyKEEN's defaults scale entities to length 1 after each step, and corrupt subjects and objects alike."""
    model = TransE(
        triples_factory=facts,
        embedding_dim=settings["dimension"],
        scoring_fct_norm=settings["norm"],
        loss=MarginRankingLoss(margin=settings["margin"], reduction="sum"),
        random_seed=settings["seed"],
    )
    SLCWATrainingLoop(
        model=model,
        triples_factory=facts,
        optimizer=torch.optim.Adagrad(
            model.get_grad_params(), lr=settings["rate"], initial_accumulator_value=settings["firstSquare"], fused=True
        ),
        negative_sampler_kwargs={"num_negs_per_pos": settings["negatives"]},
        automatic_memory_optimization=False,
    ).train(facts, num_epochs=settings["epochs"], batch_size=settings["batchSize"], use_tqdm=False, pin_memory=False)
    return model


def evaluate(model: TransE, held_out: torch.Tensor, known: torch.Tensor) -> dict[str, float]:
    evaluator = RankBasedEvaluator(metrics=list(METRICS.values()), add_defaults=False)
    results = evaluator.evaluate(model, held_out, additional_filter_triples=[known], batch_size=8, use_tqdm=False)
    return {name: results.get_metric(f"both.realistic.{metric.key}") for name, metric in METRICS.items()}


def main() -> None:
    job = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    torch.set_flush_denormal(True)
    torch.set_num_threads(job["threads"])
    facts = TriplesFactory.from_labeled_triples(np.array(job["train"]))
    held_out = facts.map_triples(np.array(job["heldOut"]))

    start, start_cpu = time.perf_counter(), time.process_time()
    model = train(facts, job["settings"])
    trained = time.perf_counter()
    seconds = {"trainSeconds": trained - start, "trainCpuSeconds": time.process_time() - start_cpu}
    metrics = evaluate(model, held_out, facts.mapped_triples)
    seconds["evaluateSeconds"] = time.perf_counter() - trained
    print(json.dumps({"version": pykeen.get_version(), **seconds, "facts": len(held_out), **metrics}))


if __name__ == "__main__":
    main()
