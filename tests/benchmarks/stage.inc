// What every benchmark starts from.

global_settings { assumed_gamma 1 }
camera {
  location vrotate(<0, 9, -18>, 300 * clock * y)
  right x * image_width / image_height
  angle 50
  look_at 0
}
plane { y, 0 pigment { checker rgb 0.8, rgb 0.4 } }

#declare R = seed(1);
#declare Sun = light_source { <20, 30, -25> rgb 1 }

// Modifiers that put an object somewhere above the floor.
#macro Scattered()
  rotate 360 * <rand(R), rand(R), 0>
  translate <16 * rand(R) - 8, 4 * rand(R), 16 * rand(R) - 8>
  pigment { rgb <rand(R), rand(R), 0.5> }
#end

#macro Toys()
  #for (I, 1, 40)
    object {
      #if (mod(I, 2)) sphere { 0, 0.6 } #else torus { 0.6, 0.2 } #end
      Scattered()
      finish { phong 1 }
    }
  #end
#end
