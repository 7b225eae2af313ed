"""A network with its optimiser: training steps, weight averaging and validation."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize

from authorcli.errors import AuthorcliError
from authorcli.methods.syntax_cnn import fast_step, gpu_step
from authorcli.methods.syntax_cnn.encoding import CnnEncoder, Crop, Encoded
from authorcli.methods.syntax_cnn.network import Pooling, SyntaxCnn
from authorcli.methods.syntax_cnn.sampling import Sampler
from authorcli.methods.syntax_cnn.settings import SyntaxCnnSettings
from authorcli.runtime.arrays import Floats, Ints
from authorcli.runtime.workers import batches

_SCORING_BATCH_WORDS = 20_000
_MOST_HALVINGS = 14
_Result = TypeVar("_Result")
_AVERAGING_INTERVAL = 8
_AVERAGED_SHARE = 0.25
_CONTRASTIVE_TEMPERATURE = 0.1
_TEMPERATURES = np.geomspace(0.25, 4, 25).tolist()


@dataclass(frozen=True)
class Validation:
    loss: float
    accuracy: float


class Trainer:
    def __init__(
        self,
        network: SyntaxCnn,
        encoder: CnnEncoder,
        path_labels: Ints,
        settings: SyntaxCnnSettings,
    ) -> None:
        self.network = network
        self.averaged = deepcopy(network) if settings.weight_averaging else network
        """The network that answers: a moving average of the one in training, if asked for."""
        self._encoder, self._path_labels = encoder, path_labels
        self._settings = settings
        self._device = network.output.weight.device
        is_cpu = self._device.type == "cpu"
        self.pool: Pooling = (fast_step if is_cpu else gpu_step).max_over_windows
        self.steps = 0
        self._halvings = 0
        """How often the device has run out of memory."""
        kind = torch.optim.Adam if settings.optimiser == "adam" else torch.optim.Adagrad
        self._optimiser = kind(network.parameters(), settings.learning_rate, fused=is_cpu or None)

    def state(self) -> dict[str, dict[str, Tensor]]:
        moments = {str(n): each for n, each in self._optimiser.state_dict()["state"].items()}
        return moments | {
            "network": self.network.state_dict(),
            "averaged": self.averaged.state_dict() if self._settings.weight_averaging else {},
            "counts": {"steps": torch.tensor(self.steps)},
        }

    def restore(self, state: dict[str, dict[str, Tensor]]) -> None:
        self.network.load_state_dict(state["network"])
        self.averaged.load_state_dict(state.get("averaged", state["network"]))
        self.steps = int(state["counts"]["steps"])
        moments = {int(name): each for name, each in state.items() if name.isdigit()}
        self._optimiser.load_state_dict(self._optimiser.state_dict() | {"state": moments})

    def train(self, sampler: Sampler) -> Iterator[float]:
        """Run an epoch, yielding its mean loss so far after each step."""
        total = 0.0
        for count, (crops, authors) in enumerate(sampler.epoch(), 1):
            total += self.step(crops, authors)
            yield total / count

    def step(self, crops: Sequence[Crop], authors: Ints) -> float:
        loss = self._within_memory(lambda: self._backpropagate(crops, authors))
        self._optimiser.step()
        self.steps += 1
        if self.averaged is not self.network and self.steps % _AVERAGING_INTERVAL == 0:
            rate = min(_AVERAGING_INTERVAL / (_AVERAGED_SHARE * self.steps), 1.0)
            for mean, new in zip(
                self.averaged.parameters(), self.network.parameters(), strict=True
            ):
                mean.data.lerp_(new.data, rate)
        return loss

    def _backpropagate(self, crops: Sequence[Crop], authors: Ints) -> float:
        """A batch that does not fit is taken in parts, whose gradients add up."""
        self._optimiser.zero_grad()
        size, total = max(len(crops) >> self._halvings, 1), 0.0
        for start in range(0, len(crops), size):
            part = crops[start : start + size]
            loss = self._loss(part, authors[start : start + size]) * (len(part) / len(crops))
            torch.autograd.backward(loss)
            total += loss.item()
        return total

    def _loss(self, crops: Sequence[Crop], authors: Ints) -> Tensor:
        batch = self._encoder.batch(crops)
        style = self.network.train().style(batch, self._path_labels, self.pool)
        truth = torch.from_numpy(authors).long().to(self._device)
        loss = cross_entropy(self.network.classify(style, batch), truth)
        if weight := self._settings.contrastive_weight:
            texts = torch.tensor([id(crop.text) for crop in crops], device=self._device)
            loss = loss + weight * _contrastive_loss(style, truth, texts)
        return loss

    def _within_memory(self, work: Callable[[], _Result]) -> _Result:
        while self._halvings <= _MOST_HALVINGS:
            with suppress(torch.OutOfMemoryError):
                return work()
            self._halvings += 1
            torch.cuda.empty_cache()
        raise AuthorcliError(
            "The GPU has too little free memory for even one text; free some, or use --device cpu."
        )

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
        crops.sort(key=lambda pair: _words_in(pair[0]))
        network = self.averaged.eval()

        def score_all() -> list[Tensor]:
            words = _SCORING_BATCH_WORDS >> self._halvings
            return [
                network(self._encoder.batch(batch), self._path_labels, self.pool).cpu()
                for batch in batches((crop for crop, _ in crops), _words_in, words)
            ]

        return torch.cat(self._within_memory(score_all)), torch.tensor([row for _, row in crops])


def _words_in(crop: Crop) -> int:
    return crop.stop - crop.start


def _contrastive_loss(style: Tensor, authors: Tensor, texts: Tensor) -> Tensor:
    """Draws together crops of one author's different texts (supervised contrastive learning)."""
    directions = normalize(style - style.mean(dim=0))
    itself = torch.eye(len(style), dtype=torch.bool, device=style.device)
    similarities = (directions @ directions.T / _CONTRASTIVE_TEMPERATURE).masked_fill(itself, -1e4)
    partners = (authors[:, None] == authors) & (texts[:, None] != texts)
    by_crop = (similarities.log_softmax(dim=1) * partners).sum(dim=1)
    return -(by_crop / partners.sum(dim=1).clamp(min=1)).mean()


def _means(scores: Tensor, owners: Tensor) -> Tensor:
    counts = torch.bincount(owners)
    return torch.zeros(len(counts), scores.shape[1]).index_add_(0, owners, scores) / counts[:, None]
