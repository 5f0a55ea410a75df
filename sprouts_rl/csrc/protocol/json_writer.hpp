// Writes JSON as text, piece by piece.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sprouts {

// A JSON string in plain ASCII; other bytes become '?'.
std::string json_string(std::string_view text);

inline std::string json_boolean(bool value) { return value ? "true" : "false"; }

// From 0 to 1, with four decimals, whatever the host's locale.
std::string json_share(float share);

// With all the digits that it takes to read it back exactly. It must be finite.
std::string json_number(double number);

template <class Items, class Write>
std::string json_array(const Items& items, Write write) {
  std::string out;
  for (const auto& item : items) out += (out.empty() ? "" : ", ") + write(item);
  return "[" + out + "]";
}

inline std::string json_integers(const std::vector<int>& items) {
  return json_array(items, [](int item) { return std::to_string(item); });
}

class JsonObject {
 public:
  // The value is JSON already.
  JsonObject& add(std::string_view name, std::string_view value) {
    members_ += (members_.empty() ? "" : ", ") + json_string(name) + ": ";
    members_ += value;
    return *this;
  }
  std::string text() const { return "{" + members_ + "}"; }

 private:
  std::string members_;
};

}  // namespace sprouts
