// Without exceptions a failed allocation cannot be survived, so whatever may grow large asks first.
#pragma once

#include <cstddef>
#include <cstdlib>

namespace sprouts {

// Enough for all that is not asked for: loading a bot, one step of a search, writing an answer.
inline constexpr std::size_t kWorkingBytes = 32 << 20;

// It touches none of the memory, and so takes microseconds.
inline bool can_allocate(std::size_t bytes) {
  void* volatile block = std::malloc(bytes);  // Or the compiler would assume that it succeeds.
  const bool succeeded = block != nullptr;
  std::free(block);
  return succeeded;
}

}  // namespace sprouts
