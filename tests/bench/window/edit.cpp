// From saving a change to Sobel until the window has the new picture and its verdict, beside hipcc's build of
// the exported program. The two take turns.
#include "base/os/files.hpp"
#include "bench/window/jobs.hpp"

namespace hiplab::test {

void measure_edit(const VirtualDisplay& display) {
    const TempFolder folder;
    const std::string original = read_bytes(data_folder() / "kernels/sobel/naive.hip"),
                      store = "out[here + x] =";
    const std::string file = folder.write("mine.hip", original);
    if (run_hiplab({"export", "sobel", folder / "program"}).status != 0)
        throw std::runtime_error("sobel cannot be exported");
    const Desktop desktop(display, {"--lesson", "sobel", "--kernel", file}, screen);
    await_text(desktop, "verdict", "Correct");

    std::vector<double> edits, builds;
    for (int edit = 0; edit < 7; ++edit) {
        await_rest(desktop);
        // No text comes twice, and the verdict changes each time.
        const bool is_wrong = edit % 2 == 0;
        std::string source = original;
        if (is_wrong) source.insert(source.find(store) + store.size(), " 255 -");
        source += fmt::format("// Edit {}\n", edit);
        const Stopwatch editing;
        write_file(file, source);
        await_text(desktop, "verdict", is_wrong ? "wrong" : "Correct");
        edits.push_back(editing.milliseconds());
        if (edit % 3 != 0) continue;

        await_rest(desktop);
        const Stopwatch building;
        const CommandResult make = run_command({"make", "-B", "-C", folder / "program", "amd", "GFX=gfx90a"});
        builds.push_back(building.milliseconds());
        if (!make.ending.succeeded()) throw std::runtime_error("hipcc cannot build it: " + make.errors);
    }
    print_head({"An edit to Sobel", "Median", "Range", "Against hipcc", "Target"});
    fmt::print("| From saving to the new picture, 7 edits | {} | {:.1f}× | 10× at least |\n",
               median_and_range(edits, 0, "ms"), median_of(builds) / median_of(edits));
    fmt::print("| `hipcc` builds the exported program, 3 times | {} | | |\n",
               median_and_range(builds, 0, "ms"));
}

}  // namespace hiplab::test
