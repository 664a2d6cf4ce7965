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
    return *hand != NO_HAND || FAIL(error, "'%s%s' is no hand; a line holds one of %s%s", text,
                                    is_full(&taken) ? "..." : "", hand_choices(symbols),
                                    lowercase ? ", as a capital" : "");
}
