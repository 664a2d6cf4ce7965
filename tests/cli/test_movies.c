/* Movies as a browser would play them. */
#include "support/shell.h"

#include <gif_lib.h>

#define RECORD "gridtown ring --headless --frames 5 --size 64x64 --record "

START_TEST(a_gif_takes_a_fifth_of_a_second_for_each_frame) {
    for (int smooth = 1; smooth <= 12; smooth++) {
        shell_output(formatted(RECORD "a.gif --smooth %d", smooth));
        GifFileType *gif = DGifOpenFileName("a.gif", NULL);
        ck_assert(gif && DGifSlurp(gif));
        int hundredths = 0;
        for (int picture = 1; picture < gif->ImageCount; picture++) { /* 0 is the start */
            GraphicsControlBlock control;
            ck_assert(DGifSavedExtensionToGCB(gif, picture, &control));
            hundredths += control.DelayTime < 2 ? 10 : control.DelayTime;
        }
        ck_assert_int_eq(hundredths, 100);
        ck_assert_int_eq(gif->ImageCount, 1 + 5 * MIN(smooth, 10));
        ck_assert(DGifCloseFile(gif, NULL));
    }
}

START_TEST(an_mp4_is_h264_or_is_refused) {
    ck_assert_str_eq(shell_output(RECORD
                                  "a.mp4 --smooth 12; ffprobe -v error -of csv=p=0 "
                                  "-show_entries stream=codec_name,r_frame_rate,nb_frames a.mp4"),
                     "h264,60/1,61\n");
    /* Like an ffmpeg without H.264, it takes another codec if it is free to. */
    write_file("ffmpeg",
               "#!/bin/sh\n"
               "case \"$*\" in *'-c:v h264'*) echo \"Unknown encoder 'h264'\"; exit 1; esac\n"
               "for last; do :; done; wc -c > \"${last#file:}\"\n");
    assert_refused("chmod +x ffmpeg; PATH=$PWD:$PATH " RECORD "b.mp4", 1,
                   "with an H.264 encoder such as libx264 (a .gif does not)");
    ck_assert_str_eq(shell_output("ls"), "a.mp4\nffmpeg\n");
}

TEST_SUITE("movies", a_gif_takes_a_fifth_of_a_second_for_each_frame, an_mp4_is_h264_or_is_refused)
