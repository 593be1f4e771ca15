#include "Player.hpp"

// TODO
