// hiplab export
#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/settings.hpp"
#include "lab/export/standalone.hpp"

namespace hiplab::cli {

ExitStatus export_lesson(const Options& options) {
    const std::filesystem::path folder = options.output.value_or("");
    if (folder.empty()) throw InputError("name a folder for the program, such as my-program.");
    const std::vector<std::filesystem::path> files =
        lab::export_program(make_request(options, read_lesson(options)), folder);
    if (options.json) {
        print_created_json(files);
        return AllWell;
    }
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const std::filesystem::path& file : files) names.push_back(file.filename());
    fmt::print("The program is in {}: {}.\nRun `make help` there to see how to build, run and profile it.\n",
               folder.string(), join(names, ", "));
    return AllWell;
}

}  // namespace hiplab::cli
