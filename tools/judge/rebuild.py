"""Rebuilds the shipped models from the statements. `npm run train` sets up Python and runs this."""

import argparse
import random
from pathlib import Path

import torch

import mpnet
from base_model import BaseModel, load_embedder
from calibrate import calibrate
from export import export_judge, export_untuned
from recipes import JUDGE, SCREENER, Recipe
from statements import Pair, read_lines, read_pairs, sample_for_judge
from train import train

HERE = Path(__file__).parent
PROJECT = HERE.parent.parent


def rebuild(recipe: Recipe, training: list[Pair], held_out: list[Pair], options: argparse.Namespace) -> None:
    print(
        f"{recipe.name}: {len(training)} pairs, {sum(pair.conflict for pair in training)} of them conflicts"
    )
    dtype = torch.float32 if options.float32 else torch.bfloat16
    torch.manual_seed(0)
    random.seed(0)

    base, adapter = BaseModel(recipe), HERE / f"{recipe.name}.pt"
    if not options.export_only:
        torch.save(train(base, training, dtype), adapter)
    learned = torch.load(adapter)
    export_judge(base, learned, calibrate(base, learned, held_out, dtype), options.output / recipe.name)
    if recipe is SCREENER:
        export_untuned(base, PROJECT / "tools/eval/baselines/untuned.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[SCREENER.name, JUDGE.name, mpnet.NAME])
    parser.add_argument("--output", type=Path, default=PROJECT / "libs/models/trained")
    parser.add_argument("--export-only", action="store_true", help="use the saved adapters, and do not train")
    parser.add_argument("--float32", action="store_true", help="faster on a CPU that lacks bfloat16")
    options = parser.parse_args()

    if options.only in (None, mpnet.NAME):
        texts = [line.text for file in HERE.glob("statements/*.txt") for line in read_lines(file)]
        mpnet.export_mpnet(texts, options.output / mpnet.NAME)
    if options.only == mpnet.NAME:
        return

    embed = load_embedder()
    general, own = (read_pairs(HERE / folder, embed) for folder in ("statements", "statements/judge"))
    training, own_training = ([pair for pair in pairs if not pair.held_out] for pairs in (general, own))
    held_out = [pair for pair in general if pair.held_out]
    if options.only != JUDGE.name:
        rebuild(SCREENER, training, held_out, options)
    if options.only != SCREENER.name:
        rebuild(JUDGE, sample_for_judge(training, own_training), held_out[::8], options)


if __name__ == "__main__":
    main()
