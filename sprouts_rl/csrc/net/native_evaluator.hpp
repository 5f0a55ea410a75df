#pragma once

#include <deque>
#include <memory>

#include "net/evaluator.hpp"
#include "net/forward.hpp"
#include "support/table.hpp"

namespace sprouts {

class NativeEvaluator final : public Evaluator {
 public:
  // The weights must have the head for this valuation.
  NativeEvaluator(std::shared_ptr<const Weights> weights, Valuation valuation,
                  const Kernels& kernels)
      : weights_(std::move(weights)), valuation_(valuation), forward_(*weights_, kernels) {}

  Valuation valuation() const override { return valuation_; }
  void evaluate(std::span<const CodeView> codes, std::span<Belief> values) override;
  void evaluate_moves(const MoveSpace& parent, std::span<const Move> moves,
                      std::span<Belief> values) override;

 private:
  template <class Use>
  void encode_lands(std::span<const CodeView> lands, Use use);
  void evaluate_outcomes(std::span<const CodeView> positions, std::span<Belief> values);

  std::shared_ptr<const Weights> weights_;
  Valuation valuation_;
  Forward forward_;
  GraphBatch graph_;

  // Under kOutcome, many positions share a land.
  Table<std::uint32_t> summary_row_;  // Plus one.
  std::deque<float> summaries_;       // A vector would want all its memory again at once.
  Matrix gathered_;
};

}  // namespace sprouts
