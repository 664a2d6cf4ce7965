#include "package/packaging.h"

static bool skipped_without_gnu_tar(void) {
    return skipped_without("GNU tar", "tar --version | grep GNU");
}

static bool skipped_without_dpkg(void) {
    return skipped_without("dpkg-dev, on a system whose libraries came from dpkg",
                           "command -v dpkg-shlibdeps && dpkg-query -S libSDL2-2.0.so.0");
}

/* Moves the tarball to ./first.tar.gz, and returns the folder that it unpacks into. */
static const char *unpack_dist(void) {
    make("dist");
    const char *folder = formatted("gridtown-%s", version());
    shell_output(formatted("mv build/%s.tar.gz first.tar.gz && tar -xzf first.tar.gz", folder));
    return folder;
}

START_TEST(the_tarball_holds_the_sources_and_makes_itself_again) {
    if (skipped_without_gnu_tar()) {
        return;
    }
    const char *folder = unpack_dist();
    ck_assert_str_eq(shell_output("LC_ALL=C ls -A gridtown-* | tr '\\n' ' '"),
                     ".ci .clang-format .clang-tidy .gitattributes .gitignore Makefile README.md "
                     "assets docs src "
                     "tests tools ");
    shell_output("chmod -R go= gridtown-* && cd gridtown-*/src/cli && touch main.c main.c~");
    shell_output(formatted("export TZ=XYZ-9; %s dist", make_in(folder)));
    shell_output("cmp first.tar.gz build/*.tar.gz");
}

START_TEST(the_tarball_lacks_nothing_that_git_tracks) {
    if (skipped_without_gnu_tar() ||
        skipped_without("git and a checkout",
                        "cd \"$GRIDTOWN_SOURCE\" && test -e .git && git rev-parse HEAD")) {
        return;
    }
    unpack_dist();
    shell_output("git -C \"$GRIDTOWN_SOURCE\" ls-files > tracked && grep -x Makefile tracked");
    shell_output("while read -r file; do test ! -e \"$GRIDTOWN_SOURCE/$file\" || "
                 "cmp \"$GRIDTOWN_SOURCE/$file\" gridtown-*/\"$file\" >&2 || exit; done < tracked");
}

START_TEST(the_deb_names_what_it_needs_and_holds_a_program_that_runs) {
    if (skipped_without_dpkg()) {
        return;
    }
    make("deb");
    const char *control = shell_output(formatted("dpkg-deb -f build/gridtown_%s_*.deb", version()));
    ASSERT_CONTAINS(control, formatted("\nVersion: %s\n", version()));
    ASSERT_CONTAINS(control, "\nSuggests: ffmpeg\n");
    const char *depends = shell_output("dpkg-deb -f build/*.deb Depends");
    ASSERT_CONTAINS(depends, "libsdl2-ttf-2.0-0 (>= 2.");
    ASSERT_CONTAINS(depends, "libgmp");
    ASSERT_CONTAINS(depends, "fonts-");
    ck_assert_str_eq(shell_output("dpkg-deb -c build/*.deb | awk '{ print $1, $2 }' | "
                                  "LC_ALL=C sort -u"),
                     "-rw-r--r-- root/root\n-rwxr-xr-x root/root\ndrwxr-xr-x root/root\n");
    shell_output("dpkg-deb -R build/*.deb root && cd root && md5sum -c DEBIAN/md5sums");
    ck_assert(file_exists("root/usr/share/man/man1/gridtown.1.gz"));
    ck_assert(file_exists("root/usr/share/doc/gridtown/copyright"));
    ASSERT_CONTAINS(read_file("root/usr/share/applications/gridtown.desktop", NULL),
                    "\nExec=/usr/bin/gridtown --show-errors %f\n");
    ASSERT_CONTAINS(shell_output("root/usr/bin/gridtown dice craps --exact"), "-7/495");

    shell_output(formatted("mv build/*.deb first.deb && %s deb", make_in(unpack_dist())));
    shell_output("cmp first.deb build/*.deb");
}

TEST_SUITE("archives", the_tarball_holds_the_sources_and_makes_itself_again,
           the_tarball_lacks_nothing_that_git_tracks,
           the_deb_names_what_it_needs_and_holds_a_program_that_runs)
