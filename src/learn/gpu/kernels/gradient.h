// The gradient of a batch. The forward pass uses the rounded weights, so rounding costs nothing later.
#pragma once
#include "network.h"
#include "samples.h"

// The floats lie in the order of a network's file.
constexpr int BIASES_AT = BIAS_ROW * HIDDEN, OUTPUTS_AT = BIASES_AT + HIDDEN;
constexpr int OUTPUT_BIASES_AT = OUTPUTS_AT + 2 * OUTPUT_BUCKETS * HIDDEN, FLOATS = OUTPUT_BIASES_AT + OUTPUT_BUCKETS;
constexpr int LANE_NEURONS = 2 * LANE_WORDS, PLANES = 12;

struct Model {
    float *weights, *gradient, *momenta, *velocities;
    Network net;
};

// Both sides' views of a batch, sorted by king bucket. Each bucket has room for them all.
struct Views {
    u32* counts;
    u64* planes;    // [PLANES] each: the inputs as bitboards
    uint4* slopes;  // [HIDDEN / 8] each: the gradient at the neurons, as bfloats in the order of a row's words
    u64 room;
};

struct Batch {
    Model model;
    Views views;
    Samples samples;
    u64 window_start, window_size, first, stride;
    double* loss;
    float blend[4];  // the weights of a label's four parts
    float logits_per_output, least_slope;
    int size, learns;
};
static_assert(sizeof(Batch) == BATCH_BYTES);

// Neuron i of a lane is at (i / 4) * 128 + 4 * lane + i % 4, so that gradients are added in whole lines.
DEV void add_row(float* row, const float (&values)[LANE_NEURONS]) {
    UNROLL for (int i = 0; i < LANE_NEURONS; i += 4) {
        add_four(row + 32 * i + 4 * lane(), {values[i], values[i + 1], values[i + 2], values[i + 3]});
    }
}

DEV float rounded_output(float weight) { return rintf(weight * 64) / 64; }

DEV void load_outputs(const float* row, float (&weights)[LANE_NEURONS]) {
    UNROLL for (int i = 0; i < LANE_NEURONS; i += 4) {
        const float4 four = *reinterpret_cast<const float4*>(row + 32 * i + 4 * lane());
        weights[i] = rounded_output(four.x), weights[i + 1] = rounded_output(four.y);
        weights[i + 2] = rounded_output(four.z), weights[i + 3] = rounded_output(four.w);
    }
}

DEV float clipped_neuron(const Words& sums, int i) {
    return float(max(0, min(255, int(sums[i / 2] >> 16 * (i % 2) & 0xFFFF) - 0x4000))) * (1.f / 255);
}

DEV void file_view(const Views& views, u64 slot, const Board& b, int side, int view, const float (&slopes)[LANE_NEURONS]) {
    u64 plane = b.men(lane() % 6 + 1) & b.side(side ^ (lane() >= 6));
    if (view & 7) plane = reversed(turned_over(plane));
    if (view & 56) plane = turned_over(plane);
    if (lane() < PLANES) views.planes[slot * PLANES + lane()] = plane;
    UNROLL for (int i = 0; i < LANE_LOADS; i++) {
        const float* s = slopes + 8 * i;
        views.slopes[slot * (HIDDEN / 8) + 32 * i + lane()] = {bfloat_pair(s[0], s[1]), bfloat_pair(s[2], s[3]), bfloat_pair(s[4], s[5]), bfloat_pair(s[6], s[7])};
    }
}

// A warp for each sample: the loss, the gradient of all but the first layer, and the views for that.
KERNEL(judge_batch, Batch, JUDGE_BLOCKS_PER_SM) {
    const Model& m = job.model;
    float bias_gradient[LANE_NEURONS] = {}, loss = 0;
    for (int n = warp_id(); n < job.size; n += warp_count()) {
        u64 at = job.window_start + (job.first + n * job.stride) % job.window_size;
        if (at >= job.samples.capacity) at -= job.samples.capacity;
        const Board b = job.samples.boards[at];
        const Label label = job.samples.labels[at];
        const int bucket = output_bucket(b), views[2] = {view_of(b, 0), view_of(b, 1)};
        const int outputs_at = OUTPUTS_AT + 2 * bucket * HIDDEN;
        // Asked for early, since the answer takes long.
        const int own_bucket = (lane() ? views[1] : views[0]) / INPUTS;
        const u32 place = job.learns && lane() < 2 ? atomicAdd(&job.views.counts[own_bucket], 1u) : 0;

        Words sums[2];
        float outputs[LANE_NEURONS], sum = 0;
        UNROLL for (int side = 0; side < 2; side++) {
            refresh(m.net, sums[side], b, side, views[side]);
            load_outputs(m.weights + outputs_at + side * HIDDEN, outputs);
            UNROLL for (int i = 0; i < LANE_NEURONS; i++) {
                const float neuron = clipped_neuron(sums[side], i);
                sum += neuron * neuron * outputs[i];
            }
        }
        const float output = float(warp_sum(int(sum * 65536))) / 65536 + m.net.output_biases[bucket];
        const float prediction = sigmoid(output * job.logits_per_output);
        const float* w = job.blend;
        const float target = w[0] * float(label.own) + w[1] * float(label.near) + w[2] * float(label.far) + w[3] * float(label.result);
        const float error = prediction - target / 65535;
        loss += error * error;
        if (!job.learns) continue;

        const float slope = 2 * error * (prediction * (1 - prediction) + job.least_slope);
        if (lane() == 0) atomicAdd(&m.gradient[OUTPUT_BIASES_AT + bucket], slope);
        UNROLL for (int side = 0; side < 2; side++) {
            float values[LANE_NEURONS];
            load_outputs(m.weights + outputs_at + side * HIDDEN, outputs);
            UNROLL for (int i = 0; i < LANE_NEURONS; i++) {
                const float neuron = clipped_neuron(sums[side], i);
                values[i] = slope * neuron * neuron;
                outputs[i] *= neuron < 0.999f ? 2 * slope * neuron : 0;
                bias_gradient[i] += outputs[i];
            }
            add_row(m.gradient + outputs_at + side * HIDDEN, values);
            file_view(job.views, views[side] / INPUTS * job.views.room + from_lane(place, side), b, side, views[side], outputs);
        }
    }
    if (job.learns) add_row(m.gradient + BIASES_AT, bias_gradient);
    if (lane() == 0) atomicAdd(job.loss, double(loss));
}

