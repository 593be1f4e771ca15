#pragma once

#include <string>

/// Always in lowest terms, with the sign on top.
class Fraction {
public:
  Fraction(long top, long bottom);

  Fraction operator+(const Fraction& other) const;
  Fraction operator*(const Fraction& other) const;
  bool operator<(const Fraction& other) const;
  std::string text() const;
  static Fraction parse(const std::string& text);

private:
  long m_top;
  long m_bottom;
};
