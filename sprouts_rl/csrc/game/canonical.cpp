#include "game/canonical.hpp"

#include <algorithm>

namespace sprouts {
namespace {

// A walk that meets more ties than this takes the later ones for true symmetries. If one is not,
// a land gets two codes, which costs time and never an answer.
constexpr int kMaxTiesTried = 8;

constexpr Hash kMultiplier = 0xd6e8feb86659fd93u;

}  // namespace

CodeView Canonicaliser::operator()(const Diagram& reduced) {
  diagram_ = &reduced;
  links_.index(reduced);
  colour();
  std::fill_n(stamp_.begin(), reduced.corners, 0);
  std::fill_n(cluster_of_.begin(), reduced.boundaries, 0);
  std::fill_n(gathered_.begin(), reduced.regions, false);
  clock_ = 1;
  clusters_ = 0;
  end_ = written_.data();
  lands_.clear();
  for (int region = 0; region < reduced.regions; ++region) {
    if (gathered_[region]) continue;
    const char* begin = end_;
    gather_land(region);
    write_land();
    lands_.emplace_back(begin, end_ - begin);
  }
  if (lands_.size() == 1) return lands_[0];
  join_lands(lands_, sum_);
  return sum_;
}

void Canonicaliser::colour() {
  const Diagram& d = *diagram_;
  PerCorner<Hash> shape;  // By region.
  for (int region = 0; region < d.regions; ++region) {
    Hash sum = d.isolated[region] +
               (Hash{1} << 8) * (d.first_boundary[region + 1] - d.first_boundary[region]);
    for (int c = d.region_begin(region); c < d.region_end(region); ++c) {
      const int kind = !is_letter(d.mark[c]) ? d.mark[c] - 1 : 2 + links_.leads_out(c);
      colour_[c] = Hash{1} << (16 + 10 * kind);
      sum += colour_[c];
    }
    shape[region] = mix(sum);
  }
  for (int region = 0; region < d.regions; ++region) {
    Hash sum = shape[region];
    for (int c = d.region_begin(region); c < d.region_end(region); ++c) {
      if (!links_.leads_out(c)) continue;
      const int across = links_.boundary_of[links_.twin[c]];
      colour_[c] = mix(shape[links_.region_of[across]] + d.length(across));
      sum += colour_[c];
    }
    // Large regions are rarely alike, and they read best at the front.
    const Hash size = 3 * d.isolated[region] + d.region_end(region) - d.region_begin(region);
    rank_[region] = size << 52 | mix(sum) >> 12;
  }
}

void Canonicaliser::gather_land(int region) {
  land_.assign(1, region);
  gathered_[region] = true;
  for (std::size_t next = 0; next < land_.size(); ++next) {
    const int end = diagram_->region_end(land_[next]);
    for (int c = diagram_->region_begin(land_[next]); c < end; ++c) {
      if (links_.twin[c] == kNoCorner) continue;
      const int across = links_.region_at(links_.twin[c]);
      if (!gathered_[across]) land_.push_back(across);
      gathered_[across] = true;
    }
  }
}

void Canonicaliser::write_land() {
  Hash top_rank = 0;
  for (int region : land_) top_rank = std::max(top_rank, rank_[region]);
  char* const begin = end_;
  Hash best = 0;
  for (int root : land_) {
    if (rank_[root] != top_rank) continue;
    entries_.clear();
    BothWays<Hash> hash = describe_region(root, kNoBoundary);
    const std::int16_t direction = hash[1] >= hash[-1] ? 1 : -1;
    if (end_ != begin && hash[direction] <= best) continue;
    best = hash[direction];
    end_ = begin;
    for (int c = 0; c < diagram_->corners; ++c) renamed_[diagram_->mark[c]] = 0;
    renamed_[kOne] = kOne;
    renamed_[kTwo] = kTwo;
    next_letter_ = kFirstLetter;
    write_region(root, {kNoCorner, direction});
    *end_++ = kLandEnd;
  }
}

Canonicaliser::BothWays<Hash> Canonicaliser::describe_region(int region, int parent_boundary) {
  const Hash isolated = diagram_->isolated[region];
  BothWays<Hash> hash{{isolated, isolated}};
  for (int b = diagram_->first_boundary[region]; b < diagram_->first_boundary[region + 1]; ++b) {
    if (b == parent_boundary) continue;
    describe_branch(b);
    for (int direction : {-1, 1}) hash[direction] += branch_[b][direction].hash;
  }
  return hash;
}

void Canonicaliser::describe_branch(int boundary) {
  behind_[boundary] = {};
  describe_regions_behind(boundary, ++clusters_);
  branch_[boundary][1] = best_walk(boundary, 1);
  branch_[boundary][-1] =
      diagram_->length(boundary) <= 2 ? branch_[boundary][1] : best_walk(boundary, -1);
}

void Canonicaliser::describe_regions_behind(int boundary, int cluster) {
  cluster_of_[boundary] = cluster;
  for (int c = diagram_->first_corner[boundary]; c < diagram_->first_corner[boundary + 1]; ++c) {
    if (links_.twin[c] == kNoCorner) continue;
    const int across = links_.boundary_of[links_.twin[c]];
    if (cluster_of_[across] == cluster) continue;
    behind_[across] = describe_region(links_.region_of[across], across);
    describe_regions_behind(across, cluster);
  }
}

Canonicaliser::Branch Canonicaliser::best_walk(int boundary, int direction) {
  const int begin = diagram_->first_corner[boundary];
  const int end = diagram_->first_corner[boundary + 1];
  const auto promise = [&](int corner) {
    return colour_[corner] * kMultiplier + colour_[diagram_->step(boundary, corner, direction)];
  };
  Hash top_promise = 0;
  for (int c = begin; c < end; ++c) top_promise = std::max(top_promise, promise(c));

  const int first = static_cast<int>(entries_.size());
  Branch best{0, first, first};
  for (int c = begin; c < end; ++c) {
    if (promise(c) != top_promise) continue;
    const Entry start{static_cast<std::int16_t>(c), static_cast<std::int16_t>(direction)};
    int most_ties = 0;
    for (unsigned choices = 0; choices < 1u << most_ties; ++choices) {
      int ties = 0;
      const Hash hash = walk(start, choices, ties);
      most_ties = std::max(most_ties, ties);
      if (best.end == first) {
        best = {hash, first, static_cast<int>(entries_.size())};
      } else if (hash > best.hash) {
        best.hash = hash;
        std::copy(entries_.begin() + best.end, entries_.end(), entries_.begin() + first);
      }
      entries_.resize(best.end);
    }
  }
  return best;
}

// Goes through a cluster breadth first, appending to entries_. Each later boundary is entered at
// the letter that led to it, in the direction that reads higher, or as `tie_choices` says.
Hash Canonicaliser::walk(Entry start, unsigned tie_choices, int& ties) {
  const std::uint32_t first_stamp = clock_;
  PerCorner<std::int16_t> passed;
  int count = 0;
  const auto enter = [&](Entry entry) {
    entries_.push_back(entry);
    const int boundary = links_.boundary_of[entry.corner];
    int corner = entry.corner;
    do {
      passed[count++] = static_cast<std::int16_t>(corner);
      stamp_[corner] = clock_++;
      corner = diagram_->step(boundary, corner, entry.direction);
    } while (corner != entry.corner);
  };

  Hash hash = read(start, first_stamp);
  enter(start);
  for (int next = 0; next < count; ++next) {
    const std::int16_t corner = links_.twin[passed[next]];
    if (corner == kNoCorner || stamp_[corner] >= first_stamp) continue;
    const int boundary = links_.boundary_of[corner];
    const Hash along = read({corner, 1}, first_stamp);
    const Hash against = diagram_->length(boundary) <= 2 ? along : read({corner, -1}, first_stamp);
    const Hash forward = along + behind_[boundary][1];
    const Hash backward = against + behind_[boundary][-1];
    bool go_forward = forward >= backward;
    if (forward == backward && ties < kMaxTiesTried && direction_matters(corner, first_stamp)) {
      go_forward = tie_choices >> ties++ & 1;
    }
    hash = chain(hash, std::max(forward, backward));
    enter({corner, static_cast<std::int16_t>(go_forward ? 1 : -1)});
  }
  return hash;
}

// One boundary as the current walk sees it: a letter met before is named by when that was.
Hash Canonicaliser::read(Entry entry, std::uint32_t first_stamp) const {
  const int boundary = links_.boundary_of[entry.corner];
  const int length = diagram_->length(boundary);
  Hash hash = length;
  int corner = entry.corner;
  do {
    Hash label = colour_[corner];
    if (const int twin = links_.twin[corner]; twin != kNoCorner) {
      if (links_.boundary_of[twin] == boundary) {
        const int ahead = (twin - corner) * entry.direction;
        label += ahead < 0 ? ahead + length : ahead;
      } else if (stamp_[twin] >= first_stamp) {
        label += stamp_[twin] - first_stamp + 1;
      }
    }
    hash = chain(hash, label);
    corner = diagram_->step(boundary, corner, entry.direction);
  } while (corner != entry.corner);
  return hash;
}

// For a boundary that reads alike both ways from `corner`: could what lies beyond tell them apart?
bool Canonicaliser::direction_matters(int corner, std::uint32_t first_stamp) const {
  const int boundary = links_.boundary_of[corner];
  const int half = (diagram_->length(boundary) - 1) / 2;
  int ahead = corner;
  int back = corner;
  for (int i = 0; i < half; ++i) {
    ahead = diagram_->step(boundary, ahead, 1);
    back = diagram_->step(boundary, back, -1);
    if (!links_.leads_out(ahead) || stamp_[links_.twin[ahead]] >= first_stamp) continue;
    // Two letters that make up a whole boundary elsewhere can always trade places.
    const int across = links_.boundary_of[links_.twin[ahead]];
    if (diagram_->length(across) != 2 || !links_.leads_out(back) ||
        links_.boundary_of[links_.twin[back]] != across) {
      return true;
    }
  }
  return false;
}

void Canonicaliser::write_region(int region, Entry parent) {
  const int parent_boundary =
      parent.corner == kNoCorner ? kNoBoundary : links_.boundary_of[parent.corner];
  const auto branch = [&](int boundary) -> Branch& { return branch_[boundary][parent.direction]; };
  const std::size_t begin = order_.size();
  for (int b = diagram_->first_boundary[region]; b < diagram_->first_boundary[region + 1]; ++b) {
    if (b != parent_boundary) order_.push_back(b);
  }
  const std::size_t end = order_.size();
  if (end - begin > 1) {
    std::sort(order_.begin() + begin, order_.end(),
              [&](int a, int b) { return branch(a).hash < branch(b).hash; });
  }

  *end_++ = static_cast<char>(diagram_->isolated[region] + 1);
  if (parent_boundary != kNoBoundary) write_boundary(parent);
  for (std::size_t i = begin; i < end; ++i) write_boundary(entries_[branch(order_[i]).begin]);
  if (parent_boundary != kNoBoundary || end > begin) --end_;  // The last separator.
  *end_++ = kRegionEnd;

  for (std::size_t i = begin; i < end; ++i) {
    const Branch& child = branch(order_[i]);
    for (int e = child.begin + 1; e < child.end; ++e) {
      write_region(links_.region_at(entries_[e].corner), entries_[e]);
    }
  }
  order_.resize(begin);
}

void Canonicaliser::write_boundary(Entry entry) {
  const int boundary = links_.boundary_of[entry.corner];
  char* out = end_;
  int corner = entry.corner;
  do {
    Mark& name = renamed_[diagram_->mark[corner]];
    if (name == 0) name = next_letter_++;
    *out++ = static_cast<char>(name);
    corner = diagram_->step(boundary, corner, entry.direction);
  } while (corner != entry.corner);
  *out++ = kBoundaryEnd;
  end_ = out;
}

}  // namespace sprouts
