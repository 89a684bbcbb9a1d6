"""Prints test/fixtures/referenceStates.json: what Hugging Face Transformers makes of one text with each encoder."""

import json

import torch
from transformers import AutoModel, AutoTokenizer

ENCODERS = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "google-bert/bert-base-cased",
    "google-bert/bert-base-chinese",
    "google-bert/bert-base-multilingual-cased",
    "FacebookAI/roberta-base",
]
TEXT = "Irène Joliot-Curie (born 1897) lived in Paris, not 北京."
STRIDE = 97  # Coprime with every width, so that the sample moves across the dimensions.

references = {}
for name in ENCODERS:
    # Spangraph gives RoBERTa a space before the first word too, as is usual for word-level tasks.
    ids = AutoTokenizer.from_pretrained(name, add_prefix_space=True)(TEXT, return_tensors="pt").input_ids
    with torch.inference_mode():
        states = AutoModel.from_pretrained(name).eval()(ids).last_hidden_state.flatten()
    references[name] = {"tokens": ids[0].tolist(), "states": [round(x, 6) for x in states[::STRIDE].tolist()]}
print(json.dumps({"text": TEXT, "stride": STRIDE, "encoders": references}, ensure_ascii=False))
