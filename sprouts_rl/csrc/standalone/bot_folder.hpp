// A bot folder as the core reads it where there is no Python. docs/export.md gives the format.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "protocol/engine.hpp"

namespace sprouts {

// The contents of one of the folder's files, if the host has it.
using FileSource = std::function<std::optional<std::string>(const std::string& name)>;

// What a host may give for a book that it is still fetching. The bot then plays without it.
inline constexpr std::string_view kNotYetHere = "not yet";

// Reads the manifest now, and the weights and book of a rule set when they are first needed.
Result<Abilities> open_bot_folder(const FileSource& read, std::uint64_t seed);

}  // namespace sprouts
