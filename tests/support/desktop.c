#include "support/desktop.h"

#include <signal.h>
#include <stdlib.h>
#include <time.h>

/* Far more than any wait should take, even on a busy machine. */
enum { MAX_POLLS = 2000 };

static void pause_briefly(void) {
    nanosleep(&(struct timespec){.tv_nsec = 15000000}, NULL);
}

static const char *first_line(const char *text) {
    return kept(strndup(text, strcspn(text, "\n")));
}

/* Repeats a command until it prints a line. */
static const char *await_line(const char *command) {
    const char *out = "";
    for (int poll = 0; !strchr(out, '\n'); poll++) {
        ck_assert_msg(poll < MAX_POLLS, "`%s` printed nothing", command);
        pause_briefly();
        out = shell(command).out;
    }
    return first_line(out);
}

Desktop desktop_open_display(void) {
    Desktop desktop = {0};
    write_file(".display", "");
    desktop.server = shell_start(
        "exec Xvfb -displayfd 3 -screen 0 1400x900x24 -nolisten tcp -noreset 3>.display");
    ck_assert_int_eq(setenv("DISPLAY", formatted(":%s", await_line("cat .display")), 1), 0);
    ck_assert_int_eq(setenv("SDL_VIDEODRIVER", "x11", 1), 0);
    /* Under Xvfb, SDL would pick OpenGL in software, which is far slower. */
    ck_assert_int_eq(setenv("SDL_RENDER_DRIVER", "software", 1), 0);
    ck_assert_int_eq(setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1), 0);
    return desktop;
}

void desktop_run(Desktop *desktop, const char *command, const char *title) {
    desktop->program = shell_start(formatted("exec %s", command));
    desktop->window =
        await_line(formatted("xdotool search --all --onlyvisible --pid %ld --name '^%s'",
                             (long)desktop->program, title));
    desktop_do(formatted("windowmove --sync %s 0 0 windowfocus --sync %s", desktop->window,
                         desktop->window));
}

Desktop desktop_open(const char *arguments) {
    Desktop desktop = desktop_open_display();
    desktop_run(&desktop, formatted("gridtown %s", arguments), "Gridtown - ");
    return desktop;
}

void desktop_close_display(Desktop *desktop) {
    ck_assert_int_eq(kill(desktop->server, SIGTERM), 0);
    shell_finish(desktop->server);
}

Outcome desktop_close(Desktop *desktop) {
    desktop_do("key ctrl+q");
    Outcome outcome = shell_finish(desktop->program);
    desktop_close_display(desktop);
    return outcome;
}

void desktop_do(const char *commands) {
    shell_output(formatted("xdotool %s", commands));
}

const char *desktop_title(const Desktop *desktop) {
    return first_line(shell_output(formatted("xdotool getwindowname %s", desktop->window)));
}

const char *desktop_await(const Desktop *desktop, const char *part) {
    for (int poll = 0;; poll++) {
        const char *title = desktop_title(desktop);
        if (strstr(formatted("%s$", title), part)) {
            return title;
        }
        ck_assert_msg(poll < MAX_POLLS, "the title stays '%s', without '%s'", title, part);
        pause_briefly();
    }
}

long desktop_frame(const Desktop *desktop) {
    return strtol(strrchr(desktop_await(desktop, " - frame "), ' '), NULL, 10);
}

void desktop_await_frame(const Desktop *desktop, long frame) {
    for (int poll = 0; desktop_frame(desktop) < frame; poll++) {
        ck_assert_msg(poll < MAX_POLLS, "the window does not reach frame %ld", frame);
        pause_briefly();
    }
}
