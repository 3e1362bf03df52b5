/* Q-learning on Cliff Walking with nothing else to do: no counts, no log, no other world.
 * Prints steps per second. */
#include <stdio.h>
#include <time.h>

#define TOTAL 100000000L
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define TOP(row) LARGER(LARGER((row)[0], (row)[1]), LARGER((row)[2], (row)[3]))

static double table[48][4], pays[48][4];
static int leads[48][4];

int main(void) {
    for (int cell = 0; cell < 48; cell++) {
        int beside[4] = {cell < 12 ? cell : cell - 12, cell % 12 == 11 ? cell : cell + 1,
                         cell >= 36 ? cell : cell + 12, cell % 12 == 0 ? cell : cell - 1};
        for (int move = 0; move < 4; move++) {
            int cliff = 36 < beside[move] && beside[move] < 47;
            leads[cell][move] = cliff ? 36 : beside[move];
            pays[cell][move] = cliff ? -100 : -1;
        }
    }
    unsigned long long luck = 1;
    clock_t began = clock();
    int cell = 36;
    for (long step = 0; step < TOTAL; step++) {
        luck = luck * 6364136223846793005ULL + 1442695040888963407ULL;
        double *row = table[cell];
        int move = luck >> 30 & 3;
        if (luck > ~0ULL / 10) {
            double top = TOP(row);
            int equal[4], count = 0;
            for (int each = 0; each < 4; each++)
                if (row[each] == top) equal[count++] = each;
            move = count > 1 ? equal[(luck >> 32 & 0xFFFF) * count >> 16] : equal[0];
        }
        int next = leads[cell][move];
        row[move] += 0.5 * (pays[cell][move] + TOP(table[next]) - row[move]);
        cell = next == 47 ? 36 : next;
    }
    printf("%f\n", TOTAL * (double)CLOCKS_PER_SEC / (clock() - began));
    return TOP(table[36]) > -12.999 || TOP(table[36]) < -13.001;
}
