#include "proofs/proof_check.hpp"

#include "proofs/book_check.hpp"
#include "proofs/book_entries.hpp"
#include "proofs/certificate_check.hpp"

namespace sprouts {

Result<std::unique_ptr<ProofCheck>> ProofCheck::of(const Book& book, Meter& meter, Solver* prover) {
  std::unique_ptr<ProofCheck> check;
  if (last_mover_wins(book.rules())) {
    check = std::make_unique<BookCheck>(book.rules(), meter, prover);
  } else {
    check = std::make_unique<CertificateCheck>(meter, prover);
  }
  for (Book::Cursor entry = book.entries(); entry.next();) {
    const int nimber = entry.knowledge().nimber();
    if (nimber != kUnknown && !check->add_entry(entry.key(), nimber)) return bad_entry();
  }
  return check;
}

Id ProofCheck::add_claim(std::string_view key, int nimber) {
  const Id id = claims_.intern(key);
  if (!claims_[id].is_needed) claims_[id].nimber = static_cast<std::uint8_t>(nimber);
  return id;
}

void ProofCheck::need(Id claim) {
  if (!std::exchange(claims_[claim].is_needed, true)) unchecked_.emplace(size_of(claim), claim);
}

void ProofCheck::need_everything() {
  claims_.for_each([&](Id claim) { need(claim); });
}

std::vector<ProofCheck::Fact> ProofCheck::check() {
  std::vector<Fact> failed;
  while (!unchecked_.empty() && meter_.spend_node()) {
    const Id claim = unchecked_.top().second;
    unchecked_.pop();
    if (!holds(claim)) failed.push_back(fact_of(claim));
  }
  return failed;
}

Result<Book> ProofCheck::needed() const {
  BookWriter writer(rules_);
  claims_.for_each([&](Id id) {
    if (claims_[id].is_needed) writer.add(key_of(id), Knowledge::exactly(claims_[id].nimber));
  });
  return writer.finish();
}

}  // namespace sprouts
