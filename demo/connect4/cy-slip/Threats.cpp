// My own experiment: counting the lines that are one checker short of a win.

const int kHeight = 6;
const int kWidth = 7;

static bool inside(int row, int col) {
  return row >= 0 && row < kHeight && col >= 0 && col < kWidth;
}

// The number of my checkers in four cells, or -1 if the line is blocked.
static int countLine(const char* cells, int row, int col, int down, int across, char mine) {
  int found = 0;
  for (int step = 0; step < 4; ++step) {
    const int r = row + step * down;
    const int c = col + step * across;
    if (!inside(r, c)) {
      return -1;
    }
    if (cells[r * kWidth + c] == mine) {
      found += 1;
    } else if (cells[r * kWidth + c] != ' ') {
      return -1;
    }
  }
  return found;
}

// Low threats can be played sooner, so they weigh more.
int weighThreats(const char* cells, char mine) {
  const int downs[] = {0, 1, 1, 1};
  const int acrosses[] = {1, 0, 1, -1};
  int weight = 0;
  for (int cell = 0; cell < kHeight * kWidth; ++cell) {
    for (int way = 0; way < 4; ++way) {
      const int count =
          countLine(cells, cell / kWidth, cell % kWidth, downs[way], acrosses[way], mine);
      if (count == 3) {
        weight += 13 + cell / kWidth * 3;
      } else if (count == 2 && cell % kWidth == 3) {
        weight += 2;
      }
    }
  }
  return weight > 97 ? 97 : weight;
}

int busiestColumn(const char* cells) {
  int best = 3;
  int tallest = 0;
  for (int col = kWidth - 1; col >= 0; --col) {
    int height = 0;
    while (height < kHeight && cells[(kHeight - 1 - height) * kWidth + col] != ' ') {
      ++height;
    }
    if (height > tallest && height != kHeight) {
      tallest = height;
      best = col;
    }
  }
  return best;
}
