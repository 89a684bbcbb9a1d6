"""Times PyTorch on an encoder alone: each token once, already tokenised, in sorted batches, on all cores.

Reads {"encoder", "texts"} on standard input, and prints the tokens a second of its best batch size.
"""

import json
import os
import sys
import time

import torch
from transformers import AutoModel, AutoTokenizer

WINDOW = 256
BATCH_SIZES = [1, 4, 16]

job = json.load(sys.stdin)
torch.set_num_threads(os.cpu_count())
tokenizer = AutoTokenizer.from_pretrained(job["encoder"])
model = AutoModel.from_pretrained(job["encoder"]).eval()
documents = tokenizer(job["texts"], add_special_tokens=False, verbose=False).input_ids
windows = sorted((ids[i : i + WINDOW] for ids in documents for i in range(0, len(ids), WINDOW)), key=len, reverse=True)


def rate(windows, size):
    marked = [[tokenizer.cls_token_id, *ids, tokenizer.sep_token_id] for ids in windows]
    batches = [tokenizer.pad({"input_ids": marked[i : i + size]}, return_tensors="pt") for i in range(0, len(marked), size)]
    with torch.inference_mode():
        model(**batches[0])
        start = time.perf_counter()
        for batch in batches:
            model(**batch)
    return sum(map(len, windows)) / (time.perf_counter() - start)


best = max(BATCH_SIZES, key=lambda size: rate(windows[:32], size))
print(json.dumps({"tokensPerSecond": rate(windows, best), "batchSize": best, "version": torch.__version__}))
