"""The sidebar's tab."""

from __future__ import annotations

import textwrap
from typing import Any

import bpy
from bpy.types import Context, Object, Panel, UILayout

from . import baked, editor, live, rig_file
from .classes import registered
from .fields import FIELDS, Field
from .list_operators import SHAPES, referred_to
from .operators import LINKED
from .settings import active_armature, is_editable

# The table lists a chain's weightiest settings first.
MAIN_FIELDS = 7
LINK_KEYS = "bones", "patterns", "ring"


def _paragraph(layout: UILayout, context: Context, text: str, icon: str) -> None:
    letter_width = 6.5 * context.preferences.system.ui_scale
    lines = textwrap.wrap(text, max(int(context.region.width / letter_width) - 11, 12))
    column = layout.box().column(align=True)
    for index, line in enumerate(lines):
        column.label(text=line, icon="BLANK1" if index else icon)


class Sidebar:
    bl_space_type, bl_region_type, bl_category = "VIEW_3D", "UI", "Yure"
    layout: UILayout


@registered()
class YURE_PT_sway(Sidebar, Panel):
    bl_label = "Sway"

    def draw(self, context: Context) -> None:
        layout, armature = self.layout, active_armature(context)
        if not armature:
            active = context.view_layer.objects.active
            is_instance = active and active.instance_collection
            return _paragraph(
                layout, context, LINKED if is_instance else "Select an armature.", "INFO"
            )
        if not is_editable(armature):
            _paragraph(layout, context, LINKED, "LINKED")
        if armature.yure.rig:
            self._draw_state(context, armature)
        column = layout.column(align=True)
        row = column.row(align=True)
        row.scale_y = 1 if armature.yure.rig else 2
        row.operator("yure.set_up", icon="PHYSICS")
        if armature.yure.rig:
            row.operator("yure.clear", text="", icon="TRASH")
        column.operator("yure.add_selected", icon="BONE_DATA")
        row = column.row(align=True)
        row.operator("yure.import_rig", text="Import", icon="IMPORT")
        row.operator("yure.export_rig", text="Export", icon="EXPORT")

    def _draw_state(self, context: Context, armature: Object) -> None:
        layout, settings = self.layout, armature.yure
        character = live.character_of(context.scene, armature)
        if bakes := baked.bakes_playing(armature):
            _paragraph(layout, context, f'Playing the bake "{bakes[0].name}".', "ACTION")
            layout.operator("yure.go_live", icon="LOOP_BACK")
        elif character.problem:
            _paragraph(layout, context, character.problem, "CANCEL")
        for note in character.notes:
            _paragraph(layout, context, note, "ERROR")
        row = layout.row(align=True)
        row.prop(settings, "live", toggle=True)
        row.prop(settings, "loop", toggle=True)
        column = layout.column(align=True)
        for name in ("influence", "wind") + ("start", "pre_roll") * (not settings.loop):
            column.prop(settings, name)
        row = layout.row(align=True)
        row.label(text="Show")
        row.prop(context.scene.yure, "show_colliders", toggle=True)
        row.prop(context.scene.yure, "show_chains", toggle=True)


class OfRig(Sidebar):
    """A panel for one part of the rig."""

    bl_options = {"DEFAULT_CLOSED"}
    bl_parent_id = ""
    part = "rig"

    @classmethod
    def poll(cls, context: Context) -> bool:
        armature = active_armature(context)
        return bool(armature and armature.yure.rig)

    def fields(self, item: rig_file.Item) -> list[Field]:
        return FIELDS[self.part]

    def draw_adding(self, row: UILayout) -> None:
        pass

    def draw_more(self, context: Context, rig: rig_file.Item) -> None:
        pass

    def draw(self, context: Context) -> None:
        armature: Any = active_armature(context)
        rig, group = rig_file.read(armature), getattr(context.scene.yure, self.part)
        items = editor.items_of(rig, self.part)
        if self.part != "rig" and not self.bl_parent_id:
            row = self.layout.row(align=True)
            if items:
                row.prop(group, "chosen", text="")
            self.draw_adding(row)
            if items:
                row.operator("yure.remove", text="", icon="REMOVE").part = self.part
        if not items:
            return
        column = self.layout.column()
        column.enabled = is_editable(armature)
        for field in self.fields(editor.chosen_item(rig, self.part)):
            if field.type == "bone":
                column.prop_search(group, editor.identifier(field), armature.data, "bones")
            elif field.choices:  # A menu beside its name would leave room for neither.
                column.label(text=editor.title(field.name) + ":")
                column.prop(group, editor.identifier(field), text="")
            else:
                column.prop(group, editor.identifier(field))
        self.draw_more(context, rig)


