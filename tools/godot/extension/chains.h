/// Each chain's tuning: the rig's own, under what the inspector or a script has set.
///
/// Edits are kept by the chain's name, so they outlast a rebuilt, reordered or broken rig.
#ifndef YURE_GODOT_CHAINS_H
#define YURE_GODOT_CHAINS_H

#include "godot/extension/engine/fields.h"

#include <yure/yure.h>

enum { MAX_FIELDS = 64 }; ///< More than yure_tuning has room for.

typedef struct chain {
    char *key;        ///< Its name in property paths. Empty for the chain of the root bones.
    int32_t index;    ///< In the rig, or YURE_NONE.
    yure_tuning base; ///< The rig file's, or the defaults.
    yure_tuning edits;
    uint64_t edited;    ///< A bit for each field of `edits` that counts.
    yure_error refusal; ///< Why the node would not take the edits.
} chain;

typedef struct chain_list {
    chain **all; ///< The chain of the root bones comes first.
    uint32_t count;
    gd_variant by_key; ///< A Dictionary of indices in `all`.
} chain_list;

chain_list chains_create(void);
void chains_release(chain_list *list);

/// NULL if there is none.
chain *chains_find(chain_list *list, const char *key);
chain *chains_find_or_add(chain_list *list, const char *key);

/// Forgets which chains are in the rig.
void chains_detach(chain_list *list);

/// Gives the rig file's chain at `index` its place in the list.
chain *chains_attach(chain_list *list, const char *name, int32_t index);

/// A tuning, such as the base, with the edits laid over it.
yure_tuning chain_edited(const chain *self, yure_tuning tuning);

// One field, by its index in yure_tuning_field().

/// Setting the base's own value ends the edit, so that the field follows the rig file again.
void chain_edit(chain *self, uint32_t field, const gd_variant *value);
void chain_end_edit(chain *self, uint32_t field);
bool chain_is_edited(const chain *self, uint32_t field);
gd_variant tuning_value(const yure_tuning *tuning, uint32_t field);
int32_t tuning_field_named(const char *name); ///< YURE_NONE if there is none.

#endif
