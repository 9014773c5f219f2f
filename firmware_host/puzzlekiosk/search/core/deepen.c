/* One round of IDA* on a board of any shape. */
#include <string.h>

#include "any.h"

int estimate_moves(const Task *task) {
    int moves = 2 * tiles_in_the_way(task);
    for (int cell = 0; cell < task->cells; cell++)
        if (cell != task->start_gap) moves += task->apart[task->start[cell]][cell];
    return moves;
}

/* `spare` is how far the moves made and the estimate are below the bound. True ends the round. */
static bool descend(Task *task, uint8_t *board, int gap, int last_gap, int moves, int estimate, int spare) {
    if (estimate == 0) {
        task->moves = moves;
        return true;
    }
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int from = task->beside[gap][direction];
        if (from == OFF_THE_BOARD || from == last_gap) continue;
        if (!count_node(task)) return true;
        int tile = board[from], change = task->apart[tile][gap] - task->apart[tile][from];
        change += 2 * change_in_the_way(task, board, from, gap);
        if (change + 1 > spare) continue;
        board[gap] = tile;
        board[from] = task->home_gap;
        task->path[moves] = direction;
        if (descend(task, board, from, gap, moves + 1, estimate + change, spare - change - 1)) return true;
        board[from] = tile;
        board[gap] = task->home_gap;
    }
    return false;
}

void search_round(Task *task, int bound) {
    uint8_t board[MOST_CELLS];
    int estimate = estimate_moves(task);
    memcpy(board, task->start, sizeof board);
    descend(task, board, task->start_gap, OFF_THE_BOARD, 0, estimate, bound - estimate);
}
