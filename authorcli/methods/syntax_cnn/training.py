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

from authorcli.errors import AuthorcliError
from authorcli.methods.examples import Examples
from authorcli.methods.members import Component, Member, TrainingEnvironment
from authorcli.methods.syntax_cnn.encoding import CnnEncoder, Encoded, PathTable
from authorcli.methods.syntax_cnn.export import add_network
from authorcli.methods.syntax_cnn.network import SyntaxCnn
from authorcli.methods.syntax_cnn.sampling import Sampler
from authorcli.methods.syntax_cnn.schedule import TrainingSchedule
from authorcli.methods.syntax_cnn.settings import SyntaxCnnSettings
from authorcli.methods.syntax_cnn.trainer import Trainer
from authorcli.runtime.arrays import Ints
from authorcli.runtime.choices import Device
from authorcli.runtime.onnx_graph import GraphBuilder
from authorcli.runtime.workers import batches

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
    environment: TrainingEnvironment,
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
    path_labels, random = encoder.path_labels(paths), np.random.default_rng(environment.seed)
    words = np.bincount(examples.authors, [len(text) for text in texts])
    is_even = words.max() <= _EVEN_RATIO * words.min()

    def subset(rows: Ints | list[int]) -> tuple[list[Encoded], Ints]:
        return [texts[row] for row in rows], examples.authors[rows]

    held_out, outputs, steps = examples.unscored(), [], 0
    with _torch_under(environment) as device:
        for fold, (training, scored) in enumerate(examples.held_out()):
            network = SyntaxCnn(encoder, settings, examples.author_count).to(device)
            trainer = Trainer(network, encoder, path_labels, settings)
            sampler = Sampler(*subset(np.flatnonzero(training)), settings, random)
            others = random.permutation(np.flatnonzero(~training)).tolist()
            validation = next(batches(others, lambda row: len(texts[row]), _MAX_VALIDATION_WORDS))
            schedule = TrainingSchedule(f"network-{fold}", trainer, random, settings, environment)
            held_out[scored] = schedule.train_and_score(
                sampler, subset(validation), [probes[row] for row in np.flatnonzero(scored)]
            )
            if is_even and settings.final_pass:
                schedule.final_pass(Sampler(texts, examples.authors, settings, random))
            outputs.append(add_network(graph, trainer.averaged))
            steps += trainer.steps
            if is_even or steps + trainer.steps > settings.cross_fitting_steps:
                break
    mean = graph("ReduceMean", graph("Mean", *outputs), [0], keepdims=0)
    return Component(encoder, {"syntax_cnn": Member(mean, held_out)})


@contextmanager
def _torch_under(environment: TrainingEnvironment) -> Iterator[torch.device]:
    """The caller's random state and number of threads are theirs, and are put back."""
    threads = torch.get_num_threads()
    torch.set_num_threads(min(environment.threads, threads))
    try:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(environment.seed)
            yield choose_device(environment.device)
    finally:
        torch.set_num_threads(threads)
