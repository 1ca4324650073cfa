// An animation-graph node in Unreal's shape. docs/integrating.md maps each part to Unreal's.
#ifndef EXAMPLE_GRAPH_NODE_HPP
#define EXAMPLE_GRAPH_NODE_HPP

#include "engine.hpp"

#include <algorithm>
#include <yure/yure.hpp>

template <class From, class To, size_t N> void convert(const From (&from)[N], To (&to)[N])
{
    for (size_t i = 0; i < N; ++i)
        to[i] = static_cast<To>(from[i]);
}

template <class From, class To> void convert_transform(const From &from, To &to)
{
    convert(from.translation, to.translation);
    convert(from.rotation, to.rotation);
    convert(from.scale, to.scale);
}

// Once for each mesh. The file was made on the mesh's glTF: in metres, with Y up.
inline yure::Status build_rig(const std::vector<engine::MeshBone> &mesh, const yure::Source &source,
                              yure::Rig &rig)
{
    std::vector<yure::BoneDef> bones(mesh.size());
    for (size_t i = 0; i < mesh.size(); ++i) {
        bones[i].name = mesh[i].name.c_str();
        bones[i].parent = mesh[i].parent;
        bones[i].max_lod = mesh[i].last_lod;
        convert_transform(mesh[i].reference, bones[i].rest);
    }
    yure::RigFile file;
    yure::Status status = file.read(source, bones);
    if (status)
        status = file.mirror({{YURE_AXIS_X, YURE_AXIS_Z, YURE_AXIS_Y}, 100});
    return status ? rig.create(file) : status;
}

// The graph never runs two of these calls at once, so the node needs no lock.
class SwayNode
{
  public:
    // Game thread, once. Each character needs a seed of its own, or a crowd flutters in step.
    yure::Status create(std::shared_ptr<const yure::Rig> rig, int32_t seed)
    {
        const yure::Status status = node_.create(*rig);
        if (status) {
            rig_ = std::move(rig);
            node_.set_seed(seed);
            pose_.assign(rig_->info().bone_count, {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}});
        }
        return status;
    }

    // Any thread, when the node becomes relevant, or the game resets its dynamics.
    void initialise()
    {
        node_.reset();
        frame_.delta_time = 0;
    }

    // Any thread, on each change of LOD. The rig and the motion stay.
    void cache_bones(const engine::RequiredBones &required)
    {
        frame_.lod = required.lod;
        read_ = among(required, rig_->read_bones());
        written_ = among(required, rig_->written_bones());
    }

    // Game thread, each tick: copies all that a worker may not read.
    yure::Status pre_update(const engine::Actor &actor, const yure_settings &project)
    {
        settings_ = project;
        convert(actor.to_world.translation, frame_.component.position);
        convert(actor.to_world.rotation, frame_.component.rotation);
        convert(actor.to_world.scale, frame_.component.scale);
        convert(actor.wind, frame_.wind);
        yure::Status status = node_.shift_world(actor.world_offset);
        for (const engine::Blast &blast : actor.blasts)
            if (status)
                status = node_.add_blast(blast.center, blast.radius, blast.speed);
        return status;
    }

    // Any thread, each tick, even one whose pose will not be evaluated.
    void update(double seconds)
    {
        frame_.delta_time += seconds;
    }

    void teleport()
    {
        frame_.teleport = true;
    }

    // A worker thread. On a failure `out` stays empty, and the animation shows.
    yure::Status evaluate(const engine::ComponentPose &in, std::vector<engine::BoneTransform> &out)
    {
        static thread_local std::vector<char> scratch; // Serves every node on this thread.
        scratch.resize(std::max(scratch.size(), node_.scratch_size()));
        for (const Bone &bone : read_)
            convert_transform(in[bone.compact], pose_[bone.mesh]);

        frame_.settings = &settings_;
        const yure::Status status = node_.evaluate(frame_, pose_, scratch);
        out.resize(status ? written_.size() : 0);
        for (size_t i = 0; i < out.size(); ++i) {
            out[i].compact_index = written_[i].compact;
            convert_transform(pose_[written_[i].mesh], out[i].transform);
        }
        if (status) {
            frame_.delta_time = 0;
            frame_.teleport = false;
        }
        return status;
    }

    yure_counters counters() const
    {
        return node_.counters();
    }

  private:
    struct Bone {
        size_t mesh, compact;
    };

    // In the order of compact indices, which is how the engine wants its results.
    static std::vector<Bone> among(const engine::RequiredBones &required,
                                   yure::Span<const int32_t> wanted)
    {
        std::vector<Bone> bones;
        for (size_t compact = 0; compact < required.mesh_indices.size(); ++compact) {
            const int mesh = required.mesh_indices[compact];
            if (std::find(wanted.begin(), wanted.end(), mesh) != wanted.end())
                bones.push_back({static_cast<size_t>(mesh), compact});
        }
        return bones;
    }

    std::shared_ptr<const yure::Rig> rig_; // Declared first, so that it outlives the node.
    yure::Node node_;
    yure::Frame frame_; // Time and flags gather here between evaluations.
    yure_settings settings_ = yure::Settings();
    std::vector<yure_transform> pose_; // by the mesh's indices
    std::vector<Bone> read_, written_;
};

#endif
