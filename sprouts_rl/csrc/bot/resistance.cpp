#include "bot/resistance.hpp"

#include <algorithm>

#include "bot/solver_budget.hpp"

namespace sprouts {
namespace {

constexpr double kEstimatingShare = 0.6;
constexpr std::uint64_t kMostSolverNodes = 5000;  // An exact count is a nicety, not worth a wait.

struct Candidate {
  Code child;
  std::vector<Choice> replies;  // Likeliest to win first.
  float winning_share = 0;
};

std::vector<Candidate> estimate(const std::vector<Choice>& moves, Search& search, Meter& meter) {
  std::vector<Candidate> candidates;
  for (const Choice& move : moves) {
    if (move.child.empty() || !meter.spend_node()) continue;
    Candidate candidate{move.child, search.analyse(move.child, Depth::kChildren, meter).moves};
    if (meter.stopped()) break;
    sort_best_first(candidate.replies);
    for (const Choice& reply : candidate.replies) candidate.winning_share += reply.win_chance;
    candidate.winning_share /= static_cast<float>(candidate.replies.size());
    candidates.push_back(std::move(candidate));
  }
  std::ranges::stable_sort(candidates, {}, &Candidate::winning_share);
  return candidates;
}

// Counting ends once the share reaches `enough`.
std::optional<float> count(const Candidate& candidate, float enough, Solver& solver, Meter& meter) {
  float winning = 0;
  const auto replies = static_cast<float>(candidate.replies.size());
  for (const Choice& reply : candidate.replies) {
    const std::optional<bool> we_win = solver.wins(reply.child, meter);
    if (!we_win || !meter.running()) return {};
    winning += !*we_win;
    if (winning / replies >= enough) break;
  }
  return winning / replies;
}

}  // namespace

Code hardest_child(CodeView position, Search& search, Solver* solver, Meter& meter,
                   Random& random) {
  std::vector<Choice> moves = search.analyse(position, Depth::kChildren, meter).moves;
  random.shuffle(moves);
  sort_best_first(moves);  // What deceives the network may deceive the opponent.
  std::ranges::stable_sort(moves, {}, [](const Choice& move) { return move.child.empty(); });

  Meter estimating(meter.portion(solver ? kEstimatingShare : 1), meter.host());
  const std::vector<Candidate> candidates = estimate(moves, search, estimating);
  if (candidates.empty()) return moves[0].child;
  const Candidate* best = &candidates[0];
  if (solver == nullptr) return best->child;

  Budget budget = solver_budget(meter.portion(1));
  budget.nodes = std::min(budget.nodes, kMostSolverNodes);
  Meter counting(budget, meter.host());
  float least = 2;
  for (const Candidate& candidate : candidates) {
    const std::optional<float> share = count(candidate, least, *solver, counting);
    if (!share) break;
    if (*share < least) std::tie(best, least) = std::pair(&candidate, *share);
  }
  return best->child;
}

}  // namespace sprouts
