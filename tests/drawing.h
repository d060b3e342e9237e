// For tests that render.
#pragma once

#include "render/render.h"
#include "support.h"

// cmocka's group fixtures: they make the Renderer that is each test's state.
int open_renderer(void **state);
int close_renderer(void **state);

// Renders the text as a .rms file. The caller frees the samples.
Image draw_with(void **state, RenderOptions options, const char *text);

enum { SIDE = 200 };

// Looks down on the square from -5 to 5, with x to the right and z up the picture.
#define FROM_ABOVE "camera { orthographic location 20 * y right 10 * x up 10 * z direction -y }"
#define MATTE "#default { pigment { rgb 1 } finish { ambient 0 diffuse 1 } }"
#define GLOWING "#default { pigment { rgb 1 } finish { ambient 1 diffuse 0 } }"

// These draw in 16-bit linear light, and the rest read the latest picture.
extern Image latest;
void draw_sized(void **state, int width, int height, const char *text);
void draw(void **state, const char *text);

// Of the point (x, z) as seen from above, between the four nearest pixels.
double channel_at(double x, double z, int channel);
double at(double x, double z);
// The red channel's integral over that same square.
double red_area(void);
