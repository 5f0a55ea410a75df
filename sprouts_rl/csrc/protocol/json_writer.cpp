#include "protocol/json_writer.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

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

// Some libraries lack to_chars for doubles, and snprintf writes the locale's decimal point.
std::string json_number(double number) {
  // In WebAssembly it is also slow, so numbers with few decimals do without it.
  constexpr long long kMillion = 1'000'000;
  if (number >= 0 && number < kMillion && std::round(number * kMillion) / kMillion == number) {
    const long long millionths = std::llround(number * kMillion);
    std::string decimals = "." + std::to_string(kMillion + millionths % kMillion).substr(1);
    decimals.erase(decimals.find_last_not_of("0.") + 1);
    return std::to_string(millionths / kMillion) + decimals;
  }
  char written[48];
  std::snprintf(written, sizeof written, "%.17g", number);
  std::string text = written;
  if (const std::size_t point = text.find_first_not_of("0123456789e+-"); point != text.npos) {
    text.replace(point, text.find_first_of("0123456789", point) - point, 1, '.');
  }
  return text;
}

}  // namespace sprouts
