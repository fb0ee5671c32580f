// Whose work is whose, in each kind of SRC.
#include "course.h"
#include "util/text.h"

TestSuite(downloads, .init = start_course);

Test(downloads, a_folder_of_sources_and_handins) {
    put("src/s1.cu", "// 100");
    put("src/s2_mp5.cu", "// 10");
    put("src/s2_mp5 (1).cu", "// 20");
    put_handin("src/mp5-s3.earlier-1.zip", "s3", "2030-01-01T10:00:00Z", "// 5");
    put_handin("src/mp5-s3.zip", "s3", "2030-01-02T10:00:00Z", "// 30");
    put("src/s4/project/code/scan.cu", "// 40");
    put("src/s5/mp5.cu", "// 1");
    put("src/s5/mp5 (2).cu", "// 50");
    put("src/Zoë Exemple/mp5.txt", "// 60\n__global__ void scan() {}\nint main() {}");
    put("src/.DS_Store", "");
    put("src/__MACOSX/._s1.cu", "");
    put("src/README.md", "");
    expect_text(grade(""), "the work of 6 students");
    expect_column("score", "Zoë Exemple=60 s1=100 s2=20 s3=30 s4=40 s5=50");
    expect_text(contents("out/grades.csv"), "id,score,max_score,");
    expect_text(contents("out/feedback/s3.txt"), "mp5-s3.earlier-1.zip was not graded");
    expect_text(contents("out/feedback/s4.txt"), " project/code/scan.cu\n");
    const char *skipped = contents("out/skipped.csv");
    expect_text(skipped, ".DS_Store,");
    expect_text(skipped, "__MACOSX,");
    expect_text(skipped, "README.md,");
}

Test(downloads, what_cannot_be_graded_is_listed_and_never_a_zero) {
    put("src/s1.cu", "// 100");
    put_handin("src/s2.zip", "s2", "2030-01-01T10:00:00Z", "// 20");
    put("src/s3/report.pdf", "%PDF");
    put("src/s4/a.cu", "// 1");
    put("src/s4/b.cu", "// 2");
    put("src/s5.cu", "// crash");
    put("src/s6.cu", "// review");
    put("src/s7.rar", "Rar!");
    put("src/s10/report.md", "#include <wb.h>\n__global__ void scan() {}\nint main() {}");
    put("src/s11/mp5.cu", "// 11");
    shell("truncate -s 90 src/s2.zip && mkdir src/s8 && ln -s s1.cu src/s9.cu && "
          "truncate -s 65M src/s11/scan.cuh");
    const char *output = grade("");
    expect_column("score", "s1=100 s2= s3= s4= s5= s6= s7= s8= s9= s10= s11=");
    expect_text(output, "No score until you review it (10)");
    expect_text(output, "s2: Cannot use s2.zip: the archive is damaged");
    expect_text(output, "s3: There is no source for mp5");
    expect_text(output, "could be a.cu or b.cu");
    expect_text(output, "s5: The grader did not finish");
    expect_text(output, "s6: 40 points are earned, and the grader could not decide 60");
    expect_text(output, "s9.cu: it is a link");
    expect_text(output, "scan.cuh: it is larger than 64 MiB");
}

Test(downloads, sections_are_not_students) {
    for (int i = 1; i <= 4; i++)
        put(text("src/all/section-%c/s%d/mp5.cu", i <= 2 ? 'a' : 'b', i), text("// %d", i));
    put("src/all/section-b/s5/mp5.cu", "// 5");
    put("src/all/section-b/s1/mp5.cu", "// 6");
    expect_text(grade(""), "may be two students' work");
    expect_column("score", "s1= s2=2 s3=3 s4=4 s5=5");
    expect_no_text(contents("out/feedback/s1.txt"), "// ");
}

