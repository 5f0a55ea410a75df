#include "solver/simplifier.hpp"

#include <algorithm>
#include <span>

#include "game/notation.hpp"
#include "game/reduce.hpp"

namespace sprouts {
namespace {

struct EqualParts {
  const char* part;
  const char* least;
  int heap;
};
#include "solver/equal_parts.inc"

// In the table, each port leads to an anchor: a region that is known by its isolated spots.
constexpr std::array<int, kPorts> kAnchorSpots{10, 11};
constexpr int kMostPartMarks = 32;

// A smaller land may have larger parts within the limits. Hardly any needs a third round.
constexpr int kMostRounds = 16;

template <class Rename>
void copy_region(const Diagram& from, int region, Diagram& to, Rename rename) {
  for (int b = from.first_boundary[region]; b < from.first_boundary[region + 1]; ++b) {
    for (int c = from.first_corner[b]; c < from.first_corner[b + 1]; ++c) {
      to.add_corner(rename(from.mark[c]));
    }
    to.close_boundary();
  }
  to.close_region(from.isolated[region]);
}

void copy_region(const Diagram& from, int region, Diagram& to) {
  copy_region(from, region, to, [](Mark mark) { return mark; });
}

}  // namespace

struct Simplifier::Catalogue {
  struct Replacement {
    Id least;
    int heap;
  };

  Catalogue() = default;
  Catalogue(Rules rules, PartLimits part_limits, std::span<const EqualParts> rows)
      : limits(part_limits) {
    for (const auto& [part, least, heap] : rows) {
      replacements[replacements.intern(parse_position(part, rules)->code)] = {
          least_parts.intern(parse_position(least, rules)->code), heap};
    }
  }

  PartLimits limits;
  Table<Replacement> replacements;
  Table<char> least_parts;
};

// They are never freed, since a thread may still be solving while the program ends.
const Simplifier::Catalogue& Simplifier::catalogue_of(Rules rules) {
  if (rules == Rules::kNormal) {
    static const auto& normal = *new Catalogue(rules, kNormalPartLimits, kNormalEqualParts);
    return normal;
  }
  if (rules == Rules::kMisere) {
    static const auto& misere = *new Catalogue(rules, kMiserePartLimits, kMisereEqualParts);
    return misere;
  }
  static const auto& none = *new Catalogue;
  return none;
}

Simplifier::Simplifier(Rules rules) : rules_(rules), catalogue_(catalogue_of(rules)) {}

std::optional<Simplifier::Simpler> Simplifier::operator()(CodeView land) {
  if (catalogue_.limits.on_one_letter == 0) return {};
  std::optional<Simpler> simpler;
  int heap = 0;
  for (int round = 0; round < kMostRounds; ++round) {
    decode(land, land_);
    if (!replace_parts(heap)) break;
    reduce(rewritten_, rules_, reduced_);
    land = simpler_ = canonicalise_(reduced_);
    simpler = {land, heap};
  }
  return simpler;
}

// From land_ to rewritten_. False if nothing changes.
bool Simplifier::replace_parts(int& heap) {
  const std::vector<HangingPart>& parts = finder_.find(land_, catalogue_.limits);
  if (parts.empty()) return false;
  Mark unused_letter = 1 + *std::max_element(&land_.mark[0], &land_.mark[land_.corners]);
  std::uint64_t replaced = 0;  // A set of regions.
  rewritten_.clear();
  for (const HangingPart& part : parts) {
    const Id entry = look_up(part);
    if (entry == kNoId || unused_letter + kMostPartMarks >= kSpareLetter) continue;
    const Catalogue::Replacement& replacement = catalogue_.replacements[entry];
    write_in_place_of(part, catalogue_.least_parts.key(replacement.least), unused_letter);
    heap ^= replacement.heap;
    finder_.for_each_region(part.regions, [&](int region) { replaced |= 1ull << region; });
  }
  if (replaced == 0) return false;
  for (int region = 0; region < land_.regions; ++region) {
    if (!(replaced >> region & 1)) copy_region(land_, region, rewritten_);
  }
  return true;
}

// Into spelling_, with the letters numbered as they are met, the ports first.
void Simplifier::spell(const HangingPart& part) {
  std::array<Mark, kMostPartMarks> letters;
  int count = 0;
  for (const int port : part.ports) letters[count++] = port == kNoCorner ? 0 : land_.mark[port];
  spelling_.clear();
  finder_.for_each_region(part.regions, [&](int region) {
    spelling_ += static_cast<char>(land_.isolated[region]);
    for (int b = land_.first_boundary[region]; b < land_.first_boundary[region + 1]; ++b) {
      for (int c = land_.first_corner[b]; c < land_.first_corner[b + 1]; ++c) {
        Mark mark = land_.mark[c];
        if (is_letter(mark)) {
          letters[count] = mark;
          const auto index = std::ranges::find(letters, mark) - letters.begin();
          count += index == count;
          mark = static_cast<Mark>(kFirstLetter + index);
        }
        spelling_ += static_cast<char>(mark);
      }
      spelling_ += kBoundaryEnd;
    }
    spelling_ += kRegionEnd;
  });
}

Id Simplifier::look_up(const HangingPart& part) {
  spell(part);
  if (const Id known = by_spelling_.find(spelling_)) return by_spelling_[known];
  part_.clear();
  for (int port = 0; port < kPorts && part.ports[port] != kNoCorner; ++port) {
    part_.add_corner(land_.mark[part.ports[port]]);
    part_.close_boundary();
    part_.close_region(kAnchorSpots[port]);
  }
  finder_.for_each_region(part.regions, [&](int region) { copy_region(land_, region, part_); });
  const Id entry = catalogue_.replacements.find(canonicalise_(part_));
  return by_spelling_[by_spelling_.intern(spelling_)] = entry;
}

void Simplifier::write_in_place_of(const HangingPart& part, CodeView least, Mark& unused_letter) {
  decode(least, part_);
  std::array<Mark, kMostPartMarks> names{0, kOne, kTwo};
  for (int region = 0; region < part_.regions; ++region) {
    const int port = part_.isolated[region] - kAnchorSpots[0];
    if (port < 0) continue;
    const Mark mark = part_.mark[part_.region_begin(region)];
    if (is_letter(mark)) names[mark] = land_.mark[part.ports[port]];
  }
  for (int region = 0; region < part_.regions; ++region) {
    if (part_.isolated[region] >= kAnchorSpots[0]) continue;
    copy_region(part_, region, rewritten_, [&](Mark mark) {
      return names[mark] != 0 ? names[mark] : names[mark] = unused_letter++;
    });
  }
}

}  // namespace sprouts
