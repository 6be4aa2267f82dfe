#include "workers/runner/host/pass_loop.hpp"

#include <algorithm>
#include <cstring>

namespace hiplab::runner {
namespace {

template <class T>
void append_aligned(std::vector<std::byte>& bytes, T value) {
    const std::size_t offset = (bytes.size() + sizeof value - 1) / sizeof value * sizeof value;
    bytes.resize(offset + sizeof value);
    std::memcpy(bytes.data() + offset, &value, sizeof value);
}

std::vector<std::byte> pack(const std::vector<protocol::Argument>& arguments,
                            const std::vector<void*>& addresses) {
    std::vector<std::byte> bytes;
    for (const protocol::Argument& argument : arguments) {
        if (argument.is_buffer()) {
            append_aligned(bytes, addresses.at(static_cast<std::size_t>(argument.buffer)));
        } else {
            with_element_type(argument.type,
                              [&]<class T>(T) { append_aligned(bytes, static_cast<T>(argument.value)); });
        }
    }
    return bytes;
}

}  // namespace

PassLoop::PassLoop(const protocol::KernelCall& call, const std::vector<void*>& addresses)
    : rounds_(call.rounds), swap_(call.swap) {
    std::vector<void*> swapped = addresses;
    if (!swap_.empty()) std::swap(swapped.at(swap_.at(0)), swapped.at(swap_.at(1)));
    for (const protocol::Pass& pass : call.passes)
        arguments_.push_back({pack(pass.kernel.arguments, addresses), pack(pass.kernel.arguments, swapped)});
}

std::optional<protocol::Finding> PassLoop::run(const Launch& launch) {
    for (std::uint32_t round = 0; round < rounds_; ++round) {
        for (std::size_t pass = 0; pass < arguments_.size(); ++pass) {
            if (std::optional<protocol::Finding> stop = launch(pass, arguments_[pass][round % 2])) return stop;
        }
    }
    return std::nullopt;
}

std::size_t PassLoop::home_of(std::size_t buffer) const {
    return rounds_ % 2 == 0 && std::ranges::count(swap_, buffer) > 0 ? swap_[0] + swap_[1] - buffer : buffer;
}

std::optional<protocol::Finding> find_broken_limit(const protocol::KernelCall& call,
                                                   const protocol::Limits& limits,
                                                   const std::vector<protocol::KernelNeeds>& needs) {
    for (std::size_t pass = 0; pass < call.passes.size(); ++pass) {
        if (auto refusal = find_broken_limit(shape_of(call.passes[pass]), limits,
                                             needs.empty() ? protocol::KernelNeeds() : needs.at(pass)))
            return refusal;
    }
    return std::nullopt;
}

std::vector<Output> run_with_poisons(const std::vector<protocol::Buffer>& buffers, const PoisonedRun& run) {
    std::vector<Output> outputs;
    for (std::size_t i = 0; i < buffers.size(); ++i) {
        if (buffers[i].role == protocol::Role::Output) outputs.push_back({i});
    }
    const auto is_in_doubt = [&](const Output& output) {
        return any_poison_survives(buffers[output.buffer], output);
    };
    if (run(first_poison, outputs, &Output::first) && std::ranges::any_of(outputs, is_in_doubt))
        run(second_poison, outputs, &Output::second);
    return outputs;
}

}  // namespace hiplab::runner
