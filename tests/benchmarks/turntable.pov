// A mesh of 180,000 triangles, which the camera circles.
#version 3.7;
#include "stage.inc"
Sun
#declare N = 300;
mesh2 {
  vertex_vectors {
    (N + 1) * (N + 1)
    #for (I, 0, N) #for (J, 0, N)
      , <12 * I / N - 6, 1 + sin(I / 13) * cos(J / 17), 12 * J / N - 6>
    #end #end
  }
  face_indices {
    2 * N * N
    #for (I, 0, N - 1) #for (J, 0, N - 1)
      #declare K = I * (N + 1) + J;
      , <K, K + 1, K + N + 1>, <K + 1, K + N + 2, K + N + 1>
    #end #end
  }
  pigment { rgb <0.8, 0.4, 0.2> }
  finish { phong 0.5 }
}
