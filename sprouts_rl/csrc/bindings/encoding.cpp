#include "bindings/encoding.hpp"

namespace sprouts::bindings {
namespace {

using MoveIndices = nb::ndarray<const std::int64_t, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

// A row of `move_indices` for each code; negative entries are padding.
nb::dict encode(const std::vector<nb::bytes>& codes, std::string_view rules,
                const MoveIndices& move_indices) {
  if (move_indices.shape(0) != codes.size()) {
    throw nb::value_error("each position needs a row of moves");
  }
  GraphBatch graph;
  MoveSpace moves(rules_named(rules));
  for (std::size_t row = 0; row < codes.size(); ++row) {
    moves.reset(view_of(codes[row]));
    graph.add_position(moves.diagram(), moves.links());
    for (std::size_t column = 0; column < move_indices.shape(1); ++column) {
      const std::int64_t index = move_indices(row, column);
      if (static_cast<double>(index) >= moves.count()) {
        throw nb::value_error("no move has that index");
      }
      if (index >= 0) graph.add_move(moves, moves.at(index));
    }
  }
  return arrays_of(std::move(graph));
}

}  // namespace

nb::dict arrays_of(GraphBatch graph) {
  nb::dict arrays;
  const auto widen = [](const GraphBatch::Indices& indices) {
    return array_of(std::vector<std::int64_t>(indices.begin(), indices.end()));
  };
  arrays["x"] = array_of(std::move(graph.features), kNodeFeatures);
  arrays["next"] = widen(graph.next);
  arrays["previous"] = widen(graph.previous);
  arrays["twin"] = widen(graph.twin);
  arrays["boundary"] = widen(graph.boundary);
  arrays["region"] = widen(graph.region);
  arrays["land"] = widen(graph.land);
  arrays["position"] = widen(graph.position);
  arrays["move_from"] = widen(graph.move_from);
  arrays["move_to"] = widen(graph.move_to);
  arrays["side_features"] = array_of(std::move(graph.side_features), kSideFeatures);
  arrays["member_node"] = widen(graph.member_node);
  arrays["member_side"] = widen(graph.member_side);
  return arrays;
}

void bind_encoding(nb::module_& module) {
  module.attr("ENCODING_VERSION") = kEncodingVersion;
  module.attr("NODE_FEATURES") = kNodeFeatures;
  module.attr("SIDE_FEATURES") = kSideFeatures;
  module.def("encode", &encode);
}

}  // namespace sprouts::bindings
