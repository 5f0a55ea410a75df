#include "core/helpers.hpp"
#include "proofs/book_entries.hpp"
#include "proofs/proof_check.hpp"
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

TEST_CASE("a check passes what a solver proves, and no false claim") {
  SystemHost host;
  Meter meter({}, host);
  for (const Rules rules : {Rules::kNormal, Rules::kMisere}) {
    Solver solver(rules);
    solver.wins(start_of(7), meter);
    auto pruning = std::move(*ProofCheck::of(*table_of(solver, nullptr), meter, &solver));
    CHECK(pruning->need_outcome(start_of(7)) == false);
    CHECK(pruning->check().empty());
    const Book book = *pruning->needed();

    BookWriter forger(rules);
    forger.add(start_of(rules == Rules::kNormal ? 9 : 10), Knowledge::exactly(0));
    for (const std::size_t lies : {0, 1}) {
      auto check = std::move(*ProofCheck::of(lies ? *forger.finish(&book) : book, meter));
      check->need_everything();
      CHECK_EQ(check->check().size(), lies);
    }
  }
}

TEST_CASE("a book finds what was written, and nothing else") {
  BookWriter writer(Rules::kNormal);
  for (int spots = 1; spots <= kMaxSpots; spots += 2) {
    writer.add(start_of(spots), {.ruled_out = 1});
    writer.add(start_of(spots), {.ruled_out = 2u * spots});
  }
  const Book book = *Book::open(writer.finish()->file(), Rules::kNormal);
  for (int spots = 1; spots <= kMaxSpots; ++spots) {
    CHECK_EQ(book.find(start_of(spots)).ruled_out, spots % 2 == 1 ? 2u * spots + 1 : 0);
  }
  CHECK(!Book::open(book.file(), Rules::kMisere));
}

TEST_CASE("a seal is the same on every platform") {
  // zlib gives 0x3cbd72fe for "0*20\n0*31\n".
  CHECK(seal_entries("0*2 0\n0*3 1\n", Rules::kNormal)
            .ends_with("\n0+0+1+1+1+1+0+0+1+0+1+1+1+1+0+1+0+1+1+1+0+0+1+0+1+1+1+1+1+1+1+0+0 1\n"));
}

}  // namespace
}  // namespace sprouts
