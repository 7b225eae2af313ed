"""Training with early stopping on a tenth of each author's works.

Even on balanced batches a network leans towards authors with more text, since it memorises the
others'. Calibration can undo that only for the very networks that answer, and needs held-out text
by the smallest authors. So an uneven corpus gets no final pass and, while that is cheap, one more
network for each further fold.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch

from authorcli.arrays import Ints
from authorcli.attribution.component import Component, Member
from authorcli.attribution.conditions import Conditions
from authorcli.attribution.examples import Examples
from authorcli.attribution.syntax_cnn.course import Course
from authorcli.attribution.syntax_cnn.encoding import CnnEncoder, Encoded, PathTable
from authorcli.attribution.syntax_cnn.export import add_network
from authorcli.attribution.syntax_cnn.network import SyntaxCnn
from authorcli.attribution.syntax_cnn.sampling import Sampler
from authorcli.attribution.syntax_cnn.settings import SyntaxCnnSettings
from authorcli.attribution.syntax_cnn.trainer import Trainer
from authorcli.batching import batches
from authorcli.choices import Device
from authorcli.errors import AuthorcliError
from authorcli.onnx_graph import GraphBuilder

_MAX_VALIDATION_WORDS = 300_000
_EVEN_RATIO = 3


def choose_device(device: Device) -> torch.device:
    if device == "cuda" and not torch.cuda.is_available():
        raise AuthorcliError(
            "torch finds no CUDA device; use --device cpu, or install a CUDA build of torch."
        )
    return torch.device("cuda" if device != "cpu" and torch.cuda.is_available() else "cpu")


def fit_syntax_cnn(
    examples: Examples,
    settings: SyntaxCnnSettings,
    graph: GraphBuilder,
    conditions: Conditions,
) -> Component:
    seen = [examples.pieces[row] for row in np.flatnonzero(examples.folds != 0)]
    encoder, paths = CnnEncoder.fit(seen, settings), PathTable()
    texts = [encoder.encode(piece, paths) for piece in examples.pieces]
    probes = [
        texts[piece] if is_whole else encoder.encode(probe, paths)
        for probe, piece, is_whole in zip(
            examples.probes, examples.probe_pieces, examples.whole_probes, strict=True
        )
    ]
    path_labels, random = encoder.path_labels(paths), np.random.default_rng(conditions.seed)
    words = np.bincount(examples.authors, [len(text) for text in texts])
    is_even = words.max() <= _EVEN_RATIO * words.min()

    def subset(rows: Ints | list[int]) -> tuple[list[Encoded], Ints]:
        return [texts[row] for row in rows], examples.authors[rows]

    held_out, outputs, steps = examples.unscored(), [], 0
    with _torch_under(conditions) as device:
        for fold, (training, scored) in enumerate(examples.held_out()):
            network = SyntaxCnn(encoder, settings, examples.author_count).to(device)
            trainer = Trainer(network, encoder, path_labels, settings)
            sampler = Sampler(*subset(np.flatnonzero(training)), settings, random)
            others = random.permutation(np.flatnonzero(~training)).tolist()
            validation = next(batches(others, lambda row: len(texts[row]), _MAX_VALIDATION_WORDS))
            course = Course(f"network-{fold}", trainer, random, settings, conditions)
            held_out[scored] = course.train_and_score(
                sampler, subset(validation), [probes[row] for row in np.flatnonzero(scored)]
            )
            if is_even and settings.final_pass:
                course.final_pass(Sampler(texts, examples.authors, settings, random))
            outputs.append(add_network(graph, trainer.averaged))
            steps += trainer.steps
            if is_even or steps + trainer.steps > settings.cross_fitting_steps:
                break
    mean = graph("ReduceMean", graph("Mean", *outputs), [0], keepdims=0)
    return Component(encoder, {"syntax_cnn": Member(mean, held_out)})


@contextmanager
def _torch_under(conditions: Conditions) -> Iterator[torch.device]:
    """The caller's random state and number of threads are theirs, and are put back."""
    threads = torch.get_num_threads()
    torch.set_num_threads(min(conditions.threads, threads))
    try:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(conditions.seed)
            yield choose_device(conditions.device)
    finally:
        torch.set_num_threads(threads)
