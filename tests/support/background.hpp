// hiplab's command line, running while a test does something else.
#pragma once

#include "base/os/process.hpp"
#include "support/product.hpp"

namespace hiplab::test {

class Background {
public:
    explicit Background(const Words& arguments);

    // Waits for its standard error to contain this, or for its end. Gives all that it has said.
    std::string await(const std::string& part);
    // Signals those of its own processes that have just this name.
    void signal(const std::string& name, int number) const;
    bool has_ended() const { return process_.has_ended(); }
    Run finish();

private:
    void listen(const std::function<bool()>& is_enough);

    std::string mark_;
    Process process_;
    Run run_;
};

}  // namespace hiplab::test
