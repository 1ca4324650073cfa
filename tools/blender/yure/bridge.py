"""Loads the library. Its signatures come from the header that it was compiled against."""

from __future__ import annotations

import ctypes
import platform
import re
from pathlib import Path
from types import SimpleNamespace
from typing import Any

FOLDER = Path(__file__).parent / "lib"

Say = ctypes.CFUNCTYPE(None, ctypes.c_char_p)

C_TYPES: dict[str, Any] = {
    "void": None,
    "bool": ctypes.c_bool,
    "int32_t": ctypes.c_int32,
    "uint32_t": ctypes.c_uint32,
    "size_t": ctypes.c_size_t,
    "float": ctypes.c_float,
    "double": ctypes.c_double,
}


class YureError(Exception):
    """Something for the artist to mend. The text names the cause."""


def _desktop() -> str:
    system = platform.system().lower().replace("darwin", "macos")
    machine = platform.machine().lower().replace("amd64", "x86_64").replace("aarch64", "arm64")
    return f"{system}-{machine}"


def _c_type(declaration: str) -> Any:
    return ctypes.c_void_p if "*" in declaration else C_TYPES[declaration.split()[0]]


def _load() -> SimpleNamespace:
    path = next(FOLDER.glob(f"yure.{_desktop()}.*"), None)
    if not path:
        raise ImportError(f"This build of Yure has no library for {_desktop()}")
    # Calls are short, and holding the interpreter's lock keeps a render's thread out of them.
    library = ctypes.PyDLL(str(path))
    header = (FOLDER / "bridge.h").read_text(encoding="utf-8")
    functions = {}
    for result, name, parameters in re.findall(r"YURE_API ([^(]*?)(\w+)\(([^)]*)\);", header):
        function = functions[name] = getattr(library, name)
        function.restype = _c_type(result)
        function.argtypes = [_c_type(parameter) for parameter in parameters.split(",")]
    return SimpleNamespace(**functions)


library = _load()

_said: list[str] = []
_say = Say(lambda text: _said.append(text.decode(errors="replace")))


def call(function: Any, *arguments: Any) -> tuple[Any, list[str]]:
    """Calls a function that ends in `say`. Returns its result, and what it said."""
    _said.clear()
    result = function(*arguments, _say)
    if not result:
        raise YureError(_said[-1])
    return result, _said.copy()
