#include "base/buffer.h"
#include "dice/games.h"

typedef struct Case {
    const char *text;
    int64_t expected;
} Case;

static int64_t gain_of(const char *text, const char *setting) {
    DiceMatch *match = start_match(text, setting, 1, 1, 0);
    play_games(match, 1);
    int64_t gain = match->tally.gain;
    dice_match_destroy(match);
    return gain;
}

/* Each text goes between `before` and `after`, and must give A the expected gain. */
static void assert_gains(const char *before, const Case *cases, size_t count, const char *after) {
    for (size_t i = 0; i < count; i++) {
        int64_t gain = gain_of(formatted("%s%s%s", before, cases[i].text, after), NULL);
        ck_assert_msg(gain == cases[i].expected, "'%s' gave %lld", cases[i].text, (long long)gain);
    }
}

static void assert_mistake(const char *text, const char *setting, const char *message) {
    Error error = {0};
    DiceMatchSetup setup = {{"t", text, &setting, setting != NULL, RULES_TODAY, 0}, 1, 3, 0};
    DiceMatch *match = dice_match_create(&setup, &error);
    bool ok = match != NULL;
    while (ok && !dice_match_finished(match)) {
        ok = dice_match_throw(match, &error);
    }
    dice_match_destroy(match);
    ck_assert_msg(!ok, "'%.200s' was accepted", text);
    ASSERT_CONTAINS(error_text(&error), message);
    ck_assert(error.located == (strncmp(error_text(&error), "t:", 2) == 0));
}

static const char *repeated(const char *part, int times) {
    Error error;
    Buffer text = {0};
    for (int i = 0; i < times; i++) {
        buffer_print(&text, "%s", part);
    }
    return kept(buffer_take(&text, &error));
}

START_TEST(operators_bind_and_round_as_in_python) {
    static const Case cases[] = {
        {"2 + 3 * 4", 14},
        {"(2 + 3) * 4", 20},
        {"10 - 3 - 2", 5},
        {"24 / 4 / 2", 3},
        {"7 / 2", 3},
        {"-7 / 2", -4},
        {"7 / -2", -4},
        {"-7 / -2", 3},
        {"-6 / 2", -3},
        {"7 % 3", 1},
        {"-7 % 3", 2},
        {"7 % -3", -2},
        {"-7 % -3", -1},
        {"7 / -1", -7},
        {"(-9223372036854775807 - 1) % -1", 0},
        {"- -3", 3},
        {"+3", 3},
        {"2 * -3", -6},
        {"1 < 2", 1},
        {"2 < 2", 0},
        {"2 <= 2", 1},
        {"3 <= 2", 0},
        {"3 > 2", 1},
        {"2 > 2", 0},
        {"2 >= 2", 1},
        {"1 >= 2", 0},
        {"2 == 1 + 1", 1},
        {"2 != 2", 0},
        {"3 != 2", 1},
        {"3 > 2 > 1", 1},
        {"(3 > 2) > 1", 0},
        {"1 < 3 < 2", 0},
        {"2 == 2 == 2", 1},
        {"2 < 1 < 1 / 0", 0},
        {"1 < 2 in (2, 3)", 1},
        {"1 + 2 in (3, 4)", 1},
        {"5 in (3, 4,)", 0},
        {"5 not in (3, 4)", 1},
        {"3 not in (3)", 0},
        {"not 1 == 2", 1},
        {"not 0 and 0", 0},
        {"not not 7", 1},
        {"1 or 0 and 0", 1},
        {"2 and 3", 1},
        {"0 or 0", 0},
        {"0 and 1 / 0", 0},
        {"5 or 1 / 0", 1},
        {"min(3, -1, 2)", -1},
        {"MAX(3, 9, 2)", 9},
        {"abs(-4) + abs(3)", 7},
        {"other(A) == B", 1},
        {"other(B) == A", 1},
        {"A == B", 0},
        {"7 − 2 × 3 ≤ 1", 1},
        {"20 – 1 — 2 ‑ 3 · 4 ÷ 2", 11},
    };
    assert_gains("pay ", cases, COUNT_OF(cases), " from B to A");
}
END_TEST

