"""Shows swings on armatures, and leaves the artist's channels as they were.

Blender evaluates a copy of each object. So the sway is written to the object, copied, and taken off
again. Like a constraint's work, it is then in the bones' matrices alone, and keying, undo and
saving never see it.
"""

from __future__ import annotations

from functools import partial
from typing import Any, Callable, Iterable

from bpy.types import Depsgraph, Object, PoseBone

from . import animation
from .settings import is_editable
from .skeleton import zeros
from .stage import busy
from .sway import CHANNELS, Channels, Sway

_to_put_back: list[Callable[[], None]] = []
_known_setters: dict[tuple[int, str], tuple[list[PoseBone], list[Callable[[Any], None]]]] = {}


def read_channels(armature: Object, names: Iterable[str]) -> Channels:
    bones = armature.pose.bones
    count = len(bones)
    channels = {name: zeros(CHANNELS[name] * count) for name in names}
    for name, values in channels.items():
        bones.foreach_get(name, values)
    return channels


def _setters(armature: Object, name: str) -> list[Callable[[Any], None]]:
    """One for each bone's channel. They point into the bones, so those must still be the same."""
    key, bones = (armature.as_pointer(), name), armature.pose.bones.values()
    if key not in _known_setters or _known_setters[key][0] != bones:
        _known_setters[key] = bones, [bone.path_resolve(name, False).foreach_set for bone in bones]
    return _known_setters[key][1]


def _write_quietly(armature: Object, channels: Channels, only: list[int] | None = None) -> None:
    """Bone by bone, which Blender neither takes for an edit nor refuses on a linked object."""
    for name, values in channels.items():
        width, setters = CHANNELS[name], _setters(armature, name)
        for at in range(len(setters)) if only is None else only:
            setters[at](values[at * width : at * width + width])


def _write(armature: Object, channels: Channels) -> None:
    if not is_editable(armature):
        return _write_quietly(armature, channels)
    for name, values in channels.items():
        armature.pose.bones.foreach_set(name, values)


def mark(armature: Object) -> None:
    """Has Blender copy the armature and pose it again."""
    armature.update_tag(refresh={"OBJECT"})


def put_back() -> None:
    while _to_put_back:
        _to_put_back.pop()()


def _value(owner: Object, path: str) -> Any:
    value = owner.path_resolve(path)
    return tuple(value) if hasattr(value, "__getitem__") and not isinstance(value, str) else value


def _set_value(owner: Object, path: str, value: Any) -> None:
    if path.endswith('"]'):
        holder, _, name = path[:-2].rpartition('["')
        (owner.path_resolve(holder) if holder else owner)[name] = value
    else:
        holder, _, name = path.rpartition(".")
        setattr(owner.path_resolve(holder) if holder else owner, name, value)


def _lend_animation(armature: Object, posed: Object) -> Channels:
    """A render animates only its own copy, and Blender does not animate the new copy that the sway
    asks for. So the object gets the frame's values for a while. Returns the bones' channels."""
    drivers = armature.animation_data.drivers if armature.animation_data else []
    for path in animation.keyed_paths(armature) | {each.data_path for each in drivers}:
        if animation.bone_of_path(path, channels_only=True):
            continue
        try:
            own, animated = _value(armature, path), _value(posed, path)
        except ValueError:  # The curve is of something that has since been deleted.
            continue
        if own != animated:
            _to_put_back.append(partial(_set_value, armature, path, own))
            _set_value(armature, path, animated)
    return read_channels(posed, CHANNELS)


def put_on(armature: Object, sway: Sway, swings: bytes) -> None:
    """Adds the sway to the channels that the object has, until `put_back`."""
    own = read_channels(armature, sway.channels)
    swayed = sway.apply(swings, own)
    changed = {name: own[name] for name in swayed}
    _to_put_back.append(partial(_write_quietly, armature, changed, sway.handles))
    _write(armature, swayed)
    mark(armature)


def _put_on_for(depsgraph: Depsgraph, armature: Object, sway: Sway, swings: bytes) -> None:
    """The same for a graph that is not the viewport's, after it has animated its own copy."""
    posed = armature.evaluated_get(depsgraph)
    own, animated = read_channels(armature, CHANNELS), _lend_animation(armature, posed)
    # Its next frame must not be posed from the copy that has this sway.
    if depsgraph.mode == "RENDER":
        _to_put_back.append(partial(mark, armature))
    else:
        _to_put_back.append(partial(_write_quietly, posed, animated))
    _to_put_back.append(partial(_write_quietly, armature, own))
    _write(armature, {**animated, **sway.apply(swings, animated)})
    mark(armature)


def show(depsgraph: Depsgraph, is_home: bool, shown: list[tuple[Object, Sway, bytes]]) -> None:
    """`is_home` is for the viewport's graph, whose animation Blender writes back to the objects.

    A render must evaluate for itself, or it would miss what has changed since its last frame. So
    there the sway stays on until the next `put_back`.
    """
    for each in shown:
        if is_home:
            put_on(*each)
        else:
            _put_on_for(depsgraph, *each)
    if depsgraph.mode != "RENDER":
        try:
            with busy():
                depsgraph.update()
        finally:
            put_back()


def has_old_sway(armature: Object, posed: Object, names: Iterable[str] = CHANNELS) -> bool:
    """Whether the viewport's copy was posed with the last sway still on its channels."""
    return read_channels(posed, names) != read_channels(armature, names)


def without_sway(armature: Object, depsgraph: Depsgraph) -> Object:
    posed = armature.evaluated_get(depsgraph)
    if has_old_sway(armature, posed):
        mark(armature)
        with busy():
            depsgraph.update()
    return posed
