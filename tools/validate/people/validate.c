/* Prints what the crowd model should give beside what it gives. Fails if any differs. */
#include "trial.h"

#include <stdio.h>

int main(void) {
    printf("%-62s %16s %8s\n", "People", "expected", "measured");
    bool passed = check_speeds();
    passed &= check_doors();
    passed &= check_counterflow();
    passed &= check_rimea();
    passed &= check_stairs();
    passed &= check_single_file();
    passed &= check_corner();
    passed &= check_narrow_gap();
    passed &= check_tilts();
    passed &= check_opposite_streams();
    return passed && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
