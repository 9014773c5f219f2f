/* An automaton that forbids a string of moves when a shorter one, or an equally long one that sorts
 * earlier, has the same effect. Of all shortest solutions, the one that sorts first is never forbidden.
 *
 * A breadth-first search from every cell finds the shortest such strings. Its tree, with a link from each
 * path to its longest proper suffix, is already an Aho-Corasick matcher; it only needs shrinking.
 */
#include <stdlib.h>
#include <string.h>

#include "core.h"

typedef struct {
    uint64_t board;
    State moves;
    uint32_t parent, suffix;
    uint32_t same_hash; /* an earlier path in the same bucket, plus one */
    uint32_t state;
    uint8_t gap;
    bool matters; /* some forbidden string begins with this path */
} Path;

typedef struct {
    Path *paths;
    uint32_t count, *buckets;
    int path_bits;
    unsigned walls;
} Tree;

/* False if the tree already has a path with this effect. */
static bool add_path(Tree *tree, Path path) {
    uint32_t *bucket = &tree->buckets[path.board * 0x9e3779b97f4a7c15u >> (64 - tree->path_bits)];
    for (uint32_t link = *bucket; link; link = tree->paths[link - 1].same_hash)
        if (tree->paths[link - 1].board == path.board && tree->paths[link - 1].gap == path.gap) return false;
    path.same_hash = *bucket;
    tree->paths[tree->count] = path;
    *bucket = ++tree->count;
    return true;
}

static uint32_t extend(Tree *tree, uint32_t index, int direction) {
    Path *paths = tree->paths, path = paths[index];
    if (!stays_on_board(path.gap, direction)) return FORBIDDEN;
    int gap = path.gap + STEP[direction];
    if ((tree->walls >> path.gap | tree->walls >> gap) & 1) return FORBIDDEN;
    bool is_empty = index < CELLS, tree_is_full = tree->count >> tree->path_bits;
    uint32_t suffix = is_empty ? (uint32_t)gap : paths[path.suffix].moves.next[direction];
    if (!is_empty && (suffix == FORBIDDEN || tree_is_full)) return suffix;
    Path longer = {.board = with_cells_swapped(path.board, path.gap, gap),
                   .parent = index, .suffix = suffix, .gap = gap};
    if (add_path(tree, longer)) return tree->count - 1;
    for (; !paths[index].matters; index = paths[index].parent) paths[index].matters = true;
    return FORBIDDEN;
}

/* A path that does not matter behaves as its suffix does, and shares that state. */
static State *shrink(Tree *tree, size_t *count) {
    Path *paths = tree->paths, *end = paths + tree->count;
    uint32_t state_count = 0;
    for (Path *path = paths; path < end; path++)
        path->state = path->matters ? state_count++ : paths[path->suffix].state;
    State *states = malloc(state_count * sizeof *states);
    for (Path *path = paths; states && path < end; path++)
        for (int direction = 0; path->matters && direction < DIRECTIONS; direction++)
            states[path->state].next[direction] = paths[path->moves.next[direction]].state;
    *count = state_count;
    return states;
}

State *build_pruning(int path_bits, unsigned walls, size_t *count) {
    size_t capacity = (size_t)1 << path_bits;
    Tree tree = {malloc(capacity * sizeof(Path)), 0, calloc(capacity, sizeof(uint32_t)), path_bits, walls};
    State *states = NULL;
    if (tree.paths && tree.buckets) {
        for (int cell = 0; cell < CELLS; cell++)
            add_path(&tree, (Path){.board = 0xfedcba9876543210u, .gap = cell, .matters = true});
        for (uint32_t index = 0; index < tree.count; index++)
            for (int direction = 0; direction < DIRECTIONS; direction++)
                tree.paths[index].moves.next[direction] = extend(&tree, index, direction);
        states = shrink(&tree, count);
    }
    free(tree.paths);
    free(tree.buckets);
    return states;
}

/* States are numbered breadth first, so each state's gap is already known from an earlier state. */
bool locate_states(const State *states, size_t count, uint8_t gaps[]) {
    enum { UNKNOWN = CELLS };
    if (count < CELLS) return false;
    memset(gaps, UNKNOWN, count);
    for (int cell = 0; cell < CELLS; cell++) gaps[cell] = cell;
    for (size_t state = 0; state < count; state++) {
        if (gaps[state] == UNKNOWN) return false;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            uint32_t next = states[state].next[direction];
            int gap = gaps[state] + STEP[direction];
            if (next == FORBIDDEN) continue;
            if (next >= count || !stays_on_board(gaps[state], direction)) return false;
            if (gaps[next] != UNKNOWN && gaps[next] != gap) return false;
            gaps[next] = gap;
        }
    }
    return true;
}
