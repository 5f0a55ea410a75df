#include <algorithm>
#include <tuple>

#include "game/notation.hpp"

namespace sprouts {
namespace {

// Writes one land, with boundaries turned and ordered as people are used to: `0.1a1a`, not
// `0.a1a1`.
class LandWriter {
 public:
  explicit LandWriter(CodeView land) {
    decode(land, diagram_);
    links_.index(diagram_);
  }

  void write(std::string& text) {
    for (int region = 0; region < diagram_.regions; ++region) {
      if (const int isolated = diagram_.isolated[region]; isolated > 0) {
        text += isolated == 1 ? "0." : "0*" + std::to_string(isolated) + ".";
      }
      std::vector<Reading> readings;
      for (int b = diagram_.first_boundary[region]; b < diagram_.first_boundary[region + 1]; ++b) {
        readings.push_back(lowest_reading(b));
      }
      std::sort(readings.begin(), readings.end());
      for (const Reading& reading : readings) write_boundary(reading.start, text);
      text.back() = '|';
    }
    text.back() = '+';
  }

 private:
  struct Reading {
    std::vector<int> ranks;
    int start;
    bool operator<(const Reading& other) const {
      return std::tie(ranks, start) < std::tie(other.ranks, other.start);
    }
  };

  // Digits, small letters, capitals already named, new capitals.
  int rank(int corner) const {
    const Mark mark = diagram_.mark[corner];
    if (!is_letter(mark)) return mark;
    if (!links_.leads_out(corner)) return kFirstLetter;
    return kFirstLetter + (number_[mark] != 0 ? number_[mark] : kMarkCount);
  }

  Reading lowest_reading(int boundary) const {
    const int begin = diagram_.first_corner[boundary];
    Reading turned{{}, begin};
    for (int i = 0; i < diagram_.length(boundary); ++i) turned.ranks.push_back(rank(begin + i));
    Reading lowest = turned;
    while (++turned.start < diagram_.first_corner[boundary + 1]) {
      std::rotate(turned.ranks.begin(), turned.ranks.begin() + 1, turned.ranks.end());
      if (turned < lowest) lowest = turned;
    }
    return lowest;
  }

  void write_boundary(int start, std::string& text) {
    int small_letters = 0;
    int corner = start;
    do {
      const Mark mark = diagram_.mark[corner];
      if (!is_letter(mark)) {
        text += static_cast<char>('0' + mark);
      } else if (links_.leads_out(corner)) {
        write_letter(mark, capitals_, 'A', 'Z', text);
      } else {
        write_letter(mark, small_letters, 'a', 'm', text);
      }
      corner = diagram_.step(links_.boundary_of[start], corner, 1);
    } while (corner != start);
    text += '.';
  }

  void write_letter(Mark mark, int& named, char first, char overflow, std::string& text) {
    if (number_[mark] == 0) number_[mark] = ++named;
    const int letter = first + number_[mark] - 1;
    text += static_cast<char>(std::min<int>(letter, overflow));
    if (letter >= overflow) text.append("(").append(std::to_string(number_[mark])).append(")");
  }

  Diagram diagram_;
  Links links_;
  std::array<int, kMarkCount> number_{};
  int capitals_ = 0;
};

}  // namespace

std::string format_position(CodeView code) {
  if (code.empty()) return "!";
  std::string text;
  while (!code.empty()) LandWriter(take_land(code)).write(text);
  text.pop_back();
  return text;
}

}  // namespace sprouts
