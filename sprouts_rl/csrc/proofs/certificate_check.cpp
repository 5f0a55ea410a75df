#include "proofs/certificate_check.hpp"

#include <algorithm>

namespace sprouts {

bool CertificateCheck::add_entry(CodeView key, int nimber) {
  const std::optional<Pieces> position = pieces_.read_checked(key);
  if (!position || nimber > 1) return false;
  const int heap = nimber ^ static_cast<int>(position->heap);
  // Two spellings of one position may stand in a book, and must then agree.
  const Id earlier = claims_.find(as_key(position->parts));
  if (earlier != kNoId) return claims_[earlier].nimber == heap;
  return add_claim(as_key(position->parts), heap) != kNoId;
}

ProofCheck::Fact CertificateCheck::fact_of(Id claim) const {
  const Pieces position{ids_of(claims_.key(claim)), claims_[claim].nimber};
  return {pieces_.position_of(position).value_or(Code()), 0};
}

std::optional<bool> CertificateCheck::need_outcome(CodeView code) {
  const Pieces position = pieces_.read(code);
  const auto heap = static_cast<int>(position.heap);
  if (const Knowledge known = pieces_.evident(position.parts); known.settles(heap)) {
    return known.rules_out(heap);
  }
  if (prover_ != nullptr && prover_->wins(code, meter_) == false) {
    add_claim(as_key(position.parts), heap);
  }
  if (const Id id = claims_.find(as_key(position.parts)); id && claims_[id].nimber == heap) {
    need(id);
    return false;
  }
  return show_won(position) ? std::optional(true) : std::nullopt;
}

bool CertificateCheck::holds(Id claim) {
  constexpr std::size_t kMostOptionBytes = 1 << 30;
  if (pieces_.option_bytes() > kMostOptionBytes) pieces_.forget_options();
  const Pieces position{ids_of(claims_.key(claim)), claims_[claim].nimber};
  if (position.parts.empty()) return position.heap == 1;
  const std::vector<Pieces> children = children_of(position);
  return !children.empty() &&
         std::ranges::all_of(children, [&](const Pieces& child) { return show_won(child); }) &&
         (position.heap == 0 || show_won({position.parts, 0}, claim));
}

// Beside the position's own heap. There are none if they are too many to list.
std::vector<Pieces> CertificateCheck::children_of(const Pieces& position) {
  std::vector<Pieces> children;
  const bool is_whole = pieces_.for_each_child(position.parts, worker_, [&](const Pieces& child) {
    children.push_back({child.parts, child.heap ^ position.heap});
    return static_cast<double>(children.size()) <= kMaxListedMoves;
  });
  std::sort(children.begin(), children.end());
  children.erase(is_whole ? std::unique(children.begin(), children.end()) : children.begin(),
                 children.end());
  return children;
}

bool CertificateCheck::show_won(const Pieces& position, Id being_checked) {
  const auto heap = static_cast<int>(position.heap);
  if (const Knowledge known = pieces_.evident(position.parts); known.settles(heap)) {
    return known.rules_out(heap);
  }
  if (find_evidence_of_win(position, being_checked)) return true;
  if (prover_ == nullptr) return false;
  prove_some_child_lost(position);
  return find_evidence_of_win(position, being_checked);
}

bool CertificateCheck::find_evidence_of_win(const Pieces& position, Id being_checked) {
  Id best = kNoId;
  std::optional<float> least_cost;
  // Says whether to look for better evidence than that these pieces are lost beside this heap.
  const auto offer = [&](const std::vector<Piece>& pieces, std::uint32_t heap) {
    if (pieces_.evident(pieces).nimber() == static_cast<int>(heap)) {
      best = kNoId, least_cost = 0;
    } else if (const Id id = claims_.find(as_key(pieces));
               id != kNoId && id != being_checked && claims_[id].nimber == heap) {
      const float cost = claims_[id].is_needed ? 0 : pieces_.cost(pieces);
      if (!least_cost || cost < *least_cost) best = id, least_cost = cost;
    }
    return least_cost != 0;
  };
  double tried = 0;
  if (offer(position.parts, position.heap ^ 1)) {
    pieces_.for_each_child(position.parts, worker_, [&](const Pieces& child) {
      return offer(child.parts, child.heap ^ position.heap) && ++tried < kMaxListedMoves;
    });
  }
  if (best != kNoId) need(best);
  return least_cost.has_value();
}

void CertificateCheck::prove_some_child_lost(const Pieces& position) {
  const auto heap = static_cast<int>(position.heap);
  if (prover_->wins(pieces_.spell(position.parts), meter_, heap) != true) return;
  std::vector<Pieces> options = children_of(position);
  if (heap == 1) options.push_back({position.parts, 0});
  std::vector<Code> keys;
  for (const Pieces& option : options) keys.push_back(pieces_.spell(option.parts));
  std::vector<Solver::Couple> couples;
  for (std::size_t i = 0; i < options.size(); ++i) {
    couples.push_back({keys[i], static_cast<int>(options[i].heap)});
  }
  if (const auto lost = prover_->find_lost(couples, meter_)) {
    add_claim(as_key(options[*lost].parts), couples[*lost].heap);
  }
}

}  // namespace sprouts
