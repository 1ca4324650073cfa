"""The handlers that keep every armature's sway on show."""

from __future__ import annotations

import time
from contextlib import suppress
from typing import Any, Callable

import bpy
from bpy.app.handlers import persistent
from bpy.types import Depsgraph, Object, Scene

from . import show, stage
from .bridge import YureError
from .character import Character
from .wind import winds_in

# In the interface, the animation is read again only once edits have paused for this long.
PAUSE_SECONDS = 0.25
TICK_SECONDS = 1 / 60

_characters: dict[tuple[int, int], Character] = {}
# Whether showing the sway to a render or an exporter has left marks for the viewport to find.
_has_own_marks = False
# Those that got their sway before the frame that Blender is evaluating.
_early: list[Object] = []


def character_of(scene: Scene, armature: Object) -> Character:
    key = scene.as_pointer(), armature.as_pointer()
    if key not in _characters:
        _characters[key] = Character(armature)
    return _characters[key]


def _cast() -> list[Object]:
    """Not only the scene's own objects, since it may have an instance of a linked collection."""
    return [each for each in bpy.data.objects if each.type == "ARMATURE" and each.yure.rig]


def _home(scene: Scene) -> Depsgraph:
    layer = bpy.context.view_layer if bpy.context.scene == scene else scene.view_layers[0]
    return layer.depsgraph


def _is_home(scene: Scene, depsgraph: Depsgraph) -> bool:
    return bool(depsgraph.mode != "RENDER" and depsgraph == _home(scene))


def _is_playing() -> bool:
    windows = bpy.context.window_manager.windows
    return any(
        each.screen.is_animation_playing and not each.screen.is_scrubbing for each in windows
    )


def _note_edits(scene: Scene, depsgraph: Depsgraph) -> set[int]:
    """Outdates each character that the graph's updates touch. Returns what has moved."""
    updates = list(depsgraph.updates) if depsgraph else []
    if not updates:
        return set()
    cast = {each.as_pointer(): each for each in _cast()}
    moved = {
        update.id.original.as_pointer()
        for update in updates
        if update.is_updated_geometry
        or update.is_updated_transform
        or isinstance(update.id, bpy.types.Action)
    }
    if _has_own_marks:
        moved -= cast.keys()
    winds = [each.as_pointer() for each in winds_in(scene)] if _characters else []
    for (of_scene, of_armature), character in list(_characters.items()):
        if of_armature not in cast:
            del _characters[of_scene, of_armature]
        elif moved & character.sources or (
            of_scene == scene.as_pointer() and winds != character.winds
        ):
            character.note_edit(cast[of_armature])
    return moved


def _show(scene: Scene, depsgraph: Depsgraph, armatures: list[Object], may_lag: bool) -> None:
    global _has_own_marks
    is_home = _is_home(scene, depsgraph)
    shown, is_marked = [], False
    for armature in armatures:
        if not armature.evaluated_get(depsgraph).is_evaluated:
            continue
        character = character_of(scene, armature)
        result = character.swings(scene, armature, may_lag)
        if result:
            shown.append((armature, *result))
        elif character.is_shown and is_home:
            show.mark(armature)
            is_marked = True
        character.is_shown = bool(result) if is_home else character.is_shown
    if shown and is_home and not scene.render.use_lock_interface and not scene.library:
        scene.render.use_lock_interface = True  # Blender's rule for handlers that move things.
    if shown or is_marked:
        show.show(depsgraph, is_home, shown)
    _has_own_marks = not is_home and (bool(shown) or _has_own_marks)


def _show_now(scene: Scene) -> None:
    with stage.busy():
        bpy.context.view_layer.update()
    _show(scene, _home(scene), _cast(), may_lag=False)


def refresh(scene: Scene, armature: Object) -> None:
    """Shows an operator's change at once."""
    character = character_of(scene, armature)
    character.stop_posing()
    character.note_edit(armature)
    _show_now(scene)


def _tick() -> float | None:
    """Runs posing on, and catches up with edits once they pause."""
    if bpy.app.is_job_running("RENDER"):
        return PAUSE_SECONDS
    scene, due, is_waiting = bpy.context.scene, [], False
    for armature in _cast():
        character = _characters.get((scene.as_pointer(), armature.as_pointer()))
        if not character or armature.mode == "EDIT":
            continue
        posing = character.posing
        if posing:
            due.append(armature)
            try:
                character.posing = posing if posing.tick() else None
            except YureError:
                character.posing = None
        if character.edited_at is not None:
            has_paused = time.monotonic() - character.edited_at > PAUSE_SECONDS
            if has_paused and (not posing or posing.has_settled):
                character.timeline = character.edited_at = None
                due += [] if posing else [armature]
        is_waiting |= bool(character.posing) or character.edited_at is not None
    if due:
        _show(scene, _home(scene), due, may_lag=True)
        for window in bpy.context.window_manager.windows:
            for area in window.screen.areas:
                if area.type == "VIEW_3D":
                    area.tag_redraw()
    return TICK_SECONDS if is_waiting else None


