#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sprouts {

// As in zlib, by "slicing": eight look-ups that do not wait for each other take eight bytes.
class Crc32 {
 public:
  void add(std::string_view bytes) {
    for (; bytes.size() >= kSlices; bytes.remove_prefix(kSlices)) {
      std::uint64_t pending = state_;
      state_ = 0;
      for (std::size_t i = 0; i < kSlices; ++i, pending >>= 8) {
        state_ ^= kRemainders[kSlices - 1 - i][static_cast<std::uint8_t>(pending ^ bytes[i])];
      }
    }
    for (const char c : bytes) {
      state_ = state_ >> 8 ^ kRemainders[0][static_cast<std::uint8_t>(state_ ^ c)];
    }
  }
  std::uint32_t value() const { return ~state_; }

 private:
  static constexpr std::size_t kSlices = 8;

  // Row k is for a byte that k more bytes follow.
  static constexpr auto kRemainders = [] {
    std::array<std::array<std::uint32_t, 256>, kSlices> table{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      std::uint32_t left = byte;
      for (auto& row : table) {
        for (int bit = 0; bit < 8; ++bit) left = left >> 1 ^ (left & 1 ? 0xedb88320u : 0);
        row[byte] = left;
      }
    }
    return table;
  }();

  std::uint32_t state_ = ~std::uint32_t{0};
};

}  // namespace sprouts
