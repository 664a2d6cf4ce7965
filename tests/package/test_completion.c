/* Types into an interactive bash, and looks at what the keys have made of the line. */
#include "package/packaging.h"

#include "base/array.h"

#define INSERT_ALL "\033*"

static bool skipped(void) {
    return skipped_without("bash and setsid", "command -v bash && command -v setsid");
}

/* Returns the arguments on the line. setsid keeps bash away from the developer's terminal. */
static const char *typing(const char *keys) {
    write_file("keys", formatted("gridtown %s\001echo \n", keys));
    return shell_output(
        "LC_ALL=C INPUTRC=/dev/null HISTFILE=/dev/null TERM=dumb setsid -w bash "
        "--rcfile \"$GRIDTOWN_SOURCE/tools/package/completion.sh\" -i < keys | tail -n 1 | "
        "cut -s -d ' ' -f 2- | tr -d '\\n'");
}

START_TEST(tab_completes_what_fits_the_place) {
    static const char *const cases[][2] = {
        {"swe\t", "sweep"},
        {"scho\t", "school"},
        {"cra\t", "craps"},
        {"--headless swe\t", "--headless swe"},
        {"--headless scho\t", "--headless school"},
        {"dice r\t", "dice ruin"},
        {"sweep p" INSERT_ALL, "sweep parade plaza"},
        {"show p" INSERT_ALL, "show parade pig plaza potluck"},
        {"list scho\t", "list scho"},
        {"--until\t", "--until-empty"},
        {"dice --until\t", "dice --until-decided"},
        {"dice wheel --fair \t", "dice wheel --fair price"},
        {"--scene " INSERT_ALL, "--scene dice rpsls world"},
        {"--scene=w\t", "--scene=world"},
        {"--scene=" INSERT_ALL, "--scene=dice rpsls world"},
        {"--lang=de scho\t", "--lang=de school"},
        {"--frames scho\t", "--frames scho"},
        {"--set world.title=scho\t", "--set world.title=scho"},
        {"rpsls --bot cha\t", "rpsls --bot champion"},
        {"rpsls --bots random,mar\t", "rpsls --bots random,markov"},
        {"my" INSERT_ALL, "my old.run my.dice my.png my.town myfolder"},
        {"my\\ \t", "my old.run"},
        {"'my \t", "my old.run"},
        {"myf\t\t", "myfolder/INNER.TOWN"},
        {"dice my.\t", "dice my.dice"},
        {"--stats my.\t", "--stats my.csv"},
        {"--save=my\\ \t", "--save=my old.run"},
        {"--record my.\t", "--record my.gif"},
        {"--out my\t", "--out myfolder/"},
        {"rpsls --file my.tx\t", "rpsls --file my.txt"},
    };
    if (skipped()) {
        return;
    }
    shell_output("mkdir myfolder && touch my.town my.dice my.png my.csv my.gif my.txt "
                 "'my old.run' myfolder/INNER.TOWN myfolder/notes");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_str_eq(typing(cases[i][0]), cases[i][1]);
    }
}

START_TEST(each_command_is_offered_just_its_own_options) {
    if (skipped()) {
        return;
    }
    char *commands = kept(strdup(shell_output("gridtown --help | grep -o '^gridtown [a-z][a-z]*' | "
                                              "cut -d ' ' -f 2")));
    ASSERT_CONTAINS(commands, "sweep");
    for (const char *command = strtok(commands, "\n"); command; command = strtok(NULL, "\n")) {
        const char *options = shell_output(
            formatted("{ gridtown %s --help; echo '  --help'; echo '  --version'; } | "
                      "grep -o '^  --[a-z-]*' | LC_ALL=C sort | tr -d '\\n' | tr -s ' '",
                      command));
        ck_assert_str_eq(typing(formatted("%s --" INSERT_ALL, command)),
                         formatted("%s%s", command, options));
    }
}

TEST_SUITE("completion", tab_completes_what_fits_the_place,
           each_command_is_offered_just_its_own_options)
