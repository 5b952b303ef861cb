"""The screener and the judge as ONNX graphs, with their heads and early exits."""

from pathlib import Path

from onnx import TensorProto

from base_model import HEAD_WIDTH, MOST_TOKENS, BaseModel
from calibrate import Calibration
from encoder_graph import Encoder, gelu, projected_positions, published_linear
from network import Learned
from rounding import TOKENS, Rounding, write_graphs
from statements import KINDS, SEVERITIES

ODDS_ON_EXIT = -10.0


class JudgeEncoder(Encoder):
    def __init__(
        self, base: BaseModel, learned: Learned, calibration: Calibration, weights_file: str
    ) -> None:
        super().__init__(base)
        self.learned, self.calibration = learned, calibration
        self.rounding = Rounding(self.g, base.weights_file, weights_file, calibration.outliers, learned)

    def positions(self, name: str) -> str:
        positions = projected_positions(self.rounding.prepare, name, self.heads)
        return self.rounding.prepared(positions, (self.heads, HEAD_WIDTH, 2 * MOST_TOKENS - 1))

    def linears(self, x: str, *names: str) -> list[str]:
        return self.rounding.linears(x, *names)

    def head(self, x: str, name: str) -> str:
        weight, bias = (self.g.learned(self.learned[f"{name}.{part}"]) for part in ("weight", "bias"))
        return self.g.op("Gemm", x, weight, bias, transB=1)

    def reading(self, x: str, layer: int = 0) -> str:
        """The odds of a conflict, then the logits of each severity and of each kind."""
        g = self.g
        if layer == self.recipe.depth:
            logits = self.head(self.pooled(x), "classifier")
            others = g.op("ReduceLogSumExp", g.op("Gather", logits, g.ints(0, 1), axis=1), axes=[1])
            odds = g.op("Sub", g.op("Gather", logits, g.ints(2), axis=1), others)
            return g.op("Concat", odds, self.head(x, "severity"), self.head(x, "kind"), axis=1)

        def go_on() -> str:
            return self.reading(self.layer(x, layer), layer + 1)

        if layer not in self.calibration.bars:
            return go_on()
        summary = g.op("Concat", self.first_row(x), g.op("ReduceMean", x, axes=[0]), axis=1)
        odds = self.head(gelu(g, self.head(summary, f"exit{layer}.hidden")), f"exit{layer}.odds")
        leaves = g.op("Less", odds, g.constant(self.calibration.bars[layer]))
        compatible = [[ODDS_ON_EXIT] + [0.0] * (len(SEVERITIES) + len(KINDS))]
        return g.choose(leaves, lambda: g.constant(compatible), go_on)


def export_judge(base: BaseModel, learned: Learned, calibration: Calibration, folder: Path) -> None:
    def graphs(weights_file: str) -> tuple[bytes, bytes]:
        encoder = JudgeEncoder(base, learned, calibration, weights_file)
        return encoder.rounding.serialise("reading", encoder.reading(encoder.embeddings()))

    write_graphs(base.recipe.name, graphs, folder, severities=SEVERITIES, kinds=KINDS)


def export_untuned(base: BaseModel, file: Path) -> None:
    """The publisher's model as it is: a baseline for the evaluation."""
    encoder = Encoder(base)
    x = encoder.embeddings()
    for layer in range(base.recipe.depth):
        x = encoder.layer(x, layer)
    logits = published_linear(encoder.g, encoder.pooled(x), "classifier")
    file.write_bytes(encoder.g.serialise(TOKENS, {"logits": (TensorProto.FLOAT, logits)}))