START_TEST(statements_do_what_they_say) {
    static const Case cases[] = {
        {"pay 3 from A to pot\npay 5 from B to pot\nwin A\npay 9 from A to B", 5},
        {"pay 3 from A to pot\nwin other(A)", -3},
        {"pay 4 from B to pot\npay pot - 1 from pot to A\npay pot from pot to B", 3},
        {"pay -2 from A to B\npay 7 from A to A", 2},
        {"pay 1 from B to A\nstop\npay 1 from B to A", 1},
        {"a = 2\nb = a + 1\nTurn = B\nturn = A\nPAY b FROM Turn To turn", 3},
        {"  x = 4 # four\r\n\n# only a comment\n\tpay x from B to A", 4},
        {"i = 0\nwhile i < 3\nj = 0\nwhile j < 4\npay 1 from B to A\nj = j + 1\nend\ni = i + "
         "1\nend",
         12},
        {"while 0\nend\nif 1\nelse\npay 1 from B to A\nend", 0},
        {"i = 0\nwhile i < 2\nif i\npay last from B to A\nend\nlast = 6\ni = i + 1\nend", 6},
        {"r = 0\nwhile r != 6\nroll r = d6\nend\npay r from B to A", 6},
        {"sum = 1\ndie = 2\nroll roll = 3d1\nwürfel = sum + die + sum(roll)\npay würfel from B to "
         "A",
         6},
        {"param n = -2\nparam m = n * n\ndie x = m\nroll d1 = x\npay d1 from B to A", 4},
    };
    assert_gains("", cases, COUNT_OF(cases), "");
}
END_TEST

START_TEST(only_the_first_true_branch_runs) {
    const char *text = "param n = 0\nif n > 2\nx = 30\nelif n > 1\nx = 20\nelif n > 0\nx = 10\n"
                       "else\nx = -1\nend\npay x from B to A";
    ck_assert_int_eq(gain_of(text, "n=3"), 30);
    ck_assert_int_eq(gain_of(text, " n = 2 "), 20);
    ck_assert_int_eq(gain_of(text, "n=1"), 10);
    ck_assert_int_eq(gain_of(text, NULL), -1);
    ck_assert_int_eq(gain_of("param p = A\npay 1 from p to other(p)", "p=B"), 1);
}
END_TEST

START_TEST(dice_are_written_in_several_ways) {
    static const Case cases[] = {{"3d1", 3},          {"3W1", 3},
                                 {"2D1", 2},          {"w1", 1},
                                 {"0d6", 0},          {"1 + 1 of nine", 18},
                                 {"nine", 9},         {"min(4, 7) of d1", 4},
                                 {"100 of nine", 900}};
    assert_gains("die nine = 9, 9\nroll r = ", cases, COUNT_OF(cases), "\npay r from B to A");
}
END_TEST

START_TEST(a_roll_can_be_inspected) {
    static const Case cases[] = {{"sum(r)", 14},     {"count(r, 2)", 2}, {"count(r, 9)", 1},
                                 {"count(r, 3)", 0}, {"most(r)", 2},     {"high(r, 1)", 9},
                                 {"high(r, 2)", 2},  {"high(r, 3)", 2},  {"high(r, 4)", 1}};
    /* Only 1, 2, 2, 9 adds up to 14. */
    assert_gains("die x = 1, 2, 9\nr = 0\nwhile r != 14\nroll r = 4 of x\nend\npay ", cases,
                 COUNT_OF(cases), " from B to A");
}
END_TEST

