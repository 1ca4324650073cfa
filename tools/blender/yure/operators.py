"""Setting up, files and baking. Each is one step of undo."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import Context, Event, Object, Operator
from bpy_extras.io_utils import ExportHelper, ImportHelper

from . import bake, baked, editor, fitting, live, rig_file
from .bridge import YureError
from .character import plain
from .classes import registered
from .settings import active_armature, is_editable
from .skeleton import Skeleton
from .stage import Stage
from .sway import Sway

MAX_FILE_BYTES = 16 << 20  # The library refuses one more.
LINKED = "This character is linked. Make an editable library override to change or bake its sway."


class ArmatureOperator:
    """Runs on the active armature, and reports a YureError."""

    bl_options = {"REGISTER", "UNDO"}
    needs_rig = True
    edits = True
    report: Any
    poll_message_set: Any

    @classmethod
    def poll(cls, context: Context) -> bool:
        armature = active_armature(context)
        if not armature:
            cls.poll_message_set("Select an armature")
        elif cls.edits and not is_editable(armature):
            cls.poll_message_set(LINKED)
        elif armature.mode == "EDIT":
            cls.poll_message_set("Leave Edit Mode")
        elif cls.needs_rig and not armature.yure.rig:
            cls.poll_message_set("Set up its sway first")
        else:
            return True
        return False

    def run(self, context: Context, armature: Object) -> None:
        raise NotImplementedError

    def execute(self, context: Context) -> set[str]:
        armature = active_armature(context)
        try:
            self.run(context, armature)
        except (YureError, OSError) as error:
            self.report({"ERROR"}, plain(str(error)))
            return {"CANCELLED"}
        live.refresh(context.scene, armature)
        character = live.character_of(context.scene, armature)
        for note in [character.problem] if character.problem else character.notes:
            self.report({"WARNING"}, note)
        return {"FINISHED"}


def selected_bones(armature: Object, skeleton: Skeleton) -> list[int]:
    """A selected control stands for the bone that follows it."""
    pose_bones = list(armature.pose.bones)
    # Selection moved from bones to pose bones in Blender 5.
    is_selected = [
        getattr(bone if hasattr(bone, "select") else bone.bone, "select") for bone in pose_bones
    ]
    found: dict[int, int] = {}
    for index, bone in enumerate(skeleton.bones):
        if is_selected[bone.handle] or is_selected[bone.pose_bone]:
            if bone.handle not in found or pose_bones[bone.pose_bone].bone.use_deform:
                found[bone.handle] = index
    if not found:
        raise YureError("Select the bones in Pose Mode first.")
    return sorted(found.values())


def _adopt(context: Context, armature: Object) -> None:
    """Readies the armature for a rig that is made for it as it is now."""
    armature.yure.rig_bones = ""
    if not armature.yure.rig:
        armature.yure.start = context.scene.frame_start
    armature.yure.live = True


@registered()
class SetUp(ArmatureOperator, Operator):
    """Find what sways, and fit chains and colliders to the character. Replaces its rig"""

    bl_idname, bl_label = "yure.set_up", "Set Up Sway"
    needs_rig = False

    def invoke(self, context: Context, event: Event) -> Any:
        if rig_file.read(active_armature(context)):
            return context.window_manager.invoke_confirm(self, event)
        return self.execute(context)

    def run(self, context: Context, armature: Object) -> None:
        skeleton = Skeleton(armature)
        try:
            rig, summary = fitting.fit(context.scene, armature, skeleton, [])
        except YureError as error:
            raise YureError(
                f"{error}. Select bones in Pose Mode, and use Sway Selected Bones."
            ) from error
        _adopt(context, armature)
        rig_file.store(armature, rig)
        self.report({"INFO"}, summary.strip())


@registered()
class AddSelected(ArmatureOperator, Operator):
    """Add chains from the topmost selected bones down, with colliders that fit"""

    bl_idname, bl_label = "yure.add_selected", "Sway Selected Bones"
    needs_rig = False

    def run(self, context: Context, armature: Object) -> None:
        skeleton = Skeleton(armature)
        selected = set(selected_bones(armature, skeleton))
        chains = rig_file.read(armature).get("chains", [])
        taken = {root for chain in chains for root in chain.get("roots", [])}
        roots = [at for at in sorted(selected) if selected.isdisjoint(skeleton.ancestors(at))]
        roots = [at for at in roots if skeleton.bones[at].name not in taken]
        if not roots:
            raise YureError("The selected bones sway already.")
        more, summary = fitting.fit(context.scene, armature, skeleton, roots)
        _adopt(context, armature)
        if chains:
            with rig_file.editing(armature) as rig:
                rig_file.merge(rig, more)
        else:
            rig_file.store(armature, more)
        editor.chosen["chains"] = len(chains)
        self.report({"INFO"}, summary.strip())


@registered()
class Clear(ArmatureOperator, Operator):
    """Remove the armature's rig. Its bakes stay"""

    bl_idname, bl_label = "yure.clear", "Remove Sway"

    def run(self, context: Context, armature: Object) -> None:
        armature.yure.rig = ""


