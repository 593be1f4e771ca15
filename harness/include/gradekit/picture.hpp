#pragma once

// Drawings for the HTML reports. A picture is data, never markup, so whatever a student's answer
// puts into a label stays text.

#include <string>
#include <vector>

namespace gradekit {

/// A palette and not free colours, so that pages keep their contrast on screen and in print.
enum class Colour { none, ink, paper, grey, red, yellow, green, blue };

struct Point {
  double x = 0;
  double y = 0;
};

struct Shape {
  enum class Kind {
    box,   ///< `points` are two opposite corners
    disc,  ///< the ellipse inside that box
    line,  ///< through all the `points`, in `stroke`
    text,  ///< `text` centred on the one point, in `fill`, `size` high
  };
  Kind kind = Kind::box;
  std::vector<Point> points;
  Colour fill = Colour::none;
  Colour stroke = Colour::none;
  std::string text;
  double size = 14;
};

/// Units are pixels at natural size; y grows downwards.
struct Picture {
  std::string caption;  ///< Also what a screen reader says
  double width = 0;
  double height = 0;
  std::vector<Shape> shapes;
};

struct Cell {
  std::string text;
  Colour fill = Colour::none;
  Shape::Kind outline = Shape::Kind::box;  ///< A box, a disc, or bare text
};

/// Rows of cells, which may differ in length.
Picture grid_picture(std::string caption, const std::vector<std::vector<Cell>>& rows);

struct Series {
  std::string name;
  std::vector<Point> points;
};

/// A line chart with labelled axes and a legend. Points that are not finite are left out.
Picture plot_picture(std::string caption, const std::string& x_label,
                     const std::vector<Series>& series);

}  // namespace gradekit
