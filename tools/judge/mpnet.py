"""Recall's embedder as ONNX graphs. Nothing is trained: the publisher's weights are only rounded."""

import random
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import snapshot_download
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from base_model import HEAD_WIDTH
from calibrate import Peaks
from encoder_graph import gelu, norm
from graph import Graph
from rounding import Rounding, write_graphs

NAME = "mpnet"
REPOSITORY = "sentence-transformers/all-mpnet-base-v2"
COMMIT = "e8c3b32edf5434bc2275fc9bab85f82640a19130"
DEPTH, HEADS, NORM_EPSILON = 12, 12, 1e-5
MOST_TOKENS = 256
# The rows before it are for padding.
FIRST_POSITION = 2
CALIBRATION_TEXTS = 100


def embedding(rounding: Rounding, buckets: Tensor) -> str:
    """The mean of the last layer, at length 1. `buckets` has the row of the bias table for each distance."""
    g = rounding.g
    count = g.op("Squeeze", g.op("Shape", "input_ids", start=1))
    places = g.op("Range", g.constant(0, np.int64), count, g.constant(1, np.int64))

    def rows(table: str, numbers: str) -> str:
        return g.op("Gather", g.published(f"{table}.weight"), numbers)

    words = rows("embeddings.word_embeddings", g.op("Reshape", "input_ids", g.ints(-1)))
    positions = rows("embeddings.position_embeddings", g.op("Add", places, g.ints(FIRST_POSITION)))
    x = norm(g, g.op("Add", words, positions), "embeddings.LayerNorm", NORM_EPSILON)

    distances = g.op("Sub", g.op("Add", places, g.ints(MOST_TOKENS)), g.op("Reshape", places, g.ints(-1, 1)))
    bias = rows("encoder.relative_attention_bias", g.op("Gather", g.ints(*buckets.tolist()), distances))
    bias = g.op("Transpose", bias, perm=[2, 0, 1])
    for number in range(DEPTH):
        x = layer(rounding, x, bias, f"encoder.layer.{number}")
    return g.op("LpNormalization", g.op("ReduceMean", x, axes=[0]), axis=1)


def layer(rounding: Rounding, x: str, bias: str, name: str) -> str:
    g = rounding.g
    projections = rounding.linears(x, *(f"{name}.attention.attn.{part}" for part in "qkv"))
    query, key, value = (
        g.op("Transpose", g.op("Reshape", y, g.ints(-1, HEADS, HEAD_WIDTH)), perm=order)
        for y, order in zip(projections, ([1, 0, 2], [1, 2, 0], [1, 0, 2]), strict=True)
    )
    scores = g.op("Add", g.op("Mul", g.op("MatMul", query, key), g.constant(HEAD_WIDTH**-0.5)), bias)
    mixed = g.op("Transpose", g.op("MatMul", g.op("Softmax", scores), value), perm=[1, 0, 2])
    mixed = g.op("Reshape", mixed, g.ints(-1, HEADS * HEAD_WIDTH))

    (attended,) = rounding.linears(mixed, f"{name}.attention.attn.o")
    x = norm(g, g.op("Add", attended, x), f"{name}.attention.LayerNorm", NORM_EPSILON)
    (wide,) = rounding.linears(x, f"{name}.intermediate.dense")
    (narrow,) = rounding.linears(gelu(g, wide), f"{name}.output.dense")
    return norm(g, g.op("Add", narrow, x), f"{name}.output.LayerNorm", NORM_EPSILON)


@torch.no_grad()
def export_mpnet(texts: list[str], folder: Path) -> None:
    files = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
    published = Path(snapshot_download(REPOSITORY, revision=COMMIT, allow_patterns=files))
    split, model = AutoTokenizer.from_pretrained(published), AutoModel.from_pretrained(published).eval()

    peaks = Peaks()
    for name, module in model.encoder.named_modules(prefix="encoder"):
        if isinstance(module, torch.nn.Linear):
            module.register_forward_pre_hook(lambda _, inputs, name=name: peaks.watch(name, inputs[0]))
    for text in random.Random(0).sample(sorted(set(texts)), CALIBRATION_TEXTS):
        model(**split(text, return_tensors="pt"))
    buckets = model.encoder.relative_position_bucket(torch.arange(-MOST_TOKENS, MOST_TOKENS))

    def graphs(weights_file: str) -> tuple[bytes, bytes]:
        file = published / "model.safetensors"
        rounding = Rounding(Graph(file), file, weights_file, peaks.outliers(), {})
        return rounding.serialise("embedding", embedding(rounding, buckets))

    write_graphs(NAME, graphs, folder)
