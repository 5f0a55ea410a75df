#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace sprouts {

// Removes the first line from `text`, and returns it without its newline.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

inline std::string without_spaces(std::string_view line) {
  std::string bare(line);
  std::erase_if(bare, is_space);
  return bare;
}

inline std::string_view stripped(std::string_view line) {
  while (!line.empty() && is_space(line.front())) line.remove_prefix(1);
  while (!line.empty() && is_space(line.back())) line.remove_suffix(1);
  return line;
}

}  // namespace sprouts
