// Each target takes any bytes, and aborts if the core breaks a promise. See docs/contributing.md.
#pragma once

#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "support/budget.hpp"

#define INSIST(condition)                                                          \
  if (!(condition)) {                                                              \
    std::fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #condition); \
    std::abort();                                                                  \
  }

namespace sprouts::fuzz {

void position(std::string_view input);
void book(std::string_view input);
void weights(std::string_view input);
void protocol(std::string_view input);
void scribbles(std::string_view input);

struct Target {
  std::string_view name;
  void (*run)(std::string_view input);
};
inline constexpr std::array<Target, 5> kTargets = {{{"position", position},
                                                    {"book", book},
                                                    {"weights", weights},
                                                    {"protocol", protocol},
                                                    {"scribbles", scribbles}}};

// Its clock moves when it is read, so an input always runs alike, and never for long.
class HastyHost final : public Host {
 public:
  double now() override { return ++readings_ / 100.0; }
  bool cancelled(std::uint64_t /*nodes*/) override { return readings_ > 100; }
  bool has_room(std::size_t /*bytes*/) override { return true; }

 private:
  int readings_ = 0;
};

}  // namespace sprouts::fuzz
