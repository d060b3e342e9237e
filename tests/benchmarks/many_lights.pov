// Forty shapes in a ring of thirty lights.
#version 3.7;
#include "stage.inc"
#for (I, 1, 30) light_source { vrotate(<9, 6, 0>, 12 * I * y) rgb 0.06 } #end
Toys()
