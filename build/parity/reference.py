"""Answers a job from main.go, on the standard input, with what sentence-transformers makes of it."""

import json
import sys
import time

import torch
from sentence_transformers import CrossEncoder, SentenceTransformer

job = json.load(sys.stdin.buffer)
torch.set_num_threads(job["Threads"])
if job["Reranker"]:
    model = CrossEncoder(job["Model"], device="cpu", activation_fn=torch.nn.Sigmoid())

    def passages(texts):
        return [[score] for score in model.predict([(job["Question"], text) for text in texts]).tolist()]

    question = None
else:
    model = SentenceTransformer(job["Model"], device="cpu")

    def passages(texts):
        return model.encode(texts, prompt=job["PassagePrompt"], normalize_embeddings=True).tolist()

    question = model.encode(job["Question"], prompt=job["QueryPrompt"], normalize_embeddings=True).tolist()

hard = passages(job["Hard"])  # which also warms the model up
start = time.perf_counter()
prose = passages(job["Prose"])
json.dump({"Question": question, "Hard": hard, "Prose": prose, "Seconds": time.perf_counter() - start}, sys.stdout)
