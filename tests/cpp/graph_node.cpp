// Plays the manual's graph node as an engine would, and tries the rest of yure.hpp.
#include "graph_node.hpp"

#include <cmath>
#include <cstdio>
#include <cstring>
#include <thread>

#define EXPECT(condition) expect(static_cast<bool>(condition), #condition, __LINE__)

namespace
{

int failures = 0;

void expect(bool holds, const char *what, int line)
{
    if (!holds) {
        std::fprintf(stderr, "graph_node.cpp:%d: expected %s\n", line, what);
        ++failures;
    }
}

yure::Source source_of(const char *name, const char *text)
{
    return {name, text, std::strlen(text)};
}

// A finger and the hair's last bone exist only at LOD 0, so compact indices shift at LOD 1.
enum { HEAD, FINGER, HAIR, MIDDLE = HAIR + 2, TIP = HAIR + 4, BONES };
const double SPAN = 10; // centimetres

std::vector<engine::MeshBone> make_mesh()
{
    std::vector<engine::MeshBone> mesh = {{"head", -1, {}, 1}, {"finger", HEAD, {}, 0}};
    for (int i = HAIR; i <= TIP; ++i) {
        mesh.push_back({"hair" + std::to_string(i - HAIR), i == HAIR ? HEAD : i - 1, {}, i < TIP});
        mesh.back().reference.translation[2] = -SPAN;
    }
    return mesh;
}

std::shared_ptr<const yure::Rig> make_rig()
{
    const auto rig = std::make_shared<yure::Rig>();
    const char *text = R"({"chains": [{"roots": ["hair0"], "gravity": [0, -9.8, 0]}]})";
    EXPECT(build_rig(make_mesh(), source_of("hair.rig.json", text), *rig));
    return rig;
}

struct Character {
    SwayNode node;
    engine::Actor actor;
    engine::RequiredBones required;
    std::vector<engine::BoneTransform> out;
    yure::Settings project;

    explicit Character(const std::shared_ptr<const yure::Rig> &rig)
    {
        EXPECT(node.create(rig, 1));
        node.initialise();
        set_lod(0);
        tick(0);
    }

    void set_lod(int lod)
    {
        required = {lod, {}};
        for (int bone = 0; bone < BONES; ++bone)
            if (make_mesh()[bone].last_lod >= lod)
                required.mesh_indices.push_back(bone);
        node.cache_bones(required);
    }

    void tick(double seconds, bool evaluates = true)
    {
        EXPECT(node.pre_update(actor, project));
        actor.blasts.clear();
        actor.world_offset[0] = 0;
        node.update(seconds);
        engine::ComponentPose pose(required.mesh_indices.size());
        for (size_t i = 0; i < pose.size(); ++i)
            pose[i].translation[2] = -SPAN * std::max(required.mesh_indices[i] - FINGER, 0);
        if (evaluates)
            EXPECT(node.evaluate(pose, out));
    }

    void play(int ticks)
    {
        for (int i = 0; i < ticks; ++i)
            tick(1 / 60.0);
    }

