#include "drawing.h"

int open_renderer(void **state) {
    enter_scratch_folder();
    renderer_prepare();
    Failure failure;
    *state = renderer_open(&failure);
    if (!*state)
        print_error("%s\n", failure.message);
    return *state == NULL;
}

int close_renderer(void **state) {
    renderer_close(*state);
    return 0;
}

Image draw_with(void **state, RenderOptions options, const char *text) {
    save_text("scene.rms", text);
    Library *library = library_new(false);
    Scene scene;
    Bytes log;
    Failure failure;
    Image image = {0};
    options.region = (Region){0, 0, options.width, options.height};
    const LangOptions lang = {
        .path = "scene.rms", .width = options.width, .height = options.height};
    if (!read_scene(library, lang, &scene, &log, &failure) ||
        !renderer_draw(*state, &scene, &options, &image, &(Stats){0}, &failure))
        fail_msg("%s", failure.message);
    free(log.data);
    scene_free(&scene);
    library_free(library);
    return image;
}
