#include "golden/check.h"

#include <unistd.h>

#include "base/color.h"
#include "base/path.h"

bool check_read_picture(Image *image, const char *path, bool header_only, Failure *failure) {
    return image_read_png(image, path, header_only, failure);
}

static void say(Check *check, const char *line) {
    check->message =
        arena_format(&check->arena, "%s%s\n", check->message ? check->message : "", line);
}

void check_set_error(Check *check, Status status, const char *message) {
    check->status = status;
    const int size = (int)strlen(message);
    check->outcome = CHECK_ERROR;
    say(check,
        arena_format(&check->arena, "%.*s", size - (size && message[size - 1] == '\n'), message));
}

static bool same_size(const Image *a, const Image *b) {
    return a->width == b->width && a->height == b->height;
}

static void compare(Check *check, const Image *golden, const Image *picture,
                    const CompareRules *rules) {
    Arena *arena = &check->arena;
    check->outcome = CHECK_DIFFERS;
    if (!same_size(golden, picture)) {
        say(check, arena_format(arena, "the golden is %d x %d, and the picture is %d x %d",
                                golden->width, golden->height, picture->width, picture->height));
        return;
    }
    const Comparison result = compare_images(golden, picture, rules);
    if (result.passed) {
        check->outcome = CHECK_PASSED;
        return;
    }
    say(check, arena_format(arena, "%zu pixels differ, by up to %.3g of 255; worst at x %d, y %d",
                            result.pixels, result.largest, result.x, result.y));
    if (!rules->exact)
        say(check, arena_format(arena, "spot %.2f, tint %.2f, level %.2f; the tolerance is %g",
                                result.spot, result.tint, result.level, rules->tolerance));
    const Image map = compare_heat_map(golden, picture, rules, &result);
    check->heat_map_file = image_encode(&map, (ImageFormat){IMAGE_PNG, false, GAMMA_SRGB});
    free(map.samples);
}

void check_judge(Check *check, const Image *picture, const CompareRules *rules) {
    Image golden;
    Failure failure;
    if (rules->mask && !same_size(rules->mask, picture)) {
        check_set_error(
            check, STATUS_USAGE,
            arena_format(&check->arena, "the mask is %d x %d, and the picture is %d x %d",
                         rules->mask->width, rules->mask->height, picture->width, picture->height));
    } else if (access(check->golden, F_OK) != 0) {
        check->outcome = CHECK_MISSING;
        say(check, arena_format(&check->arena, "there is no golden at %s", check->golden));
    } else if (check_read_picture(&golden, check->golden, false, &failure)) {
        compare(check, &golden, picture, rules);
        free(golden.samples);
    } else {
        check_set_error(check, failure.status, failure.message);
    }
}

// As one word of a POSIX shell, whatever it holds.
static const char *shell_word(Arena *arena, const char *text) {
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
    const char *word = text[0] == '-' ? "./" : "";
    if (text[strspn(text, PLAIN)] == 0)
        return arena_format(arena, "%s%s", word, text);
    for (size_t length; text[length = strcspn(text, "'")]; text += length + 1)
        word = arena_format(arena, "%s%.*s'\\''", word, (int)length, text);
    return arena_format(arena, "'%s%s'", word, text);
}

static bool settle(Check *check, bool update, Failure *failure) {
    const Bytes file = check->picture_file;
    Arena *arena = &check->arena;
    const char *stem = path_stem(arena, check->picture ? check->picture : check->golden);
    const char *picture = arena_format(arena, "%s.new.png", stem),
               *heat_map = arena_format(arena, "%s.diff.png", stem);
    if (check->outcome == CHECK_ERROR)
        return true;
    if (update && check_failed(check)) {
        if (!file_write(check->golden, file, failure))
            return false;
        check->outcome = CHECK_UPDATED;
        check->message = NULL;
    }
    unlink(heat_map);
    if (!check_failed(check)) {
        if (!check->picture)
            unlink(picture);
        return true;
    }
    if (!check->picture) {
        if (!file_write(picture, file, failure))
            return false;
        check->picture = picture;
    }
    say(check, arena_format(arena, "new picture: %s", check->picture));
    if (check->heat_map_file.data) {
        if (!file_write(heat_map, check->heat_map_file, failure))
            return false;
        check->heat_map = heat_map;
        say(check, arena_format(arena, "heat map:    %s", heat_map));
    }
    check->status = STATUS_DIFFERENT;
    say(check, arena_format(arena, "to accept:   cp %s %s", shell_word(arena, check->picture),
                            shell_word(arena, check->golden)));
    return true;
}

static void drop_files(Check *check) {
    free(check->heat_map_file.data);
    free(check->picture_file.data);
    check->heat_map_file = check->picture_file = (Bytes){0};
}

bool check_settle(Check *check, bool update, Failure *failure) {
    const bool settled = settle(check, update, failure);
    drop_files(check);
    return settled;
}

void check_print(const Check *check, FILE *stream) {
    static const char *const WORDS[] = {[CHECK_PASSED] = "ok",
                                        [CHECK_UPDATED] = "updated",
                                        [CHECK_DIFFERS] = "FAIL",
                                        [CHECK_MISSING] = "FAIL",
                                        [CHECK_ERROR] = "ERROR"};
    fprintf(stream, "%-7s ", WORDS[check->outcome]);
    text_print_plain(stream, check->name, strlen(check->name));
    fputc('\n', stream);
    for (const char *line = check->message; line && *line; line += strcspn(line, "\n") + 1) {
        fputs("        ", stream);
        text_print_plain(stream, line, strcspn(line, "\n") + 1);
    }
}

void check_free(Check *check) {
    drop_files(check);
    arena_free(&check->arena);
}
