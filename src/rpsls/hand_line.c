#include "rpsls/hand_line.h"

#include "base/text.h"

#include <string.h>

static bool is_full(const HandLine *line) {
    return line->length == sizeof line->text - 1;
}

bool hand_line_add(HandLine *line, int32_t character) {
    if (character == '\n') {
        return true;
    }
    if (character == '\t' || character == '\r') {
        character = ' ';
    }
    line->text[line->length++] = (char)(character >= ' ' && character <= '~' ? character : '?');
    return is_full(line);
}

bool hand_line_take(HandLine *line, int symbols, Hand *hand, Error *error) {
    HandLine taken = *line;
    *line = (HandLine){0};
    const char *text = text_trim(taken.text);
    *hand = strlen(text) == 1 && !is_full(&taken) ? hand_from_letter(text[0], symbols) : NO_HAND;
    bool lowercase = text[0] >= 'a' && text[0] <= 'z';
    const char *choices = symbols == CLASSIC_SYMBOL_COUNT ? N_("R, P or S") : N_("R, P, S, L or W");
    return *hand != NO_HAND ||
           FAIL(error,
                lowercase ? N_("'%s%s' is no hand; a line holds one of %p, as a capital")
                          : N_("'%s%s' is no hand; a line holds one of %p"),
                text, is_full(&taken) ? "..." : "", PHRASE(choices));
}
