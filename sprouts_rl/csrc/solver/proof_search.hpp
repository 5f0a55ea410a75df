// Depth-first proof-number search (df-pn) on a *couple*: a node beside a nim heap (Lemoine and
// Viennot, arXiv 1011.5841; Cizek, Balko and Schmid, arXiv 2511.10339). Asking whether one couple
// is lost costs far less than taking the mex of all children.
//
// The options of a couple are the node's own, beside the same heap, and the node beside each
// smaller heap. One lost option proves a win, and a loss needs every option won, so
//
//   proof    = min(disproof of an option)
//   disproof = max(proof of an option) + share_of_other_proofs * (the sum of the other proofs)
//
// A couple that is not yet expanded begins from the node's cost c, and the number p of its parents:
//
//   proof    = c / p^(1/4)
//   disproof = c * disproof_per_proof * rarity(heap) * 2 / (1 + p)
//
// The search goes into the option with the least disproof number, and stays until that passes
// kPersistence times the second least.
//
// An option that is a sum becomes a couple once only its costliest part has no known nimber. Until
// then its numbers are c and c * disproof_per_proof for that part, and each other part adds to both
//
//   nimber work = nimber_weight(h) * (proof + disproof / disproof_per_proof)
//
// from the numbers of that part beside h, the least nimber that it may still have. So the search
// leaves a part whose nimber turns out to be hard, as it leaves any other option.
#pragma once

#include <optional>

#include "solver/proof_graph.hpp"

namespace sprouts {

// Each answer is missing if the meter stopped.
class ProofSearch {
 public:
  // Threads that share a lock may each ask the same question of one graph. They keep apart where
  // there is a choice, and all return when one has the answer.
  ProofSearch(ProofGraph& graph, int lives, Meter& meter, Tools& tools, SpinLock* lock)
      : graph_(graph),
        tuning_(graph.tuning()),
        lives_(lives),
        meter_(meter),
        worker_(tools, lock),
        shared_(lock != nullptr) {}

  NodeSum split(CodeView position) { return graph_.split(position, worker_); }
  std::optional<bool> wins(NodeSum sum);
  std::optional<int> nimber(const NodeSum& sum);

 private:
  // The way to win that looks cheapest, among a couple's options.
  struct Survey {
    ProofNumbers numbers;
    ProofNumbers best_numbers;
    float second_best;
    Id best;
    int best_heap;
    bool needs_nimber;  // `best` is a lesser part of a sum, beside its least possible nimber.
  };

  std::optional<bool> wins(Id id, int heap);
  std::optional<int> nimber(Id id);
  void search(Id id, int heap, ProofNumbers limit);
  void work_on(Id id, int heap, ProofNumbers limit);
  void work_on_nimber(Id id, int heap, float more_work);
  bool consult_guide(Id id, int heap);
  bool must_unwind() const;
  Survey survey(Id id, int heap);
  ProofNumbers numbers_of(const ProofNode& node, int heap);
  float nimber_weight(int heap) const;
  float nimber_work(const ProofNode& node);

  ProofGraph& graph_;
  ProofTuning tuning_;
  int lives_;  // Of the position in question.
  Meter& meter_;
  Worker worker_;
  bool shared_;
  std::vector<Option> generated_;  // By the last expansion.
  std::uint64_t all_generated_ = 0;
  std::vector<std::pair<const ProofNode*, int>> path_;  // The couples being searched.
};

}  // namespace sprouts
