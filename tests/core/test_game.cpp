#include <map>
#include <set>

#include "core/helpers.hpp"
#include "game/game.hpp"

namespace sprouts {
namespace {

// A position's tree is the set of its children's trees.
class TreeCounter {
 public:
  std::size_t tree_of(const Code& position) {
    if (const auto known = by_position_.find(position); known != by_position_.end()) {
      return known->second;
    }
    moves_.reset(position);
    std::set<std::size_t> options;
    for (const Child& child : distinct_children(moves_)) options.insert(tree_of(child.code));
    return by_position_[position] = trees_.emplace(options, trees_.size()).first->second;
  }
  std::size_t count() const { return trees_.size(); }

 private:
  MoveSpace moves_{Rules::kNormal};
  std::map<Code, std::size_t> by_position_;
  std::map<std::set<std::size_t>, std::size_t> trees_;
};

// Checks on the way that the numbered game and the reduced position stay in step.
int length_of_random_game(int spots, Rules rules, Random& random) {
  Game game(spots, rules);
  int length = 0;
  for (; !game.position().is_over(); ++length) {
    const auto [child, move] = game.sample_moves(1, random)[0];
    REQUIRE(game.play(move));
    REQUIRE(game.position().code == child);
  }
  return length;
}

TEST_CASE("the counts of game trees are the published ones") {
  for (const auto& [spots, trees] :
       std::map<int, std::size_t>{{2, 10}, {3, 55}, {4, 713}, {5, 10461}}) {
    TreeCounter counter;
    counter.tree_of(start_of(spots));
    CHECK_EQ(counter.count(), trees);
  }
}

TEST_CASE("games last as long as theory says, up to the largest") {
  Random random(0);
  for (const int spots : {1, 2, 7, 30, kMaxSpots}) {
    const int length = length_of_random_game(spots, Rules::kNormal, random);
    CHECK_GE(length, 2 * spots);
    CHECK_LE(length, 3 * spots - 1);
    CHECK_EQ(length_of_random_game(spots, Rules::kBrussels, random), 5 * spots - 2);
  }
}

TEST_CASE("spellings of one position meet, and one reversed boundary does not") {
  CHECK(code_of("1aa.AB|AB+0.aaABC|0.1ab1bcDca.ACB|D") ==
        code_of("12.AB|AB+0.2ABC|0.1ab1bc2ca.ACB"));
  CHECK(code_of("0.0.AB.}AB.}]!") == code_of("0*2.AB|AB"));
  CHECK(code_of("1222A.12B|2A|2B") != code_of("1222A.B21|2A|2B"));
}

}  // namespace
}  // namespace sprouts
