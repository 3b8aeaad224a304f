"""Finds spans with transformers in float32, for the questions that reading.ts gives it.

Usage: python reading.py JOB.json

The result is one JSON object on stdout. It requires torch and transformers. It decodes in the usual way for SQuAD:
windows of 384 tokens that overlap by 128, and the best pair of logits at most 30 tokens apart.
"""

import json
import sys
import time
from pathlib import Path

import torch
import transformers

job = json.loads(Path(sys.argv[1]).read_text())
torch.set_num_threads(job["threads"])
tokenizer = transformers.AutoTokenizer.from_pretrained(job["checkpoint"])
model = transformers.AutoModelForQuestionAnswering.from_pretrained(job["checkpoint"]).eval()


@torch.inference_mode()
def read(question, context):
    windows = tokenizer(
        question,
        context,
        truncation="only_second",
        max_length=384,
        stride=128,
        return_overflowing_tokens=True,
    )
    spans = []
    for window in windows.encodings:
        output = model(input_ids=torch.tensor([window.ids]), token_type_ids=torch.tensor([window.type_ids]))
        inside = torch.tensor([text == 1 for text in window.sequence_ids])
        allowed = (inside[:, None] & inside).triu().tril(29)
        logits = (output.start_logits.T + output.end_logits).masked_fill(~allowed, -torch.inf)
        first, last = divmod(logits.argmax().item(), len(inside))
        spans.append((logits.max().item(), context[window.offsets[first][0] : window.offsets[last][1]]))
    return max(spans)[1]


start = time.process_time()
spans = [read(row["question"], row["context"]) for row in job["rows"]]
each = 1000 * (time.process_time() - start) / len(spans)
print(json.dumps({"system": f"transformers {transformers.__version__}", "cpuMsEach": each, "spans": spans}))
