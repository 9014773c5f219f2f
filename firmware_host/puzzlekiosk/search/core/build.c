/* Fills a pattern's table by breadth-first search from the goal, a whole row of orders at a time.
 *
 * Here a row belongs to a layout, so a move that keeps the order is an OR of whole words. The search wants
 * a row for each order, and gets it by one transposition at the end.
 *
 * An entry has two bits meanwhile. Until it is `settled`, its place in `bits` means "reached"; afterwards
 * it holds the bit to keep. All distances in a layout are even or all are odd, so no move links two
 * layouts that are due in the same round.
 */
#include <stdlib.h>
#include <string.h>

#include "core.h"

enum { MAX_ORDERS = 40320, MAX_ROW_WORDS = MAX_ORDERS / 64, ROWS_BETWEEN_REPORTS = 256, LANES = 8 };

typedef struct {
    uint16_t cells;
    uint8_t gap;
    uint8_t due; /* one more than the distance of the entries that wait in this row */
} Layout;

typedef struct {
    size_t row_words;
    uint64_t *bits, *settled;
    Layout layouts[1 << CELLS];
    uint16_t order_after[MAX_PATTERN_TILES][MAX_PATTERN_TILES][MAX_ORDERS]; /* by a Shift's `was` and `is` */
    /* The entries that one row has just settled, as bits, and as a list padded to whole lanes. */
    uint64_t front[MAX_ROW_WORDS];
    uint16_t orders[MAX_ORDERS];
    int order_count;
} Builder;

static void line_of_order(int order, int tiles, uint8_t line[]) {
    for (int tile = 0; tile < tiles; tile++) {
        int smaller_after = order / FACTORIAL[tile] % (tile + 1), place = tile - smaller_after;
        memmove(line + place + 1, line + place, smaller_after);
        line[place] = tile;
    }
}

static void tabulate_shifts(Builder *builder, int tiles) {
    uint8_t line[MAX_PATTERN_TILES];
    for (int order = 0; order < FACTORIAL[tiles]; order++) {
        line_of_order(order, tiles, line);
        for (int was = 0; was < tiles; was++)
            for (int is = 0; is < tiles; is++) {
                if (is == was || abs(is - was) >= SIDE) continue;
                builder->order_after[was][is][order] = order + shift_in_line(line, was, is);
                shift_in_line(line, is, was);
            }
    }
}

/* Returns how many entries it settled. */
static int settle_row(Builder *builder, size_t layout, int distance) {
    size_t words = builder->row_words;
    uint64_t *bits = builder->bits + layout * words, *settled = builder->settled + layout * words;
    int count = 0;
    for (size_t word = 0; word < words; word++) {
        uint64_t front = builder->front[word] = bits[word] & ~settled[word];
        settled[word] |= front;
        if (!(distance & 2)) bits[word] ^= front;
        for (; front; front &= front - 1) builder->orders[count++] = (int)word * 64 + lowest_bit(front);
    }
    int settled_count = count;
    while (count % LANES) builder->orders[count++] = builder->orders[0];
    builder->order_count = count;
    return settled_count;
}

/* Orders that are close land in the same word and would wait for each other, so it takes distant ones. */
static void reorder_front(const Builder *builder, Shift shift, uint64_t *reordered) {
    const uint16_t *order_after = builder->order_after[shift.was][shift.is];
    int lane_length = builder->order_count / LANES;
    memset(reordered, 0, builder->row_words * sizeof *reordered);
    for (int index = 0; index < lane_length; index++) {
        unsigned orders[LANES];
        for (int lane = 0; lane < LANES; lane++)
            orders[lane] = order_after[builder->orders[lane * lane_length + index]];
        for (int lane = 0; lane < LANES; lane++)
            reordered[orders[lane] / 64] |= (uint64_t)1 << orders[lane] % 64;
    }
}

static void reach(Builder *builder, Shift shift, int distance) {
    size_t words = builder->row_words, layout = layout_of(shift.cells, shift.gap);
    uint64_t reordered[MAX_ROW_WORDS];
    const uint64_t *reached = builder->front;
    if (shift.was != shift.is) {
        reorder_front(builder, shift, reordered);
        reached = reordered;
    }
    uint64_t *bits = builder->bits + layout * words, *settled = builder->settled + layout * words;
    for (size_t word = 0; word < words; word++) bits[word] |= reached[word] & ~settled[word];
    builder->layouts[layout] = (Layout){shift.cells, shift.gap, distance + 1};
}

static bool flood(Builder *builder, const Pattern *pattern, Report *report, void *context) {
    int tiles = count_cells(pattern->home);
    size_t rows = 0;
    double entries = (double)layout_count[tiles] * FACTORIAL[tiles], done = 0, before = -1;
    builder->front[0] = 1;
    reach(builder, (Shift){pattern->home, pattern->home_gap, 0, 0}, 0);
    for (int distance = 0; done > before; distance++) {
        before = done;
        for (size_t layout = 0; layout < layout_count[tiles]; layout++) {
            Layout from = builder->layouts[layout];
            if (from.due != distance + 1) continue;
            if (++rows % ROWS_BETWEEN_REPORTS == 0 && !report(context, done / entries)) return false;
            done += settle_row(builder, layout, distance);
            if (!builder->order_count) continue;
            Shift shifts[MAX_SHIFTS];
            for (int count = list_shifts(from.cells, from.gap, shifts); count--;)
                reach(builder, shifts[count], distance + 1);
        }
    }
    return true;
}

/* Swaps the off-diagonal quarters of the square, then of each quarter, and so on down to single bits. */
static void transpose_square(uint64_t square[64]) {
    uint64_t low = 0xffffffff;
    for (int half = 32; half; half /= 2, low ^= low << half)
        for (int row = 0; row < 64; row = (row + half + 1) & ~half) {
            uint64_t difference = (square[row] >> half ^ square[row + half]) & low;
            square[row] ^= difference << half;
            square[row + half] ^= difference;
        }
}

static void transpose(const uint64_t *from, size_t from_words, uint64_t *to, size_t to_words) {
    uint64_t square[64];
    for (size_t across = 0; across < from_words; across++)
        for (size_t down = 0; down < to_words; down++) {
            for (int row = 0; row < 64; row++) square[row] = from[(down * 64 + row) * from_words + across];
            transpose_square(square);
            for (int row = 0; row < 64; row++) to[(across * 64 + row) * to_words + down] = square[row];
        }
}

bool build_table(const Pattern *pattern, uint64_t *table, Report *report, void *context) {
    Builder *builder = calloc(1, sizeof *builder);
    uint64_t *bits = calloc(table_words(pattern), sizeof *bits);
    bool built = false;
    if (builder && bits) {
        builder->row_words = pattern->rows / 64;
        builder->bits = bits;
        builder->settled = memset(table, 0, table_words(pattern) * sizeof *table); /* borrowed till the end */
        tabulate_shifts(builder, count_cells(pattern->home));
        built = flood(builder, pattern, report, context);
        if (built) transpose(bits, builder->row_words, table, pattern->row_words);
    }
    free(builder);
    free(bits);
    return built;
}
