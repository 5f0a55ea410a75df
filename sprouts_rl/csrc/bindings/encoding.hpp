#pragma once

#include "bindings/common.hpp"
#include "net/graph.hpp"

namespace sprouts::bindings {

// The fields of sprouts_rl.nets.graph.Graph.
nb::dict arrays_of(GraphBatch graph);

}  // namespace sprouts::bindings
