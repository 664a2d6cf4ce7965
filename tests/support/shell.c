#include "support/shell.h"

#include "base/hash.h"

#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

pid_t shell_start(const char *command) {
    ck_assert_msg(getenv("GRIDTOWN"), "GRIDTOWN must name the program; `make test` sets it");
    const char *script = formatted("PATH=\"${GRIDTOWN%%/*}:$PATH\"\n"
                                   "exec </dev/null >.out.$$ 2>.err.$$\n%s",
                                   command);
    /* If the tests run under nohup, the program would inherit that and ignore their hangups. */
    ck_assert(signal(SIGHUP, SIG_DFL) != SIG_ERR);
    /* Unlike fork, this does not copy the many pages of a sanitized test. */
    pid_t process;
    char *words[] = {"sh", "-c", (char *)script, NULL};
    ck_assert_int_eq(posix_spawn(&process, "/bin/sh", NULL, NULL, words, environ), 0);
    return process;
}

static const char *collect(const char *stream, pid_t process) {
    const char *path = formatted(".%s.%ld", stream, (long)process);
    const char *text = read_file(path, NULL);
    ck_assert_int_eq(unlink(path), 0);
    return text;
}

Outcome shell_finish(pid_t process) {
    int status;
    ck_assert_int_eq(waitpid(process, &status, 0), process);
    Outcome outcome = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                       collect("out", process), collect("err", process)};
    ck_assert_msg(!strstr(outcome.err, "Sanitizer") && !strstr(outcome.err, "runtime error:"),
                  "%.3000s", outcome.err);
    return outcome;
}

Outcome shell(const char *command) {
    return shell_finish(shell_start(command));
}

const char *shell_output(const char *command) {
    Outcome outcome = shell(command);
    ck_assert_msg(outcome.status == 0, "`%s` ended with %d: %.1500s", command, outcome.status,
                  outcome.err);
    return outcome.out;
}

void assert_refused(const char *command, int status, const char *message) {
    Outcome outcome = shell(command);
    ck_assert_msg(outcome.status == status && strstr(outcome.err, message),
                  "`%s` should end with %d and say '%s', but ended with %d: %.1500s", command,
                  status, message, outcome.status, outcome.err);
}

void forge_recording(const char *from, const char *to, const char *script) {
    const char *body = shell_output(formatted("sed -e '$d' -e '%s' %s", script, from));
    char hash[HASH_TEXT_SIZE];
    hash_format(hash_bytes(0, body, strlen(body)), hash);
    const char *text = formatted("%send %s\n", body, hash);
    ck_assert_msg(strcmp(read_file(from, NULL), text) != 0, "%s did nothing", script);
    write_file(to, text);
}

const char *json_value(const char *json, const char *name) {
    const char *key = formatted("\"%s\": ", name);
    const char *value = strstr(json, key);
    ck_assert_msg(value, "no '%s' in %.1500s", name, json);
    value += strlen(key);
    if (*value == '"') {
        return kept(strndup(value + 1, strcspn(value + 1, "\"")));
    }
    return kept(strndup(value, *value == '[' ? strcspn(value, "]") + 1 : strcspn(value, ",}")));
}

double json_number(const char *json, const char *name) {
    const char *value = json_value(json, name);
    char *end;
    double number = strtod(value, &end);
    ck_assert_msg(end != value && *end == '\0', "'%s' is %s, not a number", name, value);
    return number;
}
