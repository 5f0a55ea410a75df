// What the native library and the native executable share.
#pragma once

#include <chrono>

#include "standalone/bot_folder.hpp"
#include "system/system_host.hpp"

namespace sprouts {

// Defined in a file that the export writes.
std::optional<std::string> embedded_file(const std::string& name);

inline std::uint64_t seed_from_clock() {
  return std::chrono::system_clock::now().time_since_epoch().count();
}

}  // namespace sprouts
