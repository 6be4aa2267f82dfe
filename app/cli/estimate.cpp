// hiplab estimate
#include "cli/commands.hpp"
#include "cli/inspecting.hpp"
#include "cli/json.hpp"
#include "cli/settings.hpp"

namespace hiplab::cli {

ExitStatus estimate_launch(const Options& options) {
    refuse_route(
        options,
        "an estimate is worked out on this machine, and needs no GPU. To measure, use `hiplab launch`.");
    const lab::Request request = make_request(options, read_lesson(options));
    const lab::Result result =
        lab::BlockingSession({}).run(lab::inspection_of(request, {protocol::Inspection::Kind::Demand}));
    if (result.trouble) throw_trouble(*result.trouble, options, request);
    if (options.json) {
        print_estimate_json(result);
    } else {
        print_heading(result, "");
        if (result.estimate) print_estimate(*request.gpu, *result.estimate);
    }
    print_findings({result.findings}, request.variant->file);
    return result.estimate ? AllWell : LearnersFault;
}

}  // namespace hiplab::cli
