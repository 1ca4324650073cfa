"""Adding to a rig's lists, and removing from them."""

from __future__ import annotations

from bpy.props import EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Object, Operator

from . import editor, rig_file
from .bridge import YureError
from .classes import registered
from .fields import CHAIN_PRESETS, FIELDS, WIND_PRESETS
from .operators import ArmatureOperator, selected_bones
from .rig_file import Item
from .skeleton import Skeleton

SHAPES = next(field.choices for field in FIELDS["colliders"] if field.name == "shape")


def _menu(words: list[str]) -> list[tuple[str, str, str]]:
    return [(word, editor.title(word), "") for word in words]


def _add(rig: Item, part: str, item: Item) -> None:
    rig.setdefault(part, []).append(item)
    editor.chosen[part] = len(rig[part]) - 1


def _selected_names(armature: Object) -> list[str]:
    skeleton = Skeleton(armature)
    return [skeleton.bones[index].name for index in selected_bones(armature, skeleton)]


@registered(preset=EnumProperty(name="Preset", items=_menu(CHAIN_PRESETS)))
class ApplyPreset(ArmatureOperator, Operator):
    """Tune the chain from a built-in starting point"""

    bl_idname, bl_label = "yure.apply_preset", "Preset"

    def run(self, context: Context, armature: Object) -> None:
        with rig_file.editing(armature) as rig:
            chain = editor.chosen_item(rig, "chains")
            chain["preset"] = self.preset
            for field in FIELDS["chains"]:
                if field.of_preset:
                    chain.pop(field.name, None)


@registered()
class ExcludeSelected(ArmatureOperator, Operator):
    """Leave the selected bones and those below them out of the chain, or take them in again"""

    bl_idname, bl_label = "yure.exclude_selected", "Exclude Selected"

    def run(self, context: Context, armature: Object) -> None:
        names = set(_selected_names(armature))
        with rig_file.editing(armature) as rig:
            chain = editor.chosen_item(rig, "chains")
            chain["excluded"] = sorted(
                names.symmetric_difference(chain.get("excluded", [])), key=str
            )


def referred_to(chain: Item, key: str, items: list[Item]) -> set[int]:
    """Which of the colliders a chain meets, or of the chains it lies over."""
    references = chain.get(key, range(len(items)) if key == "colliders" else [])
    return {
        at
        for at, item in enumerate(items)
        if at in references or rig_file.name_of(item) in references
    }


@registered(key=StringProperty(options={"HIDDEN"}), index=IntProperty(options={"HIDDEN"}))
class ToggleContact(ArmatureOperator, Operator):
    """Whether the chain stays out of this"""

    bl_idname, bl_label = "yure.toggle_contact", "Toggle Contact"

    def run(self, context: Context, armature: Object) -> None:
        with rig_file.editing(armature) as rig:
            chain = editor.chosen_item(rig, "chains")
            items = rig.get("chains" if self.key == "over" else "colliders", [])
            names = [rig_file.name_of(item) for item in items]
            met = sorted(referred_to(chain, self.key, items) ^ {self.index})
            chain[self.key] = [
                names[at] if names[at] and names.count(names[at]) == 1 else at for at in met
            ]


@registered(shape=EnumProperty(name="Shape", items=_menu(SHAPES)))
class AddCollider(ArmatureOperator, Operator):
    """Put a collider on each selected bone. A plane is the ground under the character"""

    bl_idname, bl_label = "yure.add_collider", "Add Collider"

    def _around(self, armature: Object, bone: str) -> Item:
        length = armature.data.bones[bone].length
        middle, radius = [0, length / 2, 0], length / 4
        sizes: dict[str, Item] = {
            "sphere": {"center": middle, "radius": 2 * radius},
            "capsule": {"to": [0, length, 0], "radius": radius},
            "box": {"center": middle, "half_extents": [radius, length / 2, radius]},
        }
        return {"name": bone, "bone": bone, "shape": self.shape, **sizes[self.shape]}

    def run(self, context: Context, armature: Object) -> None:
        if self.shape == "plane":
            added = [{"name": "ground", "shape": "plane", "normal": [0, 1, 0]}]
        else:
            added = [self._around(armature, bone) for bone in _selected_names(armature)]
        with rig_file.editing(armature) as rig:
            for collider in added:
                collider["name"] = rig_file.free_name(
                    str(collider["name"]), rig.get("colliders", [])
                )
                _add(rig, "colliders", collider)
                for chain in rig.get("chains", []):
                    chain.get("colliders", []).append(collider["name"])


LINK_KINDS = [
    ("ring", "Ring of This Chain", "Link the strands of the chosen chain to their neighbours"),
    ("bones", "Two Selected Bones", "Hold two swaying bones at their distance"),
]


@registered(kind=EnumProperty(name="Kind", items=LINK_KINDS))
class AddLink(ArmatureOperator, Operator):
    """Tie strands together, as cloth does"""

    bl_idname, bl_label = "yure.add_link", "Add Link"

    def run(self, context: Context, armature: Object) -> None:
        with rig_file.editing(armature) as rig:
            chain = editor.chosen_item(rig, "chains")
            ends = _selected_names(armature) if self.kind == "bones" else chain.get("roots", [])
            if len(ends) < 2 or (self.kind == "bones" and len(ends) > 2):
                raise YureError(
                    "A link needs two selected bones, and a ring a chain of several strands."
                )
            _add(rig, "links", {self.kind: ends})


@registered(preset=EnumProperty(name="Wind", items=_menu(WIND_PRESETS)))
class AddForce(ArmatureOperator, Operator):
    """Add a wind that goes with the rig into a game"""

    bl_idname, bl_label = "yure.add_force", "Add Force"

    def run(self, context: Context, armature: Object) -> None:
        with rig_file.editing(armature) as rig:
            _add(rig, "forces", {"preset": self.preset})


@registered(part=EnumProperty(items=_menu(list(editor.PARTS[1:])), options={"HIDDEN"}))
class Remove(ArmatureOperator, Operator):
    """Remove this from the rig"""

    bl_idname, bl_label = "yure.remove", "Remove"

    def run(self, context: Context, armature: Object) -> None:
        with rig_file.editing(armature) as rig:
            if not rig.get(self.part):
                raise YureError(f"The rig has no {self.part}.")
            roots = editor.chosen_item(rig, self.part).get("roots", [])
            bones = armature.data.bones
            below = [bones[str(root)].children_recursive for root in roots if str(root) in bones]
            names = {*roots, *(bone.name for each in below for bone in each)}
            rig_file.remove(rig, self.part, editor.chosen_index(rig, self.part), names)
        if not rig.get("chains"):
            armature.yure.rig = ""
