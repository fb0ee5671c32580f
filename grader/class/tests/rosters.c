// Matching students to a roster, and filling it in.
#include "course.h"
#include "grader/class/table.h"

TestSuite(rosters, .init = start_course);

#define CANVAS_HEADING "Student,ID,SIS User ID,SIS Login ID,Section,MP50 (49),MP 5: Scan (50)\n"
#define ROSTER "--roster=$s/roster.csv"

Test(rosters, canvas_is_filled_in_and_nothing_else_changes) {
    put("src/a_101_9001_mp5.cu", "// 87.5");
    put("src/b_102_9002_mp5.cu", "// review");
    put("src/d_104_9003_mp5.cu", "// 40");
    put("src/z_999_9004_mp5.cu", "// 50");
    const char *layout = CANVAS_HEADING ",,,,,,Manual Posting\nPoints Possible,,,,,5.00,10.00\n"
                                        "\"Exemple, Zoë\",101,S1,s1,A,4.00,%s\n"
                                        "\"B, Student\",102,S2,s2,A,,7.00\n"
                                        "\"C, Student\",103,S3,s3,A,3.00,\n"
                                        "\"D, Student\",104,S4,s4,A,,EX\n";
    put("roster.csv", replace_all(layout, "%s", ""));
    const char *output = grade(ROSTER);
    cr_expect_str_eq(contents("out/upload.csv"), replace_all(layout, "%s", "8.75"));
    expect_text(output, "scaled from 100 points to the roster's 10");
    expect_text(output, "Absent: 1 student (103)");
    expect_text(output, "not in upload.csv: 1 student (999)");
    expect_column("status", "101=graded 102=needs review 103=absent 104=graded 999=graded");

    // The roster is remembered, and its logins serve as ids.
    put("out/adjustments.csv", "id,score,roster_id\ns2,60,\n999,,103\n");
    grade("");
    expect_text(contents("out/upload.csv"), "s2,A,,6\n\"C, Student\",103,S3,s3,A,3.00,5\n");
    shell("rm out/adjustments.csv");
    grade("--roster=none");
    shell("test ! -e out/upload.csv");
}

Test(rosters, plain_ids_match_any_key_but_never_two_ways) {
    put("src/S1.cu", "// 10");
    put("src/42.cu", "// 20");
    put("src/s3.cu", "// 30");
    put("src/103.cu", "// 31");
    put("roster.csv", "Student;ID;SIS User ID;SIS Login ID;Section;mp5 (50)\r\n"
                      "Points Possible;;;;;25,00\r\nA;101;;s1@example.edu;A;\r\n"
                      "B;102;0042;s2;A;\r\nC;103;;s3;A;\r\nD;104;;s4;A;\r\n");
    expect_text(grade(ROSTER), "103 and s3 are both line 5");
    expect_text(contents("out/upload.csv"),
                "edu;A;\"2,5\"\nB;102;0042;s2;A;5\nC;103;;s3;A;\nD;104;;s4;A;\n");
    expect_column("on_roster", "42=yes 103=no S1=yes s3=no s4=yes");
}

