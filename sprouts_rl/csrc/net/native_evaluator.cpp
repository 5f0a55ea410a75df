#include "net/native_evaluator.hpp"

namespace sprouts {
namespace {

constexpr int kNodesAtOnce = 120;  // So that a layer's rows stay in cache.
constexpr std::size_t kMaxCachedFloats = 1 << 24;

void copy_rows(View rows, std::span<Belief> values) {
  for (int r = 0; r < rows.rows; ++r) std::copy_n(row_of(rows, r), kClasses, values[r].begin());
}

}  // namespace

// Calls `use(index of the first, their rows)` for one run of lands after another.
template <class Use>
void NativeEvaluator::encode_lands(std::span<const CodeView> lands, Use use) {
  for (std::size_t next = 0; next < lands.size();) {
    const std::size_t first = next;
    graph_.clear();
    while (next < lands.size() && graph_.nodes() < kNodesAtOnce) graph_.add_position(lands[next++]);
    use(first, forward_.lands(graph_));
  }
}

void NativeEvaluator::evaluate(std::span<const CodeView> codes, std::span<Belief> values) {
  if (valuation_ == Valuation::kOutcome) return evaluate_outcomes(codes, values);
  encode_lands(codes, [&](std::size_t first, View lands) {
    copy_rows(forward_.nimbers(lands), values.subspan(first));
  });
}

void NativeEvaluator::evaluate_outcomes(std::span<const CodeView> positions,
                                        std::span<Belief> values) {
  if (summaries_.size() > kMaxCachedFloats) {
    summary_row_ = {};
    summaries_.clear();
  }
  std::vector<CodeView> new_lands;
  std::vector<std::uint32_t> rows;
  GraphBatch::Indices position_of_land;
  for (std::size_t p = 0; p < positions.size(); ++p) {
    for (CodeView rest = positions[p]; !rest.empty();) {
      const CodeView land = take_land(rest);
      std::uint32_t& row = summary_row_[summary_row_.intern(land)];
      if (row == 0) {
        row = static_cast<std::uint32_t>(summary_row_.size());
        new_lands.push_back(land);
      }
      rows.push_back(row - 1);
      position_of_land.push_back(static_cast<std::int32_t>(p));
    }
  }
  encode_lands(new_lands, [&](std::size_t /*first*/, View lands) {
    const View added = forward_.land_summaries(lands);
    summaries_.insert(summaries_.end(), added.data, row_of(added, added.rows));
  });

  const int columns = weights_->outcome->mix.inputs - weights_->width();
  const View gathered = gathered_.shaped(static_cast<int>(rows.size()), columns);
  for (int r = 0; r < gathered.rows; ++r) {
    const auto summary = summaries_.begin() + std::ptrdiff_t{columns} * rows[r];
    std::copy(summary, summary + columns, row_of(gathered, r));
  }
  const int count = static_cast<int>(positions.size());
  copy_rows(forward_.outcomes(forward_.positions(gathered, position_of_land, count)), values);
}

void NativeEvaluator::evaluate_moves(const MoveSpace& parent, std::span<const Move> moves,
                                     std::span<Belief> values) {
  graph_.clear();
  graph_.add_position(parent.diagram(), parent.links());
  for (const Move& move : moves) graph_.add_move(parent, move);
  View context = forward_.lands(graph_);
  const bool by_nimber = valuation_ == Valuation::kNimber;
  if (!by_nimber) {
    context = forward_.positions(forward_.land_summaries(context), graph_.position, 1);
  }
  const Weights::MoveHead& head = by_nimber ? weights_->nimber->moves : weights_->outcome->moves;
  copy_rows(forward_.moves(graph_, head, context, class_count(valuation_)), values);
}

}  // namespace sprouts
