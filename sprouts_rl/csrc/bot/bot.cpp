#include "bot/bot.hpp"

#include <algorithm>
#include <cmath>

#include "bot/levels.hpp"
#include "bot/resistance.hpp"
#include "bot/solver_budget.hpp"
#include "bot/turns.hpp"
#include "search/rollouts.hpp"

namespace sprouts {
namespace {

// Of a move's budget: what the solver gets in an analysis or where no search follows, what it gets
// before a search, and each later turn of either.
constexpr double kSolverShare = 0.4;
constexpr double kSolverFirstShare = 0.2;
constexpr double kTurnShare = 0.1;

constexpr double kLineShare = 0.1;  // Of the time of an analysis.
constexpr std::uint64_t kLineMoves = 8;

constexpr double kQuicklyListedMoves = 5000;  // No clock is watched while moves are listed.
constexpr std::size_t kKeptSolverBytes = 48 << 20;
constexpr std::uint64_t kSolverNodesPerGlance = 100;

// A network that is being graded should give away next to nothing for variety.
constexpr float kVariety = 0.02f;
constexpr float kVarietyWithoutSolver = 0.002f;

// The batch that is under way when the time runs out must still end.
Budget with_margin(Budget budget) {
  budget.seconds -= std::min(0.01, budget.seconds / 20);
  return budget;
}

}  // namespace

Bot::Bot(Rules rules, std::shared_ptr<Evaluator> network, BookSource book, std::uint64_t seed)
    : rules_(rules),
      random_(seed),
      network_(std::move(network)),
      evaluator_(network_ ? network_ : std::make_shared<RolloutEvaluator>(rules, random_)),
      book_source_(std::move(book)),
      moves_(rules) {}

Failure Bot::prepare(const Thinking& thinking) {
  // A level asks the solver only where it has no network to ask.
  const bool asks_solver =
      thinking.style == Style::kLevel ? !network_ : thinking.style != Style::kRandom;
  if (!thinking.use_solver || !asks_solver) return {};
  if (book_source_ && !book_) {
    Result<std::shared_ptr<const Book>> book = book_source_();
    if (!book) return book.error();
    book_ = std::move(*book);
    if (book_) solver_.reset();  // It was made without the book.
  }
  solver();
  return {};
}

Failure Bot::begin_move(CodeView position, const Thinking& thinking) {
  // Growing or evicting a large table would stall a move for longer than its proofs are worth.
  const bool keeps_all = thinking.style == Style::kPerfect && std::isinf(thinking.budget.seconds);
  if (solver_ && !keeps_all && solver_->bytes() > kKeptSolverBytes) {
    solver_.reset();
  }
  moves_.reset(position);
  return prepare(thinking);
}

Solver& Bot::solver() {
  if (solver_) return *solver_;
  return solver_.emplace(rules_, SolverOptions{.book = book_});
}

Search Bot::new_search(const Thinking& thinking) {
  if (!thinking.use_solver) {
    return {rules_, *evaluator_, {.variety = kVarietyWithoutSolver}, random_};
  }
  // So that even an unfinished proof helps.
  const Recall recall = [this](CodeView position) { return solver().recall(position); };
  return {rules_, *evaluator_, {.variety = kVariety}, random_, recall};
}

Result<Choice> Bot::choose(CodeView position, const Thinking& thinking, Host& host) {
  stop_ = Stop::kNone;
  if (position.empty()) return Error{"the game is over, so there is no move to choose"};
  Meter meter(with_margin(thinking.budget), host);
  if (Failure failure = begin_move(position, thinking)) return *failure;
  if (thinking.style == Style::kRandom) return Choice{random_child(moves_, random_)};
  if (thinking.style == Style::kLevel) return play_level(thinking, meter);
  if (thinking.style == Style::kStrongest) return play_strongest(position, thinking, meter);
  if (std::optional<Choice> choice = look_up(position); choice && !choice->child.empty()) {
    return *choice;
  }
  if (std::optional<Choice> choice = prove(position, kMaxListedMoves, meter)) return *choice;
  stop_ = meter.stop();
  return Error{describe(meter)};
}

Choice Bot::play_strongest(CodeView position, const Thinking& thinking, Meter& meter) {
  std::optional<Choice> choice;
  if (thinking.use_solver) {
    const double share = thinking.depth == Depth::kSearch ? kSolverFirstShare : kSolverShare;
    Meter proving(solver_budget(meter.portion(share)), meter.host());
    choice = look_up(position);
    if (!choice) choice = prove(position, kQuicklyListedMoves, proving);
  }
  Search search = new_search(thinking);
  if (!choice) {
    const bool takes_turns = thinking.use_solver && thinking.depth == Depth::kSearch;
    choice = takes_turns ? search_and_prove(position, search, meter)
                         : search.choose(position, thinking.depth, meter);
  }
  // Until a loss is proved, the best hope is that the estimate is wrong.
  if (!choice->proved || choice->win_chance > 0) return *choice;
  if (thinking.depth != Depth::kSearch) {
    return {search.choose(position, thinking.depth, meter).child, 0, true};
  }
  Solver* counter = thinking.use_solver ? &solver() : nullptr;
  return {hardest_child(position, search, counter, meter, random_), 0, true};
}

// The solver checks the search's move, which costs far less than finding one, and the search goes
// on from whatever the solver has found.
Choice Bot::search_and_prove(CodeView position, Search& search, Meter& meter) {
  Budget turn = meter.portion(kTurnShare);
  turn.nodes = std::max<std::uint64_t>(turn.nodes, 1);
  Choice choice = search.choose(position, Depth::kSearch, meter, turn);
  const Id root = search.graph().node_of(position);
  const bool is_forced = search.graph().edges(root).all.size() == 1;
  Turns turns;
  turns.note_search(choice.win_chance);
  while (!choice.proved && !is_forced && meter.nodes() < meter.budget().nodes && meter.running()) {
    if (!turns.is_solvers()) {
      choice = search.choose(position, Depth::kSearch, meter, turn);
      turns.note_search(choice.win_chance);
      continue;
    }
    Budget budget = solver_budget(turn);
    budget.seconds = std::min(budget.seconds, meter.portion(1).seconds);
    Meter proving(budget, meter.host());
    if (choice.win_chance < 0.5f) {
      if (std::optional<Choice> proof = prove(position, kQuicklyListedMoves, proving))
        return *proof;
      turns.note_solver(false);
    } else {
      const std::optional<bool> is_refuted = solver().wins(choice.child, proving);
      if (is_refuted == false) return {std::move(choice.child), 1, true};
      turns.note_solver(is_refuted && proving.nodes() > 0);
    }
    search.graph().recall_children(root);
    choice = search.choose(position, Depth::kSearch, meter, {.nodes = 0});
  }
  return choice;
}

Choice Bot::play_level(const Thinking& thinking, Meter& meter) {
  SearchGraph graph(rules_, *evaluator_, random_);
  const auto loss_chance = [&](CodeView position) -> float {
    if (!network_ && thinking.use_solver) {
      Budget budget = meter.portion(1);
      budget.nodes = kSolverNodesPerGlance;
      Meter glance(budget, meter.host());
      if (const std::optional<bool> wins = solver().wins(position, glance)) return !*wins;
    }
    return std::clamp(graph.loss_chance(position, meter.host()), 0.0f, 1.0f);
  };
  const Judge seems_lost = [&](CodeView position) { return loss_chance(position) > 0.5f; };
  auto glances = static_cast<int>(thinking.glances);
  if (glances < thinking.glances) glances += random_.uniform() < thinking.glances - glances;
  const Code child = glance_at_moves(moves_, glances, seems_lost, meter, random_);
  return {child, loss_chance(child)};
}

Result<Analysis> Bot::analyse(CodeView position, Thinking thinking, Host& host) {
  thinking.style = Style::kStrongest;
  Meter meter(with_margin(thinking.budget), host);
  if (Failure failure = begin_move(position, thinking)) return *failure;
  std::vector<Child> children;
  if (thinking.use_solver && moves_.count() <= kQuicklyListedMoves) {
    children = distinct_children(moves_);
  }
  Meter proving(solver_budget(meter.portion(kSolverShare)), host);
  // The book's proof of a loss may pass through lands that the solver knows under other names.
  const bool is_lost = !children.empty() && solver().recall(position).nimber() == 0;
  for (std::size_t i = 0; i < children.size() && is_lost; ++i) {
    solver().learn({{children[i].code, Knowledge{.ruled_out = 1}}});
  }
  for (std::size_t i = 0; i < children.size() && proving.running(); ++i) {
    // The first proofs cost most, and make the later ones cheap.
    Meter one(proving.portion(1 / std::sqrt(static_cast<double>(children.size() - i))), host);
    solver().wins(children[i].code, one);
    proving.charge(one);
  }
  Search search = new_search(thinking);
  Budget budget = meter.portion(1);
  budget.seconds *= 1 - kLineShare;
  Meter searching(budget, host);
  Analysis analysis = search.analyse(position, thinking.depth, searching);
  std::ranges::stable_sort(analysis.moves, std::greater(), [](const Choice& move) {
    return std::pair(move.win_chance, move.proved == (move.win_chance > 0));
  });
  const std::uint64_t replies = thinking.depth == Depth::kSearch ? budget.nodes : 0;
  analysis.line =
      search.expected_line(analysis.moves[0].child, 1 + std::min(replies, kLineMoves - 1), meter);
  return analysis;
}

float Bot::glance_at(CodeView child, Host& host) {
  return SearchGraph(rules_, *evaluator_, random_).loss_chance(child, host);
}

// The book goes before the solver: after a winning move from it, it has an answer to every reply.
std::optional<Choice> Bot::look_up(CodeView position) {
  if (!book_ || !last_mover_wins(rules_) || moves_.count() > kQuicklyListedMoves) return {};
  if (book_->nimber(position) == 0) return Choice{{}, 0, true};
  std::vector<Child> children = distinct_children(moves_);
  std::erase_if(children, [&](const Child& child) { return book_->nimber(child.code) != 0; });
  if (children.empty()) return {};
  return Choice{std::move(children[random_.below(children.size())].code), 1, true};
}

std::optional<Choice> Bot::prove(CodeView position, double most_moves, Meter& meter) {
  const std::optional<bool> wins = solver().wins(position, meter);
  if (!wins) return {};
  if (!*wins) return Choice{random_child(moves_, random_), 0, true};
  if (moves_.count() > most_moves || !children_fit_in_memory(moves_)) {
    meter.halt(Stop::kMemory);
    return {};
  }
  std::vector<Child> children = distinct_children(moves_);
  random_.shuffle(children);
  std::vector<Solver::Couple> couples;
  for (const Child& child : children) couples.push_back({child.code});
  const std::optional<std::size_t> lost = solver().find_lost(couples, meter);
  if (!lost) return {};
  return Choice{std::move(children[*lost].code), 1, true};
}

}  // namespace sprouts