    double shown(int bone, int axis = 0) const
    {
        for (const engine::BoneTransform &each : out)
            if (required.mesh_indices[each.compact_index] == bone)
                return each.transform.translation[axis];
        return NAN;
    }
};

void hair_hangs_along_the_engines_down_and_blows_in_its_wind()
{
    Character c(make_rig());
    c.play(60);
    EXPECT(c.out.size() == 5 && std::fabs(c.shown(TIP, 1)) < 0.01);
    EXPECT(std::fabs(c.shown(TIP, 2) + 5 * SPAN) < 0.01);
    c.actor.wind[0] = 300;
    c.play(30);
    EXPECT(c.shown(TIP) > 5);
    c.node.initialise();
    c.tick(0);
    EXPECT(c.shown(TIP) == 0);
}

void a_change_of_lod_keeps_the_motion()
{
    const auto rig = make_rig();
    Character near(rig), far(rig);
    for (Character *c : {&near, &far}) {
        c->actor.blasts.push_back({{-50, 0, -30}, 200, 300});
        c->play(5);
    }
    far.set_lod(1);
    near.play(5);
    far.play(5);
    EXPECT(far.out.size() == 4 && far.out.front().compact_index == 1 && std::isnan(far.shown(TIP)));
    EXPECT(near.shown(MIDDLE) > 1 && std::fabs(near.shown(MIDDLE) - far.shown(MIDDLE)) < 1e-3);
}

void skipped_ticks_and_project_settings_reach_the_clock()
{
    Character c(make_rig());
    for (int tick = 1; tick <= 6; ++tick)
        c.tick(1 / 60.0, tick % 3 == 0);
    EXPECT(c.node.counters().total_steps == 6);
    EXPECT(yure::read_settings(source_of("Game.ini", "[Yure]\nMaxSubsteps=2\n"), c.project));
    c.tick(3 / 60.0);
    EXPECT(c.node.counters().steps == 2 && c.node.counters().hit_substep_cap);
}

void neither_a_teleport_nor_a_new_origin_is_felt()
{
    Character c(make_rig());
    c.play(5);
    c.actor.to_world.translation[0] += c.actor.world_offset[0] = 10;
    c.play(5);
    c.actor.to_world.translation[0] += 10;
    c.node.teleport();
    c.play(5);
    EXPECT(std::fabs(c.shown(TIP)) < 1e-3);
    c.actor.to_world.translation[0] += 10;
    c.play(2);
    EXPECT(std::fabs(c.shown(TIP)) > 0.1);
}

void workers_give_what_one_thread_does()
{
    const auto rig = make_rig();
    const auto sway = [&rig](double &result) {
        Character c(rig);
        c.actor.wind[0] = 300;
        c.play(200);
        result = c.shown(TIP);
    };
    double alone = 0, results[4] = {};
    sway(alone);
    std::vector<std::thread> workers;
    for (double &result : results)
        workers.emplace_back(sway, std::ref(result));
    for (std::thread &worker : workers)
        worker.join();
    EXPECT(alone > 5 && std::count(results, results + 4, alone) == 4);
}

void owners_move_and_refusals_say_why()
{
    yure::Rig unbuilt;
    const yure::Status status = build_rig(
        make_mesh(), source_of("a.json", R"({"chains": [{"roots": ["hare0"]}]})"), unbuilt);
    EXPECT(!status && !unbuilt && std::strstr(status.message(), "hair0"));

    yure::BoneDef bones[2];
    bones[1].parent = 0;
    bones[1].rest.translation[1] = -0.1F;
    const int32_t root = 0;
    yure::ChainDef chain;
    chain.name = "tail";
    chain.roots = &root;
    chain.root_count = 1;
    yure::RigDef def;
    def.bones = bones;
    def.bone_count = 2;
    def.chains = &chain;
    def.chain_count = 1;
    yure::Rig rig;
    yure::Node first;
    EXPECT(first.set_alpha(1).code() == YURE_ERROR_ARGUMENT);
    EXPECT(rig.create(def) && rig.find_chain("tail") == 0 && first.create(rig));
    yure::Node node = std::move(first);
    EXPECT(!first && !node.create(unbuilt) && node);

    yure_tuning tuning;
    yure_handle gust = 0;
    std::vector<char> scratch(node.scratch_size()), snapshot(node.snapshot_size());
    yure_transform pose[] = {bones[0].rest, bones[1].rest};
    yure::Frame frame;
    frame.delta_time = 1 / 30.0;
    EXPECT(node.get_tuning(0, tuning) && node.set_tuning(0, tuning) && node.apply_preset(nullptr));
    EXPECT(node.set_time_scale(1) && node.warm_up(0) && node.reset_chain(0) && node.save(snapshot));
    EXPECT(node.add_gust({1, 0, 0}, 0, 1, 0, &gust) && node.stop(gust, 0));
    EXPECT(node.add_force(yure::ForceDef()) && node.add_impulse({0, 0, 1}));
    EXPECT(node.evaluate(frame, pose, scratch) && pose[1].translation[2] > 0.01F);
    EXPECT(!node.evaluate(frame, {pose, 1}, scratch));
    EXPECT(node.restore(snapshot) && node.counters().total_steps == 0);
}

} // namespace

int main()
{
    EXPECT(yure_version_matches());
    hair_hangs_along_the_engines_down_and_blows_in_its_wind();
    a_change_of_lod_keeps_the_motion();
    skipped_ticks_and_project_settings_reach_the_clock();
    neither_a_teleport_nor_a_new_origin_is_felt();
    workers_give_what_one_thread_does();
    owners_move_and_refusals_say_why();
    return failures > 0;
}