// A warp sums a tile, one plane's 64 squares by 64 neurons, over a run of views.
constexpr int TILES = PLANES * HIDDEN / 64, RUN = 1024;
using Tile = float[4][8][4];

// A lane's four of the sixteen views in one product.
struct FourViews {
    u64 planes[4];
    uint4 slopes[4];
};

DEV FourViews load_views(const Views& views, u64 first, u64 end, int plane, int column) {
    // This order of the columns leaves neighbouring lanes with neighbouring neurons.
    const int group = lane() / 4, load = 8 * column + group / 2 + group % 2 * 4;
    FourViews four;
    UNROLL for (int i = 0; i < 4; i++) {
        const u64 wanted = first + 4 * (lane() % 4) + i, slot = min(wanted, end - 1);
        four.planes[i] = wanted < end ? views.planes[slot * PLANES + plane] : 0;
        four.slopes[i] = views.slopes[slot * (HIDDEN / 8) + load];
    }
    return four;
}

DEV void add_product(Tile& tile, const FourViews& four) {
    constexpr u32 BFLOAT_ONE = 0x3F80;
    const auto word = [](const uint4& words, int i) { return i == 0 ? words.x : i == 1 ? words.y : i == 2 ? words.z : words.w; };
    u32 slopes[8][2];
    UNROLL for (int j = 0; j < 8; j++) {
        UNROLL for (int k = 0; k < 2; k++) {
            slopes[j][k] = same_halves(word(four.slopes[2 * k], j / 2), word(four.slopes[2 * k + 1], j / 2), j % 2);
        }
    }
    UNROLL for (int quarter = 0; quarter < 4; quarter++) {
        u32 inputs[4];
        UNROLL for (int k = 0; k < 2; k++) {
            const int shift = quarter / 2 * 32;
            const u32 squares = same_halves(u32(four.planes[2 * k] >> shift), u32(four.planes[2 * k + 1] >> shift), quarter % 2) >> lane() / 4;
            inputs[2 * k] = (squares & 0x10001) * BFLOAT_ONE, inputs[2 * k + 1] = (squares >> 8 & 0x10001) * BFLOAT_ONE;
        }
        UNROLL for (int j = 0; j < 8; j++) multiply_add(tile[quarter][j], inputs, slopes[j]);
    }
}

DEV void add_tile(float* plane_gradient, int column, const Tile& tile) {
    UNROLL for (int quarter = 0; quarter < 4; quarter++) {
        UNROLL for (int i = 0; i < 4; i++) {
            const int square = 16 * quarter + lane() / 4 + i / 2 * 8, load = 8 * column + lane() % 4 + i % 2 * 4;
            float* to = plane_gradient + square * HIDDEN + load / 32 * 256 + load % 32 * 4;
            const auto& t = tile[quarter];
            add_four(to, {t[0][i], t[1][i], t[2][i], t[3][i]});
            add_four(to + 128, {t[4][i], t[5][i], t[6][i], t[7][i]});
        }
    }
}

// The first layer's gradient is the inputs times the slopes: in one king bucket, a product for the tensor cores.
KERNEL(sum_views, Batch, 2) {
    for (int task = warp_id();; task += warp_count()) {
        int bucket = 0, start = task / TILES * RUN;
        for (; bucket < KING_BUCKETS && start >= int(job.views.counts[bucket]); bucket++) {
            start -= int(job.views.counts[bucket] + RUN - 1) / RUN * RUN;
        }
        if (bucket == KING_BUCKETS) return;
        const int plane = task % PLANES, column = task % TILES / PLANES;
        const u64 base = bucket * job.views.room, end = base + min(start + RUN, int(job.views.counts[bucket]));
        Tile tile = {};
        FourViews next = load_views(job.views, base + start, end, plane, column);
        for (u64 first = base + start; first < end; first += 16) {
            const FourViews four = next;
            next = load_views(job.views, first + 16, end, plane, column);
            add_product(tile, four);
        }
        add_tile(job.model.gradient + size_t(bucket * INPUTS + plane * 64) * HIDDEN, column, tile);
    }
}
