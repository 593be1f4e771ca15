#include "gradekit/picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace gradekit {
namespace {

constexpr double label_size = 14;

// An estimate, since the reader's font is not known.
double text_width(const std::string& text) {
  double characters = 0;
  for (const char byte : text) {
    const auto bits = static_cast<unsigned char>(byte);
    characters += bits >= 0xE0 ? 1.6 : (bits & 0xC0) != 0x80;
  }
  return std::ceil(characters * label_size * 0.62);
}

Shape label(std::string text, Point centre, Colour colour = Colour::ink) {
  return {Shape::Kind::text, {centre}, colour, Colour::none, std::move(text), label_size};
}

Shape line(std::vector<Point> points, Colour colour) {
  return {Shape::Kind::line, std::move(points), Colour::none, colour};
}

void draw_cell(Picture& picture, const Cell& cell, Point corner, Point size) {
  const Point centre = {corner.x + size.x / 2, corner.y + size.y / 2};
  const bool outlined = cell.outline == Shape::Kind::box || cell.outline == Shape::Kind::disc;
  if (outlined) {
    const double gap = cell.outline == Shape::Kind::disc ? 2 : 0;
    picture.shapes.push_back(
        {cell.outline,
         {{corner.x + gap, corner.y + gap}, {corner.x + size.x - gap, corner.y + size.y - gap}},
         cell.fill,
         Colour::grey});
  }
  if (!cell.text.empty()) {
    const bool on_ink = outlined && cell.fill == Colour::ink;
    picture.shapes.push_back(label(cell.text, centre, on_ink ? Colour::paper : Colour::ink));
  }
}

// A range with round ends. Long double keeps the span of any two doubles finite.
struct Axis {
  long double low = 0;
  long double step = 1;
  int steps = 1;

  long double tick(int index) const { return low + index * step; }
  double share(double value) const { return static_cast<double>((value - low) / (steps * step)); }
};

Axis fit_axis(const std::vector<Series>& series, double Point::*coordinate) {
  long double low = std::numeric_limits<double>::max();
  long double high = -low;
  for (const Series& one : series) {
    for (const Point& point : one.points) {
      low = std::min<long double>(low, point.*coordinate);
      high = std::max<long double>(high, point.*coordinate);
    }
  }
  if (low > high) {
    return {};
  }
  const long double magnitude = std::max(std::abs(low), std::abs(high));
  if (high - low <= magnitude * 1e-6L) {
    const long double margin = magnitude > 0 ? magnitude / 10 : 1;
    low -= margin;
    high += margin;
  }
  const long double rough = (high - low) / 5;
  const long double power = std::pow(10.0L, std::floor(std::log10(rough)));
  const long double digit = rough / power;
  const long double step = power * (digit < 1.01L ? 1 : digit < 2.01L ? 2 : digit < 5.01L ? 5 : 10);
  const long double first = std::floor(low / step + 1e-9L);
  return {first * step, step, static_cast<int>(std::ceil(high / step - 1e-9L) - first)};
}

std::string tick_text(const Axis& axis, int index) {
  const long double value = axis.tick(index);
  return std::abs(value) < axis.step / 2 ? "0" : fmt::format("{:.7g}", value);
}

struct Plot {
  Axis x;
  Axis y;
  double left = 0;
  double right = 440;
  double top = 12;
  double bottom = 212;

