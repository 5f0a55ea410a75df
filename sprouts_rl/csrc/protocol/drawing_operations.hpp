// The operations that only draw, and so need no bot. Each adds its fields to the answer, and its
// errors begin with the name of a field.
#pragma once

#include "protocol/json_writer.hpp"
#include "protocol/request.hpp"

namespace sprouts {

Failure draw_board(const Json& request, Rules usual_rules, Host& host, JsonObject& answer);
Failure play_stroke(const Json& request, Rules usual_rules, JsonObject& answer);
Failure relax_drawing(const Json& request, Rules usual_rules, JsonObject& answer);

}  // namespace sprouts
