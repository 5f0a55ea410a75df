#include "core/helpers.hpp"
#include "solver/book_check.hpp"
#include "solver/seal.hpp"
#include "solver/solver.hpp"

namespace sprouts {
namespace {

TEST_CASE("nimbers and misere outcomes are the published ones") {
  SystemHost host;
  Meter meter({}, host);
  Solver normal(Rules::kNormal), misere(Rules::kMisere);
  for (int spots = 1; spots <= 11; ++spots) {
    CHECK(normal.nimber(start_of(spots), meter) == kStartNimbers[spots - 1]);
  }
  for (int spots = 1; spots <= 9; ++spots) {
    CHECK(misere.wins(start_of(spots), meter) == kMisereStartWins[spots - 1]);
  }
  CHECK(misere.wins(code_of("1222A.12B|2A|2B"), meter) == false);
  CHECK(misere.wins(code_of("1222A.B21|2A|2B"), meter) == true);
}

TEST_CASE("forgetting changes no answer") {
  SystemHost host;
  Meter meter({.bytes = 600'000}, host);
  Solver solver(Rules::kNormal);
  CHECK(solver.wins(start_of(8), meter) == false);
  CHECK(solver.wins(start_of(9), meter) == true);
  CHECK_LE(solver.bytes(), meter.budget().bytes);
}

TEST_CASE("the budget shrinks to what the host has room for") {
  struct FullHost : SystemHost {
    bool has_room(std::size_t /*bytes*/) override { return false; }
  } host;
  Meter meter({}, host);
  meter.check_memory(1 << 20);
  CHECK(meter.running());
  meter.check_memory(10 << 20);
  CHECK(meter.stop() == Stop::kMemory);
  CHECK_LT(meter.budget().bytes, 10u << 20);
}

TEST_CASE("the check of a book passes the solver's facts, and no false one") {
  SystemHost host;
  Meter meter({}, host);
  Solver solver(Rules::kNormal);
  solver.wins(start_of(6), meter);
  Book book;
  solver.for_each_fact([&](CodeView land, int nimber) { book.add(land, nimber); });
  BookCheck honest(book, Rules::kNormal);
  CHECK(honest.need_outcome(start_of(6)) == false);
  CHECK(honest.check(meter).empty());

  book.add(start_of(6), 1);
  BookCheck forged(book, Rules::kNormal);
  forged.need_everything();
  CHECK_EQ(forged.check(meter).size(), 1u);
}

TEST_CASE("a seal is the same on every platform") {
  // zlib gives 0x3cbd72fe for "0*20\n0*31\n".
  CHECK(seal_entries("0*2 0\n0*3 1\n", Rules::kNormal)
            .ends_with("\n0+0+1+1+1+1+0+0+1+0+1+1+1+1+0+1+0+1+1+1+0+0+1+0+1+1+1+1+1+1+1+0+0 1\n"));
}

}  // namespace
}  // namespace sprouts
