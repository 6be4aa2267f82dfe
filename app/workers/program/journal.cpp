#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <mutex>

#include "base/errors.hpp"
#include "base/os/descriptor.hpp"
#include "protocol/codec.hpp"
#include "workers/program/parts.hpp"

namespace hiplab::program {
namespace {

struct Journal {
    Descriptor file;
    std::recursive_mutex mutex;
    protocol::Report checked;
    std::vector<protocol::Finding> others;
};

// It outlives the program's own destructors.
Journal& journal = *new Journal;

}  // namespace

void open_journal(const std::filesystem::path& file) {
    journal.file = Descriptor(open(file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
    if (!journal.file) throw MachineError("cannot write " + file.string() + ": " + system_reason());
}

void tell(const protocol::ProgramEvent& event) {
    const std::string bytes = to_bytes(event);
    const std::scoped_lock lock(journal.mutex);
    journal.file.write_all(bytes.data(), bytes.size());
}

void tell_report(const protocol::Report& report) {
    const std::scoped_lock lock(journal.mutex);
    protocol::Report whole = journal.checked = report;
    for (const protocol::Finding& other : journal.others)
        (other.kind == protocol::FindingKind::Note ? whole.notes : whole.findings).push_back(other);
    tell(whole);
}

void tell_finding(const protocol::Finding& finding) {
    const std::scoped_lock lock(journal.mutex);
    journal.others.push_back(finding);
    tell_report(journal.checked);
}

void end_with(const protocol::Finding& finding) {
    tell_finding(finding);
    // What it has printed may explain the rest, but nobody may be reading, or another thread may have the
    // stream.
    alarm(1);
    std::fflush(stdout);
    _exit(1);
}

}  // namespace hiplab::program
