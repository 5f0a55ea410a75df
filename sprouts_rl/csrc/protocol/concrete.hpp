// Moves on numbered spots, written so that a frontend can draw them.
#pragma once

#include "game/planar_map.hpp"
#include "protocol/json_writer.hpp"

namespace sprouts {

// The planar map that curves refer to.
std::string json_map(const MappedGame& numbered);

// As a record holds it.
std::string json_move(const GameMove& move);

// Adds `move`, as a record holds it, and `curve`, its place in the map. It must be legal.
void add_concrete_move(const MappedGame& numbered, const GameMove& move, JsonObject& answer);

}  // namespace sprouts
