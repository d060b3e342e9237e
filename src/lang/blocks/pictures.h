// Reading the picture files that a scene names.
#pragma once

#include "lang/items.h"
#include "pattern/picture.h"

// What a picture is for, which decides its default gamma.
typedef enum { PICTURE_COLORS, PICTURE_DATA } PictureUse;

// Takes the file or the function that the block of an image_map or the like begins with, and all of
// the picture's modifiers that follow. It stops at anything else. `bump_size`, if not null, is set
// by that keyword. The picture lasts as long as the scene.
const Picture *picture_read(Items *items, PictureUse use, double *bump_size);

// A picture as its file or its function gives it. It lasts as long as the scene.
typedef struct {
    const ImageFile *file;
    Digest digest;
    double gamma; // that the scene gave, or GAMMA_NONE
    bool premultiplied;
} PictureSource;

// Takes the file or the function, with its `gamma` and `premultiplied`.
PictureSource picture_source_read(Items *items, size_t max_pixels);
