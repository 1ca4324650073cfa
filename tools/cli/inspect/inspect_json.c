#include "authoring/humanoid.h"
#include "formats/io/json_values.h"
#include "inspect.h"

static const char *model_name(int32_t model)
{
    uint32_t i = 0;
    while (yure_field_at(YURE_FIELDS_CHAIN, i)->offset != offsetof(yure_chain_def, model))
        ++i;
    return yure_field_at(YURE_FIELDS_CHAIN, i)->choices[model];
}

static json_t *node_name(const inspection *found, int32_t node)
{
    const asset_model *model = found->scene->model;
    return node >= 0 && node < (int32_t)model->skeleton.node_count
               ? json_from_text(model->skeleton.nodes[node].name)
               : json_null();
}

static json_t *list_bones(const inspection *found)
{
    const asset_model *model = found->scene->model;
    json_t *list = json_array();
    for (int32_t i = 0; i < (int32_t)model->skeleton.node_count; ++i) {
        int32_t chain = found->chain_of[i];
        json_array_append_new(
            list, json_pack("{sososs?sb so}", "name", node_name(found, i), "parent",
                            node_name(found, model->skeleton.nodes[i].parent), "role",
                            found->roles[i], "joint", model->skeleton.nodes[i].is_joint, "chain",
                            chain == YURE_NONE ? json_null()
                                               : json_from_text(found->chains[chain].info.name)));
    }
    return list;
}

static json_t *list_clips(const inspection *found)
{
    const asset_model *model = found->scene->model;
    json_t *list = json_array();
    for (uint32_t i = 0; i < model->clip_count; ++i) {
        const model_clip *clip = &model->clips[i];
        json_array_append_new(list, json_pack("{sosfsfsiso}", "name", json_from_text(clip->name),
                                              "start", clip->start, "seconds", clip->end,
                                              "channels", clip->channel_count, "root_motion",
                                              node_name(found, found->travelling[i])));
    }
    return list;
}

static json_t *list_chains(const inspection *found)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < found->scene->info.chain_count; ++i) {
        const inspected_chain *chain = &found->chains[i];
        json_t *roots = json_array();
        for (uint32_t root = 0; root < chain->root_count; ++root)
            json_array_append_new(roots, node_name(found, chain->roots[root]));
        json_array_append_new(list,
                              json_pack("{sosssosisfsi}", "name", json_from_text(chain->info.name),
                                        "model", model_name(chain->info.model), "roots", roots,
                                        "bones", chain->bone_count, "length", chain->length,
                                        "colliders", chain->collider_count));
    }
    return list;
}

static json_t *list_colliders(const inspection *found)
{
    const yure_rig *rig = found->scene->rig;
    json_t *list = json_array();
    yure_collider_def collider;
    for (uint32_t i = 0; rig && yure_rig_get_collider(rig, i, &collider, sizeof collider); ++i)
        json_array_append_new(list, json_pack("{sososs}", "name",
                                              json_from_text(collider.name ? collider.name : ""),
                                              "bone", node_name(found, collider.bone), "shape",
                                              inspect_shape_name(&collider.shape)));
    return list;
}

static json_t *list_suggestions(const inspection *found)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < found->suggestion_count; ++i) {
        const chain_suggestion *suggestion = &found->suggestions[i];
        json_array_append_new(
            list, json_pack("{sosssi}", "root", node_name(found, suggestion->root), "kind",
                            suggestion->kind, "bones",
                            found->scene->model->skeleton.nodes[suggestion->root].descendants + 1));
    }
    return list;
}

void inspect_print_json(const inspection *found)
{
    const asset_model *model = found->scene->model;
    json_t *report = json_pack(
        "{sosssfsfsbsososososiso}", "file", json_from_text(model->path), "format", model->format,
        "size", model->skeleton.size, "units_per_meter", model->skeleton.units_per_meter,
        "humanoid", skeleton_is_humanoid(&model->skeleton), "bones", list_bones(found), "clips",
        list_clips(found), "chains", list_chains(found), "colliders", list_colliders(found),
        "links", found->scene->info.link_count, "suggested_chains", list_suggestions(found));
    json_dumpf(asset_present(report), stdout,
               JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(7));
    putchar('\n');
    json_decref(report);
}
