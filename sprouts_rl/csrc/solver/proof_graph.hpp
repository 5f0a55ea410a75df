// The graph that proofs are found in. Rules differ only in what a node is.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "game/knowledge.hpp"
#include "game/moves.hpp"
#include "support/budget.hpp"
#include "support/table.hpp"
#include "support/turn.hpp"

namespace sprouts {

// A move splits a land into three at most.
inline constexpr int kMaxParts = 3;

// Independent nodes beside a nim heap.
template <class Nodes>
struct Sum {
  Nodes parts{};
  std::uint32_t heap = 0;
  auto operator<=>(const Sum&) const = default;
};
using Option = Sum<std::array<Id, kMaxParts>>;  // Hardest part first; unused ones are kNoId.
using NodeSum = Sum<std::vector<Id>>;

// Estimated work to prove that the mover wins, and that the mover loses. Zero means proved.
struct Effort {
  float win;
  float loss;
};

// The chance that the mover loses a position beside a nim heap. It changes the order of the work,
// never an answer.
using Guide = std::function<float(CodeView position, int heap)>;

// Of a node beside one heap. A negative value is not known yet.
struct Prospect {
  Effort effort{-1, -1};
  float loss_chance = -1;  // By the guide.
};

struct Expansion {
  std::vector<Option> options;
  std::vector<Prospect> prospects;  // By heap, as far as searched.
  bool listed = false;              // Eviction drops the options and keeps the prospects.
};

struct ProofNode {
  Knowledge knowledge;
  std::uint32_t expansion : 26 = 0;  // Its index plus one.
  std::uint32_t searchers : 6 = 0;   // Threads that are at work on it, or below it.
  float difficulty = 0;              // Guessed work, before it is expanded.
};

inline constexpr int kMaxSolverThreads = 32;

// What each thread needs for itself. It may touch the graph and the meter only in its turn.
struct Worker {
  MoveSpace moves;
  Turn turn;
  std::vector<Option> found;
};

class ProofGraph {
 public:
  using FactVisitor = std::function<void(CodeView position, int nimber)>;

  virtual ~ProofGraph() = default;

  virtual NodeSum split(CodeView position) = 0;

  // As in Solver::for_each_fact.
  virtual void for_each_fact(const FactVisitor& visit) const = 0;

  virtual float ask(const Guide& guide, Id id, int heap) const = 0;

  ProofNode& operator[](Id id) { return nodes_[id]; }
  Expansion* expansion_of(const ProofNode& node) {
    return node.expansion == 0 ? nullptr : &expansions_[node.expansion - 1];
  }

  // It lasts until the node's next.
  Prospect& prospect_of(ProofNode& node, int heap);

  bool is_listed(const ProofNode& node) {
    return node.expansion != 0 && expansion_of(node)->listed;
  }

  // Lists a node's options. It stays unexpanded if the meter stops, or if an option turns up that
  // wins beside `heap`, which is then ruled out.
  void expand(Id id, int heap, Meter& meter, Worker& worker);

  // Forgets a node's options, once they cannot be needed again.
  void release(ProofNode& node);

  // Drops every list of options and all but the hardest nodes, which changes all ids.
  virtual void evict(std::size_t bytes_to_keep);

  std::size_t size() const { return nodes_.size(); }
  virtual std::size_t bytes() const;

 protected:
  // Passes each option to `add` until that returns false.
  using OptionSink = std::function<bool(Option)>;
  virtual void generate(Id id, Meter& meter, Worker& worker, const OptionSink& add) = 0;
  bool can_afford(std::size_t more_bytes, Meter& meter) const;

  Table<ProofNode> nodes_;

 private:
  // Well within what a node's field for its index holds.
  static constexpr std::size_t kMostExpansions = 60'000'000;

  void simplify(Option& option);
  Expansion& attach_expansion(ProofNode& node);

  std::deque<Expansion> expansions_;
  std::vector<std::uint32_t> free_expansions_;
  std::size_t stored_options_ = 0;
};

}  // namespace sprouts
