/* A game for the tests. Each test defines some of these hooks above it, to give it a habit. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <time.h>
#include <unistd.h>

#ifndef SETUP
#define SETUP
#endif
#ifndef PROMPT
#define PROMPT printf("Where does %c go? ", mark)
#endif
#ifndef THINK
#define THINK
#endif
#ifndef RESULT
#define RESULT printf("%c has won\n", mark)
#endif

char grid[10] = "---------", reply[80], mark = 'X', machine;
int careless;

char other(char player) { return 'X' + 'O' - player; }

int three(int start, int step) {
    return grid[start] != '-' && grid[start] == grid[start + step] && grid[start] == grid[start + 2 * step];
}

int won(void) {
    int found = three(0, 4) || three(2, 2);
    for (int n = 0; n < 3; n++) found |= three(3 * n, 1) || three(n, 3);
    return found;
}

/* The value of playing on a square. It stops at the first reply that refutes it. */
int value(int square, char player) {
    grid[square] = player;
    int result = won() ? 2 : strchr(grid, '-') ? 1 : 0;
    for (int next = 0; next < 9 && result != 2 && result != -1; next++) {
        if (grid[next] != '-') continue;
        int theirs = value(next, other(player));
        if (theirs >= 0) result = theirs ? -1 : 0;
    }
    grid[square] = '-';
    return result;
}

/* The first move is not searched for, which would take longer than the rest of the game. */
int best(void) {
    if (!strchr(grid, mark)) return grid[4] == '-' ? 4 : 0;
    int choice = 0, highest = -2;
    for (int square = 0; square < 9; square++) {
        int result = grid[square] == '-' ? value(square, mark) : -2;
        if (result > highest) choice = square, highest = result;
    }
    return choice;
}

int has_winning_move(void) {
    int found = 0;
    for (int square = 0; square < 9; square++)
        if (grid[square] == '-') grid[square] = mark, found |= won(), grid[square] = '-';
    return found;
}

char ask(const char *question) {
    printf("%s", question);
    fflush(stdout);
    if (!fgets(reply, sizeof reply, stdin)) exit(0);
    return reply[0];
}

void show(void) { printf("\n%.3s\n%.3s\n%.3s\n", grid, grid + 3, grid + 6); }

int main(void) {
    SETUP;
    for (;; mark = other(mark)) {
        int square = -1;
        if (mark == machine) {
            int can_win = has_winning_move();
            THINK;
            if (square < 0) square = careless ? strchr(grid, '-') - grid : best();
        } else {
            show();
            while (square < 0 || square > 8 || grid[square] != '-') PROMPT, ask(""), square = atoi(reply) - 1;
        }
        grid[square] = mark;
        if (won() || !strchr(grid, '-')) break;
    }
    show();
    if (won()) RESULT; else puts("Nobody has won");
    return 0;
}
