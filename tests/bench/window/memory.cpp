// The memory of the window and all that it has started, over 10,000 launches of the first lesson.
#include "base/os/files.hpp"
#include "base/text.hpp"
#include "bench/window/jobs.hpp"

namespace hiplab::test {
namespace {

constexpr int launches_in_all = 10'000, edits_in_all = 48;

// The number of the History's newest row.
int count_launches(const Desktop& desktop) {
    int newest = 0;
    for (const auto& [name, widget] : desktop.widgets()) {
        if (name.starts_with("launch ")) newest = std::max(newest, std::atoi(name.c_str() + name.find(' ')));
    }
    return newest;
}

// Drawing the History for each would take most of the time.
void launch_many(const Desktop& desktop) {
    desktop.click("Timings");
    desktop.xdotool({"key", "--delay", "10", "--repeat", "500", "F5"});
    await_rest(desktop);
    desktop.click("History");
    await_closely("the History", [&] { return count_launches(desktop) > 0; });
}

// A page of a library counts in full however many other programs use it, but once for all of hiplab's.
double shared_megabytes(const std::vector<pid_t>& processes) {
    std::map<std::string, double> resident;  // By file and offset.
    for (const pid_t process : processes) {
        const std::string maps = read_bytes(fmt::format("/proc/{}/smaps", process));
        std::string place;
        double kilobytes = 0;
        for (const std::string_view line : split(maps, '\n')) {
            const std::vector<std::string_view> words = split(line, ' ');
            if (words.size() > 4 && !words[0].ends_with(':'))
                place = fmt::format("{} {} {}", words[2], words[3], words[4]);
            if (line.starts_with("Rss:")) kilobytes = std::stod(std::string(line.substr(4)));
            if (!line.starts_with("Anonymous:")) continue;
            kilobytes -= std::stod(std::string(line.substr(10)));
            resident[place] = std::max(resident[place], kilobytes);
        }
    }
    double sum = 0;
    for (const auto& [place, kilobytes] : resident) sum += kilobytes * 1024 / 1e6;
    return sum;
}

void print_memory(const Desktop& desktop, int edits, const char* target) {
    await_rest(desktop);
    const std::vector<pid_t> processes = desktop.processes("");
    double own = 0;
    for (const pid_t process : processes) own += read_megabytes(process, "status", "RssAnon");
    const double shared = shared_megabytes(processes);
    fmt::print("| {} | {} | {:.0f} MB | {:.0f} MB | {:.0f} MB | {} |\n", count_launches(desktop), edits, own,
               shared, own + shared, target);
}

}  // namespace

void measure_memory(const VirtualDisplay& display) {
    const TempFolder folder;
    const std::string source = read_bytes(data_folder() / "kernels/threads/fill.hip");
    const std::string file = folder.write("mine.hip", source);
    const Desktop desktop(display, {"--lesson", "threads", "--kernel", file}, screen);
    await_text(desktop, "verdict", "Correct");
    desktop.click("History");
    print_head({"Launches", "Edits among them", "Private memory", "Libraries and shared", "In all", "Target"});
    print_memory(desktop, 0, "400 MB at most");

    for (int edits = 0, half = 1; half <= 2; ++half) {
        while (edits < half * edits_in_all / 2) {
            const int before = count_launches(desktop);
            write_file(file, source + fmt::format("// Edit {}\n", ++edits));
            await_closely("the edit's launch", [&] { return count_launches(desktop) > before; });
        }
        while (count_launches(desktop) < half * launches_in_all / 2) launch_many(desktop);
        print_memory(desktop, edits, half == 1 ? "400 MB at most" : "No more than above");
    }
}

}  // namespace hiplab::test
