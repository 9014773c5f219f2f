/* Beam search: breadth first, but after each move only the boards with the lowest scores go on.
 *
 * A score is no estimate of moves: it only has to rank boards, and be 0 at the goal. It adds up the square
 * of each tile's distance from home, so that far tiles are fetched while the others are still loose.
 */
#include <stdlib.h>
#include <string.h>

#include "any.h"

enum { CONFLICT_SCORE = 6, RANKS = 256, SEEN_FOR_EACH_KEPT = 16, LOOKAHEAD = 8 };

/* A board that is one move on from one that was kept. */
typedef struct {
    uint32_t step; /* which board that was, above two bits for the direction */
    int32_t score;
    uint64_t hash;
} Candidate;

typedef struct {
    uint64_t hash;
    int32_t score;
    uint8_t gap, last_gap;
    uint8_t board[];
} Kept;

typedef struct {
    Task *task;
    int width, count; /* of the boards that may be kept, and that are */
    size_t kept_bytes;
    char *kept, *next;
    Candidate *candidates, *ranked;
    uint32_t *steps; /* for each move, how each kept board was reached */
    uint32_t *seen;  /* parts of hashes; a new one overwrites an old one */
    uint64_t seen_mask;
    uint64_t hash[MOST_CELLS][MOST_CELLS]; /* of a tile on a cell */
} Beam;

static Kept *kept_at(const Beam *beam, char *boards, size_t index) {
    return (Kept *)(boards + index * beam->kept_bytes);
}

static int score_of(const Task *task, int tile, int cell) {
    return task->apart[tile][cell] * task->apart[tile][cell];
}

static void keep_start(Beam *beam) {
    const Task *task = beam->task;
    Kept *start = kept_at(beam, beam->kept, 0);
    *start = (Kept){0, CONFLICT_SCORE * tiles_in_the_way(task), task->start_gap, OFF_THE_BOARD};
    memcpy(start->board, task->start, task->cells);
    uint64_t noise = 1;
    for (int cell = 0; cell < task->cells; cell++) {
        if (cell != task->start_gap) start->score += score_of(task, task->start[cell], cell);
        for (int tile = 0; tile < task->cells; tile++) {
            noise = noise * 6364136223846793005u + 1442695040888963407u; /* Knuth's generator */
            beam->hash[tile][cell] = noise ^ noise >> 29;
        }
    }
    beam->count = 1;
}

/* Returns how many there are. */
static int list_candidates(Beam *beam) {
    Task *task = beam->task;
    int count = 0;
    for (int index = 0; index < beam->count; index++) {
        const Kept *kept = kept_at(beam, beam->kept, index);
        for (int direction = 0, to = kept->gap; direction < DIRECTIONS; direction++) {
            int from = task->beside[to][direction];
            if (from == OFF_THE_BOARD || from == kept->last_gap) continue;
            if (!count_node(task)) return 0;
            int tile = kept->board[from];
            int score = kept->score + score_of(task, tile, to) - score_of(task, tile, from) +
                        CONFLICT_SCORE * change_in_the_way(task, kept->board, from, to);
            uint64_t hash = kept->hash ^ beam->hash[tile][from] ^ beam->hash[tile][to];
            beam->candidates[count++] = (Candidate){index << 2 | direction, score, hash};
        }
    }
    return count;
}

static int rank_of(const Candidate *candidate, int lowest) {
    return candidate->score - lowest < RANKS ? candidate->score - lowest : RANKS - 1;
}

/* A counting sort. */
static void rank_candidates(Beam *beam, int count) {
    const Candidate *first = beam->candidates, *end = first + count;
    int lowest = first->score, place[RANKS + 1] = {0};
    for (const Candidate *each = first; each < end; each++)
        if (each->score < lowest) lowest = each->score;
    for (const Candidate *each = first; each < end; each++) place[rank_of(each, lowest) + 1]++;
    for (int rank = 0; rank < RANKS; rank++) place[rank + 1] += place[rank];
    for (const Candidate *each = first; each < end; each++)
        beam->ranked[place[rank_of(each, lowest)]++] = *each;
}

/* Passes over the boards that were kept before. */
static void keep_best(Beam *beam, int count, uint32_t *steps) {
    const Task *task = beam->task;
    beam->count = 0;
    const Candidate *end = beam->ranked + count;
    for (const Candidate *each = beam->ranked; each < end && beam->count < beam->width; each++) {
        prefetch(&beam->seen[each[LOOKAHEAD].hash & beam->seen_mask]);
        prefetch(kept_at(beam, beam->kept, each[LOOKAHEAD].step >> 2));
        uint32_t *seen = &beam->seen[each->hash & beam->seen_mask];
        if (*seen == each->hash >> 32) continue;
        *seen = each->hash >> 32;
        const Kept *before = kept_at(beam, beam->kept, each->step >> 2);
        Kept *after = kept_at(beam, beam->next, beam->count);
        *after = (Kept){each->hash, each->score, task->beside[before->gap][each->step & 3], before->gap};
        memcpy(after->board, before->board, task->cells);
        after->board[before->gap] = before->board[after->gap];
        after->board[after->gap] = task->home_gap;
        steps[beam->count++] = each->step;
    }
    char *spent = beam->kept;
    beam->kept = beam->next;
    beam->next = spent;
}

/* On a large board the last few tiles may be out of a narrow beam's reach, so it gives the nearest miss. */
static void run(Beam *beam, int longest) {
    Task *task = beam->task;
    keep_start(beam);
    Candidate best = {.score = kept_at(beam, beam->kept, 0)->score};
    for (int moves = 0; best.score && moves < longest && moves < task->moves + task->cells; moves++) {
        int count = list_candidates(beam);
        if (!count) break;
        rank_candidates(beam, count);
        keep_best(beam, count, beam->steps + moves * beam->width);
        if (beam->ranked->score < best.score) {
            best = *beam->ranked;
            task->moves = moves + 1;
        }
    }
    for (int move = task->moves - 1; move >= 0; move--) {
        task->path[move] = best.step & 3;
        if (move) best.step = beam->steps[(move - 1) * beam->width + (best.step >> 2)];
    }
}

bool search_beam(Task *task, int width, int longest) {
    size_t seen = 1 << 16, kept_bytes = sizeof(Kept) + (task->cells + 7) / 8 * 8;
    while (seen < (size_t)width * SEEN_FOR_EACH_KEPT) seen *= 2;
    Beam *beam = malloc(sizeof *beam);
    char *boards = malloc(2 * width * kept_bytes);
    size_t most = 3 * width + 1 + LOOKAHEAD; /* only the start has four moves */
    Candidate *candidates = calloc(2 * most, sizeof *candidates);
    uint32_t *numbers = calloc(seen + (size_t)width * longest, sizeof *numbers);
    bool has_memory = beam && boards && candidates && numbers;
    if (has_memory) {
        *beam = (Beam){.task = task, .width = width, .kept_bytes = kept_bytes, .kept = boards,
                       .next = boards + width * kept_bytes, .candidates = candidates,
                       .ranked = candidates + most, .steps = numbers + seen, .seen = numbers,
                       .seen_mask = seen - 1};
        run(beam, longest);
    }
    free(beam);
    free(boards);
    free(candidates);
    free(numbers);
    return has_memory;
}
