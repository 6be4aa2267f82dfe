// A GPU runner's kernel compiler, with no device: `compiler-BACKEND ARCHITECTURE`. It reads a list of kernel
// calls, and writes the errors of each.
#include <iostream>
#include <sstream>

#include "protocol/codec.hpp"
#include "workers/runner/kernels.hpp"

int main(int /*count*/, char** words) {
    using namespace hiplab;
    std::ostringstream input;
    input << std::cin.rdbuf();
    std::vector<protocol::KernelCall> calls;
    protocol::Decoder(input.view()).get(calls);
    std::vector<std::vector<protocol::Finding>> errors;
    errors.reserve(calls.size());
    for (const protocol::KernelCall& call : calls) errors.push_back(runner::compile(call, {}, words[1]).errors);
    protocol::Encoder encoder;
    encoder.put(errors);
    std::cout << encoder.bytes;
}
