"""Registering classes with Blender."""

from __future__ import annotations

from typing import Any, Callable, TypeVar

import bpy

Class = TypeVar("Class", bound=type)

_classes: list[type] = []


def registered(**properties: Any) -> Callable[[Class], Class]:
    """Registers a class with the add-on. Blender takes its properties from its annotations, where a
    type checker would take them for types."""

    def add(cls: Class) -> Class:
        cls.__annotations__ = properties
        _classes.append(cls)
        return cls

    return add


def register() -> None:
    for cls in _classes:
        bpy.utils.register_class(cls)


def unregister() -> None:
    for cls in reversed(_classes):
        bpy.utils.unregister_class(cls)
