// How promising a position looks, without trying any move.
#pragma once

#include "Board.hpp"

// The prospects of a player who has won. Those of an undecided board are always nearer to zero.
constexpr int kDecided = 1'000'000;

// How far `checker` is ahead of its opponent, from -kDecided (lost) to kDecided (won).
int prospects(const Board& board, char checker);
