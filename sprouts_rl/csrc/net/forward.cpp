#include "net/forward.hpp"

#include <cmath>

#include "net/evaluator.hpp"

namespace sprouts {
namespace {

constexpr float kPoolScale = 0.25f;  // POOL_SCALE in nets/graph.py.

// The kernels only read their input.
View view_of(const std::vector<float>& values, int columns) {
  return {const_cast<float*>(values.data()), static_cast<int>(values.size()) / columns, columns,
          columns};
}

View softmax(View logits, int classes) {
  for (int r = 0; r < logits.rows; ++r) {
    float* row = row_of(logits, r);
    const float top = *std::max_element(row, row + classes);
    float total = 0;
    for (int c = 0; c < classes; ++c) total += row[c] = std::exp(row[c] - top);
    for (int c = 0; c < classes; ++c) row[c] /= total;
  }
  return logits;
}

}  // namespace

void Forward::apply(const Dense& layer, View input, View output, int mode) {
  kernels_.multiply(
      input,
      {layer.weights.data(), layer.bias.data(), (mode & kAccumulate) != 0, (mode & kRelu) != 0},
      output);
}

View Forward::apply(const Dense& layer, View input, Matrix& output, int mode) {
  const View result = output.shaped(input.rows, layer.outputs);
  apply(layer, input, result, mode);
  return result;
}

void Forward::gather(View input, const GraphBatch::Indices& rows, View output, int mode) {
  kernels_.route(input, {rows.data(), nullptr, size_of(rows), 1, mode == kAccumulate}, output);
}

View Forward::pool(View input, const GraphBatch::Indices& groups, int count, Matrix& output,
                   float scale) {
  const View sums = output.filled(count, input.columns, 0);
  kernels_.route(input, {nullptr, groups.data(), size_of(groups), scale, true}, sums);
  return sums;
}

void Forward::pool_upwards(const GraphBatch& graph) {
  boundaries_ = pool(nodes_, graph.boundary, size_of(graph.region), boundary_sums_, kPoolScale);
  regions_ = pool(boundaries_, graph.region, size_of(graph.land), region_sums_);
  land_sums_ = pool(regions_, graph.land, size_of(graph.position), land_sum_rows_);
}

View Forward::lands(const GraphBatch& graph) {
  const int width = weights_.width();
  const View state = apply(weights_.embed, view_of(graph.features, kNodeFeatures), state_);
  const View local = neighbourhood_.shaped(graph.nodes(), 3 * width);
  nodes_ = columns_of(local, 0, width);
  rows_.clear();
  for (const int region : graph.region) rows_.push_back(graph.land[region]);

  for (const Weights::Layer& layer : weights_.layers) {
    kernels_.normalise(state, nodes_);
    gather(nodes_, graph.next, columns_of(local, width, width));
    gather(nodes_, graph.previous, columns_of(local, width, width), kAccumulate);
    gather(nodes_, graph.twin, columns_of(local, 2 * width, width));

    pool_upwards(graph);
    const View context = first_.shaped(boundaries_.rows, 3 * width);
    kernels_.route(boundaries_, {nullptr, nullptr, boundaries_.rows, 1, false}, context);
    gather(regions_, graph.region, columns_of(context, width, width));
    gather(land_sums_, rows_, columns_of(context, 2 * width, width));

    const View message = third_.shaped(graph.nodes(), width);
    gather(apply(layer.context, context, second_), graph.boundary, message);
    apply(layer.local, local, message, kAccumulate | kRelu);
    apply(layer.output, message, state, kAccumulate);
  }
  kernels_.normalise(state, nodes_);
  pool_upwards(graph);
  return apply(weights_.land_hidden, apply(weights_.land_mix, land_sums_, first_, kRelu), lands_,
               kRelu);
}

View Forward::nimbers(View lands) {
  return softmax(apply(weights_.nimber->value, lands, nimbers_), kClasses);
}

// A row is: summand, and with a nimber head, factor and nimber probabilities.
View Forward::land_summaries(View lands) {
  const Weights::OutcomeHead& head = *weights_.outcome;
  const int width = weights_.width();
  const View summaries = summaries_.shaped(lands.rows, head.mix.inputs - width);
  apply(head.summand, lands, columns_of(summaries, 0, width), kRelu);
  if (!head.factor) return summaries;
  const View factors = columns_of(summaries, width, width);
  apply(*head.factor, lands, factors, kPlain);
  for (int r = 0; r < lands.rows; ++r) {
    for (float* x = row_of(factors, r); x != row_of(factors, r) + width; ++x) {
      *x = 2 / (1 + std::exp(-2 * *x)) - 1;
    }
  }
  kernels_.route(nimbers(lands), {nullptr, nullptr, lands.rows, 1, false},
                 columns_of(summaries, 2 * width, kClasses));
  return summaries;
}

// The pooled row is: maximum, sum, product, XOR.
View Forward::positions(View summaries, const GraphBatch::Indices& position_of_land, int count) {
  const Weights::OutcomeHead& head = *weights_.outcome;
  const int width = weights_.width();
  const View pooled = first_.shaped(count, head.mix.inputs);
  for (int land = 0; land < summaries.rows; ++land) {
    const float* summary = row_of(summaries, land);
    float* maximum = row_of(pooled, position_of_land[land]);
    float* combined = maximum + width;
    if (land == 0 || position_of_land[land] != position_of_land[land - 1]) {
      std::copy_n(summary, width, maximum);
      std::copy_n(summary, summaries.columns, combined);
      continue;
    }
    for (int c = 0; c < width; ++c) {
      maximum[c] = std::max(maximum[c], summary[c]);
      combined[c] += summary[c];
    }
    if (!head.factor) continue;
    for (int c = width; c < 2 * width; ++c) combined[c] *= summary[c];
    Belief so_far, added;
    std::copy_n(combined + 2 * width, kClasses, so_far.begin());
    std::copy_n(summary + 2 * width, kClasses, added.begin());
    std::ranges::copy(xor_sum(so_far, added), combined + 2 * width);
  }
  return apply(head.hidden, apply(head.mix, pooled, second_, kRelu), positions_, kRelu);
}

View Forward::outcomes(View positions) {
  return softmax(apply(weights_.outcome->value, positions, outcomes_), 2);
}

View Forward::moves(const GraphBatch& graph, const Weights::MoveHead& head, View context,
                    int classes) {
  const int width = weights_.width();
  const View shared = third_.shaped(graph.moves(), width);
  const View ends = apply(head.ends, nodes_, first_);
  gather(ends, graph.move_from, shared);
  gather(ends, graph.move_to, shared, kAccumulate);
  rows_.clear();
  for (const int node : graph.move_from) rows_.push_back(graph.region[graph.boundary[node]]);
  gather(apply(head.region, regions_, first_), rows_, shared, kAccumulate);
  rows_.assign(graph.moves(), 0);
  gather(apply(head.context, context, first_), rows_, shared, kAccumulate);

  const View sides = second_.shaped(2 * graph.moves(), width);
  rows_.clear();
  for (int side = 0; side < sides.rows; ++side) rows_.push_back(side / 2);
  gather(shared, rows_, sides);
  kernels_.route(apply(head.members, nodes_, first_),
                 {graph.member_node.data(), graph.member_side.data(), size_of(graph.member_node),
                  kPoolScale, true},
                 sides);
  apply(head.side, view_of(graph.side_features, kSideFeatures), sides, kAccumulate | kRelu);
  const View hidden = apply(head.hidden, pool(sides, rows_, graph.moves(), first_), third_, kRelu);
  return softmax(apply(head.output, hidden, moves_), classes);
}

}  // namespace sprouts