Test(rosters, moodle_gives_times_and_takes_comments) {
    extend_rubric("deadline: 2030-01-31T23:59+01:00\nlate: {percent_a_day: 10}\n");
    put("src/Zoë Exemple_11_assignsubmission_file_/mp5.cu", "// 70 race");
    put("src/Team 1_11000_assignsubmission_file_/mp5.cu", "// 100");
    put("src/Renamed_14_assignsubmission_file_/mp5.cu", "// 1"); // a group, not participant 14
    put("roster.csv", ORDER_MARK
        "Identifier,\"Full name\",Group,Grade,\"Maximum Grade\",\"Last modified "
        "(submission)\",\"Last modified (grade)\",\"Feedback comments\"\n"
        "\"Participant 11\",\"Zoë Exemple\",,,100.00,\"Saturday, 2 February 2030, 1:05 "
        "AM\",-,\n"
        "\"Participant 12\",B,Team: 1,,100.00,\"Thursday, 31 January 2030, 11:59 PM\",-,"
        "mp5: well done\n"
        "\"Participant 13\",C,Team 1,,100.00,\"Thursday, 31 January 2030, 11:59 PM\",-,\n"
        "\"Participant 14\",=D,,,100.00,-,-,\n");
    grade(ROSTER);
    const char *upload = contents("out/upload.csv");
    expect_text(upload, "Zoë Exemple,,56,100.00,");
    expect_text(upload, ",-,\"mp5: 56 of 100; race.\"\n");
    expect_text(upload, "B,Team: 1,100,100.00,");
    expect_text(upload, ",-,mp5: well done\nParticipant 13,C,Team 1,100,");
    expect_text(upload, "Participant 14,'=D,,,100.00,-,-,\n");

    put("roster.csv", "ID,Name,Bewertung,Bestwertung\nTeilnehmer/in11,Z,,\"10,00\"\n");
    expect_text(grade(ROSTER " --column=Bewertung"), "No time of handing in");
    expect_text(contents("out/upload.csv"), "Teilnehmer/in11,Z,7,");
}

#define WORKSHEET "Identifier,Full name,Status,Grade,Last modified (submission),Feedback comments\n"

Test(rosters, a_worksheet_dates_only_the_work_that_it_knew) {
    extend_rubric("deadline: 2030-01-31T23:59+01:00\nlate: {percent_a_day: 10}\n");
    put("src/A_11_assignsubmission_file/mp5.cu", "// 40");
    put("src/B_12_assignsubmission_file/mp5.cu", "// 50");
    const char *layout = WORKSHEET "Participant 11,A,Submitted,,\"%s 2030, 9:00 PM\",\n"
                                   "Participant 12,B,Extension granted until: 4 "
                                   "February,,\"Sunday, 3 February 2030, 9:00 PM\",\n";
    put("roster.csv", replace_all(layout, "%s", "Thursday, 31 January"));
    expect_text(grade(ROSTER), "12: It is late, but Moodle shows an extension");
    put("out/adjustments.csv", "id,extension_days\n12,4\n");
    put("src/A_11_assignsubmission_file/mp5.cu", "// 100");
    for (int run = 0; run < 2; run++)
        expect_text(grade(""), "11: The work has changed since the worksheet was exported");
    put("roster.csv", replace_all(layout, "%s", "Friday, 1 February"));
    grade("");
    expect_column("score", "11=90 12=50");
}

Test(rosters, only_the_kits_own_comments_are_replaced) {
    put("src/A_11_assignsubmission_file/mp5.cu", "// 70 race");
    put("src/B_12_assignsubmission_file/mp5.cu", "// 60 race");
    grade("");
    put("src/B_12_assignsubmission_file/mp5.cu", "// 100");
    put("roster.csv", WORKSHEET "Participant 11,A,,70,-,mp5: 70 of 100; race; see me.\n"
                                "Participant 12,B,,60,-,<p>mp5: 60 of 100; race.</p>\n");
    grade(ROSTER);
    expect_text(contents("out/upload.csv"),
                "race; see me.\"\nParticipant 12,B,,100,-,mp5: 100 of 100.\n");
}

Test(rosters, a_number_that_is_somebody_elses_carries_no_mark) {
    put("src/exemplezoë_4711_9001_mp5.cu", "// 95");
    put("src/studentb_5822_9002_mp5.cu", "// 30");
    put("roster.csv", "Name,SID\nOther Person,004711\nB Student,5822\n");
    grade(ROSTER);
    cr_expect_str_eq(contents("out/upload.csv"),
                     "Name,SID,mp5\nOther Person,004711,\nB Student,5822,30\n");

    shell("rm -r src out");
    put("src/Gruppe A_14_assignsubmission_file/mp5.cu", "// 95");
    put("roster.csv",
        "ID,Name,Gruppe,Bewertung\nTeilnehmer/in14,B,Gruppe B,\nTeilnehmer/in15,A,Gruppe A,\n");
    expect_text(grade(ROSTER " --column=Bewertung"), "not in upload.csv: 1 student (14)");
}

