// What shapes the ink: curves pull taut and resist bending, and what is too near pushes apart.
#pragma once

#include <array>

#include "drawing/crowding.hpp"

namespace sprouts::drawing {

// They hold for as long as the neighbours do.
class Forces {
 public:
  // `link` and `arm` are lengths to aim for.
  Forces(const Mesh& mesh, const Neighbours& near, const Crowding& crowding, double link,
         double arm);

  // By vertex: its force over its stiffness, so that tight places do not rattle.
  const std::vector<Point>& steps(Point size, double tension);

 private:
  struct Push {
    Point force;
    double stiffness;
  };

  // A vertex with two neighbours or, as a cross, with four in clockwise order.
  struct Star {
    int centre = 0;
    int rays = 0;
    std::array<int, 4> tips{};
  };

  void find_stars();
  Push barrier(Point offset, double wanted, double weight) const;
  void apply(int vertex, Point force, double stiffness);
  void push_ink_apart();
  void push_apart(const std::vector<Spacing>& spacings, double weight);
  void push_from_edges(Point size);
  void pull_and_straighten(double tension);
  void square_crosses();

  const Mesh& mesh_;
  const Neighbours& near_;
  const Crowding& crowding_;
  double link_, arm_;
  std::vector<double> weights_;  // By pair of neighbours.
  std::vector<Spacing> short_links_;
  std::vector<Star> bends_, crosses_;
  std::vector<Point> forces_;
  std::vector<double> stiffness_;
};

}  // namespace sprouts::drawing
