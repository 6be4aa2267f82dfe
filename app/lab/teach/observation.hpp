// The figures of one launch, by the names that lessons use. docs/lessons.md lists them.
#pragma once

#include "lab/launch/runner_client.hpp"

namespace hiplab::lab {

class ResultSource {
public:
    virtual ~ResultSource() = default;
    virtual Result run(const Request& request) = 0;
};

// Runs requests and waits for them. It keeps a GPU's runner and the engine's, since starting one is slow.
class Workshop : public ResultSource {
public:
    // `abandon` is asked often, and true cancels.
    explicit Workshop(
        Survey survey = {}, const std::function<bool()>& abandon = [] { return false; })
        : on_gpu_(std::move(survey), abandon), on_engine_({}, abandon) {}

    Result run(const Request& request) override {
        return (request.device.is_gpu() ? on_gpu_ : on_engine_).run(request);
    }

private:
    BlockingSession on_gpu_, on_engine_;
};

// A figure cannot be had, because of what the kernel does or a trouble of the machine's.
struct Unobserved : std::runtime_error {
    explicit Unobserved(const std::string& reason, std::optional<Trouble> its_trouble = {})
        : std::runtime_error(reason), trouble(std::move(its_trouble)) {}

    std::optional<Trouble> trouble;
};

struct Reading {
    double value = 0;
    bool is_approximate = false;           // Estimated, or scaled up from a sample.
    std::optional<std::string> text = {};  // In place of a value.
};

// Each part is run only once a figure needs it. Every member throws Unobserved.
class Observation {
public:
    // `ran` is the request's final result, with previews, if it has been launched already.
    Observation(ResultSource& source, Request request, std::optional<Result> ran = {});

    // Throws InputError for an unknown name.
    Reading read(const std::string& name);

    const Result& ran();
    // What the checker finds, or else what kept it from running the kernel.
    const protocol::Report& checked();

private:
    using Readings = std::map<std::string, Reading>;

    Result run(const Request& request);
    const Result& estimated();
    Readings of_plan() const;
    Readings of_run();
    Readings of_time();
    Readings of_estimate();
    Readings of_counts();
    Readings of_check();
    Readings of_timeline();

    ResultSource& source_;
    Request request_;
    std::optional<Result> ran_, estimated_;
    std::optional<protocol::Report> checked_;
    Readings known_;
};

// Whether a figure comes from the host's clock, and so from how busy this machine is.
bool rests_on_clock(std::string_view name);

}  // namespace hiplab::lab
