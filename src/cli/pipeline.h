// Runs all the frames of all the takes, with the steps of neighbouring frames overlapping:
//
//     reader thread -> the caller's thread, with OpenGL -> encoder threads -> deliverer thread
//
// Scenes are read one at a time and in order, so frames may pass state through files. Results are
// delivered in order too.
#pragma once

#include "cli/outcome.h"
#include "cli/takes.h"
#include "cli/watch.h"

// What a process keeps from one run of the pipeline to the next. A zeroed Studio is an empty one.
typedef struct {
    Renderer *renderer;
    Library *library;
    Watch watch; // gathers what the scenes read, under --watch
} Studio;

void pipeline_run(Studio *studio, const Takes *takes, const CompareRules *rules, Outcome *outcome);
void studio_free(Studio *studio);
