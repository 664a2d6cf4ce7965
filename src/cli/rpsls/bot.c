/* gridtown rpsls --bot NAME, and --list */
#include "cli/rpsls/command.h"
#include "platform/process.h"
#include "platform/reader.h"
#include "rpsls/hand_line.h"
#include "rpsls/ladder.h"

#include <limits.h>
#include <string.h>

ExitStatus rpsls_list_bots(Writer *out) {
    for (size_t rung = 0; rung < ladder_count(); rung++) {
        writer_print(out, "%-10s %s\n", ladder_bot(rung)->name, ladder_bot(rung)->character);
    }
    return STATUS_DONE;
}

static bool announce(const Bot *bot, Writer *out, Error *error) {
    writer_print(out, "%c\n", hand_letter(bot_hand(bot)));
    writer_flush(out);
    return writer_check(out, error);
}

/* False at the end of the input. */
static bool read_line(Reader *reader, HandLine *line) {
    int32_t character;
    do {
        character = reader_next(reader);
    } while (character != READER_END && !hand_line_add(line, character));
    return character != READER_END || line->length > 0;
}

static bool answer_lines(Bot *bot, int symbols, Reader *reader, Writer *out, Error *error) {
    HandLine line = {0};
    for (int number = 1; !interrupt_requested() && read_line(reader, &line);
         number += number < INT_MAX) {
        if (strspn(line.text, " ") == line.length) {
            line = (HandLine){0};
            continue;
        }
        Hand their;
        if (!hand_line_take(&line, symbols, &their, error)) {
            return LOCATE(error, "standard input", number);
        }
        bot_observe(bot, bot_hand(bot), their);
        if (!announce(bot, out, error)) {
            return false;
        }
    }
    return true;
}

ExitStatus rpsls_run_bot(const RpslsRequest *request, Writer *out, Error *error) {
    const BotKind *kind = ladder_find(request->bot, error);
    int symbols = rpsls_symbols(request);
    Bot *bot = kind ? bot_create(kind, symbols, (uint64_t)request->seed, error) : NULL;
    Reader reader;
    /* The first hand goes out before the reader opens, since that waits for input. */
    bool ok = bot && interrupt_catch(error) && announce(bot, out, error) &&
              reader_open(&reader, "-", error);
    if (ok) {
        ok = answer_lines(bot, symbols, &reader, out, error);
        ok = reader_close(&reader, error) && ok;
    }
    bot_destroy(bot);
    if (interrupt_requested()) {
        return STATUS_INTERRUPTED;
    }
    return ok ? STATUS_DONE : STATUS_FAILED;
}
