#include "cli/shared_flags.hpp"

namespace hiplab::cli {

void declare_common(Flags& flags, Options& options) {
    flags.add_switch("--json", options.json, "Print one JSON document");
    flags.add("--device", options.device, "ID", "cpu, hip:0, cuda:0... (default: the best found)");
    flags.add("--remote", options.remote, "[USER@]HOST", "Use the devices of another machine, through ssh");
    flags.add("--via", options.via, "'PREFIX'", "Start the runner behind a command, such as 'srun --gpus=1'");
    flags.add("--idle", options.idle, "SECONDS", "Give an idle allocation back after this long (default: 300)");
    flags.add("--gpu", options.gpu, "ID|FILE",
              "The GPU to estimate for: h100 (default), mi300x, mi250x, rx7900xtx");
    flags.add("--wavefront", options.wavefront, "32|64",
              "Lanes in a wavefront on the CPU engine (default: 32)");
    flags.add("--lessons", options.lesson_folders, "DIR", "Add a teacher's lessons");
}

void declare_lesson_launch(Flags& flags, Options& options) {
    flags.add("lesson", options.lesson, "ID", "One that `hiplab lessons` lists", Flags::Need::Required);
    declare_launch_settings(flags, options);
}

void declare_launch_settings(Flags& flags, Options& options) {
    flags.add("--variant", options.variant, "ID", "One of the lesson's kernels (default: its first)");
    flags.add("--kernel", options.kernel, "FILE.hip", "Your own kernel, in place of the lesson's first");
    flags.add("--size", options.size, "N|WxH",
              "Elements, a matrix's side, or the size to scale the picture to");
    flags.add("--block", options.block, "X[xY[xZ]]", "Threads in a block");
    flags.add("--grid", options.grid, "X[xY[xZ]]", "Blocks in the grid (default: enough for the size)");
    flags.add("--set", options.knobs, "KNOB=VALUE", "Set one of the variant's knobs");
    flags.add("--image", options.image, "FILE", "The picture, for a lesson that takes one");
    declare_timeout(flags, options);
}

void declare_timeout(Flags& flags, Options& options) {
    flags.add("--timeout", options.timeout, "SECONDS", "How long a kernel may run (default: 10)");
}

void declare_shuffle(Flags& flags, Options& options) {
    flags.add("--shuffle", options.shuffle, "SEED",
              "Run wavefronts and blocks in a mixed order on the CPU engine, so that races show");
}

}  // namespace hiplab::cli
