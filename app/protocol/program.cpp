#include "protocol/program.hpp"

#include "protocol/codec.hpp"

namespace hiplab::protocol {

std::string encode(const ProgramJob& job) { return to_bytes(job); }
ProgramJob decode_job(std::string_view bytes) { return from_bytes<ProgramJob>(bytes); }

std::string encode(const ProgramEvent& event) { return to_bytes(event); }
std::vector<ProgramEvent> decode_events(std::string_view bytes) { return each_from_bytes<ProgramEvent>(bytes); }

}  // namespace hiplab::protocol
