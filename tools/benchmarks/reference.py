"""A PyTorch version of the Bayesian KBQA model (Zhang et al. 2021), to time and score kbqa against.

Usage: python reference.py DATA_DIR [--epochs 5] [--threads 2] [--samples 20] [--seed 1] [--limit N]

DATA_DIR is a data set folder, whose TSV files may be plain or gzipped. The result is one JSON object on
stdout. It requires torch and scikit-learn. Equation numbers are the paper's.

A weak reference would flatter kbqa, so this one is tuned where the paper's recipe is slow or loses accuracy:
it trains with Adam from random word vectors, keeps 80% of units under dropout, and also ranks the right
predicate against those of the other questions in its batch.
"""

import argparse
import gzip
import itertools
import json
import math
import random
import re
import time
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from sklearn import linear_model, metrics
from torch import Tensor, nn

UNITS = 128
KEEP_RATE = 0.8
EMBEDDING_DEVIATION = 0.3
LEARNING_RATE = 0.003
FINAL_RATE_SHARE = 0.02
TRAINING_BATCH = 128
ANSWERING_BATCH = 64
MOST_MENTION_WORDS = 12
TIMED_QUESTIONS = 1000
NO_FACT = -1e9

RARE_WORD, MENTION = "<rare>", "<flag>"
WORD = re.compile(r"[^\W_]+")

# Each measure's value for a question that names no entity. Larger means less sure.
MEASURES = {"MaxP": 0.0, "MU": 1.0, "DU": 3.0, "Um": 1.0, "Ud": 1.0}
DETECTORS = ["MaxP", "MU", "DU", "MU,DU", "Um", "Ud", "Um,Ud"]


# The data set


@dataclass(frozen=True)
class Labelled:
    text: str
    subject: str
    step: str


def read_table(folder: Path, name: str) -> Iterator[list[str]]:
    for file, opener in ((folder / f"{name}.tsv", open), (folder / f"{name}.tsv.gz", gzip.open)):
        if file.exists():
            with opener(file, "rt", encoding="utf-8-sig", newline="\n") as lines:
                yield from (line.rstrip("\r\n").split("\t") for line in lines if line.strip())
            return


def read_split(folder: Path, name: str) -> list[Labelled]:
    return [Labelled(text, subject, step) for subject, step, _, text, *_ in read_table(folder, name)]


