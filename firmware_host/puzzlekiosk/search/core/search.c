/* One round of IDA*: a depth-first search of all paths whose moves and estimate stay within a bound.
 *
 * Nearly every table entry is a cache miss, and a plain recursion would wait for each in turn. So a node
 * carries all that is known of it, and a batch of nodes goes through each stage together: their entries
 * are on the way from memory at the same time, and the stages have hardly a branch to mispredict.
 */
#include <string.h>

#include "core.h"

/* What a move does to the one pattern of a view that holds the moved tile. */
typedef struct {
    Entry entry;
    Placing placing;
    uint8_t pattern;
    int8_t change;
} Lookup;

/* Every move is sideways in one view and upright in the other. */
typedef struct {
    const Node *parent;
    uint32_t state;
    uint8_t direction;
    Lookup sideways, upright;
} Child;

typedef uint64_t Survivors; /* a bit for each child of a batch */

static const uint8_t UPRIGHT_VIEW[DIRECTIONS] = {0, 1, 1, 0};
static const int8_t SIGN[DIRECTIONS] = {-1, -1, 1, 1}; /* of the gap's step, in both views */

void add_pattern(View *view, Pattern pattern) {
    int tiles[MAX_PATTERN_TILES], count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        if (pattern.home >> cell & 1) tiles[count++] = cell;
    for (int tile = 0; tile < count; tile++) {
        view->pattern_of_tile[tiles[tile]] = view->pattern_count;
        view->weight[tiles[tile]] = FACTORIAL[tile];
        for (int other = 0; other < count; other++) {
            view->order_change[tiles[tile]][tiles[other]] = order_change(tile, other);
            view->larger_tiles[tiles[tile]] |= (uint64_t)(other > tile) << 4 * tiles[other];
        }
    }
    view->patterns[view->pattern_count++] = pattern;
}

static int home_gap(const Guide *guide, int view) { return guide->views[view].patterns[0].home_gap; }

/* Works out all that a node's board says without the tables. False unless each tile is there once. */
static bool read_board(const Guide *guide, Node *node) {
    uint64_t board = node->sights[0].board, reflection = 0;
    unsigned seen = 0, gap = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        int tile = tile_at(board, cell);
        seen |= 1u << tile;
        gap |= tile == home_gap(guide, 0) ? cell : 0;
        reflection |= (uint64_t)REFLECTED[tile] << 4 * REFLECTED[cell];
    }
    node->sights[1].board = reflection;
    node->gap[0] = gap;
    node->gap[1] = REFLECTED[gap];
    for (int index = 0; index < VIEWS; index++) {
        const View *view = &guide->views[index];
        Sight *sight = &node->sights[index];
        uint64_t smaller_after = 0; /* four bits for each tile */
        memset(sight->placing, 0, sizeof sight->placing);
        for (int cell = CELLS - 1; cell >= 0; cell--) {
            int tile = tile_at(sight->board, cell);
            Placing *placing = &sight->placing[view->pattern_of_tile[tile]];
            placing->cells |= (cell != node->gap[index]) << cell;
            placing->order += view->weight[tile] * tile_at(smaller_after, tile);
            smaller_after += view->larger_tiles[tile];
        }
    }
    return seen == (1u << CELLS) - 1;
}

/* The board has each tile once. Returns the estimate, or -1 if a table makes no sense. */
int make_root(const Guide *guide, uint64_t board, Node *root) {
    memset(root, 0, sizeof *root);
    Sight *sights = root->sights;
    sights[0].board = board;
    read_board(guide, root);
    root->state = root->gap[0];
    for (int view = 0; view < VIEWS; view++)
        for (int index = 0; index < guide->views[view].pattern_count; index++) {
            int distance = measure_pattern(&guide->views[view].patterns[index], sights[view].board,
                                           root->gap[view], sights[view].placing[index]);
            if (distance < 0) return -1;
            sights[view].distance[index] = distance;
            sights[view].estimate += distance;
        }
    return sights[0].estimate > sights[1].estimate ? sights[0].estimate : sights[1].estimate;
}

/* Checks every value that `search` uses as an index, and that the deepest nodes are on top, as
 * STACK_GROWTH assumes. Distances need no check, since the bound keeps any path within MAX_MOVES. */
bool is_sound(const Guide *guide, const Stack *stack) {
    for (const Node *node = stack->nodes; node < stack->nodes + stack->count; node++) {
        Node right;
        memcpy(&right, node, sizeof right);
        if (!read_board(guide, &right) || memcmp(&right, node, sizeof right) ||
            node->state >= guide->state_count || guide->gap_of_state[node->state] != node->gap[0] ||
            (node > stack->nodes && node->moves < node[-1].moves))
            return false;
    }
    return true;
}

