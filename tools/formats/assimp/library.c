#include "library.h"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <dlfcn.h>
#include <string.h>

/// A triangle 2 units from its one bone, which turns in three keys.
static const char TINY_SCENE[] =
    "FBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
    "Objects: {\n"
    "Model: 1, \"Model::bone\", \"LimbNode\" {\n}\n"
    "Model: 2, \"Model::mesh\", \"Mesh\" {\n}\n"
    "Geometry: 3, \"Geometry::\", \"Mesh\" {\n"
    "Vertices: *9 {\na: 0,0,0,1,0,0,0,1,0\n}\n"
    "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
    "Deformer: 4, \"Deformer::\", \"Skin\" {\n}\n"
    "Deformer: 5, \"SubDeformer::\", \"Cluster\" {\n"
    "Indexes: *1 {\na: 0\n}\nWeights: *1 {\na: 1\n}\n"
    "Transform: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,2,0,0,1\n}\n"
    "TransformLink: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,3,0,0,1\n}\n}\n"
    "AnimationStack: 6, \"AnimStack::\", \"\" {\n}\n"
    "AnimationLayer: 7, \"AnimLayer::\", \"\" {\n}\n"
    "AnimationCurveNode: 8, \"AnimCurveNode::R\", \"\" {\n}\n"
    "AnimationCurve: 9, \"AnimCurve::\", \"\" {\n"
    "KeyTime: *3 {\na: 0,46186158000,92372316000\n}\nKeyValueFloat: *3 {\na: 0,10,20\n}\n}\n}\n"
    "Connections: {\n"
    "C: \"OO\",1,0\nC: \"OO\",2,0\nC: \"OO\",3,2\nC: \"OO\",4,3\nC: \"OO\",5,4\nC: \"OO\",1,5\n"
    "C: \"OO\",7,6\nC: \"OO\",8,7\nC: \"OP\",8,1,\"Lcl Rotation\"\nC: \"OP\",9,8,\"d|X\"\n}\n";

const struct aiScene *assimp_import(const assimp_library *library, byte_span bytes,
                                    const char *extension, asset_log *log)
{
    const struct aiScene *scene =
        library->import((const char *)bytes.data, (unsigned)bytes.size, aiProcess_Triangulate,
                        extension, library->options);
    if (scene && scene->mRootNode)
        return scene;
    asset_set_error(log, NULL, "%s", scene ? "it has no nodes" : library->last_error());
    return NULL;
}

const struct aiQuatKey *assimp_rotation_key(const assimp_library *library,
                                            const struct aiNodeAnim *keys, size_t index)
{
    return (const void *)((const char *)keys->mRotationKeys + index * library->rotation_key_size);
}

static bool try_out(assimp_library *library)
{
    const struct aiScene *scene =
        assimp_import(library, (byte_span){(const uint8_t *)TINY_SCENE, sizeof TINY_SCENE - 1},
                      "fbx", &(asset_log){0});
    if (!scene || scene->mNumMeshes != 1 || scene->mMeshes[0]->mNumBones != 1 ||
        scene->mNumAnimations != 1 || scene->mAnimations[0]->mNumChannels != 1)
        return false;
    ai_real bound_at = scene->mMeshes[0]->mBones[0]->mOffsetMatrix.a4;
    library->inverts_bind_link = bound_at == -3;
    const struct aiNodeAnim *keys = scene->mAnimations[0]->mChannels[0];
    if ((bound_at != 2 && bound_at != -3) || keys->mNumRotationKeys != 3)
        return false;
    double time = keys->mPositionKeys[1].mTime;
    for (library->rotation_key_size = 24; library->rotation_key_size <= 32;
         library->rotation_key_size += 8)
        if (time > 0 && assimp_rotation_key(library, keys, 1)->mTime == time)
            return true;
    return false;
}

static bool find_function(void *handle, const char *name, void *function_pointer)
{
    void *address = dlsym(handle, name);
    memcpy(function_pointer, &address, sizeof address);
    return address != NULL;
}

static bool load_file(assimp_library *library, const char *name)
{
    struct aiPropertyStore *(*create_options)(void);
    void (*set_option)(struct aiPropertyStore * options, const char *key, int value);
    unsigned (*major)(void), (*minor)(void);
    void *handle = dlopen(name, RTLD_LAZY);
    if (!handle || !find_function(handle, "aiCreatePropertyStore", (void *)&create_options) ||
        !find_function(handle, "aiSetImportPropertyInteger", (void *)&set_option) ||
        !find_function(handle, "aiImportFileFromMemoryWithProperties", (void *)&library->import) ||
        !find_function(handle, "aiGetErrorString", (void *)&library->last_error) ||
        !find_function(handle, "aiGetVersionMajor", (void *)&major) ||
        !find_function(handle, "aiGetVersionMinor", (void *)&minor) ||
        (major() == 5 && minor() < 2))
        return false;
    library->options = create_options();
    set_option(library->options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    set_option(library->options, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    set_option(library->options, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    return try_out(library);
}

bool assimp_load(assimp_library *library)
{
    static const char *const names[] = {"libassimp.so.6", "libassimp.so.5", "libassimp.6.dylib",
                                        "libassimp.5.dylib"};
    for (size_t i = 0; i < sizeof names / sizeof *names; ++i)
        if (load_file(library, names[i]))
            return true;
    return false;
}
