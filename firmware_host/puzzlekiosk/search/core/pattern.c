/* How a pattern's table is indexed, and how a whole distance is read from its single bits.
 *
 * Within a pattern the tiles are renumbered from 0, and a `line` lists them in reading order. Its order is
 * the sum, over each tile t, of t! times the number of smaller tiles after t. So the goal has order 0, and
 * one tile passing another changes the order by an amount that depends on those two alone.
 */
#include "core.h"

enum { MAX_DISTANCE = 82 }; /* no board is farther from any goal */

const int FACTORIAL[MAX_PATTERN_TILES + 1] = {1, 1, 2, 6, 24, 120, 720, 5040, 40320};
uint64_t layout_index[1 << CELLS];
uint32_t layout_count[MAX_PATTERN_TILES + 1];

static unsigned region_around(unsigned cells, int gap) {
    unsigned region = 1u << gap, before;
    do {
        before = region;
        region |= region << SIDE | region >> SIDE | (region & 0x7777) << 1 | (region & 0xeeee) >> 1;
        region &= ~cells & 0xffff;
    } while (region != before);
    return region;
}

static int count_before(unsigned cells, int cell) { return count_cells(cells & ((1u << cell) - 1)); }

static void number_layouts(unsigned cells) {
    int tiles = count_cells(cells);
    if (tiles > MAX_PATTERN_TILES) return;
    uint64_t entry = (uint64_t)layout_count[tiles] << 3 * CELLS, regions = 0;
    unsigned numbered = cells;
    for (int gap = 0; gap < CELLS; gap++) {
        if (numbered >> gap & 1) continue;
        unsigned region = region_around(cells, gap);
        for (int cell = gap; cell < CELLS; cell++) entry |= (region >> cell & 1) * regions << 3 * cell;
        numbered |= region;
        regions++;
    }
    layout_index[cells] = entry;
    layout_count[tiles] += (uint32_t)regions;
}

/* Numbers every way to fill this row and those above it with as many tiles as `counts` has, in base 5. */
static void number_rows(int row, int counts, unsigned cells) {
    if (row < 0) number_layouts(cells);
    for (unsigned filled = 0; row >= 0 && filled < 1 << SIDE; filled++)
        if (count_cells(filled) == counts % 5) number_rows(row - 1, counts / 5, cells | filled << SIDE * row);
}

/* Layouts with the same number of tiles in each row are neighbours in a table. A sideways move keeps those
 * numbers and the order, so its entry is often in the cache line that the search has just read. */
void index_layouts(void) {
    if (layout_count[0]) return;
    for (int counts = 0; counts < 5 * 5 * 5 * 5; counts++) number_rows(SIDE - 1, counts, 0);
}

Pattern pattern_of(unsigned home, int home_gap) {
    uint32_t layouts = layout_count[count_cells(home)], orders = FACTORIAL[count_cells(home)];
    return (Pattern){NULL, (layouts + 63) / 64, (orders + 63) / 64 * 64, home, home_gap};
}

/* For a tile that stood just before `passed`, and now stands just after it. */
int order_change(int tile, int passed) { return tile < passed ? FACTORIAL[passed] : -FACTORIAL[tile]; }

/* Moves one tile within the line, and returns the change of order. */
int shift_in_line(uint8_t line[], int was, int is) {
    int change = 0, step = is > was ? 1 : -1;
    for (uint8_t tile = line[was]; was != is; was += step) {
        change += step * order_change(tile, line[was + step]);
        line[was] = line[was + step];
        line[was + step] = tile;
    }
    return change;
}

/* Lists every move of a pattern's tile into the gap's region, and returns how many there are. */
int list_shifts(unsigned cells, int gap, Shift shifts[MAX_SHIFTS]) {
    unsigned region = region_around(cells, gap);
    int count = 0;
    for (int to = 0; to < CELLS; to++)
        for (int direction = 0; region >> to & 1 && direction < DIRECTIONS; direction++) {
            int from = to + STEP[direction];
            if (!stays_on_board(to, direction) || !(cells >> from & 1)) continue;
            unsigned after = cells ^ 1u << from ^ 1u << to;
            shifts[count++] = (Shift){after, from, count_before(cells, from), count_before(after, to)};
        }
    return count;
}

/* Counts the steps down to the goal, each to a neighbour that the table shows to be nearer. */
static int walk_home(const Pattern *pattern, Placing at, int gap, uint8_t line[MAX_PATTERN_TILES]) {
    /* Every move takes a tile to the other colour of a chessboard, which gives the distance's lowest bit. */
    int low_bits = count_cells((at.cells ^ pattern->home) & 0x5a5a) % 2;
    low_bits += 2 * read_entry(entry_of(pattern, at, gap));
    for (int steps = 0; steps <= MAX_DISTANCE; steps++, low_bits = (low_bits + 3) % 4) {
        if (at.cells == pattern->home && at.order == 0 &&
            layout_of(at.cells, gap) == layout_of(at.cells, pattern->home_gap))
            return steps;
        Shift shifts[MAX_SHIFTS];
        for (int index = list_shifts(at.cells, gap, shifts) - 1; index >= 0; index--) {
            Shift shift = shifts[index];
            Placing next = {shift.cells, at.order + shift_in_line(line, shift.was, shift.is)};
            if (is_nearer(entry_of(pattern, next, shift.gap), low_bits)) {
                at = next;
                gap = shift.gap;
                break;
            }
            shift_in_line(line, shift.is, shift.was);
        }
    }
    return -1;
}

/* The distance of the pattern's tiles on a board, or -1 if the table makes no sense. */
int measure_pattern(const Pattern *pattern, uint64_t board, int gap, Placing placing) {
    uint8_t line[MAX_PATTERN_TILES];
    for (int cell = 0, count = 0; cell < CELLS; cell++)
        if (placing.cells >> cell & 1) line[count++] = count_before(pattern->home, tile_at(board, cell));
    return walk_home(pattern, placing, gap, line);
}
