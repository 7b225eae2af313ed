"""Caching a method's results without keeping its object alive."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakMethod

Result = TypeVar("Result")


def cached(method: Callable[..., Result], size: int) -> Callable[..., Result]:
    """An `lru_cache` of a bound method would form a cycle, and its arrays would then outlive the
    object until the next full collection."""
    weak = WeakMethod(method)

    def call(*arguments: Any) -> Result:
        alive = weak()
        assert alive
        return alive(*arguments)

    return lru_cache(size)(call)