START_TEST(texts_take_any_quotes_and_fill_in_params) {
    DiceMatch *match =
        start_match("title “Up to {n}” # why not\nrules „Nr. #1: {1, 2}“\n"
                    "rules \"Say \"{n}\"\033\"\nrules \"The \"#1\" die\"#no\nparam n = 2\nstop",
                    "n=-5", 1, 0, 0);
    ck_assert_str_eq(match->rules->title.text, "Up to -5");
    ck_assert_uint_eq(match->rules->texts.count, 3);
    ck_assert_str_eq(match->rules->texts.items[0].text, "Nr. #1: {1, 2}");
    ck_assert_str_eq(match->rules->texts.items[1].text, "Say \"-5\"?");
    ck_assert_str_eq(match->rules->texts.items[2].text, "The \"#1\" die");
    ck_assert_str_eq(match->rules->title.written, "Up to {n}");
    Error error;
    char *translated = program_fill_in(match->rules, "{n} oder {n}", (Location){0}, &error);
    ck_assert_pstr_eq(kept(translated), "-5 oder -5");
    dice_match_destroy(match);
}
END_TEST

START_TEST(the_tree_keeps_the_source) {
    DiceMatch *match = start_match(
        "\nwhile 0 # never\n  if  1\n    stop\n  else\n  end\nend\nx = 1", NULL, 1, 0, 0);
    const Statement *all = match->rules->statements.items;
    const Statement *branch = &all[all[0].body];
    ck_assert_str_eq(match->rules->title.text, "t.dice");
    ck_assert_str_eq(all[0].text, "while 0");
    ck_assert_str_eq(branch->text, "if  1");
    ck_assert(branch->place.line == 3 && branch->place.column == 3);
    ck_assert_int_eq(all[branch->body].kind, STATEMENT_STOP);
    ck_assert_int_eq(all[branch->alternative].kind, STATEMENT_ELSE);
    ck_assert_str_eq(all[all[0].sibling].text, "x = 1");
    ck_assert_int_eq(all[all[0].sibling].sibling, NO_NODE);
    dice_match_destroy(match);
}
END_TEST

