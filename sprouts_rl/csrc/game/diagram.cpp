#include "game/diagram.hpp"

#include <algorithm>

namespace sprouts {
namespace {

// Removes a region from `land`, and counts the corners that bear each mark.
bool take_region(CodeView& land, std::array<int, kMarkCount>& uses) {
  const std::size_t end = land.find(kRegionEnd, 1);
  if (end == land.npos || (end == 1 && land[0] == 1)) return false;
  char previous = kBoundaryEnd;
  for (const char byte : land.substr(1, end - 1)) {
    if (byte == kBoundaryEnd && previous == kBoundaryEnd) return false;
    ++uses[static_cast<Mark>(previous = byte)];
  }
  land.remove_prefix(end + 1);
  return end == 1 || previous != kBoundaryEnd;
}

bool is_well_formed_land(CodeView land) {
  std::array<int, kMarkCount> uses{};
  do {
    if (!take_region(land, uses)) return false;
  } while (land[0] != kLandEnd);
  const auto unpaired =
      std::find_if(&uses[kFirstLetter], &uses[kSpareLetter], [](int count) { return count != 2; });
  return std::all_of(unpaired, uses.data() + uses.size(), [](int count) { return count == 0; });
}

}  // namespace

bool is_well_formed(CodeView code) {
  return code.ends_with(kLandEnd) && std::ranges::all_of(lands_of(code), is_well_formed_land) &&
         lives_of(code) <= 3 * kMaxSpots;
}

void Links::index(const Diagram& diagram) {
  std::array<std::int16_t, kMarkCount> seen_at;
  for (int corner = 0; corner < diagram.corners; ++corner) {
    seen_at[diagram.mark[corner]] = kNoCorner;
  }
  std::int16_t boundary = 0;
  std::int16_t corner = 0;
  for (std::int16_t region = 0; region < diagram.regions; ++region) {
    for (; boundary < diagram.first_boundary[region + 1]; ++boundary) {
      region_of[boundary] = region;
      for (; corner < diagram.first_corner[boundary + 1]; ++corner) {
        const Mark mark = diagram.mark[corner];
        const std::int16_t other = seen_at[mark];
        boundary_of[corner] = boundary;
        twin[corner] = other;
        twin[other == kNoCorner ? kMaxCorners : other] = corner;  // A spare slot saves a branch.
        seen_at[mark] = is_letter(mark) ? corner : std::int16_t{kNoCorner};
      }
    }
  }
}

void decode(CodeView code, Diagram& diagram) {
  diagram.clear();
  int earlier_letters = 0;
  int letters = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == kLandEnd) {
      earlier_letters = letters;
      continue;
    }
    const int isolated = static_cast<Mark>(code[at]) - 1;
    while (code[++at] != kRegionEnd) {
      auto mark = static_cast<Mark>(code[at]);
      if (mark == kBoundaryEnd) {
        diagram.close_boundary();
        continue;
      }
      if (is_letter(mark)) {
        mark = static_cast<Mark>(mark + earlier_letters);
        letters = std::max(letters, mark - kFirstLetter + 1);
      }
      diagram.add_corner(mark);
    }
    diagram.close_boundary();
    diagram.close_region(isolated);
  }
}

std::vector<CodeView> lands_of(CodeView code) {
  std::vector<CodeView> lands;
  while (!code.empty()) lands.push_back(take_land(code));
  return lands;
}

void join_lands(std::vector<CodeView>& lands, Code& sum) {
  std::ranges::sort(lands, [](CodeView a, CodeView b) {
    return a.size() != b.size() ? a.size() > b.size() : a < b;
  });
  sum.clear();
  for (CodeView land : lands) sum += land;
}

int lives_of(CodeView code) {
  int half_lives = 0;
  bool opens_region = true;
  for (char byte : code) {
    const auto mark = static_cast<Mark>(byte);
    if (byte == kLandEnd) continue;
    if (opens_region) {
      half_lives += 6 * (mark - 1);
    } else {
      half_lives += mark == kOne ? 4 : mark == kTwo ? 2 : is_letter(mark) ? 1 : 0;
    }
    opens_region = !opens_region && byte == kRegionEnd;
  }
  return half_lives / 2;
}

}  // namespace sprouts
