// What each of the solver's threads has for itself.
#pragma once

#include "game/moves.hpp"
#include "solver/move_order.hpp"
#include "solver/simplifier.hpp"
#include "support/turn.hpp"

namespace sprouts {

// They are kept from call to call, since they learn.
struct Tools {
  explicit Tools(Rules rules) : moves(rules), simplify(rules) {}

  MoveSpace moves;
  MoveOrder order;
  Simplifier simplify;
};

// It may touch the shared tables and the meter only in its turn.
struct Worker {
  explicit Worker(Tools& own_tools, SpinLock* lock = nullptr) : tools(own_tools), turn(lock) {}

  // Calls `visit(move, index)` for the moves of a land, likeliest to win first, until that returns
  // false. `visit` is called in turn.
  template <class Visit>
  bool for_each_move(CodeView land, Visit visit) {
    turn.outside([&] { tools.moves.reset(land); });
    return tools.order.for_each(tools.moves, visit);
  }

  CodeView child(const Move& move) {
    return turn.outside([&] { return tools.moves.child(move); });
  }

  Tools& tools;
  Turn turn;
};

}  // namespace sprouts
