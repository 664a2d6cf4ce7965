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

/* Writes a long number as "123456...654321 (2099 digits)". */
static void append_number(Message *message, const char *digits, size_t length) {
    if (length <= LONGEST_FRACTION / 2) {
        message_append(message, "%.*s", (int)length, digits);
    } else {
        message_append(message, "%.*s...%.*s (%zu digits)", SHOWN_DIGITS, digits, SHOWN_DIGITS,
                       digits + length - SHOWN_DIGITS, length - (digits[0] == '-'));
    }
}

const Message *dice_answer_message(const DiceAnswer *answer, Message *message) {
    const char *fraction = answer->fraction;
    if (isnan(answer->value)) {
        return message_append(message, "not known");
    }
    if (!fraction) {
        double sure = floor(-log10(MAX(2 * answer->doubt, 1e-99)));
        return message_append(message, "about %.*f", (int)CLAMP(sure, 1, DECIMALS), answer->value);
    }
    append_number(message, fraction, strcspn(fraction, "/"));
    const char *slash = strchr(fraction, '/');
    if (slash) {
        message_append(message, "%s", strlen(fraction) > LONGEST_FRACTION ? " / " : "/");
        append_number(message, slash + 1, strlen(slash + 1));
        bool is_plain = fabs(answer->value) >= 1e-6 && fabs(answer->value) < 1e4;
        message_append(message, is_plain ? " = %.12f" : " = %.12g", answer->value);
    }
    return message;
}

char *dice_answer_text(const DiceAnswer *answer, char out[DICE_ANSWER_SIZE]) {
    return text_format(out, DICE_ANSWER_SIZE, "%s",
                       message_text(dice_answer_message(answer, &(Message){0})));
}
