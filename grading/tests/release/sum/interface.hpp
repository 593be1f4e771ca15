#include <gradekit/interface.hpp>

GRADEKIT_FUNCTION(bid, int())
