#include "solver/seal.hpp"

#include <bit>
#include <cstdint>

#include "support/crc32.hpp"
#include "support/lines.hpp"

namespace sprouts {
namespace {

constexpr std::string_view kOpeningLands = "1+0+0+0+0+0+0+0+0+0+0+0+0+0+0+0+0+0+0+0";
constexpr int kChecksumBits = 32;

std::string entry_for(std::string_view lands, Rules rules) {
  return std::string(lands) + (last_mover_wins(rules) ? " 1" : "");
}

std::string closing_entry(std::uint32_t checksum, Rules rules) {
  std::string lands;
  for (int bit = kChecksumBits - 1; bit >= 0; --bit) lands += checksum >> bit & 1 ? "1+" : "0+";
  return entry_for(lands + (std::popcount(checksum) % 2 == 0 ? "1" : "0"), rules);
}

bool is_closing_entry(std::string_view bare, Rules rules) {
  if (bare.size() <= 2 * kChecksumBits || bare[1] != '+') return false;
  std::uint32_t checksum = 0;
  for (int bit = 0; bit < kChecksumBits; ++bit) checksum = checksum << 1 | (bare[2 * bit] == '1');
  return bare == without_spaces(closing_entry(checksum, rules));
}

Error damaged_file(const std::string& fault) {
  return {fault + ". Restore it from a copy, or remove it and make it again"};
}

Error unmatched_seal(const std::string& fault, const std::string& seal_lines) {
  return {damaged_file(fault).message + ". To trust it as it is, delete " + seal_lines};
}

}  // namespace

std::string seal_entries(std::string_view entries, Rules rules) {
  Crc32 crc;
  for (std::string_view rest = entries; !rest.empty();) {
    crc.add(without_spaces(take_line(rest)) + '\n');
  }
  return entry_for(kOpeningLands, rules) + "\n" + std::string(entries) +
         closing_entry(crc.value(), rules) + "\n";
}

Result<std::string> remove_seals(std::string_view text, Rules rules) {
  const std::string opening = without_spaces(entry_for(kOpeningLands, rules));
  std::string kept;
  Crc32 crc;
  bool after_header = false;
  bool has_entries = false;
  // Line numbers, or 0. Glop and SPOTS save both seal lines again, sorted in among the others.
  std::size_t opened_at = 0, any_opening = 0, any_closing = 0;
  for (std::size_t number = 1; !text.empty(); ++number, kept += '\n') {
    const std::string_view line = take_line(text);
    const std::string bare = without_spaces(line);
    if (bare.empty() || bare[0] == '#') continue;
    if (bare == opening) {
      any_opening = number;
      if (opened_at != 0) break;
      if (after_header) opened_at = number, crc = {};
    } else if (is_closing_entry(bare, rules)) {
      any_closing = number;
      if (opened_at != 0 && bare != without_spaces(closing_entry(crc.value(), rules))) {
        return unmatched_seal(
            "it has changed since it was saved: its checksum does not match",
            "lines " + std::to_string(opened_at) + " and " + std::to_string(number));
      }
      opened_at = 0;
    } else {
      kept += line;
      crc.add(bare + '\n');
      has_entries |= !is_header(bare) && !(text.empty() && opening.starts_with(bare));
    }
    after_header = is_header(bare);
  }
  if (opened_at != 0) {
    return unmatched_seal("it is cut short, or its last line is damaged",
                          "line " + std::to_string(opened_at));
  }
  if (any_closing != 0 && any_opening == 0) {
    return unmatched_seal("its first lines are damaged", "line " + std::to_string(any_closing));
  }
  if (!has_entries && any_closing == 0) return damaged_file("it is empty, or cut short");
  return kept;
}

}  // namespace sprouts
