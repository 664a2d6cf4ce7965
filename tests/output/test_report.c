#include "output/report.h"
#include "support/suite.h"

#include <math.h>

static Error error;
static Figures figures;
static Writer out;

static void begin_sample(void) {
    figures.count = 0;
    figures_integer(&figures, "frames", INT64_MAX);
    figures_number(&figures, "flow", 0.123456);
    figures_number(&figures, "speed", NAN);
    figures_text(&figures, "verdict", "favors A");
    figures_range(&figures, "interval", -0.5, 2);
    figures_range(&figures, "unknown", 0, INFINITY);
    ASSERT_OK(writer_open(&out, "report", &error));
}

static const char *printed(void) {
    ASSERT_OK(writer_close(&out, &error));
    return read_file("report", NULL);
}

START_TEST(json_is_one_object_with_null_for_what_is_missing) {
    begin_sample();
    report_json(&out, &figures, NULL);
    ck_assert_str_eq(printed(),
                     "{\"frames\": 9223372036854775807, \"flow\": 0.123456, \"speed\": null, "
                     "\"verdict\": \"favors A\", \"interval\": [-0.5, 2], \"unknown\": null}\n");
}
END_TEST

START_TEST(csv_rows_line_up_with_the_header_in_both_styles) {
    begin_sample();
    report_csv_header(&out, &figures, CSV_PLAIN);
    report_csv_row(&out, &figures, CSV_PLAIN);
    report_csv_header(&out, &figures, CSV_GERMAN);
    report_csv_row(&out, &figures, CSV_GERMAN);
    ck_assert_str_eq(
        printed(), "frames,flow,speed,verdict,interval_low,interval_high,unknown_low,unknown_high\n"
                   "9223372036854775807,0.123456,,favors A,-0.5,2,,\n"
                   "frames;flow;speed;verdict;interval_low;interval_high;unknown_low;unknown_high\n"
                   "9223372036854775807;0,123456;;favors A;-0,5;2;;\n");
}
END_TEST

START_TEST(lines_for_people_are_rounded_and_leave_out_what_is_missing) {
    begin_sample();
    figures_number(&figures, "a_name_that_fills_its_column", 12345.6);
    report_lines(&out, &figures);
    ck_assert_str_eq(printed(), "frames                        9223372036854775807\n"
                                "flow                          0.1235\n"
                                "verdict                       favors A\n"
                                "interval                      -0.5 to 2\n"
                                "a_name_that_fills_its_column  12346\n");
}
END_TEST

START_TEST(json_nests_escapes_and_has_null_for_what_is_missing) {
    Writer file;
    ASSERT_OK(writer_open(&file, "nested.json", &error));
    Json json = {.out = &file};
    json_open(&json, NULL, '[');
    json_open(&json, NULL, '{');
    json_text(&json, "\"", "ä\t\\");
    json_text(&json, "none", NULL);
    json_close(&json, '}');
    json_rounded(&json, NULL, 0.5, 3);
    json_range(&json, NULL, 1, NAN);
    json_close(&json, ']');
    ASSERT_OK(writer_close(&file, &error));
    ck_assert_str_eq(read_file("nested.json", NULL),
                     "[{\"\\\"\": \"ä\\u0009\\\\\", \"none\": null}, 0.500, null]\n");
}
END_TEST

START_TEST(a_line_end_stays_inside_its_csv_cell) {
    begin_sample();
    csv_write_text(&out, "two\nlines");
    ck_assert_str_eq(printed(), "\"two\nlines\"");
}
END_TEST

TEST_SUITE("report", a_line_end_stays_inside_its_csv_cell,
           json_nests_escapes_and_has_null_for_what_is_missing,
           json_is_one_object_with_null_for_what_is_missing,
           csv_rows_line_up_with_the_header_in_both_styles,
           lines_for_people_are_rounded_and_leave_out_what_is_missing)
