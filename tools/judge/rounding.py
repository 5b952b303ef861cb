"""Linear layers in integers, as two graphs, so that users need only the publisher's file and no Python.

`prepare` runs once on a user's machine. It merges any adapter into the publisher's weights and rounds them
to integers; its outputs, end to end, are the weights file. `read` takes that file by offset.
"""

import hashlib
import json
import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
from onnx import TensorProto, helper
from torch import Tensor

from graph import Graph

# Seven bits: a CPU without VNNI adds two products in 16 bits, which eight would overflow.
WEIGHT_STEPS = 63
INPUT_STEPS = 127
TOKENS: dict[str, tuple[int, list[int | str]]] = {"input_ids": (TensorProto.INT64, [1, "tokens"])}


class Rounding:
    def __init__(
        self,
        read: Graph,
        published_file: Path,
        weights_file: str,
        outliers: dict[str, list[int]],
        learned: Mapping[str, Tensor],
    ) -> None:
        self.g, self.outliers, self.learned = read, outliers, learned
        self.prepare = Graph(published_file)
        self.weights_file, self.weights_size = weights_file, 0
        self.prepared_outputs: dict[str, tuple[int, str]] = {}

    def prepared(self, value: str, shape: Sequence[int], data_type: int = TensorProto.FLOAT) -> str:
        name = f"prepared{len(self.prepared_outputs):03}"
        self.prepared_outputs[name] = (data_type, value)
        size = math.prod(shape) * helper.tensor_dtype_to_np_dtype(data_type).itemsize
        place = (self.weights_file, self.weights_size, size)
        self.weights_size += size
        return self.g.external(name, data_type, shape, place)

    def linears(self, x: str, *names: str) -> list[str]:
        """Each token is rounded to 8 bits on its own scale, but for the few inputs that are far larger."""
        g, outliers = self.g, self.outliers[names[0]]
        inputs = g.published_index[f"{names[0]}.weight"]["shape"][1]
        rest = g.op("Mul", x, self.prepared(self.without(outliers, inputs), [inputs]))
        largest = g.op("Add", g.op("ReduceMax", g.op("Abs", rest), axes=[1]), g.constant(1e-6))
        step, zero = g.constant(1 / INPUT_STEPS), g.constant(128, np.uint8)
        rounded = g.op("QuantizeLinear", g.op("Div", rest, largest), step, zero)
        large = g.op("Gather", x, g.ints(*outliers), axis=1)

        results: list[str] = []
        for name in names:
            whole, scale, exact = self.split_weights(name, outliers)
            product = g.op("com.microsoft:MatMulIntegerToFloat", rounded, whole, step, scale, zero)
            remainder = g.op("Gemm", large, exact, g.weight(f"{name}.bias"))
            results.append(g.op("Add", g.op("Mul", product, largest), remainder))
        return results

    def without(self, outliers: list[int], inputs: int) -> str:
        p = self.prepare
        ones = p.op("Expand", p.constant(1), p.ints(inputs))
        return p.op("ScatterElements", ones, p.ints(*outliers), p.constant([0] * len(outliers)))

    def split_weights(self, name: str, outliers: list[int]) -> tuple[str, str, str]:
        p = self.prepare
        outputs, inputs = p.published_index[f"{name}.weight"]["shape"]
        weight = p.weight(f"{name}.weight")
        if f"{name}.up" in self.learned:
            change = p.op("MatMul", *(p.learned(self.learned[f"{name}.{half}"]) for half in ("up", "down")))
            weight = p.op("Add", weight, change)
        rest = p.op("Transpose", p.op("Mul", weight, self.without(outliers, inputs)))
        largest = p.op("ReduceMax", p.op("Abs", rest), axes=[0], keepdims=0)
        scale = p.op("Div", largest, p.constant(WEIGHT_STEPS))
        whole = p.op("Cast", p.op("Round", p.op("Div", rest, scale)), to=TensorProto.INT8)
        exact = p.op("Transpose", p.op("Gather", weight, p.ints(*outliers), axis=1))
        return (
            self.prepared(whole, (inputs, outputs), TensorProto.INT8),
            self.prepared(scale, [outputs]),
            self.prepared(exact, (len(outliers), outputs)),
        )

    def serialise(self, name: str, output: str) -> tuple[bytes, bytes]:
        read = self.g.serialise(TOKENS, {name: (TensorProto.FLOAT, output)})
        return self.prepare.serialise({}, self.prepared_outputs), read


def write_graphs(
    name: str, graphs: Callable[[str], tuple[bytes, bytes]], folder: Path, **labels: Sequence[str]
) -> None:
    """`graphs` takes the name of the weights file, which holds the model's id: a hash of the graphs."""
    model_id = f"{name}-{hashlib.sha256(b''.join(graphs(''))).hexdigest()[:8]}"
    prepare, read = graphs(f"{model_id}.weights")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "prepare.onnx").write_bytes(prepare)
    (folder / "read.onnx").write_bytes(read)
    text = json.dumps({"id": model_id, **labels}, indent=2)
    (folder / "labels.json").write_text(text + "\n", encoding="utf-8")