def _put_back(*_: Any) -> None:
    if not stage.is_busy():
        show.put_back()


def _may_lag() -> bool:
    """Playback leaves it to the timer to catch up with edits, so that a slider stays quick."""
    is_waiting = bpy.app.timers.is_registered(_tick) and not bpy.app.is_job_running("RENDER")
    return bool(is_waiting and _is_playing())


def _before_frame(scene: Scene, *_: Any) -> None:
    """Sway that no key will overwrite goes on now, which saves evaluating the character twice."""
    if stage.is_busy():
        return
    show.put_back()
    # A script may edit and then change the frame, after which everything looks edited.
    _note_edits(scene, _home(scene))
    early = []
    for armature in _cast():
        character = character_of(scene, armature)
        character.stop_posing()
        if character.is_shown and not character.has_keyed_chains():
            result = character.swings(scene, armature, _may_lag())
            if result and not character.has_keyed_chains():  # That may have taken in an edit.
                early.append((armature, *result))
    _early[:] = [each[0] for each in early]
    for each in early:
        show.put_on(*each)


def _after_frame(scene: Scene, depsgraph: Depsgraph) -> None:
    global _has_own_marks
    if stage.is_busy():
        return
    show.put_back()
    _has_own_marks |= bool(_early)
    late = [each for each in _cast() if each not in _early]
    for armature in late if _is_home(scene, depsgraph) else []:
        character_of(scene, armature).take_frame(scene, armature, armature.evaluated_get(depsgraph))
    _show(scene, depsgraph, late, _may_lag())
    _early.clear()


def _after_update(scene: Scene, depsgraph: Depsgraph) -> None:
    if stage.is_busy() or not _is_home(scene, depsgraph):
        return
    moved = _note_edits(scene, depsgraph)
    updated = {update.id.original for update in depsgraph.updates}
    cast = [
        each
        for each in _cast()
        if each in updated or character_of(scene, each).is_behind(scene, each)
    ]
    has_interface = not bpy.app.background
    for armature in cast:
        if has_interface and armature.as_pointer() in moved and not _is_playing():
            with suppress(YureError):  # Showing it finds the same, and keeps the message.
                character_of(scene, armature).feel_pose(
                    scene, armature, show.without_sway(armature, depsgraph)
                )
    _show(scene, depsgraph, cast, may_lag=has_interface)
    if cast and has_interface and not bpy.app.timers.is_registered(_tick):
        bpy.app.timers.register(_tick)


def _before_render(scene: Scene, *_: Any) -> None:
    """Reads the animation now, so that motion blur sets no stage in the middle of a frame."""
    show.put_back()
    for armature in _cast():
        character = character_of(scene, armature)
        if armature.name in scene.objects and character.is_live(armature):
            with suppress(YureError):
                character.current(scene, armature).at(scene, armature, scene.frame_current + 2)


def _start_over(*_: Any) -> None:
    """After loading or undo, all that was known may be of other data."""
    _characters.clear()
    for armature in _cast():
        character_of(bpy.context.scene, armature)
        show.mark(armature)


def _after_load(*_: Any) -> None:
    """Blender calls no handler for its first evaluation of a file."""
    _start_over()
    if _characters:
        _show_now(bpy.context.scene)


HANDLERS: dict[str, Callable[..., None]] = {
    "frame_change_pre": _before_frame,
    "frame_change_post": _after_frame,
    "depsgraph_update_post": _after_update,
    "render_pre": _before_render,
    "load_post": _after_load,
    **dict.fromkeys(("undo_post", "redo_post"), _start_over),
    **dict.fromkeys(("render_post", "render_cancel", "depsgraph_update_pre"), _put_back),
    **dict.fromkeys(("save_pre", "load_pre", "undo_pre", "redo_pre"), _put_back),
}


def register() -> None:
    for event, handler in HANDLERS.items():
        getattr(bpy.app.handlers, event).append(persistent(handler))


def unregister() -> None:
    for event, handler in HANDLERS.items():
        getattr(bpy.app.handlers, event).remove(handler)
    if bpy.app.timers.is_registered(_tick):
        bpy.app.timers.unregister(_tick)
    show.put_back()
    for armature in _cast():
        show.mark(armature)
    _characters.clear()
