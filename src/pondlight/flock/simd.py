"""Arithmetic on four fish at once, for Numba kernels.

A `Lanes` value holds a number or a 2D or 3D vector for each of four fish, in SIMD registers. It
works like a vector in a shader: operators apply to each component, and plain numbers and tuples
spread over the four. Numba's own vectoriser can only run along one fish's neighbours, which are
too few to repay copying them together and adding up across the register afterwards.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending
from numba.core import cgutils, types

from pondlight.flock.jit import intrinsic

WIDTH = 4
FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
TRUTHS = ir.VectorType(ir.IntType(1), WIDTH)
INT = ir.IntType(32)
FAST = ("contract", "nnan", "nsz")

# These values exist only in compiled code, where Numba checks their types.
Lanes = Any
# Numba's extension API has no annotations.
numba: Any = extending
llvm: Any = cgutils


class LanesType(types.Type):
    def __init__(self, count: int, truths: bool = False) -> None:
        self.count, self.truths = count, truths
        super().__init__(f"Lanes({count}, {truths})")


@numba.register_model(LanesType)
class LanesModel(numba.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: LanesType) -> None:
        super().__init__(manager, kind, ir.ArrayType(TRUTHS if kind.truths else FLOATS, kind.count))


def _count(*kinds: Any) -> int:
    return max(getattr(kind, "count", 1) for kind in kinds)


def _register(builder: Any, numbers: list[Any]) -> Any:
    register = FLOATS(ir.Undefined)
    for lane in range(WIDTH):
        register = builder.insert_element(register, numbers[lane % len(numbers)], INT(lane))
    return register


def _components(context: Any, builder: Any, kind: Any, value: Any, count: int) -> list[Any]:
    """Return `count` registers from lanes, a tuple or a number."""
    if isinstance(kind, LanesType):
        parts = llvm.unpack_tuple(builder, value, kind.count)
    else:
        many = isinstance(kind, types.UniTuple)
        numbers = llvm.unpack_tuple(builder, value) if many else [value]
        kind = kind.dtype if many else kind
        singles = [context.cast(builder, number, kind, types.float32) for number in numbers]
        parts = [_register(builder, [single]) for single in singles]
    return [parts[axis % len(parts)] for axis in range(count)]


def _componentwise(emit: Callable[..., Any]) -> Callable[..., Any]:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        count = signature.return_type.count
        arguments = zip(signature.args, values, strict=True)
        columns = [_components(context, builder, *argument, count) for argument in arguments]
        return llvm.pack_array(builder, [emit(builder, *row) for row in zip(*columns, strict=True)])

    return generate


def _call(name: str) -> Callable[..., Any]:
    def emit(builder: Any, *values: Any) -> Any:
        kind = ir.FunctionType(FLOATS, [FLOATS] * len(values))
        function = llvm.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH}f32")
        return builder.call(function, values, fastmath=FAST)

    return emit


def _teach(operation: Any, emit: Callable[..., Any], truths: bool = False) -> None:
    def result(left: Any, right: Any) -> LanesType | None:
        ours = isinstance(left, LanesType) or isinstance(right, LanesType)
        return LanesType(_count(left, right), truths) if ours else None

    numba.type_callable(operation)(lambda context: result)
    for other in (LanesType, types.Number, types.UniTuple):
        numba.lower_builtin(operation, LanesType, other)(_componentwise(emit))
    for other in (types.Number, types.UniTuple):
        numba.lower_builtin(operation, other, LanesType)(_componentwise(emit))


_teach(operator.add, lambda builder, a, b: builder.fadd(a, b, flags=FAST))
_teach(operator.iadd, lambda builder, a, b: builder.fadd(a, b, flags=FAST))
_teach(operator.sub, lambda builder, a, b: builder.fsub(a, b, flags=FAST))
_teach(operator.mul, lambda builder, a, b: builder.fmul(a, b, flags=FAST))
_teach(operator.truediv, lambda builder, a, b: builder.fdiv(a, b, flags=FAST))
_teach(operator.lt, lambda builder, a, b: builder.fcmp_ordered("<", a, b), truths=True)
_teach(operator.gt, lambda builder, a, b: builder.fcmp_ordered(">", a, b), truths=True)
_teach(operator.eq, lambda builder, a, b: builder.fcmp_ordered("==", a, b), truths=True)
_teach(operator.and_, lambda builder, a, b: builder.and_(a, b), truths=True)
_teach(operator.or_, lambda builder, a, b: builder.or_(a, b), truths=True)


@intrinsic
def sqrt(typing: Any, x: Any) -> Any:
    return x(x), _componentwise(_call("sqrt"))


@intrinsic
def floor(typing: Any, x: Any) -> Any:
    return x(x), _componentwise(_call("floor"))


@intrinsic
def nearest_whole(typing: Any, x: Any) -> Any:
    return x(x), _componentwise(_call("rint"))


@intrinsic
def at_least(typing: Any, x: Any, low: Any) -> Any:
    return LanesType(_count(x, low))(x, low), _componentwise(_call("maxnum"))


@intrinsic
def at_most(typing: Any, x: Any, high: Any) -> Any:
    return LanesType(_count(x, high))(x, high), _componentwise(_call("minnum"))


@intrinsic
def spread(typing: Any, x: Any) -> Any:
    return LanesType(_count(x))(x), _componentwise(lambda builder, x: x)


@intrinsic
def zeros_like(typing: Any, x: Any) -> Any:
    return LanesType(_count(x))(x), _componentwise(lambda builder, x: FLOATS(None))


@intrinsic
def where(typing: Any, truth: Any, yes: Any, no: Any) -> Any:
    signature = LanesType(_count(truth, yes, no))(truth, yes, no)
    return signature, _componentwise(lambda builder, *values: builder.select(*values))


@intrinsic
def anywhere(typing: Any, truth: Any) -> Any:
    """Whether any component is true for any of the four."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        merged = reduce(builder.or_, llvm.unpack_tuple(builder, values[0], truth.count))
        bits = builder.bitcast(merged, ir.IntType(WIDTH))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(truth), generate


