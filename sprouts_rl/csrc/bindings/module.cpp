#include "bindings/common.hpp"

NB_MODULE(_sprouts_core, module) {
  using namespace sprouts::bindings;
  module.doc() = "The compiled core of sprouts_rl. Private: use the sprouts_rl package.";
  nb::set_leak_warnings(false);  // Users' globals may outlive the module.
  module.attr("RELEASE") = "sprouts-rl " SPROUTS_VERSION;
  bind_game(module);
  bind_drawing(module);
  bind_encoding(module);
  bind_boards(module);
  bind_networks(module);
  bind_solver(module);
  bind_book(module);
  bind_self_play(module);
  bind_bot(module);
}
