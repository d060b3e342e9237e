// One frame on its way from a scene file to a picture file. Its steps are declared in order. Each
// may run on another thread, and none but the last writes anything that the user sees.
#pragma once

#include "cli/journal.h"
#include "cli/outcome.h"
#include "cli/takes.h"

typedef struct {
    const Take *take;
    int frame;
    const char *output, *heightmap; // may be null
    bool is_journaled;

    Failure failure; // once its status is set, the later steps do nothing
    bool skipped;    // the picture is already there
    Bytes log;       // what the scene printed
    Scene scene;
    Digest fingerprint;
    Image image;
    Bytes file, heightmap_file;
    Check check; // if its golden is set
    Stats stats;
    Arena arena;
} Job;

void job_begin(Job *job, const Take *take, int frame, const Takes *takes);
// `lang` has what the take's own options lack: the hook for files that are on their way.
void job_read(Job *job, LangOptions lang, Library *library, Journal *journal, bool holds_log);
void job_draw(Job *job, Renderer *renderer, const RenderOptions *options);
void job_encode(Job *job, const CompareRules *rules);
void job_deliver(Job *job, Outcome *outcome);
void job_free(Job *job);

static inline bool job_wants_drawing(const Job *job) {
    return job->failure.status == STATUS_OK && !job->skipped && !job->take->lang.check_only;
}
