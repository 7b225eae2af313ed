"""One training step at the paper's size, fast and plain: `python -m benchmarks.training_step`."""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np
import torch

from authorcli.attribution.syntax_cnn.encoding import CnnEncoder, PathTable
from authorcli.attribution.syntax_cnn.fast_step import max_over_windows
from authorcli.attribution.syntax_cnn.network import SyntaxCnn
from authorcli.settings import Settings
from authorcli.workflows.context import Context
from benchmarks.common import heading, official_split, row
from benchmarks.plain_network import plain_scores
from models.recipes.data import PROJECT

BATCHES = 3


def main() -> None:
    settings, corpus, context = (
        Settings.resolve("paper").syntax_cnn,
        official_split("ccat10").train,
        Context(PROJECT),
    )
    parses = context.parse_all(
        context.parser(context.find_pipeline("en"), "builtin"), corpus.documents
    )
    encoder, paths = CnnEncoder.fit(parses, settings), PathTable()
    crops = [encoder.crops(encoder.encode(parse, paths))[0] for parse in parses]
    labels, authors = encoder.path_labels(paths), torch.from_numpy(corpus.author_numbers())
    network = SyntaxCnn(encoder, settings, len(corpus.authors))
    optimiser = torch.optim.Adagrad(network.parameters(), settings.learning_rate)
    draws = np.random.default_rng(0).permutation(len(crops))[: BATCHES * settings.batch_size]

    def seconds(forward: Callable[..., torch.Tensor], rows: list[int]) -> float:
        start = time.perf_counter()
        scores = forward(encoder.batch([crops[each] for each in rows]), labels)
        optimiser.zero_grad()
        torch.autograd.backward(torch.nn.functional.cross_entropy(scores, authors[rows]))
        optimiser.step()
        return time.perf_counter() - start

    steps: tuple[Callable[..., torch.Tensor], ...] = (
        partial(plain_scores, network),
        partial(network, pool=max_over_windows),
    )
    for step in steps:
        seconds(step, [0, 1])
    batches = draws.reshape(BATCHES, -1).tolist()
    plain, fast = (median(seconds(step, rows) for rows in batches) for step in steps)
    heading("Threads", "Padded Conv1d, s", "Fast step, s", "Ratio")
    row(torch.get_num_threads(), f"{plain:.2f}", f"{fast:.3f}", f"{plain / fast:.0f}×")


if __name__ == "__main__":
    main()
