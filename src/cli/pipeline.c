#include "cli/pipeline.h"

#include <pthread.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/job.h"

enum {
    MAX_ENCODERS = 16,
    RING = MAX_ENCODERS + 3,
    READ_AHEAD = 2, // scenes that may be in memory: one being drawn, and the next
};

// Jobs are numbered in order, and job n lives in ring[n % RING]. Each counter says how many have
// passed a step. The lock guards the counters, `encoded`, and the three flags at the end.
typedef struct {
    Studio *studio;
    const Takes *takes;
    const CompareRules *rules;
    Outcome *outcome;
    size_t encoders;

    Job ring[RING];
    bool encoded[RING];
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t read, drawn, claimed, delivered;
    bool has_read_all;
    const Take *abandoned; // one of its frames has failed, and so would the rest
    bool stopped;          // there is no OpenGL
} Pipeline;

// Blocks until the condition holds, and leaves the lock held.
#define LOCK_WHEN(pipeline, condition)                         \
    for (pthread_mutex_lock(&(pipeline)->lock); !(condition);) \
    pthread_cond_wait(&(pipeline)->changed, &(pipeline)->lock)

static void unlock(Pipeline *pipeline) {
    pthread_cond_broadcast(&pipeline->changed);
    pthread_mutex_unlock(&pipeline->lock);
}

static void advance(Pipeline *pipeline, size_t *counter) {
    pthread_mutex_lock(&pipeline->lock);
    ++*counter;
    unlock(pipeline);
}

// Waits until job `number` has passed a step. False if there is no such job.
static bool await_job(Pipeline *pipeline, const size_t *counter, size_t number) {
    LOCK_WHEN(pipeline, *counter > number || (pipeline->has_read_all && number >= pipeline->read));
    const bool exists = *counter > number;
    pthread_mutex_unlock(&pipeline->lock);
    return exists;
}

static bool is_on_its_way(const Pipeline *pipeline, const char *name) {
    for (size_t n = pipeline->delivered; n < pipeline->read; n++) {
        const Job *job = &pipeline->ring[n % RING];
        const char *const outputs[] = {job->output, job->heightmap};
        for (size_t i = 0; i < COUNT_OF(outputs); i++)
            if (outputs[i] && strcmp(path_name(outputs[i]), path_name(name)) == 0)
                return true;
    }
    return false;
}

// A scene may use the picture or the height map of an earlier frame.
static void await_file(void *context, const char *name) {
    Pipeline *pipeline = context;
    LOCK_WHEN(pipeline, !is_on_its_way(pipeline, name));
    pthread_mutex_unlock(&pipeline->lock);
}

static void watch_inputs(Watch *watch, const Scene *scene) {
    for (size_t i = 0; i < scene->inputs.count; i++)
        if (!scene->inputs.items[i]->written)
            watch_add(watch, scene->inputs.items[i]->path, scene->inputs.items[i]->stamp);
}

// False if the take's later frames are not wanted.
static bool read_frame(Pipeline *pipeline, const Take *take, int frame, Journal *journal) {
    LOCK_WHEN(pipeline, pipeline->read - pipeline->drawn < READ_AHEAD &&
                            pipeline->read - pipeline->delivered < pipeline->encoders + 3);
    const bool wanted = !pipeline->stopped && pipeline->abandoned != take;
    pthread_mutex_unlock(&pipeline->lock);
    if (!wanted)
        return false;

    Job *job = &pipeline->ring[pipeline->read % RING];
    job_begin(job, take, frame, pipeline->takes);
    LangOptions lang = take->lang;
    lang.await_file = await_file;
    lang.context = pipeline;
    job_read(job, lang, pipeline->studio->library, journal, pipeline->takes->frame_count > 1);
    if (take->options->watch)
        watch_inputs(&pipeline->studio->watch, &job->scene);
    const bool succeeded = job->failure.status == STATUS_OK;
    advance(pipeline, &pipeline->read);
    return succeeded;
}

static void *read_all(void *argument) {
    Pipeline *pipeline = argument;
    Studio *studio = pipeline->studio;
    const bool watches = pipeline->outcome->options->watch;
    if (!studio->library)
        studio->library = library_new(watches || pipeline->takes->frame_count > 1);
    Journal journal = {0};
    for (size_t i = 0; i < pipeline->takes->list.count; i++) {
        const Take *take = &pipeline->takes->list.items[i];
        for (int k = 0; k < take->frames.count; k++)
            if (!read_frame(pipeline, take, take->frames.first + k * take->frames.step, &journal))
                break;
    }
    journal_free(&journal);
    if (!watches) { // its tokens can be larger than all else, and drawing needs the room
        library_free(studio->library);
        studio->library = NULL;
    }
    pthread_mutex_lock(&pipeline->lock);
    pipeline->has_read_all = true;
    unlock(pipeline);
    return NULL;
}

