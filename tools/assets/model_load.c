#include "asset_limits.h"
#include "gltf.h"

static bool load(asset_model *model, asset_log *log)
{
    byte_span bytes;
    if (!file_read(model->path, ASSET_MAX_BYTES, &model->pool, &bytes, log))
        return false;
    if (bytes.size == 0)
        return asset_fail(log, model->path, "is empty. Copy or export it again.");
    model->document = gltf_parse(model->path, bytes, log);
    return model->document && gltf_read_model(model, log);
}

asset_model *model_load(const char *path, asset_log *log)
{
    asset_model *model = model_create(path);
    if (load(model, log))
        return model;
    model_destroy(model);
    return NULL;
}
