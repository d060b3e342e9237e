// Which frames there are, what time each one is, and what it is called.
#pragma once

#include "lang/lang.h"

typedef struct {
    int initial_frame, final_frame; // a negative final frame means a still
    double initial_clock, final_clock;
    bool cyclic;
    double subset_start,
        subset_end; // frames, or fractions of the whole if below 1; negative for none
    int step;
    int shard, shards; // counted from 1
    double clock;      // of a still
    bool has_clock, has_clock_range;
} Animation;

// The frames to render: `count` of them, from `first`, `step` apart.
typedef struct {
    int first, step, count;
} FrameRange;

Animation animation_default(void);

static inline bool animation_is_still(const Animation *animation) {
    return animation->final_frame < 0;
}

// A still is one frame, number 0. A shard may have none.
bool animation_frames(const Animation *animation, FrameRange *range, Failure *failure);
FrameTime animation_time(const Animation *animation, int frame);

// Puts the frame's number in place of %d or %04d, or else before the extension, as POV-Ray does.
// Nothing else in the name is special, but for %% in a name that has such a place.
const char *animation_name(const Animation *animation, Arena *arena, const char *pattern,
                           int frame);
// Just the latter.
const char *animation_number(const Animation *animation, Arena *arena, const char *name, int frame);
