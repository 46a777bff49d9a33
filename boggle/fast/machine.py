"""What the kernel needs from Numba: a way to compile, and two instructions that Python lacks.

Numba turns some mixes of signed and unsigned integers into floats, and checks a signed index for
being negative. So nearly every number in compiled code here is a uint64, even 0 and 1.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic

Bits: TypeAlias = Any  # a uint64
_Function = TypeVar("_Function", bound=Callable[..., Any])

ZERO, ONE = np.uint64(0), np.uint64(1)

# Release Python's lock. The kernel allocates nothing, so it needs no reference counts either.
_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False}


def compiled(function: _Function) -> _Function:
    """Compile on first use, for this processor, and keep the result on disk.

    Numba compiles again only when the function's own file changes, not when a helper's does.
    """
    try:
        return cast(_Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # neither the package's folder nor the user's cache can be written to
        return cast(_Function, numba.njit(**_OPTIONS)(function))


def inlined(function: _Function) -> _Function:
    """A helper of compiled code, written out in its callers so that calling it costs nothing."""
    return cast(_Function, numba.njit(forceinline=True, **_OPTIONS)(function))


# LLVM, Numba's back end, uses the processor's own instruction, or else does without.
def _count_bits(_: Any, bits: Any) -> Any:
    def emit(context: Any, llvm: Any, signature: Any, args: Any) -> Any:
        return llvm.ctpop(args[0])

    return types.uint64(types.uint64), emit


def _lowest_bit(_: Any, bits: Any) -> Any:
    def emit(context: Any, llvm: Any, signature: Any, args: Any) -> Any:
        return llvm.cttz(args[0], context.get_constant(types.boolean, True))

    return types.uint64(types.uint64), emit


count_bits: Any = intrinsic(_count_bits)  # how many bits are 1
lowest_bit: Any = intrinsic(_lowest_bit)  # the position of the lowest 1; there must be one
