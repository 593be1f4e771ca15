#include "words.hpp"

int main() {}
