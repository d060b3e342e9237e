// What an option does to the Options, whichever of its spellings was used.
#pragma once

#include "cli/options.h"

// Takes an option's value, and returns null, or what was expected instead.
typedef const char *Setter(Options *options, const char *value);

Setter set_input, set_header, add_include_folder, add_writable_folder, add_declaration, set_version,
    set_quality;
Setter set_size, set_width, set_height, set_alpha, set_depth, set_file_gamma, set_antialias,
    set_contrast;
Setter set_start_column, set_start_row, set_end_column, set_end_row;
Setter set_output, set_povray_output, set_output_enabled, set_output_type;
Setter set_clock, set_frames, set_only, set_shard, set_cyclic, set_initial_frame, set_final_frame,
    set_initial_clock, set_final_clock, set_subset_start, set_subset_end, set_frame_step;
Setter set_tolerance, set_stats, set_resume;
// For what rmrender cannot do: only "off" is accepted.
Setter require_off;

// POV-Ray's words for true and false, or a number.
bool setters_read_flag(const char *text, bool *flag);
