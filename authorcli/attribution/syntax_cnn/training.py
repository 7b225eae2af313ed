"""Training with early stopping on a tenth of each author's works.

Even on balanced batches a network leans towards authors with more text, since it memorises the
others'. Calibration can undo that only for the very networks that answer, and needs held-out text
by the smallest authors. So an uneven corpus gets no final pass and, while that is cheap, one more
network for each further fold.
"""

from copy import deepcopy

import numpy as np
import torch

from authorcli.arrays import Ints
from authorcli.attribution.component import Component, Member
from authorcli.attribution.examples import Examples
from authorcli.attribution.syntax_cnn.encoding import CnnEncoder, Encoded, PathTable
from authorcli.attribution.syntax_cnn.export import add_network
from authorcli.attribution.syntax_cnn.network import SyntaxCnn
from authorcli.attribution.syntax_cnn.sampling import Sampler
from authorcli.attribution.syntax_cnn.settings import SyntaxCnnSettings
from authorcli.attribution.syntax_cnn.trainer import Trainer, Validation
from authorcli.batching import batches
from authorcli.choices import Device
from authorcli.errors import AuthorcliError
from authorcli.onnx_graph import GraphBuilder
from authorcli.progress import Progress

_MAX_VALIDATION_WORDS = 300_000
_EVEN_RATIO = 3
_FINAL_PASS_SHARE = 0.3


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
    device: Device,
    seed: int,
    progress: Progress,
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
    path_labels, random = encoder.path_labels(paths), np.random.default_rng(seed)
    words = np.bincount(examples.authors, [len(text) for text in texts])
    is_even = words.max() <= _EVEN_RATIO * words.min()

    def subset(rows: Ints | list[int]) -> tuple[list[Encoded], Ints]:
        return [texts[row] for row in rows], examples.authors[rows]

    held_out, outputs, steps = examples.unscored(), [], 0
    # The caller's random state is theirs.
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        for training, scored in examples.held_out():
            network = SyntaxCnn(encoder, settings, examples.author_count).to(choose_device(device))
            trainer = Trainer(network, encoder, path_labels, settings)
            sampler = Sampler(*subset(np.flatnonzero(training)), settings, random)
            others = random.permutation(np.flatnonzero(~training)).tolist()
            validation = next(batches(others, lambda row: len(texts[row]), _MAX_VALIDATION_WORDS))
            epochs = _train_until_stale(trainer, sampler, subset(validation), settings, progress)
            held_out[scored] = trainer.scores([probes[row] for row in np.flatnonzero(scored)])
            if is_even and settings.final_pass:
                _final_pass(
                    trainer, Sampler(texts, examples.authors, settings, random), epochs, progress
                )
            outputs.append(add_network(graph, trainer.averaged))
            steps += trainer.steps
            if is_even or steps + trainer.steps > settings.cross_fitting_steps:
                break
    mean = graph("ReduceMean", graph("Mean", *outputs), [0], keepdims=0)
    return Component(encoder, {"syntax_cnn": Member(mean, held_out)})


def _final_pass(trainer: Trainer, sampler: Sampler, best_epoch: int, progress: Progress) -> None:
    epochs = max(round(_FINAL_PASS_SHARE * best_epoch), 1)
    with progress.task("Syntax-CNN, on all texts", epochs * sampler.steps) as advance:
        for _ in range(epochs):
            for loss in trainer.train(sampler):
                advance(1, f"loss {loss:.3f}")


def _train_until_stale(
    trainer: Trainer,
    sampler: Sampler,
    validation: tuple[list[Encoded], Ints],
    settings: SyntaxCnnSettings,
    progress: Progress,
) -> int:
    """Leave the trainer at its best epoch, and return that epoch's number."""
    best, best_epoch, best_weights, status = Validation(np.inf, 0.0), 0, {}, ""
    with progress.task("Syntax-CNN", settings.max_epochs * sampler.steps) as advance:
        for epoch in range(1, settings.max_epochs + 1):
            for loss in trainer.train(sampler):
                advance(1, f"loss {loss:.3f}{status}")
            result = trainer.validate(*validation)
            status = f", validation accuracy {result.accuracy:.1%}"
            progress.note(
                f"epoch {epoch}: loss {loss:.3f}, validation loss {result.loss:.3f}{status}"
            )
            if result.loss < best.loss - settings.min_improvement:
                best, best_epoch = result, epoch
                best_weights = deepcopy(trainer.averaged.state_dict())
            elif epoch - best_epoch >= settings.patience:
                break
    if not best_weights:
        raise AuthorcliError("Training diverged; lower syntax_cnn.learning_rate in the settings.")
    trainer.averaged.load_state_dict(best_weights)
    trainer.network.load_state_dict(best_weights)
    return best_epoch
