// Fits the model's constants to the launches of tests/bench/estimates/h100.tsv that are marked "fit", starting
// from those in app/estimate/constants.hpp, and prints them. It never reads the time of a launch that is held
// out.
//
//     estimate-fit [SAMPLES [NAME]]
//
// Sampling the launches takes most of the time. SAMPLES is a file that keeps them for the next run, which
// samples only new launches and those whose names contain NAME.
#include <fmt/core.h>

#include <cmath>

#include "bench/launches.hpp"
#include "bench/score.hpp"
#include "estimate/constants.hpp"
#include "protocol/codec.hpp"
#include "support/fixtures.hpp"

namespace hiplab::test {
namespace {

using estimate::Constants;

constexpr auto named_constants = std::to_array<std::pair<const char*, double Constants::*>>({
    {"overlap", &Constants::overlap},
    {"latency_overlap", &Constants::latency_overlap},
    {"start_overlap", &Constants::start_overlap},
    {"idle_overlap", &Constants::idle_overlap},
    {"own_overlap", &Constants::own_overlap},
    {"ramp_waits", &Constants::ramp_waits},
    {"ramp_share", &Constants::ramp_share},
    {"block_waits", &Constants::block_waits},
    {"idle_scatter", &Constants::idle_scatter},
    {"global_pass", &Constants::global_pass},
    {"store_passes", &Constants::store_passes},
    {"incoming_cost", &Constants::incoming_cost},
    {"outgoing_cost", &Constants::outgoing_cost},
    {"lone_link", &Constants::lone_link},
    {"instruction_cost", &Constants::instruction_cost},
    {"instruction_steps", &Constants::instruction_steps},
    {"chain_steps", &Constants::chain_steps},
    {"pass_steps", &Constants::pass_steps},
    {"barrier_steps", &Constants::barrier_steps},
    {"wait_steps", &Constants::wait_steps},
    {"cache_wait", &Constants::cache_wait},
    {"memory_wait", &Constants::memory_wait},
    {"memory_share", &Constants::memory_share},
    {"lone_sector", &Constants::lone_sector},
    {"unit_cache_holds", &Constants::unit_cache_holds},
    {"unit_cache_fades", &Constants::unit_cache_fades},
    {"cache_holds", &Constants::cache_holds},
    {"cache_holds_reuse", &Constants::cache_holds_reuse},
    {"cache_fades", &Constants::cache_fades},
});

struct Sample {
    std::string name;
    protocol::Demand demand;
    protocol::Dim3 grid, block;
    double milliseconds = 0;
};

// One for each row, in their order.
std::vector<Sample> find_samples(const std::vector<Row>& rows, const std::string& file, const char* stale) {
    std::vector<Sample> kept, samples;
    if (std::filesystem::exists(file)) {
        const std::string bytes = read_bytes(file);
        protocol::Decoder(bytes).get(kept);
    }
    lab::BlockingSession session({});
    for (const Row& row : rows) {
        const std::string name = name_of(row);
        const auto known = std::ranges::find(kept, name, &Sample::name);
        if (known != kept.end() && (stale == nullptr || name.find(stale) == std::string::npos)) {
            samples.push_back(*known);
        } else {
            const lab::Result result = session.run(lab::inspection_of(request_of(row), {}));
            const auto* demand = result.insight_as<protocol::Demand>();
            if (demand == nullptr) throw std::runtime_error("there is no sample of " + name);
            samples.push_back({name, *demand, result.plan.grid, result.request.block});
        }
        samples.back().milliseconds = std::stod(row.at("ms"));
    }
    protocol::Encoder encoder;
    encoder.put(samples);
    if (!file.empty()) write_file(file, encoder.bytes);
    return samples;
}

// The size of each error keeps the median low, and its square the worst.
double loss_of(const estimate::Gpu& gpu, const std::vector<Sample>& samples, const Constants& constants) {
    double sum = 0;
    for (const Sample& sample : samples) {
        const double error =
            std::log(estimate_kernel(gpu, sample.demand, sample.grid, sample.block, constants).kernel_ms /
                     sample.milliseconds);
        sum += std::hypot(error, 0.02) + 2 * error * error;
    }
    return sum / static_cast<double>(samples.size());
}

// Scales one constant at a time for as long as that helps, in ever finer steps.
Constants fit(const estimate::Gpu& gpu, const std::vector<Sample>& samples) {
    Constants best;
    double least = loss_of(gpu, samples, best);
    fmt::print("// The loss was {:.4f}, over {} launches.\n", least, samples.size());
    for (const double step : {1.5, 1.2, 1.08, 1.03}) {
        for (double before = 2 * least; least < before;) {
            before = least;
            for (const auto& [name, member] : named_constants) {
                for (const double factor : {step, 1 / step}) {
                    Constants tried = best;
                    tried.*member *= factor;
                    const double loss = loss_of(gpu, samples, tried);
                    if (loss < least - 2e-5) std::tie(best, least) = std::tuple(tried, loss);
                }
            }
        }
    }
    fmt::print("// It is now {:.4f}.\n", least);
    return best;
}

void print_fit(const std::string& file, const char* stale) {
    std::vector<Row> rows = read_measurements("h100.tsv");
    std::erase_if(rows, [](const Row& row) { return row.at("set") != "fit"; });
    const std::vector<Sample> samples = find_samples(rows, file, stale);
    const estimate::Gpu gpu = estimate::find_gpu("h100");
    const Constants best = fit(gpu, samples);
    for (const auto& [name, member] : named_constants) fmt::print("{} = {:.3g}\n", name, best.*member);
    std::vector<Point> points;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Sample& sample = samples[i];
        points.push_back({rows[i], sample.milliseconds,
                          estimate_kernel(gpu, sample.demand, sample.grid, sample.block, best).kernel_ms});
    }
    print_score("fit", points);
}

}  // namespace
}  // namespace hiplab::test

int main(int count, char** words) {
    try {
        hiplab::test::print_fit(count > 1 ? words[1] : "", count > 2 ? words[2] : nullptr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
