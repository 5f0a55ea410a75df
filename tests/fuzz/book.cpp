// A book may be false, and a bot must still move. A book that passes its check must be true.
#include "bot/bot.hpp"
#include "fuzz/targets.hpp"
#include "solver/book_check.hpp"

namespace sprouts::fuzz {
namespace {

constexpr int kQuicklySolvedLives = 9;

void compare_check_with_solver(const Book& book) {
  for (const auto& [code, nimber] : book.facts()) {
    if (!is_single_land(code) || lives_of(code) > kQuicklySolvedLives) return;
  }
  HastyHost host;
  Meter meter({}, host);
  BookCheck check(book, Rules::kNormal);
  check.need_everything();
  if (!check.check(meter).empty() || meter.stopped()) return;
  Solver solver(Rules::kNormal);
  for (const auto& [code, nimber] : book.facts()) {
    INSIST(solver.nimber(code, meter).value_or(nimber) == nimber);
  }
}

}  // namespace

void book(std::string_view input) {
  for (const Rules rules : {Rules::kNormal, Rules::kMisere}) {
    Result<Book> parsed = parse_book(input, rules);
    if (!parsed) continue;
    const auto shared = std::make_shared<const Book>(std::move(*parsed));
    if (rules == Rules::kNormal) compare_check_with_solver(*shared);
    Bot bot(rules, nullptr, [&] { return shared; }, 0);
    HastyHost host;
    const Code start = start_position(rules == Rules::kNormal ? 3 : 2, rules).code;
    Result<Choice> choice = bot.choose(start, {.budget = {.nodes = 2}}, host);
    INSIST(choice && lives_of(choice->child) < lives_of(start));
  }
}

}  // namespace sprouts::fuzz
