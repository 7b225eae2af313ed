"""Training with early stopping on a tenth of each author's works."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from authorcli.arrays import Floats, Ints
from authorcli.attribution.component import Component, Member
from authorcli.attribution.examples import Examples
from authorcli.attribution.syntax_cnn.encoding import SYNTAX, CnnEncoder, Crop, Encoded, PathTable
from authorcli.attribution.syntax_cnn.export import add_network
from authorcli.attribution.syntax_cnn.network import SyntaxCnn
from authorcli.attribution.syntax_cnn.sampling import Sampler
from authorcli.attribution.syntax_cnn.settings import SyntaxCnnSettings
from authorcli.batching import batches
from authorcli.choices import Device
from authorcli.errors import AuthorcliError
from authorcli.hashing import PADDING, UNKNOWN
from authorcli.onnx_graph import GraphBuilder
from authorcli.progress import Progress

_MAX_VALIDATION_WORDS = 300_000
_SCORING_BATCH_WORDS = 20_000
_AVERAGING_INTERVAL = 8
_AVERAGED_SHARE = 0.25
_FINAL_PASS_SHARE = 0.3
_TEMPERATURES = np.geomspace(0.25, 4, 25).tolist()


@dataclass(frozen=True)
class Validation:
    loss: float
    accuracy: float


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
    encoder, paths = CnnEncoder.fit(examples.pieces, settings), PathTable()
    texts = [encoder.encode(piece, paths) for piece in examples.pieces]
    validating = examples.tenths == 0
    scored = np.flatnonzero(validating[examples.probe_pieces])
    probes = [encoder.encode(examples.probes[probe], paths) for probe in scored]
    random = np.random.default_rng(seed)

    def subset(rows: Ints) -> tuple[list[Encoded], Ints]:
        return [texts[row] for row in rows], examples.authors[rows]

    shuffled = random.permutation(np.flatnonzero(validating)).tolist()
    validation = np.array(
        next(batches(shuffled, lambda row: len(texts[row]), _MAX_VALIDATION_WORDS))
    )
    # The caller's random state is theirs.
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        network = SyntaxCnn(encoder, settings, examples.author_count).to(choose_device(device))
        trainer = Trainer(network, encoder, encoder.path_labels(paths), settings, random)
        sampler = Sampler(*subset(np.flatnonzero(~validating)), settings, random)
        epochs = _train_until_stale(trainer, sampler, subset(validation), settings, progress)
        held_out = examples.unscored()
        held_out[scored] = trainer.scores(probes)
        if settings.final_pass:
            sampler = Sampler(texts, examples.authors, settings, random)
            final_epochs = max(round(_FINAL_PASS_SHARE * epochs), 1)
            with progress.task("Syntax-CNN, on all texts", final_epochs * sampler.steps) as advance:
                for _ in range(final_epochs):
                    for loss in trainer.train(sampler):
                        advance(1, f"loss {loss:.3f}")
    mean = graph("ReduceMean", add_network(graph, trainer.averaged), [0], keepdims=0)
    return Component(encoder, {"syntax_cnn": Member(mean, held_out)})


class Trainer:
    def __init__(
        self,
        network: SyntaxCnn,
        encoder: CnnEncoder,
        path_labels: Ints,
        settings: SyntaxCnnSettings,
        random: np.random.Generator,
    ) -> None:
        self.network = network
        self.averaged = deepcopy(network) if settings.weight_averaging else network
        """The network that answers: a moving average of the one in training, if asked for."""
        self._encoder, self._path_labels = encoder, path_labels
        self._settings, self._random = settings, random
        self._device = network.output.weight.device
        self._steps = 0
        kind = torch.optim.AdamW if settings.optimiser == "adam" else torch.optim.Adagrad
        self._optimiser = kind(
            network.parameters(),
            lr=settings.learning_rate,
            weight_decay=settings.weight_decay,
            fused=self._fast or None,
        )

    @property
    def _fast(self) -> bool:
        return self._device.type == "cpu"

    def train(self, sampler: Sampler) -> Iterator[float]:
        """Run an epoch, yielding its mean loss so far after each step."""
        total = 0.0
        for count, (crops, authors) in enumerate(sampler.epoch(), 1):
            total += self.step(crops, authors)
            yield total / count

    def step(self, crops: Sequence[Crop], authors: Ints) -> float:
        batch = self._encoder.batch(crops)
        for tower, ids in batch.items():
            if self._settings.unit_dropout and tower != SYNTAX:
                hidden = self._random.random(ids.shape) < self._settings.unit_dropout
                ids[hidden & (ids != PADDING)] = UNKNOWN
        scores = self.network.train()(batch, self._path_labels, self._fast)
        loss = cross_entropy(scores, torch.from_numpy(authors).long().to(self._device))
        self._optimiser.zero_grad()
        torch.autograd.backward(loss)
        self._optimiser.step()
        self._steps += 1
        if self.averaged is not self.network and self._steps % _AVERAGING_INTERVAL == 0:
            rate = min(_AVERAGING_INTERVAL / (_AVERAGED_SHARE * self._steps), 1.0)
            for mean, new in zip(
                self.averaged.parameters(), self.network.parameters(), strict=True
            ):
                mean.data.lerp_(new.data, rate)
        return loss.item()

    def scores(self, texts: Sequence[Encoded]) -> Floats:
        return _means(*self._crop_scores(texts)).numpy()

    def validate(self, texts: Sequence[Encoded], authors: Ints) -> Validation:
        scores, owners = self._crop_scores(texts)
        truth = torch.from_numpy(authors).long()
        balance = 1 / torch.bincount(truth[owners], minlength=scores.shape[1]).clamp(min=1)
        weights = balance if self._settings.balanced else None
        # Confidence is calibrated later, so growing confidence alone is no reason to stop.
        temperatures = _TEMPERATURES if self._settings.tempered_loss else [1.0]
        loss = min(
            cross_entropy(scores / each, truth[owners], weights).item() for each in temperatures
        )
        return Validation(loss, (_means(scores, owners).argmax(1) == truth).float().mean().item())

    @torch.no_grad()
    def _crop_scores(self, texts: Sequence[Encoded]) -> tuple[Tensor, Tensor]:
        """Each crop's scores, and the text that it is from."""
        crops = [
            (crop, row) for row, text in enumerate(texts) for crop in self._encoder.crops(text)
        ]
        crops.sort(key=lambda pair: pair[0].stop - pair[0].start)
        network = self.averaged.eval()
        scores = [
            network(self._encoder.batch(batch), self._path_labels, self._fast).cpu()
            for batch in batches(
                (crop for crop, _ in crops),
                lambda crop: crop.stop - crop.start,
                _SCORING_BATCH_WORDS,
            )
        ]
        empty = torch.empty(0, network.output.out_features)
        return torch.cat([empty, *scores]), torch.tensor(
            [row for _, row in crops], dtype=torch.long
        )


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


def _means(scores: Tensor, owners: Tensor) -> Tensor:
    counts = torch.bincount(owners)
    return torch.zeros(len(counts), scores.shape[1]).index_add_(0, owners, scores) / counts[:, None]
