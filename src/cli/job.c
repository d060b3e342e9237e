#include "cli/job.h"

#include <errno.h>

#include "base/path.h"
#include "cli/heightmap.h"

void job_begin(Job *job, const Take *take, int frame, const Takes *takes) {
    *job = (Job){.take = take, .frame = frame};
    job->output = take_name(take, take->output, frame, &job->arena);
    job->heightmap = take_name(take, take->heightmap, frame, &job->arena);
    job->is_journaled =
        take->output.rule > NAMING_FIXED &&
        (takes->frame_count > 1 || !animation_is_still(&take->animation) || take->options->resume);
    if (take->golden.rule == NAMING_NONE)
        return;
    Arena *arena = &job->check.arena;
    job->check.golden = arena_format(arena, "%s", take_name(take, take->golden, frame, arena));
    job->check.name = animation_is_still(&take->animation)
                          ? arena_format(arena, "%s", take->lang.path)
                          : arena_format(arena, "%s, frame %d", take->lang.path, frame);
}

static Digest fingerprint_of(const Job *job) {
    const RenderOptions *render = &job->take->render;
    const double facts[] = {render->depth,    render->gamma, render->antialias,
                            render->contrast, render->alpha, job->take->format.type};
    return digest_text(DIGEST_ADD(DIGEST_ADD(job->scene.fingerprint, render->region), facts),
                       VERSION);
}

static void protect(Job *job, const char *target, const char *path, const char *what) {
    if (target && path && (strcmp(target, path) == 0 || path_same_file(target, path)))
        fail(&job->failure, STATUS_USAGE, "writing '%s' would overwrite %s", target, what);
}

static void protect_inputs(Job *job) {
    const GoldenChoice *golden = &job->take->options->golden;
    const char *output = job->take->output.rule > NAMING_FIXED ? job->output : NULL;
    const char *heightmap = job->take->heightmap.rule > NAMING_FIXED ? job->heightmap : NULL;
    protect(job, output, job->check.golden, "the golden; to do that, use --update");
    protect(job, heightmap, job->check.golden, "the golden");
    protect(job, heightmap, output, "the picture");
    protect(job, output, golden->mask, "the mask");
    protect(job, heightmap, golden->mask, "the mask");
    const char *const targets[] = {output, heightmap, golden->update ? job->check.golden : NULL};
    for (size_t i = 0; i < job->scene.inputs.count; i++) {
        const SceneInput *input = job->scene.inputs.items[i];
        for (size_t k = 0; k < COUNT_OF(targets) && input->is_read; k++)
            protect(job, targets[k], input->path, "a file that the scene reads");
    }
}

static void make_heightmap(Job *job, FILE *log) {
    const double start = stats_now();
    Heightmap heightmap;
    if (!heightmap_make(&heightmap, &job->scene)) {
        fail(&job->failure, STATUS_SCENE, "'%s' places no terrain or height_field to export",
             job->take->lang.path);
        return;
    }
    job->heightmap_file = heightmap.file;
    if (heightmap.is_stretched)
        fprintf(log,
                "rmrender: warning: the land goes beyond its size, so 0 to 65535 in '%s' is y = "
                "%.9g to %.9g\n",
                job->heightmap, heightmap.span.low, heightmap.span.high);
    stats_charge(&job->stats, STAGE_encode, start);
}

void job_read(Job *job, LangOptions lang, Library *library, Journal *journal, bool holds_log) {
    const Take *take = job->take;
    if (take->failure) {
        job->failure = *take->failure;
        return;
    }
    lang.time = animation_time(&take->animation, job->frame);
    lang.output_folder =
        take->output.rule > NAMING_FIXED ? path_folder(&job->arena, job->output) : NULL;
    lang.log = holds_log ? bytes_open(&job->log) : stderr;
    const bool read = lang_read(library, &lang, &job->scene, &job->stats, &job->failure);
    if (read)
        protect_inputs(job);
    if (job->heightmap && job->failure.status == STATUS_OK)
        make_heightmap(job, lang.log);
    if (holds_log)
        bytes_close(lang.log);
    if (!read)
        return;
    job->fingerprint = fingerprint_of(job);
    job->skipped = take->options->resume && job->is_journaled &&
                   journal_has(journal, job->output, job->fingerprint);
}

void job_draw(Job *job, Renderer *renderer, const RenderOptions *options) {
    renderer_draw(renderer, &job->scene, options, &job->image, &job->stats, &job->failure);
}

void job_encode(Job *job, const CompareRules *rules) {
    if (!job_wants_drawing(job))
        return;
    double since = stats_now();
    ImageFormat format = job->take->format;
    if (job->output) {
        job->file = image_encode(&job->image, format);
        since = stats_charge(&job->stats, STAGE_encode, since);
    }
    if (job->check.golden) {
        check_judge(&job->check, &job->image, rules);
        format.type = IMAGE_PNG;
        if (check_failed(&job->check))
            job->check.picture_file = image_encode(&job->image, format);
        stats_charge(&job->stats, STAGE_compare, since);
    }
    free(job->image.samples);
    job->image.samples = NULL;
}

static bool write_picture(Job *job) {
    const double start = stats_now();
    bool written;
    if (take_streams(job->take))
        written = (fwrite(job->file.data, 1, job->file.size, stdout) == job->file.size &&
                   fflush(stdout) == 0) ||
                  fail(&job->failure, STATUS_FILE, "cannot write to standard output: %s",
                       strerror(errno));
    else
        written = file_write(job->output, job->file, &job->failure) &&
                  (!job->is_journaled ||
                   journal_add(job->output, job->fingerprint, job->file, &job->failure));
    stats_charge(&job->stats, STAGE_write, start);
    return written;
}

void job_deliver(Job *job, Outcome *outcome) {
    outcome_log(outcome, job->log);
    if (job->heightmap && job->failure.status == STATUS_OK) {
        const double start = stats_now();
        file_write(job->heightmap, job->heightmap_file, &job->failure);
        stats_charge(&job->stats, STAGE_write, start);
    }
    if (job_wants_drawing(job) && (!job->output || write_picture(job)))
        job->stats.counts[COUNTER_frames_rendered]++;
    job->stats.counts[COUNTER_frames_skipped] += job->skipped;
    stats_add(&outcome->stats, &job->stats);

    if (job->check.golden) {
        for (Stage stage = 0; stage < STAGE_COUNT; stage++)
            job->check.seconds += job->stats.seconds[stage];
        outcome_check(outcome, &job->check, &job->failure);
    } else if (job->failure.status != STATUS_OK) {
        outcome_fail(outcome, &job->failure);
        if (!animation_is_still(&job->take->animation) && job->failure.status == STATUS_SCENE)
            fprintf(stderr, "rmrender: note: in frame %d of %s\n", job->frame,
                    job->take->lang.path);
        return;
    }
    const char *other = job->heightmap ? job->heightmap : job->take->lang.path;
    progress_step(&outcome->progress, job->take->output.rule > NAMING_FIXED ? job->output : other,
                  job->skipped);
}

void job_free(Job *job) {
    scene_free(&job->scene);
    free(job->log.data);
    free(job->image.samples);
    free(job->file.data);
    free(job->heightmap_file.data);
    check_free(&job->check);
    arena_free(&job->arena);
}
