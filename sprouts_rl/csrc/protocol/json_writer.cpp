#include "protocol/json_writer.hpp"

#include <algorithm>
#include <cmath>

namespace sprouts {

std::string json_string(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') out += '\\';
    out += c == '\n' ? 'n' : c >= ' ' && c <= '~' ? c : '?';
  }
  return out + '"';
}

std::string json_share(float share) {
  const long parts = std::lround((share > 0 ? std::min(share, 1.0f) : 0) * 10000);
  return (parts < 10000 ? "0." : "1.") + std::to_string(10000 + parts).substr(1);
}

}  // namespace sprouts
