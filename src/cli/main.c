#include <pthread.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "cli/options.h"

static const char VERSION[] = "0.1.0";

typedef struct {
    const LangOptions *options;
    Stats *stats;
    Scene scene;
    Failure failure;
    bool succeeded;
} Reading;

static void *read_scene(void *argument) {
    Reading *reading = argument;
    const double start = stats_now();
    reading->succeeded = lang_read(reading->options, &reading->scene, &reading->failure);
    stats_charge(reading->stats, STAGE_PARSE, start);
    return NULL;
}

// The scene is read on a thread of its own, for its deep stack, and so that OpenGL starts
// meanwhile.
static bool start_reading(pthread_t *thread, Reading *reading, Failure *failure) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, LANG_STACK_SIZE);
    const int error = pthread_create(thread, &attributes, read_scene, reading);
    pthread_attr_destroy(&attributes);
    return !error || fail(failure, STATUS_SCENE, "cannot start a thread: %s", strerror(error));
}

static bool draw(Renderer *renderer, const Scene *scene, const Options *options, Stats *stats,
                 Failure *failure) {
    Image image;
    bool drawn = renderer_draw(renderer, scene, &options->render, &image,
                               options->stats ? stats : NULL, failure);
    const double start = stats_now();
    drawn = drawn && image_write_png(&image, options->render.alpha, options->output, failure);
    stats_charge(stats, STAGE_WRITE, start);
    free(image.samples);
    return drawn;
}

static bool run(const Options *options, Failure *failure) {
    const double start = stats_now();
    Stats stats = {0};
    Reading reading = {.options = &options->lang, .stats = &stats};
    pthread_t thread;
    renderer_prepare();
    if (!start_reading(&thread, &reading, failure))
        return false;
    Renderer *renderer = NULL;
    if (!options->lang.check_only) {
        renderer = renderer_open(failure);
        stats_charge(&stats, STAGE_CONTEXT, start);
    }
    pthread_join(thread, NULL);

    bool succeeded = reading.succeeded;
    if (!succeeded)
        *failure = reading.failure;
    else if (!options->lang.check_only)
        succeeded = renderer && draw(renderer, &reading.scene, options, &stats, failure);
    if (succeeded && options->stats) {
        stats_print(&stats, start, stderr);
        if (renderer)
            fprintf(stderr, "device: %s\n", renderer_device(renderer));
    }
    if (renderer)
        renderer_close(renderer);
    scene_free(&reading.scene);
    return succeeded;
}

// A software renderer touches hundreds of fresh megabytes, and in 4 KiB pages the faults take a
// fifth of a run. glibc will ask for huge pages, for the driver's memory too, but only if told so
// before the program starts. If this fails, the run is just slower.
static void restart_with_huge_pages(char **arguments) {
    const char *program = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    if (program && !getenv("GLIBC_TUNABLES") &&
        setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1", 1) == 0)
        execv(program, arguments);
}

int main(int count, char **arguments) {
    restart_with_huge_pages(arguments);
    Options options;
    Failure failure;
    bool succeeded = options_read(&options, count, arguments, &failure);
    if (succeeded && options.help)
        options_print_help(stdout);
    else if (succeeded && options.version)
        printf("rmrender %s\n", VERSION);
    else if (succeeded)
        succeeded = run(&options, &failure);
    options_free(&options);
    if (succeeded)
        return STATUS_OK;
    fprintf(stderr, failure.located ? "%s" : "rmrender: error: %s\n", failure.message);
    return (int)failure.status;
}
