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

Image latest;

void draw_sized(void **state, int width, int height, const char *text) {
    free(latest.samples);
    latest = draw_with(state,
                       (RenderOptions){width, height, .depth = 16, .gamma = 1, .antialias = true,
                                       .alpha = true, .contrast = 0.3},
                       text);
}

void draw(void **state, const char *text) {
    draw_sized(state, SIDE, SIDE, text);
}

double channel_at(double x, double z, int channel) {
    const double column = (x + 5) / 10 * latest.width - 0.5,
                 row = (5 - z) / 10 * latest.height - 0.5;
    const int left = (int)column, top = (int)row;
    double rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = lerp(image_sample(&latest, left, top + i, channel),
                       image_sample(&latest, left + 1, top + i, channel), column - left);
    return lerp(rows[0], rows[1], row - top);
}

double at(double x, double z) {
    return channel_at(x, z, 0);
}

double red_area(void) {
    double sum = 0;
    for (int y = 0; y < latest.height; y++)
        for (int x = 0; x < latest.width; x++)
            sum += image_sample(&latest, x, y, 0) * image_sample(&latest, x, y, 3);
    return 100 * sum / latest.width / latest.height;
}
