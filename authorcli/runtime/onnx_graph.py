"""Writing ONNX graphs node by node: instant, where tracing torch takes many seconds."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, DTypeLike
from onnx import helper, numpy_helper

from authorcli.runtime.arrays import Floats, Ints

_OPSET = 18
_IR_VERSION = 8
INT8_STEPS = 127


class GraphBuilder:
    """Values are passed around by name; an operand that is not a name becomes a constant."""

    def __init__(self) -> None:
        self._graph = onnx.GraphProto(name="authorcli")
        self._names = (f"v{number}" for number in count())

    def input(self, name: str, dtype: DTypeLike, shape: Sequence[int | str]) -> str:
        if all(each.name != name for each in self._graph.input):
            self._graph.input.append(_describe(name, dtype, shape))
        return name

    def output(self, name: str, value: str, dtype: DTypeLike, shape: Sequence[int | str]) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(_describe(name, dtype, shape))

    def constant(self, value: ArrayLike) -> str:
        name = next(self._names)
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def __call__(self, operator: str, *operands: ArrayLike, **attributes: Any) -> str:
        inputs = [each if isinstance(each, str) else self.constant(each) for each in operands]
        name = next(self._names)
        self._graph.node.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def cast(self, value: ArrayLike, dtype: DTypeLike) -> str:
        return self("Cast", value, to=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))

    def gather_int8(self, table: Ints, steps: Floats, ids: str) -> str:
        """Look up rows of a `quantised` table."""
        rows = self.cast(self("Gather", table, ids), np.float32)
        return self("Mul", rows, self("Gather", steps, ids))

    def model(self, metadata: dict[str, str] | None = None) -> onnx.ModelProto:
        model = helper.make_model(
            self._graph,
            producer_name="authorcli",
            ir_version=_IR_VERSION,
            opset_imports=[helper.make_opsetid("", _OPSET)],
        )
        helper.set_model_props(model, metadata or {})
        return model


def quantised(table: Floats) -> tuple[Ints, Floats]:
    """The table in eight bits, and the size of one step in each row."""
    steps = np.abs(table).max(axis=1, keepdims=True).clip(min=1e-20) / INT8_STEPS
    return np.round(table / steps).astype(np.int8), steps


def _describe(name: str, dtype: DTypeLike, shape: Sequence[int | str]) -> onnx.ValueInfoProto:
    element = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
    return helper.make_tensor_value_info(name, element, shape)