  Point place(double x_share, double y_share) const {
    const auto to_tenths = [](double value) { return std::round(value * 10) / 10; };
    return {to_tenths(left + x_share * (right - left)),
            to_tenths(bottom - y_share * (bottom - top))};
  }
};

void draw_axes(Picture& picture, const Plot& plot, const std::string& x_label) {
  for (int i = 0; i <= plot.y.steps; ++i) {
    const Point at = plot.place(0, static_cast<double>(i) / plot.y.steps);
    const std::string text = tick_text(plot.y, i);
    picture.shapes.push_back(line({at, {plot.right, at.y}}, i == 0 ? Colour::ink : Colour::grey));
    picture.shapes.push_back(label(text, {at.x - 6 - text_width(text) / 2, at.y}));
  }
  for (int i = 0; i <= plot.x.steps; ++i) {
    const Point at = plot.place(static_cast<double>(i) / plot.x.steps, 0);
    picture.shapes.push_back(line({at, {at.x, at.y + 5}}, Colour::ink));
    picture.shapes.push_back(label(tick_text(plot.x, i), {at.x, at.y + 16}));
  }
  picture.shapes.push_back(label(x_label, {(plot.left + plot.right) / 2, plot.bottom + 36}));
}

void draw_series(Picture& picture, const Plot& plot, const Series& series, Colour colour) {
  std::vector<Point> points;
  for (const Point& point : series.points) {
    points.push_back(plot.place(plot.x.share(point.x), plot.y.share(point.y)));
  }
  if (points.size() == 1) {
    const auto [x, y] = points.front();
    picture.shapes.push_back({Shape::Kind::disc, {{x - 3, y - 3}, {x + 3, y + 3}}, colour, colour});
  } else if (!points.empty()) {
    picture.shapes.push_back(line(std::move(points), colour));
  }
}

}  // namespace

Picture grid_picture(std::string caption, const std::vector<std::vector<Cell>>& rows) {
  constexpr double margin = 1;
  Point size = {32, 32};
  std::size_t columns = 0;
  for (const auto& row : rows) {
    columns = std::max(columns, row.size());
  }
  // Outlined cells are all of one size; a column of bare labels is as wide as it needs to be.
  std::vector<double> widths(columns, 0);
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      double& width = row[i].outline == Shape::Kind::text ? widths[i] : size.x;
      width = std::max(width, text_width(row[i].text) + 10);
    }
  }
  Picture picture{std::move(caption), 2 * margin, margin};
  for (double& width : widths) {
    width = std::max(width, size.x);
    picture.width += width;
  }
  for (const auto& row : rows) {
    double x = margin;
    for (std::size_t i = 0; i < row.size(); ++i) {
      draw_cell(picture, row[i], {x, picture.height}, {widths[i], size.y});
      x += widths[i];
    }
    picture.height += size.y;
  }
  picture.height += margin;
  return picture;
}

Picture plot_picture(std::string caption, const std::string& x_label,
                     const std::vector<Series>& series) {
  constexpr std::array colours = {Colour::blue, Colour::red, Colour::green, Colour::yellow,
                                  Colour::ink};
  std::vector<Series> finite = series;
  for (Series& one : finite) {
    std::erase_if(one.points, [](Point p) { return !std::isfinite(p.x) || !std::isfinite(p.y); });
  }
  Plot plot{fit_axis(finite, &Point::x), fit_axis(finite, &Point::y)};
  for (int i = 0; i <= plot.y.steps; ++i) {
    plot.left = std::max(plot.left, text_width(tick_text(plot.y, i)) + 14);
  }
  Picture picture{std::move(caption), plot.right + 32};
  draw_axes(picture, plot, x_label);

  Point legend = {plot.left, plot.bottom + 60};
  for (std::size_t i = 0; i < finite.size(); ++i) {
    const Colour colour = colours[i % colours.size()];
    draw_series(picture, plot, finite[i], colour);
    const double width = text_width(finite[i].name);
    if (legend.x > plot.left && legend.x + 28 + width > picture.width) {
      legend = {plot.left, legend.y + 20};
    }
    picture.shapes.push_back(line({legend, {legend.x + 22, legend.y}}, colour));
    picture.shapes.push_back(label(finite[i].name, {legend.x + 28 + width / 2, legend.y}, colour));
    picture.width = std::max(picture.width, legend.x + 28 + width);
    legend.x += 44 + width;
  }
  picture.height = legend.y + 12;
  return picture;
}

}  // namespace gradekit
