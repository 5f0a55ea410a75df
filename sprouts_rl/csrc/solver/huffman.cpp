#include "solver/huffman.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace sprouts {
namespace {

constexpr unsigned kLongestCode = 32;
constexpr int kRarestShareLog = 20;  // No symbol counts as rarer, which keeps codes that short.

unsigned length_at(std::string_view code, std::size_t pair) {
  return std::clamp<unsigned>(static_cast<std::uint8_t>(code[pair + 1]), 1, kLongestCode);
}

// How many strings of the longest length begin with one code.
std::uint32_t span_of(unsigned length) { return 1u << (kLongestCode - length); }

std::string huffman_code_for(const ByteCounts& counts) {
  const std::uint64_t least = std::reduce(counts.begin(), counts.end()) >> kRarestShareLog;
  std::set<std::pair<std::uint64_t, std::vector<int>>> trees;  // A weight, and its symbols.
  for (int symbol = 0; symbol < 256; ++symbol) {
    if (counts[symbol] > 0) trees.insert({std::max(counts[symbol], least), {symbol}});
  }
  if (trees.empty()) return {};
  std::array<int, 256> depth{};
  while (trees.size() > 1) {
    auto joined = trees.extract(trees.begin()).value();
    const auto [weight, symbols] = trees.extract(trees.begin()).value();
    joined.first += weight;
    joined.second.insert(joined.second.end(), symbols.begin(), symbols.end());
    for (const int symbol : joined.second) ++depth[symbol];
    trees.insert(std::move(joined));
  }
  std::vector<int> symbols = trees.begin()->second;
  std::ranges::sort(symbols, {}, [&](int symbol) { return std::pair(depth[symbol], symbol); });
  std::string code;
  for (const int symbol : symbols) {
    code += {static_cast<char>(symbol), static_cast<char>(std::max(depth[symbol], 1))};
  }
  return code;
}

}  // namespace

HuffmanCodes huffman_codes_for(const std::vector<ByteCounts>& contexts) {
  HuffmanCodes codes;
  for (const ByteCounts& counts : contexts) codes.push_back(huffman_code_for(counts));
  return codes;
}

HuffmanWriter::HuffmanWriter(const HuffmanCodes& codes) {
  for (const std::string& code : codes) {
    auto& words = words_.emplace_back();
    std::uint32_t bits = 0;
    for (std::size_t pair = 0; pair + 1 < code.size(); pair += 2) {
      const unsigned length = length_at(code, pair);
      words[static_cast<std::uint8_t>(code[pair])] = {bits, static_cast<int>(length)};
      bits += span_of(length);
    }
  }
}

void HuffmanWriter::put(std::size_t context, std::uint8_t symbol) {
  if (words_.empty()) return bytes_.push_back(static_cast<char>(symbol));
  for (Word word = words_[context][symbol]; word.length > 0; --word.length, word.bits <<= 1) {
    if (free_bits_ == 0) bytes_ += '\0', free_bits_ = 8;
    bytes_.back() |= static_cast<char>(word.bits >> (kLongestCode - 1) << --free_bits_);
  }
}

// The commonest symbols come first, so a walk through the code needs no table.
std::uint8_t HuffmanReader::decode(std::string_view code) {
  std::uint64_t ahead = 0;
  for (std::size_t i = 0; i <= kLongestCode / 8; ++i) {
    ahead = ahead << 8 | (i < unread_.size() ? static_cast<std::uint8_t>(unread_[i]) : 0);
  }
  auto bits = static_cast<std::uint32_t>(ahead >> (8 - used_bits_));
  for (std::size_t pair = 0; pair + 1 < code.size(); pair += 2) {
    const unsigned length = length_at(code, pair);
    if (bits < span_of(length)) return skip(length), static_cast<std::uint8_t>(code[pair]);
    bits -= span_of(length);
  }
  unread_ = {};  // No writer made this.
  return 0;
}

void HuffmanReader::skip(unsigned bits) {
  used_bits_ += bits;
  unread_.remove_prefix(std::min<std::size_t>(used_bits_ / 8, unread_.size()));
  used_bits_ %= 8;
}

}  // namespace sprouts
