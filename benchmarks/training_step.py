"""Training at the paper's size, ours against padded `Conv1d`: `python -m benchmarks.training_step`.

With `--device cuda` this is the check of the GPU code. It needs no spaCy once
`authorcli train CORPUS --parse-only --project .cache` has run somewhere.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import torch

from authorcli.evidence.corpus import read_corpus
from authorcli.methods.syntax_cnn import fast_step, gpu_step
from authorcli.methods.syntax_cnn.encoding import CnnEncoder, PathTable
from authorcli.methods.syntax_cnn.network import SyntaxCnn
from authorcli.project.context import Context
from authorcli.settings import Settings
from benchmarks.common import heading, row
from benchmarks.plain_network import plain_scores
from recipes.data import DATA, PROJECT

CPU_BATCHES = 5


def main(source: str, device: str) -> None:
    """A GPU runs an epoch, and a CPU only its first batches."""
    settings, corpus, context = (
        Settings.resolve("paper").syntax_cnn,
        read_corpus(source),
        Context(PROJECT),
    )
    parser = context.parser(context.find_pipeline("en"), "builtin")
    parses = parser.parse_all(corpus.documents)
    encoder, paths = CnnEncoder.fit(parses, settings), PathTable()
    crops = [encoder.crops(encoder.encode(parse, paths))[0] for parse in parses]
    labels, authors = encoder.path_labels(paths), torch.from_numpy(corpus.author_numbers())
    order, size = np.random.default_rng(0).permutation(len(crops)).tolist(), settings.batch_size
    epoch = [order[start : start + size] for start in range(0, len(order), size)]
    epoch = epoch[:CPU_BATCHES] if device == "cpu" else epoch
    network = SyntaxCnn(encoder, settings, len(corpus.authors)).eval()
    sample = encoder.batch(crops[:4])
    expected = plain_scores(network, sample, labels).detach()
    step = fast_step if device == "cpu" else gpu_step
    ours = partial(network.to(device), pool=step.max_over_windows)
    gap = (ours(sample, labels).detach().cpu() - expected).abs().max()
    learned, is_fused = network.train().parameters(), device == "cpu" or None
    optimiser = torch.optim.Adagrad(learned, settings.learning_rate, fused=is_fused)

    def seconds(forward: Callable[..., torch.Tensor], batches: list[list[int]]) -> float:
        start = time.perf_counter()
        for rows in batches:
            scores = forward(encoder.batch([crops[each] for each in rows]), labels)
            loss = torch.nn.functional.cross_entropy(scores, authors[rows].to(device))
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            loss.item()  # Waits for the device.
        return (time.perf_counter() - start) / len(batches)

    forwards: tuple[Callable[..., torch.Tensor], ...] = (partial(plain_scores, network), ours)
    for each in forwards:
        seconds(each, epoch[:1] if device == "cpu" else epoch)
    plain, fast = (seconds(each, epoch) for each in forwards)
    heading("Device", "Steps", "Conv1d, s a step", "Ours", "Ratio", "Largest gap to a CPU's Conv1d")
    name = torch.cuda.get_device_name() if device == "cuda" else f"{torch.get_num_threads()} cores"
    row(name, len(epoch), f"{plain:.3f}", f"{fast:.3f}", f"{plain / fast:.1f}×", f"{gap:.1e}")


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--corpus", default=str(DATA / "attribution/ccat10/train.jsonl.gz"))
    options.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    chosen = options.parse_args()
    main(chosen.corpus, chosen.device)
