// Monte Carlo search on a graph, with PUCT selection. A simulation carries a question: does the
// mover lose this node beside that nim heap? It ends by expanding one node.
#pragma once

#include <algorithm>

#include "search/search_graph.hpp"

namespace sprouts {

struct SearchSettings {
  // How many of a new node's edges get a value of their own at once, in the policy's order. The
  // rest go by the policy until a simulation takes them.
  int breadth = 48;
  float exploration = 0.5f;
  float variety = 0;  // Moves whose chances differ by less than this share come in any order.
  // Past this many lives, the nimber that the evaluator gives a land is believed less and less.
  std::optional<int> trusted_lives = {};
};

// How far to look before choosing a move.
enum class Depth { kPolicy, kChildren, kSearch };

struct Choice {
  Code child;
  float win_chance = 0.5f;  // For the player who chose.
  bool proved = false;
};

inline void sort_best_first(std::vector<Choice>& moves) {
  std::ranges::stable_sort(moves, std::greater(), &Choice::win_chance);
}

struct Analysis {
  std::vector<Choice> moves;
  bool complete = true;
};

class Search {
 public:
  Search(Rules rules, Evaluator& evaluator, const SearchSettings& settings, Random& random,
         Recall recall = {})
      : graph_(rules, evaluator, random, std::move(recall), settings.trusted_lives),
        settings_(settings),
        random_(random) {}

  SearchGraph& graph() { return graph_; }

  // The position must not be over. A simulation costs one node of the meter's budget.
  Choice choose(CodeView position, Depth depth, Meter& meter);

  // Each distinct move, or a sample of them where they are too many, with the work spread evenly.
  Analysis analyse(CodeView position, Depth depth, Meter& meter);

  // Spends the meter on finding a node's value, whatever that is.
  void refine(Id id, Meter& meter);

  // The edge likeliest to win, by what is known now.
  Choice best_move(Id root, Depth depth);

 private:
  void open(Id id, int heap, int breadth, Meter& meter);
  bool simulate(Id id, int heap, Meter& meter);
  bool descend(Edge& edge, int heap, Meter& meter);
  bool can_win_by(const Edge& edge, int heap);
  bool is_decided(const Edge& edge);
  bool is_settled(Id id, int heap) { return graph_[id].knowledge.settles(heap); }
  bool may_go_on(Meter& meter);

  SearchGraph graph_;
  SearchSettings settings_;
  Random& random_;
};

}  // namespace sprouts