Test(rosters, an_adjustment_reaches_only_the_student_who_is_meant) {
    put("src/a_4711_9001_mp5.cu", "// 95");
    put("src/b_5822_9002_mp5.cu", "// 30");
    put("roster.csv", CANVAS_HEADING "A,4711,003305,s1,,,\nB,5822,004711,s2,,,\n");
    put("out/adjustments.csv", "id,points\n004711,-20\n");
    expect_refusal(ROSTER, "\"004711\" could be 4711 (A) or 5822 (B)");
    put("out/adjustments.csv", "id,name,points\n004711,B,-20\n4711,A,1\n");
    grade(ROSTER);
    expect_column("score", "4711=96 5822=10");
}

Test(rosters, an_absent_student_keeps_one_id_from_export_to_export) {
    put("src/1.cu", "// 40");
    put("roster.csv", "Name,SID,Email\nA,1,\nB,,b@example.edu\nC,,\n");
    expect_text(grade(ROSTER), "Absent: 2 students (C, b@example.edu)");
}

Test(rosters, any_table_of_addresses_gets_a_column) {
    put("src/s1.cu", "// 10");
    put("roster.csv", "Name,Email address\nA,s1@example.edu\nB,s2@example.edu\n");
    grade(ROSTER);
    cr_expect_str_eq(contents("out/upload.csv"),
                     "Name,Email address,mp5\nA,s1@example.edu,10\nB,s2@example.edu,\n");
}

Test(rosters, a_plain_table_keeps_its_column_and_its_decimal_mark) {
    put("src/user01.cu", "// 12.5");
    put("roster.csv", "Login;Lab;Quiz\nuser01;;8\n");
    grade(ROSTER " --column=Lab");
    expect_text(grade(ROSTER), "the scores are under \"Lab\"");
    expect_text(contents("out/upload.csv"), "user01;\"12,5\";8\n");
}

Test(rosters, canvas_with_names_in_two_columns) {
    put("src/a_101_9001_mp5.cu", "// 90");
    put("roster.csv", "LastName,FirstName,ID,SIS Login ID,Section,MP5 (50)\n"
                      "    Points Possible,,,,,10.00\nExemple,Zoë,101,s1,A,\n");
    grade(ROSTER);
    expect_text(contents("out/upload.csv"), "101,s1,A,9\n");
    expect_column("name", "101=Zoë Exemple");
}

Test(rosters, what_would_misplace_marks_is_refused_before_grading) {
    put("src/s1.cu", "// 10");
    put("roster.csv", "Student,ID,Section,Quiz (49),Homework (50)\nA,101,A,,\n");
    expect_refusal(ROSTER, "add COLUMN= with one of: \"Quiz (49)\", \"Homework (50)\"");
    put("roster.csv", "Student,ID,Section,Review of MP1-MP5 (49),Exam on MP5 (50)\nA,101,A,,\n");
    expect_refusal(ROSTER, "cannot tell which column");
    put("roster.csv", CANVAS_HEADING "A,101,1.23457E+11,s1,A,,\n");
    expect_refusal(ROSTER, "roster.csv:2: a spreadsheet has rounded an id");
    put("roster.csv", CANVAS_HEADING "\"A,101,S1,s1,A,,\n");
    expect_refusal(ROSTER, "roster.csv:2: a quote is never closed");
    put("roster.csv", CANVAS_HEADING "Points Possible,,,,,5.00,\"1,000.00\"\n");
    expect_refusal(ROSTER, "with no mark between thousands");
    zip_sources("roster.csv");
    expect_refusal(ROSTER, "save it as \"CSV UTF-8\"");
    shell("truncate -s 17M roster.csv");
    expect_refusal(ROSTER, "more than the limit");
    cr_expect_eq(calls(), 0);
}
