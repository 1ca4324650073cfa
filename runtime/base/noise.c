#include "base/noise.h"

#include "base/series.h"

static uint32_t hash(uint32_t seed, uint32_t index, uint32_t channel)
{
    const uint32_t fnv_prime = 0x01000193U;
    uint32_t hash = (0x811C9DC5U ^ seed) * fnv_prime;
    hash = (hash ^ index) * fnv_prime;
    hash = (hash ^ channel) * fnv_prime;
    hash = (hash ^ (hash >> 16U)) * 0x7FEB352DU;
    hash = (hash ^ (hash >> 15U)) * 0x846CA68BU;
    return hash ^ (hash >> 16U);
}

float yure_noise_draw(uint32_t seed, double position, uint32_t channel)
{
    const uint32_t index = fabs(position) < 1e18 ? (uint32_t)(int64_t)floor(position) : 0;
    const uint32_t bits = 196314165U * hash(seed, index, channel) + 907633515U;
    return (float)(bits >> 9U) / 4194304.0F - 1;
}

float yure_noise(uint32_t seed, double position, uint32_t channel)
{
    const double whole = floor(position);
    const float t = (float)(position - whole);
    const float from = yure_noise_draw(seed, whole, channel);
    const float to = yure_noise_draw(seed, whole + 1, channel);
    return from + (to - from) * (t * t * (3 - 2 * t));
}

yure_quat yure_noise_turn(uint32_t seed, double position, uint32_t channel, float degrees)
{
    if (degrees == 0)
        return YURE_NO_TURN;
    const vec3s axis = yure_unit_or(yure_vec3(yure_noise_draw(seed, position, channel),
                                              yure_noise_draw(seed, position, channel + 1),
                                              yure_noise_draw(seed, position, channel + 2)),
                                    yure_vec3(1, 0, 0));
    const double half_turns = fabsf(yure_noise_draw(seed, position, channel + 3)) * degrees / 720;
    const float sine = (float)yure_sine(half_turns);
    return (yure_quat){axis.x * sine, axis.y * sine, axis.z * sine, (float)yure_cosine(half_turns)};
}