JSON_FILES = StringProperty(default="*.json", options={"HIDDEN"})


@registered(filter_glob=JSON_FILES)
class ImportRig(ArmatureOperator, Operator, ImportHelper):
    """Replace the armature's rig with a rig file"""

    bl_idname, bl_label = "yure.import_rig", "Import Rig"
    needs_rig = False

    def run(self, context: Context, armature: Object) -> None:
        path = Path(bpy.path.abspath(self.filepath))
        with path.open("rb") as file:
            text = file.read(MAX_FILE_BYTES + 1)
        skeleton = Skeleton(armature)
        with Stage(context.scene, armature) as stage:
            Sway(skeleton, text, stage.moment(skeleton, context.scene.frame_start), path.name)
        _adopt(context, armature)
        armature.yure.rig = rig_file.tidy(text, path.name)
        rig_file.respell(armature, skeleton)


@registered(filter_glob=JSON_FILES)
class ExportRig(ArmatureOperator, Operator, ExportHelper):
    """Save the rig as a file, for a game or the yure tool"""

    bl_idname, bl_label = "yure.export_rig", "Export Rig"
    bl_options = {"REGISTER"}
    filename_ext = ".json"
    edits = False

    def run(self, context: Context, armature: Object) -> None:
        Path(bpy.path.abspath(self.filepath)).write_bytes(armature.yure.rig.encode())
        if armature.yure.live:
            self.report({"INFO"}, "Turn Live off to export the clips that a game will sway.")


TARGETS = [
    ("ACTION", "New Action", "A copy of the action with keys for the swaying bones, for export"),
    ("NLA", "NLA Track", "The swaying bones alone, on a new track over the others"),
    ("ALL", "All Actions", "A new action for each of the character's actions, over its own frames"),
]


@registered(
    target=EnumProperty(name="Into", items=TARGETS),
    whole_scene=BoolProperty(
        name="Whole Scene",
        description="Cover the scene's frames too, not only those from the first key to the last",
        default=True,
    ),
)
class Bake(ArmatureOperator, Operator):
    """Turn the sway into keys, in a new action"""

    bl_idname, bl_label = "yure.bake", "Bake"

    def draw(self, _: Context) -> None:
        self.layout.column().prop(self, "target", expand=True)
        if self.target != "ALL":
            self.layout.prop(self, "whole_scene")

    def invoke(self, context: Context, _: Event) -> Any:
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: Context, armature: Object) -> None:
        scene = context.scene
        if self.target == "ALL":
            actions = bake.bake_all(scene, armature)
        else:
            actions = [bake.bake_playing(scene, armature, self.target == "NLA", self.whole_scene)]
        self.report({"INFO"}, "Baked " + ", ".join(f'"{action.name}"' for action in actions))


@registered()
class GoLive(ArmatureOperator, Operator):
    """Play the original animation with live sway. The bake stays in the file"""

    bl_idname, bl_label = "yure.go_live", "Back to Live"

    def run(self, context: Context, armature: Object) -> None:
        baked.go_live(armature)
