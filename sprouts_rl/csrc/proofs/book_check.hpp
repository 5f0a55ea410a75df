// Where the last mover wins, a claim gives a land its nimber.
//
// A land has nimber n if for each smaller value some child has it, and no child has n. A child
// lacks n if the claims give it another nimber, or give n to one of its own children. No hanging
// part is replaced, so a book that passes has an answer to every move of a real game.
#pragma once

#include "proofs/proof_check.hpp"

namespace sprouts {

class BookCheck final : public ProofCheck {
 public:
  BookCheck(Rules rules, Meter& meter, Solver* prover)
      : ProofCheck(rules, meter, prover), moves_(rules), replies_(rules) {}

  std::optional<bool> need_outcome(CodeView position) override;

 private:
  // A position as far as the claims know it. Pairs of equal lands cancel, known or not.
  struct Reading {
    int nimber = 0;                                  // Of the known lands.
    std::vector<std::pair<CodeView, int>> unneeded;  // Known lands that are not needed yet.
    std::vector<CodeView> unknown;

    bool shows(int wanted) const { return unknown.empty() && nimber == wanted; }
  };
  // The cheapest set of further claims, of those found so far, that shows something.
  struct Evidence {
    std::vector<Fact> facts;
    std::optional<float> cost;
  };

  bool add_entry(CodeView key, int nimber) override;
  bool holds(Id claim) override;
  float size_of(Id claim) const override { return static_cast<float>(lives_of(key_of(claim))); }
  Code key_of(Id claim) const override { return Code(claims_.key(claim)); }
  Fact fact_of(Id claim) const override { return {key_of(claim), claims_[claim].nimber}; }

  const Reading& read(CodeView position, CodeView more_lands = {});
  bool show_some_child_has(const std::vector<Child>& children, int nimber);
  bool show_nimber_is_not(CodeView position, int nimber);
  bool find_evidence_against(CodeView position, int nimber);
  void offer(const Reading& reading, Evidence& best) const;
  bool accept(const Evidence& evidence);

  void prove_nimber_is_not(CodeView position, int nimber);
  void prove_one_of(const std::vector<Solver::Couple>& couples);
  void prove_nimbers(CodeView position);

  MoveSpace moves_;
  Tools replies_;
  Reading reading_;
  std::vector<CodeView> lands_;
  Table<Knowledge> shown_;  // Of children, since most have several parents.
};

}  // namespace sprouts
