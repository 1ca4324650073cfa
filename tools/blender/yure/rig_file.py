"""An armature keeps its rig as the text of a rig file, so nothing is lost on the way in or out."""

from __future__ import annotations

import json
import math
import statistics
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Callable, Iterator

from bpy.types import Object

from .bridge import YureError, call, library
from .fields import FIELDS
from .settings import is_editable
from .skeleton import Skeleton

Item = dict[str, Any]

# Keys whose values are words of the format, though a bone may be called the same.
WORDS = {"preset", "compliance", "directions", "interpolation"}
WORDS.update(each.name.split(".")[-1] for part in FIELDS.values() for each in part if each.choices)


def tidy(text: bytes, name: str = "") -> str:
    return call(library.bridge_tidy, name.encode() or None, text, len(text))[1][0]


@lru_cache(maxsize=8)
def _parse(text: str) -> Item:
    try:
        return dict(json.loads(tidy(text.encode())))
    except (YureError, TypeError, ValueError):  # Only a script can store such a text.
        return {}


def read(armature: Object) -> Item:
    """Not to be changed: see `editing`."""
    return _parse(armature.yure.rig)


def store(armature: Object, rig: Item) -> None:
    armature.yure.rig = tidy(json.dumps(rig).encode())


@contextmanager
def editing(armature: Object) -> Iterator[Item]:
    rig = json.loads(json.dumps(read(armature)))
    yield rig
    store(armature, rig)


@lru_cache(maxsize=16)
def values(skeleton: Skeleton, text: str, part: str, index: int) -> dict[str, list[float]]:
    """An item's settings as the library reads them. Empty if it cannot."""
    try:
        _, said = call(library.bridge_values, skeleton.pointer, text.encode(), part.encode(), index)
    except YureError:
        return {}
    return dict(json.loads(said[0]))


def holder(item: Item, key: str) -> tuple[Item, str]:
    """The object that has a dotted key, if any, and the key's last part."""
    group, _, last = key.rpartition(".")
    inner = item.get(group) if group else item
    return inner if isinstance(inner, dict) else {}, last


def name_of(item: Item) -> str:
    """As the rig refers to a chain or a collider."""
    first = item.get("roots") or [joint["bone"] for joint in item.get("joints", [])] or [""]
    return str(item.get("name", first[0]))


# Adding and removing


def free_name(name: str, items: list[Item]) -> str:
    taken = {name_of(each) for each in items}
    numbered = (f"{name}.{number:03}" for number in range(1, len(taken) + 1))
    return next(each for each in (name, *numbered) if each not in taken)


def merge(rig: Item, more: Item) -> None:
    """Adds another rig's chains and links, and the colliders that this one has no namesake of."""
    if not math.isclose(
        rig.get("units_per_meter", 1), more.get("units_per_meter", 1), rel_tol=0.01
    ):
        units = more.get("units_per_meter", 1)
        raise YureError(
            f"The rig is not in this armature's units, of which {units:g} make a metre."
        )
    colliders, chains = rig.setdefault("colliders", []), rig.setdefault("chains", [])
    taken = {each["name"] for each in colliders if "name" in each}
    colliders += [each for each in more.get("colliders", []) if each.get("name") not in taken]
    names = {}
    for chain in more["chains"]:
        name = name_of(chain)
        names[name] = chain["name"] = free_name(name, chains)
        chains.append(chain)
    for chain in more["chains"]:
        if "over" in chain:
            chain["over"] = [names.get(each, each) for each in chain["over"]]
    for link in more.get("links", []):
        if isinstance(link.get("ring"), str):
            link["ring"] = names[link["ring"]]
        rig.setdefault("links", []).append(link)


