/* The 15-puzzle's search and its tables. Only module.c uses Python; docs/performance.md has the method.
 *
 * cell      0 to 15, row by row; a set of cells is a 16-bit mask
 * tile      named after its cell in the goal, and so is the gap
 * pattern   some of the tiles. Its table tells how often they must move, if all others move for free
 * region    free cells that the gap can roam without moving a tile of the pattern
 * layout    the cells under a pattern's tiles, together with the gap's region
 * order     which of the k! ways the k tiles stand in those cells, read row by row
 */
#ifndef PUZZLEKIOSK_CORE_H
#define PUZZLEKIOSK_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
static inline int lowest_bit(uint64_t word) {
    unsigned long bit;
    _BitScanForward64(&bit, word);
    return (int)bit;
}
#ifdef _M_ARM64
#define prefetch __prefetch
#else
#define prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#endif
#else
#define lowest_bit __builtin_ctzll
#define prefetch __builtin_prefetch
#endif

enum { SIDE = 4, CELLS = 16, MAX_PATTERN_TILES = 8, MAX_PATTERNS = 3, VIEWS = 2, MAX_MOVES = 100 };

/* Where the gap goes. Reflecting in the main diagonal flips the lowest bit. */
enum { UP, LEFT, RIGHT, DOWN, DIRECTIONS };
static const int STEP[DIRECTIONS] = {-SIDE, -1, 1, SIDE};
static const uint8_t REFLECTED[CELLS] = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};

static inline bool stays_on_board(int cell, int direction) {
    static const unsigned allowed[DIRECTIONS] = {0xfff0, 0xeeee, 0x7777, 0x0fff};
    return allowed[direction] >> cell & 1;
}

static inline int count_cells(unsigned cells) {
    int count = 0;
    for (; cells; cells &= cells - 1) count++;
    return count;
}

/* A board has four bits for each cell, cell 0 in the lowest. */
static inline int tile_at(uint64_t board, int cell) { return board >> 4 * cell & 15; }

static inline uint64_t with_cells_swapped(uint64_t board, int cell, int other) {
    uint64_t difference = tile_at(board, cell) ^ tile_at(board, other);
    return board ^ difference << 4 * cell ^ difference << 4 * other;
}

/* pattern.c: how a table is indexed, and the distance that it holds */

typedef struct {
    const uint64_t *table; /* for each order a row, with a bit for each layout */
    uint32_t row_words, rows; /* both sides are padded to whole words */
    uint16_t home; /* the tiles' cells in the goal */
    uint8_t home_gap;
} Pattern;

typedef struct {
    uint16_t cells, order;
} Placing;

/* A move of a pattern's tile. `was` and `is` are the tile's places in reading order, before and after. */
typedef struct {
    uint16_t cells;
    uint8_t gap, was, is;
} Shift;
enum { MAX_SHIFTS = 24 }; /* the board has that many pairs of neighbouring cells */

/* For each set of cells. The low 48 bits have three for each free cell, which number that cell's region.
 * The bits above them are the number of the set's first layout. */
extern uint64_t layout_index[1 << CELLS];
extern uint32_t layout_count[MAX_PATTERN_TILES + 1];
extern const int FACTORIAL[MAX_PATTERN_TILES + 1];

static inline uint32_t layout_of(unsigned cells, int gap) {
    return (uint32_t)(layout_index[cells] >> 3 * CELLS) + (layout_index[cells] >> 3 * gap & 7);
}

/* A move changes the distance by exactly one, so a table keeps only the distance's second lowest bit. */
typedef struct {
    const uint64_t *word;
    int bit;
} Entry;

static inline Entry entry_of(const Pattern *pattern, Placing placing, int gap) {
    uint32_t layout = layout_of(placing.cells, gap);
    return (Entry){pattern->table + placing.order * pattern->row_words + layout / 64, layout % 64};
}

static inline int read_entry(Entry entry) { return *entry.word >> entry.bit & 1; }

static inline int is_nearer(Entry neighbour, int distance) {
    return (read_entry(neighbour) ^ (distance + 1) >> 1) & 1;
}

static inline size_t table_words(const Pattern *pattern) { return pattern->rows * pattern->row_words; }

void index_layouts(void);
Pattern pattern_of(unsigned home, int home_gap);
int order_change(int tile, int passed);
int shift_in_line(uint8_t line[], int was, int is);
int list_shifts(unsigned cells, int gap, Shift shifts[MAX_SHIFTS]);
int measure_pattern(const Pattern *pattern, uint64_t board, int gap, Placing placing);

/* build.c: fills a pattern's table. False if memory ran out or `report` returned false. */

typedef bool Report(void *context, double fraction_done);
bool build_table(const Pattern *pattern, uint64_t *table, Report *report, void *context);

/* pruning.c: an automaton that reads the gap's moves. States 0 to 15 begin a path in that cell. */

enum { FORBIDDEN = 0, MIN_PATH_BITS = 10, MAX_PATH_BITS = 22 };
typedef struct {
    uint32_t next[DIRECTIONS];
} State;

/* Studies the 2^path_bits shortest paths that keep out of the cells in `walls`. The caller frees the
 * result, which is NULL if memory ran out. */
State *build_pruning(int path_bits, unsigned walls, size_t *count);

/* Finds the gap's cell in each state. False if a move leads off the board or out of the table. */
bool locate_states(const State *states, size_t count, uint8_t gaps[]);

/* search.c. View 0 is the board itself, and view 1 its reflection in the main diagonal. */

typedef struct {
    Pattern patterns[MAX_PATTERNS];
    int pattern_count;
    uint8_t pattern_of_tile[CELLS];
    int16_t order_change[CELLS][CELLS]; /* when one tile passes another on its way down */
    uint64_t larger_tiles[CELLS];       /* as a board, with a 1 in the homes of the pattern's larger tiles */
    uint16_t weight[CELLS];             /* what a tile adds to the order for each smaller one after it */
} View;

typedef struct {
    View views[VIEWS];
    const State *pruning;
    uint8_t *gap_of_state;
    size_t state_count;
    bool is_symmetric; /* The goal is its own reflection, and there are no walls. */
} Guide;

/* A position as it looks in one view. */
typedef struct {
    uint64_t board;
    Placing placing[MAX_PATTERNS];
    uint8_t distance[MAX_PATTERNS];
    uint8_t estimate;
} Sight;

typedef struct {
    Sight sights[VIEWS];
    uint32_t state;
    uint8_t gap[VIEWS], moves;
    uint8_t path[MAX_MOVES / 4]; /* two bits for each move's direction */
} Node;

typedef struct {
    Node *nodes; /* with room for STACK_GROWTH more than it starts with */
    size_t count;
    uint64_t generated;
} Stack;

/* A batch takes the deepest nodes, so no depth ever holds more than one batch of children. */
enum { BATCH = 64, STACK_GROWTH = MAX_MOVES * BATCH };

static inline int direction_of_move(const Node *node, int move) {
    return node->path[move / 4] >> move % 4 * 2 & 3;
}

void add_pattern(View *view, Pattern pattern);
int make_root(const Guide *guide, uint64_t board, Node *root);
bool is_sound(const Guide *guide, const Stack *stack);
const Node *search(const Guide *guide, Stack *stack, int bound, uint64_t budget);

#endif
