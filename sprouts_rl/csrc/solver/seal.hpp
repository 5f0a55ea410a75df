// A checksum inside a `.spr` file, so that a cut or a changed byte is noticed.
//
// Glop reads no comments, so the checksum is spelled as a true entry. A sum of the lands `0` and
// `1`, with an odd number of `1`s, has nimber 1 and is lost in misere play. One such line opens the
// entries, and another, whose lands are the bits of their CRC-32, closes them.
#pragma once

#include <string>
#include <string_view>

#include "game/rules.hpp"

namespace sprouts {

// Aunt Beast's lands stand in brackets too.
inline bool is_header(std::string_view line) {
  return line.starts_with('[') && line.find_first_of("012;") == line.npos;
}

// What follows the header. Each of the entries ends with a newline.
std::string seal_entries(std::string_view entries, Rules rules);

// A whole file with its seal lines left blank, if what they enclose is whole. Spaces, blank lines
// and `#` comments do not count. Files with no seal, and lines outside one, pass unchecked.
Result<std::string> remove_seals(std::string_view text, Rules rules);

}  // namespace sprouts
