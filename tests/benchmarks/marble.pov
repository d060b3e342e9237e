// Turbulent marble in every pixel.
#version 3.7;
#include "stage.inc"
object { Sun }
plane { y, 0.01 pigment { marble turbulence 1 color_map { [0 rgb 0.2] [1 rgb 1] } } }
