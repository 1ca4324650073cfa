"""Works the add-on with the mouse in a real window."""

import json
import os
import sys
import time
import traceback
from pathlib import Path

import bpy
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Euler, Vector

sys.path.insert(0, str(Path(__file__).parent))

import support as s  # noqa: E402

raised = []
sys.excepthook = lambda *error: (raised.append(error[1]), sys.__excepthook__(*error))


def view():
    window = bpy.context.window_manager.windows[0]
    area = next(each for each in window.screen.areas if each.type == "VIEW_3D")
    return window, area, next(each for each in area.regions if each.type == "WINDOW")


def in_view():
    window, area, region = view()
    return bpy.context.temp_override(window=window, area=area, region=region)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never came about"
        yield


def send(kind, value, at=Vector((0, 0, 0)), **keys):
    window, area, region = view()
    x, y = location_3d_to_region_2d(region, area.spaces.active.region_3d, at)
    window.event_simulate(kind, value, x=int(region.x + x), y=int(region.y + y), **keys)
    yield from range(3)


def open_all_panels():
    """Blender has no call that picks a tab, so they move to the one that is showing."""
    panels = [
        each for each in vars(sys.modules["yure"].panels).values() if hasattr(each, "bl_label")
    ]
    for panel in reversed(panels):
        bpy.utils.unregister_class(panel)
    for panel in panels:
        panel.bl_category, panel.bl_options = "Item", set()
        bpy.utils.register_class(panel)
    view()[1].spaces.active.show_region_ui = True
    bpy.context.preferences.view.show_tooltips = False


def drag_a_collider():
    dancer = bpy.data.objects["Dancer"]
    before = dancer.yure.rig
    start = dancer.pose.bones["leg"].matrix @ Vector((0, 0.5, 0))
    end = start + Vector((0, 0.2, 0))
    for event in ("MOUSEMOVE", "NOTHING", start), ("LEFTMOUSE", "PRESS", start):
        yield from send(*event)
    for share in 0.2, 0.6, 1:
        yield from send("MOUSEMOVE", "NOTHING", start.lerp(end, share))
    yield from send("LEFTMOUSE", "RELEASE", end)
    centre = Vector(json.loads(dancer.yure.rig)["colliders"][-1]["center"])
    assert (dancer.pose.bones["leg"].matrix @ centre - end).length < 0.02, centre
    yield from send("Z", "PRESS", end, ctrl=True)
    assert bpy.data.objects["Dancer"].yure.rig == before, "undo left the collider"


def swing_while_posing():
    dancer = bpy.data.objects["Dancer"]

    def tail():
        first, *_, last = s.heads(dancer)
        return last - first

    sys.modules["yure"].posing.SETTLING_SECONDS = 0.6
    still = tail()
    for _ in range(3):
        dancer.pose.bones["hips"].location.x += 0.1
        yield
    yield from wait_until(lambda: (tail() - still).length > 5 * s.MM)
    yield from wait_until(lambda: not s.character(dancer).posing)
    assert (tail() - still).length < 0.01 * s.MM, "it did not return to the frame's own sway"


def play_and_render():
    dancer, scene, seen = bpy.data.objects["Dancer"], bpy.context.scene, {}
    with in_view():
        bpy.ops.screen.animation_play()
    for _ in wait_until(lambda: len(seen) > 5):
        yield
        seen[scene.frame_current] = s.heads(dancer)
    with in_view():
        bpy.ops.screen.animation_cancel()
    assert s.apart(dict(list(seen.items())[1:]), s.play_afresh(dancer)) == 0, "playing differs"

    from test_live import Watcher

    scene.camera, scene.render.engine = s.add_object("Camera", bpy.data.cameras.new("")), "WATCHER"
    scene.render.resolution_x = scene.render.resolution_y = 4
    scene.render.filepath = str(s.TOP / "build/blender/home/frame")
    scene.frame_start, scene.frame_end = 14, 16
    bpy.context.preferences.view.render_display_type = "NONE"
    s.key_chain(dancer)
    with in_view():
        bpy.ops.render.render("INVOKE_DEFAULT", animation=True)
    yield from wait_until(lambda: len(Watcher.seen) == 9 and not bpy.app.is_job_running("RENDER"))
    assert s.apart(Watcher.seen, s.play_afresh(dancer, Watcher.seen)) < 0.001 * s.MM


def steps():
    s.install(sys.argv[-1])
    yield from send("ESC", "PRESS")  # The splash screen.
    with in_view():
        bpy.data.batch_remove(bpy.data.objects)
        bpy.context.scene.frame_start, bpy.context.scene.frame_end = 0, s.LAST
        dancer = s.dancer(rig=None)
        s.select(dancer, "tail_0")
        bpy.ops.yure.add_selected()
        s.select(dancer, "leg")
        bpy.ops.yure.add_collider(shape="sphere")
        bpy.ops.yure.add_force()
        bpy.context.scene.yure.show_chains = True
        bpy.context.scene.frame_set(10)
        bpy.ops.ed.undo_push()
    camera = view()[1].spaces.active.region_3d
    camera.view_rotation = Euler((1.5708, 0, 1.5708)).to_quaternion()
    camera.view_location, camera.view_distance = (0, 0.2, 0.8), 3
    bpy.context.preferences.system.viewport_aa = "OFF"  # These are most of the time, in software.
    view()[1].spaces.active.overlay.show_floor = False
    open_all_panels()
    yield from range(5)
    yield from drag_a_collider()
    view()[1].spaces.active.show_region_ui = False
    yield from swing_while_posing()
    yield from play_and_render()
    assert not raised, raised


def run(steps):
    def advance():
        try:
            next(steps)
            return 0.02
        except StopIteration:
            os._exit(0)
        except Exception:
            traceback.print_exc()
            os._exit(1)

    bpy.context.preferences.view.show_splash = False
    bpy.app.timers.register(advance, first_interval=0.5, persistent=True)


if __name__ == "__main__":
    run(steps())
