"""Short vectors for compiled code, which LLVM keeps in the SIMD registers of any processor.

numba vectorizes long loops by itself, but a tree is mostly nodes of a dozen cases. Lanes take
`+ - * /` (floats only), `<`, `<=` and `>`. A number or a narrower operand is repeated to fit.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

ROW = 8  # Lanes are loaded from a flat array, and stored to it, in rows of this many.

Emit = Callable[..., ir.Value]
Definition = tuple[Any, Emit]  # An intrinsic's signature, and what writes its code.
_intrinsic: Callable[[Callable[..., Definition]], Any] = intrinsic(prefer_literal=True)


class Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: types.Type, count: int) -> None:
        self.dtype, self.count = types.unliteral(dtype), count
        super().__init__(f"Lanes({self.dtype}, {count})")


@register_model(Lanes)
class _Vector(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, lanes.count))


@_intrinsic
def full(_: Any, number: types.Number, rows: types.IntegerLiteral) -> Definition:
    """Return `rows` rows that hold `number` in every lane."""
    lanes = Lanes(number, rows.literal_value * ROW)

    def emit(context: Any, builder: ir.IRBuilder, _: Any, values: Sequence[ir.Value]) -> ir.Value:
        return _repeat(builder, values[0], lanes.count)

    return lanes(number, rows), emit


@_intrinsic
def load(_: Any, array: types.Array, row: types.Integer, rows: types.IntegerLiteral) -> Definition:
    """Return `rows` rows of a flat array, from `row` on."""
    lanes = Lanes(array.dtype, rows.literal_value * ROW)

    def emit(context: Any, builder: ir.IRBuilder, _: Any, values: Sequence[ir.Value]) -> ir.Value:
        return builder.load(_address(context, builder, array, lanes, values), align=1)

    return lanes(array, types.intp, rows), emit


@_intrinsic
def store(_: Any, array: types.Array, row: types.Integer, lanes: Lanes) -> Definition:
    """Write lanes into a flat array, from `row` on."""

    def emit(context: Any, builder: ir.IRBuilder, _: Any, values: Sequence[ir.Value]) -> None:
        builder.store(values[2], _address(context, builder, array, lanes, values), align=1)

    return types.void(array, types.intp, lanes), emit


@_intrinsic
def where(_: Any, mask: Lanes, yes: types.Type, no: Lanes) -> Definition:
    """Choose lane by lane, as numpy does."""

    def emit(context: Any, builder: ir.IRBuilder, _: Any, values: Sequence[ir.Value]) -> ir.Value:
        return builder.select(values[0], _fit(context, builder, values[1], yes, no), values[2])

    return no(mask, yes, no), emit


@_intrinsic
def at_peak(_: Any, scores: Lanes, labels: Lanes) -> Definition:
    """Return the first lane of highest score, and its label. No score may be negative."""

    def emit(context: Any, builder: ir.IRBuilder, call: Any, values: Sequence[ir.Value]) -> Any:
        # Such floats order as their bits do, and integers are quicker to compare.
        bits = builder.bitcast(values[0], ir.VectorType(cgutils.int32_t, scores.count))
        maximum = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(cgutils.int32_t, [bits.type]),
            f"llvm.vector.reduce.smax.v{scores.count}i32",
        )
        peak = _repeat(builder, builder.call(maximum, [bits]), scores.count)
        found = builder.bitcast(builder.icmp_signed("==", bits, peak), ir.IntType(scores.count))
        lane = builder.zext(builder.cttz(found, cgutils.true_bit), cgutils.intp_t)
        label = builder.extract_element(values[1], lane)
        return context.make_tuple(builder, call.return_type, [lane, label])

    return types.Tuple([types.intp, labels.dtype])(scores, labels), emit


def _address(
    context: Any, builder: ir.IRBuilder, array: types.Array, lanes: Lanes, values: Sequence[Any]
) -> ir.Value:
    data = context.make_array(array)(context, builder, values[0]).data
    first = builder.gep(data, [builder.mul(values[1], cgutils.intp_t(ROW))])
    return builder.bitcast(first, context.get_value_type(lanes).as_pointer())


def _repeat(builder: ir.IRBuilder, value: ir.Value, count: int) -> ir.Value:
    if not isinstance(value.type, ir.VectorType):
        value = builder.insert_element(ir.VectorType(value.type, 1)(None), value, cgutils.intp_t(0))
    sources = [lane % value.type.count for lane in range(count)]
    return builder.shuffle_vector(value, value, ir.VectorType(cgutils.int32_t, count)(sources))


def _fit(
    context: Any, builder: ir.IRBuilder, value: ir.Value, given: types.Type, wanted: Lanes
) -> ir.Value:
    if not isinstance(given, Lanes):
        value = context.cast(builder, value, given, wanted.dtype)
    return _repeat(builder, value, wanted.count)


def _widest(*operands: types.Type) -> Lanes | None:
    lanes = (operand for operand in operands if isinstance(operand, Lanes))
    return max(lanes, key=lambda operand: operand.count, default=None)


def _define(operation: Callable[..., Any], emit: Emit, dtype: types.Type | None = None) -> None:
    def result(left: types.Type, right: types.Type) -> Lanes | None:
        lanes = _widest(left, right)
        return Lanes(dtype or lanes.dtype, lanes.count) if lanes else None

    def lower(context: Any, builder: ir.IRBuilder, call: Any, values: Sequence[ir.Value]) -> Any:
        lanes = _widest(*call.args)
        assert lanes
        operands = zip(values, call.args, strict=True)
        return emit(builder, *(_fit(context, builder, *operand, lanes) for operand in operands))

    type_callable(operation)(lambda context: result)
    for operands in (Lanes, Lanes), (Lanes, types.Number), (types.Number, Lanes):
        lower_builtin(operation, *operands)(lower)


def _comparison(symbol: str) -> Emit:
    def emit(builder: ir.IRBuilder, left: ir.Value, right: ir.Value) -> ir.Value:
        integers = isinstance(left.type.element, ir.IntType)
        return (builder.icmp_signed if integers else builder.fcmp_ordered)(symbol, left, right)

    return emit


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)
_define(operator.lt, _comparison("<"), types.boolean)
_define(operator.le, _comparison("<="), types.boolean)
_define(operator.gt, _comparison(">"), types.boolean)
