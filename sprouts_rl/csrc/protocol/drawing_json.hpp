// Drawings and strokes as the protocol holds them. docs/drawing.md gives their form.
#pragma once

#include "drawing/strokes.hpp"
#include "protocol/json.hpp"
#include "protocol/json_writer.hpp"

namespace sprouts {

// Its own rules count, if it names any.
Result<drawing::Drawing> read_drawing(const Json& json, Rules usual_rules);

// These two take a whole request. Their errors begin with the name of a field.
Result<drawing::Stroke> read_stroke(const Json& request);
Result<drawing::Point> read_size(const Json& request);

std::string json_point(drawing::Point point);

// Adds `drawing`, and `sheet`, which says what it shows.
void add_drawing(const drawing::Drawing& drawn, JsonObject& answer);

}  // namespace sprouts
