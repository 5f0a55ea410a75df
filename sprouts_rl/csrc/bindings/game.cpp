#include "game/game.hpp"

#include "bindings/moves.hpp"
#include "bindings/python_host.hpp"
#include "game/notation.hpp"

namespace sprouts::bindings {
namespace {

void bind_positions(nb::module_& module) {
  module.attr("MAX_SPOTS") = kMaxSpots;
  module.def("check_rules", [](std::string_view rules) { rules_named(rules); });
  module.def("start", [](long long spots, std::string_view rules) {
    check(check_spot_count(spots));
    return bytes_of(start_position(static_cast<int>(spots), rules_named(rules)).code);
  });
  module.def("parse", [](const nb::bytes& text, std::string_view rules) {
    return bytes_of(checked(parse_position(view_of(text), rules_named(rules))).code);
  });
  module.def("format", [](const nb::bytes& code) { return format_position(view_of(code)); });
  module.def("is_well_formed", [](const nb::bytes& code) { return is_well_formed(view_of(code)); });
  module.def("lives", [](const nb::bytes& code) { return lives_of(view_of(code)); });
  module.def("lands", [](const nb::bytes& code) {
    std::vector<nb::bytes> lands;
    for (const CodeView land : lands_of(view_of(code))) lands.push_back(bytes_of(land));
    return lands;
  });
  module.def("count_moves", [](const nb::bytes& code, std::string_view rules) {
    return moves_of(code, rules).count();
  });
  module.def("children", [](const nb::bytes& code, std::string_view rules) {
    MoveSpace moves = moves_of(code, rules);
    check_room_to_list(moves);
    std::vector<std::pair<nb::bytes, std::uint32_t>> children;
    for (const Child& child : distinct_children(moves)) {
      children.emplace_back(bytes_of(child.code), child.index);
    }
    return children;
  });
  module.def("random_child", [](const nb::bytes& code, std::string_view rules, std::uint64_t seed) {
    if (code.size() == 0) throw nb::value_error("the game is over, so there is no move to choose");
    MoveSpace moves = moves_of(code, rules);
    Random random(seed);
    // Self-play calls this in a loop, which would keep the GIL from the learner's thread.
    return bytes_of(run_core([&](Host& /*host*/) { return random_child(moves, random); }));
  });
}

}  // namespace

void bind_game(nb::module_& module) {
  bind_positions(module);
  nb::class_<Game>(module, "Game")
      .def("__init__",
           [](Game* game, long long spots, std::string_view rules) {
             check(check_spot_count(spots));
             new (game) Game(static_cast<int>(spots), rules_named(rules));
           })
      .def("copy", [](const Game& game) { return game; })
      .def("lives", &Game::lives)
      .def("undo", &Game::undo)
      .def("position", [](const Game& game) { return bytes_of(game.position().code); })
      .def("regions",
           [](const Game& game) {
             std::vector<std::vector<std::vector<CornerTuple>>> regions;
             for (const Region& region : game.regions()) {
               regions.emplace_back();
               for (const Boundary& boundary : region) {
                 regions.back().emplace_back();
                 for (const Corner corner : boundary) {
                   regions.back().back().push_back(tuple_of(corner));
                 }
               }
             }
             return regions;
           })
      .def("play",
           [](Game& game, CornerTuple start, CornerTuple end, std::vector<int> enclosed) {
             return tuple_of(checked(game.play(move_of(start, end, std::move(enclosed)))));
           })
      .def("move_to", [](const Game& game, const nb::bytes& child) {
        const Code code(view_of(child));
        const Game copy = game;  // Another thread may play on.
        return tuple_of(checked(run_core([&](Host& /*host*/) { return copy.move_to(code); })));
      });
}

}  // namespace sprouts::bindings
