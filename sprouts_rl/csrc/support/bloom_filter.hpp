#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "support/hash.hpp"

namespace sprouts {

// A set that may answer "yes" in error, about once in thirty times. Each key sets three bits of one
// word, so that a question costs one read from memory.
class BloomFilter {
 public:
  explicit BloomFilter(std::size_t keys) : words_(keys / 8 + 1) {}

  void add(std::string_view key) {
    const Hash hash = hash_bytes(key);
    words_[hash % words_.size()] |= bits_of(hash);
  }

  bool may_hold(std::string_view key) const {
    const Hash hash = hash_bytes(key);
    return (~words_[hash % words_.size()] & bits_of(hash)) == 0;
  }

 private:
  static std::uint64_t bits_of(Hash hash) {
    return 1ull << (hash >> 58) | 1ull << (hash >> 52 & 63) | 1ull << (hash >> 46 & 63);
  }

  std::vector<std::uint64_t> words_;
};

}  // namespace sprouts
