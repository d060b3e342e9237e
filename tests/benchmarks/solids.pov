// Forty cut solids with layered, bumpy textures, under a cloudy sky.
#version 3.7;
#include "stage.inc"
object { Sun }
sky_sphere { pigment { bozo turbulence 0.6 color_map { [0.5 rgb <0.2, 0.3, 0.9>] [1 rgb 1] } } }
#for (I, 1, 40)
  difference {
    superellipsoid { <0.3, 0.3> }
    cylinder { -2 * x, 2 * x, 0.5 + 0.2 * rand(R) }
    torus { 1, 0.3 }
    scale 0.8
    Scattered()
    texture { pigment { agate color_map { [0.6 rgbt 1] [1 rgb 0.1] } } normal { dents 0.6 scale 0.2 } }
  }
#end
