// 300,000 boxes.
#version 3.7;
#include "stage.inc"
Sun
#for (I, 1, 300000) box { 0, 0.06 Scattered() } #end
