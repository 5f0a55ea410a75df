// The operations on a board that is not over. Each adds its fields to the answer.
#pragma once

#include "protocol/json_writer.hpp"
#include "protocol/request.hpp"

namespace sprouts {

Failure list_moves(const Board& board, JsonObject& answer);
Failure choose_move(const Board& board, Bot& bot, const Thinking& thinking, Host& host,
                    JsonObject& answer);
Failure analyse_moves(const Board& board, Bot& bot, const Thinking& thinking, Host& host,
                      JsonObject& answer);

}  // namespace sprouts