Test(downloads, folders_of_students_beside_loose_work) {
    put("src/s1_20300101_1200_mp5.cu", "// 1");
    put("src/s2_20300101_1300_mp5.cu", "// 2");
    put("src/late/s3.cu", "// 3");
    put("src/tuesday/s4_mp5.cu", "// 4");
    put("src/tuesday/s5/mp5.cu", "// 5");
    put("src/s6/mp5.cu", "// 6");
    put("src/s6/mp5_better.cu", "// 60");
    put("src/s7/v1/mp5.cu", "// 7");
    put("src/s7/v2/mp5.cu", "// 70");
    expect_text(grade(""), "more than was graded: 1 student (s6)");
    expect_column("score", "s1_20300101_1200=1 s2_20300101_1300=2 s3=3 s4=4 s5=5 s6=6 s7=");
}

Test(downloads, an_unnamed_file_does_not_make_a_folder_of_students_one_student) {
    put("src/s1.cu", "// 1");
    put("src/late/s2.cu", "// 2");
    put("src/late/mp5.cu", "// 3");
    put("src/extensions/s4/mp5.cu", "// 4");
    put("src/tuesday/s5_mp5.cu", "// 5");
    put("src/tuesday/s6_mp5.cu", "// 6");
    put("src/tuesday/mp5.cu", "// 7");
    expect_text(grade(""), "tuesday: This folder may hold several students' work");
    expect_column("score", "late/mp5.cu=3 s1=1 s2=2 s4=4 tuesday=");
    expect_no_text(contents("out/feedback/tuesday.txt"), "s5");
}

Test(downloads, a_students_own_names_are_not_other_students_or_a_platforms) {
    const char *const inner[] = {"s%d_mp5.cu", "upload_2030_01_21/mp5.cu", "submission_1/mp5.cu"};
    for (size_t kind = 0; kind < sizeof inner / sizeof *inner; kind++) {
        shell("rm -rf src");
        for (int i = 1; i <= 2; i++) {
            put(text("src/s%d/%s", i, replace_all(inner[kind], "%d", text("%d", i))),
                text("// %d", i));
            if (kind == 0)
                put(text("src/s%d/s%d_bench.cu", i, i), "// 0");
        }
        grade("");
        expect_column("score", "s1=1 s2=2");
    }
}

Test(downloads, a_loose_header_joins_its_source) {
    put("src/s1_mp5.cu", "// 1\n#include \"scan.cuh\"");
    put("src/s1_scan.cuh", "// the first");
    put("src/s10.cu", "// 10\n#include \"s10_scan.cuh\"");
    put("src/s10_scan.cuh", "// the tenth");
    put("src/wb.h", "");
    grade("");
    expect_column("score", "s1=1 s10=10");
    cr_expect_str_eq(shell("cat out/similarity/students/*/*.cuh"), "// the first// the tenth");
    expect_text(contents("out/skipped.csv"), "wb.h,");
}

Test(downloads, an_attempt_is_never_chosen_by_chance) {
    put("bench.cu", "// 0");
    put("mp5.cu", "// 5");
    put("src/first/A_11_assignsubmission_file_mp5.cu", "// 1");
    put("src/first/B_12_assignsubmission_file_mp5.cu", "// 20");
    put("src/first/C_13_assignsubmission_file_mp5.cu", "// 30");
    put("src/first/D_14_assignsubmission_file_mp5.cu", "// 5");
    put("src/again/A_11_assignsubmission_file_mp5.cu", "// 10");
    shell("tar -cf src/first/B_12_assignsubmission_file_old.tar mp5.cu && "
          "tar -cf src/first/D_14_assignsubmission_file_same.tar mp5.cu && "
          "touch -d 2020-01-01 src/first/* && "
          "tar -cf src/first/C_13_assignsubmission_file_extras.tar bench.cu");
    expect_text(grade(""), "13: Either extras.tar or the files in first could be");
    expect_column("score", "11=10 12= 13= 14=5");
}

