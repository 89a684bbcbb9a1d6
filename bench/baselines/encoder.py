"""Times PyTorch on an encoder alone: each token once, in sorted batches.

On the CPU that is fp32 on all cores, and the clock starts after tokenising. On a GPU it is fp16, and tokenising counts.
Reads {"encoder", "texts", "onGpu"} on standard input, and prints the tokens a second of its best batch size.
"""

import json
import os
import sys
import time

import torch
from transformers import AutoModel, AutoTokenizer

WINDOW = 256

job = json.load(sys.stdin)
on_gpu = job["onGpu"]
device, precision, sizes = ("cuda", torch.float16, [64, 256, 1024]) if on_gpu else ("cpu", torch.float32, [1, 4, 16])
torch.set_num_threads(os.cpu_count())
tokenizer = AutoTokenizer.from_pretrained(job["encoder"])
model = AutoModel.from_pretrained(job["encoder"]).to(device, precision).eval()


def timed(work):
    start = time.perf_counter()
    result = work()
    if on_gpu:
        torch.cuda.synchronize()
    return result, time.perf_counter() - start


def cut():
    documents = tokenizer(job["texts"], add_special_tokens=False, verbose=False).input_ids
    return sorted((ids[i : i + WINDOW] for ids in documents for i in range(0, len(ids), WINDOW)), key=len, reverse=True)


def pad(windows, size):
    marked = [[tokenizer.cls_token_id, *ids, tokenizer.sep_token_id] for ids in windows]
    return [tokenizer.pad({"input_ids": marked[i : i + size]}, return_tensors="pt") for i in range(0, len(marked), size)]


@torch.inference_mode()
def encode(batches):
    for batch in batches:
        model(**batch.to(device))


def seconds_for(windows, size):
    batches, padding = timed(lambda: pad(windows, size))
    timed(lambda: encode(batches[:1]))
    return timed(lambda: encode(batches))[1] + (padding if on_gpu else 0)


windows, cutting = timed(cut)
best = min(sizes, key=lambda size: seconds_for(windows[: 2 * max(sizes)], size))
seconds = seconds_for(windows, best) + (cutting if on_gpu else 0)
print(json.dumps({f"PyTorch {torch.__version__}, the encoder alone": sum(map(len, windows)) / seconds}))
