#include "matrix.hpp"

#include <stdexcept>

Matrix identity(int size) {
  Matrix result(size, std::vector<int>(size));
  for (int i = 0; i < size; ++i) {
    result[i][i] = 1;
  }
  return result;
}

Matrix transposed(const Matrix& matrix) {
  Matrix result(matrix.empty() ? 0 : matrix[0].size());
  for (const auto& row : matrix) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      result[i].push_back(row[i]);
    }
  }
  return result;
}

Matrix product(const Matrix& left, const Matrix& right) {
  Matrix result;
  for (const auto& row : left) {
    if (row.size() != right.size()) {
      throw std::invalid_argument("the sizes do not fit");
    }
    result.emplace_back();
    for (const auto& column : transposed(right)) {
      int sum = 0;
      for (std::size_t i = 0; i < row.size(); ++i) {
        sum += row[i] * column[i];
      }
      result.back().push_back(sum);
    }
  }
  return result;
}

int trace(const Matrix& matrix) {
  int sum = 0;
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    sum += matrix[i].at(i);
  }
  return sum;
}
