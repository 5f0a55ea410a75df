// A host with the operating system's clock.
#pragma once

#include <chrono>

#include "support/budget.hpp"

namespace sprouts {

inline double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class SystemHost : public Host {
 public:
  double now() override { return seconds_now(); }
  bool cancelled(std::uint64_t /*nodes*/) override { return false; }
};

}  // namespace sprouts
