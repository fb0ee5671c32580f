// The instructor's points, the deadline, and tables as spreadsheets save them.
#include "course.h"
#include "grader/class/table.h"

TestSuite(adjustments, .init = start_course);

#define DEADLINE "deadline: 2030-01-31T23:59-06:00\n"

Test(adjustments, they_count_and_outlive_a_regrade) {
    extend_rubric("manual: [{name: report, points: 20}]\n");
    put("src/s1.cu", "// 100");
    put("src/s2.cu", "// 50");
    put("src/s3.cu", "// review");
    put("src/s4.cu", "// 10");
    grade("");
    expect_column("max_score", "s1=100 s2=100 s3=100 s4=100");
    expect_text(contents("out/adjustments.csv"), "id,name,report,points,automatic,score,");

    const char *mine =
        "id,report,points,automatic,score,reason,# mine\n"
        "s1,15,,,,,private\ns2,,-2.5,,,\"Copied, in part\",\ns3,20,,90,,,\ns4,,,,0,,\n";
    put("out/adjustments.csv", mine);
    expect_text(grade("--seed=7"), "s2: 50 -> 47.5 (adjustments)");
    expect_column("score", "s1=115 s2=47.5 s3=110 s4=0");
    expect_column("max_score", "s1=120 s2=120 s3=120 s4=120");
    expect_column("status", "s1=graded s2=incomplete s3=graded s4=graded");
    expect_text(contents("out/feedback/s2.txt"), "Copied, in part");
    expect_no_text(contents("out/feedback/s1.txt"), "private");
    cr_expect_str_eq(contents("out/adjustments.csv"), mine);
}

Test(adjustments, lateness) {
    for (int i = 1; i <= 6; i++)
        put(text("src/s%d.cu", i), "// 80");
    put_handin("src/s7.zip", "s7", "2030-02-05T00:00:00Z", "// 80");
    grade("");
    cr_expect_eq(calls(), 7);
    extend_rubric(DEADLINE "late: {percent_a_day: 10, most_percent: 50, grace_minutes: 5}\n");
    put("out/adjustments.csv", "id,submitted,extension_days,days_late\n"
                               "s1,2030-02-01 00:04:59,,\ns2,2030-02-01T06:05Z,,\n"
                               "s3,2030-02-03 12:00,2,\ns4,,,9\ns5,,3,2\ns9,,1,\n");
    const char *output = grade("");
    cr_expect_eq(calls(), 0);
    expect_column("score", "s1=80 s2=72 s3=72 s4=40 s5=80 s6=80 s7=");
    expect_text(output, "s2: 80 -> 72 (adjustments)");
    expect_text(output, "s7: 80 -> needs review (lateness)");
    expect_text(output, "no late penalty: 1 student (s6)");
    expect_text(output, "s7: By the student's clock it was packed at 2030-02-04 18:00 -0600");
    expect_text(output, "no one student has the id \"s9\"");
}

Test(adjustments, canvas_says_late_but_not_when) {
    extend_rubric(DEADLINE "late: {percent_a_day: 10}\n");
    put("src/a_101_9001_mp5.cu", "// 80");
    put("src/b_LATE_102_9002_mp5.cu", "// 80");
    expect_text(grade(""), "102: Canvas marks it late");
    expect_column("score", "101=80 102=");
}

Test(adjustments, work_that_came_another_way_is_marked_like_any) {
    extend_rubric(DEADLINE "late: {percent_a_day: 10}\n");
    put("src/s1.cu", "// 10");
    put("roster.csv", "Login\ns1\ns2\ns3\n");
    put("out/adjustments.csv", "id,automatic,days_late,points,reason\ns2,80,2,,By mail\ns3,,,5\n");
    expect_text(grade("--roster=$s/roster.csv"), "give `automatic` too: 1 student (s3)");
    expect_column("score", "s1=10 s2=64 s3=");
    expect_text(contents("out/feedback/s2.txt"), "By mail");
}

Test(adjustments, new_work_behind_a_standing_mark_is_pointed_out) {
    put("src/s1.cu", "// review");
    put("src/s2.cu", "// 20");
    put("out/adjustments.csv", "id,automatic\ns1,0\n");
    expect_no_text(grade(""), "New work");
    put("src/s1.cu", "// 100");
    put("src/s2.cu", "// 90");
    const char *output = grade("--only=s1");
    expect_text(output, "which still stands: 1 student (s1)");
    expect_text(output, "Changed since it was graded: 1 student (s2)");
    expect_text(grade(""), "which still stands");
    put("out/adjustments.csv", "id,automatic\ns1,0\n");
    expect_no_text(grade(""), "New work");
}

Test(adjustments, mistakes_are_refused_by_line_and_change_nothing) {
    extend_rubric("manual: [{name: report, points: 20}]\n");
    put("src/s1.cu", "// 80");
    put("src/007.cu", "// 1");
    put("src/7.cu", "// 2");
    grade("");
    const char *const cases[][2] = {
        {"id,pionts\ns1,5\n", "the heading \"pionts\" is not one of"},
        {"id,points\ns1,five\n", "adjustments.csv:2: points is \"five\""},
        {"id,points\ns1,2,5\n", "adjustments.csv:2: \"5\" is under no heading"},
        {"id,report\ns1,21\n", "expected a number from 0 to 20"},
        {"id,points\ns11,5\n", "no one student has the id \"s11\""},
        {"id,points\n1.2E+11,5\n", "the spreadsheet has rounded it"},
        {"id,points\ns1,5\nS1,6\n", "lines 2 and 3 both adjust s1"},
        {"id,points\n7,5\n7,\n", "put back any zeros"},
        {"id,submitted\ns1,1/2/2030 10:00\n", "write it as 2030-01-31T23:59"},
        {"", "has no row of headings"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        put("out/adjustments.csv", cases[i][0]);
        expect_refusal("", cases[i][1]);
    }
    put("out/adjustments.xlsx", "");
    expect_refusal("", "adjustments.xlsx would not be read");
    expect_column("score", "007=1 7=2 s1=80");
}

Test(adjustments, every_way_of_saving_gives_the_same_table) {
    put("clean", "id,points,reason\ns1,2.5,\"Zoë, \"\"ill\"\"\"\n");
    const char *const ways[] = {
        "cat clean",
        "printf '\\357\\273\\277'; sed 's/$/\\r/' clean",
        "tr '\\n' '\\r' < clean",
        "iconv -f UTF-8 -t WINDOWS-1252 clean",
        "sed 's/,/\\t/; s/,/\\t/' clean | iconv -f UTF-8 -t UTF-16",
        "echo 'sep=;'; sed 's/,/;/; s/,/;/; s/2\\.5/2,50/' clean",
        "echo 'Table 1'; sed 's/$/,,/; s/^id/ ID /' clean; printf ',,,,\\n\\n'"};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        shell(text("{ %s; } > saved", ways[i]));
        Table table;
        WbMessage why;
        int points = 0;
        cr_assert(table_read(path("saved"), split("id", " "), &table, &why), "%s", why.text);
        cr_assert_eq(table.count, 2, "%s", ways[i]);
        const Row *row = &table.rows[1];
        cr_expect_str_eq(cell(row, find_column(&table, "id")), "s1");
        cr_expect_str_eq(cell(row, find_column(&table, "reason")), "Zoë, \"ill\"");
        cr_expect(read_hundredths(cell(row, 1), &points) && points == 250, "%s", ways[i]);
    }
}
