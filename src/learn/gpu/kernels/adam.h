// AdamW, and the rounded network that follows from the new weights.
#pragma once
#include "gradient.h"

constexpr float WEIGHT_LIMIT = 1.98f;

struct Step {
    Model model;
    u32* view_counts;
    float rate, decay, per_sample;
    int learns;
};
static_assert(sizeof(Step) == STEP_BYTES);

struct alignas(8) Pair {
    float low, high;
};
DEV Pair& pair_at(float* floats, int at) { return *reinterpret_cast<Pair*>(floats + at); }

// Updates the moments at `at`, and gives the direction for two weights.
DEV Pair direction(const Step& step, int at, Pair gradient) {
    const auto follow = [&](float& momentum, float& velocity, float sum) {
        const float mean = sum * step.per_sample;
        momentum = 0.9f * momentum + 0.1f * mean, velocity = 0.999f * velocity + 0.001f * mean * mean;
        return momentum / (sqrtf(velocity) + 1e-8f);
    };
    Pair momenta = pair_at(step.model.momenta, at), velocities = pair_at(step.model.velocities, at);
    const Pair way = {follow(momenta.low, velocities.low, gradient.low), follow(momenta.high, velocities.high, gradient.high)};
    if (step.learns) pair_at(step.model.momenta, at) = momenta, pair_at(step.model.velocities, at) = velocities;
    return way;
}

// Moves two weights in their own direction plus a `shared` one, and clears their gradient.
DEV Pair learn(const Step& step, int at, Pair shared) {
    const auto moved = [&](float weight, float way) {
        return fminf(WEIGHT_LIMIT, fmaxf(-WEIGHT_LIMIT, weight - step.rate * (way + step.decay * weight)));
    };
    const Pair old = pair_at(step.model.weights, at), own = direction(step, at, pair_at(step.model.gradient, at));
    pair_at(step.model.gradient, at) = {};
    if (!step.learns) return old;
    return pair_at(step.model.weights, at) = {moved(old.low, own.low + shared.low), moved(old.high, own.high + shared.high)};
}

DEV u32 integer_pair(Pair weights) { return u32(lrintf(weights.high * 255) * 65536 + lrintf(weights.low * 255)); }

// A thread has two neighbouring weights of one row, in every king bucket.
KERNEL(apply_step, Step, 4) {
    const Model& m = job.model;
    for (int pair = 32 * warp_id() + lane(); pair < (INPUTS + 1 + 2 * OUTPUT_BUCKETS) * ROW_WORDS; pair += 32 * warp_count()) {
        const int row = pair / ROW_WORDS, neuron = 2 * (pair % ROW_WORDS);
        const int word = neuron / 256 * 128 + neuron % 128 / 4 * 4 + neuron / 128 % 2 * 2 + neuron % 4 / 2;
        if (row < INPUTS) {
            // The king buckets also follow the sum of their gradients, so that a rare one learns from the rest.
            Pair sum = {};
            UNROLL for (int bucket = 0; bucket < KING_BUCKETS; bucket++) {
                const Pair gradient = pair_at(m.gradient, (bucket * INPUTS + row) * HIDDEN + neuron);
                sum.low += gradient.low, sum.high += gradient.high;
            }
            const Pair shared = direction(job, FLOATS + row * HIDDEN + neuron, sum);
            UNROLL for (int bucket = 0; bucket < KING_BUCKETS; bucket++) {
                const int input = bucket * INPUTS + row;
                m.net.rows[input * ROW_WORDS + word] = integer_pair(learn(job, input * HIDDEN + neuron, shared));
            }
        } else if (row == INPUTS) {
            m.net.rows[BIAS_ROW * ROW_WORDS + word] = integer_pair(learn(job, BIASES_AT + neuron, {})) + 0x40004000;
        } else {
            const int output = row - INPUTS - 1;
            const Pair weights = learn(job, OUTPUTS_AT + output * HIDDEN + neuron, {});
            m.net.outputs[output * ROW_WORDS + word] = half_pair(rounded_output(weights.low), rounded_output(weights.high));
        }
        if (2 * pair < OUTPUT_BUCKETS) pair_at(m.net.output_biases, 2 * pair) = learn(job, OUTPUT_BIASES_AT + 2 * pair, {});
        if (pair < KING_BUCKETS) job.view_counts[pair] = 0;
    }
}
