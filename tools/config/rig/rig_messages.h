/// Points the runtime's messages, which name members of a definition, at a place in a rig file.
#ifndef YURE_CONFIG_RIG_MESSAGES_H
#define YURE_CONFIG_RIG_MESSAGES_H

#include "config/json.h"

/// Adds the file and the line to a message that starts with a member such as
/// "chains[0].damping". Members and keys are spelt alike.
void yure_rig_message_place(const char *file, const yure_json *root, yure_result code,
                            const char *message, yure_error *placed);

#endif
