#include "solver/book.hpp"

#include <algorithm>
#include <charconv>

#include "game/knowledge.hpp"
#include "game/notation.hpp"
#include "solver/seal.hpp"
#include "support/lines.hpp"

namespace sprouts {

Book::Reading Book::read(std::vector<CodeView> lands) const {
  std::ranges::sort(lands);
  Reading reading;
  for (std::size_t i = 0; i < lands.size(); ++i) {
    if (i + 1 < lands.size() && lands[i] == lands[i + 1]) {
      ++i;
    } else if (const Id id = nimbers_.find(lands[i])) {
      reading.nimber ^= nimbers_[id];
      reading.known.push_back(id);
    } else {
      reading.unknown.push_back(lands[i]);
    }
  }
  return reading;
}

Result<Book> parse_book(std::string_view text, Rules rules) {
  const Result<std::string> unsealed = remove_seals(text, rules);
  if (!unsealed) return Error{"the book cannot be used: " + unsealed.error().message};
  text = *unsealed;
  Book book;
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    if (line.empty() || number == 1) continue;  // The header.
    if (line.ends_with('\r')) line.remove_suffix(1);
    int nimber = last_mover_wins(rules) ? kUnknown : 0;
    const std::size_t space = line.find(' ');
    if (space != line.npos) std::from_chars(&line[space] + 1, line.data() + line.size(), nimber);
    Result<Position> position = parse_position(line.substr(0, space), rules);
    if (!position || nimber < 0 || nimber >= kNimberLimit) {
      return Error{"line " + std::to_string(number) +
                   " of the book is damaged. Restore it from a copy, or make it again"};
    }
    book.add(position->code, nimber);
  }
  return book;
}

}  // namespace sprouts
