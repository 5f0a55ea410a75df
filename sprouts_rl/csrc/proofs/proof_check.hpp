// Checks claims against the rules by look-ups alone, with no search and no trust in the solver.
//
// Each claim must follow from claims about smaller games, so if all pass, all are true, by
// induction. The check follows proofs down from what is asked, and leans on claims that are already
// needed wherever it can. What ends up needed is a pruned book.
#pragma once

#include <memory>
#include <optional>
#include <queue>
#include <vector>

#include "solver/solver.hpp"

namespace sprouts {

class ProofCheck {
 public:
  // With a prover, the book may be a solver's table, which has gaps: the prover fills them, so that
  // what ends up needed passes without it. Each claim that is checked costs one node of the meter.
  static Result<std::unique_ptr<ProofCheck>> of(const Book& book, Meter& meter,
                                                Solver* prover = nullptr);
  virtual ~ProofCheck() = default;

  void need_everything();

  // Whether the mover wins, if the claims show it. Those that it uses become needed.
  virtual std::optional<bool> need_outcome(CodeView position) = 0;

  // Checks each needed claim, and returns those that fail.
  using Fact = std::pair<Code, int>;
  std::vector<Fact> check();

  Result<Book> needed() const;

 protected:
  struct Claim {
    std::uint8_t nimber = 0;  // In misere play, the heap beside which the mover loses.
    bool is_needed = false;
  };

  ProofCheck(Rules rules, Meter& meter, Solver* prover)
      : rules_(rules), meter_(meter), prover_(prover) {}

  Id add_claim(std::string_view key, int nimber);
  void need(Id claim);

  // False if the key is no position.
  virtual bool add_entry(CodeView key, int nimber) = 0;
  virtual bool holds(Id claim) = 0;
  virtual float size_of(Id claim) const = 0;
  virtual Code key_of(Id claim) const = 0;
  // As a database would have it.
  virtual Fact fact_of(Id claim) const = 0;

  Rules rules_;
  Meter& meter_;
  Solver* prover_;
  Table<Claim> claims_;

 private:
  std::priority_queue<std::pair<float, Id>> unchecked_;  // The largest first.
};

}  // namespace sprouts
