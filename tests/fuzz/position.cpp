// What parses can be written, read again, encoded and played on.
#include "fuzz/targets.hpp"
#include "game/notation.hpp"
#include "net/graph.hpp"

namespace sprouts::fuzz {

void position(std::string_view input) {
  constexpr int kMovesPlayed = 4;
  for (const Rules rules : {Rules::kNormal, Rules::kBrussels, Rules::kDeadLoop}) {
    Result<Position> parsed = parse_position(input, rules);
    if (!parsed) {
      INSIST(!parsed.error().message.empty());
      continue;
    }
    Random random(hash_bytes(input));
    MoveSpace moves(rules);
    Code code = parsed->code;
    for (int played = 0; played < kMovesPlayed && !code.empty(); ++played) {
      Result<Position> again = parse_position(format_position(code), rules);
      INSIST(again && lives_of(again->code) == lives_of(code));
      moves.reset(code);
      INSIST(moves.count() >= 1);
      const Move move = moves.sample(random);
      GraphBatch graph;
      graph.add_position(code);
      graph.add_move(moves, move);
      INSIST(size_of(graph.position) == std::ssize(lands_of(code)));
      code = moves.child(move);
    }
  }
}

}  // namespace sprouts::fuzz
