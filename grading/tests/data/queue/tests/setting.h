#pragma once

inline bool environment_is_ready = false;
