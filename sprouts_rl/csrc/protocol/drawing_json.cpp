#include "protocol/drawing_json.hpp"

#include "drawing/layout.hpp"
#include "drawing/polylines.hpp"
#include "game/notation.hpp"
#include "protocol/concrete.hpp"
#include "protocol/request.hpp"

namespace sprouts {
namespace {

constexpr int kDrawingVersion = 1;

bool read_into(const Json& json, double& number) {
  number = json.number().value_or(drawing::kFar);
  return std::isfinite(number);
}

bool read_into(const Json& json, drawing::Point& point) {
  return json.type == Json::Type::kArray && json.items.size() == 2 &&
         read_into(json.items[0], point.x) && read_into(json.items[1], point.y);
}

template <class Item>
bool read_into(const Json& json, std::vector<Item>& items) {
  return json.type == Json::Type::kArray && std::ranges::all_of(json.items, [&](const Json& item) {
           return read_into(item, items.emplace_back());
         });
}

template <class Value>
bool read_into(const Json& json, std::optional<Value>& value) {
  return read_into(json, value.emplace());
}

// Reads the members of one object, and keeps the first fault.
class Members {
 public:
  explicit Members(const Json& object) : object_(object) {}

  Members& only(std::initializer_list<std::string_view> names) {
    if (object_.type != Json::Type::kObject) fault = Error{"expected an object"};
    for (const Json& item : object_.items) {
      if (!fault && std::ranges::count(names, item.name) == 0) {
        fault = in_field(item.name, "unknown field");
      }
    }
    return *this;
  }

  template <class Value>
  Members& may_have(std::string_view name, Value& value, const std::string& expected) {
    const Json* given = object_.member(name);
    if (!fault && given && given->source != "null" && !read_into(*given, value)) {
      fault = in_field(name, "expected " + expected + ", in finite numbers");
    }
    return *this;
  }

  template <class Value>
  Members& has(std::string_view name, Value& value, const std::string& expected) {
    const Json* given = object_.member(name);
    if (!fault && (!given || given->source == "null"))
      fault = in_field(name, "this field is missing");
    return may_have(name, value, expected);
  }

  Failure fault;

 private:
  const Json& object_;
};

constexpr char kAPoint[] = "[x, y]", kPoints[] = "a list of [x, y]";

Failure read_curves(const Json& json, std::vector<drawing::Polylines::Curve>& curves) {
  if (json.type != Json::Type::kArray) return in_field("curves", "expected a list");
  for (const Json& item : json.items) {
    const std::string name = "curves[" + std::to_string(curves.size()) + "]";
    drawing::Polylines::Curve& curve = curves.emplace_back();
    const Failure fault = Members(item)
                              .only({"points", "spot", "arms"})
                              .has("points", curve.points, kPoints)
                              .has("spot", curve.spot, kAPoint)
                              .may_have("arms", curve.arms, kPoints)
                              .fault;
    if (fault) return in_field(name, fault->message);
  }
  return {};
}

std::string json_points(const std::vector<drawing::Point>& points) {
  return json_array(points, json_point);
}

std::string json_curve(const drawing::Polylines::Curve& curve) {
  JsonObject object;
  object.add("points", json_points(curve.points)).add("spot", json_point(curve.spot));
  if (!curve.arms.empty()) object.add("arms", json_points(curve.arms));
  return object.text();
}

std::string json_polylines(const drawing::Polylines& lines) {
  JsonObject object;
  object.add("version", std::to_string(kDrawingVersion))
      .add("rules", json_string(name_of(lines.rules)))
      .add("size", json_point(lines.size))
      .add("spots", json_points(lines.spots));
  if (!lines.arms.empty()) object.add("arms", json_array(lines.arms, json_points));
  return object.add("curves", json_array(lines.curves, json_curve)).text();
}

std::string json_spots(const drawing::Drawing& drawn) {
  std::vector<std::vector<drawing::Point>> tips(drawn.spots.size());
  for (const auto& [arm, tip] : drawn.arms) tips[arm.spot - 1].push_back(tip);
  std::size_t node = 0;
  return json_array(drawn.spots, [&](drawing::Point at) {
    JsonObject spot;
    spot.add("at", json_point(at)).add("lives", std::to_string(drawn.game.lives()[node]));
    return spot.add("arms", json_points(tips[node++])).text();
  });
}

}  // namespace

Result<drawing::Drawing> read_drawing(const Json& json, Rules usual_rules) {
  drawing::Polylines lines{usual_rules, drawing::kUsualSize, {}, {}, {}};
  if (const Json* version = json.member("version");
      version && version->integer() != kDrawingVersion) {
    return in_field("version", "this engine reads drawings of version 1");
  }
  const Failure fault = Members(json)
                            .only({"version", "rules", "size", "spots", "arms", "curves"})
                            .has("spots", lines.spots, kPoints)
                            .may_have("size", lines.size, "[width, height]")
                            .may_have("arms", lines.arms, "four tips for each cross")
                            .fault;
  if (fault) return *fault;
  const Result<Rules> rules = read_rules(json, usual_rules);
  if (!rules) return rules.error();
  lines.rules = *rules;
  if (const Json* curves = json.member("curves")) {
    if (Failure failure = read_curves(*curves, lines.curves)) return *failure;
  }
  return drawing::from_polylines(lines);
}

Result<drawing::Stroke> read_stroke(const Json& request) {
  drawing::Stroke stroke;
  const Failure fault = Members(request)
                            .has("points", stroke.points, kPoints)
                            .may_have("spot", stroke.spot, kAPoint)
                            .may_have("reach", stroke.reach, "a distance")
                            .may_have("pen", stroke.pen, "a width")
                            .may_have("radii", stroke.radii, "a radius for each spot")
                            .fault;
  if (fault) return *fault;
  return stroke;
}

Result<drawing::Point> read_size(const Json& request) {
  drawing::Point size = drawing::kUsualSize;
  if (Failure fault = Members(request).may_have("size", size, "[width, height]").fault)
    return *fault;
  return size;
}

std::string json_point(drawing::Point point) {
  return "[" + json_number(point.x) + "," + json_number(point.y) + "]";
}

void add_drawing(const drawing::Drawing& drawn, JsonObject& answer) {
  const Position position = drawn.game.position();
  const std::size_t winner = (drawn.moves.size() + last_mover_wins(position.rules)) % 2;
  answer.add("drawing", json_polylines(to_polylines(drawn)));
  answer.add("sheet", JsonObject()
                          .add("spots", json_spots(drawn))
                          .add("moves", json_array(drawn.moves, json_move))
                          .add("position", json_string(format_position(position.code)))
                          .add("winner", position.is_over() ? std::to_string(winner) : "null")
                          .add("gap", json_number(drawn.gap()))
                          .text());
}

}  // namespace sprouts
