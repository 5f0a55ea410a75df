#include "solver/book.hpp"

#include "bindings/python_host.hpp"
#include "solver/book_check.hpp"
#include "solver/seal.hpp"

namespace sprouts::bindings {
namespace {

using Facts = std::vector<std::pair<nb::bytes, int>>;

// Returns who wins each position, if the book shows it; the entries that were needed; and the lands
// of those that fail.
auto check_book(const Book& book, const std::vector<nb::bytes>& positions, bool every_entry,
                nb::handle on_progress) {
  BookCheck checker(book, Rules::kNormal);
  if (every_entry) checker.need_everything();
  std::vector<std::optional<bool>> outcomes;
  for (const nb::bytes& position : positions) {
    outcomes.push_back(checker.need_outcome(view_of(position)));
  }
  const std::vector<Id> failed = run_core(
      [&](Host& host) {
        Meter meter({}, host);
        return checker.check(meter);
      },
      on_progress);

  Facts needed;
  book.entries().for_each([&](Id id) {
    if (checker.needed().contains(id)) {
      needed.emplace_back(bytes_of(book.entries().key(id)), book.entries()[id]);
    }
  });
  std::vector<nb::bytes> failed_lands;
  for (const Id id : failed) failed_lands.push_back(bytes_of(book.entries().key(id)));
  return std::tuple(std::move(outcomes), std::move(needed), std::move(failed_lands));
}

}  // namespace

void bind_book(nb::module_& module) {
  module.def("seal_entries", [](std::string_view entries, std::string_view rules) {
    return seal_entries(entries, rules_named(rules));
  });
  module.def("remove_seals", [](std::string_view text, std::string_view rules) {
    return checked(remove_seals(text, rules_named(rules)));
  });
  nb::class_<Book>(module, "Book")
      .def("__init__",
           [](Book* book, const Facts& facts) {
             new (book) Book;
             for (const auto& [land, nimber] : facts) book->add(view_of(land), nimber);
           })
      .def_static("parse",
                  [](const nb::bytes& text, std::string_view rules) {
                    return checked(parse_book(view_of(text), rules_named(rules)));
                  })
      .def("check", &check_book, "positions"_a, "every_entry"_a, "on_progress"_a.none());
}

}  // namespace sprouts::bindings
