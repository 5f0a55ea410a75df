// The shipped networks and books, as an export would hold them.
#pragma once

#include <filesystem>
#include <string>

namespace sprouts {

// By its path from the root of the repository.
std::string read_file(const std::filesystem::path& path);

}  // namespace sprouts
