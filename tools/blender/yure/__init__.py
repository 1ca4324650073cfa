"""Yure for Blender. See docs/blender.md."""

import bpy
from bpy.props import PointerProperty

from . import classes, editor, live, panels, settings, viewport  # noqa: F401 Panels add themselves.

bl_info = {
    "name": "Yure",
    "description": "Sway for hair, skirts and tails: live, baked, and as rig files for games",
    "location": "3D Viewport > Sidebar > Yure",
    "category": "Animation",
    "version": (0, 0, 0),  # The build fills it in.
    "blender": (3, 4, 0),
}


def register() -> None:
    classes.register()
    bpy.types.Object.yure = PointerProperty(type=settings.YureSettings, **settings.OVERRIDABLE)
    bpy.types.Scene.yure = PointerProperty(type=editor.YureEditor)
    live.register()
    viewport.register()


def unregister() -> None:
    viewport.unregister()
    live.unregister()
    del bpy.types.Scene.yure, bpy.types.Object.yure
    classes.unregister()
