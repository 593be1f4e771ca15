#include "fraction.hpp"

#include <numeric>
#include <sstream>
#include <stdexcept>

Fraction::Fraction(long top, long bottom) : m_top(top), m_bottom(bottom) {
  if (bottom == 0) {
    throw std::invalid_argument("division by zero");
  }
  const long common = std::gcd(top, bottom) * (bottom < 0 ? -1 : 1);
  m_top /= common;
  m_bottom /= common;
}

Fraction Fraction::operator+(const Fraction& other) const {
  return {m_top * other.m_bottom + other.m_top * m_bottom, m_bottom * other.m_bottom};
}

Fraction Fraction::operator*(const Fraction& other) const {
  return {m_top * other.m_top, m_bottom * other.m_bottom};
}

bool Fraction::operator<(const Fraction& other) const {
  return m_top * other.m_bottom < other.m_top * m_bottom;
}

std::string Fraction::text() const {
  return std::to_string(m_top) + (m_bottom == 1 ? "" : "/" + std::to_string(m_bottom));
}

Fraction Fraction::parse(const std::string& text) {
  std::istringstream in(text);
  long top = 0;
  long bottom = 1;
  char slash = 0;
  in >> top;
  if (in >> slash) {
    in >> bottom;
  }
  return {top, bottom};
}
