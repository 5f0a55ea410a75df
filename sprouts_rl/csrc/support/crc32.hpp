#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sprouts {

// As in zlib.
class Crc32 {
 public:
  void add(std::string_view bytes) {
    static constexpr auto kRemainders = [] {
      std::array<std::uint32_t, 256> table{};
      for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
        std::uint32_t& left = table[byte] = byte;
        for (int bit = 0; bit < 8; ++bit) left = left >> 1 ^ (left & 1 ? 0xedb88320u : 0);
      }
      return table;
    }();
    for (const char c : bytes) {
      state_ = state_ >> 8 ^ kRemainders[(state_ ^ static_cast<unsigned char>(c)) & 0xff];
    }
  }
  std::uint32_t value() const { return ~state_; }

 private:
  std::uint32_t state_ = ~std::uint32_t{0};
};

}  // namespace sprouts
