"""Joins each library's sources into one file, for tools/fuse.sh.

Headers come first, once each. Then comes each source file, with the kernels that it includes. A
private name that another file has too gains "_in_FILE", so each back end has kernels of its own.
"""

import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from subprocess import PIPE

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*([<"])(.+?)[>"].*\n', re.MULTILINE)
TOKEN = re.compile(
    r"""(?P<skipped>//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\.?\d[\w.]*
        |^[ \t]*\#[ \t]*(?:include|error|pragma)(?:\\\n|[^\n])*)
        |\w+|->|\#\#|[^\s\\]""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
DIRECTIVE = re.compile(r"^[ \t]*#(?:.*\\\n)*.*", re.MULTILINE)
DESIGNATOR = re.compile(r"(?:\s|\\|//.*\n)*\.(\w+) =")
DEPENDENCY = re.compile(r"cglm/|jsmn\.h")
PREFIXES = [*os.environ.get("CPATH", "").split(":"), "/usr/include", "/usr/local/include"]
RECORDS = ("struct", "union")

NOTICE = """
It includes parts of these libraries, under the same terms:
cglm, Copyright (c) 2015 Recep Aslantas
jsmn, Copyright (c) 2010 Serge Zaitsev
"""


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def tokens_of(text: str) -> list[re.Match[str]]:
    return [token for token in TOKEN.finditer(text) if not token["skipped"]]


def with_context(words: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Each word's index, and the open brackets around it. A type's body is named by its keyword."""
    stack: list[str] = []
    for i, word in enumerate(words):
        if word in (")", "]", "}"):
            stack.pop()
        yield i, stack
        if word == "{":
            keywords = (each for each in words[max(i - 2, 0) : i] if each in (*RECORDS, "enum"))
            stack.append(next(keywords, word))
        elif word in ("(", "["):
            stack.append(word)


@cache
def private_names(text: str) -> set[str]:
    """What a file declares outside its functions: statics, types and enumerators."""
    words = [token[0] for token in tokens_of(DIRECTIVE.sub("", text))] + [";", ";"]
    names: set[str] = set()
    is_private = is_value = False
    for i, stack in with_context(words[:-2]):
        before, word, after = words[i - 1 : i + 2] if i > 0 else (";", *words[:2])
        if not stack and (word == ";" or (word == "{" and before == ")")):
            is_private = is_value = False
        elif not stack:
            is_private |= word in ("static", "typedef", "YURE_INLINE")
            is_value = word == "=" or (is_value and word != ",")
        is_macro = word.isupper() and after == "("
        is_pointer = stack == ["("] and re.search(r"\(\*(const)?$", "".join(words[i - 3 : i]))
        is_declarator = not stack and after in "([=;," and words[i + 1 : i + 3] != ["(", "*"]
        if (
            (stack == ["enum"] and before in "{,")
            or (not stack and before in (*RECORDS, "enum") and after == "{")
            or (is_private and not is_value and not is_macro and (is_declarator or is_pointer))
        ):
            names.add(word)
    public = re.compile(r"yure_|YURE_|const$|__")
    return {name for name in names if name.isidentifier() and not public.match(name)}


def is_member_declared(words: list[str], i: int, stack: list[str]) -> bool:
    if stack[-1:] == ["("] and words[i - 2 : i] == ["(", "*"]:
        return len(stack) > 1 and stack[-2] in RECORDS
    return bool(stack) and stack[-1] in RECORDS and words[i + 1] in ";,["


def rename(text: str, names: set[str], suffix: str) -> str:
    """Adds the suffix to those names, but not to members that are spelt the same."""
    tokens = tokens_of(text)
    words = [token[0] for token in tokens] + [";"]
    parts: list[str] = []
    copied = 0
    for i, stack in with_context(words[:-1]):
        before, word = words[i - 1], words[i]
        is_member = before in (".", "->") or is_member_declared(words, i, stack)
        is_pasted = before == "##" and word[0] == "_" and any(n.endswith(word) for n in names)
        if is_pasted or (word in names and not is_member):
            parts += [text[copied : tokens[i].end()], suffix]
            copied = tokens[i].end()
    return "".join(parts) + text[copied:]


def member_lists(text: str) -> list[list[str]]:
    """The members of each struct, in order."""
    words = [token[0] for token in tokens_of(text)] + [";"]
    structs: list[list[str]] = []
    for i, stack in with_context(words[:-1]):
        if words[i] == "struct" and not stack and "{" in words[i + 1 : i + 3]:
            structs.append([])
        elif stack[:1] == ["struct"] and is_member_declared(words, i, stack):
            structs[-1].append(words[i])
    return structs


def sort_items(items: list[str], structs: list[list[str]]) -> list[str]:
    """Puts `.member = value` in the struct's order. The struct is known by its members alone."""
    names = [found[1] for item in items if (found := DESIGNATOR.match(item))]
    owners = [members for members in structs if len(names) > 1 and set(names) <= set(members)]
    orders = [sorted(names, key=members.index) for members in owners]
    if not orders or names in orders or not all(map(DESIGNATOR.match, items[: len(names)])):
        return items
    return [items[names.index(name)] for name in orders[0]] + items[len(names) :]


def sort_initialisers(text: str, structs: list[list[str]]) -> str:
    """C takes designated members in any order, and GCC's C++ only in the struct's."""
    if "#if" not in text and any(re.search(r" \.\w+ = ", line) for line in DIRECTIVE.findall(text)):
        text = expand_macros(text)  # A table, whose rows are put together by macros.
    lists = [[""]]
    copied = 0
    for token in tokens_of(text):
        lists[-1][-1] += text[copied : token.start()]
        copied = token.end()
        if token[0] == ",":
            lists[-1].append("")
            continue
        if token[0] in (")", "}"):
            items = ",".join(sort_items(lists.pop(), structs))
            lists[-1][-1] += items
        lists[-1][-1] += token[0]
        if token[0] in ("(", "{"):
            lists.append([""])
    return ",".join(lists[0]) + text[copied:]


def expand_macros(text: str) -> str:
    """Only those that the text itself defines."""
    command = ["cpp", "-P", "-C", "-undef", "-nostdinc"]
    hidden = text.replace("#include", "@include")
    result = subprocess.run(command, input=hidden, encoding="utf-8", stdout=PIPE, check=True)
    return result.stdout.replace("@include", "#include")


class Library:
    """Collects the headers of one fused file while its sources are read."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.headers: dict[Path, str] = {}
        self.dependencies: set[Path] = set()

    def expand(self, path: Path) -> str:
        return INCLUDE.sub(lambda line: self.include(path, line), read(path))

    def include(self, source: Path, line: re.Match[str]) -> str:
        """What stands in place of an #include."""
        bracket, name = line.groups()
        if name.startswith("yure/"):
            return f'#include "{name}"\n'
        if DEPENDENCY.match(name):
            return self.embed(find(name, [Path(prefix) for prefix in PREFIXES if prefix]))
        if bracket == "<":
            return line[0]
        path = find(name, [source.parent, self.root])
        if path in self.dependencies or source in self.dependencies:
            return self.embed(path)
        if path.suffix == ".inl":
            return self.expand(path)
        self.add_header(path)
        return ""

    def embed(self, path: Path) -> str:
        if path in self.dependencies:
            return ""
        self.dependencies.add(path)
        return self.expand(path) + "\n"

    def add_header(self, path: Path) -> None:
        if path not in self.headers:
            self.headers[path] = self.expand(path)  # Those that it includes get in first.


def enclose(path: Path, text: str, uses: Counter[str]) -> str:
    """One source file, with no name or macro that another could meet."""
    shared = {name for name in private_names(text) if uses[name] > 1}
    macros = dict.fromkeys(re.findall(r"^#define (\w+)", text, re.MULTILINE))
    ending = "".join(f"#undef {macro}\n" for macro in macros)
    return f"// ---- {path}\n\n{rename(text, shared, f'_in_{path.stem}')}{ending}"


def find(name: str, folders: list[Path]) -> Path:
    for folder in folders:
        if (folder / name).is_file():
            return (folder / name).resolve()
    sys.exit(f"error: cannot find {name}; install it, or add its folder to CPATH")


def fuse(root: Path, sources: Path, banner: str) -> str:
    library = Library(root)
    library.add_header(Path("runtime/base/strict_float.h").resolve())
    library.add_header(Path("tools/scripts/fuse_prelude.h").resolve())
    bodies = {path: library.expand(path) for path in sorted(sources.rglob("*.c"))}
    headers = "\n".join(library.headers.values())
    structs = member_lists(headers + "".join(map(read, Path("include/yure").glob("*.h"))))
    headers = sort_initialisers(headers, structs)
    for path, text in bodies.items():
        bodies[path] = sort_initialisers(text, member_lists(text) + structs)
    uses = Counter(name for text in [headers, *bodies.values()] for name in private_names(text))
    return "\n".join([banner, headers, *(enclose(*body, uses) for body in bodies.items())])


def main(folder: Path, version: str) -> None:
    licence = read(Path("LICENSE")) + NOTICE
    title = f"Yure {version}. tools/fuse.sh wrote this file from Yure's source: edit that instead."
    banner = "".join(f"// {line}".rstrip() + "\n" for line in [title, "", *licence.splitlines()])
    headers = [path for path in Path("include/yure").iterdir() if path.name != "fit.h"]
    files = {
        "yure.c": fuse(Path("runtime"), Path("runtime"), banner),
        "yure-config.c": fuse(Path("tools"), Path("tools/config"), banner),
        "yure/LICENSE": licence,
        **{f"yure/{path.name}": read(path) for path in headers},
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
