"""How the forest's code is compiled, and kept for the next process."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

from llvmlite.binding import get_host_cpu_name
from numba import njit
from numba.core.caching import FunctionCache

from standards_crosswalk.files import digest, file_digest

Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code allocates nothing and raises nothing, so it needs no reference counts or checks.
# There is no fastmath: every processor must round alike.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_SOURCES = "compiling.py", "importance.py", "lanes.py", "trees.py"


def inlined(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    return cast(Function, njit(function, forceinline=True, no_cpython_wrapper=True, **_OPTIONS))


def cached(function: Function) -> Function:
    """Compile a function on its first call, unless an earlier process has left it on disk."""
    # numba names its files after the function. It would miss an edit to any file but the
    # function's own, and two kinds of cluster node that compile at once could swap their code.
    sources = [file_digest(Path(__file__).with_name(name)) for name in _SOURCES]
    function.__qualname__ += "_" + digest(sources, get_host_cpu_name())[:8]
    compiled = njit(function, **_OPTIONS)
    with suppress(RuntimeError):  # Neither the install nor the user's cache folder is writable.
        compiled._cache = _Cache(function)
    return cast(Function, compiled)


class _Cache(FunctionCache):  # type: ignore[misc]
    """numba's cache, but quicker to load, and unharmed by a damaged file or a full disk."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba's own first imports the whole compiler, and scipy, which finished code never calls.
        try:
            return self._load_overload(signature, context)
        except (EOFError, OSError, UnpicklingError):
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, code: Any) -> None:
        with suppress(EOFError, OSError, UnpicklingError):
            super().save_overload(signature, code)