@intrinsic
def dot(typing: Any, a: Any, b: Any, plus: Any) -> Any:
    """The dot product, plus a number: that costs nothing, and can keep a length off zero."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        [total] = _components(context, builder, plus, values[2], 1)
        for axis in range(a.count):
            pair = [builder.extract_value(vector, axis) for vector in values[:2]]
            total = builder.fadd(total, builder.fmul(*pair, flags=FAST), flags=FAST)
        return llvm.pack_array(builder, [total])

    return LanesType(1)(a, b, plus), generate


def _addresses(context: Any, builder: Any, signature: Any, values: Any, count: int) -> Any:
    """From the arguments (table, rows, column), find each of `count` numbers in each row."""
    table, rows = signature.args[:2]
    assert (table.dtype, table.ndim, table.layout) == (types.float32, 2, "C")
    array = context.make_array(table)(context, builder, values[0])
    columns = builder.extract_value(array.shape, 1)
    many = isinstance(rows, types.UniTuple)
    starts = [
        builder.gep(array.data, [builder.add(builder.mul(row, columns), values[2])])
        for row in (llvm.unpack_tuple(builder, values[1]) if many else [values[1]])
    ]
    return [[builder.gep(at, [INT(axis)]) for at in starts] for axis in range(count)]


@intrinsic
def load(typing: Any, table: Any, rows: Any, column: Any, like: Any) -> Any:
    """Read four rows, or one row for all four, from `column` on: as many numbers as `like` has."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        addresses = _addresses(context, builder, signature, values, _count(like))
        parts = [_register(builder, [builder.load(at) for at in axis]) for axis in addresses]
        return llvm.pack_array(builder, parts)

    return LanesType(_count(like))(table, rows, types.intp, like), generate


@intrinsic
def prefetch(typing: Any, table: Any, rows: Any) -> Any:
    """Start fetching rows that will soon be written."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [llvm.voidptr_t, INT, INT, INT])
        function = llvm.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for_writing, keep_close, as_data = INT(1), INT(3), INT(1)
        for address in _addresses(context, builder, signature, [*values, llvm.intp_t(0)], 1)[0]:
            address = builder.bitcast(address, llvm.voidptr_t)
            builder.call(function, [address, for_writing, keep_close, as_data])

    return types.none(table, rows), generate


@intrinsic
def store(typing: Any, table: Any, rows: Any, column: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        axes = _addresses(context, builder, signature, values, value.count)
        for axis, addresses in enumerate(axes):
            part = builder.extract_value(values[3], axis)
            for lane, address in enumerate(addresses):
                builder.store(builder.extract_element(part, INT(lane)), address)

    return types.none(table, rows, types.intp, value), generate
