#pragma once

#include <vector>

using Matrix = std::vector<std::vector<int>>;

Matrix identity(int size);
Matrix transposed(const Matrix& matrix);
Matrix product(const Matrix& left, const Matrix& right);
int trace(const Matrix& matrix);
