// The atmosphere block: a sun, a sky, haze and clouds.
#pragma once

#include "lang/items.h"

const Atmosphere *daylight_read(Items *items);
// Makes it the scene's, in place of any earlier one.
void daylight_place(Interpreter *in, const Atmosphere *atmosphere, Position where);
