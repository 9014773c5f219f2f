/* Any language will do: print one move a line. */
#include <stdio.h>

static void move_tower(int discs, char source, char target, char spare) {
    if (discs == 0) return;
    move_tower(discs - 1, source, spare, target);
    printf("Move disk %d from %c to %c\n", discs, source, target);
    move_tower(discs - 1, spare, target, source);
}

int main(void) {
    move_tower(4, 'A', 'C', 'B');
    return 0;
}
