// For tests that render.
#pragma once

#include "render/render.h"
#include "support.h"

// cmocka's group fixtures: they make the Renderer that is each test's state.
int open_renderer(void **state);
int close_renderer(void **state);

// Renders the text as a .rms file. The caller frees the samples.
Image draw_with(void **state, RenderOptions options, const char *text);