Test(downloads, a_manifest_cannot_take_anothers_place) {
    put_handin("src/mp5-s1.zip", "s1", "2030-01-01T10:00:00Z", "// 10");
    put_handin("src/s2.zip", "s1", "2030-01-02T10:00:00Z", "// 20");
    put_handin("src/s3.zip", "root", "2030-01-02T10:00:00Z", "// 30");
    put_handin("src/s4.zip", "root", "2030-01-02T10:00:00Z", "// 40");
    put_handin("src/homework.zip", "s5", "2030-01-02T10:00:00Z", "// 50");
    put_handin("src/mp5-s6.zip", "s6", "2030-01-01T10:00:00Z", "// 6");
    put_handin("src/mp5-s6-final.zip", "s6", "2030-01-02T10:00:00Z", "// 60");
    put_handin("src/mp5-user-a.zip", "user", "2030-01-01T10:00:00Z", "// 70");
    put_handin("src/mp5-user-b.zip", "user", "2030-01-02T10:00:00Z", "// 80");
    grade("");
    expect_column("score", "s1=10 s2=20 s3=30 s4=40 s5=50 s6=60 user-a=70 user-b=80");
}

Test(downloads, canvas) {
    put("src/exemplezoë_101_9001_mp5.cu", "// 1");
    put("src/exemplezoë_101_9002_mp5-1.cu", "// 10\n#include \"scan.cuh\"");
    put("src/exemplezoë_101_9003_scan-1.cuh", "// a header");
    put_handin("src/studentb_LATE_102_9004_mp5-101.zip", "101", "2030-01-01T10:00:00Z", "// 20");
    put("src/group_1_103_9005_x_101_9999_mp5.cu", "// 30");
    put("src/studentd_104_text.html", "<p>See my mail</p>");
    put_handin("src/studente_105_9006_mp5.zip", "s5", "2030-01-01T10:00:00Z", "// 50");
    put("src/studente_105_9007_mp5-1.zip", "cut short");
    zip_sources("download.zip");
    expect_text(grade("--source=$s/download.zip"), "5 students from Canvas");
    expect_column("score", "101=10 102=20 103=30 104= 105=");
    cr_expect_str_eq(contents("out/similarity/students/101/scan.cuh"), "// a header");

    shell("head -c 900 download.zip > part.zip");
    expect_refusal("--source=$s/part.zip", "download it again");
    expect_column("score", "101=10 102=20 103=30 104= 105=");
}

Test(downloads, canvas_downloads_put_together) {
    put("src/mp5_2030_01_31/a_101_9001_mp5.cu", "// 1");
    put("src/late_2030_02_03/a_LATE_101_9050_mp5-1.cu", "// 10");
    put("src/b_102_9002_mp5.cu", "// 2");
    put("src/b_102_9051_scan_fixed.cu", "// 20");
    put("src/c_103_9003_bench.cu", "// 3");
    put("src/c_103_9004_mp5.cu", "// 30");
    expect_text(grade(""), "102: Either mp5.cu or the later scan_fixed.cu could be");
    expect_column("score", "101=10 102= 103=30");
}

Test(downloads, moodle_in_both_layouts) {
    put("src/Zoë Exemple_11_assignsubmission_file_/mp5.cu", "// 10");
    put("src/. B_12_assignsubmission_file/deep/mp5.cu", "// 20");
    put("src/Student C_13_assignsubmission_file_mp5.cu", "// 30");
    put("src/Student C_13_assignsubmission_onlinetext_onlinetext.html", "<p>Done</p>");
    put_handin("inner/mp5-s4.zip", "s4", "2030-01-01T10:00:00Z", "// 40");
    shell("tar -czf 'src/Student D_14_assignsubmission_file_all.tar.gz' inner && "
          "tar -czf download.tar.gz ./src");
    grade("--source=$s/download.tar.gz");
    expect_column("score", "11=10 12=20 13=30 14=40");
    shell("tar -cf - src/*_13_* | head -c 1024 > part.tar"); // between two files
    expect_refusal("--source=$s/part.tar", "cut short");
    expect_column("name", "11=Zoë Exemple 12=. B 13=Student C 14=Student D");
}