def remove(rig: Item, part: str, index: int, bones: set[str]) -> None:
    """Also removes what refers to the item, or to `bones`, which stop swaying with it."""
    name = name_of(rig[part].pop(index))
    gone: set[str | int] = {index} if name in map(name_of, rig[part]) else {index, name}

    def renumbered(reference: str | int) -> str | int:
        return reference - 1 if isinstance(reference, int) and reference > index else reference

    key = {"chains": "over", "colliders": "colliders"}.get(part)
    for chain in rig.get("chains", []):
        if key in chain:
            chain[key] = [renumbered(each) for each in chain[key] if each not in gone]
    if part != "chains":
        return
    for list_name, key in ("links", "ring"), ("links", "bones"), ("presets", "chain"):
        for item in list(rig.get(list_name, [])):
            value = item.get(key)
            if bones.intersection(value) if isinstance(value, list) else value in gone:
                rig[list_name].remove(item)
            elif isinstance(value, int):
                item[key] = renumbered(value)


# Following the armature


def _times(value: Any, factor: float) -> Any:
    if isinstance(value, list):
        return [each * factor for each in value]
    return value * factor if value > 0 else value  # A negative length is a code.


def _scale_curve(keys: list[Any], along: float, up: float) -> None:
    factors = {"at": along, "value": up, "arrive": up / along, "leave": up / along}
    for key in keys:
        if isinstance(key, dict):
            key.update({part: key[part] * factors[part] for part in factors.keys() & key.keys()})
        else:
            key[:] = key[0] * along, key[1] * up


def rescale(rig: Item, factor: float) -> None:
    """The same rig for a skeleton whose numbers are `factor` times as large."""
    if factor == 1:
        return
    rig["units_per_meter"] = rig.get("units_per_meter", 1) * factor
    joints = [joint for chain in rig.get("chains", []) for joint in chain.get("joints", [])]
    items = {
        **rig,
        "rig": [rig],
        "joints": joints,
        "chains": rig.get("chains", []) + rig.get("presets", []),
    }
    for part, fields in FIELDS.items():
        for item in items.get(part, []):
            for owner, key in (holder(item, each.name) for each in fields if each.is_length):
                if key in owner:
                    owner[key] = _times(owner[key], factor)
    for force in rig.get("forces", []):
        for keys in force.get("curves", {}).values():
            _scale_curve(keys, 1, factor)
    for sync in rig.get("syncs", []):
        _scale_curve(sync.get("distance_curve", []), factor, 1)


def _renamed(value: Any, rename: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {
            key: each if key in WORDS else _renamed(each, rename) for key, each in value.items()
        }
    if isinstance(value, list):
        return [_renamed(each, rename) for each in value]
    return rename(value) if isinstance(value, str) else value


def respell(armature: Object, skeleton: Skeleton) -> None:
    """Gives the rig the bones' own names, which one that was saved in Godot lacks."""

    def spelt(name: str) -> str:
        own = call(library.bridge_spell, skeleton.pointer, name.encode())[1][0]
        return own if own in armature.data.bones else name

    rig = _renamed(read(armature), spelt)
    if rig != read(armature):
        store(armature, rig)


def _follow(armature: Object, before: list[list[Any]], now: list[list[Any]]) -> None:
    (old_names, old_parents, old_lengths), (names, parents, lengths) = zip(*before), zip(*now)
    if old_parents != parents:
        return
    renamed = {old: new for old, new in zip(old_names, names) if old not in names}
    if renamed and old_lengths == lengths:
        store(armature, _renamed(read(armature), lambda name: renamed.get(name, name)))
    ratios = [new / old for old, new in zip(old_lengths, lengths) if old]
    if len(ratios) > 1 and not math.isclose(ratios[0], 1, rel_tol=1e-3):
        if math.isclose(min(ratios), max(ratios), rel_tol=1e-2):
            with editing(armature) as rig:
                rescale(rig, float(f"{statistics.median(ratios):.5g}"))


def follow_skeleton(armature: Object, skeleton: Skeleton) -> None:
    """Keeps the rig true when bones are renamed, or the object's scale is applied.

    The bones that it was for are saved beside it, so that undo cannot part the two.
    """
    now = [[bone.name, bone.parent, bone.length] for bone in skeleton.bones]
    text, before = json.dumps(now), armature.yure.rig_bones
    if text != before and is_editable(armature):
        if before and now and read(armature):
            _follow(armature, json.loads(before), now)
        armature.yure.rig_bones = text if now else ""