// Of the job after the one that is being drawn.
static const Scene *next_scene(void *context) {
    Pipeline *pipeline = context;
    pthread_mutex_lock(&pipeline->lock);
    const Job *job = &pipeline->ring[pipeline->drawn % RING],
              *next = &pipeline->ring[(pipeline->drawn + 1) % RING];
    const bool follows =
        pipeline->read > pipeline->drawn + 1 && next->take == job->take && job_wants_drawing(next);
    pthread_mutex_unlock(&pipeline->lock);
    return follows ? &next->scene : NULL;
}

// OpenGL starts while the first scene is being read. That it cannot start matters only to a frame
// that needs it, so that an error in the scene is still the first thing that the user hears of.
static void draw_all(Pipeline *pipeline, Stats *stats) {
    Studio *studio = pipeline->studio;
    const Options *options = pipeline->outcome->options;
    Failure no_renderer = {0};
    if (!studio->renderer && !options->lang.check_only) {
        const double start = stats_now();
        studio->renderer = renderer_open(&no_renderer);
        const Take *first = pipeline->takes->list.items;
        if (studio->renderer && pipeline->takes->list.count > 0 && !first->failure)
            renderer_expect(studio->renderer, &first->render);
        stats_charge(stats, STAGE_context, start);
    }
    for (size_t n = 0; await_job(pipeline, &pipeline->read, n); n++) {
        Job *job = &pipeline->ring[n % RING];
        RenderOptions render = job->take->render;
        render.more_frames = options->watch || job->take->frames.count > 1;
        render.next_scene = next_scene;
        render.context = pipeline;
        if (job_wants_drawing(job) && studio->renderer)
            job_draw(job, studio->renderer, &render);
        else if (job_wants_drawing(job))
            job->failure = no_renderer;
        scene_free(&job->scene);
        advance(pipeline, &pipeline->drawn);
    }
}

static void *encode_some(void *argument) {
    Pipeline *pipeline = argument;
    for (;;) {
        pthread_mutex_lock(&pipeline->lock);
        const size_t n = pipeline->claimed++;
        pthread_mutex_unlock(&pipeline->lock);
        if (!await_job(pipeline, &pipeline->drawn, n))
            return NULL;
        job_encode(&pipeline->ring[n % RING], pipeline->rules);
        pthread_mutex_lock(&pipeline->lock);
        pipeline->encoded[n % RING] = true;
        unlock(pipeline);
    }
}

// This is the only thread that writes pictures, and the only one that a Ctrl-C reaches.
static void *deliver_all(void *argument) {
    Pipeline *pipeline = argument;
    file_hold_signals(false);
    for (size_t n = 0; await_job(pipeline, &pipeline->drawn, n); n++) {
        LOCK_WHEN(pipeline, pipeline->encoded[n % RING]);
        pthread_mutex_unlock(&pipeline->lock);
        Job *job = &pipeline->ring[n % RING];
        const bool wanted = !pipeline->stopped && pipeline->abandoned != job->take;
        if (wanted)
            job_deliver(job, pipeline->outcome);

        pthread_mutex_lock(&pipeline->lock);
        if (wanted && job->failure.status != STATUS_OK) {
            pipeline->abandoned = job->take;
            pipeline->stopped = job->failure.status == STATUS_OPENGL && !pipeline->studio->renderer;
        }
        job_free(job);
        pipeline->encoded[n % RING] = false;
        pipeline->delivered++;
        unlock(pipeline);
    }
    return NULL;
}

static pthread_t start_thread(void *(*run)(void *), Pipeline *pipeline, size_t stack_size) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, run, pipeline) != 0)
        memory_exhausted();
    pthread_attr_destroy(&attributes);
    return thread;
}

void pipeline_run(Studio *studio, const Takes *takes, const CompareRules *rules, Outcome *outcome) {
    enum { SMALL_STACK = 1024 * 1024 };
    Pipeline *pipeline = memory_new(1, sizeof *pipeline);
    pipeline->studio = studio;
    pipeline->takes = takes;
    pipeline->rules = rules;
    pipeline->outcome = outcome;
    pipeline->encoders = (size_t)clamp(
        lesser((double)sysconf(_SC_NPROCESSORS_ONLN), (double)takes->frame_count), 1, MAX_ENCODERS);
    pthread_mutex_init(&pipeline->lock, NULL);
    pthread_cond_init(&pipeline->changed, NULL);

    const bool held = file_hold_signals(true);
    pthread_t threads[MAX_ENCODERS + 2];
    size_t count = 0;
    threads[count++] = start_thread(read_all, pipeline, LANG_STACK_SIZE);
    threads[count++] = start_thread(deliver_all, pipeline, SMALL_STACK);
    while (count < 2 + pipeline->encoders)
        threads[count++] = start_thread(encode_some, pipeline, SMALL_STACK);
    Stats stats = {0};
    draw_all(pipeline, &stats);
    while (count > 0)
        pthread_join(threads[--count], NULL);
    file_hold_signals(held);

    stats_add(&outcome->stats, &stats);
    pthread_cond_destroy(&pipeline->changed);
    pthread_mutex_destroy(&pipeline->lock);
    free(pipeline);
}

void studio_free(Studio *studio) {
    if (studio->renderer)
        renderer_close(studio->renderer);
    if (studio->library)
        library_free(studio->library);
    watch_free(&studio->watch);
}
