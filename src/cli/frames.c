#include "cli/frames.h"

#include "base/path.h"

enum { MAX_DIGITS = 20 };

Animation animation_default(void) {
    return (Animation){.initial_frame = 1,
                       .final_frame = -1,
                       .final_clock = 1,
                       .subset_start = -1,
                       .subset_end = -1,
                       .step = 1,
                       .shard = 1,
                       .shards = 1};
}

static double subset_frame(const Animation *animation, double given, int otherwise) {
    if (given > 0 && given < 1)
        return animation->initial_frame +
               floor(given * (animation->final_frame - animation->initial_frame + 1));
    return given < 0 ? otherwise : floor(given);
}

bool animation_frames(const Animation *animation, FrameRange *range, Failure *failure) {
    *range = (FrameRange){0, 1, 1};
    if (animation_is_still(animation))
        return (animation->shards == 1 && animation->subset_end < 0 &&
                !animation->has_clock_range) ||
               fail(failure, STATUS_USAGE, "--only, --shard and a range of clocks need --frames");
    if (animation->final_frame < animation->initial_frame)
        return fail(failure, STATUS_USAGE, "the final frame, %d, is before the initial frame, %d",
                    animation->final_frame, animation->initial_frame);
    const double first =
        greater(subset_frame(animation, animation->subset_start, animation->initial_frame),
                animation->initial_frame);
    const double last =
        lesser(subset_frame(animation, animation->subset_end, animation->final_frame),
               animation->final_frame);
    if (first > last)
        return fail(failure, STATUS_USAGE, "none of the chosen frames is among frames %d to %d",
                    animation->initial_frame, animation->final_frame);

    // Shards are consecutive runs, since neighbouring frames have the most to share.
    const int64_t count = (int)(last - first) / animation->step + 1;
    const int from = (int)(count * (animation->shard - 1) / animation->shards),
              to = (int)(count * animation->shard / animation->shards);
    *range = (FrameRange){(int)first + from * animation->step, animation->step, to - from};
    return true;
}

FrameTime animation_time(const Animation *animation, int frame) {
    if (animation_is_still(animation))
        return (FrameTime){.clock = animation->clock, .clock_on = animation->has_clock};
    // A cycle has one more frame, which is not rendered because it would equal the first.
    const int final_frame = animation->final_frame + animation->cyclic;
    const double steps = greater(final_frame - animation->initial_frame, 1),
                 span = animation->final_clock - animation->initial_clock;
    return (FrameTime){.clock = animation->initial_clock +
                                span * (frame - animation->initial_frame) / steps,
                       .clock_on = 1,
                       .clock_delta = span / steps,
                       .initial_clock = animation->initial_clock,
                       .final_clock = animation->final_clock,
                       .frame_number = frame,
                       .initial_frame = animation->initial_frame,
                       .final_frame = final_frame};
}

const char *animation_name(const Animation *animation, Arena *arena, const char *pattern,
                           int frame) {
    if (animation_is_still(animation))
        return pattern;
    const char *name = "", *rest = pattern;
    bool numbered = false;
    for (const char *sign; (sign = strchr(rest, '%'));) {
        const size_t digits = strspn(sign + 1, "0123456789");
        name = arena_format(arena, "%s%.*s", name, (int)(sign - rest), rest);
        if (digits <= 2 && sign[1 + digits] == 'd') {
            name = arena_format(arena, "%s%0*d", name,
                                (int)lesser((double)strtol(sign + 1, NULL, 10), MAX_DIGITS), frame);
            rest = sign + digits + 2;
            numbered = true;
        } else {
            name = arena_format(arena, "%s%%", name);
            rest = sign + 1 + (sign[1] == '%');
        }
    }
    return numbered ? arena_format(arena, "%s%s", name, rest)
                    : animation_number(animation, arena, pattern, frame);
}

const char *animation_number(const Animation *animation, Arena *arena, const char *name,
                             int frame) {
    if (animation_is_still(animation))
        return name;
    return arena_format(arena, "%s%0*d%s", path_stem(arena, name),
                        snprintf(NULL, 0, "%d", animation->final_frame), frame,
                        path_extension(name));
}