START_TEST(mistakes_in_the_file_name_line_and_column) {
    static const char *const cases[][2] = {
        {"# nothing", "t: there is nothing to play"},
        {"point = 1\nü = pont", "t:2: column 5: unknown name 'pont'; did you mean 'point'?"},
        {"point = pont + 1", "t:1: column 9: unknown name 'pont'; did you mean 'pot'?"},
        {"while 1\nchips = chps\nend",
         "unknown name 'chps'; give it a value above this line, or choose from A, B, pot"},
        {"total = 0\ntotal = totl + 1", "did you mean 'total'?"},
        {"x = W6", "t:1: column 5: dice are thrown on a line of their own"},
        {"title ‚a‘", "a text stands in double quotes"},
        {"win a", "t:1: column 5: unknown name 'a'; did you mean 'A'?"},
        {"y = x\nx = 1", "t:1: column 5: 'x' is read before it has a value"},
        {"x = x + 1", "t:1: column 5: 'x' is read before"},
        {"whlie 1\nend", "t:1: column 1: unknown statement 'whlie'; did you mean 'while'?"},
        {"x = mni(1, 2)", "t:1: column 5: unknown function 'mni'; did you mean 'min'?"},
        {"die red = 1\nroll r = 2 of rde",
         "t:2: column 15: unknown die 'rde'; did you mean 'red'?"},
        {"param ante = 1\nrules \"{ante} {anet}\"\nstop",
         "t:2: column 15: unknown param 'anet'; did"},
        {"roll r = 2d0", "t:1: column 11: a die has 1 to 1000000000 faces"},
        {"roll r = 2", "t:1: column 11: expected dice first"},
        {"roll r = 2d6 * 2", "t:1: column 14: expected dice first and then what is added"},
        {"roll r = 1 + d6", "calculate anything else on a later line"},
        {"n = 1\nn += 1", "t:2: column 1: write this out, as in: n = n + 1"},
        {"x = 2d6", "t:1: column 6: expected the end of the line, not 'd6'; dice are thrown on a "
                    "line of their own"},
        {"x = 1\ny = sum(x)", "t:2: column 9: 'x' is never rolled"},
        {"x = count(1, 2)", "write count(roll, face)"},
        {"x = min(1)", "write min(x, y, ...)"},
        {"x = 1\nif x = 1\nend",
         "t:2: column 6: expected the end of the line, not '='; '=' gives a variable its value"},
        {"x = 1\n if x\nstop", "t:2: column 2: this 'if' is never closed"},
        {"stop\nend", "t:2: column 1: this 'end' has no open block"},
        {"while 0\nelse\nend", "t:2: column 1: expected 'end' for the 'while' of line 1"},
        {"if 0\nelse\nelif 1\nend", "t:3: column 1: expected 'end' for the 'else' of line 2"},
        {"if 0\nelse if 1\nend",
         "t:2: column 6: expected the end of the line, not 'if'; write 'elif'"},
        {"x = (1", "t:1: column 7: expected ')' before the end of the line"},
        {"x = 1 +", "t:1: column 8: expected a value"},
        {"pay 1 to A", "t:1: column 7: expected 'from', not 'to'"},
        {"win pot", "t:1: column 5: expected a player"},
        {"pot = 1", "'pot' has a meaning of its own"},
        {"A = 1", "'A' has a meaning of its own"},
        {"param n = 1\nn = 2", "t:2: column 1: 'n' is a param and cannot change"},
        {"x = n\nparam n = 1", "t:2: column 7: 'n' already appears on line 1"},
        {"die x = 1\ndie x = 2", "t:2: column 5: 'x' already appears on line 1"},
        {"x = 1\nparam n = x", "t:2: column 11: this must be a constant"},
        {"if 1\nparam n = 1\nend", "t:2: column 1: 'param' holds for the whole game"},
        {"title \"a\"\ntitle \"b\"", "t:2: column 7: line 1 gave the title already"},
        {"title \"a", "t:1: column 7: this text needs a closing quote"},
        {"x = .5", "t:1: column 5: '.' (U+002E) has no meaning here; a number starts with a"},
        {"x = 9223372036854775808", "t:1: column 5: 9223372036854775808 is too large"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_mistake(cases[i][0], NULL, cases[i][1]);
    }
    assert_mistake(bundled("potluck"), "limt=9", "t: unknown param 'limt'; did you mean 'limit'?");
    assert_mistake(bundled("potluck"), "limit=x", "param 'limit': 'x' is not a number");
}
END_TEST

START_TEST(mistakes_name_their_real_cause) {
    static const char *const cases[][2] = {
        {"win C", "'C' would be one more player; write 'players 3'"},
        {"roll c = d6\npay 1 from C to A", "'C' would be one more player; write 'players 3'"},
        {"turn = C", "'C' would be one more player; write 'players 3'"},
        {"roll c = d6\nx = C", "did you mean 'c'?"},
        {"pay 1 from bank to A", "'bank' is no player"},
        {"pay x from A to B", "unknown name 'x'; give it a value"},
        {"die red = 1, 2\nx = red", "dice are thrown on a line of their own"},
        {"x = roll(d6)", "dice are thrown on a line of their own"},
        {"roll 2d6", "looks like: roll r = 2d6"},
        {"while true\nend", "write 1 for true"},
        {"pay 1 from A to B.", "'.' (U+002E) has no meaning here; remove it"},
        {"pay 1€ from A to B", "a plain number of coins"},
        {"pay 50% from A to B", "; % gives a remainder"},
        {"pay 2r from A to B", "to multiply, write *"},
        {"pay r² from A to B", "as in r ** 2"},
        {"pay 6 : 2 from A to B", "divide with /"},
        {"pay from A to B", "expected a value, not 'from'"},
        {"A wins", "the verb comes first"},
        {"if r == 6:", "leave it out"},
        {"if r == 6 then", "not 'then'; leave it out"},
        {"if r == 6 win A", "each statement has a line of its own"},
        {"if (r = 6)", "to compare, write '=='"},
        {"if r => 5", "compare with == != < <= > >="},
        {"if r == 5, 6", "r in (5, 6)"},
        {"if r in (1..3)", "1 <= r <= 3"},
        {"if r > 2 and < 5", "name the value on both sides"},
        {"if r mod 2 == 0", "r % 2 == 0"},
        {"if 1\nelse r < 6", "'else' takes no condition"},
        {"if 1\nendif", "closed by 'end' alone"},
        {"wenn r == 6", "the keywords are English"},
        {"repeat 3", "a loop looks like 'for i = 1 to 5' or 'while x < 5'"},
        {"die x = (1,2)", "looks like: die red = 1, 1, 4"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_mistake(cases[i][0], NULL, cases[i][1]);
    }
}
END_TEST

START_TEST(mistakes_in_play_name_the_line) {
    static const char *const cases[][2] = {
        {"x = 0\ny = 1 / x", "t:2: column 7: division by zero"},
        {"y = 1 % 0", "t:1: column 7: division by zero"},
        {"x = 9223372036854775807 + 1", "t:1: column 25: overflow"},
        {"x = -2 - 9223372036854775807", "overflow"},
        {"x = 4294967296 * 4294967296", "overflow"},
        {"x = -9223372036854775807 - 1\ny = x / -1", "t:2: column 7: overflow"},
        {"x = -9223372036854775807 - 1\ny = -x", "t:2: column 5: overflow"},
        {"x = -9223372036854775807 - 1\ny = abs(x)", "t:2: column 5: overflow"},
        {"x = -9223372036854775807 - 1\npay x from A to B", "t:2: column 1: overflow"},
        {"die x = 9223372036854775807\nroll r = 2 of x", "t:2: column 1: overflow"},
        {"pay 9223372036854775807 from A to pot\npay 1 from B to pot", "t:2: column 1: overflow"},
        {"pay 4611686018427387904 from A to B", "lower the stakes (in game 2)"},
        {"pay 1 from A to pot\npay 2 from pot to B", "t:2: column 1: this overdraws the pot"},
        {"pay -1 from A to pot", "t:1: column 1: this overdraws the pot"},
        {"pay 2 from A to pot\nstop\nwin A", "t:2: column 1: the game ends with 2 left in the pot"},
        {"pay 2 from A to pot\nx = 1\n\n", "t:2: column 1: the game ends with 2 left in the pot"},
        {"win 0", "t:1: column 5: this gives 0, but must give a player"},
        {"x = other(7)", "t:1: column 11: this gives 7"},
        {"if 0\nx = 1\nend\ny = x", "t:4: column 5: 'x' is read before it has a value"},
        {"roll r = 101d6", "t:1: column 1: a roll has 0 to 100 dice, not 101"},
        {"roll r = -1 of d6", "not -1"},
        {"roll r = 2d6\nx = high(r, 3)", "t:2: column 5: 'high' asks for die 3 of a roll of 2"},
        {"x = 1\nwhile x\nwhile 2\nend\nend",
         "t:3: column 1: the game does not end; it was stopped "
         "after 10000000 rounds in the loop 'while 2', inside the loop of line 2 (in game 1)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_mistake(cases[i][0], NULL, cases[i][1]);
    }
}
END_TEST

START_TEST(limits_are_reached_and_stated) {
    const char *blocks = "%spay 1 from B to A\n%s";
    ck_assert_int_eq(
        gain_of(formatted(blocks, repeated("if 1\n", 32), repeated("end\n", 32)), NULL), 1);
    assert_mistake(repeated("if 1\n", 33), NULL, "t:33: column 1: blocks nest at most 32 deep");
    ck_assert_int_eq(
        gain_of(formatted("pay %s1%s from B to A", repeated("(", 32), repeated(")", 32)), NULL), 1);
    assert_mistake(formatted("x = %s", repeated("(", 33)), NULL, "nest at most 32 deep");
    assert_mistake(formatted("x = %s1", repeated("-", 33)), NULL, "nest at most 32 deep");
    ck_assert_int_eq(gain_of(formatted("pay %s1 from B to A", repeated("1+", 497)), NULL), 498);
    assert_mistake(formatted("x = %s1", repeated("1+", 499)), NULL, "at most 1000 words");
    assert_mistake(formatted("%s = 1", repeated("x", 64)), NULL, "at most 63 bytes");
    assert_mistake(repeated("stop\n", 10001), NULL, "t:10001: a rule file has at most 10000 lines");
    Buffer names = {0};
    for (int i = 0; i <= PROGRAM_MAX_NAMES; i++) {
        buffer_print(&names, "x%d = 1\n", i);
    }
    assert_mistake(buffer_text(&names), NULL, "t:257: column 1: a game has at most 256 variables");
    buffer_truncate(&names, 0);
    for (int i = 0; i <= PROGRAM_MAX_NAMES; i++) {
        buffer_print(&names, "die x%d = 1\n", i);
    }
    assert_mistake(buffer_text(&names), NULL, "t:257: column 5: a game declares at most 256 dice");
    buffer_free(&names);
    ck_assert_int_eq(gain_of(repeated(formatted("%255s\n", "stop"), 4096), NULL), 0);
    assert_mistake(repeated(formatted("%255s\n", "stop"), 4097), NULL, "t: is too large");
}
END_TEST

/* Leaves nothing of an id but its conversions, so the result is what no translation could reach. */
static const char *without_words(const char *id) {
    Error error;
    Buffer conversions = {0};
    for (const char *at = id; (at = strchr(at, '%'));) {
        size_t length = 2 + strspn(at + 1, ".*0123456789lz");
        buffer_print(&conversions, "%.*s ", (int)length, at);
        at += length;
    }
    return kept(buffer_take(&conversions, &error));
}

START_TEST(no_english_is_hidden_in_the_arguments_of_a_mistake) {
    static const char *const texts[] = {
        "x = .5",       "x = 1 +", "x = 1,000 + 1000", "x = max(1)", "x = d6", "x = 2d6", "title 1",
        "roll r = 2 3", "qqq",     "win pot",          "x = (1"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Error error;
        char rest[MESSAGE_SIZE];
        ck_assert_ptr_null(dice_rules_create(&(DiceSource){.file = "1", .text = texts[i]}, &error));
        message_print(&error.message, without_words, rest);
        ck_assert_msg(*rest, "nothing is left of '%s'", error_text(&error));
        /* What may be left is the user's own words, and the keywords to choose from. */
        for (char *word = strtok(rest, " ,"); word; word = strtok(NULL, " ,")) {
            ck_assert_msg(
                strspn(word, "0123456789E)") == strlen(word) || strstr(texts[i], word) ||
                    strstr(
                        "title rules param die players show roll if while pay win stop for break "
                        "def return append remove elif else end",
                        word),
                "'%s' in '%s'", word, error_text(&error));
        }
    }
}
END_TEST

static int64_t max_rounds_of(const char *text) {
    DiceRules *rules = read_rules(text);
    int64_t rounds = rules->max_rounds;
    dice_rules_destroy(rules);
    return rounds;
}

START_TEST(costly_loops_get_fewer_rounds) {
    const char *lines = repeated("x = 1 + 1\n", 300); /* 4 steps each */
    ck_assert_int_eq(max_rounds_of(formatted("%swhile 1\nend", lines)), 10000000);
    ck_assert_int_eq(max_rounds_of(formatted("while 1\n%send", lines)), 100000);
    ck_assert_int_eq(max_rounds_of("n = 9\nwhile 1\nroll r = min(3, n) of d6\nend"), 10000000);
    ck_assert_int_eq(max_rounds_of("n = 9\nwhile 1\nroll r = n of d6\nend"), 1000000);
    ck_assert_int_eq(max_rounds_of("roll r = 100d6\nwhile high(r, 2)\nend"), 100000);
    assert_mistake(formatted("while 1\nif 0\n%send\nend", lines), NULL, "after 100000 rounds");
}
END_TEST

TEST_SUITE("dice language", operators_bind_and_round_as_in_python, statements_do_what_they_say,
           only_the_first_true_branch_runs, dice_are_written_in_several_ways,
           a_roll_can_be_inspected, texts_take_any_quotes_and_fill_in_params,
           the_tree_keeps_the_source, mistakes_in_the_file_name_line_and_column,
           mistakes_name_their_real_cause, mistakes_in_play_name_the_line,
           limits_are_reached_and_stated, no_english_is_hidden_in_the_arguments_of_a_mistake,
           costly_loops_get_fewer_rounds)
