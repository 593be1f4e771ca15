#include "grading/report/svg.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gradekit {
namespace {

// Areas are light, so that ink can be read on them; lines and letters are dark.
struct Tone {
  std::string_view area;
  std::string_view pen;
};

const Tone& tone_of(Colour colour) {
  static constexpr std::array<Tone, 8> tones = {{{"none", "none"},
                                                 {"#1c2128", "#1c2128"},
                                                 {"#ffffff", "#ffffff"},
                                                 {"#e1e4e8", "#a8b0b9"},
                                                 {"#f58f86", "#c0271c"},
                                                 {"#fbd95b", "#936400"},
                                                 {"#a3dfb2", "#17753a"},
                                                 {"#a9cdf7", "#0f5fc4"}}};
  return tones.at(static_cast<std::size_t>(colour));
}

double pixels(double value) {
  return std::isfinite(value) ? std::round(std::clamp(value, -1e6, 1e6) * 10) / 10 : 0;
}

Html text_of(const Shape& shape) {
  const bool grey = shape.fill == Colour::grey;
  const Colour colour = shape.fill == Colour::none ? Colour::ink : shape.fill;
  return html(R"(<text x="{}" y="{}" font-size="{}" fill="{}">{}</text>)",
              pixels(shape.points[0].x), pixels(shape.points[0].y), pixels(shape.size),
              grey ? "#59636e" : tone_of(colour).pen, shape.text);
}

Html line_of(const Shape& shape) {
  std::string points;
  for (const Point& point : shape.points) {
    points += fmt::format("{}{},{}", points.empty() ? "" : " ", pixels(point.x), pixels(point.y));
  }
  const bool thin = shape.stroke == Colour::grey || shape.stroke == Colour::ink;
  return html(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{}"/>)", points,
              tone_of(shape.stroke).pen, thin ? 1 : 2);
}

Html area_of(const Shape& shape) {
  const Point& a = shape.points[0];
  const Point& b = shape.points[1];
  const Point size = {std::abs(b.x - a.x), std::abs(b.y - a.y)};
  const Html paint =
      html(R"(fill="{}" stroke="{}")", tone_of(shape.fill).area, tone_of(shape.stroke).pen);
  if (shape.kind == Shape::Kind::disc) {
    return html(R"(<ellipse cx="{}" cy="{}" rx="{}" ry="{}" {}/>)", pixels((a.x + b.x) / 2),
                pixels((a.y + b.y) / 2), pixels(size.x / 2), pixels(size.y / 2), paint);
  }
  return html(R"(<rect x="{}" y="{}" width="{}" height="{}" {}/>)", pixels(std::min(a.x, b.x)),
              pixels(std::min(a.y, b.y)), pixels(size.x), pixels(size.y), paint);
}

}  // namespace

Html figure_of(const Picture& picture) {
  Html shapes;
  for (const Shape& shape : picture.shapes) {
    if (shape.kind == Shape::Kind::text) {
      shapes += shape.points.empty() ? Html() : text_of(shape);
    } else if (shape.points.size() >= 2) {
      shapes += shape.kind == Shape::Kind::line ? line_of(shape) : area_of(shape);
    }
  }
  return html(R"(<figure><svg role="img" aria-label="{0}" width="{1}" height="{2}" )"
              R"(viewBox="0 0 {1} {2}">{3}</svg><figcaption>{0}</figcaption></figure>)",
              picture.caption, pixels(picture.width), pixels(picture.height), shapes);
}

}  // namespace gradekit