Test(downloads, gradescope_with_a_group_and_times) {
    extend_rubric("deadline: 2030-01-31T23:59-06:00\nlate: {percent_a_day: 10}\n");
    put("src/assignment_7_export/submission_1/mp5.cu", "// 100");
    put("src/assignment_7_export/submission_2/mp5.cu", "// 80");
    put("src/assignment_7_export/submission_metadata.yml",
        "---\nsubmission_1:\n  :submitters:\n  - :name: Student A\n    :sid: '001'\n"
        "    :email: a@example.edu\n  - :name: Student B\n    :sid: \n    :email: b@example.edu\n"
        "  :created_at: 2030-02-01 05:59:59.000000000 Z\n"
        "  :history:\n  - :submitters:\n    - :sid: '999'\n    :created_at: 2031-01-01 00:00:00 Z\n"
        "submission_2:\n  :submitters:\n  - :name: Student C\n    :sid: '003'\n"
        "  :created_at: 2030-02-01 06:00:00.000000000 Z\n"
        "submission_3:\n  :submitters:\n  - :name: Student D\n    :sid: '004'\n");
    grade("");
    expect_column("score", "001=100 003=72 004= b@example.edu=100");
    cr_expect_eq(calls(), 2);
    cr_expect_str_eq(shell("ls out/similarity/students | wc -l"), "2\n");
}

Test(downloads, mistakes_in_the_command_are_named) {
    expect_refusal("", "there is no such file or folder");
    shell("mkdir src");
    expect_refusal("", "holds no submissions");
    put_handin("one.zip", "s1", "2030-01-01T10:00:00Z", "// 10");
    expect_refusal("--source=$s/one.zip", "is one student's hand-in");
    put("src/s1.cu", "// 10");
    expect_refusal("--exercise='mp5 mp6'", "MP is one exercise");
    expect_refusal("--jobs=0", "JOBS is a number");
    expect_refusal("--isolation=none", "never graded without isolation");
    put("mine/grades.csv", "my own");
    expect_refusal("--out=$s/mine", "would be replaced");
    expect_refusal("--out=$s/src", "SRC must not be OUT");
    cr_expect_str_eq(shell("ls -A src"), "s1.cu\n");
    cr_expect_eq(calls(), 0);
    expect_text(grade("--out=$s/src/marks/mp5"), "the work of 1 student.");
}

Test(downloads, students_text_stays_text) {
    put("src/=1+cmd|' x'!A0.cu", "// 10");
    put("src/<img src=x onerror=alert(1)>.cu", "// 20\n</pre><script>alert(1)</script>\033[2J");
    put("src/$(touch made)`touch made`;\"\n\xff.cu", "// 30");
    put_handin("src/a.zip", "../../escaped", "2030-01-01T10:00:00Z", "// 40");
    const char *output = grade(""), *page = contents("out/report.html");
    cr_expect_eq(calls(), 4);
    expect_no_text(page, "<img");
    expect_no_text(page, "<script");
    expect_text(page, "&#60;script&#62;alert(1)");
    expect_no_text(shell("cat out/feedback/*"), "\033");
    expect_no_text(output, "\xff");
    expect_text(contents("out/grades.csv"), "\n'=1+cmd");
    expect_no_text(shell("cat out/*.csv"), "\n=");
    cr_expect_str_eq(shell("ls out/feedback | grep -cE '^[A-Za-z0-9_][-A-Za-z0-9_.]*$'"), "4\n");
    cr_expect_str_eq(shell("LC_ALL=C ls"), "calls\nout\nrubrics\nsrc\nwork\n");

    // The id comes back from the spreadsheet with its apostrophe.
    put("out/adjustments.csv", "id,points\n'=1+cmd|' x'!A0,5\n");
    expect_text(grade(""), "10 -> 15");
}
