// In misere play, a claim says that the mover loses some pieces beside a heap of 0 or 1.
//
// It holds if every child is won. A child is won if it is a tree that is won, if one of its own
// children is claimed lost, or if it is claimed lost beside the other heap: then either one can
// take the counter away, or taking it away was shown to lose. Beyond the rules, this trusts only
// the arithmetic of trees and the table of equal parts.
#pragma once

#include "proofs/proof_check.hpp"
#include "solver/misere_pieces.hpp"

namespace sprouts {

class CertificateCheck final : public ProofCheck {
 public:
  CertificateCheck(Meter& meter, Solver* prover) : ProofCheck(Rules::kMisere, meter, prover) {}

  std::optional<bool> need_outcome(CodeView position) override;

 private:
  bool add_entry(CodeView key, int nimber) override;
  bool holds(Id claim) override;
  float size_of(Id claim) const override { return pieces_.cost(ids_of(claims_.key(claim))); }
  Code key_of(Id claim) const override { return pieces_.spell(ids_of(claims_.key(claim))); }
  Fact fact_of(Id claim) const override;

  std::vector<Pieces> children_of(const Pieces& position);
  bool show_won(const Pieces& position, Id being_checked = kNoId);
  bool find_evidence_of_win(const Pieces& position, Id being_checked);
  void prove_some_child_lost(const Pieces& position);

  MiserePieces pieces_{CostModel::fitted_for(Rules::kMisere), true};
  Tools tools_{Rules::kMisere};
  Worker worker_{tools_};
};

}  // namespace sprouts
