// Runs the cases in tests/language, and reads POV-Ray's stock includes.
//
// A case is "=== name", a scene, and then one of:
//   "---" and what it prints through F, V, C and S, with numbers rounded to four places;
//   "--- error" or "--- warning", and lines that the message must hold, in that order.
//
// Each runs three times with one library, as the frames of a sequence do, so that what is recorded
// or kept must give the same as what is parsed.
#include <glob.h>

#include "base/path.h"
#include "support.h"

static const char PRELUDE[] = "#version 3.7;\n"
                              "#macro S(A) #debug concat(A, \" \") #end\n"
                              "#macro F(A) S(concat(\"~\", str(A, 0, 4))) #end\n"
                              "#macro V(A) S(concat(\"~\", vstr(3, A, \",~\", 0, 4))) #end\n"
                              "#macro C(A) S(concat(\"~\", vstr(5, A, \",~\", 0, 4))) #end\n";

typedef struct {
    const char *scene, *kind, *expected;
} Case;

// Shortens the numbers that '~' marks, and makes each run of spaces one.
static void tidy(char *text) {
    char *out = text;
    for (char *next = text; *next;) {
        if (*next == '~') {
            char number[40];
            const int size =
                snprintf(number, sizeof number, "%.10g", strtod(next + 1, &next) + 0.0);
            out = mempcpy(out, number, (size_t)size);
        } else if (*next == ' ' || *next == '\n') {
            next += strspn(next, " \n");
            if (*next)
                *out++ = ' ';
        } else {
            *out++ = *next++;
        }
    }
    *out = 0;
}

static void assert_holds_lines(const char *message, const char *lines) {
    for (const char *rest = message; *lines; lines += strcspn(lines, "\n") + 1) {
        rest = memmem(rest, strlen(rest), lines, strcspn(lines, "\n"));
        if (!rest) {
            fail_msg("expected\n%sin\n%s", lines, message);
            return;
        }
    }
}

static void run_case(void **state) {
    const Case *test = *state;
    save_text("case.pov", test->scene);
    Library *library = library_new(true);
    const bool warns = strcmp(test->kind, " warning") == 0; // a library gives each warning once
    for (int round = 0; round < (warns ? 1 : 3); round++) {
        Scene scene;
        Bytes log;
        Failure failure;
        const LangOptions options = {
            .path = "case.pov", .header = "prelude.inc", .width = 64, .height = 48};
        const bool read = read_scene(library, options, &scene, &log, &failure);
        if (strcmp(test->kind, " error") == 0) {
            assert_false(read);
            assert_holds_lines(failure.message, test->expected);
        } else if (!read) {
            fail_msg("%s", failure.message);
        } else if (warns) {
            assert_holds_lines(log.data, test->expected);
        } else {
            tidy(log.data);
            tidy((char *)test->expected);
            assert_string_equal(log.data, test->expected);
        }
        free(log.data);
        scene_free(&scene);
    }
    library_free(library);
}

static void stock_includes_parse(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob("/usr/share/povray-3.7/include/*.inc", 0, NULL, &found), 0);
    Library *library = library_new(false);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char text[256]; // some of them assume these two
        snprintf(text, sizeof text,
                 "#version 3.7; #include \"colors.inc\" #include \"shapes.inc\" #include \"%s\"",
                 path_name(found.gl_pathv[i]));
        save_text("stock.pov", text);
        Scene scene;
        Bytes log;
        Failure failure;
        if (!read_scene(
                library,
                (LangOptions){.path = "stock.pov", .width = 64, .height = 48, .check_only = true},
                &scene, &log, &failure))
            fail_msg("%s", failure.message);
        free(log.data);
        scene_free(&scene);
    }
    library_free(library);
    globfree(&found);
}

typedef LIST(struct CMUnitTest) Tests;

static char *take_line(Arena *arena, const char **text) {
    const int length = (int)strcspn(*text, "\n");
    char *line = arena_format(arena, "%.*s", length, *text);
    *text += length + 1;
    return line;
}

static void add_cases(Tests *tests, Arena *arena, const char *text) {
    for (text = strstr(text, "\n=== "); text;) {
        text += strlen("\n=== ");
        const char *name = take_line(arena, &text), *dashes = strstr(text, "\n---");
        Case test = {.scene = arena_format(arena, "%.*s\n", (int)(dashes - text), text)};
        text = dashes + strlen("\n---");
        test.kind = take_line(arena, &text);
        const char *end = strstr(text, "\n=== ");
        test.expected =
            arena_format(arena, "%.*s", end ? (int)(end - text) + 1 : (int)strlen(text), text);
        LIST_PUSH(*tests,
                  (struct CMUnitTest){name, run_case, .initial_state = ARENA_COPY(arena, test)});
        text = end;
    }
}

int main(void) {
    Arena arena = {0};
    Tests tests = {0};
    glob_t found;
    if (glob("tests/language/*.txt", 0, NULL, &found) != 0)
        return 1;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Bytes text;
        if (!file_read(found.gl_pathv[i], 1 << 20, &text, &(Failure){0}))
            abort();
        add_cases(&tests, &arena, text.data);
        free(text.data);
    }
    globfree(&found);
    LIST_PUSH(tests, (struct CMUnitTest)cmocka_unit_test(stock_includes_parse));
    enter_scratch_folder();
    save_text("prelude.inc", PRELUDE);
    const int failed = _cmocka_run_group_tests("language", tests.items, tests.count, NULL, NULL);
    free(tests.items);
    arena_free(&arena);
    return failed;
}
