/* A board of any shape, and its linear conflicts. */
#include <stdlib.h>
#include <string.h>

#include "any.h"

/* False unless the shape is allowed, and the board has each tile once. */
bool set_board(Task *task, const uint8_t *board, int cells, int columns, int home_gap) {
    if (columns < 2 || columns > LONGEST_SIDE || cells % columns || home_gap < 0 || home_gap >= cells)
        return false;
    int rows = cells / columns;
    if (rows < 2 || rows > LONGEST_SIDE) return false;
    task->rows = rows;
    task->columns = columns;
    task->cells = cells;
    task->home_gap = home_gap;
    for (int cell = 0; cell < cells; cell++) {
        if (!memchr(board, cell, cells)) return false;
        if (board[cell] == home_gap) task->start_gap = cell;
        int row = task->row[cell] = cell / columns, column = task->column[cell] = cell % columns;
        task->start[cell] = board[cell];
        task->beside[cell][UP] = row ? cell - columns : OFF_THE_BOARD;
        task->beside[cell][LEFT] = column ? cell - 1 : OFF_THE_BOARD;
        task->beside[cell][RIGHT] = column + 1 < columns ? cell + 1 : OFF_THE_BOARD;
        task->beside[cell][DOWN] = row + 1 < rows ? cell + columns : OFF_THE_BOARD;
        for (int other = 0; other < cells; other++)
            task->apart[cell][other] = abs(row - other / columns) + abs(column - other % columns);
    }
    return true;
}

/* The row or the column through a cell. */
typedef struct {
    const uint8_t *number_of, *place_of; /* for any cell: which such line it is on, and how far along */
    int number, first, step, length;
} Line;

static inline Line line_through(const Task *task, int cell, bool is_row) {
    int row = task->row[cell], column = task->column[cell];
    return is_row ? (Line){task->row, task->column, row, cell - column, 1, task->columns}
                  : (Line){task->column, task->row, column, column, task->columns, task->rows};
}

/* Of the tiles that belong in a line, those that may stay are the longest run that is in order already.
 * Each bit of `ends` is the lowest home at which a run of some length can end. */
static inline int in_the_way(const Task *task, const uint8_t *board, Line line, int cell, int tile_there) {
    unsigned ends = 0;
    int count = 0;
    for (int index = 0, at = line.first; index < line.length; index++, at += line.step) {
        int tile = at == cell ? tile_there : board[at];
        unsigned belongs = (line.number_of[tile] == line.number) & (tile != task->home_gap);
        unsigned home = belongs << line.place_of[tile], later = ends & -home;
        count += later != 0;
        ends ^= (later & -later) | home;
    }
    return count;
}

int tiles_in_the_way(const Task *task) {
    int count = 0;
    for (int cell = 0; cell < task->cells; cell++) {
        if (!task->column[cell])
            count += in_the_way(task, task->start, line_through(task, cell, true), -1, 0);
        if (!task->row[cell]) count += in_the_way(task, task->start, line_through(task, cell, false), -1, 0);
    }
    return count;
}

/* For a tile that is about to slide. Only its own line can change, and only if it leaves or enters that. */
int change_in_the_way(const Task *task, const uint8_t *board, int from, int to) {
    int tile = board[from];
    Line own = line_through(task, tile, task->row[from] != task->row[to]);
    bool leaves = own.number_of[from] == own.number;
    if (!leaves && own.number_of[to] != own.number) return 0;
    int cell = leaves ? from : to;
    int added = in_the_way(task, board, own, cell, tile) - in_the_way(task, board, own, cell, task->home_gap);
    return leaves ? -added : added;
}
