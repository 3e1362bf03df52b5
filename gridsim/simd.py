"""Arithmetic on many numbers at once: by NumPy in plain Python, and by vector instructions in compiled code.

Both do the same operations in the same order, so they agree bit for bit. A BLAS would not promise that.
"""

import functools
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Singles = NDArray[np.float32]

# The block of a product that is summed in registers. Four rows keep the adders busy.
_ROWS, _LANES = 4, 16


def each(count: int) -> Iterable[Any]:
    """`range(count)`, for a loop whose turns do not depend on each other. Plain Python takes them all as one slice."""
    return (slice(count),)


def as_matrix(flat: Singles, start: int, rows: int, columns: int) -> Singles:
    """A view of part of a flat array. Numba's own `reshape` is a call into C."""
    return flat[start : start + rows * columns].reshape(rows, columns)


def matmul(A: Singles, B: Singles, out: Singles) -> None:
    """out = A B. Along a row of `B` or of `out`, the numbers must lie side by side in memory."""
    out[:] = 0
    for k in range(len(B)):
        out += A[:, k, None] * B[k]


@functools.cache
def teach_the_compiler() -> None:
    """Gives Numba its own forms of the functions above."""
    from numba import types
    from numba.extending import intrinsic, lower_builtin, overload, type_callable

    @intrinsic  # type: ignore[untyped-decorator]
    def block(typing: Any, A: Any, B: Any, out: Any, row: Any, column: Any) -> Any:
        return types.void(A, B, out, types.intp, types.intp), _emit_block

    def unsigned_range(count: int) -> range:
        return range(np.uint64(count))  # a check for a negative index would keep the loop off the vector instructions

    def by_blocks(A: Singles, B: Singles, out: Singles) -> None:
        for row in range(0, out.shape[0], _ROWS):
            for column in range(0, out.shape[1], _LANES):
                block(A, B, out, row, column)

    inlined = {"_nrt": False, "forceinline": True}
    overload(each, jit_options=inlined, strict=False)(lambda count: unsigned_range)
    type_callable(as_matrix)(lambda context: lambda flat, start, rows, columns: flat.copy(ndim=2))
    lower_builtin(as_matrix, types.Array, *[types.Integer] * 3)(_emit_view)
    overload(matmul, jit_options={"_nrt": False}, strict=False)(lambda A, B, out: by_blocks)


def _emit_view(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    flat, (start, rows, columns) = context.make_array(signature.args[0])(context, builder, arguments[0]), arguments[1:]
    view, size = context.make_array(signature.return_type)(context, builder), start.type(4)
    data, strides = builder.gep(flat.data, [start]), [builder.mul(columns, size), size]
    context.populate_array(view, data=data, shape=[rows, columns], strides=strides, itemsize=size, meminfo=None)
    return view._getvalue()


def _emit_block(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    """LLVM's code for one block of a product. Left to itself, it would keep the sums in memory."""
    from llvmlite import ir
    from numba.core import cgutils

    A, B, out = (context.make_array(signature.args[i])(context, builder, arguments[i]) for i in range(3))
    first_row, column = arguments[3:]
    index, int32 = column.type, ir.IntType(32)
    vector = ir.VectorType(ir.FloatType(), _LANES)
    height, width = cgutils.unpack_tuple(builder, out.shape)

    def address(array: Any, i: Any, j: Any, kind: Any) -> Any:
        down, across = cgutils.unpack_tuple(builder, array.strides)
        offset = builder.add(builder.mul(i, down), builder.mul(j, across))
        return builder.bitcast(builder.gep(builder.bitcast(array.data, cgutils.voidptr_t), [offset]), kind.as_pointer())

    def in_every_lane(value: Any) -> Any:
        lanes = builder.insert_element(ir.VectorType(value.type, _LANES)(None), value, int32(0))
        return builder.shuffle_vector(lanes, lanes, ir.VectorType(int32, _LANES)(None))

    def masked(name: str, result: Any, *given: Any) -> Any:
        kind = ir.FunctionType(result, [each.type for each in given])
        return builder.call(
            cgutils.get_or_insert_function(builder.module, kind, f"llvm.masked.{name}.v16f32.p0"), given
        )

    def sum_and_store(mask: Any) -> None:
        sums = [cgutils.alloca_once_value(builder, vector(None)) for _row in rows]
        with cgutils.for_range(builder, builder.extract_value(B.shape, 0)) as k:
            source = address(B, k.index, column, vector)
            b = (
                builder.load(source, align=4)
                if mask is None
                else masked("load", vector, source, int32(4), mask, vector(None))
            )
            for row, total in zip(rows, sums, strict=True):
                a = in_every_lane(builder.load(address(A, row, k.index, vector.element)))
                builder.store(builder.fadd(builder.load(total), builder.fmul(a, b)), total)
        for row, total in zip(rows, sums, strict=True):
            value, place = builder.load(total), address(out, row, column, vector)
            if mask is None:
                builder.store(value, place, align=4)
            else:
                masked("store", ir.VoidType(), value, place, int32(4), mask)

    # Past the last row it does that row again, and past the last column a mask turns the lanes off.
    last, wanted = builder.sub(height, index(1)), (builder.add(first_row, index(i)) for i in range(_ROWS))
    rows = [builder.select(builder.icmp_signed("<", row, last), row, last) for row in wanted]
    left = builder.trunc(builder.sub(width, column), int32)
    with builder.if_else(builder.icmp_signed(">=", left, int32(_LANES))) as (whole, ragged):
        with whole:
            sum_and_store(None)
        with ragged:
            sum_and_store(builder.icmp_signed("<", ir.VectorType(int32, _LANES)([*range(_LANES)]), in_every_lane(left)))
