// The one layer that knows Python. Exceptions start and end here, and never cross the core.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <stdexcept>
#include <utility>

#include "game/position.hpp"
#include "support/result.hpp"

namespace sprouts::bindings {

namespace nb = nanobind;
using nb::literals::operator""_a;

void bind_game(nb::module_& module);
void bind_drawing(nb::module_& module);
void bind_solver(nb::module_& module);
void bind_book(nb::module_& module);
void bind_encoding(nb::module_& module);
void bind_boards(nb::module_& module);
void bind_networks(nb::module_& module);
void bind_self_play(nb::module_& module);
void bind_bot(nb::module_& module);

struct BudgetExceeded : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline void check(const Failure& failure) {
  if (failure) throw nb::value_error(failure->message.c_str());
}

template <class T>
T checked(Result<T> result) {
  if (!result) check(result.error());
  return std::move(*result);
}

inline void check_room_to_list(const MoveSpace& moves) {
  check(check_listable(moves));
  if (children_fit_in_memory(moves)) return;
  PyErr_SetString(PyExc_MemoryError, "too little memory is left to list this position's moves");
  throw nb::python_error();
}

inline Rules rules_named(std::string_view name) { return checked(parse_rules(name)); }
inline CodeView view_of(const nb::bytes& code) { return {code.c_str(), code.size()}; }
inline nb::bytes bytes_of(CodeView code) { return nb::bytes(code.data(), code.size()); }

inline std::vector<CodeView> views_of(const std::vector<nb::bytes>& codes) {
  std::vector<CodeView> views;
  for (const nb::bytes& code : codes) views.push_back(view_of(code));
  return views;
}

inline MoveSpace moves_of(const nb::bytes& code, std::string_view rules) {
  MoveSpace moves(rules_named(rules));
  moves.reset(view_of(code));
  return moves;
}

// Takes over the values, as an array with this many columns or, without, one dimension.
template <class T>
nb::ndarray<nb::numpy, T> array_of(std::vector<T> values, std::size_t columns = 0) {
  values.reserve(1);  // NumPy wants an address even for nothing.
  auto* owned = new std::vector<T>(std::move(values));
  const nb::capsule owner(
      owned, [](void* vector) noexcept { delete static_cast<std::vector<T>*>(vector); });
  if (columns == 0) return {owned->data(), {owned->size()}, owner};
  return {owned->data(), {owned->size() / columns, columns}, owner};
}

}  // namespace sprouts::bindings
