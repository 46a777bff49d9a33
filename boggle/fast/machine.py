"""What the kernel needs from Numba: a way to compile, and two instructions that Python lacks."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba import types
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile on first use, for this processor, to run on any thread; keep the result on disk."""
    try:
        return cast(Function, numba.njit(nogil=True, cache=True)(function))
    except RuntimeError:  # neither the package's folder nor the user's cache can be written to
        return cast(Function, numba.njit(nogil=True)(function))


def inlined(function: Function) -> Function:
    """A helper of compiled code, written out in its callers so that calling it costs nothing."""
    return cast(Function, numba.njit(forceinline=True)(function))


# LLVM, Numba's back end, uses the processor's own instruction or else the best it can do without.
def _count_bits(_: Any, bits: Any) -> Any:
    return types.uint64(types.uint64), lambda _, llvm, __, args: llvm.ctpop(args[0])


def _lowest_bit(_: Any, bits: Any) -> Any:
    def emit(context: Any, llvm: Any, _: Any, args: Any) -> Any:
        return llvm.cttz(args[0], context.get_constant(types.boolean, True))

    return types.uint64(types.uint64), emit


count_bits: Any = intrinsic(_count_bits)  # how many bits are 1
lowest_bit: Any = intrinsic(_lowest_bit)  # the position of the lowest 1; there must be one
