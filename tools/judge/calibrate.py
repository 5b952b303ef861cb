"""Measures the trained network on the held-out pairs, for what the export needs to know."""

from dataclasses import dataclass

import torch
from torch import Tensor

from base_model import BaseModel
from network import Learned, Network
from statements import Pair
from train import batches_by_length

OUTLIERS = 16
# An exit's bar lies this far below the lowest odds that it gave a conflict which the whole network found.
EXIT_MARGIN = 0.1
REPORTED_ODDS = 1.0


@dataclass
class Calibration:
    # For each linear layer, the inputs too large for 8 bits. They are why plain int8 ruins DeBERTa.
    outliers: dict[str, list[int]]
    # For each exit, the odds below which a pair leaves there.
    bars: dict[int, float]


class Peaks:
    """Finds the largest inputs of each linear layer."""

    def __init__(self) -> None:
        self.sums: dict[str, Tensor] = {}

    def watch(self, name: str, x: Tensor) -> None:
        self.sums[name] = x[0].float().pow(4).sum(0) + self.sums.get(name, 0)

    def outliers(self) -> dict[str, list[int]]:
        return {name: sorted(peak.topk(OUTLIERS).indices.tolist()) for name, peak in self.sums.items()}


@torch.no_grad()
def calibrate(base: BaseModel, learned: Learned, pairs: list[Pair], dtype: torch.dtype) -> Calibration:
    peaks = Peaks()
    network = Network(base, learned, dtype)
    network.watch = peaks.watch
    rows = {i: base.tokens(pair.a, pair.b) for i, pair in enumerate(pairs)}
    batches = batches_by_length(rows, base.recipe.batch)
    readings = [network.read([rows[i] for i in batch]) for batch in batches]
    odds, exits = torch.cat([r.odds for r in readings]), torch.cat([r.exits for r in readings])
    real = torch.tensor([pairs[i].conflict for batch in batches for i in batch])

    reported = odds > REPORTED_ODDS
    precision, recall = real[reported].float().mean(), reported[real].float().mean()
    print(f"held out: precision {precision:.3f}, recall {recall:.3f}")
    bars = exits[reported & real].amin(0) - EXIT_MARGIN
    left = [round(share, 2) for share in (exits[~real] < bars).float().mean(0).tolist()]
    print(f"compatible pairs below the bar at each exit: {left}")
    return Calibration(peaks.outliers(), dict(zip(base.recipe.exits, bars.tolist(), strict=True)))
