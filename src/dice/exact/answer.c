/* What an exact answer means, and how it reads. */
#include "dice/exact.h"

#include "base/message.h"
#include "base/text.h"

#include <string.h>

enum { DECIMALS = 12, LONGEST_FRACTION = 41, SHOWN_DIGITS = 6 };

DiceRuling dice_exact_ruling(const DiceExact *exact, double margin) {
    const DiceAnswer *mean = &exact->mean;
    if (mean->fraction) {
        char first = mean->fraction[0];
        return first == '0' ? DICE_FAIR : first == '-' ? DICE_FAVORS_B : DICE_FAVORS_A;
    }
    return dice_ruling(mean->value - mean->error, mean->value + mean->error, margin);
}

/* "123456...654321 (2099 digits)" */
static char *shorten(const char *digits, size_t length, char *out, size_t size) {
    if (length <= LONGEST_FRACTION / 2) {
        return text_format(out, size, "%.*s", (int)length, digits);
    }
    return text_format(out, size, "%.*s...%.*s (%zu digits)", SHOWN_DIGITS, digits, SHOWN_DIGITS,
                       digits + length - SHOWN_DIGITS, length - (digits[0] == '-'));
}

char *dice_answer_text(const DiceAnswer *answer, char out[DICE_ANSWER_SIZE]) {
    const char *fraction = answer->fraction;
    if (isnan(answer->value)) {
        return text_format(out, DICE_ANSWER_SIZE, N_("not known"));
    }
    if (!fraction) {
        double sure = floor(-log10(MAX(2 * answer->doubt, 1e-99)));
        return text_format(out, DICE_ANSWER_SIZE, N_("about %.*f"), (int)CLAMP(sure, 1, DECIMALS),
                           answer->value);
    }
    const char *slash = strchr(fraction, '/');
    if (!slash) {
        return shorten(fraction, strlen(fraction), out, DICE_ANSWER_SIZE);
    }
    char above[36];
    char below[36];
    shorten(fraction, (size_t)(slash - fraction), above, sizeof above);
    shorten(slash + 1, strlen(slash + 1), below, sizeof below);
    bool is_plain = fabs(answer->value) >= 1e-6 && fabs(answer->value) < 1e4;
    return text_format(out, DICE_ANSWER_SIZE, is_plain ? "%s%s%s = %.*f" : "%s%s%s = %.*g", above,
                       strlen(fraction) > LONGEST_FRACTION ? " / " : "/", below, DECIMALS,
                       answer->value);
}
