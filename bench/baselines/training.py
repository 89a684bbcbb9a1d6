"""Times PyTorch training an encoder in fp32: frozen token embeddings, dropout, clipping and fused AdamW.

Reads {"encoder", "batches", "warmUp", "onGpu"} on standard input, and prints the tokens a second after the warm-up.
"""

import json
import os
import sys
import time

import torch
from transformers import AutoModel

job = json.load(sys.stdin)
device = "cuda" if job["onGpu"] else "cpu"
torch.set_num_threads(os.cpu_count())
torch.backends.cuda.matmul.allow_tf32 = True  # as ONNX Runtime does
model = AutoModel.from_pretrained(job["encoder"], attention_probs_dropout_prob=0, add_pooling_layer=False)
model.to(device).train().get_input_embeddings().requires_grad_(False)
trained = [weight for weight in model.parameters() if weight.requires_grad]
optimiser = torch.optim.AdamW(trained, lr=1e-4, fused=True)


def learn(batches):
    start = time.perf_counter()
    for batch in batches:
        states = model(input_ids=torch.tensor(batch, device=device)).last_hidden_state
        optimiser.zero_grad()
        loss = states.square().sum()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained, 1)
        optimiser.step()
    loss.item()
    return time.perf_counter() - start


warm_up, timed = job["batches"][: job["warmUp"]], job["batches"][job["warmUp"] :]
learn(warm_up)
print(json.dumps({f"PyTorch {torch.__version__}": sum(len(row) for batch in timed for row in batch) / learn(timed)}))
