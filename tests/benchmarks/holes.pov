// A plate with 2,000 holes.
#version 3.7;
#include "stage.inc"
object { Sun }
difference {
  box { <-8, 1, -6.4>, <8, 1.3, 6.4> }
  #for (I, 0, 1999)
    cylinder { 0, 2 * y, 0.11 translate 0.32 * <mod(I, 50) - 24.5, 0, div(I, 50) - 19.5> }
  #end
  pigment { rgb <0.9, 0.6, 0.2> }
}
