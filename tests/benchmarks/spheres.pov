// Half a million spheres, each from a macro call.
#version 3.7;
#include "stage.inc"
Sun
#for (I, 1, 500000) sphere { 0, 0.02 Scattered() } #end
