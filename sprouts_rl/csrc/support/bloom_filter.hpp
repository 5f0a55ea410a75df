#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "support/crc32.hpp"
#include "support/hash.hpp"

namespace sprouts {

// A set that may answer "yes" in error, about once in thirty times. Each key sets three bits of one
// group of eight bytes, so that a question costs one read from memory. Books store its bytes, so
// the choice of bits must never change.
class BloomFilter {
 public:
  static constexpr std::size_t bytes_for(std::size_t keys) { return (keys / 8 + 1) * 8; }

  BloomFilter() = default;
  explicit BloomFilter(std::size_t keys) : bytes_(bytes_for(keys), '\0') {}
  explicit BloomFilter(std::string_view bytes) : bytes_(bytes) {}

  void add(std::string_view key) {
    for (const Bit bit : bits_of(key)) bytes_[bit.byte] |= bit.mask;
  }

  bool may_hold(std::string_view key) const {
    for (const Bit bit : bits_of(key)) {
      if ((bytes_[bit.byte] & bit.mask) == 0) return false;
    }
    return true;
  }

  const std::string& bytes() const { return bytes_; }

 private:
  struct Bit {
    std::size_t byte;
    char mask;
  };

  std::array<Bit, 3> bits_of(std::string_view key) const {
    Crc32 crc;
    crc.add(key);
    const Hash hash = mix(crc.value());
    const std::size_t group = crc.value() % (bytes_.size() / 8) * 8;
    const auto bit = [&](int shift) {
      const auto index = static_cast<unsigned>(hash >> shift & 63);
      return Bit{group + index / 8, static_cast<char>(1 << index % 8)};
    };
    return {bit(58), bit(52), bit(46)};
  }

  std::string bytes_;
};

}  // namespace sprouts