def tokenize(text: str) -> tuple[str, ...]:
    if not text.isascii():
        text = "".join(itertools.filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", text)))
    return tuple(WORD.findall(text.lower()))


class Numbering(dict):
    """Gives each key the next number when it is first looked up."""

    def __missing__(self, key: Hashable) -> int:
        self[key] = len(self)
        return self[key]


# Candidates (section 3.2.1)


@dataclass
class ScoreMatrix:
    """The layout of one question's matrix. It has a cell only where an entity has a predicate."""

    contexts: list[list[int]] = field(default_factory=list)
    entities: list[str] = field(default_factory=list)
    # For each cell, its place in `contexts`, its place in `entities`, and the number of its step.
    cells: list[tuple[int, int, int]] = field(default_factory=list)


class KnowledgeBase:
    def __init__(self, folder: Path, training: list[Labelled]) -> None:
        self.step_numbers = Numbering()
        leaving = defaultdict(set)
        uses_inverses = any(question.step[:1] == "^" for question in training)
        for subject, predicate, value, *_ in read_table(folder, "facts"):
            leaving[subject].add(self.step_numbers[predicate])
            if uses_inverses and value:
                leaving[value].add(self.step_numbers[f"^{predicate}"])
        self.steps = list(self.step_numbers)
        self.steps_of = {entity: sorted(steps) for entity, steps in leaving.items()}

        names = [row[:2] for row in read_table(folder, "names") if row[0] in leaving]
        nameless = leaving.keys() - {entity for entity, _ in names}
        self.bearers = defaultdict(list)
        for entity, name in names + [(entity, entity) for entity in sorted(nameless)]:
            self.bearers[tokenize(name)].append(entity)

        frequency = Counter(word for question in training for word in tokenize(question.text))
        common = [word for word, count in frequency.items() if count >= 2]
        self.tokens = Numbering({token: at for at, token in enumerate([RARE_WORD, MENTION, *common])})
        self.step_tokens = [self.spell(step) for step in self.steps]

    def spell(self, step: str) -> list[int]:
        """A predicate's words and then its phrases (equation 8)."""
        phrases = (f"<{phrase}>" for phrase in step.split("/"))
        return [self.tokens[token] for token in itertools.chain(tokenize(step), phrases)]

    def lay_out(self, text: str) -> ScoreMatrix:
        words = tokenize(text)
        tokens = [self.tokens.get(word, self.tokens[RARE_WORD]) for word in words]
        mentions = [
            (start, end)
            for start in range(len(words))
            for end in range(start + 1, min(start + MOST_MENTION_WORDS, len(words)) + 1)
            if words[start:end] in self.bearers
        ]
        # An entity takes the longest mention that names it, and namesakes share one context.
        mention_of: dict[str, tuple[int, int]] = {}
        for start, end in sorted(mentions, key=lambda mention: mention[0] - mention[1]):
            for entity in self.bearers[words[start:end]]:
                mention_of.setdefault(entity, (start, end))

        matrix, contexts = ScoreMatrix(entities=list(mention_of)), Numbering()
        for place, (entity, mention) in enumerate(mention_of.items()):
            context = contexts[mention]
            matrix.cells += [(context, place, step) for step in self.steps_of[entity]]
        matrix.contexts = [[*tokens[:start], self.tokens[MENTION], *tokens[end:]] for start, end in contexts]
        return matrix


# The network (sections 3.2.2 and 3.2.3)


@dataclass
class Dropout:
    """Masks of shape [samples, sequences or 1, width]. Every time step has the same one."""

    inputs: Tensor
    outputs: Tensor

    @staticmethod
    def draw(samples: int, sequences: int) -> "Dropout":
        return Dropout(*((torch.rand(samples, sequences, n) < KEEP_RATE) / KEEP_RATE for n in (UNITS, 2 * UNITS)))


class BayesianBiLstm(nn.Module):
    def __init__(self, word_vectors: nn.Embedding) -> None:
        super().__init__()
        self.word_vectors = word_vectors
        self.recurrence = nn.LSTM(UNITS, UNITS, bidirectional=True)

    def forward(self, sequences: Sequence[list[int]], dropout: Dropout) -> Tensor:
        """Equation 5, as [samples, sequences, 2 * UNITS]."""
        # PyTorch's fused CPU kernel takes no packed batch, so each length is one call.
        lengths = [len(sequence) for sequence in sequences]
        ranked = sorted(range(len(sequences)), key=lengths.__getitem__)
        counts = sorted(Counter(lengths).items())
        # One look-up for all lengths makes one dense gradient for the word vectors.
        vectors = self.word_vectors(torch.tensor([token for at in ranked for token in sequences[at]]))
        blocks = vectors.split([length * count for length, count in counts])
        # The masks are independent draws, so it does not matter which sequence gets which.
        input_masks = dropout.inputs.expand(-1, len(sequences), -1).split([count for _, count in counts], dim=1)

        encoded = []
        for (length, count), block, mask in zip(counts, blocks, input_masks):
            steps = block.view(1, count, length, UNITS).permute(2, 0, 1, 3) * mask
            _, (last, _) = self.recurrence(steps.reshape(length, -1, UNITS))
            encoded.append(last.transpose(0, 1).reshape(-1, count, 2 * UNITS))
        return torch.cat(encoded, dim=1).index_select(1, torch.tensor(ranked).argsort()) * dropout.outputs


class Network(nn.Module):
    def __init__(self, token_count: int) -> None:
        super().__init__()
        initial = torch.randn(token_count, UNITS) * EMBEDDING_DEVIATION
        word_vectors = nn.Embedding.from_pretrained(initial, freeze=False)
        self.encode_contexts = BayesianBiLstm(word_vectors)
        self.encode_steps = BayesianBiLstm(word_vectors)


def pool(cells: Tensor, places: Tensor, size: int) -> Tensor:
    """The largest of the cells at each place, along the last axis (equation 10)."""
    floor = torch.full((*cells.shape[:-1], size), NO_FACT)
    return floor.scatter_reduce(-1, places.expand(cells.shape), cells, reduce="amax")


# Training (section 3.2.4)


@dataclass
class Lesson:
    contexts: list[list[int]]
    cells: np.ndarray
    right_cell: int


def make_lessons(kb: KnowledgeBase, questions: Iterable[Labelled]) -> Iterator[Lesson]:
    """Leaves out a question whose fact is no candidate."""
    for question in questions:
        matrix = kb.lay_out(question.text)
        facts = [(matrix.entities[entity], kb.steps[step]) for _, entity, step in matrix.cells]
        if (question.subject, question.step) in facts:
            yield Lesson(matrix.contexts, np.array(matrix.cells), facts.index((question.subject, question.step)))


def loss_of(network: Network, kb: KnowledgeBase, lessons: list[Lesson]) -> Tensor:
    """Equation 12, as a mean over the lessons."""
    contexts = [context for lesson in lessons for context in lesson.contexts]
    cell_counts = torch.tensor([len(lesson.cells) for lesson in lessons])
    context_counts = torch.tensor([len(lesson.contexts) for lesson in lessons])
    owners = torch.repeat_interleave(cell_counts)
    rows, entities, steps = torch.from_numpy(np.concatenate([lesson.cells for lesson in lessons])).unbind(1)
    rows = rows + (context_counts.cumsum(0) - context_counts)[owners]
    distinct_steps, columns = steps.unique(return_inverse=True)
    right = cell_counts.cumsum(0) - cell_counts + torch.tensor([lesson.right_cell for lesson in lessons])

    spelled = [kb.step_tokens[step] for step in distinct_steps.tolist()]
    context_states = network.encode_contexts(contexts, Dropout.draw(1, len(contexts))).squeeze(0)
    step_states = network.encode_steps(spelled, Dropout.draw(1, len(spelled))).squeeze(0)
    products = nn.functional.linear(context_states, step_states)
    cells = products[rows, columns]

    def pool_each(places: Tensor) -> Tensor:
        size = int(places.max()) + 1
        return pool(cells, owners * size + places, len(lessons) * size).view(-1, size)

    entity_loss = nn.functional.cross_entropy(pool_each(entities), entities[right])
    # The right context meets every predicate of the batch, and not just its own entity's.
    step_loss = nn.functional.cross_entropy(pool_each(columns).maximum(products[rows[right]]), columns[right])
    return entity_loss + step_loss


def train(network: Network, adam: torch.optim.Adam, kb: KnowledgeBase, lessons: list[Lesson], epochs: int) -> None:
    updates = epochs * math.ceil(len(lessons) / TRAINING_BATCH)
    decay = torch.optim.lr_scheduler.LambdaLR(adam, lambda done: 1 - (1 - FINAL_RATE_SHARE) * done / updates)
    for _ in range(epochs):
        for batch in chunks(random.sample(lessons, len(lessons)), TRAINING_BATCH):
            loss_of(network, kb, batch).backward()
            adam.step()
            adam.zero_grad()
            decay.step()


def chunks(items: list, size: int) -> Iterator[list]:
    return (items[start : start + size] for start in range(0, len(items), size))


# Answering (section 3.3)


@dataclass
class Prediction:
    subject: str | None = None
    step: str | None = None
    uncertainty: list[float] = field(default_factory=lambda: list(MEASURES.values()))


def uncertainty_of(samples: Tensor, centre: Tensor) -> Tensor:
    """The MEASURES of probabilities [samples, classes] whose mean is `centre`."""
    data = torch.special.entr(samples).sum() / len(samples)
    model = torch.special.entr(centre).sum() - data
    distance = torch.linalg.vector_norm(samples - centre, dim=1).mean()  # Equations 13 and 14.
    leaders = samples.topk(min(len(centre), 2), dim=1).values
    rivalry = torch.special.entr(leaders / leaders.sum(dim=1, keepdim=True)).sum() / len(samples)  # 16 and 17.
    return torch.stack((centre.max().neg(), model, data, distance, rivalry))


class Predictor:
    """Fixes the weight samples, so that the predicates are encoded just once."""

    def __init__(self, network: Network, kb: KnowledgeBase, samples: int) -> None:
        self.network, self.kb = network, kb
        self.dropout = Dropout.draw(samples, 1)
        self.step_states = network.encode_steps(kb.step_tokens, Dropout.draw(samples, 1))

    def predict(self, questions: list[Labelled]) -> list[Prediction]:
        matrices = [self.kb.lay_out(question.text) for question in questions]
        if not any(matrix.cells for matrix in matrices):
            return [Prediction() for _ in matrices]
        states = self.network.encode_contexts([each for matrix in matrices for each in matrix.contexts], self.dropout)
        return list(map(self.decide, matrices, states.split([len(matrix.contexts) for matrix in matrices], dim=1)))

    def decide(self, matrix: ScoreMatrix, context_states: Tensor) -> Prediction:
        if not matrix.cells:
            return Prediction()
        rows, entities, steps = torch.from_numpy(np.array(matrix.cells)).unbind(1)
        distinct_steps, columns = steps.unique(return_inverse=True)
        step_states = self.step_states.index_select(1, distinct_steps)
        cells = torch.bmm(context_states, step_states.mT)[:, rows, columns]  # Equation 9.

        of_entities = pool(cells, entities, len(matrix.entities)).softmax(dim=1)
        of_steps = pool(cells, columns, len(distinct_steps)).softmax(dim=1)
        entity_means, step_means = of_entities.mean(dim=0), of_steps.mean(dim=0)  # Equation 11.
        # The best entity and the best predicate may make no fact, so the best cell is taken.
        _, entity, step = matrix.cells[(entity_means[entities] * step_means[columns]).argmax().item()]
        worst = uncertainty_of(of_entities, entity_means).maximum(uncertainty_of(of_steps, step_means))  # 15 and 18.
        return Prediction(matrix.entities[entity], self.kb.steps[step], worst.tolist())


# The experiment (section 4)


@dataclass
class Outcome:
    right: np.ndarray
    uncertainty: np.ndarray


def evaluate(predictor: Predictor, questions: list[Labelled]) -> Outcome:
    predictions = [each for batch in chunks(questions, ANSWERING_BATCH) for each in predictor.predict(batch)]
    right = [(got.subject, got.step) == (wanted.subject, wanted.step) for got, wanted in zip(predictions, questions)]
    return Outcome(np.array(right), np.array([prediction.uncertainty for prediction in predictions]))


def score_detector(detector: str, valid: Outcome, test: Outcome) -> dict[str, float]:
    """How well some measures, weighted on the valid split, tell right answers from wrong ones."""
    used = [list(MEASURES).index(measure) for measure in detector.split(",")]
    regression = linear_model.LogisticRegression().fit(valid.uncertainty[:, used], valid.right)
    confidence = regression.decision_function(test.uncertainty[:, used])
    answered = np.arange(len(confidence)) + 1
    risk = (answered - test.right[(-confidence).argsort()].cumsum()) / answered
    return {
        "auroc": metrics.roc_auc_score(test.right, confidence),
        "aupr": metrics.average_precision_score(test.right, confidence),
        # The threshold is the best one for this very split.
        **{f"coverageAt{percent}": answered[risk <= percent / 100].max(initial=0) / len(answered) for percent in (2, 5)},
    }


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return result, time.perf_counter() - start


def run(folder: Path, epochs: int, samples: int, limit: int | None) -> dict[str, object]:
    splits = {name: read_split(folder, name) for name in ("train", "valid", "test")}
    splits["train"] = splits["train"] or splits["valid"]
    if not all(splits.values()):
        raise SystemExit(f"{folder} needs questions in valid.tsv and test.tsv, each plain or gzipped.")
    kb = KnowledgeBase(folder, splits["train"])
    training, valid_questions, test_questions = (questions[:limit] for questions in splits.values())

    network = Network(len(kb.tokens))
    lessons = list(make_lessons(kb, training))
    if not lessons:
        raise SystemExit(f"No training question in {folder} names its subject and asks for one of its facts.")
    # Made outside the timing, since PyTorch spends seconds on imports at its first optimiser.
    adam = torch.optim.Adam(network.parameters(), lr=LEARNING_RATE, fused=True)
    _, training_seconds = timed(train, network, adam, kb, lessons, epochs)

    with torch.inference_mode():
        predictor = Predictor(network.eval(), kb, samples)
        valid = evaluate(predictor, valid_questions)
        test, test_seconds = timed(evaluate, predictor, test_questions)
        latencies = [timed(predictor.predict, [question])[1] for question in test_questions[:TIMED_QUESTIONS]]

    can_detect = all(0 < outcome.right.mean() < 1 for outcome in (valid, test))
    return {
        "trainSeconds": training_seconds,
        "trainQuestionsPerSecond": epochs * len(lessons) / training_seconds,
        "batchQuestionsPerSecond": len(test_questions) / test_seconds,
        **{f"latencyMsP{rank}": 1000 * np.percentile(latencies, rank) for rank in (50, 99)},
        "validAccuracy": valid.right.mean(),
        "accuracy": test.right.mean(),
        **{detector: score_detector(detector, valid, test) for detector in DETECTORS if can_detect},
    }


if __name__ == "__main__":
    command = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    command.add_argument("folder", metavar="DATA_DIR", type=Path, help="a data set folder")
    command.add_argument("--epochs", type=int, default=5)
    command.add_argument("--threads", type=int, default=2)
    command.add_argument("--samples", type=int, default=20, help="weight samples for each answer")
    command.add_argument("--seed", type=int, default=1)
    command.add_argument("--limit", type=int, help="use only the first LIMIT questions of each split")
    options = command.parse_args()

    torch.set_num_threads(options.threads)
    torch.manual_seed(options.seed)
    random.seed(options.seed)
    print(json.dumps(run(options.folder, options.epochs, options.samples, options.limit), indent=2))
