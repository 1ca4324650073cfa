/// How a chain moves. A rig holds each chain's first tuning; a node can change it in play.
#ifndef YURE_TUNING_H
#define YURE_TUNING_H

#include "field.h"

/// The six settings that take a curve along the chain and a timed override.
typedef enum yure_setting {
    YURE_SETTING_DAMPING,
    YURE_SETTING_STIFFNESS,
    YURE_SETTING_WORLD_DAMPING_LOCATION,
    YURE_SETTING_WORLD_DAMPING_ROTATION,
    YURE_SETTING_RADIUS,
    YURE_SETTING_LIMIT_ANGLE,
    YURE_SETTING_COUNT,
} yure_setting;

typedef enum yure_inertia {
    /// Chains trail the component's speed, as KawaiiPhysics's do: a steady run lifts a skirt.
    YURE_INERTIA_VELOCITY,
    /// Chains answer starts, stops and turns only. `air_drag` sets the trailing apart.
    YURE_INERTIA_ACCELERATION,
} yure_inertia;

typedef struct yure_tuning {
    /// The share of speed lost in each step, 0 to 1. Default 0.1. Higher settles sooner.
    float damping;
    /// The share of the way back to the animated shape in each step, 0 to 1. Default 0.05.
    /// In a VRM chain, a speed towards that shape in metres a second, which may pass 1.
    float stiffness;
    /// How much of the component's travel is ignored, 0 to 1. Default 0.8. Lower trails more.
    float world_damping_location;
    /// The same for its turning. Default 0.8.
    float world_damping_rotation;
    /// Collision radius. Default 3 cm. Raise it if hair sinks into the shoulders.
    float radius;
    /// How far a bone may swing from its animated direction, 0 to 180. Default 0: no limit.
    float limit_angle;

    /// Units a second squared; in a VRM chain, units a second. Default none.
    float gravity[3];
    int32_t gravity_space;  ///< World (the default) or component.
    int32_t legacy_gravity; ///< 1 for the old form of KawaiiPhysics, which is half as strong.
    /// How much of gravity the modelled pose already shows, 0 to 1. Default 0. At 1 a chain
    /// keeps its shape while upright, and sags only as the character leans.
    float gravity_compensation;
    /// A velocity added in every step, in units a second. Default none.
    float constant_force[3];
    int32_t constant_force_space; ///< World (the default) or component.

    /// A yure_axis of each parent bone: the chain stays in the plane across it. Default none.
    int32_t planar;
    /// An axis in each parent bone's space, about which alone bones turn. Default zero: no hinge.
    float hinge_axis[3];
    /// The hinge's range, from the animated direction. Defaults -180 and 180.
    float hinge_min, hinge_max;
    /// Jiggle: the share of its length by which a bone may grow (0 to 4) and shrink (0 to 1).
    /// Defaults 0. A childless bone with a tip shows it in its scale.
    float stretch, squash;
    /// Grip on colliders under swept contact, 0 (the default) to 4. About 0.5 holds cloth.
    float friction;

    /// The yure_space whose motion carries the chain along. Default component. In the world,
    /// nothing does, and world damping is unused.
    int32_t space;
    int32_t inertia; ///< A yure_inertia. Default velocity.
    /// With acceleration inertia, how much the chain trails a steady speed, 0 (the default) to 1.
    float air_drag;
    /// The most of the component's speed that the chain feels, in units a second. 0 is no cap.
    float max_speed;
    /// The same for its turning, in degrees a second.
    float max_turn_speed;
    /// Scales the felt travel along each of the component's axes. Default 1, 1, 1. Unused in the
    /// world.
    float move_scale[3];

    /// The share of the scene wind's velocity added in each step. Default 0.1; 0 ignores wind.
    float wind_response;
    /// Seeded variation of the wind's strength, 0 (the default) to 1: from none to double.
    float wind_flutter;
    /// Seeded variation of its direction, up to this angle. Default 0.
    float wind_noise_angle;

    /// Blends from the animation (0, not simulated) to the simulation (1, the default).
    float alpha;

    /// How far a skirt's roots give way to a thigh that rises to them, as a share of its radius.
    /// Default 0: they stay with the animation. Above 0, the host must take their translations.
    float ride_up;

    uint32_t reserved[15]; ///< Zero. Room to grow inside the structs that embed this one.
} yure_tuning;

/// The defaults, which are KawaiiPhysics's, with lengths scaled to the units.
YURE_API void yure_tuning_init(yure_tuning *tuning, float units_per_meter);

/// The built-in starting points: "hair", "skirt", "tail", "ear", "strap" and "jiggle".
/// NULL past the last.
YURE_API const char *yure_tuning_preset_name(uint32_t index);

/// Sets damping, stiffness, world damping, cone and jiggle from a built-in preset. The rest stays,
/// since it depends on the model's size and axes.
YURE_API yure_result yure_tuning_apply_preset(yure_tuning *tuning, const char *name,
                                              yure_error *error);

/// The same for a chain of any yure_model. A strand's also sets its gravity compensation and wind
/// response.
YURE_API yure_result yure_tuning_apply_model_preset(yure_tuning *tuning, int32_t model,
                                                    const char *name, yure_error *error);

/// yure_field_at for YURE_FIELDS_TUNING. The six of yure_setting come first.
YURE_API const yure_field *yure_tuning_field(uint32_t index);

/// Multiplies the six settings for a while, for example to stiffen hair during a cutscene.
typedef struct yure_override_def {
    uint32_t size;
    int32_t chain;                     ///< Default YURE_NONE: every chain.
    float factors[YURE_SETTING_COUNT]; ///< By yure_setting. Default 1.
    /// Simulated seconds, ramps included. Default 2. 0 lasts until it is stopped.
    float duration;
    /// Defaults 0.2 and 0.5. Ramps that do not fit the duration shrink in proportion.
    float blend_in, blend_out;
} yure_override_def;

YURE_API void yure_override_def_init(yure_override_def *def, size_t size);

#endif
