// The little of an engine that graph_node.hpp uses. It is shaped like Unreal: centimetres, Z up,
// transforms in double, and poses that hold only the bones of the present LOD.
#ifndef EXAMPLE_ENGINE_HPP
#define EXAMPLE_ENGINE_HPP

#include <string>
#include <vector>

namespace engine
{

struct Transform {
    double translation[3] = {0, 0, 0};
    double rotation[4] = {0, 0, 0, 1};
    double scale[3] = {1, 1, 1};
};

struct MeshBone {
    std::string name;
    int parent; // -1 for the root
    Transform reference;
    int last_lod; // that requires it
};

// The bones of one LOD, as rising indices in the mesh. A place in this list is a compact index.
struct RequiredBones {
    int lod;
    std::vector<int> mesh_indices;
};

// By compact index, in the component's space.
using ComponentPose = std::vector<Transform>;

struct BoneTransform {
    size_t compact_index;
    Transform transform;
};

struct Blast {
    double center[3];
    float radius, speed;
};

// What only the game thread may read.
struct Actor {
    Transform to_world;
    float wind[3] = {0, 0, 0};
    double world_offset[3] = {0, 0, 0}; // by which the origin has moved everything in this tick
    std::vector<Blast> blasts;          // of this tick
};

} // namespace engine

#endif
