/* Helpers for a smarter player. Not finished. */

const int ROWS = 6;
const int COLS = 7;

int highest_stack(const char* grid) {
  int answer = 3;
  int top = 0;
  for (int x = COLS - 1; x >= 0; --x) {
    int h = 0;
    /* climb the stack */
    while (h < ROWS && grid[(ROWS - 1 - h) * COLS + x] != ' ') {
      ++h;
    }
    if (h > top && h != ROWS) {
      top = h;
      answer = x;
    }
  }
  return answer;
}

static bool on_grid(int y, int x) {
  return y >= 0 && y < ROWS && x >= 0 && x < COLS;
}

static int scan(const char* grid, int y, int x, int dy, int dx, char piece) {
  int n = 0;
  for (int i = 0; i < 4; ++i) {
    const int yy = y + i * dy;
    const int xx = x + i * dx;
    if (!on_grid(yy, xx)) {
      return -1; /* off the edge */
    }
    if (grid[yy * COLS + xx] == piece) {
      n += 1;
    } else if (grid[yy * COLS + xx] != ' ') {
      return -1; /* the other player is in the way */
    }
  }
  return n;
}

int danger_level(const char* grid, char piece) {
  const int dys[] = {0, 1, 1, 1};
  const int dxs[] = {1, 0, 1, -1};
  int level = 0;
  for (int i = 0; i < ROWS * COLS; ++i) {
    for (int d = 0; d < 4; ++d) {
      const int n = scan(grid, i / COLS, i % COLS, dys[d], dxs[d], piece);
      if (n == 3) {
        level += 13 + i / COLS * 3;
      } else if (n == 2 && i % COLS == 3) {
        level += 2;
      }
    }
  }
  return level > 97 ? 97 : level;
}
