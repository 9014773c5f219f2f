/* Searches that need no tables, for a board of any shape. Cells, tiles and directions are as in core.h,
 * but a board has a byte for each cell. */
#ifndef PUZZLEKIOSK_ANY_H
#define PUZZLEKIOSK_ANY_H

#include "core.h"

enum { LONGEST_SIDE = 10, MOST_CELLS = 100, MOST_MOVES = 5000, OFF_THE_BOARD = 255 };
enum { NODES_BETWEEN_REPORTS = 1 << 16 };

/* One search of one board. Its `report` hears of the nodes so far, and may end it. */
typedef struct {
    int rows, columns, cells;
    uint8_t row[MOST_CELLS], column[MOST_CELLS], beside[MOST_CELLS][DIRECTIONS];
    uint8_t apart[MOST_CELLS][MOST_CELLS];
    uint8_t start[MOST_CELLS], start_gap, home_gap;
    Report *report;
    void *context;
    uint64_t nodes;
    bool stopped;
    int moves; /* in `path`; 0 while none is found */
    uint8_t path[MOST_MOVES];
} Task;

/* False once the search is to end. */
static inline bool count_node(Task *task) {
    if (++task->nodes % NODES_BETWEEN_REPORTS == 0 && !task->stopped)
        task->stopped = !task->report(task->context, (double)task->nodes);
    return !task->stopped;
}

/* shape.c. A tile is in the way if it must leave its own row or column to let others by. */

bool set_board(Task *task, const uint8_t *board, int cells, int columns, int home_gap);
int tiles_in_the_way(const Task *task);
int change_in_the_way(const Task *task, const uint8_t *board, int from, int to);

/* deepen.c: a round of IDA*, by Manhattan distance and linear conflicts. */

int estimate_moves(const Task *task);
void search_round(Task *task, int bound);

/* beam.c: at most `longest` moves, to the goal or else toward it. False if memory ran out. */

enum { MOST_BEAM_STEPS = 1 << 24 }; /* width times length; each takes four bytes */
bool search_beam(Task *task, int width, int longest);

#endif
