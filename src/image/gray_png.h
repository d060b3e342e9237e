// Height maps as files.
#pragma once

#include "image/image.h"

// The image has one channel of 16 bits. The file says nothing of gamma, since it holds no light.
Bytes gray_png_encode(const Image *image);
