// A rough rock and a blob of 300 parts.
#version 3.7;
#include "functions.inc"
#include "stage.inc"
object { Sun }
isosurface {
  function { f_r(x, y, z) - 3 + 0.8 * f_noise3d(x, y, z) + 0.2 * f_noise3d(4 * x, 4 * y, 4 * z) }
  contained_by { sphere { 0, 3 } } max_gradient 3
  pigment { rgb 0.7 } translate <-4, 2.2, 0>
}
blob {
  threshold 0.6
  #for (I, 1, 300) sphere { 5 * <rand(R), rand(R), rand(R)>, 0.6, 1 } #end
  pigment { rgb <0.2, 0.5, 0.9> } translate <1, 0, -2>
}