/* Takes parents off the stack until their children fill a batch. Returns the number of children. */
static int take_batch(const Guide *guide, Stack *stack, Node *parent, Child *children) {
    int count = 0;
    for (; stack->count && count <= BATCH - DIRECTIONS; parent++) {
        const Node *top = &stack->nodes[--stack->count];
        State state = guide->pruning[top->state];
        /* From a board that is its own reflection, these moves lead to reflections of the other two. */
        if (top->sights[0].board == top->sights[1].board && guide->is_symmetric)
            state.next[LEFT] = state.next[DOWN] = FORBIDDEN;
        *parent = *top;
        int before = count;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            children[count].parent = parent;
            children[count].state = state.next[direction];
            children[count].direction = direction;
            count += state.next[direction] != FORBIDDEN;
        }
        parent -= count == before; /* a dead end needs no place */
    }
    return count;
}

static inline void request_entry(const Guide *guide, Child *child, bool upright) {
    int index = UPRIGHT_VIEW[child->direction] ^ !upright, sign = SIGN[child->direction];
    const View *view = &guide->views[index];
    const Sight *sight = &child->parent->sights[index];
    int to = child->parent->gap[index], from = to + sign * (upright ? SIDE : 1);
    int tile = tile_at(sight->board, from), pattern = view->pattern_of_tile[tile];
    Placing placing = sight->placing[pattern];
    placing.cells ^= 1u << from | 1u << to;
    if (upright) {
        const int16_t *passing = view->order_change[tile];
        uint64_t passed = sight->board >> 4 * ((from < to ? from : to) + 1);
        placing.order -=
            sign * (passing[tile_at(passed, 0)] + passing[tile_at(passed, 1)] + passing[tile_at(passed, 2)]);
    }
    Entry entry = entry_of(&view->patterns[pattern], placing, from);
    prefetch(entry.word);
    *(upright ? &child->upright : &child->sideways) = (Lookup){entry, placing, pattern, 0};
}

static inline bool within_bound(Child *child, bool upright, int bound) {
    const Sight *sight = &child->parent->sights[UPRIGHT_VIEW[child->direction] ^ !upright];
    Lookup *lookup = upright ? &child->upright : &child->sideways;
    lookup->change = 1 - 2 * is_nearer(lookup->entry, sight->distance[lookup->pattern]);
    return child->parent->moves + sight->estimate + lookup->change < bound;
}

/* Keeps the children that stay within the bound in their upright view, or in their sideways one. */
static inline Survivors sift(const Guide *guide, Child *children, Survivors all, bool upright, int bound) {
    Survivors kept = 0;
    for (Survivors rest = all; rest; rest &= rest - 1)
        request_entry(guide, &children[lowest_bit(rest)], upright);
    for (Survivors rest = all; rest; rest &= rest - 1)
        kept |= (Survivors)within_bound(&children[lowest_bit(rest)], upright, bound) << lowest_bit(rest);
    return kept;
}

static inline void move_in_view(const Node *parent, int view, int step, const Lookup *lookup, Node *node) {
    const Sight *before = &parent->sights[view];
    Sight *after = &node->sights[view];
    int gap = parent->gap[view];
    after->board = with_cells_swapped(before->board, gap, gap + step);
    after->placing[lookup->pattern] = lookup->placing;
    after->distance[lookup->pattern] = before->distance[lookup->pattern] + lookup->change;
    after->estimate = before->estimate + lookup->change;
    node->gap[view] = gap + step;
}

static inline void make_node(const Child *child, Node *node) {
    const Node *parent = child->parent;
    int view = UPRIGHT_VIEW[child->direction], sign = SIGN[child->direction], moves = parent->moves;
    *node = *parent;
    move_in_view(parent, view, sign * SIDE, &child->upright, node);
    move_in_view(parent, !view, sign, &child->sideways, node);
    node->state = child->state;
    node->path[moves / 4] = parent->path[moves / 4] | child->direction << moves % 4 * 2;
    node->moves = moves + 1;
}

/* Works until the stack is empty or `budget` nodes are generated. Returns the goal's node, if it is met. */
const Node *search(const Guide *guide, Stack *stack, int bound, uint64_t budget) {
    Node parents[BATCH];
    Child children[BATCH];
    while (stack->count && stack->generated < budget) {
        int count = take_batch(guide, stack, parents, children);
        if (!count) break;
        stack->generated += count;
        /* The sideways entry is likely to be cached, and often rules a child out without the upright one. */
        Survivors kept = sift(guide, children, UINT64_MAX >> (BATCH - count), false, bound);
        kept = sift(guide, children, kept, true, bound);
        for (Survivors rest = kept; rest; rest &= rest - 1) stack->count++;
        /* The children of the node that was on top end up on top. */
        for (Node *node = stack->nodes + stack->count; kept; kept &= kept - 1) {
            const Child *child = &children[lowest_bit(kept)];
            make_node(child, --node);
            if (node->sights[0].estimate == 0) return node;
            prefetch(&guide->pruning[child->state]);
        }
    }
    return NULL;
}