def _of_kind(part: str, kind: int) -> list[Field]:
    return [field for field in FIELDS[part] if not field.kinds or field.kinds >> kind & 1]


@registered()
class YURE_PT_bake(OfRig, Panel):
    bl_label = "Bake"
    bl_options: set[str] = set()

    def draw(self, context: Context) -> None:
        self.layout.operator("yure.bake", icon="KEYTYPE_KEYFRAME_VEC")
        if hasattr(bpy.types, "EXPORT_SCENE_OT_fbx") and baked.bakes_playing(
            active_armature(context)
        ):
            export = self.layout.operator("export_scene.fbx", text="Export FBX", icon="EXPORT")
            export.bake_anim_simplify_factor, export.add_leaf_bones = 0, False
            export.bake_anim_use_nla_strips = export.bake_anim_use_all_actions = False


@registered()
class YURE_PT_chains(OfRig, Panel):
    bl_label, part = "Chains", "chains"
    bl_options: set[str] = set()

    def fields(self, item: rig_file.Item) -> list[Field]:
        return FIELDS["chains"][:MAIN_FIELDS]

    def draw_adding(self, row: UILayout) -> None:
        row.operator_menu_enum("yure.apply_preset", "preset", text="", icon="PRESET")
        row.operator("yure.add_selected", text="", icon="ADD")


@registered()
class YURE_PT_chain_tip(OfRig, Panel):
    bl_label, part, bl_parent_id = "At the Tip", "chains", "YURE_PT_chains"

    def draw(self, context: Context) -> None:
        column = self.layout.column()
        column.enabled = is_editable(active_armature(context))
        for field in editor.CURVED:
            column.prop(context.scene.yure.chains, f"{field.name}_at_tip")


@registered()
class YURE_PT_chain_contact(OfRig, Panel):
    bl_label, part, bl_parent_id = "Stays Out Of", "chains", "YURE_PT_chains"

    def fields(self, item: rig_file.Item) -> list[Field]:
        return []

    def draw_more(self, context: Context, rig: rig_file.Item) -> None:
        chain = editor.chosen_item(rig, "chains")
        for key, part in ("colliders", "colliders"), ("over", "chains"):
            column, items = self.layout.column(align=True), editor.items_of(rig, part)
            met = referred_to(chain, key, items)
            for index, item in enumerate(items):
                if item is not chain:
                    text = editor.label(part, item)
                    toggle = column.operator("yure.toggle_contact", text=text, depress=index in met)
                    toggle.key, toggle.index = key, index


@registered()
class YURE_PT_chain_more(OfRig, Panel):
    bl_label, part, bl_parent_id = "More", "chains", "YURE_PT_chains"

    def fields(self, item: rig_file.Item) -> list[Field]:
        return FIELDS["chains"][MAIN_FIELDS:]

    def draw_more(self, context: Context, rig: rig_file.Item) -> None:
        self.layout.operator("yure.exclude_selected")
        for key in "roots", "excluded":
            if bones := editor.chosen_item(rig, "chains").get(key):
                text = f"{editor.title(key)}: {', '.join(map(str, bones))}"
                _paragraph(self.layout, context, text, "BONE_DATA")


@registered()
class YURE_PT_colliders(OfRig, Panel):
    bl_label, part = "Colliders", "colliders"

    def fields(self, item: rig_file.Item) -> list[Field]:
        return [
            each
            for each in _of_kind(self.part, SHAPES.index(item["shape"]))
            if each.name != "shape"
        ]

    def draw_adding(self, row: UILayout) -> None:
        row.operator_menu_enum("yure.add_collider", "shape", text="", icon="ADD")


@registered()
class YURE_PT_links(OfRig, Panel):
    bl_label, part = "Links", "links"

    def fields(self, item: rig_file.Item) -> list[Field]:
        return _of_kind(self.part, [key in item for key in LINK_KEYS].index(True))

    def draw_adding(self, row: UILayout) -> None:
        row.operator_menu_enum("yure.add_link", "kind", text="", icon="ADD")


@registered()
class YURE_PT_forces(OfRig, Panel):
    bl_label, part = "Forces", "forces"

    def draw_adding(self, row: UILayout) -> None:
        row.operator_menu_enum("yure.add_force", "preset", text="", icon="ADD")


@registered()
class YURE_PT_syncs(OfRig, Panel):
    bl_label, part = "Sync Bones", "syncs"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return OfRig.poll(context) and bool(rig_file.read(active_armature(context)).get("syncs"))


@registered()
class YURE_PT_solver(OfRig, Panel):
    bl_label = "Solver"
