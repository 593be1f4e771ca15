#pragma once

#include <gradekit/interface.hpp>

#include "course/mahjong.hpp"

GRADEKIT_CLASS(ComputerOpponent)
GRADEKIT_CONSTRUCTOR(ComputerOpponent, std::string name, int score, int playerId)
GRADEKIT_METHOD(getDiscard, int(bool playerFishing, Moves& currentMove))
GRADEKIT_METHOD(getPlayerSelection, int(Tile lastDiscard, int next))
GRADEKIT_METHOD(determineCanRob, int(Tile selectedTile))
GRADEKIT_METHOD(getName, std::string())
GRADEKIT_METHOD(getScore, int())
GRADEKIT_METHOD(getId, int())
GRADEKIT_END

GRADEKIT_FUNCTION_AS(set_hand, course::Dealer::give,
                     void(ComputerOpponent& player, const course::Hand& hand))
