#include "support.h"

#include <pthread.h>
#include <unistd.h>

#include "base/path.h"

void enter_scratch_folder(void) {
    Arena arena = {0};
    char *name =
        (char *)path_join(&arena, getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp", "rmrender-XXXXXX");
    if (!mkdtemp(name) || chdir(name) != 0)
        abort();
    arena_free(&arena);
}

void save_text(const char *path, const char *text) {
    Failure failure;
    assert_true(file_write(path, (Bytes){(char *)text, strlen(text)}, &failure));
}

typedef struct {
    Library *library;
    LangOptions options;
    Scene *scene;
    Failure *failure;
    bool succeeded;
} Reading;

static void *read_now(void *argument) {
    Reading *reading = argument;
    reading->succeeded = lang_read(reading->library, &reading->options, reading->scene, &(Stats){0},
                                   reading->failure);
    return NULL;
}

bool read_scene(Library *library, LangOptions options, Scene *scene, Bytes *log, Failure *failure) {
    options.log = bytes_open(log);
    options.quality = 9;
    Reading reading = {library, options, scene, failure, false};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, LANG_STACK_SIZE);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, &attributes, read_now, &reading), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    bytes_close(options.log);
    return reading.succeeded;
}
