"""Prints Native.cs: the C headers' constants, structs and calls, under their own names.

It knows only the forms that the headers use, and stops at any other.
"""

import re
import sys
from pathlib import Path

TYPES = {
    "void": "void",
    "bool": "byte",  # C#'s own is not blittable.
    "char": "byte",
    "uint8_t": "byte",
    "int32_t": "int",
    "uint32_t": "uint",
    "yure_handle": "uint",
    "uint64_t": "ulong",
    "size_t": "UIntPtr",
    "float": "float",
    "double": "double",
}
VECTORS = {("float", "3"): "Float3", ("float", "4"): "Float4", ("double", "3"): "Double3"}
KEYWORDS = {"base", "checked", "event", "fixed", "in", "lock", "object", "out", "ref", "string"}
CDECL = "CallingConvention.Cdecl"
# The library's symbol has the layout of version 1.0. yure_rig_file_def_sized has any.
LEFT_OUT = "yure_rig_file_def"
DECLARATION = re.compile(r"(\w+) ?(\**) ?(\w+)(?:\[(\w+)\])?")

HEAD = """// Written from Yure's C headers, which are its reference, by tools/dotnet/generate.py.
using System;
using System.Runtime.InteropServices;

namespace Yure
{"""


def parse(declaration: str) -> tuple[str, str, str, str]:
    """The type, its stars, the name and an array's length."""
    found = DECLARATION.fullmatch(declaration.strip())
    if not found:
        sys.exit(f"error: tools/dotnet/generate.py cannot read '{declaration}'")
    kind, stars, name, length = found.groups("")
    return kind, stars, f"@{name}" if name in KEYWORDS else name, length


def type_of(kind: str, stars: str) -> str:
    if kind.endswith("_fn"):
        return "IntPtr"
    return (kind if kind.startswith("yure_") and kind not in TYPES else TYPES[kind]) + stars


def parameter(declaration: str) -> str:
    kind, stars, name, length = parse(declaration)
    if (kind, stars) == ("bool", ""):
        return f"[MarshalAs(UnmanagedType.U1)] bool {name}"
    if length:
        return f"{VECTORS.get((kind, length)) or type_of(kind, stars)}* {name}"
    return f"{type_of(kind, stars)} {name}"


def signature(head: str, parameters: str) -> str:
    listed = "" if parameters == "void" else ", ".join(map(parameter, parameters.split(",")))
    kind, stars, name, _ = parse(head)
    return f"{'bool' if kind + stars == 'bool' else type_of(kind, stars)} {name}({listed});"


class Bindings:
    def __init__(self) -> None:
        self.types: list[str] = []
        self.statics: list[str] = []
        self.constants: dict[str, int] = {}

    def add_enum(self, name: str, body: str) -> None:
        """Members hold these as int32_t, so all but yure_result are plain constants."""
        value = -1
        values: dict[str, int] = {}
        for item in filter(None, body.replace(" ", "").split(",")):
            constant, _, given = item.partition("=")
            value = values[constant] = int(given) if given else value + 1
        self.constants |= values
        lines = [f"{constant} = {number}" for constant, number in values.items()]
        if name == "yure_result":
            self.add_type(f"enum {name}", [f"{line}," for line in lines])
        else:
            self.statics += [f"public const int {line};" for line in lines]

    def fields(self, declaration: str) -> list[str]:
        kind, stars, name, length = parse(declaration)
        if not length or (kind, length) in VECTORS:
            return [f"public {VECTORS.get((kind, length)) or type_of(kind, stars)} {name};"]
        count = self.constants.get(length) or int(length)
        if kind in TYPES and not stars:
            return [f"public fixed {TYPES[kind]} {name}[{count}];"]
        return [f"public {type_of(kind, stars)} {name}_{i};" for i in range(count)]

    def add_struct(self, name: str, body: str) -> None:
        lines: list[str] = []
        for declaration in filter(str.strip, body.split(";")):
            first, *others = re.sub(r".*\(\*(\w+)\).*", r"yure_fn \1", declaration).split(",")
            for each in [first, *(f"{parse(first)[0]}{other}" for other in others)]:
                lines += self.fields(each)
        self.add_type(f"unsafe struct {name}", lines)

    def add_type(self, title: str, lines: list[str]) -> None:
        self.types += [f"public {title}", "{", *(f"    {line}" for line in lines), "}", ""]

    def add_statement(self, statement: str) -> None:
        if found := re.fullmatch(r"(?:typedef )?enum ?(\w*) ?\{(.*)\} ?\w*", statement):
            self.add_enum(found[1], found[2])
        elif found := re.fullmatch(r"typedef struct (\w+) (?:\{(.*)\} )?\1", statement):
            self.add_struct(found[1], found[2] or "")
        elif found := re.fullmatch(r"typedef (.*)\((.*)\)", statement):
            self.types.append(f"[UnmanagedFunctionPointer({CDECL})]")
            self.types += [f"public unsafe delegate {signature(found[1], found[2])}", ""]
        elif found := re.fullmatch(r"YURE_API (.*)\((.*)\)", statement):
            if parse(found[1])[2] == LEFT_OUT:
                return
            self.statics.append(f"[DllImport(Library.Name, CallingConvention = {CDECL})]")
            if found[1].startswith("bool "):
                self.statics.append("[return: MarshalAs(UnmanagedType.U1)]")
            self.statics.append(f"public static extern {signature(found[1], found[2])}")
        elif statement != "typedef uint32_t yure_handle":
            sys.exit(f"error: tools/dotnet/generate.py cannot read '{statement}'")

    def add_header(self, text: str) -> None:
        text = re.sub(r"//.*", "", text)
        for name, number in re.findall(r"(?m)^#define (\w+) \(?(-?\d\w*)\)?$", text):
            kind = "float" if number.endswith("F") else "int"
            self.statics.append(f"public const {kind} {name} = {number};")
        text = re.sub(r"(?m)^#(.*\\\n)*.*|^static inline (.*\n)*?\}$|\bconst\b", "", text)
        for statement in re.findall(r"((?:[^;{]|\{[^}]*\})+);", text):
            self.add_statement(re.sub(r"(?<=[*(]) ", "", " ".join(statement.split())))


def in_include_order(path: Path, texts: dict[Path, str]) -> dict[Path, str]:
    if path not in texts:
        text = path.read_text(encoding="utf-8")
        for name in re.findall(r'#include "(.*)"', text):
            in_include_order(path.parent / name, texts)
        texts[path] = text
    return texts


def main(folder: Path) -> None:
    bindings = Bindings()
    texts = in_include_order(folder / "config.h", in_include_order(folder / "yure.h", {}))
    for text in texts.values():
        bindings.add_header(text)
    bindings.add_type("static unsafe class Native", bindings.statics)
    print(HEAD, *(f"    {line}".rstrip() for line in bindings.types[:-1]), "}", sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
