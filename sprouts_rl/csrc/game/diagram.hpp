// The working form of a position: regions, made of boundaries, made of corners. It has a fixed
// size, so generating a move allocates nothing.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "game/rules.hpp"

namespace sprouts {

// What stands at a corner, named as in Glop notation. A letter is a one-life spot with two
// corners. Isolated spots are only counted, and dead ones are left out.
using Mark = std::uint8_t;
inline constexpr Mark kOne = 1;  // One curve end, so two lives.
inline constexpr Mark kTwo = 2;  // One life and one corner; a free arm in Brussels.
inline constexpr Mark kFirstLetter = 5;
inline constexpr Mark kSpareLetter = 253;  // This and the next two are kept for a move's spots.
inline constexpr int kMarkCount = 256;

constexpr bool is_letter(Mark mark) { return mark >= kFirstLetter; }

// Two corners a life, and room for a move's new ones.
inline constexpr int kMaxCorners = 6 * kMaxSpots + 8;
inline constexpr int kNoCorner = -1;
inline constexpr int kNoBoundary = -1;
inline constexpr int kNoRegion = -1;

template <class T>
using PerCorner = std::array<T, kMaxCorners + 1>;  // Boundaries and regions are no more.

struct Diagram {
  int corners = 0;
  int boundaries = 0;
  int regions = 0;
  PerCorner<Mark> mark;
  PerCorner<std::int16_t> first_corner;    // By boundary, with a final end.
  PerCorner<std::int16_t> first_boundary;  // By region, with a final end.
  PerCorner<std::uint8_t> isolated;        // By region.

  Diagram() { clear(); }
  void clear() {
    corners = boundaries = regions = 0;
    first_corner[0] = first_boundary[0] = 0;
  }

  void add_corner(Mark added) { mark[corners++] = added; }
  // Both skip what is empty.
  void close_boundary() {
    if (corners > first_corner[boundaries]) {
      first_corner[++boundaries] = static_cast<std::int16_t>(corners);
    }
  }
  void close_region(int isolated_spots) {
    if (boundaries == first_boundary[regions] && isolated_spots == 0) return;
    isolated[regions] = static_cast<std::uint8_t>(isolated_spots);
    first_boundary[++regions] = static_cast<std::int16_t>(boundaries);
  }

  // Brussels has no isolated spots: each cross is a boundary of free arms.
  void add_crosses(int count) {
    for (; count > 0; --count) {
      for (int arm = 0; arm < lives_per_spot(Rules::kBrussels); ++arm) add_corner(kTwo);
      close_boundary();
    }
  }

  int length(int boundary) const { return first_corner[boundary + 1] - first_corner[boundary]; }
  int region_begin(int region) const { return first_corner[first_boundary[region]]; }
  int region_end(int region) const { return region_begin(region + 1); }

  // The neighbouring corner on the boundary; `direction` is 1 or -1.
  int step(int boundary, int corner, int direction) const {
    corner += direction;
    if (corner == first_corner[boundary + 1]) return first_corner[boundary];
    return corner < first_corner[boundary] ? first_corner[boundary + 1] - 1 : corner;
  }
};

// What each part of a diagram belongs to, and which corners share a spot.
struct Links {
  PerCorner<std::int16_t> twin;  // kNoCorner unless the mark is a letter.
  PerCorner<std::int16_t> boundary_of;
  PerCorner<std::int16_t> region_of;  // By boundary.

  void index(const Diagram& diagram);
  int region_at(int corner) const { return region_of[boundary_of[corner]]; }
  // Whether the corner's spot is also on another boundary, and so in another region.
  bool leads_out(int corner) const {
    return twin[corner] != kNoCorner && boundary_of[twin[corner]] != boundary_of[corner];
  }
};

// A code is the stored form: canonical lands, one after another.
//   land   = region+ kLandEnd
//   region = (isolated spots + 1) [boundary (kBoundaryEnd boundary)*] kRegionEnd
// Letters are numbered afresh in each land. Stored replay buffers depend on this layout.
using Code = std::string;
using CodeView = std::string_view;
inline constexpr char kLandEnd = 0;
inline constexpr char kBoundaryEnd = 3;
inline constexpr char kRegionEnd = 4;

// Whether these bytes have that layout, and fit a Diagram. They need not be planar or canonical.
// All else takes a code on trust.
bool is_well_formed(CodeView code);

void decode(CodeView code, Diagram& diagram);

// Removes the first land from `code` and returns it.
inline CodeView take_land(CodeView& code) {
  const CodeView land = code.substr(0, code.find(kLandEnd) + 1);
  code.remove_prefix(land.size());
  return land;
}

inline bool is_single_land(CodeView code) { return !take_land(code).empty() && code.empty(); }

std::vector<CodeView> lands_of(CodeView code);

// The code of a sum. Sorts `lands`, longest first.
void join_lands(std::vector<CodeView>& lands, Code& sum);

int lives_of(CodeView code);

}  // namespace sprouts
