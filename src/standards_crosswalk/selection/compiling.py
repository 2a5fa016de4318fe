"""How the forest's code is compiled, and kept for the next process."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from pickle import UnpicklingError
from typing import ParamSpec, TypeVar, cast

from llvmlite.binding import get_host_cpu_name
from numba import njit

from standards_crosswalk.files import digest, file_digest

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Compiled code allocates nothing and raises nothing, so it needs no reference counts or checks.
# There is no fastmath: every processor must round alike.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_SOURCES = "compiling.py", "lanes.py", "trees.py", "importance.py"


def inlined(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile a function that only compiled code calls."""
    compiled = njit(function, forceinline=True, no_cpython_wrapper=True, **_OPTIONS)
    return cast(Callable[Arguments, Result], compiled)


def cached(function: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Compile a function on its first call, unless an earlier process has left it on disk."""
    # numba names its files after the function. It would miss an edit to any file but the
    # function's own, and two kinds of cluster node that compile at once could swap their code.
    sources = [file_digest(Path(__file__).with_name(name)) for name in _SOURCES]
    function.__qualname__ += "_" + digest(sources, get_host_cpu_name())[:8]
    try:
        compiled = njit(function, cache=True, **_OPTIONS)
    except RuntimeError:  # Neither the install nor the user's cache folder can be written to.
        compiled = njit(function, **_OPTIONS)

    @wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> None:
        try:
            compiled(*arguments, **keywords)
        except (EOFError, OSError, UnpicklingError):  # A damaged cache, or a full disk.
            with suppress(OSError):
                compiled.recompile()
            compiled(*arguments, **keywords)

    return call
