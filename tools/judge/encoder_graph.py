"""The network's arithmetic in ONNX, for one pair at a time: so no batch can move a verdict."""

from base_model import (
    ATTENTION_SCALE,
    HEAD_WIDTH,
    KEY,
    MIX,
    MOST_TOKENS,
    NARROW,
    NORM_EPSILON,
    QUERY,
    VALUE,
    WIDEN,
    BaseModel,
    in_layer,
    position_rows,
)
from graph import Graph


def norm(g: Graph, x: str, name: str, epsilon: float = NORM_EPSILON) -> str:
    weight, bias = g.weight(f"{name}.weight"), g.weight(f"{name}.bias")
    return g.op("LayerNormalization", x, weight, bias, epsilon=epsilon)


def gelu(g: Graph, x: str) -> str:
    return g.op("com.microsoft:Gelu", x)


def published_linear(g: Graph, x: str, name: str) -> str:
    return g.op("Gemm", x, g.weight(f"{name}.weight"), g.weight(f"{name}.bias"), transB=1)


def projected_positions(g: Graph, name: str, heads: int) -> str:
    rows = position_rows()[:: -1 if name.endswith(KEY) else 1]
    table = g.op("Gather", g.weight("deberta.encoder.rel_embeddings.weight"), g.ints(*rows))
    projected = published_linear(g, norm(g, table, "deberta.encoder.LayerNorm"), name)
    return g.op("Transpose", g.op("Reshape", projected, g.ints(-1, heads, HEAD_WIDTH)), perm=[1, 2, 0])


class Encoder:
    """With the publisher's weights as they are. The judge replaces `linears` and `positions`."""

    def __init__(self, base: BaseModel) -> None:
        self.g = g = Graph(base.weights_file)
        self.recipe, self.heads = base.recipe, base.heads
        count = g.op("Shape", "input_ids", start=1)
        last = g.op("Sub", count, g.ints(1))
        self.window = g.op("Sub", g.ints(MOST_TOKENS), count), g.op("Add", g.ints(MOST_TOKENS), last)
        self.count, self.last = count, last
        self.skewed = g.op("Concat", g.ints(self.heads), count, g.ints(-1), axis=0)

    def linears(self, x: str, *names: str) -> list[str]:
        return [published_linear(self.g, x, name) for name in names]

    def positions(self, name: str) -> str:
        return projected_positions(self.g, name, self.heads)

    def embeddings(self) -> str:
        g = self.g
        table = g.published("deberta.embeddings.word_embeddings.weight")
        words = g.as_float(g.op("Gather", table, g.op("Reshape", "input_ids", g.ints(-1))))
        return norm(g, words, "deberta.embeddings.LayerNorm")

    def against_positions(self, tokens: str, name: str) -> str:
        """As network.by_distance."""
        g = self.g
        scores = g.op("MatMul", tokens, g.op("Slice", self.positions(name), *self.window, g.ints(2)))
        flat = g.op(
            "Slice", g.op("Reshape", scores, g.ints(self.heads, -1)), self.last, g.ints(-1), g.ints(1)
        )
        return g.op("Slice", g.op("Reshape", flat, self.skewed), g.ints(0), self.count, g.ints(2))

    def first_row(self, x: str) -> str:
        return self.g.op("Gather", x, self.g.ints(0))

    def layer(self, x: str, layer: int) -> str:
        g = self.g

        def swap(t: str) -> str:
            return g.op("Transpose", t, perm=[0, 2, 1])

        query, key, value = (
            g.op("Transpose", g.op("Reshape", y, g.ints(-1, self.heads, HEAD_WIDTH)), perm=[1, 0, 2])
            for y in self.linears(x, *(in_layer(layer, part) for part in (QUERY, KEY, VALUE)))
        )
        scores = g.op(
            "Add", g.op("MatMul", query, swap(key)), self.against_positions(query, in_layer(layer, KEY))
        )
        scores = g.op("Add", scores, swap(self.against_positions(key, in_layer(layer, QUERY))))
        mixed = g.op("MatMul", g.op("Softmax", g.op("Mul", scores, g.constant(ATTENTION_SCALE))), value)
        mixed = g.op("Reshape", g.op("Transpose", mixed, perm=[1, 0, 2]), g.ints(-1, self.recipe.width))
        if layer == self.recipe.depth - 1:
            mixed, x = self.first_row(mixed), self.first_row(x)

        (attended,) = self.linears(mixed, in_layer(layer, MIX))
        x = norm(g, g.op("Add", attended, x), in_layer(layer, "attention.output.LayerNorm"))
        (wide,) = self.linears(x, in_layer(layer, WIDEN))
        (narrow,) = self.linears(gelu(g, wide), in_layer(layer, NARROW))
        return norm(g, g.op("Add", narrow, x), in_layer(layer, "output.LayerNorm"))

    def pooled(self, x: str) -> str:
        return gelu(self.g, published_linear(self.g, x, "pooler.dense"))
