// hiplab glossary
#include "course/glossary.hpp"
#include "base/text.hpp"
#include "cli/printing.hpp"

namespace hiplab::cli {
namespace {

Json entry_json(const course::Entry& entry) {
    Json document{{"heading", entry.heading}, {"text", entry.text}, {"lesson", entry.lesson}};
    if (!entry.is_question) document.update({{"amd", entry.amd}, {"nvidia", entry.nvidia}});
    return document;
}

struct GlossaryCommand : Command {
    std::vector<std::string> words;

    void declare(Flags& flags, Options& /*options*/) override {
        flags.add("words", words, "TEXT", "Leave them out to list everything");
    }

    int run(const Options& options) override {
        const course::Course course = read_whole_course(options);
        const std::vector<course::Entry> entries = search_glossary(course, join(words, " "));
        if (options.json) {
            print_json(json_list(entries, entry_json));
            return AllWell;
        }
        if (entries.empty())
            fmt::print("Nothing in the glossary has those words. `hiplab glossary` lists it all.\n");
        for (const course::Entry& entry : entries) {
            fmt::print("{}  (lesson {})\n{}\n", entry.heading, entry.lesson, trim(entry.text));
            if (!entry.is_question) fmt::print("AMD: {}. NVIDIA: {}.\n", entry.amd, entry.nvidia);
            fmt::print("\n");
        }
        return AllWell;
    }
};

const Registration<GlossaryCommand> glossary_registration(130, "glossary", "Look up a term or a question");

}  // namespace
}  // namespace hiplab::cli
